"""A character's spirits and vehicles as one list. It loads none of the fight's rules."""

import os
from collections import Counter

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import found_by_name, name_and_rating
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.spirits import MAX_SPIRITS, SPIRIT_TITLES, Spirit
from qdr_desktop.rules.sr4.characters.vehicles import Vehicle

Owned = Spirit | Vehicle


def owned_by(character: Character, condition: Condition) -> dict[str, Owned]:
    """Returns them by their ids."""
    every: tuple[Owned, ...] = (*condition.spirits, *character.vehicles)
    return {each.id: each for each in every}


def titles_of(character: Character, condition: Condition) -> dict[str, str]:
    """Returns their titles by their ids. Namesakes are numbered from the second on."""
    seen, titles = Counter[str](), {}
    for key, each in owned_by(character, condition).items():
        seen[each.title] += 1
        titles[key] = each.title if seen[each.title] == 1 else f"{each.title} {seen[each.title]}"
    return titles


def unbound_spirit(condition: Condition) -> Spirit | None:
    return next((each for each in condition.spirits if not each.bound), None)


def new_id() -> str:
    return os.urandom(6).hex()


def new_spirit(typed: str, summoner: Character) -> Spirit:
    """Reads a type and a Force, such as "fire 5". Without a Force it has its summoner's Magic."""
    name, force = name_and_rating(typed)
    spirit_type = found_by_name(name, {key: _(title) for key, title in SPIRIT_TITLES.items()})
    if spirit_type is None:
        message = _("{text} cannot be read. Write it like {example}.")
        raise InputError(message.format(text=quoted(typed), example=f"{_(SPIRIT_TITLES['fire'])} 5"))
    allowed = range_of(Spirit, "force")
    chosen = allowed.read(force, _("Force")) if force else allowed.clamp(summoner.magic_for_force)
    return Spirit(new_id(), spirit_type, int(chosen), services=1, bound=True)


def with_spirit(condition: Condition, spirit: Spirit) -> Condition:
    """Puts it in the place of the one with its id, or else at the end."""
    spirits = {each.id: each for each in condition.spirits} | {spirit.id: spirit}
    return with_spirits(condition, tuple(spirits.values()))


def with_spirits(condition: Condition, spirits: tuple[Spirit, ...]) -> Condition:
    if len(spirits) > MAX_SPIRITS:
        raise InputError(_("A character has at most {most} spirits.").format(most=MAX_SPIRITS))
    return replace(condition, spirits=spirits)


def without(condition: Condition, companion_id: str) -> Condition:
    """Forgets the spirit of that id, and the wounds of a spirit or a vehicle."""
    return replace(
        condition,
        spirits=tuple(each for each in condition.spirits if each.id != companion_id),
        companions=tuple(each for each in condition.companions if each.id != companion_id),
    )
