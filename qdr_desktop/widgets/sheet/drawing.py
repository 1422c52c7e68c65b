"""How a list of the sheet is laid out and painted. No text is cut off: columns give way, then rows grow."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QHeaderView

from qdr_desktop.phrases import percent
from qdr_desktop.widgets.common.theme import colours, font, scaled
from qdr_desktop.widgets.sheet.cells import CELLS
from qdr_desktop.widgets.sheet.rows import CHANCE, MEAN, MODIFIER, REMOVE, ROLL, Look, Rows, roll_caption

_PAD = 4
_INDENT = 3  # for the bar beside the selected row
_LONGEST_WORD = 110
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_CENTRE = int(Qt.AlignmentFlag.AlignCenter)


def menu_width() -> int:
    return scaled(11)


def _caption_font(column: int) -> QFont:
    return font(0.9, bold=not column)


def _caption(rows: Rows, column: int) -> str:
    return rows.caption(column) if column else rows.caption(column).upper()


def _margins(rows: Rows, column: int) -> tuple[int, int]:
    cell = CELLS[rows.kind][column]
    return _PAD + (0 if column else _INDENT), _PAD + (menu_width() if cell and cell.has_menu else 0)


def _wrapping(metrics: QFontMetrics, text: str, width: int) -> int:
    """Returns the flags that wrap a text between words, or anywhere if a word is too long for a line."""
    too_long = any(metrics.horizontalAdvance(word) > width for word in text.split())
    return int(_LEFT | (Qt.TextFlag.TextWrapAnywhere if too_long else Qt.TextFlag.TextWordWrap))


def _shared_out(least: list[int], most: list[int], shares: list[int], room: int) -> list[int]:
    """Widths in proportion to the shares, as far as each one's bounds allow."""

    def widths(level: int) -> list[int]:
        bounded = zip(least, most, shares, strict=True)
        return [min(max(low, level * share), high) for low, high, share in bounded]

    found = widths(bisect_right(range(1, room), room, key=lambda level: sum(widths(level))))
    found[0] += max(0, room - sum(found))
    return found


class _Needs(NamedTuple):
    """The widths that each column of cells needs for its caption, its whole texts and its longest word."""

    captions: list[int]
    lines: list[int]
    words: list[int]

    @property
    def unbroken(self) -> list[int]:
        """No caption is cut, and no word of a usual length is broken."""
        return [
            max(caption, min(word, scaled(_LONGEST_WORD)))
            for caption, word in zip(self.captions, self.words, strict=True)
        ]


def _cell_widths(needs: _Needs, shares: list[int], room: int) -> list[int]:
    """As the room shrinks, texts wrap, then captions are cut short, and only then are words broken."""
    whole = list(map(max, needs.captions, needs.lines))
    if sum(whole) <= room:
        return _shared_out(whole, [room] * len(whole), shares, room)
    steps = (
        needs.unbroken,
        list(map(min, needs.unbroken, needs.words)),
        [min(word, scaled(40)) for word in needs.words],
    )
    least = next((step for step in steps if sum(step) <= room), steps[-1])
    return _shared_out(least, whole, [max(1, share) for share in shares], room)


@lru_cache(maxsize=2)
def _ruler(face: QFont) -> Callable[[str], int]:
    """Remembers its widths, because each keystroke asks for those of every row."""
    metrics = QFontMetrics(face)
    return lru_cache(maxsize=4096)(lambda text: metrics.horizontalAdvance(text) + 1)


def line_height() -> int:
    return QFontMetrics(font()).height() + scaled(9)


def _extra_widths(captions: list[int], spare: int) -> list[int]:
    """The average and then the chance are left out if they would take more than the `spare` width."""
    width_of = _ruler(font())
    samples = {
        ROLL: roll_caption() + "   ",
        MODIFIER: "−10",
        CHANCE: percent(0.099),
        MEAN: "10.0",
        REMOVE: "  ×",
    }
    widths = {extra: max(width_of(text) + _PAD, captions[extra]) for extra, text in samples.items()}
    for extra in (MEAN, CHANCE):
        if sum(widths.values()) > spare:
            widths[extra] = 0
    return list(widths.values())


def measure(rows: Rows, texts: list[list[str]], width: int) -> tuple[list[int], dict[int, int]]:
    """Returns each column's width, and the heights of the lines that need more than `line_height`."""
    metrics, cells = QFontMetrics(font()), range(rows.cell_count)
    captions = [
        QFontMetrics(_caption_font(column)).horizontalAdvance(_caption(rows, column)) + 2 * _PAD
        for column in range(rows.columnCount())
    ]
    margins, width_of = [sum(_margins(rows, column)) for column in cells], _ruler(font())

    def needed(column: int, parts: list[str]) -> int:
        return 0 if column in rows.left_out else margins[column] + max(map(width_of, ["00", *parts]))

    needs = _Needs(
        [0 if column in rows.left_out else captions[column] + _PAD for column in cells],
        [needed(column, texts[column]) for column in cells],
        [needed(column, " ".join(texts[column]).split()) for column in cells],
    )
    shares = [cell.share if cell else 2 for cell in CELLS[rows.kind]]
    for column in rows.left_out:
        shares[column] = 0
    extras = _extra_widths(captions, 0 if rows.narrow else width - sum(needs.unbroken))
    widths = _cell_widths(needs, shares, width - sum(extras))
    heights: dict[int, int] = {}
    for column in rows.shown_columns():
        inner = widths[column] - margins[column]
        for line, text in enumerate(texts[column]):
            if width_of(text) > inner:
                box = metrics.boundingRect(QRect(0, 0, inner, 0), _wrapping(metrics, text, inner), text)
                heights[line] = max(heights.get(line, line_height()), box.height() + scaled(6))
    return widths + extras, heights


class LinePainter:
    """Paints the lines of one list, with all that they share looked up once."""

    def __init__(self, painter: QPainter, rows: Rows, widths: list[int]) -> None:
        self._painter, self._widths = painter, widths
        self._colours = {name: QColor(colour) for name, colour in colours()._asdict().items()}
        self._font, self._bold = font(), font(bold=True)
        self._metrics = QFontMetrics(self._font)
        self._cells = [(*_margins(rows, n), cell) for n, cell in enumerate(CELLS[rows.kind])]
        self._one_line, self._menu_width = line_height(), menu_width()
        painter.setFont(self._font)

    def paint(self, look: Look, top: int, height: int) -> None:
        painter, lefts = self._painter, accumulate(self._widths, initial=0)
        if look.selected:
            painter.fillRect(0, top, sum(self._widths), height, self._colours["tint"])
            painter.fillRect(0, top, _INDENT, height, self._colours["accent"])
        rects = [QRect(left, top, width, height) for left, width in zip(lefts, self._widths, strict=False)]
        for column in range(len(self._cells)):
            if self._widths[column]:
                self._paint_cell(look, column, rects[column])
        painter.setFont(self._bold)
        self._write(rects[MODIFIER], _RIGHT, look.texts[MODIFIER], look.modifier_tone)
        painter.setFont(self._font)
        for extra in (CHANCE, MEAN):
            self._write(rects[extra], _RIGHT, look.texts[extra], "muted")
        self._write(rects[REMOVE], _RIGHT, look.texts[REMOVE] and f"{look.texts[REMOVE]} ", "muted")
        if not look.empty:
            self._paint_roll_button(rects[ROLL], look.texts[ROLL])

    def _paint_roll_button(self, cell: QRect, text: str) -> None:
        outline = QRectF(0, 0, cell.width() - 3, self._one_line - 5)
        outline.moveCenter(QRectF(cell).center())
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painter.setPen(QPen(self._colours["accent"], 1))
        self._painter.drawRoundedRect(outline, 4, 4)
        self._write(cell, _CENTRE, text, "accent")

    def _write(self, rect: QRect, flags: int, text: str, tone: str) -> None:
        if text:
            self._painter.setPen(self._colours[tone])
            self._painter.drawText(rect, flags, text)

    def _paint_cell(self, look: Look, column: int, rect: QRect) -> None:
        (left, right, cell), text = self._cells[column], look.texts[column]
        inner, wrong = rect.adjusted(left, 0, -right, 0), column == look.wrong
        if look.empty:
            self._write(inner.adjusted(0, 0, sum(self._widths), 0), _LEFT, text, "accent")
            return
        flags = _wrapping(self._metrics, text, inner.width()) if rect.height() > self._one_line else _LEFT
        self._write(inner, flags, (text or "?") if wrong else text, "bad" if wrong else "text")
        if column in look.stops:
            rule = QRect(inner.left() - 2, rect.bottom(), rect.width() - left, 1)
            self._painter.fillRect(rule, self._colours["bad" if wrong else "line"])
            if cell and cell.has_menu:
                self._paint_chevron(rect.right() - self._menu_width / 2 - 2, rect.center().y())

    def _paint_chevron(self, x: float, y: float) -> None:
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painter.setPen(QPen(self._colours["muted"], 1.3))
        self._painter.drawPolyline([QPointF(x - 3, y), QPointF(x, y + 3), QPointF(x + 3, y)])

    def paint_cursor(self, rect: QRect) -> None:
        self._painter.setPen(QPen(self._colours["accent"], 2))
        self._painter.drawRect(rect.adjusted(1, 1, -1, -1))


class Captions(QHeaderView):
    def __init__(self, rows: Rows) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._rows = rows
        self.setMinimumSectionSize(0)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, QFontMetrics(_caption_font(0)).height() + 3)

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        painter.fillRect(rect, QColor(colours().card))
        painter.setFont(_caption_font(column))
        painter.setPen(QColor(colours().muted if column else colours().accent))
        if self._rows.extra(column) is None:
            indented = rect.adjusted(_margins(self._rows, column)[0], 0, 0, 0)
            text, cut = _caption(self._rows, column), Qt.TextElideMode.ElideRight
            painter.drawText(indented, _LEFT, painter.fontMetrics().elidedText(text, cut, indented.width()))
        else:
            painter.drawText(rect, _RIGHT, _caption(self._rows, column))
