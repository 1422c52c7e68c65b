"""All that a save implies reaches the fight's pools, and the rest is listed."""

import pytest
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.dice_pools import modifiers_of, skill_pool, weapon_pool
from qdr_desktop.rules.sr4.characters.gaps import gaps_of
from qdr_desktop.rules.sr4.characters.modifiers import modified, spirit_tag
from qdr_desktop.rules.sr4.characters.senses import Senses
from qdr_desktop.rules.sr4.characters.sources import plain_test
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.rules.sr4.pools.terms import Pool
from qdr_desktop.rules.sr4.solo import planning
from qdr_desktop.rules.sr4.solo.announced import read_announced
from qdr_desktop.rules.sr4.solo.inputs import Attacked, Situation
from qdr_desktop.rules.sr4.solo.player import Player, State
from qdr_desktop.storage.exchange.formats.chummer_save.reader import read_save
from qdr_desktop.storage.exchange.formats.files import as_text, read_bytes
from tests.support.chummer_saves import improvement, save, skill, tag, weapon
from tests.support.common import shared
from tests.support.fights import FLAMETHROWER, MAGE, TARGET, action, changed, duel, gunner

FIST, GUN, BOLT = ("weapon", "unarmed"), ("weapon", "gun"), ("spell", "bolt")
STUNBOLT = tag(
    "spell",
    guid="s",
    name="Stunbolt",
    category="Combat",
    type="M",
    damage="S",
    descriptors="Direct",
    dv="(F/2)-1",
)
CASTER = {"magenabled": True, "tradition": "Hermetic", "spells": [STUNBOLT]}


def read(**sections):
    return read_save(save(**sections), "wren.chum").character


def pools(fight):
    """The pool of each roll, by its role."""
    return {key.partition("/")[0]: roll.pool for key, roll in action(fight).planned_rolls.items()}


def terms(fight, role):
    return dict(pools(fight)[role].terms)


def armor(*mods, **fields):
    return tag(
        "armor",
        tag("armormods", *(tag("armormod", name=name, rating=n) for name, n in mods)),
        b=8,
        i=6,
        **fields,
    )


def focus(name, rating=2, **fields):
    return tag("gear", **{"name": name, "category": "Foci", "rating": rating, "bonded": True} | fields)


def blade(name, **fields):
    return weapon(name=name, guid=name, category="Blades", type="Melee", **fields)


@pytest.mark.parametrize(
    ("by", "attack", "at", "more", "expected"),
    [
        ("security_mage", "Stunbolt", "guard", [], {"pool": 15}),
        ("security_mage", "Stunbolt", "security_mage", [], {"counterspelling": 8}),
        ("guard", "Fichetti", "security_mage", ["--full-defence"], {"defence": 8}),
        ("cheetah", "Claws/Bite", "guard", [], {"pool": 11, "dv": 5, "type": "P"}),
        ("guard", "Fichetti", "adept_operator", [], {"defence": 9}),
        ("adept_operator", "Unarmed Attack", "guard", [], {"dv": 4, "type": "P"}),
        ("../chummer/street_samurai", "Ingram", "guard", ["--light", "dark"], {"pool": 12}),
        # Willpower 5 and Spell Resistance 1; Counterspelling 4.
        ("security_mage", "Stunbolt", "mystic_adept", [], {"defence": 6, "counterspelling": 4}),
    ],
)
def test_the_samples_pools(qdr, by, attack, at, more, expected):
    names = []
    for sample in dict.fromkeys((by, at)):
        qdr("import", shared(f"samples/chummer-team/{sample}.chum"))
        names += [each["name"] for each in qdr("characters", "--json") if each["name"] not in names]
    figures = qdr("sr4", "pools", "--by", names[0], "--with", attack, "--at", names[-1], *more, "--json")
    assert {key: figures[key] for key in expected} == expected


def test_the_sample_dwarf_and_mystic_adept():
    dwarf, mystic = (
        read_save(as_text(read_bytes(shared(f"samples/chummer-team/{name}.chum"))), name).character
        for name in ("dwarf_samurai", "mystic_adept")
    )
    grenade = next(each for each in dwarf.weapons if each.scatter)
    assert arms.range_ends(duel(dwarf).combatants[1], grenade) == (10, 20, 30, 50)
    assert dwarf.senses.thermographic and mystic.magic_for_force == 5
    assert terms(duel(gunner("6S(e)", "half"), dwarf), "resist")["Nonconductivity"] == 6


@pytest.mark.parametrize(
    ("sections", "expected"),
    [
        ({"metatype": "Ork"}, {"low_light"}),
        (
            {"metatype": "Troll", "qualities": [tag("quality", name="Low-Light Vision")]},
            {"low_light", "thermographic"},
        ),
        (
            {
                "metatype": "Troll",
                "metavariant": "Cyclops",
                "qualities": [tag("quality", name="Cyclopean Eye", qualitysource="Metatype")],
            },
            set(),
        ),
        (
            {"cyberwares": [tag("cyberware", tag("children", tag("cyberware", name="Flare Compensation")))]},
            {"flare_compensation"},
        ),
        (
            {"gears": [tag("gear", tag("children", tag("gear", name="Ultrasound")), name="Goggles")]},
            {"ultrasound"},
        ),
        ({"gears": [tag("gear", tag("children", tag("gear", name="Ultrasound")), equipped=False)]}, set()),
        ({"gears": [tag("gear", name="Flashlight, Low Light")]}, set()),
        ({"vehicles": [tag("vehicle", tag("gears", tag("gear", name="Thermographic")))]}, set()),
        (
            {"critterpowers": [tag("critterpower", name="Enhanced Senses", extra="Smell, Low-Light Vision")]},
            {"low_light"},
        ),
        ({"powers": [tag("power", name="Improved Sense", extra="Thermographic Vision")]}, {"thermographic"}),
    ],
)
def test_vision(sections, expected):
    assert read(**sections).senses == Senses(**dict.fromkeys(expected, True))


@pytest.mark.parametrize(
    ("senses", "light", "dice"),
    [
        (Senses(low_light=True, thermographic=True), ("partial_light",), 0),
        (Senses(low_light=True, thermographic=True), ("dark",), -3),
        (Senses(low_light=True, thermographic=True), ("dark", "thermal_smoke"), -8),
        (Senses(thermographic=True), ("thermal_smoke",), -4),
        (Senses(flare_compensation=True), ("glare", "light_smoke"), -2),
    ],
)
def test_the_best_vision_for_the_light_counts(senses, light, dice):
    fight = duel(replace(gunner(), senses=senses)).with_own(light=light)
    assert terms(fight, "attack").get("visibility", 0) == dice


@pytest.mark.parametrize(
    ("name", "spec", "fields", "covered"),
    [
        ("Pistols", "Semi-Automatics", {"mode": "SA"}, True),
        ("Pistols", "Semi-Automatics", {"mode": "SS"}, False),
        ("Pistols", "Revolvers", {"spec": "Revolvers"}, True),
        ("Pistols", "heavy  PISTOLS", {}, True),
        ("Pistols", "Gun", {}, True),
        ("Pistols", "Tasers", {}, False),
        ("Longarms", "Sporting Rifles", {"category": "Sports Rifles"}, True),
        ("Heavy Weapons", "Machine Guns", {"category": "Light Machine Guns"}, True),
        ("Blades", "Swords", {"name": "Katana", "category": "Blades", "type": "Melee"}, True),
        ("Blades", "Knives", {"name": "Katana", "category": "Blades", "type": "Melee"}, False),
        ("Blades", "Axes", {"name": "Combat Axe", "category": "Blades", "type": "Melee"}, True),
        ("Clubs", "Batons", {"name": "Stun Baton", "category": "Clubs", "type": "Melee"}, True),
        ("Throwing Weapons", "Lobbed", {"name": "Grenade: Smoke", "category": "Gear"}, True),
    ],
)
def test_a_specialisation_in_a_weapon(name, spec, fields, covered):
    character = read(skills=[skill(name, 3, 8, spec=spec)], weapons=[weapon(**fields)])
    assert weapon_pool(character, (), character.weapons[0]).size == (10 if covered else 8)


@pytest.mark.parametrize(
    ("name", "spec", "key", "full", "dice"),
    [  # Reaction 4, and the skill at 3
        ("Dodge", "Ranged Combat", GUN, True, 9),
        ("Dodge", "Ranged Combat", GUN, False, 4),
        ("Dodge", "Ranged Combat", FIST, False, 7),
        ("Dodge", "Melee", FIST, False, 9),
        ("Dodge", "Melee", FIST, True, 12),
        ("Dodge", "Melee", GUN, True, 7),
        ("Unarmed Combat", "Block", FIST, False, 9),
        ("Unarmed Combat", "Block", GUN, True, 4),
        ("Blades", "Parrying", FIST, False, 9),
        ("Blades", "Knives", FIST, False, 9),
        ("Blades", "Swords", FIST, False, 7),
    ],
)
def test_a_specialisation_in_a_defence(name, spec, key, full, dice):
    defender = read(skills=[skill(name, 3, 8, spec=spec)], weapons=[blade("Knife")])
    fight = changed(duel(gunner(), defender, action=key), 2, full_defence="held" if full else None)
    assert pools(fight)["defence"].size == dice
    assert "specialisation" not in terms(duel(defender, action=FIST), "attack")


def test_a_specialisation_in_a_spirit():
    character = read(magenabled=True, skills=[skill("Summoning", 3, 7, "MAG", spec="Spirits of Man")])
    modifiers = modifiers_of(character, Condition())
    sizes = [skill_pool(character, modifiers, "Summoning", spirit_tag(each)).size for each in ("man", "air")]
    assert sizes == [9, 7]


def test_casting_and_counterspelling_count_what_is_of_the_spells_category():
    mage = read(
        **CASTER,
        skills=[
            skill(name, 4, 8, "MAG", spec="Combat Spells") for name in ("Spellcasting", "Counterspelling")
        ],
        qualities=[tag("quality", guid="q", name="Mentor Spirit")],
        improvements=[improvement("SpellCategory", 2, improvedname="Combat", sourcename="q")],
        gears=[
            focus("Spellcasting Focus (Combat)", 3),
            focus("Spellcasting Focus (Health)"),
            focus("Spellcasting Focus (Combat)", 6, bonded=False),
            focus("Counterspelling Focus", 1, extra="Combat"),
        ],
    )
    fight = duel(mage, mage, action=("spell", "s"))
    assert terms(fight, "attack") == {
        "specialisation": 2,
        "Spellcasting Focus (Combat)": 3,
        "Mentor Spirit": 2,
    }
    assert pools(fight)["counter"].size == 4 + 2 + 1
    assert (gaps_of(mage), mage.not_counted) == ([], ())


def test_a_focus_without_its_category_is_a_gap_that_holds_up_no_roll():
    mage = read(**CASTER, skills=[skill("Spellcasting", 4, 8, "MAG")], gears=[focus("Spellcasting Focus")])
    fight = duel(mage, action=("spell", "s"))
    [gap] = gaps_of(mage)
    assert pools(fight)["attack"].size == 8
    assert gap.sentence in action(fight).cautions(fight, fight.combatants[1])


def test_a_mystic_adept_casts_with_a_part_of_their_magic():
    skills = [skill(name, 4, 7, "MAG") for name in ("Spellcasting", "Counterspelling")]
    mystic = read(**CASTER, adept=True, magician=True, magsplitmagician=3, skills=skills)
    assert [action(duel(mystic, action=("spell", "s"), force=n)).drain.physical for n in (3, 4)] == [
        False,
        True,
    ]
    fight = duel(mystic, mystic, action=("spell", "s"))
    assert (pools(fight)["attack"].size, pools(fight)["counter"].size) == (7, 4)
    with pytest.raises(InputError, match="the most is 6"):
        action(duel(mystic, action=("spell", "s"), force=7))


def test_powers_and_qualities_that_help_a_target():
    adept = read(
        powers=[tag("power", name="Combat Sense", rating=2), tag("power", name="Spell Resistance", rating=1)],
        qualities=[tag("quality", name="Magic Resistance (Rating 3)")],
    )
    assert [terms(duel(gunner(), adept, action=key), "defence")["Combat Sense"] for key in (GUN, FIST)] == [
        2,
        2,
    ]
    assert terms(duel(MAGE, adept, action=BOLT), "defence") == {"Spell Resistance": 1, "Magic Resistance": 3}
    assert modified(Pool(), adept.modifiers, "surprise").size == 2


def test_armor_mods_count_whole_against_their_element_only():
    worn = [armor(("Nonconductivity", 4), ("Fire Resistance", 3)), armor(("Nonconductivity", 2))]
    target = read(armors=[*worn, armor(("Nonconductivity", 6), equipped=False)])
    lightning = replace(MAGE, spells=(replace(FLAMETHROWER, name="Lightning Bolt"),))
    attackers = [
        (gunner(), GUN),
        (gunner("6S(e)", "half"), GUN),
        (gunner(ap="half", fire=True), GUN),
        (MAGE, ("spell", "flame")),
        (lightning, ("spell", "flame")),
    ]
    resisting = [pools(duel(attacker, target, action=key))["resist"].size for attacker, key in attackers]
    assert resisting == [4 + 7, 4 + 3 + 4, 4 + 3 + 3, 4 + 3 + 3, 4 + 3 + 4]
    assert terms(duel(gunner("6S(e)", "half"), target), "shock")["Nonconductivity"] == 4


@pytest.mark.parametrize("saved", [True, False])
def test_killing_hands_and_critical_strike_count_once_and_pass_immunity(saved):
    improvements = [improvement("UnarmedDV", 2, improvementsource="Power"), improvement("UnarmedDVPhysical")]
    powers = [tag("power", name="Killing Hands"), tag("power", name="Critical Strike", rating=2)]
    adept = read(powers=powers, improvements=improvements if saved else [])
    blow = action(duel(adept, action=FIST)).blow
    assert (blow.dv, blow.stun) == (5, False)
    assert [met_immunity(each, FIST) for each in (adept, read())] == [0, 8]


def met_immunity(attacker, key):
    return action(changed(duel(attacker, TARGET, action=key), 2, spirit_force=4)).targets[0].hardened


def test_a_weapon_focus_counts_with_its_weapon():
    adept = read(weapons=[blade("Katana"), blade("Knife")], gears=[focus("Weapon Focus", 3, extra="katana")])
    keys = [("weapon", "katana"), ("weapon", "knife")]
    assert [terms(duel(adept, action=key), "attack").get("Weapon Focus") for key in keys] == [3, None]
    assert [met_immunity(adept, key) for key in keys] == [0, 8]


@pytest.mark.parametrize(
    ("extra", "expected"),
    [
        ("Claws/Bite: DV 5P, AP 0", ("Claws/Bite", 5, 0, 0)),
        ("Bite: (STR/2+1)P, AP 0, -1 Reach", ("Bite", 4, 0, -1)),
        ("Bite/Claw DV 8P AP 0", ("Bite/Claw", 8, 0, 0)),
        ("DV 4S, AP -2, Reach +1", ("Natural Weapon", 4, -2, 1)),
        ("Bite: DV 4P, AP 0; Claw: DV 6P, AP -1", ("Bite", None, None, 0)),
        ("", ("Natural Weapon", None, None, 0)),
    ],
)
def test_natural_weapons(extra, expected):
    critter = read(critterpowers=[tag("critterpower", name="Natural Weapon", extra=extra)])
    claws = critter.weapons[0]
    damage = claws.loaded_damage(critter.strength)
    assert (claws.name, damage and damage.value, claws.ap, claws.reach) == expected
    assert (claws.skill, bool(gaps_of(critter))) == ("Unarmed Combat", damage is None)


@pytest.mark.parametrize(
    ("fields", "ends"),
    [  # with Strength 5
        ({"category": "Gear", "range": "Grenades"}, (10, 20, 30, 50)),
        ({"category": "Gear", "range": "Aerodynamic Grenades"}, (10, 20, 40, 75)),
        ({"category": "Gear", "name": "Grenade: Gas"}, (10, 20, 30, 50)),
        ({"category": "Shotguns", "range": "Flechette"}, (10, 25, 40, 60)),
        ({"category": "Battle Rifles"}, (100, 250, 500, 750)),
        ({"category": "Crossbows", "range": "Pistol Crossbows"}, (5, 15, 30, 50)),
        ({"category": "Crossbows", "range": "Heavy Crossbows"}, (15, 45, 120, 180)),
        ({"category": "Crossbows", "name": "Medium Crossbow"}, (9, 36, 90, 150)),
    ],
)
def test_ranges_by_chummers_names(fields, ends):
    character = read(weapons=[weapon(**fields)])
    assert arms.range_ends(duel(character).combatants[1], character.weapons[0]) == ends


def test_mods_change_the_clip_and_the_range():
    def modded(**mod):
        return weapon(tag("weaponmods", tag("weaponmod", **mod)), category="Submachine Guns", ammo="24(c)")

    character = read(weapons=[modded(ammobonus=25), modded(ammoreplace="50(d)"), modded(rangebonus=10)])
    assert [each.capacity for each in character.weapons[:3]] == [30, 50, 24]
    assert arms.range_ends(duel(character).combatants[1], character.weapons[2]) == (11, 44, 88, 165)


def test_a_flamethrower_burns_and_has_an_exotic_skill():
    character = read(
        skills=[skill("Exotic Ranged Weapon", 2, 7, exotic=True, spec="Flamethrowers")],
        weapons=[weapon(category="Flamethrowers", range="Tasers")],
    )
    assert (weapon_pool(character, (), character.weapons[0]).size, character.weapons[0].fire) == (7, True)


def test_improvements_to_throws_and_to_a_skills_damage():
    character = read(
        improvements=[
            improvement("ThrowSTR", 2),
            improvement("ThrowRange", 4),
            improvement("WeaponCategoryDV", 1, improvedname="Throwing Weapons"),
            improvement("WeaponCategoryDV", 2, improvedname="Blades"),
        ],
        weapons=[
            weapon(category="Throwing Weapons", range="Thrown Knife", damage="(STR/2+1)P"),
            weapon(category="Gear", range="Grenades", damage="10P (-2/m)"),
            weapon(category="Cyberware Blades", type="Melee"),
        ],
    )
    assert [each.strike(character.strength).dv for each in character.weapons] == [4 + 1 + 1, 10, 7, 3]
    assert arms.range_ends(duel(character).combatants[1], character.weapons[0]) == (9, 18, 27, 45)


@pytest.mark.parametrize(
    ("kind", "test", "dice"),
    [
        ("Composure", "composure", 7),
        ("JudgeIntentions", "judge_intentions", 7),
        ("Memory", "memory", 8),
        ("LiftAndCarry", "lifting", 11),
    ],
)
def test_improvements_to_attribute_tests(kind, test, dice):
    character = read(improvements=[improvement(kind, 2)])
    standing = Standing.of(character, Condition())
    sizes = [plain_test(Source("attribute", each), character).size_for(standing) for each in (test, "body")]
    assert sizes == [dice, 4]


@pytest.mark.parametrize(("first", "bonus"), [("", 3), ("precedence0", 4)])
def test_precedence(first, bonus):
    listed = [(4, first), (1, "precedence1"), (2, "precedence1"), (5, "other")]
    assert (
        read(improvements=[improvement("Initiative", n, unique=u) for n, u in listed]).initiative_bonus
        == bonus
    )


@pytest.mark.parametrize(
    ("quality", "pools_left"),
    [
        ({"name": "Uncouth"}, [0, 4, 2, 4]),
        ({"name": "Uneducated"}, [1, 4, 0, 4]),
        ({"name": "Infirm"}, [1, 4, 2, 0]),
        ({"name": "Incompetent", "extra": "Hacking"}, [1, 4, 0, 4]),
    ],
)
def test_a_quality_bars_untrained_skills(quality, pools_left):
    skills = {
        "Con": (0, 1, "CHA", "Social"),
        "Etiquette": (2, 4, "CHA", "Social"),
        "Hacking": (0, 2, "LOG", "Technical"),
        "Running": (0, 4, "STR", "Physical"),
    }
    saved = [skill(name, *each[:3], skillcategory=f"{each[3]} Active") for name, each in skills.items()]
    character = read(skills=saved, qualities=[tag("quality", **quality)])
    assert [character.skill_pool(character.skill(name)) for name in skills] == pools_left


def test_what_is_neither_counted_nor_harmless_is_listed():
    character = read(
        improvements=[
            improvement("Nuyen", 500),
            improvement("IgnoreCMPenaltyStun", sourcename="e"),
            improvement("Luck", 2, improvedname="Cards", customname="My own"),
            improvement("Bad luck", enabled=False),
            improvement("Attribute", 0, sourcename="b"),
            improvement("Skill", 1, sourcename="Enhanced Perception"),
        ],
        cyberwares=[tag("cyberware", guid="e", name="Pain Editor")],
        powers=[
            tag("power", guid="b", name="Attribute Boost", rating=2, extra="AGI"),
            tag("power", name="Enhanced Perception"),
            tag("power", name="Sustenance"),
        ],
        critterpowers=[
            tag("critterpower", name="Fear"),
            tag("critterpower", name="Enhanced Senses", extra="Smell"),
        ],
        armors=[armor(("Insulation", 3), ("Nonconductivity", 1))],
        gears=[focus("Masking Focus"), focus("Power Focus")],
    )
    assert set(character.not_counted) == {
        "Pain Editor: IgnoreCMPenaltyStun",
        "My own: Luck Cards +2",
        "Attribute Boost 2 (AGI)",
        "Fear",
        "Enhanced Senses (Smell)",
        "Insulation 3",
        "Masking Focus 2",
    }


def test_a_save_without_chummers_attribute_codes_is_refused():
    with pytest.raises(InputError, match="lacks the attribute BOD"):
        read_save(save().replace(">BOD<", ">Body<"), "other.chum")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("(Damage Value)-2", ("damage", -2)),
        ("(Overflow damage)-2", ("overflow", -2)),
        ("(Toxin DV)", ("toxin", 0)),
        ("(Disease DV)-2", ("disease", -2)),
    ],
)
def test_a_drain_that_rests_on_another_number_is_no_gap(code, expected):
    spell = Spell(id="s", name="Cure", category="health", drain_code=code)
    assert (spell.drain_on, gaps_of(Character(spells=(spell,)))) == (expected, [])


def test_a_stacked_focus_counts_by_its_parts_and_too_many_foci_are_refused():
    stack = tag("stackedfocus", tag("gears", focus("Spellcasting Focus (Combat)", bonded=False)), bonded=True)
    assert [each.meets for each in read(stackedfoci=[stack]).modifiers] == [("casting", "spell:combat")]
    with pytest.raises(InputError, match="limit"):
        read(gears=[focus("Weapon Focus")] * 1001)


@pytest.mark.parametrize(
    ("said", "dice"),
    [("6P AP half fire 3 hits", 10), ("6S AP half electric 3 hits", 11), ("6P AP half 3 hits", 7)],
)
def test_armor_mods_count_against_an_attack_that_is_told(said, dice):
    character = read(armors=[armor(("Nonconductivity", 4), ("Fire Resistance", 3))])
    player = Player("Wren", character, State(Condition(), Situation()))
    rolls = planning.attack_on(player, read_announced(said), Attacked(said)).action.planned_rolls
    assert [roll.pool.size for key, roll in rolls.items() if key.startswith("resist")] == [dice]
