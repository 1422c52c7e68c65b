"""The Matrix, with the worked examples of the rules."""

import random
from fractions import Fraction
from math import comb

import msgspec
import pytest
from msgspec.structs import replace

from qdr_desktop.dice import Dice, TypedDice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.commands import Apply, Roll
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.sr4.characters.matrix_gear import PROGRAMS, MatrixGear
from qdr_desktop.rules.sr4.characters.modifiers import Modifier
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions import registry
from qdr_desktop.rules.sr4.fight.combatants.kind_ic import ic_of
from qdr_desktop.rules.sr4.fight.rolls import words
from qdr_desktop.rules.sr4.fight.rolls.odds import odds_of
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rolls.result import roll
from qdr_desktop.rules.sr4.matrix.intrusion import Intrusion, outlook
from qdr_desktop.rules.sr4.matrix.tasks import names_for
from tests.support.characters import HACKER, TECHNOMANCER, programs
from tests.support.fights import action, changed, duel, empty, gunner, join, sent


def online(character=HACKER, sim="hot", ic=None, rating=4):
    fight = sent(join(empty(), "H", character, "runners"), commands.SwitchSim(1, sim))
    if not ic:
        return fight
    roster, ids = fight.roster.joined("IC", "opposition")
    return fight.changed(roster=roster).enlisted(ids, ic_of(rating, (ic,)), None)


def chosen(fight, task, who=1, **options):
    settings = (commands.SetOption(who, key.replace("__", "/"), value) for key, value in options.items())
    return sent(fight, commands.Choose(who, ("matrix", task)), *settings)


def done(fight, who=1, **hits):
    """Returns the fight after the action, and its headline. Roles that are not the actor's name their id."""
    keys = {(key.replace("_", "/") if "_" in key else f"{key}/{who}"): n for key, n in hits.items()}
    keys = {key.replace("/node", "/-1"): n for key, n in keys.items()}
    result = roll(action(fight, who), TypedDice([]), Overrides(hits=keys))
    return fight.with_own(result=result).applied(), words.report(result).headline


def me(fight):
    return fight.combatants[1]


def binomial(dice):
    return [Fraction(comb(dice, n) * 2 ** (dice - n), 3**dice) for n in range(dice + 1)]


@pytest.mark.parametrize(("sim", "figures"), [("ar", (8, 1, 10)), ("cold", (9, 2, 10)), ("hot", (10, 3, 12))])
def test_the_sim_mode_gives_initiative_passes_and_dice(sim, figures):
    fight = chosen(online(sim=sim), "hack")
    assert (me(fight).initiative, me(fight).passes, action(fight).pool.size) == figures


def test_what_speeds_up_the_body_does_nothing_in_vr_and_hot_sim_nothing_for_the_body():
    wired = replace(HACKER, initiative_bonus=2, passes=4, modifiers=(Modifier("fast", 3, ("initiative",)),))
    hacker = me(online(wired))
    assert (hacker.initiative, hacker.passes, hacker.skill_pool("Perception").size) == (10, 3, 4)


def test_a_living_persona_follows_from_the_attributes():
    hacker = me(online(replace(TECHNOMANCER, logic=6, charisma=4), "cold"))
    figures = [hacker.persona.figure(name) for name in ("response", "signal", "system", "firewall")]
    assert (figures, hacker.initiative, hacker.passes) == ([6, 3, 5, 3], 11, 3)
    assert (hacker.persona.feedback_dice, len(hacker.tracks)) == (7, 2)


def test_whoever_has_only_a_commlink_is_offered_nothing():
    fight = duel(replace(gunner(), matrix=MatrixGear(3, 3, 3, 3)))
    assert "matrix" not in registry.grouped(me(fight))


def test_what_is_missing_is_asked_for():
    fight = chosen(online(), "scan")
    with pytest.raises(InputError, match="Scan is missing"):
        action(fight)
    assert action(chosen(fight, "scan", program__scan=2)).pool.size == 3 + 2 + 2
    with pytest.raises(InputError, match="needs the commlink's Response"):
        online(replace(HACKER, matrix=replace(HACKER.matrix, response=0)))


@pytest.mark.parametrize(("last", "headline"), [(1, "In, unseen"), (2, "In, but noticed")])
def test_hacking_on_the_fly_sums_both_sides(last, headline):
    fight, said = chosen(online(), "hack", node__account="admin"), []
    for own, node in ((4, 1), (3, 2), (3, last)):
        fight, line = done(fight, attack=own, node_node=node)
        said.append(line)
    assert (said, me(fight).statuses) == (["4 of 9 hits", "7 of 9 hits", headline], ())


def test_another_node_starts_anew_and_another_task_does_not():
    fight, _line = done(chosen(online(), "hack", node__firewall=6), attack=4, node_node=1)
    forgotten = changed(fight, 1, plan=replace(me(fight).plan, options={}))
    assert (action(forgotten).intrusion.hits, action(forgotten).intrusion.threshold) == (4, 6)
    assert action(chosen(fight, "hack", node__firewall=5)).intrusion.hits == 0


def test_a_probe_meets_the_node_only_as_it_enters():
    fight, first = done(chosen(online(), "probe", node__system=4), attack=6)
    assert (first, done(fight, attack=1, node_node=4)[1]) == ("6 of 7 hits", "In, unseen")
    assert odds_of(action(fight)).success == pytest.approx(float(sum(binomial(6)[:5])))


def unseen_by_recursion(pool, node, needed, stealth):
    """A roll in which neither side has a hit changes nothing, so it is divided out."""
    if stealth <= 0 or needed <= 0:
        return Fraction(stealth > 0)
    own, other = binomial(pool), binomial(node)
    pairs = ((a, b) for a in range(pool + 1) for b in range(node + 1) if a or b)
    total = sum(
        own[a] * other[b] * unseen_by_recursion(pool, node, needed - a, stealth - b) for a, b in pairs
    )
    return total / (1 - own[0] * other[0])


@pytest.mark.parametrize(
    ("pool", "firewall", "analyze", "stealth"), [(3, 2, 1, 3), (1, 3, 0, 2), (5, 3, 2, 4)]
)
def test_the_chance_to_get_in_unseen_is_exact(pool, firewall, analyze, stealth):
    expected = float(unseen_by_recursion(pool, firewall + analyze, firewall, stealth))
    intrusion = Intrusion(firewall, analyze, stealth)
    assert outlook(intrusion, pool).unseen == pytest.approx(expected, abs=1e-12)
    planned = action(chosen(online(), "hack"))
    planned = replace(planned, intrusion=intrusion, pool=replace(planned.pool, base=pool, terms=()))
    assert odds_of(planned).success == pytest.approx(expected, abs=1e-12)


def test_one_die_takes_three_rolls_for_each_hit():
    assert outlook(Intrusion(2, 0, 1, "security"), 1).mean_rolls == pytest.approx(15)


def test_a_trace_goes_on_until_it_has_ten_hits():
    fight, first = done(chosen(online(), "trace"), attack=6)
    fight, second = done(fight, attack=4)
    assert (first, second, me(fight).statuses) == ("6 of 10 hits", "Done in 2 rolls", ())


def test_the_opposition_and_the_thresholds_of_tasks():
    bomb = action(chosen(online(), "defuse", program__defuse=2, matrix__defuse=4))
    cipher = action(chosen(online(), "decrypt", program__decrypt=2, matrix__decrypt=5))
    assert (bomb.against, cipher.threshold) == (8, 10)


@pytest.mark.parametrize(("sim", "wounds"), [("hot", (4, 0)), ("cold", (0, 4)), ("ar", (0, 0))])
def test_black_hammer_hurts_by_the_sim_mode(sim, wounds):
    fight = online(sim=sim, ic="Black Hammer")
    after, _line = done(fight, 2, attack=4, defence_1=2, resist_1=2)
    assert (me(after).condition.physical, me(after).condition.stun) == wounds
    assert [status.name for status in me(after).statuses] == ([] if sim == "ar" else ["held by Black IC"])


def test_the_pools_of_cybercombat():
    fight = online(ic="Attack")
    sizes = {key: each.pool.size for key, each in action(fight, 2).planned_rolls.items()}
    assert sizes == {"attack/2": 8, "defence/1": 4 + 2 + 2, "resist/1": 3 + 2, "dumpshock/1": 3 + 4}
    assert action(changed(fight, 1, full_defence="held"), 2).targets[0].defence.size == 8 + 5
    assert (fight.combatants[2].initiative, fight.combatants[2].passes) == (8, 3)


def test_blackout_stops_at_a_full_track():
    fight = sent(online(ic="Blackout"), commands.SetBoxes(1, "stun", 8))
    after, _line = done(fight, 2, attack=6, defence_1=0, resist_1=0)
    assert (me(after).condition.stun, me(after).condition.physical) == (10, 0)
    assert len(odds_of(action(fight, 2)).harm.stun) == 3


def test_a_full_icon_crashes_with_dumpshock():
    fight, first = done(online(ic="Attack"), 2, attack=4, defence_1=1, resist_1=1)
    fight, second = done(fight, 2, attack=3, defence_1=1, resist_1=0, dumpshock_1=2)
    condition = me(fight).condition
    assert (first, second) == ("6 boxes on the icon", "The icon crashes")
    assert (condition.icon, condition.physical, condition.sim) == (10, 3, "ar")
    assert dict(me(fight).skill_pool("Perception").terms) == {"wounds": -1, "dumpshock": -2}
    assert me(done(chosen(fight, "mend"), attack=3)[0]).condition.icon == 7


def test_a_technomancer_takes_matrix_damage_as_stun():
    after, _line = done(online(TECHNOMANCER, ic="Attack"), 2, attack=4, defence_1=1, resist_1=1)
    assert (me(after).condition.stun, me(after).condition.icon) == (6, 0)


def test_the_odds_of_an_attack_agree_with_every_roll():
    fight = sent(chosen(online(ic="Attack", rating=1), "attack"), commands.SetBoxes(2, "icon", 2))
    boxes = [Fraction(0)] * 15
    for own, a in enumerate(binomial(10)):
        for defence, b in enumerate(binomial(2)):
            for resisted, c in enumerate(binomial(2)):
                boxes[max(0, 4 + own - defence - resisted) if own > defence else 0] += a * b * c
    harm = odds_of(action(fight)).harm
    assert (harm.boxes, harm.drop) == (pytest.approx(boxes), pytest.approx(sum(boxes[7:])))


def test_black_ic_must_be_shaken_off():
    fight, _line = done(online(ic="Black Hammer"), 2, attack=1, defence_1=0, resist_1=5)
    with pytest.raises(InputError, match="Only jacking out"):
        sent(fight, commands.SwitchSim(1, "ar"))
    fight = chosen(fight, "jack_out")
    assert (action(fight).pool.size, action(fight).grip) == (7, 8)
    assert done(fight, attack=2, grip_node=2)[1] == "Still held"
    free = me(done(fight, attack=3, grip_node=2, dumpshock=1)[0])
    assert (free.condition.sim, free.condition.physical) == ("ar", 4)
    assert [status.id for status in free.statuses] == ["dumpshock"]


def test_a_player_meets_an_attack_that_the_game_master_rolled():
    fight = chosen(online(), "defend", told__program="black_hammer", told__rating=4, told__hits=4)
    assert done(fight, attack=2, resist=2)[1] == "4 Physical"
    assert done(fight, attack=4)[1] == "Miss"


def test_guns_and_ic_do_not_meet():
    fight = join(join(online(ic="Attack"), "Guard", gunner()), "Samurai", gunner(), "runners")
    assert [fight.target_of(fight.combatants[who]).id for who in (2, 4)] == [1, 3]
    assert set(registry.grouped(fight.combatants[2])).isdisjoint({"weapons", "grenades", "care"})
    assert fight.combatants[2].damaged("physical", 9).tracks[0].filled == 0


def test_ic_goes_for_the_hacker_before_a_mere_commlink_and_a_medic_ignores_icons():
    fight = join(empty(), "Samurai", replace(gunner(), matrix=MatrixGear(3, 3, 3, 3)), "runners")
    roster, ids = (fight := join(fight, "H", HACKER, "runners")).roster.joined("IC", "opposition")
    fight = fight.changed(roster=roster).enlisted(ids, ic_of(3, ("Attack",)), None)
    fight = sent(fight, commands.SwitchSim(2, "cold"))
    fight = sent(fight, commands.SetBoxes(1, "stun", 1), commands.SetBoxes(2, "icon", 5))
    assert (fight.combatants[2].condition.icon, fight.patient_of(me(fight)).id) == (5, 1)
    assert fight.target_of(fight.combatants[3]).id == 2
    assert fight.target_of(fight.combatants[3].planning(target=1)).id == 1


@pytest.mark.parametrize(("form", "wounds"), [("Exploit", (1, 0)), ("Track", (0, 1))])
def test_fading_is_physical_above_resonance(form, wounds):
    fight = chosen(online(TECHNOMANCER), "thread", thread__form=form, thread__kept=2)
    assert (action(fight).pool.size, action(fight).fading_pool.size) == (8, 8)
    condition = me(done(fight, attack=4, fading=1)[0]).condition
    assert (condition.physical, condition.stun) == wounds


def test_a_thread_raises_its_form_and_hinders_all_else():
    fight, headline = done(chosen(online(TECHNOMANCER), "thread", thread__kept=9), attack=8, fading=9)
    assert headline == "Exploit 10"
    assert [action(chosen(fight, task)).pool.size for task in ("hack", "trace")] == [
        5 + 10 + 2,
        4 + 3 + 2 - 2,
    ]


@pytest.mark.parametrize("character", [HACKER, TECHNOMANCER])
def test_every_task_rolls_and_is_read_back(character):
    whole = replace(
        character, matrix=replace(character.matrix, programs=programs(**dict.fromkeys(PROGRAMS, 3)))
    )
    for seed, name in enumerate(names_for(whole)):
        fight = chosen(online(whole, ic="Attack"), name)
        assert odds_of(action(fight)).outcomes.at_least(0) == pytest.approx(1)
        fight = sent(fight, Roll(), dice=Dice(random.Random(seed)))
        for state in (fight.state, sent(fight, Apply()).state):
            assert msgspec.json.decode(msgspec.json.encode(state), type=FightState) == state
        assert words.report(fight.result).headline
