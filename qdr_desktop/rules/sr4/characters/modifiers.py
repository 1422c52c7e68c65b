"""Named modifiers, and the one function that adds them to a pool.

A roll is described by tags. A modifier meets the roll if the roll has every one of the modifier's tags.

| tag | on |
|---|---|
| `test` | every roll that wounds hinder: all but resisting damage, a spell or drain |
| `skill:NAME` | a roll of that skill (see `skill_tag`) |
| `attack`, `defence` | with `ranged` or `melee`; an attack with a weapon also has `weapon:ID` |
| `resist`, `shock` | resisting damage, and being shocked; with `electricity` or `fire` if it is that |
| `casting`, `counterspelling`, `spell_resistance` | with `spell:CATEGORY` |
| `spirit:TYPE` | summoning or binding a spirit of that type |
| `attribute:NAME` | a test of attributes alone, such as `attribute:composure` |
| `drain`, `initiative`, `surprise` | those rolls |
| `matrix` | a test that is made through the Matrix; with `program:NAME` if it uses one |

A defence that uses a skill, such as Dodge, has that skill's tag too.
"""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from qdr_desktop.i18n import N_
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.skills import Name
from qdr_desktop.rules.sr4.pools.terms import Pool

Bonus = Annotated[int, Meta(ge=-100, le=100)]
Tag = Annotated[str, Meta(max_length=220)]
TEST = "test"
UNSETTLED = "?"  # no roll has this tag: it stands for one that the user has yet to choose
NAMELESS = N_("own modifier")


class Modifier(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Dice on every roll that has all the tags in `meets`. The pool shows them under `name`."""

    known_by = ("id", "name")

    name: Name
    dice: Bonus
    meets: Annotated[tuple[Tag, ...], Meta(max_length=8)] = (TEST,)
    id: Name = ""  # of one on a character's sheet
    on: bool = True

    @property
    def is_unsettled(self) -> bool:
        return UNSETTLED in self.meets


def skill_tag(skill: str) -> str:
    return f"skill:{name_key(skill)}"


def spell_tag(category: str) -> str:
    return f"spell:{category}"


def spirit_tag(spirit_type: str) -> str:
    return f"spirit:{spirit_type}"


def weapon_tag(weapon_id: str) -> str:
    return f"weapon:{weapon_id}"


def modified(pool: Pool, modifiers: Iterable[Modifier], *tags: str) -> Pool:
    """Adds a term for each modifier that meets a roll with these tags. Those of one name become one term."""
    terms: dict[str, int] = {}
    for modifier in modifiers:
        if modifier.on and all(tag in tags for tag in modifier.meets):
            name = modifier.name or NAMELESS
            terms[name] = terms.get(name, 0) + modifier.dice
    return pool.plus(**terms) if terms else pool
