"""The commands that reach the presets and the log."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from qdr_desktop.cli.arguments import Answer, command
from qdr_desktop.errors import InputError
from qdr_desktop.limits import Range
from qdr_desktop.storage.database.backups import Backups
from qdr_desktop.storage.database.database import FILE_NAME, Database, data_folder
from qdr_desktop.storage.database.failures import DamagedError, StorageError
from qdr_desktop.storage.exchange import import_export
from qdr_desktop.storage.exchange.batch import Batch
from qdr_desktop.storage.exchange.exporting import export_of
from qdr_desktop.storage.exchange.formats import log_text
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.log.log import Log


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
def opened_database(writing: bool = False) -> Iterator[Database]:
    try:
        with closing(_open(writing)) as database:
            with database.transaction(writing):
                yield database
            if writing and database.backups:
                database.backups.make_if_possible()
    except DamagedError as error:
        raise DamagedError(f"{error} Start the window: it sets the file aside and offers a backup.") from None


def _presets(_: Namespace) -> Answer:
    lines, listed = [], []
    with opened_database() as database:
        library = Library(database)
        for group in library.groups():
            lines.append(group.name)
            contents = group.readable_contents or Contents()
            for preset in library.presets(group.id):
                extra: dict[str, object] = {"unreadable": True}
                details = "cannot be read"
                if (state := preset.readable_state) is not None:
                    kind = kind_named(preset.kind)
                    extra = kind.listing(kind.resolved(state, contents))
                    details = " ".join([preset.kind, *map(str, extra.values())])
                listed.append({"group": group.name, "name": preset.name, "kind": preset.kind, **extra})
                lines.append(f"  {preset.name} ({details})")
    return "\n".join(lines) or "There are no presets yet.", listed


def _log(arguments: Namespace) -> Answer:
    with opened_database() as database:
        masked = database.setting("player_view", False)
        entries = [
            entry.masked() if masked else entry for entry in Log(database).oldest_first(arguments.last)
        ]
    listed = [{"time": e.time, "kind": e.kind, "name": e.name, "text": e.marked_text} for e in entries]
    return "\n".join(map(log_text.dated, entries)) or "The log is empty.", listed


def _export(arguments: Namespace) -> Answer:
    with opened_database() as database:
        export = export_of(Library(database), arguments.group)
    message = import_export.write_file(arguments.file, export)
    return message, {"groups": [group.name for group in export.groups], "message": message}


def _read_all(paths: list[Path]) -> Batch:
    batch = Batch()
    batch.add(paths)
    shows_progress = len(batch.paths) > 1 and sys.stderr.isatty()
    while not batch.is_read:
        batch.read_next()
        if shows_progress:
            line = f"Read {batch.done} of {len(batch.paths)} files"
            print(" " * len(line) if batch.is_read else line, end="\r", file=sys.stderr, flush=True)
    return batch


def _import(arguments: Namespace) -> Answer:
    batch = _read_all(arguments.files)
    if not batch.exports and not batch.saves:
        raise InputError(batch.failure)
    with opened_database(writing=True) as database:
        if batch.saves and database.backups and Library(database).groups():
            database.backups.make_if_possible("before-import")  # it may update, and there is no undo here
        imported = batch.take_in(Library(database))
    if batch.failure:
        raise InputError(f"{batch.failure} {imported.text}")
    return imported.text, {"groups": [group.name for group in imported.groups], "message": imported.text}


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
        commands, "import", "read presets, Chummer characters or Quick Dice Roller exports", _import
    )
    reader.add_argument("files", type=Path, nargs="+", metavar="FILE", help="or a folder of Chummer saves")
