"""What the player sees. It is given the belief and the spotter's calls, and never a distance or an impact."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from qdr_desktop.models.shot import ShotModel
from qdr_desktop.phrases import metres
from qdr_desktop.rules.ballistic.spotting import CORRECTIONS, Call
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.parts import Button, Note, announce, card, column, label, row
from qdr_desktop.widgets.common.result_view import Headline
from qdr_desktop.widgets.common.theme import colours, faded, font

_CALLS_SHOWN = 12


class CallChart(QWidget):
    """A sketch, not a map: each shot stands where its words put it."""

    def __init__(self) -> None:
        super().__init__()
        self._calls: list[tuple[int, Call]] = []
        self.setAccessibleName("The spotter's calls")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(220, 180)

    def show_calls(self, calls: list[tuple[int, Call]]) -> None:
        self._calls = calls
        self.setAccessibleDescription("; ".join(f"{number}: {call.words}" for number, call in calls))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, middle = colours(), QRectF(self.rect()).center()
        step = min(self.width() / 6.8, self.height() / 5.8)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(c.line))
            for reach in (1.55, 2.55):
                painter.drawRoundedRect(
                    QRectF(middle - QPointF(reach, reach) * step, middle + QPointF(reach, reach) * step),
                    step,
                    step,
                )
            painter.setPen(QPen(QColor(c.bad), 2))
            painter.setBrush(faded(c.bad, 0.12))
            painter.drawEllipse(middle, step * 0.55, step * 0.55)
            painter.setPen(QColor(c.muted))
            centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            for word, x, y in (
                ("long", 0, -2.73),
                ("short", 0, 2.73),
                ("left", -2.95, 0),
                ("right", 2.95, 0),
                ("target", 0, 0.38),
            ):
                painter.drawText(
                    QRectF(middle + QPointF(x, y) * step, middle + QPointF(x, y) * step), centred, word
                )
            crowd, places = Counter[Call](), list[QPointF]()
            for _, call in reversed(self._calls):
                places.insert(
                    0,
                    middle + QPointF(call.across, -call.along) * step + QPointF(-9, 7) * min(3, crowd[call]),
                )
                crowd[call] += 1
            painter.setPen(QPen(faded(c.warning, 0.6), 1.5))
            painter.drawPolyline(places)
            painter.setFont(font(bold=True))
            for (number, call), place in zip(self._calls, places, strict=True):
                newest = number == self._calls[-1][0]
                painter.setPen(QPen(QColor(c.text if newest else c.good if call.hit else c.warning), 2))
                painter.setBrush(QColor(c.good if call.hit else c.card))
                painter.drawEllipse(place, 16 if newest else 12, 16 if newest else 12)
                painter.setPen(QColor(c.card if call.hit else c.text))
                painter.drawText(QRectF(place, place), centred, str(number))


class PlayerPane(QWidget):
    closed = Signal()

    def __init__(self, model: ShotModel) -> None:
        super().__init__()
        self._model = model
        self.headline, self.belief, self.chart = (
            Headline(64, centred=True),
            label(role="medium", wrap=True),
            CallChart(),
        )
        self.belief.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.estimate = Button("Estimate the distance", model.estimate, "offer")
        self.corrections = {text: Button(text, partial(model.correct, text)) for text in CORRECTIONS}
        self.fire = Button("Fire", model.roll, "primary")
        self.dice, self._error = TextField(hint="Dice from the table", letters=14), Note()
        self.dice.setAccessibleName("Dice from the table")
        self.dice.edited.connect(model.set_typed_dice)
        buttons = row(*((button, 1) for button in self.corrections.values()))
        last = row((self.estimate, 1), (self.dice, 1), (self.fire, 1))
        self.setLayout(column(card(self.headline, self.belief, (self.chart, 1), buttons, self._error, last)))
        model.changed.connect(self._follow)
        model.result_changed.connect(self._follow)
        model.rolled.connect(self._announce)
        self._follow()

    def _announce(self) -> None:
        if self.isVisible():
            announce(self.headline, self.headline.text())

    def _follow(self) -> None:
        model = self._model
        report, belief = model.player_report, model.value.belief
        self.headline.show_text(
            report.headline if report else "The target is in sight", report.tone if report else "muted"
        )
        self.belief.setText(
            f"You think it is about {metres(belief)} away." if belief else "Estimate the distance, then fire."
        )
        self.chart.show_calls(model.calls(_CALLS_SHOWN))
        for button in self.corrections.values():
            button.setEnabled(belief is not None)
        self.estimate.setEnabled(not model.has_estimated)  # the mean of many would give the truth away
        self.dice.show_value(model.typed_dice)
        self._error.say(str(model.error or ""))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
