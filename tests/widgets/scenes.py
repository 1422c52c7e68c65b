"""Hands on a scene's canvas."""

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


def settled(qtbot, view):
    odds = view.model.odds
    qtbot.waitUntil(lambda: not odds.is_searching and not odds.chances.busy, timeout=15_000)
