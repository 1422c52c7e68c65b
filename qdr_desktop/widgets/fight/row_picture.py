"""One row of the roster, painted."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from qdr_desktop.phrases import isolated, number
from qdr_desktop.rules.fight.view import Row
from qdr_desktop.rules.fight.vitals import Track, Vitals
from qdr_desktop.widgets.common.theme import Colours, colours, faded, font, scaled

SCORE_WIDTH = 38
_TRACK_WIDTH, _MOST_DOTS = 66, 7
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Look(NamedTuple):
    """All but the row that its picture depends on. The height stands for the size of the text."""

    width: int
    height: int
    ratio: float
    colours: Colours


def _paint_track(painter: QPainter, track: Track, rect: QRectF) -> None:
    c, pitch = colours(), rect.width() / max(1, track.boxes)
    filled, clear = QColor({"stun": c.warning, "icon": c.accent}.get(track.name, c.bad)), faded(c.muted, 0.22)
    coming = faded(filled.name(), 0.45)
    for box in range(track.boxes):
        colour = filled if box < track.filled else coming if box < track.filled + track.coming else clear
        painter.fillRect(QRectF(rect.left() + box * pitch, rect.top(), pitch - 1, rect.height()), colour)


def _paint_edge(painter: QPainter, vitals: Vitals, line: QRectF) -> float:
    """Gives the width that it took."""
    c, pitch = colours(), scaled(7.6)
    if vitals.edge > _MOST_DOTS:
        text = f"● {vitals.edge_left}/{vitals.edge} "
        painter.setPen(QColor(c.accent))
        painter.drawText(line, _LEFT, text)
        return painter.fontMetrics().horizontalAdvance(text)
    painter.setPen(QPen(QColor(c.accent), 1))
    for point in range(vitals.edge):
        painter.setBrush(QColor(c.accent) if point < vitals.edge_left else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(
            QPointF(line.left() + (point + 0.4) * pitch, line.center().y()), pitch / 3, pitch / 3
        )
    return vitals.edge * pitch + 4 if vitals.edge else 0


def _paint_crosshair(painter: QPainter, middle: QPointF) -> None:
    radius = scaled(4)
    painter.setPen(QPen(QColor(colours().bad), 1.3))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(middle, radius, radius)
    for arm in (QPointF(1.6 * radius, 0), QPointF(0, 1.6 * radius)):
        painter.drawLine(middle - arm, middle + arm)


def _paint_score(painter: QPainter, row: Row, rect: QRectF) -> None:
    """Runners have a round badge, and the opposition a square one."""
    c, runner = colours(), row.entry.side == "runners"
    colour = QColor(c.accent if runner else c.bad)
    if row.done:
        colour.setAlphaF(0.35)
    painter.setPen(QPen(colour, 1.2))
    painter.setBrush(colour if row.acting else Qt.BrushStyle.NoBrush)
    rounding = rect.height() / 2 if runner else 2
    painter.drawRoundedRect(rect, rounding, rounding)
    painter.setFont(font(1.1, bold=True))
    painter.setPen(QColor(c.card if row.acting else c.muted if row.done else c.text))
    painter.drawText(
        rect, Qt.AlignmentFlag.AlignCenter, "–" if row.vitals.score is None else number(row.vitals.score)
    )


def _paint_name(painter: QPainter, row: Row, upper: QRectF, *, is_target: bool) -> None:
    c, vitals = colours(), row.vitals
    if is_target:
        _paint_crosshair(painter, QPointF(upper.right() - scaled(7), upper.center().y() + 1))
        upper.setRight(upper.right() - scaled(15))
    face = font(bold=row.acting)
    face.setStrikeOut(vitals.out)
    painter.setFont(face)
    painter.setPen(QColor(c.muted if row.done or vitals.out else c.text))
    name = painter.fontMetrics().elidedText(row.entry.name, Qt.TextElideMode.ElideMiddle, int(upper.width()))
    painter.drawText(upper, _LEFT | Qt.TextFlag.TextSingleLine, name)


def _paint_notes(painter: QPainter, vitals: Vitals, lower: QRectF) -> float:
    """Paints the points of Edge and then the notes. Gives the place where they end."""
    c = colours()
    painter.setFont(font(0.85, bold=vitals.out))
    if not vitals.out:
        lower.setLeft(lower.left() + _paint_edge(painter, vitals, lower))
    painter.setPen(QColor(c.bad if vitals.out else c.warning))
    metrics = painter.fontMetrics()
    notes = metrics.elidedText(
        isolated(", ".join(vitals.notes)), Qt.TextElideMode.ElideRight, int(lower.width())
    )
    painter.drawText(lower, _LEFT, notes)
    return lower.left() + metrics.horizontalAdvance(notes)


def _paint_tracks(painter: QPainter, tracks: tuple[Track, ...], rect: QRectF) -> None:
    pitch = rect.height() / max(2, len(tracks))
    gap = 2 if pitch > scaled(10) else 1
    for place, track in enumerate(tracks):
        top = rect.top() + (place * pitch if len(tracks) > 1 else (pitch - gap) / 2)
        _paint_track(painter, track, QRectF(rect.left(), top, rect.width(), pitch - gap))


@lru_cache(maxsize=64)
def row_picture(row: Row, look: Look, *, selected: bool, is_target: bool) -> QPixmap:
    picture, c = QPixmap(round(look.width * look.ratio), round(look.height * look.ratio)), look.colours
    picture.setDevicePixelRatio(look.ratio)
    picture.fill(QColor(c.card))
    rect, tracks = QRectF(1, 1, look.width - 2, look.height - 2), row.vitals.tracks
    width = min(scaled(_TRACK_WIDTH) + max(0, rect.width() - scaled(230)) / 2, scaled(130))
    left, words = rect.right() - width - 3, rect.adjusted(scaled(SCORE_WIDTH), 1, -3, -1)
    upper = words.adjusted(0, 0, -width - 4 if tracks else 0, -words.height() / 2)
    lower = words.adjusted(0, words.height() / 2, 0, 0)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(c.muted), 1) if selected else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(c.tint) if row.acting else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        _paint_score(painter, row, QRectF(3, 4, scaled(SCORE_WIDTH) - 7, rect.height() - 6))
        _paint_name(painter, row, upper, is_target=is_target)
        # Long notes run on under the monitors, which then keep to the name's line.
        notes_are_long = _paint_notes(painter, row.vitals, lower) > left - 2
        height = words.height() / 2 - 1 if notes_are_long else rect.height() - 8
        _paint_tracks(painter, tracks, QRectF(left, 5 if notes_are_long else 6, width, height))
    return picture
