import msgspec
import pytest
from msgspec.structs import replace

from qdr_desktop.rules.sr2d6.actions import Outcome, roll
from qdr_desktop.rules.sr2d6.odds import chance_to_drop, drain_odds, healing_odds, wound_odds
from qdr_desktop.rules.sr2d6.rows import action_for, area_action
from qdr_desktop.rules.sr2d6.sheet import Sheet, Skill, Spell
from qdr_desktop.rules.sr2d6.words import action_title, report
from qdr_desktop.rules.sr2d6.wounds import Wounds
from tests.support.common import assert_same_odds, enumerate_rolls, with_dice

TARGET = Sheet(body=8, willpower=3, ballistic=9, impact=7)
MANABOLT = (
    "--skill",
    6,
    "--willpower",
    6,
    "--force",
    6,
    "--damage-level",
    "s",
    "--drain",
    "(DL)",
    "--resist",
    3,
)


def mage(kind, *, force=6, stun=False, magic=6):
    spell = Spell("Bolt", force, "S", "(DL)", kind, stun)
    return Sheet(willpower=6, magic=magic, skills=(Skill("Sorcery", 6, "willpower"),), spells=(spell,))


def spell(kind, **options):
    return action_for(mage(kind, **options), ("spells", 0), TARGET)


def cast(action, *faces):
    return with_dice(lambda dice: roll(action, dice), *faces)


def test_the_pages_manabolt():
    outcome = cast(spell("mana"), 4, 4, 5, 5, 3, 4)
    assert (outcome.successes, outcome.resisted, outcome.drain_resisted) == (5, 3, 5)
    assert (outcome.target_after(TARGET), outcome.roller_after(mage("mana"))) == (Wounds(0, 10), Wounds(1, 0))
    assert report(outcome).headline == "Deadly wound · Light drain"
    assert action_title(outcome.action) == "Bolt · 6S · drain 3S Stun"


@pytest.mark.parametrize(
    ("kind", "written"), [("mana", 2 - 7), ("physical", 4 - 7), ("elemental", 4 + 2 - 7)]
)
def test_what_resists_each_kind(kind, written):
    assert spell(kind).resistance.modifier == written - (6 - 4)


def test_a_failed_casting_rolls_no_resistance_but_still_drains():
    outcome = cast(spell("mana", magic=5), 1, 2, 1, 2)
    assert report(outcome).headline == "Spell fails · Serious drain"
    assert (outcome.target_after(TARGET), outcome.roller_after(Sheet())) == (Wounds(), Wounds(0, 6))


def test_a_stun_spell_fills_the_stun_track():
    outcome = cast(spell("mana", stun=True), 4, 4, 5, 5, 6, 6)
    assert (report(outcome).headline, outcome.target_after(TARGET)) == (
        "Deadly Stun · No drain",
        Wounds(10, 0),
    )


@pytest.mark.parametrize(
    ("faces", "before", "after"),
    [((2, 3), 7, 5), ((6, 6), 7, 3), ((6, 6), 2, 0), ((1, 1), 7, 7), ((6, 6), 14, 14)],
)
def test_healing_takes_off_a_box_for_each_success_up_to_the_force_and_raises_no_dead(faces, before, after):
    patient = Sheet(body=3, stun=5, physical=before)
    outcome = cast(action_for(mage("healing", force=4), ("spells", 0), patient), *faces, 6, 6)
    assert (outcome.target_after(patient), outcome.healed) == (Wounds(5, after), before - after)


def test_healing_the_unhurt_is_said_to_heal_nothing_before_and_after_the_roll():
    action = action_for(mage("healing"), ("spells", 0), Sheet(stun=4))
    outcome = cast(action, 6, 6, 1, 2)
    assert "nothing to heal" in action_title(action)
    assert healing_odds(action) == {0: pytest.approx(1)}
    assert (report(outcome).headline, outcome.touches_target) == ("Nothing to heal · Serious drain", False)


CROWD = [("Weak", Sheet(willpower=1)), ("Plain", Sheet(willpower=3)), ("Strong", Sheet(willpower=12))]


def test_an_area_spell_is_cast_once_and_each_target_resists_alone():
    # 5 successes against 0 (at −8), 3 (at −7) and 9 (at −3) stage S by +2, +1 and −2 levels.
    outcome = cast(area_action(mage("mana"), ("spells", 0), CROWD), 4, 4, 3, 3, 5, 5, 6, 6, 3, 4)
    assert [(each.resisted, each.level) for each in outcome.singles] == [(0, "D"), (3, "D"), (9, "L")]
    told = report(outcome)
    assert told.headline == "3 of 3 wounded · Light drain"
    assert told.detail == "Deadly wound: Weak, Plain. Light wound: Strong. Drain: 1 box of Stun"
    assert [row.label for row in told.rows] == ["Casting", "Weak", "Plain", "Strong", "Drain"]
    assert msgspec.json.decode(msgspec.json.encode(outcome), type=Outcome) == outcome


def test_a_failed_area_spell_rolls_no_resistance():
    outcome = cast(area_action(mage("mana"), ("spells", 0), CROWD), 1, 1, 6, 6)
    assert report(outcome).headline == "Spell fails · No drain"
    assert [each.touches_target for each in outcome.singles] == [False] * 3


def test_typed_successes_are_the_first_targets_alone():
    action = area_action(replace(mage("mana"), defender_successes=7), ("spells", 0), CROWD)
    outcome = cast(action, 4, 4, 5, 5, 6, 6, 3, 4)
    assert [each.resisted for each in outcome.singles] == [7, 3, 9]
    assert [row.label for row in report(outcome).rows] == ["Casting", "Plain", "Strong", "Drain"]


def test_a_spell_that_was_stored_without_an_area_goes_by_its_name():
    stored = ({"name": name, "kind": "elemental"} for name in ("Fireball", "Flamethrower", "Zap"))
    assert [msgspec.convert(each, Spell).is_area for each in stored] == [True, False, False]
    assert not Spell("Fireball", kind="elemental", area=False).is_area


def test_a_spell_without_a_target_gives_its_successes():
    outcome = cast(spell("other"), 4, 4, 3, 4)
    assert (report(outcome).headline, outcome.touches_target) == ("5 successes · Light drain", False)


def test_odds_equal_enumeration_of_the_roller():
    action, hurt = action_for(mage("healing", force=4), ("spells", 0), Sheet(physical=3)), Sheet(stun=7)
    assert_same_odds(healing_odds(action), *enumerate_rolls(lambda dice: roll(action, dice).healed))
    drain = drain_odds(action.drain)
    assert_same_odds(drain, *enumerate_rolls(lambda dice: roll(action, dice).drain_level or "none"))
    out, _ = enumerate_rolls(lambda dice: roll(action, dice).roller_after(hurt).is_out)
    assert chance_to_drop(drain, hurt.wounds, stun=True) == pytest.approx(out[True])


def test_a_spell_fails_as_often_as_its_casting_test():
    assert wound_odds(spell("elemental"))["miss"] == pytest.approx(3 / 36)  # 2 or 3 on the dice, at −3


def test_the_command_casts_the_pages_manabolt(qdr):
    answer = qdr("2d6", "spell", *MANABOLT, "--dice", "4,4,5,5,3,4", "--json")
    assert answer == {"successes": 5, "level": "D", "drain_level": "L"}


def test_the_commands_armor_situation_and_magic(qdr):
    words = ("2d6", "spell", *MANABOLT)
    assert qdr(*words, "--armor", 3, "--dice", "4,4,5,5,3,4", "--json")["level"] == "S"
    failed = qdr(*words, "--situation", -5, "--dice", "4,4,3,4", "--json")
    assert failed == {"successes": 0, "level": None, "drain_level": "L"}
    assert "Drain: 1 box of Physical" in qdr(*words, "--magic", 5, "--dice", "4,4,5,5,3,4")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--drain", "x"), "not a drain code"),
        (("--force", 0), "--force must be"),
        (("--dice", "4,4"), "Too few"),
    ],
)
def test_the_command_names_what_is_wrong(qdr, words, cause):
    assert cause in qdr("2d6", "spell", *MANABOLT, *words, fails=True)
