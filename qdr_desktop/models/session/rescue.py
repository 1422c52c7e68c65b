"""What would be lost if the window closed while nothing can be saved, and saving it somewhere else."""

from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.drafts import keep_as_preset, kind_of_work
from qdr_desktop.models.session.store import Store
from qdr_desktop.phrases import shortened
from qdr_desktop.storage.database.database import Database
from qdr_desktop.storage.exchange.exporting import export_of
from qdr_desktop.storage.exchange.formats import log_text
from qdr_desktop.storage.exchange.import_export import write_file
from qdr_desktop.storage.exchange.transfer import Export
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.records import LOOSE, MAX_NAME, Group, Preset, from_json
from qdr_desktop.storage.library.unsaved_work import Displaced, is_work
from qdr_desktop.storage.log.entry import LogEntry
from qdr_desktop.storage.log.log import Log


class Unsaved(Struct):
    """The rolls that wait, the groups and presets that have changed, and an export of those."""

    rolls: list[LogEntry]
    groups: list[Group]
    presets: list[Preset]
    export: Export

    @property
    def is_empty(self) -> bool:
        return not (self.rolls or self.groups or self.presets)

    def save_in(self, folder: Path) -> None:
        """Writes an export and a CSV file, or raises an InputError that says why it cannot."""
        stem = f"qdr-unsaved-{datetime.now():%Y%m%d-%H%M%S}"
        if self.export.groups:
            write_file(folder / f"{stem}.qdrpresets", self.export)
        if self.rolls:
            log_text.export((entry.translated() for entry in self.rolls), folder / f"{stem}.csv")


class _Snapshot(NamedTuple):
    groups: dict[int, Group]
    presets: dict[int, Preset]
    settings: dict[str, str]


def _snapshot(database: Database) -> _Snapshot:
    library = Library(database)
    groups = filter(None, [library.get(Group, LOOSE), *library.groups()])
    return _Snapshot(
        {group.id: group for group in groups},
        {preset.id: preset for preset in library.presets()},
        dict(database.rows("SELECT key, value FROM settings")),
    )


def _is_stored(library: Library, work: Displaced, stored_text: str | None) -> bool:
    """Whether the library file has this work already, apart from such things as the selected row."""
    kind = kind_of_work(library, work.key)
    held, stored = (from_json(text or "null", kind.held_type | None) for text in (work.text, stored_text))
    return bool(held and stored and kind.with_passing_fields(stored.value, held.value) == held.value)


def _keep_documents_as_presets(scratch: Database, before: _Snapshot) -> None:
    library = Library(scratch)
    for place, text in _snapshot(scratch).settings.items():
        key = place.split("/", 2)[-1] if place.startswith("displaced/") else place
        if is_work(key) and text != before.settings.get(place):
            work = Displaced(place, key, text)
            with suppress(InputError):
                if not _is_stored(library, work, before.settings.get(key)):
                    keep_as_preset(scratch, library, work)


def _copy_under_a_new_name(library: Library, group: Group) -> Group:
    """An import leaves an existing group's wounds and variables alone, so this one must come beside it."""
    name = _("{name} (unsaved)").format(name=shortened(group.name, MAX_NAME // 2))
    copy = library.add_group(name if group.name else _("Without a group"), group.data)
    for preset in library.presets(group.id):
        library.add_preset(replace(preset, group_id=copy.id, favourite=None))
    return copy


def _export_of_changes(library: Library, groups: list[Group], presets: list[Preset]) -> Export:
    whole = {_copy_under_a_new_name(library, group).name for group in groups}
    names = {group.id: group.name for group in library.groups()}
    changed = {(names[preset.group_id], preset.name) for preset in presets}
    export = Export([])
    for name in sorted(whole | {group_name for group_name, _name in changed}):
        part = export_of(library, name)
        for exported in part.groups:
            if name not in whole:
                exported.presets = [one for one in exported.presets if (name, one.name) in changed]
        export.groups += part.groups
        export.pictures += [picture for picture in part.pictures if picture not in export.pictures]
    return export


def find_unsaved(store: Store) -> Unsaved:
    """Makes the waiting writes in a copy of the library, and sees what they change."""
    with closing(store.database.copy_without_log()) as scratch:
        before = _snapshot(scratch)
        store.write_waiting_into(scratch)
        _keep_documents_as_presets(scratch, before)
        after = _snapshot(scratch)
        groups = [one for one in after.groups.values() if before.groups.get(one.id, one) != one]
        presets = [one for one in after.presets.values() if before.presets.get(one.id) != one]
        rolls = list(Log(scratch).oldest_first())
        return Unsaved(rolls, groups, presets, _export_of_changes(Library(scratch), groups, presets))
