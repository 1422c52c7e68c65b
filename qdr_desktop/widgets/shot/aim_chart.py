"""The score against the aim distance, on the best bearing. A click aims there."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from qdr_desktop.i18n import _, pgettext
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.phrases import metres
from qdr_desktop.rules.ballistic.advice import Plan
from qdr_desktop.rules.ballistic.scenario import allowed_distance
from qdr_desktop.widgets.common.parts import tooltip
from qdr_desktop.widgets.common.theme import colours, faded, font, scaled


class AimChart(QWidget):
    def __init__(self, model: ShotModel) -> None:
        super().__init__()
        self._model = model
        self._curve, self._curve_key = QPixmap(), object()
        self.setAccessibleName(_("How good each aim distance is"))
        tip = _("How good each aim distance is. Line: the aim. Dot: the best. Click to aim.")
        self.setToolTip(tooltip(tip))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        for odds in (model.odds.chances, model.odds.plan):
            odds.changed.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(150, scaled(68))

    @property
    def _plan(self) -> Plan | None:
        plan = self._model.odds.plan.value
        return plan if plan and len(plan.profile) > 1 and plan.is_worth_taking else None

    @property
    def _floor(self) -> float:
        return self.height() - scaled(15)

    def _at(self, plan: Plan, aim: float, score: float) -> QPointF:
        near, far = plan.profile[0][0], plan.profile[-1][0]
        height = min(1, max(0, score / plan.best.score)) * (self._floor - 6)
        return QPointF((aim - near) / (far - near) * self.width(), self._floor - height)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if plan := self._plan:
            near, far = plan.profile[0][0], plan.profile[-1][0]
            aim = near + (far - near) * event.position().x() / self.width()
            self._model.aim_at(allowed_distance(round(aim, 1)), plan.best.bearing)

    def _draw_curve(self, plan: Plan) -> QPixmap:
        c, near, far = colours(), plan.profile[0][0], plan.profile[-1][0]
        curve = QPixmap(self.size() * self.devicePixelRatioF())
        curve.setDevicePixelRatio(self.devicePixelRatioF())
        curve.fill(Qt.GlobalColor.transparent)
        with QPainter(curve) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(c.accent))
            painter.setBrush(faded(c.accent, 0.25))
            painter.drawPolygon([self._at(plan, *pair) for pair in ((near, 0), *plan.profile, (far, 0))])
            painter.setPen(QColor(c.card))
            painter.setBrush(QColor(c.good))
            painter.drawEllipse(self._at(plan, plan.best.distance, plan.best.score), 4.5, 4.5)
            painter.setFont(font(0.85))
            painter.setPen(QColor(c.muted))
            captions, side = QRectF(0, self._floor + 1, self.width(), scaled(15)), Qt.AlignmentFlag
            painter.drawText(captions, side.AlignLeft, metres(near))
            painter.drawText(captions, side.AlignHCenter, pgettext("axis of a chart", "aim"))
            painter.drawText(captions, side.AlignRight, metres(far))
        return curve

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (plan := self._plan):
            return
        if (key := (plan, self.size(), self.devicePixelRatioF(), colours())) != self._curve_key:
            self._curve, self._curve_key = self._draw_curve(plan), key
        with QPainter(self) as painter:
            painter.setOpacity(0.4 if self._model.odds.is_searching else 1)
            painter.drawPixmap(0, 0, self._curve)
            foot = self._at(plan, self._model.value.aim, 0)
            painter.setPen(QPen(QColor(colours().text), 1))
            painter.drawLine(foot, QPointF(foot.x(), 0))
