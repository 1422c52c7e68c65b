"""The result: the largest thing on the screen, then its dice and its working."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from qdr_desktop.i18n import _
from qdr_desktop.phrases import isolated
from qdr_desktop.rules.report import Report
from qdr_desktop.widgets.common.dice_view import DiceView
from qdr_desktop.widgets.common.parts import PlainLabel, ShortLabel, announce, label, styled, tooltip
from qdr_desktop.widgets.common.theme import colours, font, scaled

_WORKING_SHOWN = 1500  # characters; a copy holds it all
_WORKING_LINES = 6
_DETAIL_SHOWN = 190  # characters


def _first_sentences(text: str) -> str:
    """A long text ends with a whole sentence, since half of "12 Stun" reads as another result."""
    if len(text) <= _DETAIL_SHOWN:
        return text
    sentences, full_stop, _rest = text[:_DETAIL_SHOWN].rpartition(". ")
    return f"{sentences}. …" if full_stop else text[: _DETAIL_SHOWN - 1] + "…"


class Headline(PlainLabel):
    """The main words of a result, painted as large as they fit."""

    def __init__(self, height: int, centred: bool = False) -> None:
        super().__init__()
        self._height, self._tone = height, "text"
        self.is_faded = False
        self.setAlignment(Qt.AlignmentFlag.AlignCenter if centred else Qt.AlignmentFlag.AlignVCenter)
        self.setAccessibleName(_("Result"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, scaled(self._height))

    minimumSizeHint = sizeHint

    def show_text(self, text: str, tone: str) -> None:
        self._tone = "text" if tone == "plain" else tone
        self.setText(text)
        self.update()

    def set_faded(self, faded: bool) -> None:
        self.is_faded = faded
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        large, waiting = font(bold=True), self._tone == "muted"
        large.setPixelSize(int(self.height() * (0.4 if waiting else 0.8)))
        if (width := QFontMetrics(large).horizontalAdvance(self.text())) > self.width():
            large.setPixelSize(max(13, int(0.97 * large.pixelSize() * self.width() / width)))
        with QPainter(self) as painter:
            painter.setFont(large)
            painter.setPen(QColor(getattr(colours(), "muted" if self.is_faded else self._tone)))
            text = painter.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), text)


class Working(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        styled(self, "bare").setAccessibleName(_("Working"))
        self.document().setDocumentMargin(0)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._lines = 0

    def show_text(self, text: str) -> None:
        # Estimated: the true count depends on the scroll bar, which depends on this.
        metrics, room = self.fontMetrics(), max(100, self.width() - 30)
        lines = sum(1 + metrics.horizontalAdvance(line) // room for line in text.split("\n"))
        self.setPlainText(isolated(text))
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(100, min(self._lines, _WORKING_LINES) * (self.fontMetrics().lineSpacing() + 1) + 4)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 2 * self.fontMetrics().lineSpacing() + 3)


class ResultParts:
    """The widgets of a result, for a tab to lay out as suits it."""

    def __init__(self, invitation: str, height: int = 68) -> None:
        self._invitation = invitation
        self.headline, self.detail = Headline(height), label(role="medium", wrap=True)
        self.name = ShortLabel("strong")  # so that a result never passes for another character's
        self.dice, self.working = DiceView(), Working()
        self.show_report(None)

    def show_report(self, report: Report | None) -> None:
        self.headline.show_text(
            report.headline if report else _("Ready to roll"), report.tone if report else "muted"
        )
        detail = report.detail if report else self._invitation
        shown = _first_sentences(detail)
        self.detail.setText(shown)
        self.detail.setToolTip("" if shown == detail else tooltip(detail))
        self.dice.show_rows(report.rows if report else ())
        working = "\n".join(report.working) if report else ""
        cut = (
            _("{working}… (Copy gives all of it)").format(working=working[:_WORKING_SHOWN])
            if len(working) > _WORKING_SHOWN
            else working
        )
        self.working.show_text(cut)

    def mark_stale(self) -> None:
        """Greys the last result, so that it does not pass for the answer to a refused roll."""
        self.headline.show_text(self.headline.text(), "muted")

    def mark_new(self, animated: bool) -> None:
        announce(self.headline, f"{self.headline.text()}. {self.detail.text()}".strip())
        if animated:
            self.dice.tumble()
