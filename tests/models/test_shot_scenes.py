"""A scene is kept whole: across a restart, in an export, and from format 1."""

import json
from datetime import date, timedelta

import pytest

from qdr_desktop.errors import InputError
from qdr_desktop.rules.ballistic.chances import chances_of
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Picture, Token
from qdr_desktop.storage.kinds.kind_shot import KIND
from qdr_desktop.storage.library.links import Links
from tests.support.common import preset_named
from tests.support.scene_hands import plain_picture

RELEASED = {
    "pb": 18,
    "lb": 6,
    "level": 2,
    "difficulty": 0,
    "ds": None,
    "open_roll": False,
    "stop_at_shooter": False,
    "lateral_in_metres": False,
    "target": 15.0,
    "target_bearing": 233.3,
    "radius": 3.0,
    "aim": 17.5,
    "aim_bearing": 233.3,
    "perception": 4,
    "belief": 14.0,
}


def played_scene(workspace, tmp_path):
    workspace.load(preset_named(workspace, "Grenade at the docks"))
    tab = workspace.tab("shot")
    key, _ = tab.maps.add(plain_picture(tmp_path / "map.png"))
    tab.stage(tab.value.scene.having(Picture(key, Point(0, 15), 60, 30)), "")
    tab.estimate()
    tab.roll()
    tab.roll()
    return tab


def test_a_released_scenario_is_a_scene_of_one_enemy_with_the_same_odds_and_keys():
    state = KIND.read_document(RELEASED, Links())
    (enemy,) = state.scene.on_side("enemy")
    assert chances_of(state.scenario, state.shooter.at, state.scene).caught[enemy.id] == pytest.approx(0.6846)
    assert state.belief_bearing == 233.3
    assert KIND.to_file(state, Links()).items() >= RELEASED.items()


def test_an_export_gives_the_target_from_the_shooter_and_takes_an_edited_one():
    state = KIND.read_document({"target": 24}, Links())
    moved = state.staged(state.scene.having(Token("shooter", "Wisp", Point(7, 0), "friend")))
    written = json.loads(json.dumps(KIND.to_file(moved, Links())))
    assert (written["target"], written["target_bearing"]) == (25, pytest.approx(-16.2602))
    assert KIND.read_document(written, Links()) == moved
    edited = KIND.read_document(written | {"target": 40, "target_bearing": 90}, Links())
    assert edited.target.at == pytest.approx((47, 0))


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ({}, "shooter"),
        ({"tokens": [{"id": "shooter", "name": "", "at": [1e9, 0], "side": "friend"}]}, "1000.km"),
        ({"walls": [{"id": "a", "start": [0, 0], "end": [1, 1]}] * 2}, "same id"),
    ],
)
def test_a_wrong_scene_in_a_file_is_refused_in_words(scene, words):
    with pytest.raises(InputError, match=words):
        KIND.read_document({"scene": scene}, Links())


def test_a_scene_survives_a_restart_and_a_visit_to_another(open_workspace, tmp_path):
    workspace = open_workspace()
    tab = played_scene(workspace, tmp_path)
    tab.keep_weapon("Fire bottle")
    value, first_report = tab.value, workspace.log.entry(1).text
    workspace.close()
    workspace = open_workspace()
    tab = workspace.tab("shot")
    assert tab.value == value
    assert tab.maps.sizes_of(value.scene.picture.hash)[0].pixelColor(5, 5).name() == "#336699"
    assert [weapon.name for weapon in tab.armoury.weapons] == ["Fire bottle"]
    tab.choose_impact(1)
    assert tab.report.text == first_report
    for name in ("Mortar", "Grenade at the docks"):
        workspace.load(preset_named(workspace, name))
    assert tab.value == value


def test_a_scene_goes_through_an_export_whole(open_workspace, tmp_path, qdr, monkeypatch):
    workspace = open_workspace()
    value = played_scene(workspace, tmp_path).save("Docks", "Night").state
    workspace.export_file(tmp_path / "docks.qdrpresets", "Docks")
    monkeypatch.setenv("QDR_DESKTOP_HOME", str(tmp_path / "elsewhere"))
    qdr("import", tmp_path / "docks.qdrpresets")
    other = open_workspace(tmp_path / "elsewhere")
    assert preset_named(other, "Night").state == value
    assert len(value.impacts) == 2
    assert other.library.stored.pictures.get(value.scene.picture.hash) == (tmp_path / "map.png").read_bytes()


def test_shots_alone_leave_no_draft_behind(workspace):
    workspace.tab("shot").roll()
    before = len(workspace.library.presets)
    workspace.load(preset_named(workspace, "Mortar"))
    assert len(workspace.library.presets) == before


def test_two_windows_keep_each_others_weapons(open_workspace):
    first, second = open_workspace().tab("shot"), open_workspace().tab("shot")
    first.keep_weapon("Bottle")
    second.keep_weapon("Axe")
    first.services.history.undo()
    assert [weapon.name for weapon in first.armoury.weapons] == ["Axe"]


def test_only_a_picture_that_nothing_has_named_for_a_week_is_removed(workspace, tmp_path):
    tab, pictures, today = (
        played_scene(workspace, tmp_path),
        workspace.library.stored.pictures,
        date(2030, 1, 1),
    )
    logged, held, unused = tab.value.scene.picture.hash, pictures.put(b"held"), pictures.put(b"unused")
    tab.stage(tab.value.scene.having(Picture(held, Point(0, 0), 1, 1)), "")
    workspace.store.flush()
    left = []
    for days in (0, 6, 7):
        pictures.remove_unused(today + timedelta(days))
        left.append([bool(pictures.get(key)) for key in (logged, held, unused)])
    assert left == [[True, True, True], [True, True, True], [True, True, False]]
