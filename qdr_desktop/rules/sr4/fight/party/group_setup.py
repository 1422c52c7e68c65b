"""How the game master has set up a test for everybody, and whom it can be against."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import alphabetical
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.characters.modifiers import Bonus
from qdr_desktop.rules.sr4.fight.actions.group_test import GroupTest, opponent_of, pool_for, usual_answer
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.party.gathering import Known, group_played_by, runners, with_character
from qdr_desktop.rules.sr4.pools.setup import Source

# A squad or a combatant of the fight by its number, or a character of the library by its group.
Against = tuple[Literal["squad", "combatant", "library"], int]
_MOST_OF_A_KIND = 50


class GroupSetup(Struct, frozen=True):
    """Those who are `left_out` go by name. Without `their_test`, the other side rolls the usual answer."""

    test: Source = Source("skill", "Perception")
    threshold: Annotated[int, Meta(ge=1, le=50)] = 2
    modifier: Bonus = 0
    left_out: tuple[str, ...] = ()
    secret: bool = False
    against: Against | None = None
    their_test: Source | None = None
    their_modifier: Bonus = 0
    how_many: Annotated[int, Meta(ge=1, le=_MOST_OF_A_KIND)] = 1  # of the library's character
    they_buy_hits: bool = False

    @property
    def answer(self) -> Source:
        return self.their_test or usual_answer(self.test)


def tests_for(fight: Sr4Fight) -> list[Source]:
    """Returns every skill and attribute test: the book's, and any that only somebody here has."""
    own = {
        Source("skill", skill.name) for each in fight.combatants.values() for skill in each.character.skills
    }
    every = {each for each in (*sources.COMMON, *own) if each.kind in ("skill", "attribute")}
    return sorted(every, key=lambda each: alphabetical(sources.title_of(each)))


def _squad(fight: Sr4Fight, number: int) -> list[Combatant]:
    return [each for each in fight.combatants.values() if each.entry.squad == number]


def _squad_name(name: str, size: int) -> str:
    return _("{name} ×{n}").format(name=name.rstrip("0123456789 ") or name, n=size)


def opponents(fight: Sr4Fight, library: Mapping[int, Known]) -> dict[Against, str]:
    """Returns the names of the fight's squads, of its opposition, and of the library's other characters."""
    able = (each for each in fight.combatants.values() if each.can_act and each.has_body)
    enemies = [each for each in able if each.side == "opposition"]
    found: dict[Against, str] = {}
    for number in dict.fromkeys(each.entry.squad for each in enemies):
        if number is not None:
            standing = [each for each in _squad(fight, number) if each.can_act]
            found["squad", number] = _squad_name(standing[0].name, len(standing))
    found |= {("combatant", each.id): each.name for each in enemies}
    present = {group_played_by(each.state) for each in fight.combatants.values()}
    for group_id, known in library.items():
        if group_id not in present:
            found["library", group_id] = _("{name} (library)").format(name=known.name)
    return found


def _opponent_named(fight: Sr4Fight, library: Mapping[int, Known], name: str) -> tuple[Against, int]:
    """Returns who that is, and how many of them if they are from the library."""
    for against, listed_as in opponents(fight, library).items():
        names = [listed_as]
        if against[0] == "library":
            one = library[against[1]].name
            names = [one, *(_squad_name(one, size) for size in range(2, _MOST_OF_A_KIND + 1))]
        if name in names:
            return against, names.index(name) + 1
    raise InputError(_("{name} is no longer there. Choose whom the roll is against.").format(name=name))


def as_before(fight: Sr4Fight, library: Mapping[int, Known], test: GroupTest) -> GroupSetup:
    """Returns the set-up that repeats an earlier test. An InputError says that its opponent is gone."""
    rollers = {each.who.name for each in test.members}
    setup = GroupSetup(
        test=test.test,
        threshold=test.threshold,
        modifier=dict(test.pool.terms).get("modifier", 0),
        left_out=tuple(
            each.name for each in runners(fight) if each.name not in rollers and pool_for(each, test.test)
        ),
        secret=test.secret,
    )
    if not (opponent := test.opponent):
        return setup
    against, how_many = _opponent_named(fight, library, opponent.who.name)
    return replace(
        setup,
        against=against,
        how_many=how_many,
        their_test=None if opponent.test == setup.answer else opponent.test,
        their_modifier=dict(opponent.pool.terms).get("modifier", 0),
        they_buy_hits=opponent.buys,
    )


def planned(fight: Sr4Fight, library: Mapping[int, Known], setup: GroupSetup) -> tuple[Sr4Fight, GroupTest]:
    """Returns the test, and the gathering with an opponent from the library in it."""
    rollers = (each for each in runners(fight) if each.name not in setup.left_out)
    test = GroupTest.of(fight, rollers, setup.test, setup.modifier)
    test = replace(test, threshold=setup.threshold, secret=setup.secret)
    name = opponents(fight, library).get(setup.against) if setup.against else None
    if not setup.against or name is None:
        return fight, test
    sort, number = setup.against
    if sort == "library":
        known = library[number]
        fight = with_character(fight, number, known, "opposition", setup.how_many)
        group = list(fight.combatants.values())[-setup.how_many :]
        name = _squad_name(known.name, setup.how_many) if setup.how_many > 1 else known.name
    else:
        group = _squad(fight, number) if sort == "squad" else [fight.combatants[number]]
    opponent = opponent_of(name, group, setup.answer)
    pool = opponent.pool.plus(modifier=setup.their_modifier)
    return fight, replace(test, opponent=replace(opponent, pool=pool, buys=setup.they_buy_hits))
