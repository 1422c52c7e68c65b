"""Spirits and vehicles on the engine. The figures are the worked examples of docs/reference/."""

import itertools
from collections import defaultdict
from math import ceil, comb

import msgspec
import pytest
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight import commands as general
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.matrix_gear import MatrixGear
from qdr_desktop.rules.sr4.characters.vehicles import Autosoft
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.companions.common_vehicles import read_autosofts
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions import registry
from qdr_desktop.rules.sr4.fight.actions.companions.commands import Dismiss, SetControl, UseService
from qdr_desktop.rules.sr4.fight.combatants.base import LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.companion import state_of
from qdr_desktop.rules.sr4.fight.combatants.kind_spirit import free_spirit
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.rolls.odds import odds_of
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.matrix.persona import held_by_black_ic
from tests.support.companions import BOUND, DOG, MAGE, RIGGER

LIBRARY = {1: LibraryCharacter(RIGGER, Condition()), 2: LibraryCharacter(MAGE, Condition(spirits=(BOUND,)))}
THE_RIGGER, THE_MAGE = CombatantState(group_id=1), CombatantState(group_id=2)


def send(fight, *sent):
    for each in sent:
        fight, _events = step(fight, each, Dice())
    return fight


def fight_of(runners, opposition):
    fight = Sr4Fight.of(FightState(), LIBRARY)
    for side, states in (("runners", runners), ("opposition", opposition)):
        fight = send(fight, general.Join([NewCombatant("Somebody", each) for each in states], side))
    return fight


def gunner(damage="6P", ap=-1, **fields):
    gun = Weapon(id="gun", name="Gun", damage=damage, ap=ap, range_class="smg", modes=("SA", "BF"), **fields)
    return CombatantState(character=Character(weapons=(gun,)))


def rolled(fight, **hits):
    """Each keyword is a roll's role and its roller's id, as in `attack_1=4`."""
    overrides = Overrides(hits={key.replace("_", "/"): n for key, n in hits.items()})
    return send(fight, commands.PrepareRolls(overrides), general.Roll("result"))


def reopened(fight):
    state = msgspec.json.decode(msgspec.json.encode(fight.state), type=FightState)
    return Sr4Fight.of(state, fight.library)


@pytest.mark.parametrize(
    ("kind", "force", "figures"),
    [
        ("fire", 5, (6, 7, 8, 3, 13, 11, 11)),
        ("air", 5, (3, 8, 9, 2, 13, 10, 11)),
        ("beasts", 4, (6, 5, 6, 6, 10, 11, 10)),
        ("earth", 6, (10, 4, 8, 10, 14, 13, 11)),
        ("man", 3, (4, 3, 5, 1, 8, 10, 10)),
        ("water", 2, (4, 2, 4, 2, 6, 10, 9)),
        ("air", 1, (1, 4, 5, 1, 5, 9, 9)),
    ],
)
def test_a_type_and_a_force_make_a_whole_spirit(kind, force, figures):
    spirit = reopened(fight_of([free_spirit(kind, force).source], [])).combatants[1]
    own = spirit.character
    boxes = [track.boxes for track in spirit.tracks]
    assert (own.body, own.agility, own.reaction, own.strength, spirit.initiative, *boxes) == figures
    assert (spirit.passes, spirit.edge, spirit.skill_pool("Perception").size) == (2, force, 2 * force)


def test_immunity_holds_up_to_twice_the_force_less_ap():
    fight = fight_of([gunner()], [free_spirit("fire", 5).source])
    assert rolled(fight, attack_1=3, defence_2=0).result.harms[0].dv is None
    through = rolled(fight, attack_1=4, defence_2=0).result
    assert (through.harms[0].dv, through.harms[0].stun, through.step("resist", 2).size) == (10, False, 15)


@pytest.mark.parametrize(
    ("kind", "fields", "hardened"),
    [("water", {"fire": True}, 0), ("earth", {"fire": True}, 10), ("earth", {"magical": True}, 0)],
)
def test_magic_and_the_allergen_pass_immunity(kind, fields, hardened):
    assert (
        fight_of([gunner(**fields)], [free_spirit(kind, 5).source]).planned().targets[0].hardened == hardened
    )


def test_the_elemental_attack_is_a_complex_action_with_ranges_by_force():
    fight = fight_of([free_spirit("fire", 5).source], [free_spirit("earth", 3).source])
    action = fight.planned()
    assert (action.pool.size, action.blow.dv, action.blow.ap, action.cost.actions) == (
        7 + 5 - 1,
        5,
        "half",
        2,
    )
    assert action.targets[0].hardened == 0
    with pytest.raises(InputError, match="out of range"):
        send(fight, commands.SetDistance(1, 2, 26)).planned()


def summoned(fight, kind, hits, result_id="first"):
    fight = send(fight, commands.Choose(1, ("summon", "")), commands.SetOption(1, "spirit_type", kind))
    overrides = Overrides(hits={"attack/1": hits, "spirit/-1": 1, "drain/1": 9})
    return send(
        fight,
        general.ChooseActor(1),
        commands.PrepareRolls(overrides),
        general.Roll(result_id),
        general.Apply(),
    )


@pytest.mark.parametrize("summoner", [THE_MAGE, CombatantState(character=MAGE)])
def test_a_summoned_spirit_joins_the_order_and_replaces_the_unbound_one(summoner):
    fight = send(fight_of([summoner], [gunner()]), general.RollInitiative())
    assert len(summoned(fight, "air", 1).roster) == 2
    fight = reopened(summoned(fight, "air", 4))
    air = fight.combatants[3]
    assert (air.name, air.side, air.notes()) == ("Spirit of Air", "runners", ("F6", "3 services"))
    assert air.score >= 15 and 3 in fight.ranks(2)
    fight = send(fight, UseService(3))
    assert fight.combatants[3].spirit.services == 2
    fight = summoned(fight, "earth", 2, "second")
    assert [fight.combatants[who].notes() for who in (3, 4)] == [("gone",), ("F6", "1 service")]


def test_binding_keeps_the_summoned_spirit_with_its_summoner():
    fight = send(summoned(fight_of([THE_MAGE], [gunner()]), "air", 3), commands.Choose(1, ("bind", "")))
    assert fight.planned().spirit_dice == 12
    overrides = Overrides(hits={"attack/1": 5, "spirit/-1": 2, "drain/1": 9})
    fight = send(fight, commands.PrepareRolls(overrides), general.Roll("bind"), general.Apply())
    kept = [(each.type, each.services, each.bound) for each in fight.library[2].condition.spirits]
    assert kept == [("fire", 3, True), ("air", 2 + 2, True)]


def test_a_bound_spirits_services_and_wounds_outlast_the_fight():
    fight = send(fight_of([state_of(BOUND, 2)], []), UseService(1), commands.SetBoxes(1, "stun", 4))
    again = send(
        Sr4Fight.of(FightState(), fight.library),
        general.Join([NewCombatant("", state_of(BOUND, 2))], "runners"),
    )
    assert again.combatants[1].notes() == ("F5", "2 services", "−1")
    assert fight.library[2].condition.stun == 0
    assert send(again, commands.SetBoxes(1, "stun", 11)).combatants[1].notes() == ("sent home",)
    assert send(again, Dismiss(1)).library[2].condition == Condition()


def test_banishing_cancels_services_until_the_spirit_leaves():
    fight = fight_of([CombatantState(character=replace(MAGE, magic=4))], [state_of(BOUND, 2)])
    fight = send(fight, commands.Choose(1, ("banish", "")))
    action = fight.planned()
    assert (action.pool.size, action.spirit_dice, action.drain.physical) == (8, 5 + 6, True)
    banish = (
        commands.PrepareRolls(Overrides(hits={"attack/1": 4, "spirit/-1": 2, "drain/1": 0})),
        general.Roll("r"),
    )
    fight = send(fight, *banish, general.Apply())
    assert (fight.combatants[2].spirit.services, fight.combatants[1].condition.physical) == (1, 4)
    fight = send(fight, *banish, general.Apply())
    assert fight.is_out(2) and not fight.library[2].condition.spirits


def test_the_chance_to_banish_is_that_of_plain_enumeration():
    fight = fight_of([CombatantState(character=MAGE)], [free_spirit("man", 2, services=2).source])
    action = send(fight, commands.Choose(1, ("banish", ""))).planned()
    throws = list(itertools.product((0, 0, 1), repeat=6))
    expected = sum(sum(each[:4]) - sum(each[4:]) >= 2 for each in throws) / len(throws)
    assert odds_of(action, Overrides(pools={"attack/1": 4})).success == pytest.approx(expected)


def test_only_a_spirit_can_be_banished_and_a_format_2_one_counts():
    fight = send(fight_of([THE_MAGE], [gunner()]), commands.Choose(1, ("banish", "")))
    with pytest.raises(InputError, match="no spirit"):
        fight.planned()
    assert fight.with_stored([2], spirit_force=4).planned().spirit_dice == 4


@pytest.mark.parametrize(
    ("control", "initiative", "passes", "attack", "defence", "full", "melee", "notice", "manoeuvre"),
    [
        ("pilot", 6, 3, 3 + 4, 3, 3 + 2, 3 + 2, 3 + 1, 3 + 1),
        ("remote", 8, 1, 5 + 4, 5, 5 + 3, 5 - 1, 3 - 1, 5 + 5 + 1),
        ("jumped", 10, 3, 11, 3 + 4, 3 + 3 + 4, 3 - 1 + 4, 3 - 1 + 4, 3 + 5 + 1 + 4),
    ],
)
def test_pools_and_initiative_follow_the_switch(
    *, control, initiative, passes, attack, defence, full, melee, notice, manoeuvre
):
    fight = reopened(send(fight_of([state_of(DOG, 1)], [gunner()]), SetControl(1, control)))
    dog = fight.combatants[1]
    assert (dog.initiative, dog.passes, fight.planned().pool.size) == (initiative, passes, attack)
    assert (dog.ranged_defence().size, dog.melee_defence(0)[0].size) == (defence, melee)
    assert dog.changed(full_defence="held").ranged_defence().size == full
    assert (dog.test_pool("notice").size, dog.test_pool("manoeuvre").size) == (notice, manoeuvre)


def test_a_mounted_gun_has_no_recoil_and_its_rounds_stay_with_the_owner():
    fight = send(fight_of([state_of(DOG, 1)], [gunner()]), commands.Declare(1, {"fire": "full"}))
    assert fight.planned().pool.size == 7
    fight = send(fight, commands.Declare(1, {"fire": "short"}))
    assert fight.planned().cost.actions == 2
    fight = send(rolled(fight, attack_1=0), general.Apply())
    assert fight.library[1].condition.companion("dog").loads[0].rounds == 47
    sorts = {entry.key[0] for entry in registry.entries(fight.combatants[1])}
    assert not sorts & {"grenade", "first_aid", "drop_prone"} and fight.library[1].condition.loads == ()


def shot_at_dog(control="pilot", **gun):
    return send(fight_of([gunner(**gun)], [state_of(DOG, 1), THE_RIGGER]), SetControl(2, control))


def test_a_hit_on_a_drone_hurts_the_rigger_who_is_jumped_in():
    fight = rolled(shot_at_dog("jumped"), attack_1=2, defence_2=0, resist_2=3, feedback_2=1)
    assert (fight.result.step("resist", 2).size, fight.result.step("feedback", 2).size) == (8, 4 + 2)
    fight = send(reopened(fight), general.Apply())
    dog, rigger = fight.combatants[2], fight.combatants[3]
    assert (dog.tracks[0].filled, dog.tracks[0].boxes, rigger.condition.stun) == (5, 10, 3 - 1)
    assert "prone" not in dog.state.stance and fight.library[1].condition.companion("dog").physical == 5


def test_a_wreck_dumps_its_rigger():
    fight = rolled(shot_at_dog("jumped"), attack_1=4, defence_2=0, resist_2=0, feedback_2=5, dumpshock_2=2)
    fight = send(fight, general.Apply())
    rigger = fight.combatants[3].condition
    assert (fight.combatants[2].notes(), rigger.physical, rigger.sim) == (("wrecked",), 3, "ar")
    assert rigger.status_with("dumpshock")


@pytest.mark.parametrize("attack_hits", [2, 5])
def test_the_odds_of_the_riggers_boxes_are_those_of_every_throw(attack_hits):
    """6P and the net hits, against 8 dice. The rigger has 6 dice against half of that, and against 5."""

    def chances(dice):
        return [(n, comb(dice, n) * 2 ** (dice - n) / 3**dice) for n in range(dice + 1)]

    expected = defaultdict(float)
    for (resisted, p), (filtered, q), (withstood, r) in itertools.product(*map(chances, (8, 6, 6))):
        boxes = max(0, 6 + attack_hits - resisted)
        dumpshock = max(0, 5 - withstood) if boxes >= 10 else 0
        expected[max(0, ceil(boxes / 2) - filtered) + dumpshock] += p * q * r
    known = Overrides(hits={"attack/1": attack_hits, "defence/2": 0})
    assert dict(odds_of(shot_at_dog("jumped").planned(), known).rigger.items()) == pytest.approx(expected)


def test_remote_control_has_no_feedback():
    action = shot_at_dog("remote").planned()
    assert "feedback/2" not in action.planned_rolls and odds_of(action).rigger is None


def test_armor_stops_a_low_dv_even_in_a_burst_and_stun_does_nothing():
    burst = send(shot_at_dog(damage="4P"), commands.Declare(1, {"fire": "short"}))
    assert rolled(burst, attack_1=1, defence_2=0).result.harms[0].dv is None
    assert rolled(burst, attack_1=2, defence_2=0).result.harms[0].dv == 8
    stun = shot_at_dog(damage="20S")
    assert rolled(stun, attack_1=5, defence_2=0).result.harms[0].boxes == 0
    assert odds_of(stun.planned(), Overrides()).harm.wound == 0


@pytest.mark.parametrize(("hits", "turns"), [(3, 2 + 3), (4, None)])
def test_electricity_switches_it_off_unless_it_equals_the_hits(hits, turns):
    fight = rolled(shot_at_dog(damage="6S(e)", ap="half"), attack_1=4, defence_2=1, shock_2=hits)
    assert fight.result.step("shock", 2).size == 9
    dog = send(fight, general.Apply()).combatants[2]
    assert (next((each.turns for each in dog.statuses), None), dog.can_act) == (turns, turns is None)
    assert dog.condition.physical == 0


@pytest.mark.parametrize(
    ("spell", "hits", "boxes"), [("Manabolt", 6, 0), ("Powerbolt", 5, 0), ("Powerbolt", 6, 7)]
)
def test_direct_spells_against_a_vehicle(spell, hits, boxes):
    fight = send(fight_of([THE_MAGE], [state_of(DOG)]), commands.Choose(1, ("spell", spell)))
    assert rolled(fight, attack_1=hits).result.harms[0].boxes == boxes
    six_hits = odds_of(fight.planned(), Overrides(pools={"attack/1": 6})).harm.wound
    assert six_hits == pytest.approx(3**-6 if spell == "Powerbolt" else 0)


def test_a_controlled_drone_takes_its_riggers_place_in_the_order():
    fight = fight_of([THE_RIGGER, state_of(DOG, 1), state_of(RIGGER.vehicles[1], 1)], [gunner()])
    fight = send(fight, *(general.TypeScore(who, 9) for who in (1, 2, 3, 4)), general.RollInitiative())
    fight = send(fight, SetControl(2, "jumped"))
    assert (fight.score(1), fight.score(2), sorted(fight.ranks(1))) == (9 + 2, 9 + 2, [2, 3, 4])
    fight = send(fight, SetControl(3, "jumped"))
    assert [fight.combatants[who].control for who in (2, 3)] == ["pilot", "jumped"]
    fight = send(fight, commands.SetBoxes(1, "stun", 10))
    assert fight.combatants[3].control == "pilot"


def test_a_new_turn_loses_neither_the_owners_change_nor_the_drones():
    fight = fight_of([state_of(DOG, 1), THE_RIGGER], [])
    fight = fight.with_combatants(each.damaged("physical", each.id) for each in fight.combatants.values())
    assert [each.condition.physical for each in fight.combatants.values()] == [1, 2]


def test_a_second_copy_has_its_own_damage():
    fight = send(fight_of([state_of(DOG, 1), state_of(DOG, 1)], []), commands.SetBoxes(2, "boxes", 4))
    assert [each.condition.physical for each in reopened(fight).combatants.values()] == [0, 4]


def test_control_is_refused_without_a_rigger_or_the_program():
    with pytest.raises(InputError, match="no rigger"):
        send(fight_of([state_of(DOG)], []), SetControl(1, "jumped"))
    bare = {1: LibraryCharacter(replace(RIGGER, matrix=MatrixGear()), Condition())}
    with pytest.raises(InputError, match="Command"):
        send(fight_of([state_of(DOG, 1)], []).with_library(bare), SetControl(1, "remote"))


def test_typed_autosofts():
    assert read_autosofts(" targeting3 ,") == (Autosoft("targeting", 3),)
    for bad in ("Targeting", "Targeting 99"):
        with pytest.raises(InputError, match="Targeting"):
            read_autosofts(bad)


def rigging():
    """The rigger (1) is jumped into the Doberman (2), whose action it is. The Pup (3) is slow."""
    fight = fight_of([THE_RIGGER, state_of(DOG, 1), state_of(RIGGER.vehicles[1], 1)], [gunner()])
    scores = (general.TypeScore(who, score) for who, score in ((1, 20), (2, 9), (3, 2), (4, 5)))
    return send(fight, *scores, general.RollInitiative(), SetControl(2, "jumped"))


@pytest.mark.parametrize(
    "switch", [SetControl(2, "pilot"), SetControl(3, "jumped"), commands.SwitchSim(1, "ar")]
)
@pytest.mark.parametrize("before_next", [False, True])
def test_no_switch_gives_a_rigger_a_second_action_in_a_pass(switch, before_next):
    fight = send(rolled(rigging(), attack_2=0), general.Apply())
    fight = send(fight, *((switch, general.Next()) if before_next else (general.Next(), switch)))
    assert fight.order.waiting(fight.ranks) == ([4] if switch.who == 3 else [4, 3])


def test_a_rigger_who_lets_go_before_acting_acts_in_person():
    assert send(rigging(), SetControl(2, "pilot")).acting == 1


def test_a_rolled_score_follows_the_control_however_it_changes():
    fight = send(fight_of([THE_RIGGER, state_of(DOG, 1)], [gunner()]), SetControl(2, "jumped"))
    fight = send(fight, general.RollInitiative())
    hits = fight.combatants[2].state.initiative.roll.hits
    assert fight.score(2) == 4 + 5 + 1 + hits
    assert send(fight, commands.SwitchSim(1, "ar")).score(2) == 3 + 3 + hits


def test_a_wreck_frees_its_rigger_from_black_ic_and_cannot_be_jumped_into():
    fight = shot_at_dog("jumped")
    fight = fight.with_combatant(fight.combatants[3].with_status(held_by_black_ic(8)))
    fight = send(
        rolled(fight, attack_1=4, defence_2=0, resist_2=0, feedback_2=5, dumpshock_2=5), general.Apply()
    )
    assert [each.id for each in fight.combatants[3].statuses] == ["dumpshock"]
    with pytest.raises(InputError, match="out of the fight"):
        send(fight, SetControl(2, "jumped"))


def test_a_dismissed_spirit_does_not_come_back_when_its_summoner_is_deleted():
    fight = send(fight_of([THE_MAGE, state_of(BOUND, 2)], [gunner()]), Dismiss(2))
    assert Sr4Fight.of(fight.state, {}).is_out(2)
