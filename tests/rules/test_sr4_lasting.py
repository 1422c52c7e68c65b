"""Spells that help, drugs, and the statuses that they leave."""

import pytest
from msgspec.structs import replace

from qdr_desktop.dice import TypedDice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.commands import AimAt, Hide, Join, Leave, Next, Reset, Roll
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.view import roll_view, view
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.gaps import Gap
from qdr_desktop.rules.sr4.characters.spells import Spell, SustainingFocus
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.combatants.base import LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.rolls.odds import odds_of
from tests.support.fights import MAGE, TARGET, action, duel, gunner, join, sent
from tests.support.turns import begun, chosen, done, rolled


def helpful(spell_id, name, category, drain):
    return Spell(id=spell_id, name=name, category=category, sustained=True, drain_code=f"(F/2){drain:+}")


HELPER = replace(
    MAGE,
    reaction=4,
    spells=(
        helpful("reflexes", "Increase Reflexes", "health", 2),
        helpful("armor", "Armor", "manipulation", 3),
        helpful("sense", "Combat Sense", "detection", 2),
        helpful("attribute", "Increase [Attribute] (BOD)", "health", -2),
        helpful("astral", "Astral Armor", "manipulation", 3),
    ),
)


def party(caster=HELPER, friend=TARGET):
    """The caster is 1, an enemy with a gun 2, and the friend 3."""
    return join(duel(caster, gunner()), "F", friend, "runners")


def cast(fight, spell, hits, force=5, on=1):
    fight = sent(chosen(fight, "spell", spell), commands.Declare(1, {"force": force}), AimAt(on))
    return rolled(fight, {"attack/1": hits, "defence/2": 0, "drain/1": 9}).applied()


def shot_at(fight, who):
    return action(sent(fight, commands.Declare(2, {"target": who})), 2).targets[0]


def test_the_example_of_increase_reflexes():
    fight = sent(chosen(party(), "spell", "reflexes"), commands.Declare(1, {"force": 3}))
    assert action(fight).drain.value == 3
    me = cast(fight, "reflexes", 5, force=3).combatants[1]
    assert (me.initiative, me.passes, me.character.reaction, me.notes()) == (
        9,
        3,
        4,
        ("Increase Reflexes +2",),
    )
    assert (me.state.character, me.skill_pool("Spellcasting").size) == (HELPER, 8)


def test_increase_reflexes_takes_the_best_of_itself_and_an_implant():
    wired = Character(reaction=4, passes=2)
    friend = cast(party(friend=wired), "reflexes", 4, on=3).combatants[3]
    assert (friend.initiative, friend.passes) == (9, 4)


def test_the_odds_of_increase_reflexes_need_two_hits():
    nothing = (2 / 3) ** 10 + 10 / 3 * (2 / 3) ** 9
    assert odds_of(action(chosen(party(), "spell", "reflexes"))).success == pytest.approx(1 - nothing)


@pytest.mark.parametrize(
    "ending",
    [
        commands.SetSustained(1, 0),
        commands.SetBoxes(1, "stun", 11),
        commands.EndStatus(3, "boost armor"),
        Leave(1),
    ],
)
def test_armor_on_a_friend_ends_for_both(ending):
    fight = cast(party(), "armor", 3, on=3)
    assert (shot_at(fight, 3).armor, fight.combatants[1].notes()) == (11, ("sustains Armor → F",))
    fight = sent(fight, ending)
    assert shot_at(fight, 3).armor == 8
    assert not any(each.statuses for each in fight.combatants.values())


def test_combat_sense_helps_defence_and_surprise():
    fight = cast(party(), "sense", 3, on=3)
    assert shot_at(fight, 3).defence.size == 4 + 3
    assert action(chosen(fight, "surprise")).watchers[2].pool.size == 7 + 3


@pytest.mark.parametrize(("body", "force", "raised", "boxes"), [(4, 4, 8, 12), (4, 3, 4, 10), (8, 8, 9, 13)])
def test_increase_attribute_needs_the_force_and_stops_at_the_maximum(body, force, raised, boxes):
    friend = cast(party(friend=Character(body=body)), "attribute", 4, force, on=3).combatants[3]
    assert (friend.character.body, friend.tracks[0].boxes, friend.sheet.body) == (raised, boxes, body)


def test_mending_a_gap_does_not_write_a_boost_into_the_sheet():
    fight = sent(cast(party(), "armor", 3), commands.FillGap(1, Gap("tradition"), "charisma"))
    me = fight.combatants[1]
    assert (me.state.character.ballistic, me.character.ballistic, me.character.drain_attribute) == (
        0,
        3,
        "charisma",
    )


def test_a_focus_holds_one_spell_of_its_category_and_force():
    def penalty(fight):
        return fight.combatants[1].skill_pool("Spellcasting").size - 10

    fight = party(replace(HELPER, sustaining_foci=(SustainingFocus("manipulation", 4),)))
    assert penalty(cast(fight, "armor", 2, force=5)) == -2
    assert penalty(cast(fight, "reflexes", 2, force=4)) == -2
    assert penalty(fight := cast(fight, "armor", 2, force=4)) == 0
    assert penalty(cast(fight, "astral", 2, force=4, on=2)) == -2


def test_kamikaze_gives_its_benefit_at_once_and_takes_its_toll():
    fight = sent(chosen(duel(Character()), "drug", drug="kamikaze"), Roll(), dice=TypedDice([4]))
    me = sent(fight, commands.SetBoxes(1, "physical", 5)).combatants[1]
    assert (me.character.strength, me.passes, me.wound_modifier, me.notes()) == (5, 2, 0, ("Kamikaze",))
    me = sent(fight, commands.EndStatus(1, "drug kamikaze")).combatants[1]
    assert (me.character.strength, me.character.reaction, me.passes, me.condition.stun) == (3, 2, 1, 6)
    assert me.character.willpower == 3 - 1


def test_the_crash_after_jazz_costs_two_dice():
    fight = sent(chosen(duel(gunner()), "drug", drug="jazz"), Roll(), dice=TypedDice([4]))
    crashed, sober = sent(fight, commands.EndStatus(1, "drug jazz")), duel(gunner())
    assert [each.combatants[1].skill_pool("Perception").size for each in (sober, crashed)] == [2, 0]


def test_psyche_eases_sustaining():
    fight = cast(done(party(), "drug", drug="psyche"), "armor", 2)
    assert (fight.combatants[1].skill_pool("Spellcasting").size, fight.combatants[1].character.logic) == (
        9,
        5,
    )


def test_a_status_of_the_game_masters_own_counts_and_ends_by_itself():
    fight = sent(begun(duel(gunner())), commands.AddOwnStatus(1, " Tear  gas ", -3, 2))
    assert (action(fight).pool.size, fight.combatants[1].notes()) == (9, ("Tear gas, 2 turns",))
    fight = sent(fight, Next(), Next())
    assert fight.combatants[1].notes() == ("Tear gas, 1 turn",)
    assert sent(fight, Next(), Next()).combatants[1].notes() == ()


def test_owned_grenades_run_out_and_are_not_reloaded():
    grenade = Weapon(
        id="g", name="Frag", skill="Throwing Weapons", damage="2P (-1/m)", range_class="grenade", capacity=1
    )
    fight = sent(chosen(duel(Character(weapons=(grenade,))), "weapon", "g"), Roll()).applied()
    with pytest.raises(InputError, match="none is left"):
        action(sent(fight, commands.Reload(1, "g")))


@pytest.mark.parametrize("ending", [Leave(1), Reset()])
def test_a_spell_on_somebody_of_the_library_ends_with_a_caster_of_the_fight_alone(ending):
    fight = Sr4Fight.of(duel(HELPER, gunner()).state, {7: LibraryCharacter(TARGET, Condition())})
    fight = sent(fight, Join([NewCombatant("F", CombatantState(group_id=7))], "runners"))
    fight = cast(fight, "armor", 3, on=3)
    assert len(fight.library[7].condition.statuses) == 1
    assert sent(fight, ending).library[7].condition.statuses == ()


def test_the_players_do_not_read_a_hidden_subjects_name():
    fight = sent(cast(party(), "armor", 3, on=3), Hide([3], hidden=True))
    library = {7: LibraryCharacter(HELPER, fight.combatants[1].condition)}
    fight = fight.with_library(library).with_stored([1], group_id=7, character=None, condition=None)
    fight = fight.with_library({**library, 8: LibraryCharacter(TARGET, Condition())})
    fight = fight.with_stored([3], group_id=8, character=None, condition=None)
    assert view(fight, "players").rows[0].vitals.notes == ("sustains Armor",)


@pytest.mark.parametrize(
    ("drug", "hours", "perception"),
    [("cram", 12 - 4, 0), ("nitro", 0, 2), ("novacoke", 10 - 4, 1), ("psyche", 12 - 4, 0)],
)
def test_how_long_a_drug_lasts_and_what_it_adds_to_perception(drug, hours, perception):
    taking = action(chosen(duel(Character(body=4)), "drug", drug=drug))
    assert (taking.hours, sum(each.dice for each in taking.status.modifiers)) == (hours, perception)


def test_a_die_gives_a_drug_ten_minutes_a_pip():
    fight, (event, *_rest) = step(chosen(duel(Character()), "drug", drug="jazz"), Roll(), TypedDice([4]))
    report = roll_view(event.outcome, fight.state)
    assert "40 minutes" in f"{report.headline} {report.detail}"
