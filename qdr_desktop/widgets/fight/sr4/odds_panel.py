"""Before the dice land: the chance to miss, wound and drop, and the boxes; for magic, each Force."""

from itertools import accumulate

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from qdr_desktop.i18n import _, pgettext
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.phrases import number, percent, tenths
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.advice import AtForce
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds
from qdr_desktop.widgets.common.charts import BarChart, Bars, Figures
from qdr_desktop.widgets.common.parts import Button, ShortLabel, column, row, tooltip
from qdr_desktop.widgets.common.tab_view import odds_status
from qdr_desktop.widgets.common.theme import colours, faded, font, scaled
from qdr_desktop.widgets.fight.sr4.situation import Situation

_TOO_SMALL = 0.001


def _bars(unit: str, gain: Distribution) -> Bars:
    """Makes the chart's bars, from 0 up to where the chances get too small to see."""
    chances = [0.0] * gain.low + gain.dense().tolist()
    at_least = [min(1.0, chance) for chance in accumulate(reversed(chances))][::-1]
    shown = max(sum(chance >= _TOO_SMALL for chance in at_least), min(4, len(chances)))
    labels = [number(n) for n in range(shown)]
    return Bars(unit, labels, chances[:shown], at_least[:shown], goal=1 if shown > 1 else None)


class ForceChart(QWidget):
    """A pair of bars for each Force: what it gains, and what it drains. A click takes that Force."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.means: list[tuple[float, float, bool]] = []
        self._force, self._unit = 0, ""
        self.setAccessibleName(_("Damage and drain for each Force"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(140, scaled(68))

    def show_forces(self, forces: list[AtForce], force: int, unit: str) -> None:
        self.means = [
            (each.odds.outcomes.mean, each.odds.drain.mean if each.odds.drain else 0, each.physical_drain)
            for each in forces
        ]
        self._force, self._unit = force, unit
        self.setAccessibleDescription(" ".join(map(self._words, range(len(forces)))))
        self.update()

    def _words(self, index: int) -> str:
        gain, drain, physical = self.means[index]
        text = _("Force {force}. {unit}: {gain}. Stun drain: {drain}.")
        if physical:
            text = _("Force {force}. {unit}: {gain}. Physical drain: {drain}.")
        return text.format(force=index + 1, unit=self._unit, gain=tenths(gain), drain=tenths(drain))

    def _columns(self) -> tuple[float, float]:
        metrics = self.fontMetrics()
        left = 0.85 * max(map(metrics.horizontalAdvance, (_("Force"), _("Drain"), self._unit))) + 5
        return left, (self.width() - left) / max(1, len(self.means))

    def _index_at(self, x: float) -> int | None:
        left, width = self._columns()
        index = int((x - left) // width)
        return index if 0 <= index < len(self.means) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._index_at(event.position().x())) is not None:
            self.chosen.emit(index + 1)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._index_at(event.pos().x())) is not None:
            QToolTip.showText(event.globalPos(), tooltip(self._words(index)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.means:
            return
        c, (left, width) = colours(), self._columns()
        with QPainter(self) as painter:
            painter.setFont(font(0.85))
            line = painter.fontMetrics().height()
            floor = self.height() - 3 * line - 1
            scale = (floor - 2) / (max(max(gain, drain) for gain, drain, _physical in self.means) or 1)
            room = painter.fontMetrics().horizontalAdvance("9.9") + 2

            def write(
                x: float, wide: float, texts: tuple[str, str, str], drain_colour: str, side: Qt.AlignmentFlag
            ) -> None:
                for place, (text, colour) in enumerate(
                    zip(texts, (c.text, c.accent, drain_colour), strict=True)
                ):
                    painter.setPen(QColor(colour))
                    painter.drawText(
                        QRectF(x, floor + 1 + place * line, wide, line), side | Qt.TextFlag.TextDontClip, text
                    )

            write(0, left, (_("Force"), self._unit, _("Drain")), c.warning, Qt.AlignmentFlag.AlignLeft)
            for index, (gain, drain, physical) in enumerate(self.means):
                x, drain_colour = left + index * width, c.bad if physical else c.warning
                if index + 1 == self._force:
                    painter.fillRect(QRectF(x, 0, width, self.height()), faded(c.accent, 0.18))
                for place, (mean, colour) in enumerate(((gain, c.accent), (drain, drain_colour))):
                    bar = QRectF(
                        x + width * (0.12 + 0.39 * place), floor - mean * scale, width * 0.37, mean * scale
                    )
                    painter.fillRect(bar, QColor(colour))
                if 1.5 * width >= room or (index + 1 - self._force) % 2 == 0:
                    figures = [
                        tenths(mean) if mean < 9.95 and width >= room else str(round(mean))
                        for mean in (gain, drain)
                    ]
                    write(
                        x,
                        width,
                        (str(index + 1), figures[0], figures[1]),
                        drain_colour,
                        Qt.AlignmentFlag.AlignHCenter,
                    )


class OddsPanel(QWidget):
    def __init__(self, now: Situation) -> None:
        super().__init__()
        self._now, self._by_force = now, True
        self._shown: object = None
        self.caption, self.figures = ShortLabel("small"), Figures(_("Odds"), 1.3)
        self.chart, self.forces = BarChart(_("The chance of each result")), ForceChart()
        self.switch = Button("", self._flip, "quiet")
        self.setLayout(
            column(
                row((self.caption, 1), self.switch),
                self.figures,
                (self.chart, 1),
                (self.forces, 1),
                spacing=1,
            )
        )
        self.forces.chosen.connect(self._take_force)
        now.game.odds.changed.connect(self.show_odds)
        now.game.forces.changed.connect(self.show_odds)

    def _flip(self) -> None:
        self._by_force = not self._by_force
        self.show_odds()

    def _take_force(self, force: int) -> None:
        self._now.model.send(self._now.declare(force=force), _("Change the Force"))

    def _figures(self, action: Action, odds: ActionOdds) -> dict[str, str]:
        if harm := odds.harm:
            figures = {
                pgettext("chance to", "Miss"): percent(harm.miss),
                pgettext("chance to", "Wound"): percent(harm.wound),
                pgettext("chance to", "Drop"): percent(harm.drop),
            }
        else:
            figures = {action.success_title(): percent(odds.success)}
        figures[action.gain_title()] = tenths(odds.outcomes.mean)
        if odds.rigger:
            figures[_("Rigger")] = tenths(odds.rigger.mean)
        return figures | {action.drain_words().title: tenths(odds.drain.mean)} if odds.drain else figures

    def show_odds(self) -> None:
        game = self._now.game
        action, odds = game.action, game.odds.fresh
        is_first = game.volley is not None
        shown = (is_first, action, odds, game.forces.value, game.odds.refusal, self._by_force)
        if shown == self._shown:
            return
        self._shown = shown
        casts = bool(action and action.drain and action.force)
        by_force = casts and self._by_force and bool(game.forces.value)
        self.switch.setVisible(casts)
        self.switch.set_caption(_("Show this Force") if self._by_force else _("Show each Force"))
        self.forces.setVisible(by_force)
        self.chart.setVisible(not by_force)
        target = action.targets[0] if action and action.targets else None
        self.caption.setText(_("Odds against {name}").format(name=target.who.name) if target else _("Odds"))
        if is_first:
            self.caption.setText(_("Odds of the first attack"))
        if action and not action.takes_dice:
            self.figures.show_figures({})
            self.chart.show_bars(None, _("This takes no roll."))
            return
        if not action or not odds:
            self.figures.show_figures({})
            self.chart.show_bars(None, odds_status(game.odds) or _("The odds appear once it can be rolled."))
            return
        self.figures.show_figures(self._figures(action, odds))
        if by_force:
            self.forces.show_forces(game.forces.value or [], action.force or 0, action.gain_title())
        else:
            self.chart.show_bars(_bars(action.gain_title(), odds.outcomes))
