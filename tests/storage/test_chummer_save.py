import msgspec
import pytest

from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.dice_pools import weapon_pool
from qdr_desktop.rules.sr4.characters.gaps import Gap, gaps_of
from qdr_desktop.storage.exchange.formats.chummer_save.reader import read_save
from qdr_desktop.storage.exchange.formats.files import as_text, read_bytes
from tests.support.chummer_saves import improvement, save, skill, tag, weapon
from tests.support.common import shared


def read(**sections):
    return read_save(save(**sections), "wren.chum")


def sample(name):
    path = shared(f"samples/{name}.chum")
    return read_save(as_text(read_bytes(path)), path.name)


def pool(character, name):
    return character.skill_pool(character.skill(name))


def only_weapon(*parts, sections=None, **fields):
    return read(weapons=[weapon(*parts, **fields)], **sections or {}).character.weapons[0]


def accessories(*parts):
    return tag("accessories", *(tag("accessory", **part) for part in parts))


def figures(character, name):
    return [one.strike(character.strength)[:3] for one in character.attacks if one.name.startswith(name)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("street_samurai", (9, 3, 8, 6, 12, 10)),
        ("gunslinger_adept", (10, 3, 6, 4, 11, 10)),
        ("troll_samurai", (8, 2, 15, 17, 16, 10)),
        ("combat_mage", (7, 1, 6, 4, 10, 10)),
        ("ganger_human", (6, 1, 6, 4, 10, 9)),
        ("ganger_troll", (5, 1, 7, 5, 12, 9)),
    ],
)
def test_real_saves(name, expected):
    c = sample(f"chummer/{name}").character
    assert (c.initiative, c.passes, c.ballistic, c.impact, c.physical_boxes, c.stun_boxes) == expected
    assert msgspec.json.decode(msgspec.json.encode(c), type=Character) == c


def test_what_the_real_saves_hold():
    samurai = sample("chummer/street_samurai").character
    assert (pool(samurai, "Automatics"), pool(samurai, "Archery"), samurai.edge) == (13, 7, 2)
    assert Condition(physical=3).wound_modifier(samurai) == 0
    assert len(samurai.attacks) == 9
    assert [figures(samurai, name)[0] for name in ("Katana", "Spur", "Shock Hand", "Ingram")] == [
        (7, False, -1),
        (7, False, 0),
        (6, True, "half"),
        (5, False, 0),
    ]
    assert samurai.weapons[2].recoil_compensation == 3

    adept = sample("chummer/gunslinger_adept").character
    assert pool(adept, "Pistols") == 11
    assert figures(adept, "Colt") + figures(adept, "Raecor") == [(5, False, -1)] * 2 + [(6, False, 5)]

    identity, troll, *_ = sample("chummer/troll_samurai")
    assert (identity.name, troll.resist_pool, len(troll.attacks)) == ("Troll Samurai", 11, 15)
    assert [figures(troll, name)[0] for name in ("Unarmed", "Combat Axe", "Stoner")] == [
        (3, True, 0),
        (7, False, -1),
        (6, False, -2),
    ]
    assert (troll.weapons[7].reach, troll.weapons[8].recoil_compensation) == (3, 5)

    mage = sample("chummer/combat_mage").character
    drains = {spell.name: spell.drain for spell in mage.spells}
    assert (len(drains), drains["Manabolt"], drains["Manaball"], drains["Lightning Bolt"]) == (8, 0, 2, 3)
    assert [gap.field for gap in gaps_of(mage)] == ["tradition"]

    human, big = sample("chummer/ganger_human"), sample("chummer/ganger_troll")
    assert [figures(one.character, "Knife")[0][0] for one in (human, big)] == [3, 5]
    assert human.identity.name == big.identity.name and not big.identity.updates(human.identity)


def test_the_made_up_samples():
    _, pain, condition, _ = sample("made-up/pain-tolerance")
    assert pool(pain, "Pistols") + condition.wound_modifier(pain) == 7
    floor = sample("made-up/wounded-floor").character
    assert (pool(floor, "Con"), pool(floor, "Etiquette")) == (3, 1)
    assert pool(sample("made-up/control-character").character, "Pistols") == 7


def test_wounds_and_spent_edge_are_taken_out_of_the_totals():
    _, character, condition, _ = read(
        scores={"EDG": 1},
        physicalcmfilled=6,
        stuncmfilled=6,
        skills=[skill("Pistols", 4, 7), skill("Con", 1, 0, "CHA"), skill("Blades", 2, 0)],
        improvements=[
            improvement("ConditionMonitor", -4, improvementsource="ConditionMonitor"),
            improvement("Attribute", aug=-2, improvementsource="EdgeUse"),
        ],
    )
    assert [pool(character, name) for name in ("Pistols", "Con", "Blades")] == [11, 3, 4]
    assert (character.edge, condition) == (3, Condition(6, 6, 2))


def test_skillsofts_barred_skills_and_namesakes():
    character = read(
        skills=[
            skill("Medicine", 0, 6, "LOG", default=False),
            skill("Hardware", 0, 0, "LOG", default=False),
            skill("Computer", 0, 0, "LOG", default=False),
            skill("Riding", 0, 3, "REA"),
            skill("English", 0, 0, "INT", knowledge=True),
            skill("Gangs", 1, 4, "INT", knowledge=True),
            skill("Gangs", 2, 5, "INT", knowledge=True),
        ]
    ).character
    pools = {one.name: character.skill_pool(one) for one in character.skills}
    assert pools == {"Medicine": 6, "Computer": 0, "Riding": 3, "Gangs": 4, "Gangs (2)": 5}


def test_magic_counts_only_where_it_is_enabled():
    assert (read().character.magic, read(magenabled=True).character.magic) == (0, 4)


@pytest.mark.parametrize(
    ("bonuses", "initiative"),
    [
        ([{"val": 1}, {"val": 2}], 10),
        ([{"val": 1, "unique": "a"}, {"val": 2, "unique": "a"}, {"val": 1}], 10),
        ([{"val": 1, "unique": "precedence0"}, {"val": 4}], 8),
        ([{"val": 3, "enabled": False}], 7),
        ([{"val": 20}], 18),
    ],
)
def test_how_bonuses_add_up(bonuses, initiative):
    listed = [improvement("Initiative", **bonus) for bonus in bonuses]
    assert read(improvements=listed).character.initiative == initiative


def test_figures_that_the_save_does_not_total():
    kinds = {"InitiativePass": 1, "InitiativePassAdd": 1, "PhysicalCM": 2, "StunCM": 1, "CMOverflow": 3}
    kinds |= {"DamageResistance": 2, "DrainResistance": 1, "CMThreshold": -1, "CMThresholdOffset": 2}
    c = read(improvements=[improvement(*each) for each in kinds.items()], tradition="Norse").character
    assert (c.passes, c.physical_boxes, c.stun_boxes, c.overflow_boxes) == (3, 12, 11, 7)
    assert (c.resist_pool, c.drain_pool) == (6, 6)
    assert [c.wound_rule.modifier(boxes) for boxes in (3, 4, 6)] == [0, -1, -2]
    raised = read(improvements=[improvement("CMThreshold", 2)]).character.wound_rule
    assert [raised.modifier(boxes) for boxes in (4, 5, 8)] == [0, -1, -2]


def test_armor():
    mods = tag("armormods", tag("armormod", b=1, i=1), tag("armormod", b=5, i=5, equipped=False))
    character = read(
        armors=[
            tag("armor", mods, b=8, i=2, bdamage=2, equipped=True),
            tag("armor", b=6, i=1, equipped=True),
            tag("armor", b=20, i=20, equipped=False),
            tag("armor", b="+2", i="+2", category="Clothing", equipped=True),
            tag("armor", b="+1", i="+2", category="Clothing", equipped=True),
            tag("armor", b="+1", i="+2", category="Helmets and Shields", equipped=True),
        ],
        improvements=[improvement("BallisticArmor", 1)],
        critterpowers=[tag("critterpower", name="Hardened Armor", extra=8)],
    ).character
    assert (character.ballistic, character.impact, character.hardened_armor) == (7 + 1 + 1, 4 + 2, 8)


@pytest.mark.parametrize(
    ("field", "forms"),
    [
        ("ap", {"-": 0, "-3": -3, "-half": "half", "+5": 5, "1": 1, "0/-half": None, "Missile": None}),
        ("rc", {"0": 0, "2": 2, "(1)": 1, "-1": -1, "2(3)": 3}),
        ("mode", {"0": (), "SS": ("SS",), "SA/FA": ("SA", "FA"), "SA/BF/FA": ("SA", "BF", "FA")}),
        ("ammo", {"0": 0, "": 0, "15(c)": 15, "8(m)": 8, "10": 10, "10(ml)x4": 40, "2x12(c)": 24}),
        ("ammo", {"50(c) or belt": 50, "2(m)/6(c)": 2, "External Source": 0}),
    ],
)
def test_every_form_of_a_weapons_fields(field, forms):
    own = {"ap": "ap", "rc": "recoil_compensation", "mode": "modes", "ammo": "capacity"}[field]
    assert {form: getattr(only_weapon(**{field: form}), own) for form in forms} == forms


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"category": "Machine Pistols"}, ("Automatics", "light_pistol")),
        ({"category": "Battle Rifles", "range": "Assault Rifles"}, ("Automatics", "assault_rifle")),
        ({"category": "Sniper Rifles"}, ("Longarms", "sniper_rifle")),
        ({"category": "Shotguns", "range": "Shotguns (flechette)"}, ("Longarms", "shot")),
        ({"category": "Light Machine Guns"}, ("Heavy Weapons", "light_mg")),
        ({"category": "Crossbows"}, ("Archery", None)),
        ({"category": "Tasers"}, ("Pistols", "taser")),
        ({"category": "Holdouts", "useskill": "Longarms"}, ("Longarms", "light_pistol")),
        ({"category": "Cyberware Blades", "type": "Melee"}, ("Blades", "melee")),
        ({"category": "Clubs", "type": "Melee"}, ("Clubs", "melee")),
        ({"category": "Cyberware Clubs", "type": "Melee"}, ("Unarmed Combat", "melee")),
        ({"category": "Exotic Melee Weapons", "type": "Melee"}, ("Exotic Melee Weapon (Gun)", "melee")),
        ({"category": "Cyberware Heavy Pistols"}, ("Exotic Ranged Weapon (Gun)", "heavy_pistol")),
        ({"category": "Gear", "range": "Grenades"}, ("Throwing Weapons", "grenade")),
        ({"category": "Gear", "name": "Rocket: Big"}, ("Heavy Weapons", "missile")),
    ],
)
def test_skill_and_range(fields, expected):
    found = only_weapon(**fields)
    assert (found.skill, found.range_class) == expected


def test_an_exotic_weapon_uses_the_skill_that_names_it():
    character = read(
        skills=[skill("Exotic Ranged Weapon", 2, 7, exotic=True, spec="Gun")],
        weapons=[weapon(category="Exotic Ranged Weapons", range="Tasers")],
    ).character
    assert (weapon_pool(character, (), character.weapons[0]).size, gaps_of(character)) == (7, [])


def test_accessories_and_mods():
    parts = accessories(
        {"name": "Built in", "rc": 2, "included": True},
        {"name": "Vent", "rc": 3, "rcgroup": 3},
        {"name": "Lesser vent", "rc": 2, "rcgroup": 3},
        {"name": "Stock", "rc": "(1)", "rcgroup": 0, "included": True},
        {"name": "In the bag", "rc": 6, "installed": False},
    )
    mod = tag("weaponmod", name="Tuned", dicepool="Rating", rating=2, dvbonus=1, apbonus=-1, addmode="FA")
    gun = only_weapon(parts, tag("weaponmods", mod), rc=2, mode="SA")
    assert (gun.recoil_compensation, gun.extra_dice, gun.modes) == (6, 2, ("SA", "FA"))
    assert gun.strike(5)[:3] == (6, False, -2)


@pytest.mark.parametrize(
    ("sections", "sight"),
    [
        ({}, "laser"),
        ({"improvements": [improvement("Smartlink")]}, "smartlink"),
        ({"gears": [tag("gear", tag("children", tag("gear", name="Smartlink")))]}, "smartlink"),
        ({"improvements": [improvement("Smartlink", enabled=False)]}, "laser"),
    ],
)
def test_a_smartgun_needs_a_smartlink(sections, sight):
    parts = accessories({"name": "Smartgun System, Internal"}, {"name": "Laser Sight", "dicepool": 1})
    gun = only_weapon(parts, sections=sections)
    assert (gun.sight, gun.extra_dice) == (sight, 0)


def test_melee_bonuses_cyberlimbs_and_underbarrel_weapons():
    inside = [
        tag("cyberware", name="Customized Strength", rating=6),
        tag("cyberware", name="Enhanced Strength", rating=3),
        tag("cyberware", name="Spur", weaponguid="s"),
    ]
    character = read(
        weapons=[
            weapon(name="Spur", guid="s", category="Cyberware", type="Melee", damage="(STR/2+3)P", ap="-"),
            weapon(name="Sword", category="Blades", type="Melee", damage="(STR/2+3)P", reach=1),
            weapon(tag("underbarrel", weapon(name="Below"))),
        ],
        cyberwares=[tag("cyberware", tag("children", *inside), limbslot="arm")],
        improvements=[
            improvement("WeaponCategoryDV", 1, improvedname="Blades"),
            improvement("Reach", 1),
            improvement("UnarmedDV", 2),
            improvement("UnarmedAP", -1),
            improvement("UnarmedDVPhysical"),
        ],
    ).character
    assert [(one.name, *one.strike(5)[:3], one.reach) for one in character.attacks] == [
        ("Spur", 8, False, 0, 1),
        ("Sword", 7, False, -1, 2),
        ("Gun", 5, False, -1, 0),
        ("Below", 5, False, -1, 0),
        ("Unarmed Attack", 5, False, -1, 1),
    ]


@pytest.mark.parametrize(
    ("name", "bonus", "strike", "kind"),
    [
        ("Ammo: EX-Explosive Rounds", {"damage": 1, "ap": -1}, (6, False, -2, False), "ex_explosive"),
        ("Ammo: APDS", None, (5, False, -5, False), "apds"),
        ("Ammo: Gel Rounds", {"damage": -1, "ap": 2, "damagetype": "S"}, (4, True, 1, True), "gel"),
        ("Ammo: Gel Rounds", {"damage": 2, "ap": 2, "damagetype": "S"}, (7, True, 1, True), None),
        ("Ammo: Zap", {"damagereplace": "7S(e)", "apreplace": "-half"}, (7, True, "half", True), None),
        ("Ammo: Hi-C", {"damage": -1, "pool": 1, "rc": 1}, (4, False, -1, False), None),
    ],
)
def test_loaded_ammunition(name, bonus, strike, kind):
    gear = tag("gear", tag("weaponbonus", **bonus) if bonus else "", guid="g", name=name)
    gun = only_weapon(ammo="15(c)", ammoloaded="g", ammoremaining=9, sections={"gears": [gear]})
    assert (gun.strike(5)[:4], gun.rounds_loaded) == (strike, 9)
    assert (None if gun.own_ammunition else gun.ammunition) == kind


def test_a_launcher_is_a_gap_until_it_is_loaded():
    launcher = {"category": "Grenade Launchers", "damage": "Grenade", "ap": "-"}
    grenade = weapon(guid="w", category="Gear", range="Grenade Launchers", damage="10P (-2/m)", ap=-2)
    character = read(
        weapons=[weapon(**launcher, ammoloaded="g"), weapon(**launcher), grenade],
        gears=[tag("gear", guid="g", name="Minigrenade: High Explosive", weaponguid="w")],
    ).character
    loaded, empty = character.weapons[:2]
    assert (loaded.strike(5)[:3], loaded.strike(5).falloff, loaded.scatter) == (
        (10, False, -2),
        2,
        "launcher",
    )
    assert gaps_of(character) == [Gap("damage", empty), Gap("ap", empty)]


def test_ammunition_that_is_gone_or_unknown_is_noted():
    guns = [weapon(name="Lost", ammoloaded="nowhere"), weapon(ammoloaded="g")]
    lost, unknown = read(weapons=guns, gears=[tag("gear", guid="g", name="Ammo: Odd")]).notes
    assert "Lost" in lost and "Ammo: Odd" in unknown


def test_spells():
    ball = {"category": "Combat", "type": "P", "damage": "P", "descriptors": "Indirect, Elemental, Area"}
    character = read(
        magenabled=True,
        tradition="Custom",
        spells=[
            tag("spell", name="Ball", dv="(F/2)+5", **ball),
            tag(
                "spell",
                name="Bolt",
                dv="(F/2)-1",
                category="Combat",
                type="M",
                damage="S",
                descriptors="Direct",
            ),
            tag("spell", name="Sense", dv="(F/2)", category="Detection", extended=True, duration="S"),
            tag("spell", name="Heal", dv="(Damage Value)-2", category="Health", damage=0),
        ],
    ).character
    assert [(s.drain, s.mana, s.damage, s.delivery, s.area, s.sustained) for s in character.spells] == [
        (5, False, "physical", "indirect", True, False),
        (-1, True, "stun", "direct", False, False),
        (2, False, None, None, False, True),
        (None, False, None, None, False, False),
    ]
    assert [gap.field for gap in gaps_of(character)] == ["tradition"]


def test_the_name_and_control_characters():
    assert read(notes="a&#xB;b&#11;&#x1F;&#xA;", name="R&#xE9;n").identity.name == "Rén"
    assert read(name="", alias="Ace").identity.name == "Ace"
    assert read(name="").identity.name == "wren"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (save(gameedition="SR5"), "Shadowrun 5"),
        (save()[:-30], "cut short"),
        ("<character><a></b></character>", "broken at line 1"),
        ("<html/>", "not a Chummer character"),
        ("<character/>", "no attributes"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><character/>', "entities"),
        (save(scores={"BOD": "many"}), "<totalvalue> of “BOD”"),
        ("<character>" + "<a/>" * 500_000 + "</character>", "limit of 500,000"),
        (save(weapons=[weapon()] * 1001), "limit of 1,000 <weapon>"),
    ],
    ids=range(9),
)
def test_refusals_name_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        read_save(text, "a.chum")


def test_a_large_picture_is_no_reason_to_refuse():
    assert read(mugshot="QUJD" * 2_000_000).identity.name == "Wren"
