"""A sheet's attributes, Magic and armor, with the base modifiers that follow from them."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import signed
from qdr_desktop.rules.sr2d6.labels import ATTRIBUTE_NAMES
from qdr_desktop.rules.sr2d6.modifiers import Modifier, attribute_modifier
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.rules.sr2d6.skills import ATTRIBUTES
from qdr_desktop.rules.sr2d6.working import attribute_working, modifier_working
from qdr_desktop.widgets.common.fields import NumberField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import box, column, label, row, styled, tooltip
from qdr_desktop.widgets.common.stacking import Flow

_SHORT_NAMES = {
    "body": N_("BOD"),
    "quickness": N_("QUI"),
    "strength": N_("STR"),
    "charisma": N_("CHA"),
    "intelligence": N_("INT"),
    "willpower": N_("WIL"),
    "reaction": N_("REA"),
}
_OTHER_SCORES = {"magic": N_("Magic"), "ballistic": N_("Ballistic armor"), "impact": N_("Impact armor")}
_RESISTED = {"ballistic": N_("bullets"), "impact": N_("blows"), "drain": N_("drain")}


def _centred(role: str) -> QLabel:
    made = label(role=role)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


class Scores(QWidget):
    """The sheet's attributes and other figures.

    `enter` is the event filter that gives Enter its meaning in these fields.
    """

    def __init__(self, form: Form, enter: QObject) -> None:
        super().__init__()
        self._form, self._enter = form, enter
        self._captions = {key: _centred("small") for key in ATTRIBUTES}
        self.modifiers = {key: _centred("strong") for key in ATTRIBUTES}
        self.resistances = {key: label(role="strong") for key in _RESISTED}
        attributes, others = self._attributes(), self._others()
        note = form.noted(*(form[key] for key in (*ATTRIBUTES, *_OTHER_SCORES)))
        self.setLayout(column(attributes, others, note, self._base_modifiers(), spacing=3))

    def _field(self, key: str, name: str, tip: str = "") -> NumberField:
        field = self._form.number(key, name, tip=tip or name, steppers=False, letters=2)
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        field.installEventFilter(self._enter)
        return field

    def _attributes(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(3)
        grid.setVerticalSpacing(1)
        grid.addWidget(label(_("Rating"), "small"), 1, 0)
        grid.addWidget(label(_("Modifier"), "small"), 2, 0)
        for place, key in enumerate(ATTRIBUTES, 1):
            tip = (
                _("Reaction follows Quickness and Intelligence until you type one")
                if key == "reaction"
                else ""
            )
            field = styled(self._field(key, _(ATTRIBUTE_NAMES[key]), tip), "medium")
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            for line, widget in enumerate((self._captions[key], field, self.modifiers[key])):
                grid.addWidget(widget, line, place)
            grid.setColumnStretch(place, 1)
        return grid

    def _others(self) -> Flow:
        pairs = (
            row(label(_(name), "small"), self._field(key, _(name))) for key, name in _OTHER_SCORES.items()
        )
        return Flow(*map(box, pairs), spacing=8)

    def _base_modifiers(self) -> Flow:
        pairs = (
            row(label(_(name), "small"), self.resistances[key], spacing=3) for key, name in _RESISTED.items()
        )
        return Flow(label(_("Base modifier to resist:"), "small"), *map(box, pairs), spacing=8)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The attributes have their whole names while all of them fit."""
        names = {key: _(ATTRIBUTE_NAMES[key]) for key in ATTRIBUTES}
        fit = all(
            caption.fontMetrics().horizontalAdvance(names[key]) <= caption.width()
            for key, caption in self._captions.items()
        )
        for key, caption in self._captions.items():
            caption.setText(names[key] if fit else _(_SHORT_NAMES[key]))

    def _show_resistance(self, key: str, written: Modifier, explanation: str) -> None:
        self.resistances[key].setText(signed(written.value))
        self.resistances[key].setToolTip(tooltip(explanation.format(working=modifier_working(written))))

    def show_sheet(self, sheet: Sheet) -> None:
        for key in ATTRIBUTES:
            score = sheet.attribute(key)
            explanation = _("Attribute modifier: {working}").format(working=attribute_working(score))
            self.modifiers[key].setText(signed(attribute_modifier(score)))
            self.modifiers[key].setToolTip(tooltip(explanation))
            self._form[key].setAccessibleDescription(explanation)
        for armor in ("ballistic", "impact"):
            self._show_resistance(armor, sheet.resistance(armor), _("Damage resistance modifier: {working}"))
        self._show_resistance("drain", sheet.drain_resistance, _("Drain resistance modifier: {working}"))
        self._form["reaction"].setPlaceholderText(str(sheet.attribute("reaction")))
