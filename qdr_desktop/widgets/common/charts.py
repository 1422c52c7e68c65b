"""Odds at a glance: a bar chart, and a row of figures."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from qdr_desktop.i18n import _, pgettext
from qdr_desktop.phrases import decimal_mark, number, percent
from qdr_desktop.widgets.common.parts import tooltip
from qdr_desktop.widgets.common.theme import colours, faded, font, scaled

if TYPE_CHECKING:
    from qdr_desktop.odds.summary import Charted, Summary

_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class Bars(Struct, frozen=True):
    """`goal` is the index of the first bar that succeeds, and `rolled` that of the last roll.

    Each of `compared` is drawn as a line in the style of its place. An empty one keeps its place free.
    """

    unit: str
    labels: Sequence[str]
    chances: Sequence[float]
    at_least: Sequence[float] = ()
    goal: int | None = None
    rolled: int | None = None
    compared: Sequence[Sequence[float]] = ()
    spans: Sequence[str] = ()

    @staticmethod
    def of(
        unit: str,
        summary: "Charted",
        goal: int | None,
        rolled: int | None,
        others: Sequence["Summary | None"] = (),
    ) -> "Bars":
        ends = [end for each in (summary, *others) if each for end in each.likely_range()]
        ends += [n for n in (goal, rolled) if n is not None and summary.spans(n)]
        bars = summary.bars(min(ends), max(ends))

        def index(total: int | None) -> int | None:
            return (
                None
                if total is None
                else next((n for n, bar in enumerate(bars) if total <= bar.high), len(bars))
            )

        return Bars(
            unit,
            [number(bar.low) for bar in bars],
            [bar.chance for bar in bars],
            [bar.at_least for bar in bars],
            index(goal),
            index(rolled),
            [[bar.chance for bar in other.bars(min(ends), max(ends))] if other else () for other in others],
            [_("{low} to {high}").format(low=bar.low, high=bar.high) for bar in bars if bar.high > bar.low],
        )

    def as_verdicts(self) -> "Bars":
        """Returns the bars with the totals 0 and 1 named as a miss and a hit."""
        names = {"0": pgettext("verdict", "Miss"), "1": pgettext("verdict", "Hit")}
        return replace(self, unit="", labels=[names[total] for total in self.labels], at_least=())

    def words(self, index: int) -> str:
        facts = [f"{self.unit} {(self.spans or self.labels)[index]}: {percent(self.chances[index])}".strip()]
        if self.at_least:
            facts.append(_("at least: {chance}").format(chance=percent(self.at_least[index])))
        for place, chances in enumerate(self.compared, 1):
            if chances:
                facts.append(_("pin {n}: {chance}").format(n=place, chance=percent(chances[index])))
        return ", ".join(facts)


def _paint_line(painter: QPainter, place: int, points: list[QPointF], marked: Sequence[QPointF]) -> None:
    """Paints a compared line. Each `place` has a colour, a dash and a mark of its own."""
    c, styles = colours(), Qt.PenStyle
    colour, dash, corners = (
        (c.warning, styles.SolidLine, 12),
        (c.good, styles.DashLine, 4),
        (c.bad, styles.DotLine, 3),
        (c.text, styles.DashDotLine, 0),
    )[place]
    painter.setPen(QPen(QColor(colour), 2, dash))
    painter.drawPolyline(points)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    angles = [2 * math.pi * corner / corners for corner in range(corners)]
    radius = 3 if corners > 4 else 4
    for point in marked if corners else ():
        painter.drawPolygon([point + QPointF(math.sin(a), -math.cos(a)) * radius for a in angles])


class LineKey(QWidget):
    """A sample of the compared line at `place`."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self._place = place
        self.setFixedSize(24, 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _paint_line(painter, self._place, [QPointF(1, 6), QPointF(23, 6)], [QPointF(12, 6)])


def _short(chance: float) -> str:
    """Three signs at most, to fit under a narrow bar."""
    if 0.99 < chance < 1 - 1e-12:
        return ">99"
    mark = decimal_mark()
    return percent(chance)[:-2].replace(f"<0{mark}", f"<{mark}").replace(f"99{mark}0", "99") if chance else ""


class BarChart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: Bars | None = None
        self.message = ""
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(140, scaled(68))

    def show_bars(self, bars: Bars | None, message: str = "") -> None:
        if (bars, message) != (self.bars, self.message):
            self.bars, self.message = bars, message
            self.setAccessibleDescription(
                "; ".join(map(bars.words, range(len(bars.labels)))) if bars else message
            )
            self.update()

    def _columns(self, bars: Bars) -> tuple[float, float]:
        """Where the bars start, and how wide each is."""
        edge = scaled(5) if bars.at_least else 0  # the captions of narrow bars overhang at both ends
        captions = (_("exactly %"), bars.unit, _("at least %"))
        left = (
            max(map(QFontMetrics(font(0.85)).horizontalAdvance, captions)) + 4 + edge if bars.at_least else 0
        )
        return left, min((self.width() - left - edge) / len(bars.labels), scaled(90))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (bars := self.bars):
            left, width = self._columns(bars)
            index = math.floor((event.pos().x() - left) / width)
            QToolTip.showText(
                event.globalPos(), tooltip(bars.words(index)) if 0 <= index < len(bars.labels) else "", self
            )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours().muted))
            if self.bars:
                self._paint_bars(painter, self.bars)
            else:
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.message
                )

    def _paint_bars(self, painter: QPainter, bars: Bars) -> None:
        c, (left, width) = colours(), self._columns(bars)
        painter.setFont(font(0.85))
        metrics = painter.fontMetrics()
        line = metrics.height() + 3
        floor = self.height() - line * (2 if bars.at_least else 1) - 2
        # With lines on the chart, the figures stand in a row above them all.
        has_lines, figures = any(bars.compared), QRegion()
        highest = max(max(chances, default=0) for chances in (bars.chances, *bars.compared))
        scale = (floor - line - (4 if has_lines else 0)) / (highest or 1)
        room = max(map(metrics.horizontalAdvance, [*bars.labels, ">99" if bars.at_least else "9.9 %"])) + 3
        every = next(n for n in (1, 2, 3, 5, 10, 20, 1000) if n * width >= room or n == 1000)
        if bars.at_least:
            for y, text in ((0, _("exactly %")), (floor + 2, bars.unit), (floor + 2 + line, _("at least %"))):
                painter.drawText(QRectF(0, y, left, line), Qt.AlignmentFlag.AlignVCenter, text)
        # The captions are counted from the last roll, so that it always has one.
        anchor = bars.rolled if bars.rolled is not None and bars.rolled < len(bars.labels) else 0
        for index, chance in enumerate(bars.chances):
            x, rolled = left + index * width, index == bars.rolled
            gap, top = min(3, width * 0.12), floor - max(chance * scale, 1 if chance else 0)
            succeeds = bars.goal is None or index >= bars.goal
            colour = (
                QColor(c.text)
                if rolled
                else faded(c.accent if succeeds else c.muted, 0.9 if succeeds else 0.4)
            )
            painter.fillRect(QRectF(x + gap, top, width - 2 * gap, floor - top), colour)
            if (index - anchor) % every:
                continue
            painter.setPen(QColor(c.muted))
            if every <= 2 or rolled:
                # A figure that is wider than its bar stands clear of the bars beside it.
                under = max(bars.chances[max(0, index - 1) : index + 2]) if every > 1 else chance
                place = QRectF(x, 0 if has_lines else min(top, floor - under * scale) - line, width, line)
                figure = _short(chance) if bars.at_least else percent(chance)
                painter.drawText(place, _CENTRE, figure)
                figures += painter.boundingRect(place, _CENTRE, figure).toAlignedRect()
            if bars.at_least:
                painter.drawText(
                    QRectF(x, floor + 2 + line, width, line), _CENTRE, _short(bars.at_least[index])
                )
            caption = QRectF(x + width / 2 - room / 2 - 1, floor + 2, room + 2, line)
            if rolled:
                painter.setBrush(QColor(c.text))
                painter.drawRoundedRect(caption, line / 2, line / 2)
            painter.setPen(QColor(c.card if rolled else c.text))
            painter.drawText(caption, _CENTRE, bars.labels[index])
        painter.fillRect(QRectF(left, floor, width * len(bars.labels), 1), QColor(c.line))
        painter.setClipRegion(QRegion(self.rect()) - figures)
        if bars.goal:
            painter.setPen(QPen(QColor(c.accent), 1.2, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(left + bars.goal * width, 0), QPointF(left + bars.goal * width, floor))
        for slot, chances in enumerate(bars.compared):
            points = [QPointF(left + (n + 0.5) * width, floor - p * scale) for n, p in enumerate(chances)]
            marked = [point for point, chance in zip(points, chances, strict=True) if chance and width > 8]
            _paint_line(painter, slot, points, marked)


class Figures(QWidget):
    """Pairs of a caption and a figure. The `best` one is ringed."""

    def __init__(self, name: str, size: float = 1.5) -> None:
        super().__init__()
        self.figures: dict[str, str] = {}
        self._best, self._size = "", size
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, QFontMetrics(font(self._size)).height() + QFontMetrics(font(0.85)).height() + 4)

    def show_figures(self, figures: dict[str, str], best: str = "") -> None:
        if (figures, best) != (self.figures, self._best):
            self.figures, self._best = figures, best
            self.setAccessibleDescription(
                ", ".join(f"{caption} {figure}" for caption, figure in figures.items())
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, large, small = colours(), font(self._size, bold=True), font(0.85)
        needs = [
            max(QFontMetrics(small).horizontalAdvance(caption), QFontMetrics(large).horizontalAdvance(figure))
            + 8
            for caption, figure in self.figures.items()
        ]
        if not needs:
            return
        shrink, spare = min(1, self.width() / sum(needs)), max(0, self.width() - sum(needs)) / len(needs)
        for each in (large, small):
            each.setPointSizeF(each.pointSizeF() * shrink)
        x = 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (caption, figure), need in zip(self.figures.items(), needs, strict=True):
                cell = QRectF(x, 1, need * shrink + spare, self.height() - 2)
                x = cell.right()
                if caption == self._best:
                    painter.setPen(QColor(c.accent))
                    painter.setBrush(QColor(c.tint))
                    painter.drawRoundedRect(cell.adjusted(1, -0.5, -1, 0.5), 5, 5)
                for text, face, colour, side in (
                    (figure, large, c.text, Qt.AlignmentFlag.AlignTop),
                    (caption, small, c.muted, Qt.AlignmentFlag.AlignBottom),
                ):
                    painter.setFont(face)
                    painter.setPen(QColor(colour))
                    painter.drawText(cell, Qt.AlignmentFlag.AlignHCenter | side, text)
