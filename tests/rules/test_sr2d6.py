import msgspec
import pytest

from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr2d6 import actions, paper
from qdr_desktop.rules.sr2d6.codes import Harm, read_damage, read_drain, stage
from qdr_desktop.rules.sr2d6.editing import change_row, change_situation, remove_row
from qdr_desktop.rules.sr2d6.modifiers import Check, ResistanceModifier, SkillModifier, attribute_modifier
from qdr_desktop.rules.sr2d6.odds import wound_odds, wound_of
from qdr_desktop.rules.sr2d6.rows import action_for
from qdr_desktop.rules.sr2d6.sheet import Sheet, Skill, Spell, Weapon
from qdr_desktop.rules.sr2d6.words import report
from qdr_desktop.rules.sr2d6.wounds import Wounds
from tests.support.common import assert_same_odds, enumerate_rolls, with_dice

GUNNER = {
    "quickness": 6,
    "skills": (Skill("Pistols", 4, "quickness"),),
    "weapons": (Weapon("Gun", "pistols", "9M"),),
}
MAGE = {
    "willpower": 6,
    "skills": (Skill("Sorcery", 5, "willpower"),),
    "spells": (Spell("Bolt", 5, "M", "+1(DL+1)", "mana"),),
}
ATTACK = action_for(Sheet(**GUNNER), ("weapons", 0), Sheet(body=4, ballistic=5))


def changed(sheet, changes):
    return msgspec.structs.replace(sheet, **changes)


def in_situation(sheet, row, situation):
    return action_for(changed(sheet, change_situation(sheet, row, situation)), row)


def resolve(action, *faces):
    return with_dice(lambda dice: actions.roll(action, dice), *faces)


def test_the_pages_modifiers():
    assert [attribute_modifier(score) for score in range(1, 7)] == [-2, -1, -1, 0, 0, 1]
    assert (SkillModifier(3, 4).value, SkillModifier(4, 6).value) == (-5, -4)
    assert ResistanceModifier(4, 5).value == -2
    assert Sheet(**MAGE).drain_resistance.value == -3


@pytest.mark.parametrize(("modifier", "ways"), [(-5, 26), (-4, 30), (-7, 15), (-13, 1), (0, 35)])
def test_the_pages_chances(modifier, ways):
    assert Check("test", SkillModifier(14, 4), situation=modifier).chance == pytest.approx(ways / 36)


def test_the_pages_attack():
    ways = {name: chance * 1296 for name, chance in wound_odds(ATTACK).items()}
    assert ways == pytest.approx({"miss": 216, "none": 4, "L": 41, "M": 279, "S": 356, "D": 400})


@pytest.mark.parametrize("row", [("weapons", 0), ("spells", 0), ("resist", 0)])
def test_odds_equal_enumeration_of_the_roller(row):
    sheet = Sheet(**{**GUNNER, **MAGE, "skills": GUNNER["skills"] + MAGE["skills"]}, stun=3)
    action = msgspec.structs.replace(in_situation(sheet, row, 1), drain=None)
    assert_same_odds(wound_odds(action), *enumerate_rolls(lambda dice: wound_of(actions.roll(action, dice))))


@pytest.mark.parametrize(
    ("level", "from_minus_12_to_12"),
    [
        ("L", "-----------LLLMMSSDDDDDDD"),
        ("M", "---------LLMMMSSDDDDDDDDD"),
        ("S", "-------LLMMSSSDDDDDDDDDDD"),
        ("D", "-----LLMMSSDDDDDDDDDDDDDD"),
    ],
)
def test_staging(level, from_minus_12_to_12):
    assert "".join(stage(level, net) or "-" for net in range(-12, 13)) == from_minus_12_to_12


def test_the_rules_of_2_and_12_are_named_when_they_decide():
    lucky = in_situation(Sheet(**GUNNER), ("weapons", 0), 9)
    assert wound_of(resolve(lucky, 1, 1)) == "miss"
    assert "Rule of 2" in report(resolve(lucky, 1, 1)).detail
    hopeless = resolve(in_situation(Sheet(**GUNNER), ("skills", 0), -20), 6, 6)
    assert (report(hopeless).headline, report(hopeless).detail) == (
        "1 success",
        "Rule of 12 decided the test",
    )
    assert "Rule" not in report(resolve(ATTACK, 6, 6, 3, 4)).text


def test_the_attack_alone():
    assert resolve(action_for(Sheet(**GUNNER, defender_successes=2), ("weapons", 0)), 4, 4).level == "S"


@pytest.mark.parametrize(
    ("code", "harm"),
    [
        ("9M", (9, "M", False)),
        (" 12 m  STUN", (12, "M", True)),
        ("9s", (9, "S", False)),
        ("(str + 2)M", (7, "M", False)),
        ("(STR−1)L stun", (4, "L", True)),
    ],
)
def test_damage_codes(code, harm):
    assert read_damage(code, 5) == Harm(*harm)


@pytest.mark.parametrize(
    ("code", "final"),
    [
        ("3s", "3S"),
        ("(M)", "2M"),
        ("+1(M)", "3M"),
        ("−1 (l)", "2L"),
        ("(DL)", "2M"),
        ("dl", "2M"),
        ("d", "2D"),
        ("+1m", "3M"),
        ("+1 DL+1", "3S"),
        ("(DL-1)", "2L"),
        ("(DL-3)", "2L"),
        ("+1(DL+1)", "3S"),
        ("+1(DL+4)", "7D"),
    ],
)
def test_drain_codes(code, final):
    assert read_drain(code, 5, "M", 5).code == f"{final} Stun"
    assert read_drain(code, 5, "M", 4).code == final


@pytest.mark.parametrize("code", ["", "9", "(M", "DL)", "9X", "(STR+2M", "9MM"])
def test_a_bad_code_says_what_was_expected(code):
    with pytest.raises(InputError, match="such as 9M"):
        read_damage(code, 3)
    with pytest.raises(InputError, match="such as 3S"):
        read_drain(code, 3, "M", 3)


def test_monitors():
    spilled = Wounds(stun=6).taking("S", stun=True)
    assert (spilled.stun, spilled.physical) == (10, 2)
    assert [Wounds(boxes).modifier for boxes in range(8)] == [0, -1, -1, -2, -2, -2, -3, -3]
    assert Sheet(body=3, physical=14).standing == "dead"
    assert Sheet(body=3, physical=13).standing == "dying"


def test_wounds_enter_attacks_and_not_resistance():
    well, hurt = Sheet(**GUNNER), Sheet(**GUNNER, stun=1, physical=3)
    assert action_for(hurt, ("weapons", 0)).own_check.modifier == -7
    assert action_for(hurt, ("resist", 0)) == action_for(well, ("resist", 0))


def test_reaction_is_derived_unless_set():
    assert Sheet(quickness=4, intelligence=5).attribute("reaction") == 4
    assert Sheet(reaction=9).attribute("reaction") == 9


def test_the_text_has_every_modifier_worked_out():
    lines = [line.split() for line in paper.as_text(Sheet(**GUNNER, stun=6)).splitlines()]
    assert ["Pistols", "4", "Quickness", "−4", "83", "%"] in lines


ROWS = [("skills", 0), ("skills", 1), ("weapons", 0), ("spells", 0), ("resist", 0), ("drain", 0)]
BOTH = Sheet(**{**GUNNER, **MAGE, "skills": GUNNER["skills"] + MAGE["skills"]})


@pytest.mark.parametrize("row", ROWS)
def test_a_situation_changes_the_first_test_of_its_own_row_and_no_other(row):
    def modifiers(sheet):
        return {(each, c.role): c.modifier for each in ROWS for c in action_for(sheet, each).checks}

    before, after = modifiers(BOTH), modifiers(changed(BOTH, change_situation(BOTH, row, -4)))
    differences = {key: after[key] - before[key] for key in before if after[key] != before[key]}
    assert differences == {(row, action_for(BOTH, row).own_check.role): -4}


def test_a_situation_stays_with_its_row_when_another_goes():
    sheet = changed(BOTH, change_situation(BOTH, ("skills", 1), -4))
    assert changed(sheet, remove_row(sheet, ("skills", 0))).situation_of(("skills", 0)) == -4


@pytest.mark.parametrize("row", ROWS)
def test_an_outcome_survives_json(row):
    action = action_for(BOTH, row)
    outcome = resolve(action, *[5, 4] * len(action.checks))
    assert msgspec.json.decode(msgspec.json.encode(outcome), type=actions.Outcome) == outcome


def test_a_known_name_fills_in_its_row_and_weapons_follow_their_skill():
    sheet = changed(BOTH, change_row(BOTH, ("spells", 1), name="stunbolt"))
    assert (sheet.spells[1].kind, sheet.spells[1].stun, sheet.selected) == ("mana", True, ("spells", 1))
    sheet = changed(sheet, change_row(sheet, ("skills", 0), name="Clubs"))
    assert (sheet.skills[0].attribute, sheet.weapons[0].skill) == ("strength", "Clubs")


def test_a_full_list_takes_no_more():
    with pytest.raises(InputError, match="at most 200 skills"):
        change_row(Sheet(skills=(Skill(),) * 200), ("skills", 200), name="One more")


def test_a_skill_without_an_attribute_has_no_attribute_modifier(qdr):
    sheet = Sheet(intelligence=9, skills=(Skill("Luck", 3, None),))
    assert action_for(sheet, ("skills", 0)).own_check.modifier == 2 - 7
    assert qdr("2d6", "skill", "--skill", 3, "--dice", "4,5").endswith("Modifier −5: 2 (half of skill 3) − 7")


@pytest.mark.parametrize(
    ("typed", "skill", "armor"),
    [
        ({"name": "Katana"}, "Edged Weapons", "impact"),
        ({"name": "Throwing knife"}, "Throwing Weapons", "impact"),
        ({"name": "Predator"}, "Pistols", "ballistic"),
        ({"name": "Cougar", "skill": "edged weapons"}, "edged weapons", "impact"),
        ({"name": "Ingram", "skill": "Heavy Weapons"}, "Heavy Weapons", "ballistic"),
        ({"name": "Chair", "skill": "Brawling"}, "Brawling", "impact"),
    ],
)
def test_a_new_weapon_is_resisted_by_the_armor_that_its_skill_implies(typed, skill, armor):
    sheet = Sheet(skills=(*GUNNER["skills"], Skill("Brawling", 3, "strength")))
    (weapon,) = change_row(sheet, ("weapons", 0), **typed)["weapons"]
    assert (weapon.skill, weapon.armor) == (skill, armor)


def test_an_armor_that_was_chosen_stays_when_the_skill_changes():
    gel = changed(BOTH, change_row(BOTH, ("weapons", 0), armor="impact"))
    assert change_row(gel, ("weapons", 0), skill="Rifles")["weapons"][0].armor == "impact"


@pytest.mark.parametrize(
    ("kind", "name", "code"), [("spells", "Fireball", "drain"), ("weapons", "Gun", "damage")]
)
def test_a_code_that_nobody_gave_is_a_gap(kind, name, code):
    sheet = changed(BOTH, change_row(BOTH, (kind, 1), name=name))
    with pytest.raises(InputError, match=f"“{name}” needs its {code} code"):
        action_for(sheet, (kind, 1))


def test_the_paper_has_every_resistance_against_every_power():
    sheet = Sheet(**MAGE, body=4, ballistic=5, impact=6)
    (table,) = (each for each in paper.tables(sheet) if each.title == "Resisting")
    base, power_9 = (table.columns.index(caption) for caption in ("Base", "9"))
    assert {row[0]: (row[base], row[power_9]) for row in table.rows} == {
        "Bullets (Ballistic 5)": ("−2", "−7"),
        "Blows, blasts (Impact 6)": ("−2", "−7"),
        "Mana spells": ("−4", "−9"),
        "Physical spells": ("−5", "−10"),
        "Elemental spells": ("−3", "−8"),
        "Drain": ("−3", "−8"),
    }
