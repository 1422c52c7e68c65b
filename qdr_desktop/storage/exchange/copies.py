"""A preset in a file may carry copies of characters and sheets, of which the library has namesakes."""

from typing import Any, NamedTuple

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.links import Copy, Names
from qdr_desktop.storage.library.merging import merged
from qdr_desktop.storage.library.records import Group, Preset, to_json


class Substitution(NamedTuple):
    """An imported preset uses the library's own namesakes in place of the copies that it came with."""

    preset_id: int
    names: list[str]
    state: Any
    state_with_copies: Any


def has_namesake(library: Library, names: Names, copy: Copy) -> bool:
    """Says whether the library has the same sort of thing under that name. A dice bag is no character."""
    if copy.preset:
        preset = library.get(Preset, names.preset_ids.get((copy.group, copy.preset)))
        return preset is not None and preset.kind == copy.kind and preset.readable_state is not None
    group = library.get(Group, names.group_ids.get(copy.group))
    contents = group.readable_contents if group else None
    return contents is not None and contents.is_character


def use_copies(library: Library, substitution: Substitution) -> Preset:
    """Puts the file's copies into the preset. Whatever else was saved in it since the import stays."""
    with library.editing():
        if not (preset := library.get(Preset, substitution.preset_id)):
            raise InputError(_("That group or preset has been deleted."))
        state = merged(substitution.state, substitution.state_with_copies, preset.state, mine_wins=True)
        return library.update(preset, data=to_json(state))
