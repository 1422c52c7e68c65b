"""What spells and drugs add to a character's figures, and the character with all that added."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.limits import range_of
from qdr_desktop.rules.sr4.characters.attributes import AttributeName
from qdr_desktop.rules.sr4.characters.character import Character, WoundRule
from qdr_desktop.rules.sr4.characters.modifiers import Bonus

Amount = Annotated[int, Meta(ge=0, le=999)]
_HUMAN_MAXIMUM = 9


class Boost(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`reflexes` add to Initiative and passes, but only as far as they beat implants and powers."""

    attributes: tuple[tuple[AttributeName, Bonus], ...] = ()
    reflexes: Amount = 0
    passes: Amount = 0
    armor: Amount = 0
    ignored_boxes: Amount = 0
    sustaining: Amount = 0  # dice that each sustained spell costs less


def augmented_maximum(character: Character, name: AttributeName) -> int:
    """A character whose metatype is not known has a human's, or what they have reached."""
    return max(character.attribute(name), dict(character.augmented_maxima).get(name, _HUMAN_MAXIMUM))


def _within(owner: type[Struct], field: str, value: int) -> int:
    return min(value, int(range_of(owner, field).high))


@lru_cache(maxsize=64)
def _with_boosts(character: Character, boosts: tuple[Boost, ...]) -> Character:
    totals: dict[AttributeName, int] = {}
    for boost in boosts:
        for name, points in boost.attributes:
            totals[name] = totals.get(name, character.attribute(name)) + points
    attributes: dict[str, int] = {
        name: max(1, min(total, augmented_maximum(character, name))) for name, total in totals.items()
    }
    quicker = max(0, max(boost.reflexes for boost in boosts) - (character.passes - 1))
    passes = max(quicker, *(boost.passes for boost in boosts))
    armor = sum(boost.armor for boost in boosts)
    ignored = character.wound_rule.ignored + sum(boost.ignored_boxes for boost in boosts)
    return replace(
        character,
        **attributes,
        initiative_bonus=_within(Character, "initiative_bonus", character.initiative_bonus + quicker),
        passes=_within(Character, "passes", character.passes + passes),
        ballistic=_within(Character, "ballistic", character.ballistic + armor),
        impact=_within(Character, "impact", character.impact + armor),
        wound_rule=replace(character.wound_rule, ignored=_within(WoundRule, "ignored", ignored)),
    )


def boosted(character: Character, boosts: Iterable[Boost | None]) -> Character:
    """Returns the character as they roll just now. That is never stored: their sheet stays as it is."""
    found = tuple(boost for boost in boosts if boost)
    return _with_boosts(character, found) if found else character
