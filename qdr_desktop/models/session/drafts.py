"""Unsaved changes to documents. Those whose place has been taken become presets under "Unsaved"."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from qdr_desktop.errors import InputError, QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.phrases import quoted
from qdr_desktop.storage.database.database import Database
from qdr_desktop.storage.kinds import Kind, kind_named
from qdr_desktop.storage.library import arranging
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.held import Held, draft_key, held_key
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.records import Preset, from_json, to_json
from qdr_desktop.storage.library.unsaved_work import Displaced, all_displaced


def draft_name() -> str:
    return _("Draft of {time}").format(time=f"{datetime.now():%Y-%m-%d %H:%M}")


def has_unsaved_changes(services: Services, preset: Preset) -> bool:
    """Says whether the preset has unsaved changes, on its tab or in a draft."""
    if preset.readable_state is None or not (kind := kind_named(preset.kind)).is_document:
        return False
    for key in (held_key(kind.name), draft_key(preset.id)):
        held: Held[Any] | None = services.store.recall(key, None, kind.held_type | None)
        if held and held.base and held.preset_id == preset.id:
            return bool(kind.with_passing_fields(held.base, held.value) != held.value)
    return False


def kind_of_work(library: Library, key: str) -> Kind[Any, Any]:
    """The kind of the document that the setting of this key holds."""
    first, rest = key.split("/", 1)
    preset = library.get(Preset, int(rest)) if rest.isdigit() else None
    return kind_named(preset.kind if preset else first)


def _is_kept(library: Library, kind: Kind[Any, Any], held: Held[Any]) -> bool:
    states = [held.base, *(one.readable_state for one in library.presets() if one.kind == kind.name)]
    return any(kind.with_passing_fields(state, held.value) == held.value for state in states if state)


def keep_as_preset(database: Database, library: Library, work: Displaced) -> bool:
    """Gives whether there was anything to keep. What cannot be read stays where it is."""
    kind = kind_of_work(library, work.key)
    held = from_json(work.text, kind.held_type | None)
    database.remove_setting(work.place)
    if held is None or _is_kept(library, kind, held):
        return False
    source = library.get(Preset, held.preset_id)
    name = source.name if source else draft_name()
    arranging.add(library, _("Unsaved"), Preset(0, 0, name, 0, kind.name, to_json(held.value)), Contents())
    return True


def keep_displaced_work(services: Services, keys: str = "*") -> str:
    """Gives what to tell the user, if anything. On a full disk it waits for the next start."""
    database, library, kept = services.store.database, services.library.stored, False
    try:
        if all_displaced(database, keys):
            with library.editing():
                for work in all_displaced(database, keys):
                    with suppress(InputError):
                        kept |= keep_as_preset(database, library, work)
    except QdrError:
        return ""
    if not kept:
        return ""
    services.library.reload()
    message = _("Unsaved work that had to make way is kept under {group}.")
    return message.format(group=quoted(_("Unsaved")))
