"""Building a scene by hand, and keeping it."""

import json
import struct
import zlib

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QDialog

from qdr_desktop.models.tabs.battle_maps import BattleMaps
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Scene, Token
from qdr_desktop.widgets.scene.editor import SceneEditor
from qdr_desktop.widgets.scene.overlay import Overlay
from tests.support.scene_hands import drag, drop, labels, plain_picture, settled, spot


@pytest.fixture
def view(player):
    view = player.tab(3)
    QApplication.processEvents()
    return view


def names(view):
    return [token.name for token in view.model.value.scene.tokens]


def stored_pictures(workspace):
    return workspace.store.database.rows("SELECT count(*) FROM pictures")[0][0]


def test_the_grenade_scene_is_built_with_the_mouse_fired_and_undone(player, view, workspace):
    canvas, tools, first = view.canvas, view.map.editor.tools, view.model.value.scene
    player.click(canvas, spot(canvas, 0, 25), double=True)
    player.answer(name="Ganger 1")
    player.click(tools["enemy"])
    for place in ((-3, 26), (4, 25)):
        player.click(canvas, spot(canvas, *place))
    player.click(tools["wall"])
    drag(canvas, (-6, 22.5), (2, 22.5))
    drag(canvas, (2.2, 22.4), (2, 28))
    player.click(tools["place"])
    drag(canvas, (-6, 22.5), (6, 29))
    player.answer(name="the roof")
    scene = view.model.value.scene
    assert names(view) == ["Shooter", "Ganger 1", "Ganger 2", "Ganger 3"]
    assert scene.walls[0].end == scene.walls[1].start
    assert player.roll_with("9 5 2 4") == "2 enemies hit"  # 1 m short, 0.25 m left
    told = view.result.detail.text().replace("\u00a0", " ")
    assert told.startswith(
        "It lands on the roof: Ganger 1 takes 9 damage, 1 m from the blast; Ganger 2 takes 7"
    )
    assert told.endswith("; Ganger 3 is sheltered by a wall.")
    image = canvas.grab().toImage()
    before_wall, behind_wall = (image.pixelColor(spot(canvas, x, 27)) for x in (1, 3))
    assert before_wall.red() - before_wall.blue() > 40 > behind_wall.red() - behind_wall.blue()
    while workspace.history.canUndo():
        player.keys("Ctrl+Z")
    assert view.model.value.scene == first


def test_a_scene_is_built_with_the_keyboard(player, view):
    view.canvas.setFocus()
    player.keys("F", "F2")
    player.answer(name="Wisp <b>")
    view.canvas.setFocus()
    player.keys("E", "Delete", "W")
    (wall,) = view.model.value.scene.walls
    player.keys("C", "C", "Shift+Up")
    (turned,) = view.model.value.scene.walls
    assert turned.start == wall.start and turned.end.y > wall.end.y
    player.keys("P")
    player.answer(name="the canal", factor="0")
    settled(player.qtbot, view)
    assert names(view) == ["Shooter", "Target", "Wisp <b>"]
    assert "the canal (dud)" in labels(view.canvas)
    view.canvas.setFocus()
    player.keys("Escape", "N", "N", "Delete")
    assert view.map.editor.error.text() == "“Shooter” can be moved, but not removed."
    player.keys("N", "Delete", "Ctrl+R")
    settled(player.qtbot, view)
    assert (names(view), view.odds.advice.text()) == (["Shooter", "Wisp <b>"], "Add an enemy to aim at.")


def test_walls_places_and_the_shooter_are_dragged(player, view, workspace):
    player.click_preset("Grenade at the docks")
    canvas, steps = view.canvas, workspace.history.count()
    drag(canvas, (5, 22.3), (5, 20.3))
    drag(canvas, (-8, 10), (-8, 7))
    drag(canvas, (0, 0), (6, 2))
    value = view.model.value
    assert value.scene.walls[0].start == pytest.approx((-6.05, 20.2), abs=0.2)
    assert value.scene.places[1].corners[0] == pytest.approx((-11, 5), abs=0.2)
    assert value.shooter.at == pytest.approx((6, 2), abs=0.2)
    assert value.on_map(value.aim, value.aim_bearing) == pytest.approx((0.977, 27.983), abs=0.001)
    assert workspace.history.count() == steps + 3


def test_the_context_menu_changes_the_shooter(player, view):
    player.click_preset("Grenade at the docks")
    place = spot(view.canvas, -3.2, 19.1)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, view.canvas.mapToGlobal(place))
    QApplication.sendEvent(view.canvas, event)
    player.keys("Down", "Return")
    assert view.model.value.shooter.name == "Wisp"


def test_the_201st_token_is_refused_in_words(player, view):
    crowd = [Token(str(n), "", Point(n, 900)) for n in range(198)]
    view.model.stage(Scene((*view.model.value.scene.tokens, *crowd)), "")
    view.canvas.setFocus()
    player.keys("E")
    assert (view.map.editor.error.text(), len(names(view))) == ("A scene holds at most 200 tokens.", 200)


@pytest.mark.parametrize("name", ["map.png", "MAP.JPG", "map.webp"])
def test_a_dropped_picture_is_shown_and_scaled_by_a_known_length(player, view, tmp_path, name):
    canvas, tokens = view.canvas, view.model.value.scene.tokens
    drop(view.map.editor, plain_picture(tmp_path / name))
    width = view.model.value.scene.picture.width
    assert canvas.grab().toImage().pixelColor(canvas.rect().center() + QPoint(60, 70)).blue() < 200
    drag(canvas, (-5, 12), (5, 12))
    player.answer(length="30,0")
    scene = view.model.value.scene
    assert (scene.picture.width, scene.picture.height) == pytest.approx((3 * width, 1.5 * width), rel=0.02)
    assert scene.tokens == tokens
    player.keys("Ctrl+Z", "Ctrl+Z")
    assert view.model.value.scene.picture is None


def test_what_was_set_on_the_picture_is_scaled_with_it(player, view, tmp_path):
    drop(view.map.editor, plain_picture(tmp_path / "map.png"))
    player.keys("Escape", "W")
    view.canvas.take_tool("ruler")
    drag(view.canvas, (-5, 12), (5, 12))
    player.answer(length="20")
    assert view.model.value.scenario.target == pytest.approx(50, rel=0.02)


def _claiming_to_be(data, width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("name", "spoil", "words"),
    [
        ("a.png", lambda data: b"", "not a PNG, JPEG or WebP"),
        ("a.png", lambda data: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG, JPEG or WebP"),
        ("a.png", lambda data: data[: len(data) // 2], "cut short"),
        ("a.jpg", lambda data: data[:-40], "cut short"),
        ("a.webp", lambda data: data[:-9], "cut short"),
        ("a.png", lambda data: data + bytes(25_000_000), "limit of 25 MB"),
        ("a.png", lambda data: _claiming_to_be(data, 10_001, 10_000), "limit of 100 megapixels"),
    ],
)
@pytest.mark.qt_log_ignore("libpng", extend=True)
def test_a_broken_picture_changes_nothing(workspace, qtbot, tmp_path, name, spoil, words):
    editor, path = SceneEditor(BattleMaps(workspace.services)), plain_picture(tmp_path / name)
    qtbot.addWidget(editor)
    editor.show()
    path.write_bytes(spoil(path.read_bytes()))
    with qtbot.assertNotEmitted(editor.canvas.edited):
        drop(editor, path)
    assert words in editor.error.text()
    assert stored_pictures(workspace) == 0


def test_a_picture_is_stored_once_and_never_logged(player, view, workspace, tmp_path):
    path = plain_picture(tmp_path / "map.png", 900, 900)
    for name in ("One", "Two"):
        drop(view.map.editor, path)
        view.model.save("Scenes", name)
        player.keys("Ctrl+R")
    assert stored_pictures(workspace) == 1
    logged = json.loads(workspace.log.entry(0).data)
    assert (logged["scene"]["picture"].keys(), logged["impacts"]) == (
        {"hash", "centre", "width", "height", "squares"},
        [],
    )


def test_a_tab_can_keep_its_tokens_to_itself(player, workspace, qtbot):
    editor, clicked = SceneEditor(BattleMaps(workspace.services), tools=("wall",)), []
    qtbot.addWidget(editor)
    canvas = editor.canvas
    canvas.edited.connect(lambda scene, *_: canvas.show_scene(scene, Overlay()))
    canvas.ground_clicked.connect(clicked.append)
    canvas.show_scene(Scene((Token("a", "Ganger", Point(0, 0)),)), Overlay())
    editor.show()
    qtbot.waitUntil(editor.isActiveWindow)
    canvas.setFocus()
    drag(canvas, (0, 0), (5, 5))
    player.keys("Delete", "F2", "E", "P", "W", "Escape")
    player.click(canvas, spot(canvas, -9, -9))
    assert [token.at for token in canvas.scene.tokens] == [pytest.approx((5, 5), abs=0.4)]
    assert (len(canvas.scene.walls), canvas.scene.places, editor.findChildren(QDialog)) == (1, (), [])
    assert clicked == [pytest.approx((-9, -9), abs=0.4)]
