"""What a user does to the library: save, rename, duplicate, move, mark as favourite."""

import re
from collections.abc import Container, Sequence
from itertools import islice

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.sr4.characters.lasting import links_of, without_links
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.library import Library, numbered
from qdr_desktop.storage.library.records import Group, Preset, clean_name, to_json


def replaced_by_saving(library: Library, group_name: str, name: str, kind: str) -> Preset | None:
    """Returns the preset that saving would overwrite: a readable one of that name and kind."""
    group = library.group_named(clean_name(group_name))
    old = library.preset_named(group.id, clean_name(name)) if group else None
    return old if old and old.kind == kind and old.readable_state is not None else None


def add(library: Library, group_name: str, preset: Preset, contents: Contents) -> Preset:
    """Numbered if its name is taken. If there is no such group, one is made with these `contents`."""
    with library.editing():
        group = library.group_named(clean_name(group_name)) or library.add_group(group_name, contents)
        return library.add_preset(replace(preset, group_id=group.id))


def rename(library: Library, row: Group | Preset, name: str) -> None:
    with library.editing():
        name = clean_name(name)
        holder = (
            library.preset_named(row.group_id, name) if isinstance(row, Preset) else library.group_named(name)
        )
        if holder and holder.id != row.id:
            raise InputError(_("The name {name} is taken.").format(name=quoted(name)), "name")
        library.update(row, name=name)


def _next_name(name: str, taken: Container[str]) -> str:
    """Returns a free name: "Ganger (3)" follows "Ganger (2)". A year in brackets is no count."""
    counted = re.fullmatch(r"(.+) \(([0-9]{1,3})\)", name)
    stem, count = (counted[1], int(counted[2])) if counted else (name, 1)
    return next(one for one in islice(numbered(stem), max(1, count), None) if one not in taken)


def _copy_of(contents: Contents) -> Contents:
    """A copy comes from no save, and has no part in a spell that the original shares with somebody."""
    condition = contents.condition
    return replace(contents, origin=None, condition=without_links(condition, links_of(condition)))


def duplicate(library: Library, row: Group | Preset) -> Group | Preset:
    with library.editing():
        if isinstance(row, Preset):
            row = library.current(row)
            name = _next_name(row.name, {preset.name for preset in library.presets(row.group_id)})
            copy = library.add_preset(replace(row, name=name, favourite=None, chummer_skill=""))
            move(library, copy, row.group_id, library.presets(row.group_id).index(row) + 1)
            return copy
        row = library.current(row)
        contents = row.readable_contents
        name = _next_name(row.name, {group.name for group in library.groups()})
        group = library.add_group(name, _copy_of(contents) if contents else row.data)
        for preset in library.presets(row.id):
            library.add_preset(replace(preset, group_id=group.id, favourite=None))
        return group


def move(library: Library, row: Group | Preset, group_id: int | None, index: int) -> None:
    """Moves a preset or a group to that place among its new neighbours. A group has no `group_id`."""
    with library.editing():
        siblings: Sequence[Group | Preset] = (
            library.groups() if group_id is None else library.presets(group_id)
        )
        others = [sibling for sibling in siblings if sibling.id != row.id]
        index = min(max(0, index), len(others))
        before = others[index - 1].position if index else (others[0].position if others else 0) - 2
        after = others[index].position if index < len(others) else before + 2
        if after - before < 1e-6:  # halved too often: spread them out again
            for place, sibling in enumerate(others):
                library.update(sibling, position=float(place))
            before, after = index - 1, index
        if isinstance(row, Preset) and row.group_id != group_id:
            data = _with_present_figures(library, library.current(row))
            library.update(row, group_id=group_id, chummer_skill="", data=data)
        library.update(row, position=(before + after) / 2)


def _with_present_figures(library: Library, preset: Preset) -> str:
    """Returns a preset's data with its derived figures, in case its next group has no character."""
    group, state = library.get(Group, preset.group_id), preset.readable_state
    contents = group.readable_contents if group else None
    if contents is None or state is None:
        return preset.data
    return to_json(kind_named(preset.kind).resolved(state, contents))


def set_favourite(library: Library, preset: Preset, number: int | None) -> None:
    with library.editing():
        if number and (holder := library.favourite(number)):
            library.update(holder, favourite=None)
        library.update(preset, favourite=number)
