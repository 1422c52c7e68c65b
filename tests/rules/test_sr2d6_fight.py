"""Area spells, healing and initiative in a fight between sheets, played on the engine."""

import pytest

from qdr_desktop.dice import TypedDice
from qdr_desktop.rules.fight.commands import AimAt, Apply, Join, Leave, Roll, RollInitiative
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.fight.view import roll_view
from qdr_desktop.rules.sr2d6.fight import SheetFight
from qdr_desktop.rules.sr2d6.fight_commands import Choose, Declare, SetWounds
from qdr_desktop.rules.sr2d6.sheet import Sheet, Skill, Spell

SPELLS = (Spell("Manaball", 6, "M", "(DL)", "mana"), Spell("Heal", 4, "M", "(DL)", "healing"))
LIBRARY = {
    1: Sheet(willpower=6, magic=6, skills=(Skill("Sorcery", 6, "willpower"),), spells=SPELLS),
    2: Sheet(willpower=3),
}
WISP, KAI, GUARD_1, GUARD_2, GUARD_3 = range(1, 6)
# 5 successes against 3, 5, 0 and 3 stage Moderate to S, M, D and S. The 12 leaves no drain.
FACES = (4, 4, 5, 5, 6, 6, 1, 1, 5, 5, 6, 6)


def play(fight, *commands, faces=()):
    for command in commands:
        fight, _events = step(fight, command, TypedDice(faces))
    return fight


def physical(fight):
    return [each.sheet.physical for each in fight.combatants.values()]


@pytest.fixture
def fight():
    return play(
        SheetFight(state=FightState(game="sr2d6"), library=LIBRARY),
        Join([NewCombatant("Wisp", 1), NewCombatant("Kai", 2)], "runners"),
        Join([NewCombatant("Guard", 2)], "opposition", size=3),
    )


@pytest.fixture
def cast(fight):
    """A Manaball at Guard 2 has caught the other guards and Kai, and waits."""
    caught = Declare({"also_caught": (KAI, GUARD_1, GUARD_3)})
    return play(fight, AimAt(GUARD_2), caught, Roll(), faces=FACES)


def test_an_area_spell_wounds_each_target_by_their_own_dice(cast):
    after = play(cast, Apply())
    assert physical(after) == [0, 3, 10, 6, 6]
    assert [each.id for each in after.planned().targets] == [GUARD_2, KAI, GUARD_3]  # without the fallen


def test_a_target_who_leaves_takes_nobody_elses_wound_along(cast):
    assert physical(play(cast, Leave(KAI), Apply())) == [0, 10, 6, 6]


def test_players_see_their_own_dice_of_an_area_spell_and_not_the_oppositions(cast):
    rows = roll_view(cast.waiting, cast.for_log(cast.waiting), "players").rows
    assert [row.label for row in rows] == ["Casting", "Kai", "Drain"]


def test_wounding_a_runner_is_not_shown_as_good(fight, cast):
    guard_alone = play(fight, Roll(), faces=(4, 4, 5, 5, 6, 6))
    assert [roll_view(each.waiting, each.state).tone for each in (guard_alone, cast)] == ["good", "warning"]


def test_two_typed_dice_are_enough(fight):
    outcome = play(fight, Roll(), faces=(6, 5)).waiting.sr2d6.outcome
    assert (outcome.effort_faces, len(outcome.rolls)) == ((6, 5), 3)


def test_a_healer_aims_at_the_hurt_friend_until_they_are_mended(fight):
    fight = play(fight, SetWounds(WISP, {"physical": 1}), SetWounds(KAI, {"physical": 2}))
    assert fight.target_id == GUARD_1
    fight = play(fight, Choose(("spells", "Heal", 0)))
    assert (fight.target_id, fight.likely_targets()) == (KAI, [WISP, KAI])
    fight = play(fight, AimAt(WISP), Roll(), Apply(), faces=(6, 6, 6, 6))
    assert (physical(fight)[:2], fight.target_id) == ([0, 2], KAI)


def test_initiative_shows_everybodys_dice_even_where_they_are_alike(fight):
    fight, (event,) = step(fight, RollInitiative(), TypedDice([4, 4, 2, 4, 2]))
    rows = roll_view(event.outcome, fight.state).rows
    assert {row.label: row.throws[0].value for row in rows} == {
        "Wisp": 4,
        "Kai": 4,
        "Guard 1": 2,
        "Guard 2": 4,
        "Guard 3": 2,
    }
