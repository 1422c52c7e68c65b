"""The player's side of the Ballistic Shot tab."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QWidget

from qdr_desktop.storage.library import arranging
from qdr_desktop.storage.library.contents import Contents
from tests.support.common import preset_named
from tests.support.scene_hands import drag, labels, unfold


@pytest.fixture
def view(player):
    return player.tab(3)


def everything_shown(window):
    readers = ("text", "toPlainText", "toolTip", "accessibleName", "accessibleDescription")
    visible = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
    return " ".join(
        getattr(widget, reader)() for widget in visible for reader in readers if hasattr(widget, reader)
    )


def test_the_player_view_never_gives_the_distance_away(player, view, window, workspace, qdr, tmp_path):
    player.type(view.form["target"], "47.3")
    view.model.save("Siege", "Gate at 47.3")
    player.keys("Ctrl+R")
    assert "47.3" in everything_shown(window)
    player.click(view.switch_view)
    pane = view.player
    player.type(pane.dice, "5 5 3 3 2 2")
    player.click(pane.fire)
    assert pane.headline.text() == "About 41\u00a0m"
    assert not pane.estimate.isVisible()
    assert not pane.corrections.along[1].isEnabled()
    player.type(pane.dice, "5 5 2 8", "Ctrl+R", "Ctrl+Shift+C")
    assert pane.headline.text() == "It fell well short, and to the left"
    player.click(pane.corrections.along[1])
    assert "You think it is about 46\u00a0m away." in pane.belief.text()
    workspace.export_log(tmp_path / "log.csv")
    workspace.export_file(tmp_path / "all.qdrpresets")
    exported = [
        path.read_text(encoding="utf-8") for path in (*tmp_path.glob("*.csv"), *tmp_path.glob("*.qdrpresets"))
    ]
    group = window.presets.item_of(view.model.preset.id).text(0)
    logged = [workspace.log.text(row_entry) for row_entry in map(workspace.log.entry, range(3))]
    seen = " ".join(
        [everything_shown(window), QApplication.clipboard().text(), qdr("log"), group, *logged, *exported]
    )
    assert "47.3" not in seen
    assert "Measure(" not in seen
    assert not any(" m" in text for text in labels(pane.map))
    player.type(window.log.filter, "47.3")
    assert workspace.log.rowCount() == 0
    player.click(view.switch_view)
    assert "47.3" in qdr("log")
    assert "Belief 46 m" in labels(view.canvas)


@pytest.mark.parametrize("estimated", [False, True])
def test_the_players_map_is_the_same_wherever_the_target_stands(player, view, estimated):
    player.click_preset("Grenade at the docks")
    player.keys("Ctrl+R")
    if estimated:
        view.model.estimate()
    player.click(view.switch_view)
    before = view.player.map.grab().toImage()
    view.model.place_target(414.7, 30)
    view.model.aim_at(414.7, 30)
    assert view.player.map.grab().toImage() == before
    assert 1 in view.player.map.drawing.marks
    assert ("You think it is here" in labels(view.player.map)) == estimated


def test_the_gm_sets_an_illusion_and_drags_the_belief(player, view):
    player.click(view.inputs.spotting.button)
    player.choose(view.form["landscape"], "Seems farther")
    player.type(view.form["dice"], "5 5 2 1 1 2")
    player.click(view.inputs.spotting_panel.estimate)
    value = view.model.value
    assert (value.illusion, value.belief, value.belief_bearing) == (
        20,
        33,
        -2.3,
    )  # 30 + 3 m, and 1 m left at 25 m
    drag(view.canvas, value.on_map(33, -2.3), (5, 12))
    value = view.model.value
    assert (value.belief, value.belief_bearing) == (value.aim, value.aim_bearing)
    assert value.on_map(value.belief, value.belief_bearing) == pytest.approx((5, 12), abs=0.3)


def test_the_players_window_masks_the_log_while_it_is_open(player, view, workspace):
    player.click(view.second_window)
    player.click(view.player_window.fire)
    player.click(view.player_window.fire)
    assert "Eb" not in workspace.log.text(workspace.log.entry(0))
    assert "Eb" in view.result.working.toPlainText()
    view.player_window.close()
    assert "Eb" in workspace.log.text(workspace.log.entry(0))


def test_saving_in_the_player_view_keeps_the_real_name(player, view, workspace):
    view.model.save("Siege", "Catapult")
    player.click(view.switch_view)
    before = len(workspace.library.presets)
    player.keys("Ctrl+S")
    player.answer()
    assert (view.model.preset.name, len(workspace.library.presets)) == ("Catapult", before)


def test_the_player_estimates_before_the_first_shot_and_only_once(player, view, window, workspace):
    workspace.told.emit("Saved “Gate at 47.3”.", True)
    player.click(view.switch_view)
    assert "47.3" not in everything_shown(window)
    player.keys("Ctrl+R")
    belief = view.model.value.belief
    assert (view.model.value.impacts, belief is None) == ((), False)
    player.keys("Ctrl+Z")
    player.click(window.log.again)
    assert (view.model.value.belief, workspace.log.rowCount()) == (belief, 1)
    player.click(view.player.fire)
    assert len(view.model.value.impacts) == 1


def test_an_estimate_comes_back_with_its_preset(player, view):
    player.click_preset("Catapult")
    player.click(view.switch_view)
    player.click(view.player.fire)
    estimated = view.model.value
    for name in ("Mortar", "Catapult"):
        player.click_preset(name)
    assert (view.model.value, view.player.fire.text()) == (estimated, "Fire")


def test_the_player_aims_behind_and_corrects_once_for_each_shot(player, view):
    player.click(view.switch_view)
    pane = view.player
    player.type(pane.dice, "5 5 3 3 2 2", "Ctrl+R")  # 25 m, less Measure(14 − 7 − 2)
    assert "about 22\u00a0m away. That is far: aim a little behind it." in pane.belief.text()
    player.choose(pane.behind, "Aim a little behind")
    assert (view.model.value.aim, "Your aim" in labels(pane.map)) == (23.5, True)
    player.type(pane.dice, "2 6 5 4", "Ctrl+R")
    assert pane.headline.text().startswith("It fell well short")
    advised = [button for button in pane.corrections.along.values() if button.property("advised")]
    assert [button.text() for button in advised] == ["⇈ Aim much farther"]
    beliefs = []
    for grade in (2, 1, 1, 1):
        player.click(pane.corrections.along[grade])
        beliefs.append(view.model.value.belief)
    assert beliefs == [31.4, 25.1, 22, 25.1]
    player.click(pane.fire)
    player.click(pane.corrections.along[1])
    assert view.model.value.belief == 28.7


def test_the_player_cannot_drop_or_undo_the_gms_changes(player, view):
    player.click_preset("Catapult")
    player.type(view.form["target"], "170")
    assert view.revert.isVisible()
    player.click(view.switch_view)
    player.keys("Ctrl+R", "Ctrl+Z")
    assert not view.revert.isVisible() and not view.new_scene.isVisible()
    assert view.model.value.scenario.target == 170
    player.click(view.switch_view)
    player.keys("Ctrl+Z")
    assert view.model.value.scenario.target == 150


def test_roll_again_takes_the_weapon_and_the_level_of_that_shot(player, view, window, workspace):
    player.keys("Ctrl+R")
    unfold(player, view.inputs.figures)
    for key, text in (("pb", "30"), ("level", "6")):
        player.type(view.form[key], text)
    player.keys("Ctrl+R")
    view.model.choose_impact(1)
    player.click(window.log.again)
    assert "DS = 2 + " in workspace.log.entry(0).text
    assert "− 22 " in workspace.log.entry(0).text


def test_the_player_is_told_the_next_step(player, view, window):
    player.click(view.switch_view)
    for step in ("Estimate first, then fire.", "Fire first, and see", "Correct once, then fire again."):
        assert step in everything_shown(window)
        player.click(view.player.fire)


def test_undo_all_passes_shots_fired_on_a_second_visit_to_a_preset(player, view, workspace):
    player.type(view.form["difficulty"], "1", "Tab")
    for _visit in range(2):
        player.click_preset("Mortar")
        player.keys("Ctrl+R")
        player.click(view.new_scene)
    view.canvas.setFocus()
    player.keys(*["Ctrl+Z"] * 5)
    assert (view.model.preset, view.model.value.difficulty) == (None, 0)
    assert not [each for each in workspace.messages if "cannot be undone" in each]
    player.click_preset("Mortar")
    assert len(view.model.value.impacts) == 2


def test_undoing_loads_gives_the_player_no_second_estimate(player, view, workspace):
    workspace.load(preset_named(workspace, "Grenade"))
    player.click(view.switch_view)
    for name in ("Catapult", "Grenade"):
        workspace.load(preset_named(workspace, name))
    player.keys("Ctrl+R", "Ctrl+Z", "Ctrl+Z")
    assert view.model.preset.name == "Grenade" and view.model.has_estimated


def test_the_player_view_cannot_redo_what_the_gm_has_undone(player, view, workspace):
    player.type(view.form["target"], "60", "Tab", "Ctrl+Z")
    player.click(view.switch_view)
    player.keys("Ctrl+Y")
    assert view.model.value.scenario.target == 25 and "to redo it" in workspace.messages[-1]


def test_an_estimate_that_the_gm_undoes_is_marked_in_the_log(player, view, workspace):
    view.model.estimate()
    player.keys("Ctrl+Z")
    assert workspace.log.entry(0).mark == "undone"


def test_a_load_is_undone_though_other_work_has_come_under_unsaved(player, view, workspace):
    player.type(view.form["difficulty"], "1", "Tab")
    player.click_preset("Mortar")
    other = replace(preset_named(workspace, "Catapult"), id=0)
    arranging.add(workspace.library.stored, "Unsaved", other, Contents())  # no step to undo
    player.keys("Ctrl+Z")
    unsaved = workspace.library.stored.presets(workspace.library.stored.group_named("Unsaved").id)
    assert (view.model.value.difficulty, [each.name for each in unsaved]) == (1, ["Catapult"])


def test_undoing_past_a_save_over_a_preset_brings_its_own_changes_back(player, view, workspace):
    model = view.model
    model.save("Mine", "Gate")
    player.type(view.form["difficulty"], "3", "Tab")
    workspace.load(preset_named(workspace, "Mortar"))
    model.save("Mine", "Gate")
    workspace.load(preset_named(workspace, "Catapult"))
    player.keys(*["Ctrl+Z"] * 3)
    assert (model.preset.name, model.value.difficulty) == ("Gate", 3)
