"""Battle maps with walls and doors, in the window."""

import pytest
from PySide6.QtWidgets import QApplication

from qdr_desktop.models.tabs.battle_maps import BattleMaps
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Scene, Token
from qdr_desktop.widgets.scene.editor import SceneEditor
from qdr_desktop.widgets.scene.overlay import Overlay
from tests.support.scene_hands import battle_map, drag, drop, settled, spot


@pytest.fixture
def view(player, window, tmp_path):
    """The crypt, imported by a drop on another tab. Its door lies between the shooter and the target."""
    drop(window, battle_map(tmp_path / "Crypt.dd2vtt"))
    QApplication.processEvents()
    return window.view()


def choose(menu, caption):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(caption)).trigger()


def test_an_imported_map_opens_and_a_click_opens_and_shuts_its_door(player, view):
    assert view.model.preset.name == "Crypt"
    player.click(view.canvas, spot(view.canvas, 0, 5))
    assert player.roll_with("5 5 2 2") == "Stopped by a wall"
    view.model.clear_impacts()
    player.click(view.canvas, spot(view.canvas, 0.9, 6.2))
    assert len(view.model.value.scene.open_doors) == 2
    assert player.roll_with("5 5 2 2") == "Hit"
    view.canvas.setFocus()
    player.keys("Space")
    assert len(view.model.value.scene.open_doors) == 1


def test_a_drag_from_a_maps_wall_pans_until_the_wall_is_picked(player, view):
    scene, centre = view.model.value.scene, view.canvas.view.centre
    drag(view.canvas, (4.5, 6), (4.5, 2))
    assert view.model.value.scene == scene
    assert view.canvas.view.centre.y == pytest.approx(centre.y + 4, abs=0.3)
    player.click(view.canvas, spot(view.canvas, 4.5, 6))
    drag(view.canvas, (4.5, 6), (4.5, 2))
    assert view.model.value.scene.walls[1].start == pytest.approx((1.5, 2), abs=0.3)


def test_the_size_of_a_square_scales_the_map_with_all_that_stands_on_it(player, view):
    choose(view.map.editor.map_menu, "Size of a square")
    player.answer(size="2")
    value = view.model.value
    assert (value.scene.picture.width, value.scene.walls[0].start) == (20, (-10, 8))
    assert value.aim == value.scenario.target == 24


def test_a_map_dropped_on_a_new_scene_gets_its_tokens_and_is_undone_at_once(player, tmp_path):
    view = player.tab(3)
    first = view.model.value
    drop(view.map.editor, battle_map(tmp_path / "Crypt.UVTT"))
    settled(player.qtbot, view)
    assert (len(view.model.value.scene.walls), view.model.value.aim, view.canvas.tool) == (5, 18, "")
    player.keys("Ctrl+Z")
    assert view.model.value == first


def test_a_broken_map_changes_nothing(player, workspace, tmp_path):
    view = player.tab(3)
    drop(view.map.editor, battle_map(tmp_path / "Crypt.dd2vtt", portals=3))
    assert view.map.editor.error.text().startswith("“Crypt.dd2vtt” cannot be used.")
    assert workspace.history.count() == 0


def test_a_tab_with_its_own_tokens_takes_the_map_of_a_saved_scene(player, view, workspace, qtbot):
    editor, tokens = (
        SceneEditor(BattleMaps(workspace.services), tools=("wall",)),
        (Token("a", "", Point(7, 0)),),
    )
    qtbot.addWidget(editor)
    canvas = editor.canvas
    canvas.edited.connect(lambda scene, *_: canvas.show_scene(scene, Overlay()))
    canvas.show_scene(Scene(tokens), Overlay())
    choose(editor.map_menu, "Use the map of Crypt")
    assert (canvas.scene.tokens, len(canvas.scene.walls), canvas.scene.picture.centre) == (tokens, 5, (7, 0))
