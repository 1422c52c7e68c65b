"""How a status ends: a drug takes its toll, and a spell ends for its caster and its subject together."""

from collections.abc import Collection

from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition


def ended(character: Character, condition: Condition, status_id: str) -> Condition:
    """Ends one status, with what comes after it. `character` is the sheet, without any boost."""
    ending = next((each for each in condition.statuses if each.id == status_id), None)
    if ending is None:
        return condition
    rest = tuple(each for each in condition.statuses if each.id != status_id)
    after = replace(condition, statuses=(*rest, ending.afterwards) if ending.afterwards else rest)
    if not ending.stun_afterwards:
        return after
    return after.damaged(after.boosted(character), ending.stun_afterwards, stun=True)


def links_of(condition: Condition) -> set[str]:
    """The spells that this character shares with another."""
    return {each.link for each in condition.statuses if each.link}


def lost_links(before: Condition, after: Condition) -> set[str]:
    """The spells that this character shared with another, and no longer does."""
    return links_of(before) - links_of(after)


def without_links(condition: Condition, links: Collection[str]) -> Condition:
    rest = tuple(each for each in condition.statuses if each.link not in links)
    return condition if len(rest) == len(condition.statuses) else replace(condition, statuses=rest)
