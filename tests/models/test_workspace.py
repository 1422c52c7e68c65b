"""The models, with no widget."""

import csv
import sys

import pytest

from qdr_desktop.errors import InputError
from qdr_desktop.formula.bag import Variable
from qdr_desktop.models.session.preset_actions import PresetActions
from qdr_desktop.storage.log import log


def layout(workspace):
    library = workspace.library
    return [
        (g.name, [(p.name, p.favourite, p.data) for p in library.presets.values() if p.group_id == g.id])
        for g in library.groups.values()
    ]


def preset(workspace, name):
    return next(each for each in workspace.library.presets.values() if each.name == name)


def test_one_gesture_is_one_undo_step_and_a_roll_is_none(workspace):
    tab, history = workspace.tab("sr4"), workspace.history
    for pool in (1, 12):
        tab.set("pool", pool, merge=True)
    tab.roll()
    tab.set("pool", 3, merge=True)
    pools = [(step(), tab.value.pool)[1] for step in (history.undo, history.undo, history.redo)]
    assert (pools, history.count(), workspace.log.rowCount()) == ([12, 8, 12], 2, 1)


def test_loading_over_unsaved_edits_can_be_undone(workspace):
    tab = workspace.tab("sr4")
    workspace.load(preset(workspace, "Pistols"))
    assert not tab.modified
    tab.set("modifier", -2)
    assert tab.modified
    workspace.load(preset(workspace, "Perception"))
    workspace.history.undo()
    assert (tab.preset.name, tab.value.pool, tab.value.modifier) == ("Pistols", 9, -2)


EDITS = {
    "rename": lambda w, actions, one: actions.rename(one, "Guns"),
    "duplicate": lambda w, actions, one: actions.duplicate(one),
    "reorder": lambda w, actions, one: actions.shift(one, 1),
    "move": lambda w, actions, one: actions.drop(one.id, preset(w, "Attack").id, False),
    "delete": lambda w, actions, one: actions.delete(one),
    "take a favourite's number": lambda w, actions, one: actions.set_favourite(one, 2),
    "overwrite": lambda w, actions, one: w.tab("sr4").save("Kestrel (example)", one.name),
    "delete a group": lambda w, actions, one: actions.delete(actions.row(one.group_id)),
    "duplicate a group": lambda w, actions, one: actions.duplicate(actions.row(one.group_id)),
    "reorder groups": lambda w, actions, one: actions.shift(actions.row(one.group_id), 1),
}


@pytest.mark.parametrize("edit", EDITS)
def test_every_edit_of_the_library_can_be_undone(workspace, edit):
    before = layout(workspace)
    EDITS[edit](workspace, PresetActions(workspace), preset(workspace, "Pistols"))
    after = layout(workspace)
    assert after != before
    for step, expected in ((workspace.history.undo, before), (workspace.history.redo, after)) * 2:
        step()
        assert layout(workspace) == expected


def test_order_survives_many_moves_into_one_gap(workspace):
    actions = PresetActions(workspace)
    for name in ("Infiltration", "Perception") * 40:
        actions.drop(preset(workspace, name).id, preset(workspace, "Pistols").id, True)
    assert [name for name, *_ in layout(workspace)[0][1]][:4] == [
        "Pistols",
        "Perception",
        "Infiltration",
        "Resist damage",
    ]


def test_a_taken_name_is_refused(workspace):
    with pytest.raises(InputError, match="taken"):
        PresetActions(workspace).rename(preset(workspace, "Pistols"), "Perception")


def test_the_examples_all_roll_and_stay_away_once_deleted(open_workspace):
    workspace = open_workspace()
    for example in list(workspace.library.presets.values()):
        workspace.load(example, roll=True)
    assert workspace.log.rowCount() == len(workspace.library.presets) > 0
    for group in list(workspace.library.groups.values()):
        PresetActions(workspace).delete(group)
    assert layout(open_workspace()) == []


def test_it_reopens_as_it_was_left_even_without_closing(open_workspace, qtbot):
    crashed = open_workspace()
    crashed.tab("shot").set("aim", 12.5)
    crashed.load(preset(crashed, "Fireball"))
    qtbot.waitUntil(lambda: crashed.store.database.setting("tab", "") == "formula")
    again = open_workspace()
    assert (again.current, again.tab("shot").value.aim, again.tab("formula").preset.name) == (
        "formula",
        12.5,
        "Fireball",
    )


def test_a_roll_is_stored_before_it_is_shown(workspace, qdr):
    tab, seen = workspace.tab("sr4"), []
    tab.result_changed.connect(lambda: seen.extend(qdr("log", "--json")))
    tab.roll()
    assert [entry["text"] for entry in seen] == [tab.report.text]


def test_edge_changes_the_log_entry_and_costs_whoever_rolled(workspace, qdr):
    tab = workspace.tab("sr4")
    workspace.load(pistols := preset(workspace, "Pistols"))
    tab.set("pool", 6)
    tab.set_typed_dice("5,5,6,2,3,4")
    tab.roll()
    tab.choose_group(None)
    tab.set_typed_dice("5,6,2")
    tab.spend_edge("reroll")
    (entry,) = qdr("log", "--json")
    assert entry["text"].startswith("5 hits")
    assert workspace.log.entry(0).dice == "[5,5,6,2,3,4,5,6,2]"
    assert (
        workspace.library.contents(pistols.group_id).standing.edge_left,
        tab.contents.standing.edge_left,
        tab.edge_uses,
    ) == (2, 3, [])
    assert "Kestrel (example) · Pool 6: 5 hits" in tab.result_text()
    assert "[5!,5!,6!,5!,6!,2] = 5" in tab.result_text()


def test_a_sheet_from_the_log_keeps_its_preset_and_todays_wounds(workspace):
    tab = workspace.tab("2d6")
    saved = tab.save("Gang", "Boss")
    tab.roll()
    tab.set_wounds(stun=3)
    tab.new_sheet()
    workspace.load_entry(tab.entry)
    assert (tab.preset.id, tab.value.stun, tab.value.name) == (saved.id, 3, "Street mage")


def test_a_moved_preset_rolls_with_its_new_owners_wounds(workspace):
    tab = workspace.tab("sr4")
    moved = tab.save("Hurt", "Shotgun")
    tab.set_physical(3)
    PresetActions(workspace).drop(moved.id, preset(workspace, "Pistols").group_id, True)
    tab.roll()
    assert len(tab.outcome.last.tally.throws) == 8


def test_a_character_left_by_way_of_a_preset_comes_back_as_it_was(workspace):
    tab = workspace.tab("sr4")
    mine = tab.save("Samurai", "Blades")
    tab.set("modifier", -2)
    workspace.load(preset(workspace, "Pistols"))
    tab.choose_group(mine.group_id)
    assert (tab.preset.name, tab.value.modifier) == ("Blades", -2)


def test_the_player_starts_afresh_when_the_target_moves(workspace):
    tab = workspace.tab("shot")
    tab.estimate()
    tab.roll()
    assert (tab.has_estimated, bool(tab.player_report)) == (True, True)
    tab.place_target(40.0, 0)
    assert (tab.has_estimated, tab.player_report) == (False, None)


def test_a_dozen_characters_keep_their_state(open_workspace):
    workspace = open_workspace()
    tab = workspace.tab("sr4")
    for number in range(12):
        PresetActions(workspace).add_group(f"Ganger {number}")
        tab.set("pool", number)
        tab.set_physical(number)
    tab.choose_group(None)
    workspace.close()
    tab = open_workspace().tab("sr4")
    for number, group in enumerate(list(tab.library.groups)[-12:]):
        tab.choose_group(group)
        assert (tab.value.pool, tab.condition.physical) == (number, number)


def test_the_tables_glitch_rule_outlasts_a_preset(workspace):
    workspace.tab("sr4").set("glitch_rule", "first_throws")
    workspace.load(preset(workspace, "Pistols"))
    assert (workspace.tab("sr4").value.glitch_rule, workspace.tab("sr4").modified) == ("first_throws", False)


def test_slow_odds_run_aside_and_are_dropped_for_the_next(workspace, qtbot):
    tab = workspace.tab("formula")
    tab.set("formula", "rak(1d100,200,100)")
    assert tab.odds.busy
    tab.set("formula", "2d6")
    workspace.services.worker.waitForDone()
    qtbot.wait(20)
    assert tab.odds.value.totals.mean == pytest.approx(7)


def test_what_has_no_odds_still_rolls(workspace, qtbot):
    tab = workspace.tab("formula")
    tab.set("formula", "3d1000000000")
    qtbot.waitUntil(lambda: "500 MB" in tab.odds.refusal)
    tab.roll()
    assert int(tab.report.headline) >= 3


def test_the_log_is_searched_and_paged_across_slices(workspace, qtbot, monkeypatch):
    monkeypatch.setattr(log, "SLICE", 7)
    tab, listed = workspace.tab("2d6"), workspace.log
    for number in range(230):
        tab.set("name", "Ärger 100%" if number % 50 == 0 else "Plain")
        tab.roll()
    listed.set_query("äRGER %")
    qtbot.waitUntil(lambda: not listed.searching)
    assert [listed.entry(row).id for row in range(listed.rowCount())] == [201, 151, 101, 51, 1]
    listed.set_query("")
    qtbot.waitUntil(lambda: not listed.searching)
    assert listed.rowCount() == 100
    while listed.canFetchMore():
        listed.fetchMore()
        qtbot.waitUntil(lambda: not listed.searching)
    assert [listed.entry(row).id for row in range(listed.rowCount())] == list(range(230, 0, -1))


def test_clearing_the_log_can_be_undone_until_the_window_closes(open_workspace, qdr):
    workspace = open_workspace()
    workspace.tab("sr4").roll()
    workspace.log.clear()
    workspace.tab("sr4").roll()
    assert len(qdr("log", "--json")) == 1
    workspace.history.undo()
    assert (workspace.log.rowCount(), len(qdr("log", "--json", "--last", 1))) == (2, 1)
    workspace.history.redo()
    workspace.close()
    assert open_workspace().store.database.rows("SELECT count(*) FROM log") == [(1,)]


def test_exported_and_copied_names_stay_text(workspace, tmp_path):
    tab = workspace.tab("sr4")
    tab.save("=1+1", "*x*")
    tab.roll()
    workspace.export_log(tmp_path / "log.csv")
    with (tmp_path / "log.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["'=1+1 · *x*"]
    assert workspace.log.text(tab.entry, markdown=True).startswith(r"**=1+1 · \*x\*: ")
    workspace.export_log(tmp_path / "log.txt")
    assert tab.dice_text in (tmp_path / "log.txt").read_text(encoding="utf-8")


def test_an_unexpected_exception_is_logged_and_shown(workspace, home, capsys):
    from qdr_desktop.app import report_exception

    try:
        raise KeyError("boom")
    except KeyError:
        report_exception(workspace, *sys.exc_info())
    assert "boom" in workspace.messages[-1]
    assert "Traceback" in (home / "errors.log").read_text(encoding="utf-8")


def test_edge_that_is_spent_after_the_log_was_cleared_is_logged(workspace):
    tab = workspace.tab("sr4")
    tab.roll()
    workspace.log.clear()
    tab.spend_edge("after")
    assert workspace.log.rowCount() == 1


def test_a_formula_brings_its_variables_into_the_group_that_it_is_saved_in(workspace):
    tab = workspace.tab("formula")
    tab.choose_group(None)
    for place, variable in enumerate((Variable("prof", 3), Variable("unused"), Variable("str", 9))):
        tab.put_variable(place, variable)
    tab.set("formula", "2d10+prof+str")
    tab.save("Dice bag (example)", "Mine")
    assert (tab.error, tab.bag.values) == (None, {"str": 3, "lvl": 4, "prof": 3})
    workspace.history.undo()
    assert (
        "prof"
        not in workspace.library.contents(
            workspace.library.stored.group_named("Dice bag (example)").id
        ).bag.values
    )


def test_a_roll_with_edge_is_marked_only_on_the_chart_with_edge(workspace):
    tab = workspace.tab("sr4")
    tab.set("edge_before", True)
    tab.roll()
    assert (tab.value.edge_before, tab.setup.test.edge_before, tab.last_hits) == (False, True, 2)
    tab.set("threshold", 1)
    assert (tab.setup.test.edge_before, tab.last_hits) == (False, None)
