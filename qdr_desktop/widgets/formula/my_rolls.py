"""The saved formulas as buttons, each of which rolls with one click."""

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.formula import FormulaModel
from qdr_desktop.phrases import shortened
from qdr_desktop.storage.library.records import Preset
from qdr_desktop.widgets.common.parts import Note, column, heading
from qdr_desktop.widgets.formula.button_row import ButtonRow, Offer

_MOST_BUTTONS = 16


class MyRolls(QWidget):
    def __init__(self, workspace: Workspace, model: FormulaModel, after: QWidget) -> None:
        super().__init__()
        self._workspace, self._model = workspace, model
        self._presets: list[Preset] = []
        self.rolls, self.invitation = ButtonRow(_MOST_BUTTONS, after, role=""), Note("small")
        self.rolls.chosen.connect(lambda index: workspace.load(self._presets[index], roll=True))
        self.setLayout(column(heading(_("My rolls")), self.rolls, self.invitation, spacing=4))
        model.library.changed.connect(self.refresh)

    def _offer(self, preset: Preset) -> Offer:
        tip = "\n".join(filter(None, [preset.name, self._model.library.summary(preset), preset.note]))
        return Offer(shortened(preset.name, 22), tip)

    def refresh(self) -> None:
        self._presets = self._model.saved_rolls
        self.rolls.show_offers([self._offer(preset) for preset in self._presets])
        self.invitation.say(
            "" if self._presets else _("Save a formula (Ctrl+S), and it becomes a button here.")
        )
