"""Many files, or folders of Chummer saves, as one import."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from qdr_desktop.errors import InputError, QdrError
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.phrases import grouped, quoted, sentences
from qdr_desktop.storage.exchange import import_export
from qdr_desktop.storage.exchange.importing import Imported, import_into
from qdr_desktop.storage.exchange.transfer import Export
from qdr_desktop.storage.library.library import Library

if TYPE_CHECKING:
    from qdr_desktop.storage.exchange.formats.chummer_save.reader import Save

MAX_SAVES = 2000
MAX_SEARCHED = 50_000
_FAILURES_NAMED = 3


def _saves_in(folder: Path) -> list[Path]:
    """Finds the Chummer saves in a folder, and in the folders inside it."""
    found: list[Path] = []
    searched, name = 0, quoted(folder.name or str(folder))
    for parent, folders, files in os.walk(folder):
        folders[:] = [one for one in folders if not one.startswith(".")]
        saves = (one for one in files if one.casefold().endswith((".chum", ".chum5")))
        found += [Path(parent, one) for one in saves if not one.startswith(".")]
        searched += len(folders) + len(files)
        if searched > MAX_SEARCHED or len(found) > MAX_SAVES:
            message = _("The folder {name} passes the limit of {saves} saves, or of {files} files in all.")
            raise InputError(message.format(name=name, saves=grouped(MAX_SAVES), files=grouped(MAX_SEARCHED)))
    if not found:
        raise InputError(_("The folder {name} holds no Chummer saves (*.chum).").format(name=name))
    return sorted(found)


class Batch:
    """Files to import together. One that cannot be read keeps no other out."""

    def __init__(self) -> None:
        self.paths: list[Path] = []
        self.done = 0
        self.exports: list[Export] = []
        self.saves: list[Save] = []
        self._failures: list[str] = []

    def add(self, paths: Iterable[Path]) -> None:
        for path in paths:
            try:
                self.paths += _saves_in(path) if os.path.isdir(path) else [path]  # noqa: PTH112 (never raises)
            except InputError as error:
                self._failures.append(str(error))

    @property
    def is_read(self) -> bool:
        return self.done == len(self.paths)

    def read_next(self) -> None:
        self.done += 1
        try:
            file = import_export.read_file(self.paths[self.done - 1])
        except QdrError as error:
            self._failures.append(str(error))
            return
        if isinstance(file, Export):
            self.exports.append(file)
        else:
            self.saves.append(file)

    @property
    def failure(self) -> str:
        """Why files could not be read. It is empty if all were."""
        more = len(self._failures) - _FAILURES_NAMED
        rest = ngettext("{n} more file was not imported.", "{n} more files were not imported.", more)
        return sentences(*self._failures[:_FAILURES_NAMED], rest.format(n=more) if more > 0 else "")

    def take_in(self, library: Library) -> Imported:
        """Imports all that was read, in one transaction."""
        with library.editing():
            parts = [import_into(library, export) for export in self.exports]
            if self.saves:
                from qdr_desktop.storage.exchange.importing_characters import (
                    import_saves,  # not for the start
                )

                parts.append(import_saves(library, self.saves))
        return _together(parts)


def _together(parts: Sequence[Imported]) -> Imported:
    return Imported(
        [group for part in parts for group in part.groups],
        sentences(*(part.text for part in parts)),
        [namesake for part in parts for namesake in part.namesakes],
        next((part.to_open for part in parts if part.to_open), None),
        [substitution for part in parts for substitution in part.substitutions],
    )
