"""The pools that follow from a character, and the tests that are built on them."""

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import range_of
from qdr_desktop.rules.book_names import in_shown_order, name_key, translated_name
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_TITLES, AttributeName
from qdr_desktop.rules.sr4.characters.character import Character, Figure
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.dice_pools import weapon_pool
from qdr_desktop.rules.sr4.characters.skills import KNOWN_SKILLS
from qdr_desktop.rules.sr4.matrix import tasks
from qdr_desktop.rules.sr4.matrix.persona import Persona
from qdr_desktop.rules.sr4.pools.setup import Source, Sr4Test

INITIATIVE, DRAIN, RESIST = Source("initiative"), Source("drain"), Source("resist")
DEFENCE = Source("defence")
RESIST_BALLISTIC, RESIST_IMPACT = Source("resist", "ballistic"), Source("resist", "impact")
_ATTRIBUTE_TESTS: dict[str, tuple[str, tuple[AttributeName, ...]]] = {
    "composure": (N_("Composure"), ("willpower", "charisma")),
    "judge_intentions": (N_("Judge intentions"), ("intuition", "charisma")),
    "lifting": (N_("Lift and carry"), ("strength", "body")),
    "memory": (N_("Memory"), ("logic", "willpower")),
    **{name: (title, (name,)) for name, title in ATTRIBUTE_TITLES.items()},
}
_TITLES = {
    INITIATIVE: N_("Initiative"),
    DEFENCE: N_("Defence"),
    RESIST_BALLISTIC: N_("Resist damage, Ballistic armor"),
    RESIST_IMPACT: N_("Resist damage, Impact armor"),
    RESIST: N_("Resist damage, no armor"),
    DRAIN: N_("Resist drain"),
    **{Source("attribute", name): title for name, (title, _parts) in _ATTRIBUTE_TESTS.items()},
}
_BUILT_ON: dict[Source, tuple[Figure, ...]] = {
    INITIATIVE: ("reaction", "intuition"),
    DEFENCE: ("reaction",),
    RESIST_BALLISTIC: ("ballistic",),
    RESIST_IMPACT: ("impact",),
}
# The rolls of every fight, in the table's short words.
USUAL = {
    INITIATIVE: N_("Initiative"),
    DEFENCE: N_("Defence"),
    RESIST_BALLISTIC: N_("Soak"),
    DRAIN: N_("Drain"),
}
_CONJURING = {"summon": ("Summoning", N_("Summon")), "banish": ("Banishing", N_("Banish"))}
# What anyone may have, whatever skills they have learnt.
COMMON = (*_TITLES, *(Source("skill", name) for name in sorted(one.name for one in KNOWN_SKILLS.values())))


def title_of(source: Source) -> str:
    return _(_TITLES[source]) if source in _TITLES else translated_name(source.name)


def action_source(key: tuple[str, str], companion_id: str = "") -> Source:
    """Names an action as a source. With a `companion_id`, it is that spirit's or vehicle's action."""
    return Source("action", "/".join((f"@{companion_id}", *key) if companion_id else key))


def companion_of(source: Source | None) -> str:
    """Returns the id of the spirit or the vehicle whose action it is, if it is not the character's own."""
    name = source.name if source and source.kind == "action" else ""
    return name[1:].partition("/")[0] if name.startswith("@") else ""


def action_key(source: Source | None) -> tuple[str, str]:
    name = source.name if source else ""
    sort, _slash, item = (name.partition("/")[2] if companion_of(source) else name).partition("/")
    return sort, item


def own_actions(character: Character) -> dict[Source, str]:
    """Returns the titles of the actions on the character's sheet, without loading the fight's rules.

    Whatever is listed here gets a button on the SR4 Pool tab, and the search finds it.
    """
    weapons = {action_source(("weapon", weapon.id)): weapon.title for weapon in character.attacks}
    spells = {action_source(("spell", spell.id)): spell.name for spell in character.spells}
    conjuring = {
        action_source((sort, "")): _(title)
        for sort, (skill, title) in _CONJURING.items()
        if character.magic and character.skill(skill)
    }
    return weapons | spells | conjuring


def matrix_actions(character: Character) -> dict[Source, str]:
    """Returns the titles of what the character does in the Matrix, which the search finds too."""
    return {action_source((tasks.SORT, name)): tasks.title_of(name) for name in tasks.names_for(character)}


def at_hand(character: Character) -> dict[Source, str]:
    """Returns the titles of all that should be one click away."""
    usual = {source: _(title) for source, title in USUAL.items() if pool_of(character, source) is not None}
    return usual | own_actions(character)


def _action_pool(character: Character, source: Source) -> int | None:
    """Returns the dice to show beside an action's name. The roll takes its own from the fight."""
    sort, item = action_key(source)
    if companion_of(source):
        return None
    if sort in _CONJURING:
        return _skill_pool(character, _CONJURING[sort][0])
    if sort == tasks.SORT:
        return tasks.plain_pool(Persona(character, Condition()), item)
    if sort == "weapon" and (weapon := character.weapon(item)):
        pool = weapon_pool(character, (), weapon)
        return pool.size if pool else None
    return _skill_pool(character, "Spellcasting") if sort == "spell" else None


def _skill_pool(character: Character, name: str) -> int | None:
    skill = character.skill(name)
    if skill is None or not (character.knows(skill.attribute) or skill in character.skills):
        return None
    return character.skill_pool(skill)


def _attribute_pool(character: Character, name: str) -> int | None:
    if name not in _ATTRIBUTE_TESTS:
        return None
    parts = _ATTRIBUTE_TESTS[name][1]
    pool = sum(character.attribute(part) for part in parts)
    lacking = name in ("magic", "resonance") and not pool
    return pool if character.knows(*parts) and not lacking else None


def pool_of(character: Character, source: Source) -> int | None:
    """Unwounded. None if the character has no such pool, or if it would rest on a guess."""
    if source.kind == "skill":
        return _skill_pool(character, source.name)
    if source.kind == "action":
        return _action_pool(character, source)
    if source.kind == "attribute":
        return _attribute_pool(character, source.name)
    if not character.knows(*_BUILT_ON.get(source, ())):
        return None
    return {
        INITIATIVE: character.initiative,
        DEFENCE: character.reaction,
        RESIST: character.resist_pool,
        RESIST_BALLISTIC: character.resist_pool + character.ballistic,
        RESIST_IMPACT: character.resist_pool + character.impact,
        DRAIN: character.drain_pool,
    }.get(source)


def sources_of(character: Character) -> list[Source]:
    """Every pool that the character has, untrained skills included."""
    names = {key: known.name for key, known in KNOWN_SKILLS.items()}
    names |= {name_key(skill.name): skill.name for skill in character.skills}
    every = [*_TITLES, *(Source("skill", name) for name in in_shown_order(names.values()))]
    return [source for source in every if pool_of(character, source) is not None]


def derived(test: Sr4Test, character: Character | None) -> Sr4Test:
    """With the character's present figures. A test whose source is gone keeps those that it has."""
    source = test.source
    if not source or not character or (pool := pool_of(character, source)) is None:
        return test
    test = replace(test, pool=int(range_of(Sr4Test, "pool").clamp(pool)))
    if source.kind == "skill" and (skill := character.skill(source.name)):
        return replace(test, specialisation=skill.specialisation, leader_skill=skill.rating)
    return test


def plain_test(source: Source, character: Character) -> Sr4Test:
    """The usual test on that pool."""
    test = Sr4Test(
        source=source,
        kind="initiative" if source == INITIATIVE else "simple",
        resists_damage=source.kind in ("resist", "drain"),
    )
    return derived(test, character)
