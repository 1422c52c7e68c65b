"""Hands on a scene's canvas."""

import base64
import json

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qdr_desktop.rules.scene.geometry import Point

LEFT = Qt.MouseButton.LeftButton


def spot(canvas, x, y):
    return canvas.view.to_screen(Point(x, y)).toPoint()


def drag(canvas, start, end):
    start, end = spot(canvas, *start), spot(canvas, *end)
    QTest.mousePress(canvas, LEFT, pos=start)
    for place in ((start + end) / 2, end):
        QTest.mouseMove(canvas, place)
    QTest.mouseRelease(canvas, LEFT, pos=end)


def labels(canvas):
    """Their texts and places, as painted."""
    canvas.grab()
    return {label.text.replace("\u00a0", " "): rect for label, rect in canvas.drawing.sketch.labels}


def drop(widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    place, rest = (
        widget.rect().center(),
        (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier),
    )
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(place), *rest))
    QApplication.sendEvent(widget, QDropEvent(QPointF(place), *rest))


def plain_picture(path, width=200, height=100, colour="#336699"):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(colour)
    assert image.save(str(path), quality=100)
    return path


def unfold(player, *folds):
    for fold in folds:
        fold.button.setFocus()
        player.keys("Space")


def battle_map(path, **changes):
    """A room of 10 × 20 squares, whose origin is (3, 4). A wall with a shut door in it runs across."""

    def spots(*pairs):
        return [{"x": x + 3, "y": y + 4} for x, y in pairs]

    picture = plain_picture(path.with_name("floor.png"), 100, 200).read_bytes()
    content = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 3, "y": 4}, "map_size": {"x": 10, "y": 20}, "pixels_per_grid": 10},
        "line_of_sight": [spots((-5, 6), (4, 6)), spots((6, 6), (10, 6), (10, 20)), spots((11, 0), (11, 9))],
        "objects_line_of_sight": [spots((1, 1), (2, 1), (2, 1))],
        "portals": [
            {"bounds": spots((4, 6), (6, 6)), "closed": True},
            {"bounds": spots((0, 12), (0, 13)), "closed": False},
        ],
        "image": base64.b64encode(picture).decode(),
    }
    path.write_text(json.dumps(content | changes), encoding="utf-8")
    return path


def settled(qtbot, view):
    odds = view.model.odds
    qtbot.waitUntil(lambda: not odds.is_searching and not odds.chances.busy, timeout=15_000)
