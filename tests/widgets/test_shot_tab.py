from itertools import combinations
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.widgets.common.theme import colours


@pytest.fixture
def view(player):
    view = player.tab(3)
    player.qtbot.waitUntil(lambda: bool(view.chance.figures))
    return view


def drag(canvas, start, end):
    start, end = (canvas.view.to_screen(point).toPoint() for point in (start, end))
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=start)
    for place in ((start + end) / 2, end):
        QTest.mouseMove(canvas, place)
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=end)


def test_drag_the_aim_fire_and_find_the_impact_painted(player, view, workspace):
    canvas = view.canvas
    drag(canvas, Point(0, 25), Point(0, 29).turned(5))
    assert float(view.form["aim"].text()) == pytest.approx(29, abs=0.15)
    assert float(view.form["aim_bearing"].text()) == pytest.approx(5, abs=0.3)
    assert (view.model.value.target, workspace.history.count()) == (25, 1)
    # 3 m short and 0.8 m left of an aim whose Value is 15, as in the worked example.
    on_disc = canvas.view.to_screen(
        Point(-0.8, view.model.value.aim - 3).turned(view.model.value.aim_bearing)
    ).toPoint() + QPoint(-6, 0)
    assert canvas.grab().toImage().pixelColor(on_disc).name() != colours().good
    assert player.roll_with("7 6 3 5") == "Hit"
    assert canvas.grab().toImage().pixelColor(on_disc).name() == colours().good
    assert {"3\u00a0m short", "0.8\u00a0m left"} <= canvas.picture.places.labels.keys()
    assert "Eb = 2×15 − 22 − 3 = 5" in view.result.working.toPlainText()


def test_the_target_moves_by_mouse_keys_and_field(player, view):
    drag(view.canvas, Point(4, 25), Point(4, 20))
    assert (view.model.value.target, view.model.value.aim) == (pytest.approx(20, abs=0.2), 25)
    player.type(view.form["target"], "12,5")
    view.canvas.setFocus()
    player.keys("T", "Up", "Shift+Right")
    assert (view.form["target"].text(), view.form["target_bearing"].text()) == ("12.6", "10")
    player.type(view.form["target"], "100001")
    assert any(
        "from 0.1 to 100000" in label.text() and label.isVisible() for label in view.findChildren(QLabel)
    )


def test_zoom_pan_and_fit(player, view):
    fitted = view.canvas.view
    view.canvas.setFocus()
    player.keys("+", "Ctrl+Left")
    assert view.canvas.view.scale > fitted.scale
    assert view.canvas.view.centre.x < 0
    player.keys("0")
    assert view.canvas.view == fitted


def test_best_aim(player, view):
    assert view.advice.text().replace("\u00a0", " ") == "Aim 3 m behind the target: 84 % instead of 72 %."
    player.click(view.best_aim)
    player.qtbot.waitUntil(lambda: view.chance.figures == {"to hit": "84\u00a0%"})
    assert view.form["aim"].text() == "28"


def test_a_wild_impact_is_marked_at_the_edge_and_can_be_chosen(player, view):
    player.type(view.form["aim"], "100")
    scale = view.canvas.view.scale
    assert player.roll_with("1 6 6 6") == "Out of reach"
    player.roll_with("9 1 6 6")
    view.canvas.grab()
    assert view.canvas.view.scale == scale
    assert "#1: 25\u00a0m behind" in view.canvas.picture.places.labels
    player.click(view.canvas, view.canvas.picture.marks[1].toPoint())
    assert view.result.headline.text() == "Out of reach"


@pytest.mark.parametrize(("distance", "pb", "radius"), [(5, 12, 0.5), (150, 33, 10), (5000, 50, 30)])
def test_labels_never_collide(player, view, distance, pb, radius):
    view.model.load(Scenario(pb, target=distance, aim=distance, radius=radius), None)
    player.keys(*["Ctrl+R"] * 12)
    view.canvas.grab()
    labels = view.canvas.picture.places.labels
    assert {"Shooter", f"Target {distance}\u00a0m", f"Aim {distance}\u00a0m"} <= labels.keys()
    assert not any(one.intersects(other) for one, other in combinations(labels.values(), 2))


def test_the_picture_is_saved_as_png_and_svg(view, tmp_path):
    for name in ("map.png", "map.svg"):
        view.save_picture(tmp_path / name)
    assert QImage(str(tmp_path / "map.png")).width() == 3 * view.canvas.width()
    assert "Shooter" in "".join(ElementTree.parse(tmp_path / "map.svg").getroot().itertext())


def test_the_converter_and_the_pb_helper(player, view):
    player.click(view.inputs.converter.button)
    player.type(view.inputs.measure, "750")
    assert view.inputs.value.text() == "29"
    player.type(view.inputs.value, "-3")
    assert view.inputs.measure.text() == "0.5"
    player.type(view.inputs.reach, "200")
    player.click(view.inputs.derive)
    assert view.form["pb"].text() == "27"


def everything_shown(window):
    readers = ("text", "toPlainText", "toolTip", "accessibleName", "accessibleDescription")
    visible = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
    return " ".join(
        getattr(widget, reader)() for widget in visible for reader in readers if hasattr(widget, reader)
    )


def test_the_player_view_never_gives_the_distance_away(player, view, window, workspace, qdr, tmp_path):
    for key in ("target", "aim"):
        player.type(view.form[key], "47.3")
    view.model.save("Siege", "Gate at 47.3")
    player.keys("Ctrl+R")
    assert "47.3" in everything_shown(window)
    player.click(view.switch_view)
    pane = view.player
    assert not pane.corrections["A little farther"].isEnabled()
    player.type(pane.dice, "5 5 3 3")
    player.click(pane.estimate)
    assert pane.headline.text() == "About 41\u00a0m"
    player.click(pane.corrections["A little farther"])
    player.type(pane.dice, "5 5 2 8", "Ctrl+R", "Ctrl+Shift+C")
    assert pane.headline.text() == "Well short, a little left"
    workspace.export_log(tmp_path / "log.csv")
    group = window.presets.item_of(view.model.preset.id).text(0)
    logged = [workspace.log.text(workspace.log.entry(row)) for row in range(3)]
    seen = " ".join(
        [
            everything_shown(window),
            QApplication.clipboard().text(),
            qdr("log"),
            group,
            *logged,
            (tmp_path / "log.csv").read_text(encoding="utf-8"),
        ]
    )
    assert "47.3" not in seen
    assert "Measure(" not in seen
    player.type(window.log.filter, "47.3")
    assert workspace.log.rowCount() == 0
    player.click(view.switch_view)
    assert "47.3" in qdr("log")
    view.canvas.grab()
    assert "Belief 42.6\u00a0m" in view.canvas.picture.places.labels


def test_the_players_window_masks_the_log_while_it_is_open(player, view, workspace):
    player.click(view.second_window)
    player.click(view.player_window.fire)
    assert "Eb" not in workspace.log.text(workspace.log.entry(0))
    assert "Eb" in view.result.working.toPlainText()
    view.player_window.close()
    assert "Eb" in workspace.log.text(workspace.log.entry(0))


def test_saving_in_the_player_view_keeps_the_real_name(player, workspace):
    view = player.tab(3)
    player.click_preset("Catapult")
    player.click(view.switch_view)
    before = len(workspace.library.presets)
    player.keys("Ctrl+S")
    player.answer()
    assert (view.model.preset.name, len(workspace.library.presets)) == ("Catapult", before)
