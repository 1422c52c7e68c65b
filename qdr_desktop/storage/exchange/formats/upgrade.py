"""Format 1's groups and presets in today's form. The library's migration and the import both use it."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.limits import range_of
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_TITLES
from qdr_desktop.rules.sr4.characters.character import SKETCH, Character
from qdr_desktop.rules.sr4.characters.skills import KNOWN_SKILLS, Skill
from qdr_desktop.rules.sr4.pools.setup import Sr4Test
from qdr_desktop.storage.exchange.formats.chummer_save.identity import Identity
from qdr_desktop.storage.exchange.formats.files import shaped
from qdr_desktop.storage.exchange.formats.kit import Kit, SparePool, apart, contents_of
from qdr_desktop.storage.exchange.transfer import ExportedPreset
from qdr_desktop.storage.kinds import Document
from qdr_desktop.storage.library.contents import Contents, Origin
from qdr_desktop.storage.library.records import MAX_NAME

# Format 1 named the attributes in English, whatever the window's language is now.
_ATTRIBUTE_NAMED = {title: name for name, title in ATTRIBUTE_TITLES.items()}
_EDITED_IN_FORMAT_1 = ("edge", "body", "willpower")


def _skill(character: Character, name: str, pool: int, rating: int = 0, specialisation: str = "") -> Skill:
    """Format 1 kept only the total, so the bonus is whatever makes it come out the same."""
    known = KNOWN_SKILLS.get(name_key(name))
    skill = Skill(name[:MAX_NAME], rating, known.attribute if known else None, 0, specialisation)
    return replace(skill, bonus=pool - character.skill_pool(skill))


def _with_initiative(character: Character, pool: int) -> Character:
    """Format 1 counted an attribute that a save lacked as 0."""
    unlisted: dict[str, Any] = {name: 0 for name in ("reaction", "intuition") if name in character.guessed}
    guessed = tuple(figure for figure in character.guessed if figure not in unlisted)
    character = replace(character, guessed=guessed, **unlisted)
    return replace(character, initiative_bonus=max(-100, pool - character.reaction - character.intuition))


def _with_spare_pools(character: Character, spare_pools: tuple[SparePool, ...]) -> Character:
    others = []
    for spare in spare_pools:
        attribute = _ATTRIBUTE_NAMED.get(spare.name) if spare.use == "attribute" else None
        if not attribute or range_of(Character, attribute).clamp(spare.pool) != spare.pool:
            others.append(spare)
        elif attribute not in _EDITED_IN_FORMAT_1:
            character = replace(character, **{attribute: spare.pool})
    skills = []
    for spare in others:
        if (spare.name, spare.use) == ("Initiative", "initiative") and abs(spare.pool) < 50:
            character = _with_initiative(character, spare.pool)
        elif (spare.name, spare.use) != ("Resist damage (add armor)", "resistance"):  # that is Body
            skills.append(_skill(character, spare.name, spare.pool))
    return replace(character, skills=tuple(skills))


def _rated_skills(character: Character, presets: list[ExportedPreset]) -> list[Skill]:
    skills = []
    for preset in presets:
        if preset.kind == "sr4" and preset.chummer_skill:
            with suppress(InputError):
                test = shaped(preset.state, Sr4Test)
                figures = (test.pool, test.leader_skill, test.specialisation)
                skills.append(_skill(character, preset.chummer_skill, *figures))
    return skills


def contents_from_format_1(document: Document, presets: list[ExportedPreset]) -> Contents:
    """Format 1 had six numbers for a character; its other figures lay in spare pools and in presets."""
    kit = shaped(document, Kit)
    contents = contents_of(kit)
    if contents.character is None and not kit.spare_pools:
        return contents
    given = {_ATTRIBUTE_NAMED.get(spare.name) for spare in kit.spare_pools if spare.use == "attribute"}
    guessed = tuple(figure for figure in SKETCH.guessed if figure not in given)
    character = _with_spare_pools(replace(contents.roller, guessed=guessed), kit.spare_pools)
    character = replace(character, skills=(*_rated_skills(character, presets), *character.skills))
    origin = None
    if kit.chummer_name:
        saved, condition = apart(kit.chummer_character or kit.character or {})
        saved = replace(character, **{name: getattr(saved, name) for name in _EDITED_IN_FORMAT_1})
        origin = Origin(Identity(kit.chummer_name), saved, condition)
    return replace(contents, character=character, origin=origin)


def preset_from_format_1(preset: ExportedPreset, contents: Contents) -> ExportedPreset:
    """A skill's preset is built on the skill. `Kind.from_file` upgrades the rest of a state."""
    if preset.kind != "sr4" or not preset.chummer_skill or not contents.character or preset.state is None:
        return preset
    source = {"kind": "skill", "name": preset.chummer_skill[:MAX_NAME]}
    return replace(preset, state=preset.state | {"source": source})
