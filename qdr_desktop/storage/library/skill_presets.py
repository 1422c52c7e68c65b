"""Each rated skill of a character has a preset, so that it can be ordered, noted and made a favourite."""

from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.sources import derived, plain_test
from qdr_desktop.rules.sr4.pools.setup import Source, Sr4Test
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.records import Group, Preset, to_json


def _rated(character: Character | None) -> list[str]:
    skills = character.skills if character else ()
    return list(dict.fromkeys(skill.name for skill in skills if skill.rating and skill.name.strip()))


def _is_untouched(preset: Preset, character: Character) -> bool:
    test = preset.readable_state
    if not isinstance(test, Sr4Test) or preset.favourite or preset.note:
        return False
    return derived(test, character) == plain_test(Source("skill", preset.chummer_skill), character)


def store_contents(library: Library, group: Group, contents: Contents) -> Group:
    """A skill that has become rated gets its preset. One that is gone takes it along, if untouched."""
    with library.editing():
        old = group.contents
        before, after = _rated(old.character), _rated(contents.character)
        if before != after:
            presets = [preset for preset in library.presets(group.id) if preset.chummer_skill]
            for preset in presets:
                gone = preset.chummer_skill in before and preset.chummer_skill not in after
                if gone and _is_untouched(preset, old.roller):
                    library.delete(preset)
            served = {*before, *(preset.chummer_skill for preset in presets)}
            for name in after:
                if name not in served:
                    test = to_json(plain_test(Source("skill", name), contents.roller))
                    library.add_preset(Preset(0, group.id, name, 0, "sr4", test, chummer_skill=name))
        return library.update(group, data=to_json(contents))
