"""Battle maps in Universal VTT form, through the command."""

import base64
import json
from itertools import pairwise

import pytest

from qdr_desktop.errors import InputError
from qdr_desktop.storage.exchange.formats import universal_vtt
from qdr_desktop.storage.exchange.import_export import read_file
from tests.support.common import shared
from tests.support.scene_hands import battle_map, plain_picture


def ends(walls):
    return [(*wall["start"], *wall["end"]) for wall in walls]


def test_a_map_becomes_a_scene_in_scale_with_what_lies_on_its_picture(qdr, tmp_path):
    told = qdr("import", battle_map(tmp_path / "The crypt.v2.DD2VTT"))
    assert "4 walls and 2 doors" in told and "off the picture are left out" in told
    qdr("export", tmp_path / "all.qdrpresets")
    export = json.loads((tmp_path / "all.qdrpresets").read_text(encoding="utf-8"))
    (preset,) = export["groups"][0]["presets"]
    scene = preset["state"]["scene"]
    assert (preset["name"], preset["kind"]) == ("The crypt.v2", "shot")
    assert (scene["picture"]["width"], scene["picture"]["height"]) == (15, 30)
    assert ends(scene["walls"]) == [
        (-7.5, 6, -1.5, 6),  # cut off at the left edge
        (1.5, 6, 7.5, 6),
        (7.5, 6, 7.5, -15),  # along the right edge
        (-6, 13.5, -4.5, 13.5),
        (-1.5, 6, 1.5, 6),
    ]
    assert ends(scene["open_doors"]) == [(-7.5, -3, -7.5, -4.5)]
    assert [token["at"] for token in scene["tokens"]] == [[0, -9], [0, 9]]
    assert base64.b64decode(export["pictures"][0]) == (tmp_path / "floor.png").read_bytes()
    assert "skipped as identical" in qdr("import", tmp_path / "The crypt.v2.DD2VTT")


def zigzag(points):
    return [[{"x": 4 + n % 2, "y": 5 + n / points} for n in range(points)]]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"image": ""}, "no picture"),
        ({"image": "not Base64!"}, "image"),
        ({"image": "bm90IGEgcGljdHVyZQ=="}, "not a PNG, JPEG or WebP"),
        ({"resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 0, "y": 5}}}, "map_size"),
        ({"line_of_sight": [[{"x": "1", "y": 2}]]}, "line_of_sight"),
        ({"portals": [{"bounds": []}]}, "portals"),
        ({"line_of_sight": zigzag(5002)}, "limit of 5,000 walls"),
        ({"line_of_sight": zigzag(100_001)}, "limit of 100,000 points"),
    ],
)
def test_a_broken_or_oversized_map_is_refused_in_words(tmp_path, changes, words):
    with pytest.raises(InputError, match=f"map.uvtt was not imported.*{words}"):
        read_file(battle_map(tmp_path / "map.uvtt", **changes))


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_a_picture_that_is_cut_short_is_refused(tmp_path, name):
    picture = plain_picture(tmp_path / name).read_bytes()
    assert read_file(battle_map(tmp_path / "map.uvtt", image=base64.b64encode(picture).decode())).pictures
    with pytest.raises(InputError, match="cut short"):
        read_file(battle_map(tmp_path / "map.uvtt", image=base64.b64encode(picture[:-9]).decode()))


def test_other_json_under_a_maps_name_is_refused(tmp_path):
    (tmp_path / "map.df2vtt").write_text("[]")
    with pytest.raises(InputError, match="not a battle map"):
        read_file(tmp_path / "map.df2vtt")


@pytest.mark.parametrize(
    ("name", "size", "pieces"),
    [("headmasters-quarters", (15, 15), 14), ("red-tower", (15, 18), 88), ("azheim-meeting", (12, 12), 0)],
)
def test_real_exports_keep_every_piece_that_lies_on_the_picture(name, size, pieces):
    data = json.loads(shared(f"samples/maps/{name}.dd2vtt").read_text(encoding="utf-8"))
    scene, origin = universal_vtt.read(data).scene, data["resolution"]["map_origin"]
    right, top = size[0] / 2, size[1] / 2

    def placed(spot):
        return round((spot["x"] - origin["x"]) * 1.5 - right, 4), round(
            top - (spot["y"] - origin["y"]) * 1.5, 4
        )

    lines = [map(placed, line) for line in data["line_of_sight"]]
    whole = [
        (a, b)
        for line in lines
        for a, b in pairwise(line)
        if all(abs(x) <= right and abs(y) <= top for x, y in (a, b))
    ]
    assert ((scene.picture.width, scene.picture.height), len(whole)) == (size, pieces)
    read = [(*wall.start, *wall.end) for wall in scene.walls]
    assert all(pytest.approx((*a, *b), abs=1e-3) in read for a, b in whole if a != b)
    assert all(abs(x) <= right and abs(y) <= top for wall in scene.walls for x, y in wall.points)
