import base64
import json
import random
import statistics
import time
from itertools import product

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qdr_desktop.odds.lazy import np
from qdr_desktop.rules.scene.geometry import Point, towards
from qdr_desktop.rules.scene.scene import Scene, Token, Wall
from tests.benchmarks.timing import FRAME, median_time, ms, open_window, scratch_folder, settle, show

LEFT = Qt.MouseButton.LeftButton


def _crowded(scene, tokens=20, walls=20):
    draw = random.Random(1)

    def spot():
        return Point(draw.uniform(-14, 14), draw.uniform(10, 38))

    def wall(number, start):
        return Wall(f"wall {number}", start, start.plus(towards(6, draw.uniform(0, 360))))

    others = [Token(str(n), f"Token {n}", spot(), "enemy" if n % 4 else "friend") for n in range(tokens - 2)]
    return Scene((*scene.tokens, *others), tuple(wall(n, spot()) for n in range(walls)))


def _dungeon(folder):
    """100 rooms of 7.5 m, each with three doors and a round pillar: 2,000 walls in a Universal VTT file."""

    def spots(left, top, *pairs):
        return [{"x": left + x, "y": top + y} for x, y in pairs]

    walls, pillars, doors = [], [], []
    for left, top in product(range(0, 50, 5), repeat=2):
        for line in (
            ((0, 0), (2, 0)),
            ((3, 0), (5, 0)),
            ((0, 0), (0, 1)),
            ((0, 2), (0, 3)),
            ((0, 4), (0, 5)),
        ):
            walls.append(spots(left, top, *line))
        for line in (((2, 0), (3, 0)), ((0, 1), (0, 2)), ((0, 3), (0, 4))):
            doors.append({"bounds": spots(left, top, *line), "closed": len(doors) % 2 == 0})
        pillars.append(spots(left + 3.2, top + 3.3, *(towards(0.4, 30 * n) for n in range(13))))
    content = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 50, "y": 50}},
        "line_of_sight": walls,
        "objects_line_of_sight": pillars,
        "portals": doors,
        "image": base64.b64encode(_battle_map(folder).read_bytes()).decode(),
    }
    (folder / "dungeon.dd2vtt").write_text(json.dumps(content))
    return folder / "dungeon.dd2vtt"


def _battle_map(folder):
    noise = np.random.default_rng(0).integers(150, 255, (500, 500), "uint8")
    QImage(noise.data, 500, 500, QImage.Format.Format_Grayscale8).scaled(4000, 4000).save(
        str(folder / "map.jpg")
    )
    return folder / "map.jpg"


def _until(condition):
    while not condition():
        time.sleep(0.002)
        QApplication.processEvents()


def _drag(window, what, grip, button=LEFT):
    """Each move is timed to its repaint, and on to the repaint with its chances."""
    view, painted, followed = window.view(), [], []
    odds = view.model.odds
    _until(lambda: not odds.is_searching)
    QTest.mousePress(view.canvas, button, pos=grip)
    for n in range(60):
        start = time.perf_counter()
        QTest.mouseMove(view.canvas, grip + QPoint(n % 20 * 2, n + 5))
        QApplication.processEvents()
        painted.append(time.perf_counter() - start)
        _until(lambda: not odds.chances.busy)
        QApplication.processEvents()
        followed.append(time.perf_counter() - start)
    QTest.mouseRelease(view.canvas, button, pos=grip)
    painted, followed = statistics.median(painted), statistics.median(followed)
    show(f"drag {what}, in frames", painted / FRAME, ms(painted))
    if button == LEFT:
        show("  its chances, against 100 ms", followed / 0.1, ms(followed))
        window.workspace.history.undo()


def _play(file, own_walls):
    with scratch_folder() as folder, open_window(folder) as window:
        window.workspace.set_look(animation=False)
        window.go_to("shot")
        view = window.view()
        model, canvas = view.model, view.canvas
        model.stage(_crowded(model.value.scene, walls=own_walls), "")
        model.aim_at(28, 0)
        settle(window)
        path = file(folder)
        seconds = median_time(lambda _: (view.map.editor.map_menu.open_file(path), settle(window)), 1)
        canvas.take_tool("")
        scene = model.value.scene
        show(f"open it, with {len(scene.walls_and_doors):,} walls, against 1 s", seconds, ms(seconds))
        for what, point in (
            ("a token", scene.tokens[1].at),
            ("the shooter", scene.tokens[0].at),
            ("a wall's end", scene.walls[0].start),
            ("the aim", Point(0, 28)),
        ):
            _drag(window, what, canvas.view.to_screen(point).toPoint())
        _drag(window, "the ground", QPoint(20, 20), Qt.MouseButton.MiddleButton)

        def search(number):
            model.set("level", 3 + number % 2)
            _until(lambda: not model.odds.is_searching)

        seconds = median_time(search, 5)
        cut_short = "" if model.odds.plan.value.best.proven else ", cut short"
        show("the best aim after an edit, against 1 s", seconds, ms(seconds) + cut_short)
        seconds = median_time(lambda _: (model.roll(), settle(window)), 30)
        show("fire, in frames", seconds / FRAME, ms(seconds))


def measure():
    """20 tokens and a picture of 4,000 × 4,000, with 20 walls and with 2,000; up to 1 is within the target"""
    _play(_battle_map, own_walls=20)
    _play(_dungeon, own_walls=1)
