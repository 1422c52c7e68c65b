"""Bytes on disk to text or JSON, and back. Every file that the user names is read and written here."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import grouped
from qdr_desktop.storage.database.database import FILE_NAME, data_folder

MEGABYTE = 1_000_000
MAX_BYTES = 50 * MEGABYTE
MOST_CONTAINERS = 1_000_000  # JSON objects and lists
MOST_VALUES = 3_000_000
_DATABASE_MARKS = (b"SQLite format 3", b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")  # a file, and its WAL
T = TypeVar("T")


def is_library_file(path: Path) -> bool:
    """Under whatever name or link. It is not opened: closing it again would drop SQLite's locks."""
    library = os.path.realpath(data_folder() / FILE_NAME)
    for ending in ("", "-wal", "-shm", "-journal"):
        with suppress(OSError):
            if os.path.realpath(path) == library + ending or path.samefile(library + ending):
                return True
    return False


def too_large(most: int) -> InputError:
    if most > MAX_BYTES:
        message = _("It passes the limit of {size} MB, or of {most} MB with pictures.")
        return InputError(message.format(size=MAX_BYTES // MEGABYTE, most=most // MEGABYTE))
    return InputError(_("It passes the limit of {size} MB.").format(size=most // MEGABYTE))


def read_bytes(path: Path, most: int = MAX_BYTES) -> bytes:
    if is_library_file(path):
        raise InputError(_("It is this program's own library, which is open already."))
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1) if path.stat().st_size <= most else None
    except OSError as error:
        raise InputError(_("It cannot be read: {cause}.").format(cause=error.strerror or error)) from None
    if raw is None or len(raw) > most:
        raise too_large(most)
    return raw


def as_text(raw: bytes) -> str:
    import json  # not needed at the start

    try:
        # Tells UTF-8, 16 and 32 apart by the first bytes, which works for XML as it does for JSON.
        text = raw.decode(json.detect_encoding(raw)).lstrip("\ufeff").strip()
    except UnicodeDecodeError as error:
        cut = error.end >= len(raw) - 3
        raise InputError(_("It is cut short.") if cut else _("It is not text in UTF-8 or UTF-16.")) from None
    if not text:
        raise InputError(_("It is empty."))
    return text


def refuse_crowded_json(raw: bytes) -> None:
    """Counted by their signs, before a tree is built: an empty object takes 20 times its size in memory."""
    if raw.count(b"{") + raw.count(b"[") > MOST_CONTAINERS:
        message = _("It passes the limit of {most} objects and lists.")
        raise InputError(message.format(most=grouped(MOST_CONTAINERS)))
    if raw.count(b",") > MOST_VALUES:
        raise InputError(_("It passes the limit of {most} values.").format(most=grouped(MOST_VALUES)))


def read_json(text: str) -> Any:
    refuse_crowded_json(raw := text.encode())
    try:
        return msgspec.json.decode(raw)
    except RecursionError:
        raise InputError(_("It is nested too deeply.")) from None
    except msgspec.DecodeError as error:
        # msgspec has one type for both, and no code.
        raise InputError(_("It is cut short.") if "truncated" in str(error) else f"{error}.") from None


def shaped(data: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise InputError(_("It holds a wrong value. {cause}.").format(cause=str(error)[:300])) from None


def pretty_json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode() + "\n"


def _is_database(path: Path) -> bool:
    if is_library_file(path):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16).startswith(_DATABASE_MARKS)


def _mode_of(path: Path) -> int | None:
    """Returns a file's mode; None for a new file. A link that loops is an OSError."""
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


@contextmanager
def _partial_beside(path: Path, mode: int | None) -> Iterator[Path]:
    partial = path.parent / f".{os.urandom(6).hex()}.partial"
    try:
        partial.touch(0o666 if mode is None else stat.S_IMODE(mode) | stat.S_IWUSR)
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())  # some disks say only now that they are full
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file to write, which then takes the place of `path`: a failure leaves the old one whole.

    Qt's writers fail in silence. Let them fill a QBuffer, and pass its bytes to `write_bytes`.
    """
    try:
        if _is_database(path):
            raise InputError(_("{file} is a database, and is not overwritten.").format(file=path.name))
        mode = _mode_of(path)
        if mode is None or stat.S_ISREG(mode) or stat.S_ISDIR(mode):
            with _partial_beside(Path(os.path.realpath(path)), mode) as partial:
                yield partial
        else:
            yield path  # a pipe or a device
    except OSError as error:
        message = _("{file} cannot be written: {cause}.")
        raise InputError(message.format(file=path.name or path, cause=error.strerror or error)) from None


def write_bytes(path: Path, data: bytes) -> None:
    """Writes the whole file, or raises an InputError that says why not and leaves the old one."""
    with replacing(path) as partial:
        partial.write_bytes(data)
