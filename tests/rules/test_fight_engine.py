"""The engine, with no window."""

import subprocess
import sys
from math import comb

import msgspec
import pytest
from msgspec.structs import replace

from qdr_desktop.dice import TypedDice
from qdr_desktop.rules.fight.commands import Apply, Join, Next, Roll, RollInitiative
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.view import roll_view, view
from qdr_desktop.rules.fight.vitals import Vitals
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.modifiers import Modifier
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.actions.registry import AnyAction
from qdr_desktop.rules.sr4.fight.actions.shoot import Shot
from qdr_desktop.rules.sr4.fight.combatants.base import LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.commands import Choose
from qdr_desktop.rules.sr4.fight.rolls.edge_odds import edge_odds
from qdr_desktop.rules.sr4.fight.rolls.records import Blow, CombatantRef, Overrides, Target
from qdr_desktop.rules.sr4.fight.rolls.result import roll
from qdr_desktop.rules.sr4.pools.terms import Pool
from tests.support import seeded_fights
from tests.support.common import ROOT
from tests.support.fights import MAGE, TARGET, action, applied, duel, empty, gunner, join, sent

RECORDED = seeded_fights.recording()
TO_THE_END = """
import random, sys
from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.commands import Next, Roll, RollInitiative
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.sr4.fight.example import example
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

dice = Dice(random.Random(1))
fight, _ = step(Sr4Fight.of(example()), RollInitiative(), dice)
while not fight.beaten:
    for command in (Roll(), Next()):
        fight, _ = step(fight, command, dice)
print(fight.beaten, "PySide6" in sys.modules)
"""


@pytest.mark.parametrize("seed", RECORDED["fights"])
def test_a_seeded_fight_has_the_recorded_dice_and_boxes(seed):
    assert seeded_fights.play(int(seed), RECORDED["casts"]) == RECORDED["fights"][seed]


def test_a_fight_is_played_to_its_end_without_qt():
    done = subprocess.run(
        [sys.executable, "-c", TO_THE_END], cwd=ROOT, capture_output=True, text=True, timeout=60
    )
    assert done.stdout.split() == ["opposition", "False"]


def test_a_stored_action_of_an_unknown_kind_is_refused():
    stored = msgspec.to_builtins(action(duel(gunner()))) | {"kind": "first aid"}
    with pytest.raises(msgspec.ValidationError, match="first aid"):
        msgspec.convert(stored, AnyAction)


def test_a_combatant_of_an_unknown_kind_is_kept_and_sits_out():
    fight = duel(gunner()).with_stored([2], kind="dragon", details={"age": 900})
    fight = sent(fight, RollInitiative(), Next())
    assert (fight.is_out(2), fight.own.combatants[2].details) == (True, {"age": 900})


def test_on_ties_the_card_has_the_order_of_the_list():
    fight = empty()
    for name, edge in (("Low", 1), ("High", 6), ("Middle", 3)):
        fight = join(fight, name, Character(edge=edge))
    fight, (event,) = step(fight, RollInitiative(), TypedDice([2] * 18))
    assert [row.entry.name for row in view(fight).rows] == ["High", "Middle", "Low"]
    assert roll_view(event.outcome, fight.state).detail.split() == [
        "6",
        "High",
        "·",
        "6",
        "Middle",
        "·",
        "6",
        "Low",
    ]


def test_the_chance_that_a_reroll_helps_knows_of_the_targets_edge():
    target = Target(CombatantRef(2, "T", 3), Pool(1), body=2)
    shot = Shot(actor=CombatantRef(1, "A", 1), pool=Pool(2), blow=Blow(1), targets=(target,))
    missed = roll(shot, TypedDice([5, 2, 5]), Overrides(edge_first=("resist/2",)))
    # One more hit gives DV 2. Five dice with the Rule of Six must then make at most one hit.
    none, one = 2 / 3, 1 / 6 + 1 / 6 * 2 / 3
    expected = 1 / 3 * (none**5 + comb(5, 1) * one * none**4)
    assert edge_odds(missed)["attack/1", "reroll"] == pytest.approx(expected)


def test_players_see_the_order_and_none_of_the_oppositions_figures():
    fight = sent(applied(duel(gunner()), 4, 1, 3), RollInitiative())
    rows = {row.entry.name: row.vitals for row in view(fight, "players").rows}
    assert rows["T"] == Vitals(None) and rows["A"].score > 0 and rows["A"].tracks
    assert [row.entry for row in view(fight, "players").rows] == [row.entry for row in view(fight).rows]


def test_a_modifier_meets_only_the_rolls_that_it_names():
    modifiers = (
        Modifier("Steady", 2, ("attack", "ranged")),
        Modifier("Quick", 1, ("defence",)),
        Modifier("Tough", 3, ("resist",)),
        Modifier("Rubber", 6, ("resist", "electricity")),
    )
    shot = action(duel(replace(gunner(), modifiers=modifiers), replace(TARGET, modifiers=modifiers)))
    terms = [dict(each.pool.terms) for each in shot.rolls()]
    assert terms == [{"Steady": 2}, {"Quick": 1}, {"Tough": 3, "armor": 7}]


def test_rounds_and_sustained_spells_stay_with_the_librarys_character():
    armor = replace(MAGE.spells[0], id="armor", name="Armor", category="manipulation", sustained=True)
    mage = replace(MAGE, spells=(armor,), weapons=gunner(capacity=30).weapons)

    def new_fight(library):
        joining = Join([NewCombatant("M", CombatantState(group_id=7))], "runners")
        return join(sent(empty(library), joining), "T", TARGET)

    fight = sent(new_fight({7: LibraryCharacter(mage, Condition())}), Choose(1, ("spell", "armor")))
    fight = sent(applied(fight, 3, drain=9), Choose(1, ("weapon", "gun")), Roll(), Apply())
    caster = new_fight(fight.library).combatants[1]
    assert [status.name for status in caster.statuses] == ["Armor +3"]
    assert arms.loaded_weapon(caster, "gun").rounds_loaded == 29
