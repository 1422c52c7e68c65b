"""What can go wrong with the library file. SQLite's errors are told apart by their codes."""

import sqlite3

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import N_, _

DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_STATEMENT_CODES = (
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
    sqlite3.SQLITE_MISMATCH,
)
_CAUSES = {
    sqlite3.SQLITE_FULL: N_("The disk is full."),
    sqlite3.SQLITE_IOERR: N_("The disk is full or failing."),
    sqlite3.SQLITE_READONLY: N_("The data folder is read-only."),
    sqlite3.SQLITE_CANTOPEN: N_("The data folder is read-only."),
    sqlite3.SQLITE_BUSY: N_("Another program is holding the library file."),
}


class StorageError(QdrError):
    pass


class DamagedError(StorageError):
    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("The library file is damaged."))


class NewerVersionError(StorageError):
    pass


class MigrationError(StorageError):
    """A library could not be upgraded. The file is sound, and is left in its old format."""


class StatementError(StorageError):
    """The fault lies in what was asked, so asking again is of no use."""


def code_of(error: Exception) -> int:
    """Returns an error's primary SQLite code. One from outside SQLite counts as a statement's fault."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


def is_statements_fault(error: Exception) -> bool:
    return code_of(error) in _STATEMENT_CODES


def explained(error: sqlite3.Error | OSError) -> StorageError:
    if isinstance(error, OSError):
        message = _("The data folder cannot be used: {cause}.")
        return StorageError(message.format(cause=error.strerror or error))
    if (code := code_of(error)) in DAMAGE_CODES:
        return DamagedError()
    if code in _CAUSES:
        return StorageError(_(_CAUSES[code]))
    kind = StatementError if is_statements_fault(error) else StorageError
    return kind(_("The library file cannot be used: {cause}.").format(cause=error))
