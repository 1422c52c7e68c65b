"""The buttons of the one correction that each shot allows."""

from functools import partial

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.rules.ballistic.words import CORRECTIONS_ACROSS, CORRECTIONS_ALONG
from qdr_desktop.widgets.common.parts import Button, column, set_flag

_ARROWS_ALONG = {2: "⇈", 1: "↑", -1: "↓", -2: "⇊"}
_ARROWS_ACROSS = {-2: "⇇", -1: "←", 1: "→", 2: "⇉"}


class Corrections(QWidget):
    """The buttons that correct the aim.

    At most one button of `along` and one of `across` is down. Those that answer the call stand out.
    """

    def __init__(self, model: ShotModel) -> None:
        super().__init__()
        self._model = model
        self.along = {
            grade: Button(f"{_ARROWS_ALONG[grade]} {_(text)}", partial(self._press, grade, 0))
            for grade, text in CORRECTIONS_ALONG.items()
        }
        self.across = {
            grade: Button(f"{_ARROWS_ACROSS[grade]} {_(text)}", partial(self._press, 0, grade))
            for grade, text in CORRECTIONS_ACROSS.items()
        }
        for button in (*self.along.values(), *self.across.values()):
            button.setCheckable(True)
            button.setProperty("role", "choice")
        lists = (column(*buttons.values(), spacing=2) for buttons in (self.along, self.across))
        self.setLayout(column(*lists, spacing=8))

    def _press(self, along: int, across: int) -> None:
        """Chooses a correction. A second press takes the choice back."""
        if correction := self._model.value.correction:
            self._model.correct(_toggled(correction.along, along), _toggled(correction.across, across))

    def follow(self) -> None:
        value, call = self._model.value, self._model.open_call
        correction = value.correction if value.belief is not None else None
        self.setEnabled(correction is not None)
        for buttons, chosen, called in (
            (self.along, correction.along if correction else 0, call.along if call else 0),
            (self.across, correction.across if correction else 0, call.across if call else 0),
        ):
            for grade, button in buttons.items():
                button.setChecked(grade == chosen)
                set_flag(button, "advised", grade == -called)


def _toggled(chosen: int, pressed: int) -> int:
    if not pressed:
        return chosen
    return 0 if pressed == chosen else pressed
