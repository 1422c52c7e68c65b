"""The chance to hit against the aim distance. A click aims there."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from qdr_desktop.models.shot import Plan, ShotModel
from qdr_desktop.phrases import metres
from qdr_desktop.rules.ballistic.scenario import MAX_DISTANCE, MIN_DISTANCE
from qdr_desktop.widgets.common.parts import tooltip
from qdr_desktop.widgets.common.theme import colours, faded, font, scaled

_SAMPLES = 200


class AimChart(QWidget):
    def __init__(self, model: ShotModel) -> None:
        super().__init__()
        self._model = model
        self.setAccessibleName("Chance to hit against the aim distance")
        self.setToolTip(
            tooltip(
                "The chance to hit for each aim distance. Dashed: the target. Solid: the aim. "
                "Dot: the best aim. Click to aim there."
            )
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(150, scaled(84))

    @staticmethod
    def _range(plan: Plan) -> tuple[float, float]:
        target, radius = plan.scenario.target, plan.scenario.radius
        best = plan.aiming.best_aim if plan.aiming.best_chance else target
        margin = max(1.5 * radius, 0.1 * target)
        return max(MIN_DISTANCE, min(target, best) - margin), min(
            MAX_DISTANCE, max(target, best) + 2 * margin
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if plan := self._model.plan.value:
            low, high = self._range(plan)
            self._model.aim_at(
                max(MIN_DISTANCE, round(low + (high - low) * event.position().x() / self.width(), 1))
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (plan := self._model.plan.value):
            return
        c, (low, high) = colours(), self._range(plan)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(0.85))
            floor = self.height() - painter.fontMetrics().height() - 1

            across, up = self.width() / (high - low), (floor - 6) / (plan.aiming.best_chance or 1)

            def at(aim: float, chance: float) -> QPointF:
                return QPointF((aim - low) * across, floor - chance * up)

            aims = [low + (high - low) * n / _SAMPLES for n in range(_SAMPLES + 1)]
            curve = list(map(at, aims, plan.aiming.chances_at(aims)))
            painter.setPen(QPen(QColor(c.accent), 1))
            painter.setBrush(faded(c.accent, 0.25))
            painter.drawPolygon([at(low, 0), *curve, at(high, 0)])
            for aim, pen in (
                (plan.scenario.target, QPen(QColor(c.bad), 1.2, Qt.PenStyle.DashLine)),
                (plan.scenario.aim, QPen(QColor(c.text), 1.5)),
            ):
                painter.setPen(pen)
                painter.drawLine(at(aim, 0), QPointF(at(aim, 0).x(), 0))
            if plan.aiming.best_chance:
                painter.setPen(QColor(c.card))
                painter.setBrush(QColor(c.good))
                painter.drawEllipse(at(plan.aiming.best_aim, plan.aiming.best_chance), 4.5, 4.5)
            painter.setPen(QColor(c.muted))
            captions, side = QRectF(0, floor + 1, self.width(), self.height() - floor), Qt.AlignmentFlag
            for text, where in (
                (metres(round(low, 1)), side.AlignLeft),
                ("aim", side.AlignHCenter),
                (metres(round(high, 1)), side.AlignRight),
            ):
                painter.drawText(captions, where, text)
