from itertools import combinations
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QDockWidget, QLabel, QScrollArea

from qdr_desktop.rules.ballistic.engagement import Engagement
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.scene.geometry import Point, towards
from qdr_desktop.widgets.common.theme import colours
from tests.widgets.scenes import drag, labels, settled, spot


@pytest.fixture
def view(player):
    view = player.tab(3)
    player.qtbot.waitUntil(lambda: bool(view.odds.chance.figures))
    return view


def test_a_first_start_has_a_shooter_and_a_target_and_fires_with_one_key(player, view, workspace):
    assert {"Shooter · 0 %", "Target · 72 %", "Aim 25 m"} <= labels(view.canvas).keys()
    player.keys("Return")
    assert (len(view.model.value.impacts), workspace.log.rowCount()) == (1, 1)


def test_drag_the_aim_fire_and_find_the_impact_painted(player, view, workspace):
    canvas = view.canvas
    drag(canvas, (0, 25), towards(29, 5))
    assert float(view.form["aim"].text()) == pytest.approx(29, abs=0.2)
    assert float(view.form["aim_bearing"].text()) == pytest.approx(5, abs=0.4)
    assert (view.model.value.scenario.target, workspace.history.count()) == (25, 1)
    # 3 m short and 0.8 m left of an aim whose Value is 15, as in the worked example.
    impact = Point(-0.8, view.model.value.aim - 3).turned(view.model.value.aim_bearing)
    on_disc = spot(canvas, *impact) + QPoint(-6, 0)
    assert canvas.grab().toImage().pixelColor(on_disc).name() != colours().warning
    assert player.roll_with("7 6 3 5") == "Hit"
    assert canvas.grab().toImage().pixelColor(on_disc).name() == colours().warning
    assert "3 m short" in labels(canvas)
    assert "Eb = 2×15 − 22 − 3 = 5" in view.result.working.toPlainText()


def test_the_target_moves_by_its_name_by_keys_and_by_field(player, view):
    name = view.canvas.view.to_ground(labels(view.canvas)["Target · 72 %"].center().toPointF())
    drag(view.canvas, name, name.minus(Point(0, 5)))
    assert (view.model.value.scenario.target, view.model.value.aim) == (pytest.approx(20, abs=0.2), 25)
    player.type(view.form["target"], "12,5")
    player.type(view.form["target_bearing"], "270")
    assert (view.form["target_bearing"].text(), view.model.value.target.at) == (
        "270",
        pytest.approx((-12.5, 0)),
    )
    view.canvas.setFocus()
    player.keys("T", "Left")
    assert 12.5 < float(view.form["target"].text()) <= 13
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


def test_best_aim_may_be_asked_for_before_it_is_found(player, view):
    player.click_preset("Grenade at the docks")
    player.type(view.form["aim"], "12")
    player.type(view.form["pb"], "23")
    player.click(view.odds.best_aim)
    settled(player.qtbot, view)
    assert view.model.value.aim > 25
    assert view.odds.advice.text() == "No aim is better than this one."


def test_a_friend_at_risk_is_warned_of(player, view):
    assert not view.odds.warning.isVisible()
    player.type(view.form["aim"], "3")
    settled(player.qtbot, view)
    assert view.odds.warning.text() == "Friend at risk: Shooter 100\u00a0%"
    assert player.roll_with("5 5 2 2") == "1 friend hit"


def test_what_is_out_of_view_is_marked(player, view):
    player.click_preset("Mortar")
    player.click(view.map.close_up)
    (shooter,) = (text for text in labels(view.canvas) if text.startswith("Mortar team"))
    edge = view.canvas.view.to_ground(view.canvas.view.pinned(Point(0, 0))[0]).y
    assert shooter == f"Mortar team, {edge:.0f} m out of view · 0 %"


def test_an_earlier_impact_is_what_copy_and_roll_again_mean(player, view, window, workspace):
    player.type(view.form["aim"], "100")
    scale = view.canvas.view.scale
    assert player.roll_with("1 6 6 6") == "Out of reach"
    assert any(text.startswith("#1, ") and text.endswith("out of view") for text in labels(view.canvas))
    assert view.canvas.view.scale == scale
    player.type(view.form["aim"], "28")
    assert player.roll_with("7 6 3 5") == "Hit"
    view.canvas.grab()
    player.click(view.canvas, view.canvas.drawing.marks[1].toPoint())
    player.keys("Ctrl+Shift+C")
    assert view.result.headline.text() == "Out of reach"
    assert QApplication.clipboard().text().startswith("Ballistic Shot: Out of reach")
    workspace.load_entry(workspace.shown_entry, roll=True)
    assert [landing.shot.scenario.aim for landing in view.model.value.impacts] == [100, 28, 100]
    workspace.show_entry(workspace.log.entry(1))
    assert (view.canvas.overlay.chosen, view.result.headline.text()) == (2, "Hit")


def test_roll_again_on_an_estimate_estimates(player, view, workspace):
    player.click(view.inputs.spotting.button)
    player.click(view.inputs.spotting_panel.estimate)
    workspace.load_entry(workspace.shown_entry, roll=True)
    assert [workspace.log.entry(row).action for row in range(2)] == ["estimate", "estimate"]
    assert not view.model.value.impacts


def test_undo_leaves_the_impacts_and_brings_cleared_ones_back(player, view):
    player.type(view.form["aim"], "28", "Ctrl+R", "Ctrl+R", "Ctrl+Z")
    assert (view.model.value.aim, len(view.model.value.impacts)) == (25, 2)
    view.model.clear_impacts()
    player.keys("Ctrl+R", "Ctrl+Z")
    assert len(view.model.value.impacts) == 3


@pytest.mark.parametrize(("distance", "pb", "radius"), [(5, 12, 0.5), (150, 33, 10), (5000, 50, 30)])
def test_labels_never_collide(player, view, distance, pb, radius):
    view.model.load(Engagement.of(Scenario(pb, target=distance, aim=distance, radius=radius)), None)
    player.keys(*["Ctrl+R"] * 12)
    shown = labels(view.canvas)
    assert {"Shooter", "Target", f"Aim {distance} m"} <= {text.partition(" · ")[0] for text in shown}
    assert not any(one.intersects(other) for one, other in combinations(shown.values(), 2))


def test_the_map_is_saved_as_png_and_svg(view, tmp_path):
    for name in ("map.png", "map.svg"):
        view.map.save_picture(tmp_path / name)
    assert QImage(str(tmp_path / "map.png")).width() == 3 * view.canvas.width()
    assert "Shooter" in "".join(ElementTree.parse(tmp_path / "map.svg").getroot().itertext())


@pytest.mark.parametrize("name", ["map.png", "map.svg"])
def test_a_map_that_does_not_fit_the_disk_is_reported_and_leaves_the_old_file(
    view, workspace, tmp_path, name
):
    resource = pytest.importorskip("resource")
    folder, told = tmp_path / "pictures", []
    folder.mkdir()
    (folder / name).write_bytes(b"the old picture")
    workspace.told.connect(lambda text, failed: told.append((text, failed)))
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, before[1]))
    try:
        view.map.save_picture(folder / name)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    ((text, failed),) = told
    assert failed and name in text
    assert [path.read_bytes() for path in folder.iterdir()] == [b"the old picture"]


def test_a_weapon_is_made_kept_and_taken_into_another_scene(player, view):
    for key, text in (("radius", "3"), ("damage", "7"), ("loss", "2")):
        player.type(view.form[key], text)
    player.click(view.inputs.keep)
    player.answer(name="Fire bottle")
    player.click_preset("Grenade at the docks")
    scene = view.model.value.scene
    player.choose(view.inputs.weapons, "Fire bottle")
    assert (view.model.value.projectile, view.model.value.scene) == ((3, 7, 2), scene)
    player.click(view.inputs.forget)
    assert not view.model.armoury.weapons
    player.keys("Ctrl+Z")
    assert [weapon.name for weapon in view.model.armoury.weapons] == ["Fire bottle"]
    player.choose(view.inputs.weapons, "Mortar")
    assert (view.model.value.radius, view.model.value.scene) == (20, scene)


def test_the_converter_and_the_pb_helper(player, view):
    player.click(view.inputs.converter.button)
    converter = view.inputs.converter_panel
    player.type(converter.measure, "750")
    assert converter.value.text() == "29"
    player.type(converter.value, "-3")
    assert converter.measure.text() == "0.5"
    player.type(converter.reach, "200")
    player.click(converter.derive)
    assert view.form["pb"].text() == "27"


def test_fire_and_the_odds_are_in_sight_on_a_small_screen(player, view, window):
    player.click_preset("Grenade at the docks")
    for dock in window.findChildren(QDockWidget):
        dock.hide()
    window.resize(1024, 570)
    player.keys("Ctrl+R")
    settled(player.qtbot, view)
    assert (window.width(), window.height()) == (1024, 570)
    for widget in (view.roll_button, view.odds.chance, view.odds.best_aim, view.odds.warning, view.canvas):
        assert widget.visibleRegion().boundingRect() == QRect(QPoint(), widget.size())
    assert not any(area.horizontalScrollBar().isVisible() for area in window.findChildren(QScrollArea))
