"""The rules of an SR4 fight, beyond the worked examples. The expected numbers are the rules' own."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from qdr_desktop.dice import Dice, TypedDice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.ground import Ground, token_id
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Wall
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.gaps import GapError, filled
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight import initiative
from qdr_desktop.rules.sr4.fight.actions import arms, registry
from qdr_desktop.rules.sr4.fight.combatants.base import LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.commands import SetSustained
from qdr_desktop.rules.sr4.fight.rolls import result as results
from qdr_desktop.rules.sr4.fight.rolls import words
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.fight.state import Sr4State
from tests.support.fights import (
    MAGE,
    MANABOLT,
    TARGET,
    action,
    applied,
    changed,
    duel,
    empty,
    gunner,
    join,
    played,
    sent,
)


def terms(fight):
    return dict(action(fight).pool.terms)


def defence_terms(fight):
    return dict(action(fight).targets[0].defence.terms)


def in_turn(fight):
    return fight.changed(order=Order(1))


def acting_order(fight):
    return fight.order.waiting(lambda number: initiative.ranks(fight, number))


@pytest.mark.parametrize(
    ("distance", "usual", "old"), [(10, 0, 0), (10.5, -1, -1), (40, -1, -1), (80, -3, -2), (150, -6, -3)]
)
def test_range_bands(distance, usual, old):
    fight = duel(gunner(), distance=distance)
    assert terms(fight).get("range", 0) == usual
    assert terms(fight.with_own(rulebook=Rulebook(old=True))).get("range", 0) == old
    assert terms(duel(gunner(), distance=distance, tactics=("magnification",))) == {}


def test_out_of_range_is_refused_and_thrown_ranges_go_by_strength():
    with pytest.raises(InputError, match=r"reaches 150"):
        action(duel(gunner(), distance=151))
    assert terms(duel(gunner(), action=("grenade", "flash_bang"), distance=21)) == {"range": -3}


def test_the_table_can_change_an_unconfirmed_number():
    rulebook = Rulebook().with_numbers("range/smg", (5, 8, 12, 20)).with_numbers("ammunition/apds", (1, -2))
    fight = duel(gunner(ammunition="apds")).with_own(rulebook=rulebook)
    assert (terms(fight), action(fight).blow.dv, action(fight).blow.ap) == ({"range": -3}, 6, -3)
    with pytest.raises(msgspec.ValidationError, match="range/smg"):
        msgspec.convert({"changed": {"range/smg": [1]}}, Rulebook)


def test_the_modifiers_of_a_shot():
    fight = duel(gunner(sight="smartlink"), aim=5, called_dv=2, modifier=-1, tactics=("off_hand",))
    fight = sent(changed(fight, 1, stance=("running",), vision="low_light"), SetSustained(1, 1))
    fight = fight.with_combatant(fight.combatants[1].damaged("stun", 3))
    fight = fight.with_own(light=("partial_light", "light_smoke"))
    expected = {"smartlink": 2, "wounds": -1, "sustaining": -2, "aim": 3, "running": -2, "visibility": -1}
    assert terms(fight) == expected | {"off_hand": -2, "called_shot": -2, "modifier": -1}
    assert action(fight).blow.dv == 7


def test_a_called_shot_past_armor_and_none_in_a_long_burst():
    fight = duel(gunner(recoil_compensation=9), tactics=("past_armor",))
    assert (terms(fight), action(fight).targets[0].armor) == ({"called_shot": -8}, 0)
    assert terms(fight.with_combatant(fight.combatants[1].planning(fire="long"))) == {}


def test_cover_hinders_the_attacker_under_the_old_rules():
    fight = changed(duel(gunner()), 2, stance=("good_cover",)).with_own(rulebook=Rulebook(old=True))
    assert (terms(fight), defence_terms(fight)) == ({"cover": -4}, {})


def test_a_further_target_costs_dice_until_the_pass_ends():
    fight = applied(in_turn(join(duel(gunner(recoil_compensation=1)), "U", TARGET)), 0)
    assert terms(fight) == {}
    fight = fight.with_combatant(fight.combatants[1].planning(target=3))
    assert terms(fight) == {"further_target": -2}
    assert terms(fight.in_new_pass()) == {}


def test_without_initiative_recoil_starts_afresh_after_two_shots():
    fight = applied(duel(gunner()), 0)
    assert (terms(fight), terms(applied(fight, 0))) == ({"recoil": -1}, {})


def test_rounds_run_out():
    fight = applied(duel(gunner(capacity=30, rounds=5, recoil_compensation=9), fire="short"), 0)
    assert (action(fight).cost.rounds, action(fight).blow.burst) == (2, 1)
    with pytest.raises(InputError, match="empty"):
        action(applied(fight, 0))


def test_the_unaware_and_the_fallen_do_not_defend():
    fight = duel(gunner())
    assert action(changed(fight, 2, stance=("unaware",))).targets[0].defence is None
    assert action(fight.with_combatant(fight.combatants[2].damaged("stun", 10))).targets[0].defence is None


def test_full_defence_uses_up_the_next_action_and_lasts_until_the_one_after():
    fight = applied(changed(duel(gunner()), 2, full_defence="owed"), 0)
    assert (fight.combatants[2].actions_left, fight.combatants[2].state.defences) == (0, 1)
    fight = fight.after_action(2)
    assert (fight.combatants[2].state.full_defence, fight.combatants[2].state.defences) == ("held", 0)
    assert fight.after_action(2).combatants[2].state.full_defence is None


def test_the_defender_parries_with_the_better_reach():
    staff = Weapon(id="s", name="Staff", skill="Clubs", damage="4P", range_class="melee", reach=2)
    skills = (Skill("Clubs", 3, "agility"), Skill("Dodge", 4, "reaction"))
    fight = duel(Character(), replace(TARGET, weapons=(staff,), skills=skills), friends=6)
    assert (defence_terms(fight), terms(fight)) == ({"parry": 3, "reach": 2}, {"friends": 4})
    assert defence_terms(changed(fight, 2, melee_defence="block")) == {"block": -1}
    assert defence_terms(changed(fight, 2, full_defence="owed"))["full_defence"] == 4
    hindering = fight.with_own(rulebook=Rulebook().with_numbers("reach_hinders", (1,)))
    assert (defence_terms(hindering), terms(hindering)["reach"]) == ({"parry": 3}, -2)


def test_shot_on_a_medium_spread_catches_two():
    shotgun = gunner("7P", -1, range_class="shotgun", ammunition="flechette")
    fight = join(duel(shotgun, spread="medium", others={3: 0.0}), "U", TARGET)
    spread = action(fight)
    assert (spread.blow.dv, spread.blow.ap, [t.defence.size for t in spread.targets]) == (7, 6, [2, 2])


def test_shot_on_a_wide_spread_catches_three():
    shotgun = gunner("7P", -1, range_class="shotgun", ammunition="flechette")
    fight = join(duel(shotgun, spread="wide", others={3: 0.0, 4: 0.0}), "U", TARGET, size=2)
    spread = action(fight)
    assert (spread.blow.dv, spread.blow.ap) == (7 - 2, -1 + 9)
    assert [each.defence.size for each in spread.targets] == [4 - 4] * 3


def test_gel_knocks_down_sooner_and_a_shock_lasts():
    assert played(duel(gunner(ammunition="gel")), 1, 0, 3).harms[0].knocked_down
    fight = applied(duel(gunner(ammunition="stick_n_shock")), 1, 0, 7, shock=2)
    assert action(fight).targets[0].shock_pool == 10
    for _ in range(3):
        assert not fight.combatants[2].can_act
        fight = fight.after_turn()
    assert fight.combatants[2].can_act
    assert defence_terms(applied(fight, 1, 0, 7, shock=3))["shock"] == -2


def test_a_spirit_is_hardened_against_all_but_magic():
    assert action(changed(duel(gunner()), 2, spirit_force=4)).targets[0].hardened == 8
    assert action(changed(duel(MAGE, action=("spell", "flame")), 2, spirit_force=4)).targets[0].hardened == 0


def test_the_dying_bleed_until_they_are_stabilised():
    fight = duel(gunner())
    fight = fight.with_combatant(fight.combatants[2].damaged("physical", 10))
    for _ in range(9):
        fight = fight.after_turn()
    assert fight.combatants[2].condition.physical == 12
    fight = changed(fight, 2, stabilised=True)
    for _ in range(9):
        fight = fight.after_turn()
    assert fight.combatants[2].condition.physical == 12


def test_grunts_share_a_roll_and_their_edge_with_a_lieutenant():
    fight = join(join(empty(), "Ganger", Character(), size=3, rating=2), "Boss", Character(edge=5), squad=1)
    fight = fight.with_combatant(fight.combatants[2].damaged("stun", 3))
    fight = in_turn(fight.with_initiative([1, 2, 3, 4], TypedDice([5, 5, 2, 2, 2, 2] + [2] * 6)))
    assert [combatant.score for combatant in fight.combatants.values()] == [8, 7, 8, 6]
    fight = fight.with_combatant(initiative.going_first(fight, fight.combatants[4]))
    assert acting_order(fight) == [4, 1, 3, 2]
    assert [combatant.edge_left for combatant in fight.combatants.values()] == [1] * 4


@pytest.mark.parametrize(
    ("boxes", "stun", "status"), [(4, False, "dead"), (3, False, "unconscious"), (9, True, "unconscious")]
)
def test_the_last_attack_decides_whether_a_grunt_is_dead(boxes, stun, status):
    grunt = join(empty(), "Ganger", Character(), size=2, rating=0).combatants[1].damaged("physical", 8)
    assert grunt.damaged("stun" if stun else "physical", boxes).health == status


def test_glitches_ties_and_a_bought_pass():
    fight = empty().changed(order=Order(1))
    for name, edge, passes in (("Glitch", 6, 1), ("Plain", 1, 1), ("Lucky", 2, 1), ("Critical", 3, 2)):
        fight = join(
            fight, name, Character(edge=edge, passes=passes, initiative_bonus=4 if passes > 1 else 0)
        )
    plain = [5, 2, 2, 2, 2, 2]
    fight = fight.with_initiative([1, 2, 3, 4], TypedDice([5, 1, 1, 1, 2, 2, *plain, *plain, *[1] * 10]))
    assert (acting_order(fight), initiative.ranks(fight, 2)) == ([3, 2, 1, 4], {})
    fight = fight.with_combatant(initiative.buying_pass(fight, fight.combatants[2]))
    assert (list(initiative.ranks(fight, 2)), fight.combatants[2].edge_left) == ([2], 0)
    fight = initiative.with_edge_on_roll(fight, fight.combatants[1], "reroll", TypedDice([5, 5, 2, 2, 2]))
    assert (fight.combatants[1].score, fight.combatants[1].edge_left) == (9, 5)


def test_a_typed_score_has_the_wounds_so_far_in_it():
    fight = in_turn(duel(gunner()))
    fight = fight.with_combatant(fight.combatants[1].damaged("physical", 3))
    fight = fight.with_score(1, 1)
    assert (fight.combatants[1].score, acting_order(fight)) == (1, [1])
    assert acting_order(fight.with_combatant(fight.combatants[1].damaged("physical", 3))) == []


def test_one_of_a_kind_shares_the_librarys_wounds_and_a_squad_does_not():
    fight = empty({7: LibraryCharacter(TARGET, Condition(stun=1))})
    for size in (1, 2, 1):
        roster, ids = fight.roster.joined("T", "runners", size)
        fight = fight.changed(roster=roster).enlisted(ids, CombatantState(group_id=7), None)
    fight = fight.with_combatants(
        combatant.damaged("stun", combatant.id) for combatant in fight.combatants.values()
    )
    assert [combatant.condition.stun for combatant in fight.combatants.values()] == [2, 2, 3, 4]
    assert fight.library[7].condition.stun == 2
    fresh = fight.reset()
    assert [combatant.condition.stun for combatant in fresh.combatants.values()] == [2, 0, 0, 0]
    with pytest.raises(GapError, match="no longer in the library"):
        action(fight.with_library({}))


def test_edge_on_a_miss_brings_the_resistance_and_rolls_nothing_twice():
    fight = duel(replace(gunner(), edge=1))
    missed = results.roll(action(fight), TypedDice([5] + [2] * 11 + [5, 5, 2, 2]))
    hit = results.with_edge(missed, "attack/1", "reroll", TypedDice([5] * 4 + [2] * 7 + [5] * 3 + [2] * 8))
    assert (hit.steps[1], hit.harms[0].boxes) == (missed.steps[1], 5)
    dodged = results.with_edge(hit, "defence/2", "after", TypedDice([5, 5, 5]))
    assert (dodged.harms[0].boxes, [step.role for step in dodged.unused]) == (0, ["resist"])
    back = results.overruled(dodged, Overrides(hits={"defence/2": 0}), TypedDice([]))
    assert back.harms[0].boxes == 7
    after = fight.with_own(result=back).applied()
    assert [combatant.edge_left for combatant in after.combatants.values()] == [0, 2]


def test_the_game_master_overrules_any_number():
    result = played(duel(gunner()), 4, 1, 3)

    def ruled(**figures):
        overrides = replace(result.overrides, figures={f"{name}/2": value for name, value in figures.items()})
        harm = results.overruled(result, overrides, TypedDice([])).harms[0]
        return harm.boxes, harm.stun, harm.knocked_down

    assert ruled(dv=6) == (3, False, False)
    assert ruled(boxes=9, stun=1, knockdown=0) == (9, True, False)
    bigger = results.roll(action(duel(gunner())), Dice(), Overrides(pools={"attack/1": 20}))
    assert len(bigger.steps[0].attempt.tally.throws) == 20


def test_faces_from_the_table_must_fit_the_pool():
    with pytest.raises(InputError, match="Too few") as refusal:
        results.roll(action(duel(gunner())), Dice(), Overrides(faces={"defence/2": (5, 5)}))
    assert refusal.value.field == "defence/2"


def test_an_area_spell_with_counterspelling_and_its_drain_are_applied_together():
    fight = join(
        join(duel(MAGE, action=("spell", "ball"), others={3: 0, 4: 0}, counterspeller=3), "M", MAGE),
        "F",
        TARGET,
        "runners",
    )
    hits = {"attack/1": 4, "counter/3": 2, "defence/2": 1, "defence/3": 2, "defence/4": 1, "drain/1": 1}
    result = results.roll(action(fight), TypedDice([]), Overrides(hits=hits))
    after = fight.with_own(result=result).applied()
    assert [combatant.condition for combatant in after.combatants.values()] == [
        Condition(stun=3),
        Condition(physical=6),
        Condition(),
        Condition(physical=8),
    ]


def test_a_sustained_spell_costs_dice_but_not_on_drain():
    armor = replace(MANABOLT, id="armor", category="manipulation", sustained=True)
    fight = applied(duel(replace(MAGE, spells=(armor,)), action=("spell", "armor"), at_spot=True), 3, drain=9)
    assert (terms(fight), action(fight).drain.pool.size) == ({"sustaining": -2}, 9)


@pytest.mark.parametrize(
    ("character", "kind", "value"),
    [
        (gunner("Special"), "damage", "6P"),
        (gunner(ap=None), "ap", "half"),
        (gunner(range_class=None), "range_class", "smg"),
        (gunner(skill="Exotic Ranged Weapon"), "skill", 3),
        (replace(MAGE, drain_attribute=None), "tradition", "charisma"),
        (replace(MAGE, spells=(replace(MANABOLT, drain_code="Special"),)), "drain_code", "(F/2)+1"),
        (replace(MAGE, spells=(replace(MANABOLT, delivery=None),)), "effect", ("direct", "stun")),
        (replace(MAGE, spells=(replace(MANABOLT, damage=None),)), "effect", ("indirect", "stun")),
    ],
)
def test_a_gap_is_asked_for_and_can_be_filled(character, kind, value):
    means = ("spell", "bolt") if character.magic else ("weapon", "gun")
    with pytest.raises(GapError) as gap:
        action(duel(character, action=means))
    assert gap.value.gap.field == kind
    assert action(duel(filled(character, gap.value.gap, value), action=means)).blow


def test_a_launcher_takes_one_of_the_books_grenades():
    fight = duel(
        gunner("Grenade", None, range_class="grenade_launcher", scatter="launcher", modes=("SS",)),
        action=("weapon", "gun"),
    )
    throw = action(fight.with_combatant(arms.loading(fight.combatants[1], "gun", grenade="fragmentation")))
    assert (throw.blow.dv, throw.blow.ap, throw.blow.falloff, throw.scatter.dice) == (12, 5, 1, 3)


def mapped(fight, places, walls=()):
    ground = Ground(in_use=True).peopled(fight.roster)
    tokens = (replace(ground.scene.token(token_id(who)), at=Point(*at)) for who, at in places.items())
    return fight.changed(
        ground=replace(ground, scene=replace(ground.scene, tokens=tuple(tokens), walls=walls))
    )


def test_on_the_map_a_grenade_scatters_from_the_throwers_side_and_walls_shelter():
    fight = join(duel(gunner(), action=("grenade", "high_explosive")), "U", TARGET, size=3)
    places = {1: (0, 0), 2: (10, 0), 3: (14, 0), 4: (13, 2), 5: (40, 0)}
    fight = mapped(fight, places, (Wall("w", Point(11, 1), Point(15, 1)),))
    result = played(fight, 0, 0, scatter=3, direction=1)
    found = {harm.who: (harm.metres, harm.dv) for harm in result.harms}
    assert found == {2: (3, 4), 4: (None, None), 3: (1, 8), 1: (13, None)}
    assert [step.who.id for step in result.steps if step.role == "defence"] == [2]


def test_on_the_map_an_area_spell_catches_friends_too():
    fight = join(join(duel(MAGE, action=("spell", "ball"), force=4), "F", TARGET, "runners"), "U", TARGET)
    fight = mapped(fight, {1: (0, 0), 2: (10, 0), 3: (6, 0), 4: (10, 4.1)})
    assert [target.who.id for target in action(fight).targets] == [2, 3]


@pytest.mark.parametrize("seed", range(3))
def test_every_kind_of_result_survives_storing_and_has_its_words(seed):
    fight = duel(replace(MAGE, weapons=gunner(ammunition="stick_n_shock").weapons))
    for _type, means in registry.entries(fight.combatants[1]):
        planning = fight.with_combatant(fight.combatants[1].planning(action=means, distance=5))
        result = results.roll(
            action(planning), Dice(random.Random(seed)), Overrides(edge_first=("attack/1",))
        )
        state = planning.with_own(result=result).own
        stored = msgspec.json.decode(msgspec.json.encode(state), type=Sr4State)
        assert stored == state
        assert words.report(stored.result) == words.report(result)


def test_the_words_hold_all_the_working():
    faces = [5, 5, 6, 6] + [2] * 10 + [5, 2, 2, 2] + [5] * 3 + [2] * 8
    report = words.report(results.roll(action(duel(gunner(sight="smartlink"))), TypedDice(faces)))
    assert report.text.replace("\u00a0", " ").splitlines() == [
        "5 Physical, knocked down",
        "Gun against T.",
        "A attacks: 12 + 2 smartlink = 14 dice; [5!,5!,6!,6!,2,2,2,2,2,2,2,2,2,2] = 4 hits.",
        "T defends: 4 dice; [5!,2,2,2] = 1 hit.",
        "T resists: 4 + 7 armor = 11 dice; [5!,5!,5!,2,2,2,2,2,2,2,2] = 3 hits.",
        "T: DV 5 + 3 net hits = 8. That is over armor 7: Physical. 8 − 3 resisted leaves 5.",
    ]
