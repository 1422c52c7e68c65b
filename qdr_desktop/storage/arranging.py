"""What a user does to the library: save, rename, duplicate, move, mark as favourite."""

from collections.abc import Sequence

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.phrases import quoted
from qdr_desktop.storage.library import Library
from qdr_desktop.storage.records import Group, Kit, Preset, State, clean_name, to_json


def save(
    library: Library, group_name: str, name: str, kind: str, state: State, kit: Kit | None = None
) -> Preset:
    """Overwrites a preset of that name and kind. Any other is left alone, and the new one is numbered."""
    with library.editing():
        group = library.group_named(clean_name(group_name)) or library.add_group(group_name, kit)
        old = library.preset_named(group.id, clean_name(name))
        if not old or old.kind != kind or not old.readable_state:
            return library.add_preset(Preset(0, group.id, name, 0, kind, to_json(state)))
        # With a pool of the user's own it is theirs, and a newer Chummer save leaves it be.
        same_pool = getattr(old.state, "pool", None) == getattr(state, "pool", None)
        return library.update(old, data=to_json(state), chummer_skill=old.chummer_skill * same_pool)


def rename(library: Library, row: Group | Preset, name: str) -> None:
    with library.editing():
        name = clean_name(name)
        holder = (
            library.preset_named(row.group_id, name) if isinstance(row, Preset) else library.group_named(name)
        )
        if holder and holder.id != row.id:
            raise InputError(f"The name {quoted(name)} is taken.", "name")
        library.update(row, name=name)


def duplicate(library: Library, row: Group | Preset) -> Group | Preset:
    with library.editing():
        if isinstance(row, Preset):
            copy = library.add_preset(replace(row, favourite=None, chummer_skill=""))
            move(library, copy, row.group_id, library.presets(row.group_id).index(row) + 1)
            return copy
        group = library.add_group(row.name, replace(row.kit, chummer_name=""))
        for preset in library.presets(row.id):
            library.add_preset(replace(preset, group_id=group.id, favourite=None))
        return group


def move(library: Library, row: Group | Preset, group_id: int | None, index: int) -> None:
    """To that place among its new neighbours. A group has no `group_id`."""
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
        moved = isinstance(row, Preset) and row.group_id != group_id
        home = {"group_id": group_id, "chummer_skill": ""} if moved else {}
        library.update(row, position=(before + after) / 2, **home)


def set_favourite(library: Library, preset: Preset, number: int | None) -> None:
    with library.editing():
        if number and (holder := library.favourite(number)):
            library.update(holder, favourite=None)
        library.update(preset, favourite=number)
