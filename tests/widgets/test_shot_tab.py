from itertools import combinations
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QDockWidget, QLabel, QScrollArea

from qdr_desktop.rules.ballistic.engagement import Engagement
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.scene.geometry import Point, towards
from qdr_desktop.widgets.common.fields import NumberField
from qdr_desktop.widgets.common.parts import Fold
from tests.support.scene_hands import drag, labels, settled, spot, unfold


@pytest.fixture
def view(player):
    view = player.tab(3)
    player.qtbot.waitUntil(lambda: bool(view.odds.chance.figures))
    return view


def test_a_first_start_has_a_shooter_and_a_target_and_fires_with_one_key(player, view, workspace):
    assert {"Shooter", "Target · 72 %", "Aim 25 m"} <= labels(view.canvas).keys()
    player.keys("Return")
    assert (len(view.model.value.impacts), workspace.log.rowCount()) == (1, 1)


def test_drag_the_aim_fire_and_find_the_impact_painted(player, view, workspace):
    canvas = view.canvas
    unfold(player, view.inputs.aiming)
    drag(canvas, (0, 25 + 11 / canvas.view.scale), towards(29, 5).plus(Point(0, 11 / canvas.view.scale)))
    assert float(view.form["aim"].text()) == pytest.approx(29, abs=0.3)
    assert float(view.form["aim_bearing"].text()) == pytest.approx(5, abs=0.4)
    assert (view.model.value.scenario.target, workspace.history.count()) == (25, 1)
    # 3 m short and 0.8 m left of an aim whose Value is 15, as in the worked example.
    impact = Point(-0.8, view.model.value.aim - 3).turned(view.model.value.aim_bearing)
    on_disc = spot(canvas, *impact) + QPoint(-8, 0)
    assert canvas.grab().toImage().pixelColor(on_disc).name() != "#ffc266"
    assert player.roll_with("7 6 3 5") == "Hit"
    assert canvas.grab().toImage().pixelColor(on_disc).name() == "#ffc266"
    assert "3 m short" in labels(canvas)
    assert "Eb = 2×15 − 22 − 3 = 5" in view.result.working.toPlainText()


def test_the_target_moves_by_its_name_by_keys_and_by_field(player, view):
    name = view.canvas.view.to_ground(labels(view.canvas)["Target · 72 %"].center().toPointF())
    drag(view.canvas, name, name.minus(Point(0, 5)))
    assert (view.model.value.scenario.target, view.model.value.aim) == pytest.approx((20, 20), abs=0.2)
    unfold(player, view.inputs.aiming)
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


def test_the_tab_opens_on_its_map_with_three_numbers_and_no_score(player, view):
    settled(player.qtbot, view)
    assert view.canvas.width() > 0.6 * view.width()
    fields = [field.accessibleName() for field in view.findChildren(NumberField) if field.isVisible()]
    assert sorted(fields) == ["Bonus or penalty", "Distance to target, m", "Skill level"]
    assert "score" not in view.odds.chance.accessibleDescription() + view.odds.advice.text()
    assert "maximum aim 250\u00a0m" in view.inputs.ranges.text()


def test_the_aim_follows_the_dragged_target_until_a_click_puts_it_elsewhere(player, view):
    drag(view.canvas, (0, 25), (0, 20))
    assert view.model.value.aim == view.model.value.scenario.target == pytest.approx(20, abs=0.2)
    player.click(view.canvas, spot(view.canvas, 0, 28))
    player.type(view.form["target"], "22")
    assert view.model.value.aim == pytest.approx(28, abs=0.2)


def test_a_click_inside_a_place_aims_there_and_one_that_lets_go_of_it_does_not(player, view):
    player.click_preset("Grenade at the docks")
    for place in ((-5, 27.5), (-14, 20)):
        player.click(view.canvas, spot(view.canvas, *place))
    value = view.model.value
    assert value.on_map(value.aim, value.aim_bearing) == pytest.approx((-5, 27.5), abs=0.3)


def test_a_strip_of_a_window_scrolls_only_up_and_down(player, view, window):
    player.click_preset("Grenade at the docks")
    window.resize(360, 560)
    player.keys("Ctrl+R")
    for fold in view.findChildren(Fold):
        fold.toggle()
    for button in (view.working_button, view.switch_view, view.switch_view):
        player.click(button)
        settled(player.qtbot, view)
        assert window.tabs.scroller.horizontalScrollBar().maximum() == 0
    window.resize(1280, 688)
    player.qtbot.waitUntil(
        lambda: view.form["target"].mapTo(view, QPoint()).x() < view.canvas.mapTo(view, QPoint()).x()
    )


def test_a_target_out_of_reach_is_said_to_be(player, view):
    player.type(view.form["target"], "300")
    settled(player.qtbot, view)
    assert (view.odds.best_aim.text(), view.odds.best_aim.isEnabled()) == ("Out of reach", False)
    assert player.roll_with("1 6 6 6") == "Out of reach"


def test_the_working_unfolds_with_all_of_an_estimates_dice_in_view(player, view):
    assert not view.result.working.isVisible()
    player.click(view.working_button)
    unfold(player, view.inputs.spotting)
    player.click(view.inputs.spotting_panel.estimate)
    dice = view.result.dice
    assert (dice.isVisible(), len(dice.rows), dice.verticalScrollBar().maximum()) == (True, 3, 0)


@pytest.mark.parametrize(("name", "damage"), [("Grenade", 10), ("Catapult", 20), ("Mortar", 24)])
def test_an_example_has_its_weapon_and_is_saved_as_a_copy(player, view, workspace, name, damage):
    player.click_preset(name)
    example = view.model.preset
    assert (view.inputs.weapons.currentText(), view.model.value.damage) == (f"{name} (QDR's figures)", damage)
    player.type(view.form["level"], "5", "Ctrl+S")
    player.answer()
    assert workspace.library.groups[view.model.group_id].name == "My rolls"
    assert workspace.library.presets[example.id] == example


def test_a_new_scene_keeps_the_weapon_and_loses_nothing(player, view):
    player.click_preset("Mortar")
    player.type(view.form["level"], "5")
    player.click(view.new_scene)
    value = view.model.value
    assert (view.model.preset, value.projectile_name, value.level) == (None, "Mortar", 5)
    assert [token.name for token in value.scene.tokens] == ["Shooter", "Target"]
    assert value.radius < value.aim == value.scenario.target < value.reach
    player.click_preset("Mortar")
    assert view.model.value.level == 5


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
    unfold(player, view.inputs.aiming, view.inputs.figures)
    player.type(view.form["aim"], "12")
    player.type(view.form["pb"], "23")
    player.click(view.odds.best_aim)
    settled(player.qtbot, view)
    assert view.model.value.aim > 25
    assert view.odds.advice.text() == "No aim is better than this one."


def test_a_friend_at_risk_is_warned_of(player, view):
    assert not view.odds.warning.isVisible()
    unfold(player, view.inputs.aiming)
    player.type(view.form["aim"], "3")
    settled(player.qtbot, view)
    assert view.odds.warning.text() == "Friend at risk: Shooter 100\u00a0%"
    assert player.roll_with("5 5 2 2") == "1 friend hit"


def test_what_is_out_of_view_is_marked(player, view):
    player.click_preset("Mortar")
    player.click(view.map.close_up)
    (shooter,) = (text for text in labels(view.canvas) if text.startswith("Mortar team"))
    edge = view.canvas.view.to_ground(view.canvas.view.pinned(Point(0, 0))[0]).y
    assert shooter == f"Mortar team, {edge:.0f} m out of view"


def test_an_earlier_impact_is_what_copy_and_roll_again_mean(player, view, window, workspace):
    unfold(player, view.inputs.aiming)
    player.type(view.form["aim"], "100")
    scale = view.canvas.view.scale
    assert player.roll_with("1 6 6 6") == "It lands behind the shooter"
    assert any(text.startswith("#1, ") and text.endswith("out of view") for text in labels(view.canvas))
    assert view.canvas.view.scale == scale
    player.type(view.form["aim"], "28")
    assert player.roll_with("7 6 3 5") == "Hit"
    view.canvas.grab()
    player.click(view.canvas, view.canvas.drawing.marks[1].toPoint())
    player.keys("Ctrl+Shift+C")
    assert view.result.headline.text() == "It lands behind the shooter"
    assert QApplication.clipboard().text().startswith("Ballistic Shot: It lands behind")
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
    unfold(player, view.inputs.aiming)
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
    unfold(player, view.inputs.figures)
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
    assert view.model.value.pb == 27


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
