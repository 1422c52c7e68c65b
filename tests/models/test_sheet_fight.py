"""A fight between 2D6 sheets: SR3's order, and whose wounds are whose."""

import pytest
from msgspec.structs import replace

from qdr_desktop.rules.fight.commands import Apply, ChooseActor, Join, Leave, Next, RollInitiative, TypeScore
from qdr_desktop.rules.sr2d6.fight_commands import Choose, Declare, SetPassCost, SetWounds
from qdr_desktop.rules.sr2d6.sheet import Sheet, Skill, Spell, Weapon
from qdr_desktop.storage.kinds.kind_fight import KIND

KAI = Sheet(
    "Kai",
    quickness=6,
    reaction=9,
    initiative_dice=3,
    skills=(Skill("Pistols", 4, "quickness"),),
    weapons=(Weapon("Gun", "Pistols", "9M"),),
)
WISP = Sheet(
    "Wisp",
    body=4,
    ballistic=5,
    willpower=6,
    magic=6,
    skills=(Skill("Sorcery", 6, "willpower"),),
    spells=(Spell("Manabolt", 6, "S", "(DL)", "mana"), Spell("Heal", 4, "M", "(DL)", "healing")),
)
KAI_ID, WISP_ID = 1, 2


def preset_of(workspace, name):
    return next(preset for preset in workspace.library.presets.values() if preset.name == name)


def add(fight, name, side, size=1):
    fight.add(Join([each for each in fight.game.newcomers() if each.name == name], side, size=size))


def roll(fight, faces):
    fight.set_typed_dice(faces)
    fight.roll()
    assert not fight.error


def boxes(fight):
    """Each one's Physical and Stun."""
    return {row.entry.name: tuple(track.filled for track in row.vitals.tracks) for row in fight.overview.rows}


def start(fight, *scores):
    for who, score in enumerate(scores, 1):
        fight.send(TypeScore(who, score))
    fight.send(RollInitiative())


def walk_turn(fight):
    actions, turn = [], fight.value.order.turn
    while fight.value.order.turn == turn:
        actions += [(row.entry.name, row.vitals.score) for row in fight.overview.rows if row.acting]
        fight.send(Next())
    return actions


@pytest.fixture
def fight(workspace):
    """Kai against Wisp."""
    sheets, fight = workspace.tab("2d6"), workspace.tab("fight")
    fight.new_fight("sr2d6")
    for sheet, side in ((KAI, "runners"), (WISP, "opposition")):
        sheets.load(sheet, None)
        sheets.save("Table", sheet.name)
        add(fight, sheet.name, side)
    return fight


def test_initiative_is_reaction_and_the_dice_less_the_wounds(fight):
    fight.send(SetWounds(KAI_ID, {"stun": 3}))
    fight.send(RollInitiative())
    *kais_dice, wisps_die = fight.shown.dice
    scores = {row.entry.name: row.vitals.score for row in fight.overview.rows}
    assert (len(kais_dice), scores) == (3, {"Kai": 9 + sum(kais_dice) - 2, "Wisp": 3 + wisps_die})


@pytest.mark.parametrize(
    ("scores", "actions"),
    [
        ((21, 11), [("Kai", 21), ("Wisp", 11), ("Kai", 11), ("Wisp", 1), ("Kai", 1)]),
        ((10, 20), [("Wisp", 20), ("Kai", 10), ("Wisp", 10)]),
        ((0, 4), [("Wisp", 4), ("Kai", 0)]),
    ],
)
def test_each_pass_takes_ten_off(fight, scores, actions):
    start(fight, *scores)
    assert walk_turn(fight) == actions


def test_a_tie_goes_to_the_higher_reaction_and_the_cost_of_a_pass_can_be_changed(workspace, fight):
    workspace.library.change_state(
        preset_of(workspace, "Wisp").id, "", lambda sheet: replace(sheet, reaction=10)
    )
    fight.send(SetPassCost(7))
    start(fight, 8, 8)
    assert walk_turn(fight) == [("Wisp", 8), ("Kai", 8), ("Wisp", 1), ("Kai", 1)]


def test_a_wound_lowers_the_score_at_once_and_can_cost_a_pass(fight):
    start(fight, 13, 12)
    roll(fight, "4 4 4 4")  # Serious: −3
    assert walk_turn(fight) == [("Kai", 13), ("Wisp", 9), ("Kai", 3)]


def test_the_odds_are_those_of_the_two_sheets(fight):
    attack, resistance = fight.game.planned.action.checks
    assert (attack.modifier, resistance.modifier) == (-4, -2 - 5)


def test_wound_and_drain_reach_both_sheets_as_one_step_to_undo(workspace, fight):
    start(fight, 5, 9)
    roll(fight, "4 4 5 5 3 4")
    assert (fight.result_name, fight.report.headline) == (
        "Wisp: Manabolt at Kai",
        "Deadly wound · Light drain",
    )
    assert [[track.coming for track in row.vitals.tracks] for row in fight.overview.rows] == [[0, 1], [10, 0]]
    fight.send(Apply())
    assert (preset_of(workspace, "Kai").state.physical, workspace.tab("2d6").value.stun) == (10, 1)
    assert [row.vitals.notes for row in fight.overview.rows] == [("−1",), ("down",)]
    workspace.history.undo()
    assert (boxes(fight), fight.shows_waiting) == ({"Wisp": (0, 0), "Kai": (0, 0)}, True)


def test_a_squad_has_wounds_of_its_own_and_the_next_one_becomes_the_target(workspace, fight):
    fight.send(Leave(WISP_ID))
    add(fight, "Wisp", "opposition", size=2)
    fight.aim_at(4)
    roll(fight, "6 6 1 1")
    fight.send(Apply())
    assert boxes(fight) == {"Kai": (0, 0), "Wisp 1": (0, 0), "Wisp 2": (10, 0)}
    assert (preset_of(workspace, "Wisp").state.physical, fight.fight.target_id) == (0, 3)
    fight.reset()
    assert boxes(fight)["Wisp 2"] == (0, 0)


def test_a_healer_picks_the_worst_hurt_friend_and_the_situation_stays_behind(fight):
    add(fight, "Kai", "opposition")
    fight.send(SetWounds(3, {"physical": 7}))
    fight.send(ChooseActor(WISP_ID))
    fight.send(Declare({"situation": -4, "force": 2}))
    fight.send(Choose(("spells", "Heal", 0)))
    roll(fight, "5 5 6 6")
    fight.send(Apply())
    assert (fight.result_name, boxes(fight)["Kai 2"]) == ("Wisp: Heal on Kai 2", (3, 0))


def test_rolling_a_healing_spell_again_does_not_aim_the_next_attack_at_the_patient(workspace, fight):
    add(fight, "Kai", "opposition")
    fight.send(SetWounds(3, {"physical": 1}))
    fight.send(ChooseActor(WISP_ID))
    fight.send(Choose(("spells", "Heal", 0)))
    roll(fight, "5 5 6 6")
    fight.send(Apply())
    workspace.load_entry(workspace.log.entry(0), roll=True)
    assert fight.result_name == "Wisp: Heal on Kai 2"
    fight.send(Choose(("spells", "Manabolt", 0)))
    assert fight.fight.target_id == KAI_ID


def test_a_deleted_sheet_gives_a_message_and_no_roll(workspace, fight):
    workspace.library.perform("Delete", lambda library: library.delete(preset_of(workspace, "Wisp")))
    fight.roll()
    assert ("sheet of Wisp is gone" in str(fight.error), fight.entry) == (True, None)
    workspace.history.undo()
    roll(fight, "1 1")


def test_unsaved_changes_to_a_sheet_are_noticed(workspace, fight):
    sheets, wisp = workspace.tab("2d6"), fight.fight.combatants[WISP_ID]
    sheets.select(("spells", 1))
    assert not fight.game.has_unsaved_changes(wisp)
    sheets.set("body", 9)
    assert fight.game.has_unsaved_changes(wisp)
    workspace.load(preset_of(workspace, "Kai"))
    assert fight.game.has_unsaved_changes(wisp)


def test_a_waiting_result_survives_a_restart(workspace, fight, open_workspace):
    start(fight, 13, 12)
    roll(fight, "4 4 4 4")
    workspace.close()
    again = open_workspace().tab("fight")
    again.send(Next())
    assert (boxes(again)["Wisp"], again.fight.acting) == ((6, 0), WISP_ID)


def test_roll_again_aims_at_the_same_target(workspace, fight):
    add(fight, "Wisp", "opposition")
    roll(fight, "1 1")
    fight.send(Apply())
    fight.aim_at(3)
    workspace.load_entry(workspace.log.entry(0), roll=True)
    assert (fight.result_name, workspace.log.rowCount()) == ("Kai: Gun at Wisp", 2)


def test_players_do_not_see_the_oppositions_test(fight):
    roll(fight, "4 4 4 4")
    report = KIND.view(fight.shown, "chat_without_opposition")
    assert (report.headline, [row.label for row in report.rows]) == ("Serious wound", ["Attack"])
    assert "Resistance" not in report.text


@pytest.mark.parametrize("group", [None, "Fights"])
def test_an_exported_fight_plays_elsewhere_with_its_sheets_or_without(
    workspace, fight, open_workspace, tmp_path, group
):
    fight.send(SetWounds(WISP_ID, {"stun": 2}))
    fight.save("Fights", "Duel")
    workspace.export_file(tmp_path / "out.qdrpresets", group)
    other = open_workspace(tmp_path / "elsewhere")
    other.import_files([tmp_path / "out.qdrpresets"])
    other.load(preset_of(other, "Duel"))
    roll(other.tab("fight"), "4 4 4 4")
    other.tab("fight").send(Apply())
    assert boxes(other.tab("fight"))["Wisp"] == (6, 2)
    saved = [each.state.physical for each in other.library.presets.values() if each.name == "Wisp"]
    assert saved == ([] if group else [6])
