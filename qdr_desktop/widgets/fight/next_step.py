"""The one button that is the next step of a fight. It is Roll, Apply or Next, always in the same place."""

from typing import Literal

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.widgets.common.parts import Button, column

Stage = Literal["roll", "apply", "back", "next"]


def next_caption(fight: Fight) -> str:
    if not fight.order.turn:
        return _("Roll initiative")
    if fight.interrupted:
        return _("Back in turn")
    return _("Next") if fight.order.after_action(fight.ranks) else _("Next turn")


def _is_over(fight: Fight) -> bool:
    return fight.order.turn > 0 and fight.action_is_over


class NextStep(QWidget):
    """`ends_action` says that nothing is left to do after the waiting result, so that Apply goes on too."""

    def __init__(self, model: FightModel, roll: Button) -> None:
        super().__init__()
        self._model, self.ends_action = model, False
        self.buttons: dict[Stage, Button] = {
            "roll": roll,
            "apply": Button(
                _("Apply"), role="primary", tip=_("Marks the boxes, and spends rounds and Edge (Enter)")
            ),
            "back": Button(_("Back to the result that waits"), model.show_waiting, "primary"),
            "next": Button(_("Next"), role="primary", tip=_("The next combatant's action (Enter)")),
        }
        self.setLayout(column(*self.buttons.values(), spacing=0))

    @property
    def stage(self) -> Stage:
        fight = self._model.fight
        if fight.waiting:
            return "apply" if self._model.shows_waiting else "back"
        return (
            "next" if _is_over(fight) or (fight.order.turn and self._model.game.is_barred(fight)) else "roll"
        )

    def show_value(self, roll_caption: str) -> None:
        fight, stage = self._model.fight, self.stage
        self.ends_action = stage == "apply" and _is_over(fight.applied())
        self.buttons["roll"].set_caption(roll_caption)
        self.buttons["apply"].set_caption(_("Apply, next") if self.ends_action else _("Apply"))
        if stage == "next":
            self.buttons["next"].set_caption(next_caption(fight))
        had_focus = any(button.hasFocus() for button in self.buttons.values())
        self.buttons[stage].show()
        if had_focus:
            self.buttons[stage].setFocus()
        for each, button in self.buttons.items():
            button.setVisible(each == stage)
