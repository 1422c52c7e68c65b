"""Each rated skill of a character has a preset, so that it can be ordered, noted and made a favourite."""

from msgspec.structs import replace

from qdr_desktop.rules.book_names import in_shown_order, translated_name
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.sources import derived, plain_test
from qdr_desktop.rules.sr4.pools.setup import Source, Sr4Test
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.records import Group, Preset, to_json


def _rated(character: Character | None) -> list[str]:
    skills = character.skills if character else ()
    return list(dict.fromkeys(skill.name for skill in skills if skill.rating and skill.name.strip()))


def changes_skills(before: Contents, after: Contents) -> bool:
    """Says whether an edit may add or delete presets."""
    return _rated(before.character) != _rated(after.character)


def _is_untouched(preset: Preset, character: Character) -> bool:
    test = preset.readable_state
    is_renamed = preset.name not in (preset.chummer_skill, translated_name(preset.chummer_skill))
    if not isinstance(test, Sr4Test) or preset.favourite or preset.note or is_renamed:
        return False
    return derived(test, character) == plain_test(Source("skill", preset.chummer_skill), character)


class SkillEdit:
    """An edit of a group's contents remembers the presets that it added and deleted.

    Undo and redo move those very presets, so that the other steps still find them by their ids.
    """

    def __init__(self) -> None:
        self._added: list[Preset] = []
        self._deleted: list[Preset] = []

    def store(self, library: Library, group: Group, contents: Contents) -> Group:
        """A skill that has become rated gets its preset. One that is gone takes it along, if untouched."""
        with library.editing():
            old = group.contents
            before, after = _rated(old.character), _rated(contents.character)
            presets = library.presets(group.id) if before != after else []
            gone = set(before) - set(after)
            self._deleted = [p for p in presets if p.chummer_skill in gone and _is_untouched(p, old.roller)]
            for preset in self._deleted:
                library.delete(preset)
            served = {*before, *(preset.chummer_skill for preset in presets)}
            new = in_shown_order(name for name in after if name not in served)
            self._added = [_add(library, group, name, contents.roller) for name in new]
            return library.update(group, data=to_json(contents))

    def undo(self, library: Library, group: Group, contents: Contents) -> Group:
        return _exchange(library, group, contents, going=self._added, coming=self._deleted)

    def redo(self, library: Library, group: Group, contents: Contents) -> Group:
        return _exchange(library, group, contents, going=self._deleted, coming=self._added)


def store_contents(library: Library, group: Group, contents: Contents) -> Group:
    """Stores a group's contents, and adds and deletes the presets of its skills to match."""
    return SkillEdit().store(library, group, contents)


def _add(library: Library, group: Group, skill: str, character: Character) -> Preset:
    test = to_json(plain_test(Source("skill", skill), character))
    return library.add_preset(Preset(0, group.id, skill, 0, "sr4", test, chummer_skill=skill))


def _exchange(
    library: Library, group: Group, contents: Contents, *, going: list[Preset], coming: list[Preset]
) -> Group:
    """A preset that another window has changed or replaced meanwhile is left alone."""
    with library.editing():
        for preset in going:
            current = library.get(Preset, preset.id)
            if current and replace(current, position=preset.position) == preset:
                library.delete(current)
        served = {preset.chummer_skill for preset in library.presets(group.id)} if coming else set()
        for preset in coming:
            if preset.chummer_skill not in served and not library.get(Preset, preset.id):
                library.bring_back(preset)
        return library.update(group, data=to_json(contents))
