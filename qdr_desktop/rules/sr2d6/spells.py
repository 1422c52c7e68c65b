"""What a spell does to its target. The house rule has no test for that, so these rules are ours."""

from typing import Literal, NamedTuple

from qdr_desktop.rules.book_names import english_name, name_key
from qdr_desktop.rules.sr2d6.modifiers import ResistanceModifier

SpellKind = Literal["mana", "physical", "elemental", "healing", "other"]
HARMFUL: tuple[SpellKind, ...] = ("mana", "physical", "elemental")


class KnownSpell(NamedTuple):
    kind: SpellKind
    stun: bool = False
    area: bool = False


_BY_KIND = {
    KnownSpell("mana"): "Manabolt, Death Touch",
    KnownSpell("mana", area=True): "Manaball",
    KnownSpell("mana", stun=True): "Stunbolt",
    KnownSpell("mana", stun=True, area=True): "Stunball",
    KnownSpell("physical"): "Powerbolt",
    KnownSpell("physical", area=True): "Powerball",
    KnownSpell("elemental"): "Acid Stream, Flamethrower, Lightning Bolt",
    KnownSpell("elemental", area=True): "Ball Lightning, Fireball, Toxic Wave",
    KnownSpell("healing"): "Heal, Treat",
}
SPELLS = {name: known for known, names in _BY_KIND.items() for name in names.split(", ")}


def known_spell(name: str) -> KnownSpell | None:
    key = name_key(english_name(name, SPELLS))
    return next((known for each, known in SPELLS.items() if name_key(each) == key), None)


def spell_resistance(kind: SpellKind, *, body: int, willpower: int, impact: int) -> ResistanceModifier:
    if kind == "mana":
        return ResistanceModifier(willpower, 0, "willpower")
    return ResistanceModifier(body, impact // 2 if kind == "elemental" else 0)
