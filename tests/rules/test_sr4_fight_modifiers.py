"""Each number of the fight's tables, as the rules give it."""

import pytest
from msgspec.structs import replace

from qdr_desktop.dice import TypedDice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rolls.result import roll
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from tests.support.fights import MAGE, TARGET, action, applied, changed, duel, gunner, join

FIST, BOLT, FLAME = ("weapon", "unarmed"), ("spell", "bolt"), ("spell", "flame")


def attack(fight):
    return dict(action(fight).pool.terms)


def defence(fight):
    return dict(action(fight).targets[0].defence.terms)


@pytest.mark.parametrize(
    ("light", "dice"),
    [
        ("dark", (-6, -6, -3, -3)),
        ("partial_light", (-2, 0, -2, -1)),
        ("glare", (-1, -1, -1, 0)),
        ("light_smoke", (-2, -1, 0, -1)),
        ("heavy_smoke", (-4, -2, -2, -2)),
        ("thermal_smoke", (-4, -2, -6, -2)),
    ],
)
@pytest.mark.parametrize("key", [("weapon", "gun"), FIST, BOLT, FLAME])
def test_light_and_smoke_count_for_every_attack(light, dice, key):
    fight = duel(replace(MAGE, weapons=gunner().weapons), action=key).with_own(light=(light,))
    visions = ("normal", "low_light", "thermographic", "ultrasound")
    assert tuple(attack(changed(fight, 1, vision=each)).get("visibility", 0) for each in visions) == dice


@pytest.mark.parametrize(("stance", "dice"), [("running", -2), ("in_melee", -3), ("in_vehicle", -3)])
def test_the_shooters_movement(stance, dice):
    assert attack(changed(duel(gunner()), 1, stance=(stance,))) == {stance: dice}


@pytest.mark.parametrize(
    ("key", "tactic", "dice"),
    [
        *((("weapon", "gun"), *each) for each in (("point_blank", 2), ("from_cover", -2), ("blind", -6))),
        *((FIST, each, 2) for each in ("charging", "better_position", "touch_only")),
    ],
)
def test_tactics(key, tactic, dice):
    assert attack(duel(gunner(), action=key, tactics=(tactic,))) == {tactic: dice}


@pytest.mark.parametrize(
    ("stance", "ranged", "melee", "direct"),
    [
        ("running", 2, 0, 0),
        ("in_melee", -3, 0, 0),
        ("in_vehicle", 3, 3, 0),
        ("partial_cover", 2, 0, 2),
        ("good_cover", 4, 0, 4),
        ("prone", 0, -2, 0),
    ],
)
def test_the_targets_stance(stance, ranged, melee, direct):
    def more_dice(key):
        fight = duel(replace(MAGE, weapons=gunner().weapons), action=key)
        with_stance = changed(fight, 2, stance=(stance,))
        return action(with_stance).targets[0].defence.size - action(fight).targets[0].defence.size

    assert [more_dice(key) for key in (("weapon", "gun"), FLAME, FIST, BOLT)] == [
        ranged,
        ranged,
        melee,
        direct,
    ]


@pytest.mark.parametrize(("distance", "terms"), [(5, {"prone": -2}), (5.5, {})])
def test_lying_prone_hinders_only_against_a_close_shot(distance, terms):
    assert defence(changed(duel(gunner(), distance=distance), 2, stance=("prone",))) == terms


def test_a_prone_target_is_easier_in_melee_and_an_area_is_harder_to_dodge():
    assert attack(changed(duel(gunner(), action=FIST), 2, stance=("prone",))) == {"target_prone": 3}
    assert defence(duel(gunner(), action=("grenade", "flash_bang"))) == {"area": -2}


def test_under_the_old_rules_cover_takes_the_casters_dice():
    fight = changed(duel(MAGE, action=BOLT), 2, stance=("good_cover",)).with_own(rulebook=Rulebook(old=True))
    assert (attack(fight), defence(fight)) == ({"cover": -4}, {})


@pytest.mark.parametrize(("key", "defences"), [(BOLT, 0), (FLAME, 1), (FIST, 1)])
def test_a_direct_spell_is_no_defence(key, defences):
    assert applied(duel(MAGE, action=key), 0).combatants[2].state.defences == defences


def test_a_conscious_magician_counterspells_for_themselves():
    fight = duel(MAGE, MAGE, action=BOLT)
    hits = {"attack/1": 5, "defence/2": 1, "counter/2": 3, "drain/1": 0}
    result = roll(action(fight), TypedDice([]), Overrides(hits=hits))
    assert (result.step("counter", 2).size, result.harms[0].boxes) == (5, 6)
    fallen = fight.with_combatant(fight.combatants[2].damaged("stun", 11))
    assert "counter/2" not in action(fallen).planned_rolls


def test_a_guard_with_fewer_dice_leaves_a_magician_to_themselves():
    novice = replace(MAGE, skills=(Skill("Counterspelling", 1, "magic"),))
    fight = duel(MAGE, MAGE, action=("spell", "ball"), others={3: 0, 4: 0}, counterspeller=3)
    spell = action(join(join(fight, "N", novice), "T", TARGET))
    assert [spell.guard_of(each, resisting=False).id for each in spell.targets] == [2, 3, 3]


@pytest.mark.parametrize("rating", [None, 2])
def test_sustaining_ends_when_the_caster_drops(rating):
    caster = join(duel(gunner()), "M", MAGE, size=2, rating=rating).combatants[3]
    caster = caster.with_condition(caster.condition.sustaining(2))
    assert [caster.damaged("stun", boxes).condition.sustained for boxes in (10, 11)] == [2, 0]


@pytest.mark.parametrize(("kind", "least"), [("grenade_launcher", 5), ("missile", 20)])
def test_a_launchers_least_range(kind, least):
    launcher = gunner("10P (-2/m)", range_class=kind, scatter="launcher")
    assert action(duel(launcher, action=("weapon", "gun"), distance=least)).blow
    with pytest.raises(InputError, match=f"at least {least}"):
        action(duel(launcher, action=("weapon", "gun"), distance=least - 0.5))


@pytest.mark.parametrize(
    ("kind", "ends"),
    [
        ("taser", (5, 10, 15, 20)),
        ("light_pistol", (5, 15, 30, 50)),
        ("heavy_pistol", (5, 20, 40, 60)),
        ("shotgun", (10, 40, 80, 150)),
        ("shot", (10, 25, 40, 60)),
        ("assault_rifle", (50, 150, 350, 550)),
        ("sport_rifle", (100, 250, 500, 750)),
        ("sniper_rifle", (150, 350, 800, 1500)),
        ("light_mg", (75, 200, 400, 800)),
        ("heavy_mg", (80, 250, 750, 1200)),
        ("cannon", (100, 300, 750, 1500)),
        ("grenade_launcher", (50, 100, 150, 500)),
        ("missile", (70, 150, 450, 1500)),
        ("light_crossbow", (6, 24, 60, 120)),
        ("medium_crossbow", (9, 36, 90, 150)),
        ("heavy_crossbow", (15, 45, 120, 180)),
        ("bow", (5, 50, 150, 300)),
        ("knife", (5, 10, 15, 25)),
        ("shuriken", (5, 10, 25, 35)),
        ("grenade", (10, 20, 30, 50)),
        ("aerodynamic_grenade", (10, 20, 40, 75)),
    ],
)
def test_range_bands_at_strength_5(kind, ends):
    shooter = duel(gunner(range_class=kind)).combatants[1]
    assert arms.range_ends(shooter, shooter.character.weapons[0]) == ends
