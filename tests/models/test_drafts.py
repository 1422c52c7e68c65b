"""Nothing that was typed into a document is dropped."""

import pytest

from qdr_desktop.errors import InputError
from tests.support.common import preset_named


@pytest.fixture
def tab(workspace):
    """Holds the sheet "Second", and "First" is saved too."""
    sheet = workspace.tab("2d6")
    for name in ("First", "Second"):
        sheet.save("Gang", name)
    return sheet


def test_a_change_waits_while_another_sheet_is_looked_at_and_across_a_restart(workspace, tab, open_workspace):
    tab.set("body", 9)
    workspace.load(preset_named(workspace, "First"))
    assert (tab.value.body, tab.modified) == (4, False)
    workspace.close()
    again = open_workspace()
    again.load(preset_named(again, "Second"))
    tab = again.tab("2d6")
    assert (tab.value.body, tab.modified, tab.preset.state.body) == (9, True, 4)
    tab.revert()
    assert (tab.value.body, tab.modified) == (4, False)
    again.history.undo()
    assert tab.value.body == 9


def test_a_dropped_or_saved_change_does_not_come_back(workspace, tab):
    for body, finish, expected in ((9, tab.revert, 4), (8, lambda: tab.save("Gang", "Second"), 8)):
        tab.set("body", body)
        for name in ("First", "Second"):
            workspace.load(preset_named(workspace, name))
        finish()
        for name in ("First", "Second"):
            workspace.load(preset_named(workspace, name))
        assert (tab.value.body, tab.modified) == (expected, False)


def test_a_sheet_that_was_never_saved_is_put_away_and_its_rolls_find_it(workspace, tab):
    tab.new_sheet()
    tab.set("name", "Newcomer")
    tab.roll()
    tab.set("body", 9)
    workspace.load(preset_named(workspace, "First"))
    kept = preset_named(workspace, "Newcomer")
    assert (workspace.library.groups[kept.group_id].name, kept.state.body) == ("Unsaved", 9)
    workspace.load_entry(workspace.log.entry(0))
    assert (tab.preset, tab.value.body) == (kept, 9)


def test_putting_a_sheet_away_is_undone_with_the_load(workspace, tab):
    tab.new_sheet()
    tab.set("name", "Newcomer")
    before = len(workspace.library.presets)
    workspace.load(preset_named(workspace, "First"))
    workspace.history.undo()
    assert (tab.value.name, tab.preset, len(workspace.library.presets)) == ("Newcomer", None, before)


def test_an_untouched_sheet_is_not_put_away(workspace, tab):
    before = len(workspace.library.presets)
    tab.new_sheet()
    workspace.load(preset_named(workspace, "First"))
    assert len(workspace.library.presets) == before


def test_undoing_a_save_leaves_what_was_typed(workspace, tab):
    tab.set("body", 9)
    tab.save("Gang", "Second")
    workspace.history.undo()
    assert (tab.value.body, tab.preset.state.body, tab.modified) == (9, 4, True)
    workspace.history.redo()
    assert (tab.value.body, tab.preset.state.body, tab.modified) == (9, 9, False)


def test_a_pool_preset_comes_back_without_the_last_situation(workspace):
    tab = workspace.tab("sr4")
    first, second = (tab.save("Runner", name) for name in ("First", "Second"))
    tab.set("modifier", -2)
    for preset in (first, second):
        workspace.load(preset)
    assert tab.value.modifier == 0


def test_saving_over_another_sheet_puts_that_ones_draft_away(workspace, tab):
    tab.set("body", 6)
    workspace.load(preset_named(workspace, "First"))
    tab.set("body", 9)
    tab.save("Gang", "Second")
    workspace.store.flush()
    for name in ("First", "Second"):
        workspace.load(preset_named(workspace, name))
    assert (tab.value.body, tab.modified) == (9, False)
    seconds = [each for each in workspace.library.presets.values() if each.name == "Second"]
    assert {workspace.library.groups[each.group_id].name: each.state.body for each in seconds} == {
        "Gang": 9,
        "Unsaved": 6,
    }


def test_redoing_a_load_brings_back_the_shots_fired_since(workspace):
    scene = workspace.tab("shot")
    workspace.load(preset_named(workspace, "Catapult"))
    scene.roll()
    scene.roll()
    workspace.history.undo()
    workspace.history.redo()
    assert (scene.preset.name, len(scene.value.impacts)) == ("Catapult", 2)


def test_an_export_names_the_unsaved_changes_that_it_lacks(workspace, tab, tmp_path):
    workspace.export_file(tmp_path / "gang.qdrpresets", "Gang")
    assert "unsaved" not in workspace.messages[-1]
    tab.set("body", 9)
    workspace.export_file(tmp_path / "gang.qdrpresets", "Gang")
    assert workspace.messages[-1].endswith("It lacks the unsaved changes to “Second”.")


def test_a_value_that_could_not_be_read_again_is_not_saved(workspace, tab):
    tab.set("body", 10_000)
    with pytest.raises(InputError, match="body"):
        tab.save("Gang", "Second")
    assert preset_named(workspace, "Second").state.body == 4
