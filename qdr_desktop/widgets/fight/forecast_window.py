"""The forecast, in a window beside the fight, so that the fight can be tuned meanwhile."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.fight.forecast import ForecastModel, Progress
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.phrases import isolated, quoted, tenths
from qdr_desktop.rules.fight.forecast import words
from qdr_desktop.rules.fight.forecast.forecast import Fate
from qdr_desktop.rules.sr4.fight.plan import Plan
from qdr_desktop.widgets.common.fields import Choice, NumberField
from qdr_desktop.widgets.common.manual_key import add_manual_key
from qdr_desktop.widgets.common.parts import (
    Button,
    Fold,
    Note,
    Scroller,
    box,
    column,
    fit_screen,
    label,
    row,
    tooltip,
)
from qdr_desktop.widgets.common.theme import font, scaled
from qdr_desktop.widgets.fight.size_chart import SizeChart

_MOST_ROWS_IN_VIEW = 12


class _Fates(QTreeWidget):
    """Each one's chance to go down or die, and the harm that they do. The runners come first."""

    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAccessibleName(_("Each one's chances"))
        self.setHeaderLabels([_("Name"), _("Goes down"), _("Dying or dead"), _("Boxes dealt")])
        self.headerItem().setToolTip(2, tooltip(_("Is dying or dead when the fight ends")))
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_fates(self, fates: Sequence[Fate]) -> None:
        if self.topLevelItemCount() != len(fates):
            self.clear()
            self.addTopLevelItems([QTreeWidgetItem() for _fate in fates])
            rows = min(len(fates), _MOST_ROWS_IN_VIEW) * self.sizeHintForRow(0)
            self.setFixedHeight(rows + self.header().sizeHint().height() + 2 * self.frameWidth() + 2)
        for place, fate in enumerate(sorted(fates, key=lambda each: each.entry.side != "runners")):
            item = self.topLevelItem(place)
            assert item
            chances = map(words.sampled_percent, (fate.down, fate.dying))
            for index, text in enumerate((isolated(fate.entry.name), *chances, tenths(fate.boxes))):
                item.setText(index, text)
                item.setFont(index, font(bold=fate.entry.side == "runners"))
                if index:
                    item.setTextAlignment(index, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


class ForecastWindow(QDialog):
    def __init__(self, parent: QWidget, model: FightModel) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Forecast"))
        add_manual_key(self, "forecast.md")
        self._fight, self.model = model, ForecastModel(model)
        self.headline, self.detail = label(role="medium", wrap=True), label(role="muted", wrap=True)
        self.headline.setFont(font(1.35, bold=True))
        self.left_out, self.assumptions = Note("warning"), label(role="small", wrap=True)
        self.fates, self.chart, self.story = _Fates(), SizeChart(), label(wrap=True)
        self.squad, self._chart_title = Choice(), label(role="small", wrap=True)
        self.squad.setAccessibleName(_("Squad"))
        self._tuning = box(column(self._chart_title, self.squad, self.chart, spacing=2))
        self.typical = Fold(_("A typical fight"), lambda: column(self.story))
        self.metres, fault = NumberField(range_of(Plan, "distance"), _("Metres between the sides")), Note()
        self.metres.setAccessibleName(_("Metres between the sides"))
        self._distance = box(column(row(label(self.metres.accessibleName()), self.metres, None), fault))
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(_("Progress"))
        self.bar.setFixedHeight(scaled(6))
        self.stop = Button("", self._stop_or_start)
        parts = (self.left_out, self._distance, self._tuning, self.fates, self.assumptions, self.typical)
        body = column(self.headline, self.detail, *parts, None, spacing=8)
        body.setContentsMargins(0, 0, 6, 0)
        footer = row((self.bar, 1), self.stop, Button(_("Close"), self.reject))
        self.setLayout(column((Scroller(body), 1), footer, margin=12))
        fit_screen(self, QSize(scaled(480), scaled(600)))
        self.metres.edited.connect(self.model.set_metres)
        self.metres.fault_changed.connect(lambda: fault.say(self.metres.fault))
        self.squad.edited.connect(self.model.choose_squad)
        self.chart.chosen.connect(self.model.set_size)
        self.model.changed.connect(self._show)
        self.finished.connect(self.model.close)
        for keys, action in (
            (QKeySequence.StandardKey.Undo, model.services.history.undo),
            (QKeySequence.StandardKey.Redo, model.services.history.redo),
        ):
            QShortcut(keys, self, action)

    def begin(self) -> None:
        self.model.open()
        self.show()
        self.raise_()
        self.activateWindow()

    def _stop_or_start(self) -> None:
        if self.model.is_running:
            self.model.stop()
        else:
            self.model.start()

    def _show(self) -> None:
        """The last answer stays in its place, greyed, until there is a new one."""
        model, progress = self.model, self.model.progress
        figures = progress.figures
        waiting = _("Playing the first fights…") if model.is_running else _("Stopped.")
        self.headline.setText(words.headline(figures) if figures else progress.refusal or waiting)
        self.detail.setText(words.detail(figures) if figures else "")
        self.left_out.say("\n".join(progress.left_out))
        self.assumptions.setText(words.assumptions(self._fight.value.game))
        self.story.setText("\n".join(progress.story))
        self.fates.show_fates(figures.fates if figures else ())
        for part in (self.fates, self.typical):
            part.setVisible(figures is not None)
        for each in (self.headline, self.detail, self.fates, self.story):
            each.setEnabled(not model.is_stale or figures is None)
        self._distance.setVisible(model.needs_distance)
        self.metres.show_value(model.metres)
        self._show_tuning(progress)
        self.bar.setValue(0 if model.is_stale else round(100 * progress.share_done))
        self.stop.set_caption(_("Stop") if model.is_running else _("Play again"))

    def _show_tuning(self, progress: Progress) -> None:
        squad = progress.squad
        self._tuning.setVisible(squad is not None and (self.model.is_running or bool(progress.by_size)))
        if squad is None:
            return
        title = _("The runners' chance for each size of the squad {name}. A click sets the size.")
        self._chart_title.setText(title.format(name=quoted(squad.name)))
        self.squad.set_options([(each.number, each.name) for each in progress.squads])
        self.squad.show_value(squad.number)
        self.squad.setVisible(len(progress.squads) > 1)
        if self.model.is_stale:
            self.chart.show_stale()
        else:
            self.chart.show_chances(progress.by_size, len(squad.members))
