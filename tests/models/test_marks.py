import csv

import pytest


@pytest.fixture
def pool(workspace):
    tab = workspace.tab("sr4")
    tab.choose_group(None)
    tab.set("pool", 3)
    tab.set_typed_dice("6 5 2")
    tab.roll()
    return tab


def test_a_mark_shows_on_the_tab_in_the_log_and_in_its_exports(workspace, pool, tmp_path):
    log = workspace.log
    log.mark(pool.entry, "discarded")
    assert pool.report.headline == log.shown(0).headline == "Discarded: 2 hits"
    assert pool.result_text(markdown=True).startswith("**Pool 3: Discarded: 2 hits**")
    log.export(tmp_path / "log.csv")
    head, row = csv.reader((tmp_path / "log.csv").read_text("utf-8-sig").splitlines(keepends=True))
    assert head == ["time", "kind", "name", "result", "working", "dice"]
    assert row[3] == "Discarded: 2 hits"
    log.set_query("discarded")
    assert log.rowCount() == 1
    log.mark(pool.entry, "")
    assert (pool.report.headline, log.rowCount()) == ("2 hits", 0)


def test_a_mark_outlasts_edge_and_reaches_another_window(workspace, pool, open_workspace):
    other = open_workspace()
    other.show_entry(other.log.entry(0))
    workspace.log.mark(pool.entry, "rolled_again")
    other.store.poll()
    assert other.tab("sr4").report.headline == "Replaced: 2 hits"
    pool.set_typed_dice("5")
    pool.spend_edge("reroll")
    assert workspace.log.shown(0).headline == "Replaced: 3 hits"


@pytest.mark.parametrize(("mark", "after_undo"), [("discarded", ""), ("", "undone")])
def test_a_mark_follows_undo_and_redo(workspace, pool, mark, after_undo):
    workspace.log.mark_with_undo(pool.entry, mark, after_undo=after_undo)
    workspace.history.undo()
    assert workspace.log.entry(0).mark == after_undo
    workspace.history.redo()
    assert workspace.log.entry(0).mark == mark


def test_marking_brings_no_cleared_roll_back(workspace, pool):
    workspace.log.clear()
    workspace.log.mark(pool.entry, "undone")
    assert workspace.log.rowCount() == 0


def test_a_quick_modifier_is_undone_and_redone_in_the_same_entry(workspace):
    tab = workspace.tab("formula")
    tab.set("formula", "2d6")
    tab.set_typed_dice("3 4")
    tab.roll()
    for modifier in tab.read_modifiers("+1 +2"):
        tab.add_to_roll(modifier)
    history, seen = workspace.history, []
    for move in (history.undo, history.undo, history.redo, history.redo):
        move()
        seen.append((tab.report.headline, workspace.log.shown(0).headline))
    assert seen == [("8", "8"), ("7", "7"), ("8", "8"), ("10", "10")]
    assert (workspace.log.rowCount(), tab.value.formula) == (1, "2d6")
