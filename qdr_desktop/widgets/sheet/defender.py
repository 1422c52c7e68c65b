"""Whom the sheet's attacks and spells are aimed at: a saved sheet with its monitors, or a few figures."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.sheet import SheetModel
from qdr_desktop.rules.sr2d6.labels import condition
from qdr_desktop.widgets.common.fields import Choice
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import ShortLabel, column, heading, label, row, under_name
from qdr_desktop.widgets.common.stacking import Arranged
from qdr_desktop.widgets.sheet.monitors import Monitors


class DefenderPanel(QWidget):
    def __init__(self, model: SheetModel, form: Form) -> None:
        super().__init__()
        self._model = model
        self.choice = form.bind(
            "defender_id", Choice(), _("Defender"), tip=_("Who resists your attacks and spells")
        )
        self.condition = ShortLabel("warning")
        self.monitors = Monitors(_("Defender's Stun"), _("Defender's Physical"), _("Heal the defender"))
        self.monitors.edited.connect(lambda tracks: model.set_wounds(of_defender=True, **tracks))
        armor_tip = _("The armor that resists this attack. For an elemental spell, give all of Impact")
        figures = (
            form.number("defender_body", _("Their Body")),
            form.number("defender_willpower", _("Their Willpower"), tip=_("Resists mana spells")),
            form.number("defender_armor", _("Their armor"), tip=armor_tip),
        )
        pairs = [(label(field.accessibleName(), "small"), field) for field in figures]
        self._figures = Arranged(
            lambda: row(*((row(caption, (field, 1)), 1) for caption, field in pairs)),
            lambda: row(*((under_name(field, caption), 1) for caption, field in pairs)),
        )
        self._either = QStackedWidget()
        for page in (self._figures, self.monitors):
            self._either.addWidget(page)
        title = row(heading(_("Defender")), (self.choice, 3), (self.condition, 2))
        self.setLayout(column(title, self._either, form.noted(self.choice, *figures), spacing=4))

    def show_defender(self) -> None:
        model, defender = self._model, self._model.defender
        sheets = ((p.id, f"{p.name} ({model.library.groups[p.group_id].name})") for p in model.other_sheets())
        self.choice.set_options([(None, _("No sheet: the figures below")), *sheets])
        self._either.setCurrentWidget(self.monitors if defender else self._figures)
        self.condition.setText(condition(defender) if defender else "")
        self.condition.setVisible(bool(defender))
        if defender:
            self.monitors.show_sheet(defender)
