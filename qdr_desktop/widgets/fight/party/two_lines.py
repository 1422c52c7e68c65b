"""A button with a remark under its caption."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from qdr_desktop.phrases import isolated
from qdr_desktop.widgets.common.parts import Button
from qdr_desktop.widgets.common.theme import colours, font

_PADDING = 4


class TwoLineButton(Button):
    """A button with two lines of text.

    It takes its share of the width whatever it says, so that nothing moves under the mouse.
    """

    def __init__(self, action: Callable[[], object]) -> None:
        super().__init__("", action, "offer")
        self.caption, self.remark, self._warns = "", "", False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(60, 2 * (QFontMetrics(font()).height() + _PADDING))

    def show_lines(self, caption: str, remark: str, *, enabled: bool, warns: bool = False) -> None:
        self.caption, self.remark, self._warns = caption, remark, warns
        self.setAccessibleDescription(f"{caption}, {remark}")
        self.setEnabled(enabled)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        c, room = colours(), self.rect().adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        lines = (
            (self.caption, font(bold=True), c.accent, Qt.AlignmentFlag.AlignTop),
            (self.remark, font(0.9), c.warning if self._warns else c.text, Qt.AlignmentFlag.AlignBottom),
        )
        with QPainter(self) as painter:
            for text, typeface, colour, edge in lines:
                painter.setFont(typeface)
                painter.setPen(QColor(colour if self.isEnabled() else c.muted))
                cut = painter.fontMetrics().elidedText(
                    isolated(text), Qt.TextElideMode.ElideRight, room.width()
                )
                painter.drawText(room, Qt.AlignmentFlag.AlignHCenter | edge, cut)
