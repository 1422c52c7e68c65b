"""Imports files a few at a time, so that the window stays alive, and stores them as one step to undo."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.session.store import timer
from qdr_desktop.phrases import quoted, sentences
from qdr_desktop.storage.library.library import Library

if TYPE_CHECKING:
    from qdr_desktop.storage.exchange.batch import Batch
    from qdr_desktop.storage.exchange.copies import Substitution
    from qdr_desktop.storage.exchange.importing import Imported, Namesake

_FILES_AT_A_TIME = 6


def _take_in(batch: "Batch", library: Library) -> "Imported":
    """Characters come to stand above the examples."""
    from qdr_desktop.storage.library.example_groups import move_examples_last

    before = {group.id for group in library.groups()}
    imported = batch.take_in(library)
    arrivals = (group.readable_contents for group in imported.groups if group.id not in before)
    if any(contents and contents.is_character for contents in arrivals):
        move_examples_last(library)
    return imported


class Importer(QObject):
    changed = Signal()  # the progress, or the offers
    arrived = Signal(object)  # the id of the first group that an import made or changed
    opened = Signal(object)  # a preset that is to be shown at once: a battle map

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._library = services, services.library
        self.batch: Batch | None = None
        self._namesakes: list[Namesake] = []
        self._substitutions: list[Substitution] = []
        self._next = timer(self, 0, self._go_on)
        self._library.changed.connect(self.changed)

    def start(self, paths: Sequence[Path]) -> None:
        """A few files are in when this returns. Files that come during an import join it."""
        from qdr_desktop.storage.exchange.batch import Batch  # not needed at the start

        self.batch = self.batch or Batch()
        self.batch.add(paths)
        self._go_on()

    def cancel(self) -> None:
        self._next.stop()
        self.batch = None
        self.changed.emit()

    def _go_on(self) -> None:
        if not (batch := self.batch):
            return
        for _turn in range(min(_FILES_AT_A_TIME, len(batch.paths) - batch.done)):
            batch.read_next()
        if batch.is_read:
            self.batch = None
            self._store(batch)
        else:
            self._next.start()
        self.changed.emit()

    def _store(self, batch: "Batch") -> None:
        failure, text = batch.failure, ""
        if batch.exports or batch.saves:
            try:
                with self._services.history.step(_("Import")):  # with whatever selects what has arrived
                    imported = self._library.perform(_("Import"), partial(_take_in, batch))
                    if imported.groups:
                        self.arrived.emit(imported.groups[0].id)
            except QdrError as error:
                failure = sentences(str(error), failure)
            else:
                text, self._namesakes = imported.text, imported.namesakes
                self._substitutions = imported.substitutions
                if imported.to_open:
                    self.opened.emit(self._library.presets[imported.to_open])
        if failure or text:
            self._services.told.emit("\n".join(filter(None, (failure, text))), bool(failure))

    @property
    def offers(self) -> "list[Namesake]":
        """Characters that were added beside a namesake, which they may replace instead."""
        groups = self._library.groups
        return [one for one in self._namesakes if one.added_id in groups and one.earlier_id in groups]

    @property
    def substitutions(self) -> "list[Substitution]":
        """Presets that use a namesake from the library, and may use the file's copy instead."""
        return [one for one in self._substitutions if one.preset_id in self._library.presets]

    @property
    def has_news(self) -> bool:
        """Says whether there is progress to show, or an offer to make."""
        return bool(self.batch or self.offers or self.substitutions)

    def keep_own(self, count: int) -> None:
        """Leaves so many of the first substitutions as they are."""
        self._substitutions = self.substitutions[count:]
        self.changed.emit()

    def use_first_copies(self) -> None:
        from qdr_desktop.storage.exchange.copies import use_copies

        first = self.substitutions[0]
        try:
            preset = self._library.perform(_("Use the file's"), lambda library: use_copies(library, first))
        except QdrError as error:
            self._services.told.emit(str(error), True)
            return
        self.keep_own(1)
        message = _("{preset} now uses what the file holds. Ctrl+Z takes that back.")
        self._services.told.emit(message.format(preset=quoted(preset.name)), False)

    def keep_both(self, count: int) -> None:
        """Declines so many of the first offers."""
        self._namesakes = self.offers[count:]
        self.changed.emit()

    def replace_first(self) -> None:
        from qdr_desktop.storage.exchange.importing_characters import replace_namesake

        offer, *others = self.offers
        text = _("Replace a character")
        try:
            with self._services.history.step(text):
                group = self._library.perform(text, lambda one: replace_namesake(one, offer))
                self.arrived.emit(group.id)
        except QdrError as error:
            self._services.told.emit(str(error), True)
            return
        self._namesakes = [other for other in others if other.earlier_id != offer.earlier_id]
        self.changed.emit()
        message = _("Replaced the character {name}. Ctrl+Z brings both back.")
        self._services.told.emit(message.format(name=quoted(group.name)), False)
