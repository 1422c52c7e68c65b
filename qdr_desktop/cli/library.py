"""The commands that reach the presets and the log."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from qdr_desktop.cli.arguments import Answer, command
from qdr_desktop.formula.input import FormulaInput
from qdr_desktop.limits import Range
from qdr_desktop.rules.sr4.setup import Sr4Test
from qdr_desktop.storage import sharing
from qdr_desktop.storage.backups import Backups
from qdr_desktop.storage.bundles import bundles_of, receive
from qdr_desktop.storage.database import FILE_NAME, DamagedError, Database, StorageError, data_folder
from qdr_desktop.storage.formats import log_text
from qdr_desktop.storage.library import Library
from qdr_desktop.storage.log import Log


def _open(writing: bool) -> Database:
    folder = data_folder()
    with suppress(OSError):  # opening it will name the cause
        if Backups(folder / FILE_NAME).library_is_lost:
            raise DamagedError("The library file is missing or damaged.")
    if not writing and not (folder / FILE_NAME).exists():
        return Database.in_memory()
    try:
        return Database.open(folder)
    except StorageError as error:
        if writing or type(error) is not StorageError:
            raise
        return Database.open_read_only(folder / FILE_NAME)


@contextmanager
def _database(writing: bool = False) -> Iterator[Database]:
    try:
        with closing(_open(writing)) as database:
            with database.transaction(writing):
                yield database
            if writing and database.backups:
                database.backups.make_if_possible()
    except DamagedError as error:
        raise DamagedError(f"{error} Start the window: it sets the file aside and offers a backup.") from None


def _presets(_: Namespace) -> Answer:
    with _database() as database:
        bundles = bundles_of(Library(database))
    lines, listed = [], []
    for bundle in bundles:
        lines.append(bundle.name)
        for preset in bundle.presets:
            state = preset.readable_state
            extra: dict[str, object] = {} if state else {"unreadable": True}
            if isinstance(state, Sr4Test):
                extra["pool"] = state.pool
            elif isinstance(state, FormulaInput):
                extra["formula"] = state.formula
            listed.append({"group": bundle.name, "name": preset.name, "kind": preset.kind, **extra})
            details = [preset.kind, *map(str, extra.values())] if state else ["cannot be read"]
            lines.append(f"  {preset.name} ({' '.join(details)})")
    return "\n".join(lines) or "There are no presets yet.", listed


def _log(arguments: Namespace) -> Answer:
    with _database() as database:
        masked = database.setting("player_view", False)
        entries = [
            entry.masked() if masked else entry for entry in Log(database).oldest_first(arguments.last)
        ]
    listed = [{"time": e.time, "kind": e.kind, "name": e.name, "text": e.text} for e in entries]
    return "\n".join(map(log_text.dated, entries)) or "The log is empty.", listed


def _export(arguments: Namespace) -> Answer:
    with _database() as database:
        bundles = bundles_of(Library(database), arguments.group)
    message = sharing.write_file(arguments.file, bundles)
    return message, {"groups": [bundle.name for bundle in bundles], "message": message}


def _import(arguments: Namespace) -> Answer:
    delivery = sharing.read_file(arguments.file)
    with _database(writing=True) as database:
        if delivery.from_chummer and database.backups and Library(database).groups():
            database.backups.make_if_possible("before-import")  # it may update, and there is no undo here
        receipt = receive(Library(database), delivery)
    return receipt.text, {"groups": [group.name for group in receipt.groups], "message": receipt.text}


def add_commands(commands: Any) -> None:
    command(commands, "presets", "list the saved presets", _presets)
    log = command(commands, "log", "list the rolls made in the window, oldest first", _log)
    log.number("--last", Range(0, 10**9), "only the last N", default=None)
    export = command(commands, "export", "write presets to a file", _export)
    export.add_argument(
        "file", type=Path, metavar="FILE", help="a name ending in .qdr.json is for Quick Dice Roller"
    )
    export.add_argument("--group", metavar="NAME", help="only this group")
    reader = command(
        commands, "import", "read presets, a Chummer character or a Quick Dice Roller export", _import
    )
    reader.add_argument("file", type=Path, metavar="FILE")
