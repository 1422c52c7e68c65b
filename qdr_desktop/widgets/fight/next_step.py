"""The one button that is the next step of a fight. It is Roll, Apply or Next, always in the same place."""

from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.widgets.common.parts import Button, column

Stage = Literal["roll", "apply", "back", "next", "afterwards"]


def next_caption(fight: Fight) -> str:
    if not fight.order.turn:
        return _("Roll initiative")
    if fight.interrupted:
        return _("Back in turn")
    return _("Next turn") if fight.next_ends_turn else _("Next")


def _goes_on_after_apply(fight: Fight) -> bool:
    after = fight.applied()
    return fight.order.turn > 0 and after.action_is_over and after.beaten == fight.beaten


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
            "afterwards": Button(_("Afterwards…"), partial(model.party_wanted.emit, "afterwards"), "primary"),
        }
        self.setLayout(column(*self.buttons.values(), spacing=0))

    @property
    def stage(self) -> Stage:
        fight, game = self._model.fight, self._model.game
        if fight.waiting:
            return "apply" if self._model.shows_waiting else "back"
        if game.is_won(fight):
            return "afterwards"
        if not fight.order.turn:
            return "next" if game.awaits_initiative(fight) else "roll"
        return "next" if fight.action_is_over or game.is_barred(fight) else "roll"

    def show_value(self, roll_caption: str) -> None:
        fight, stage = self._model.fight, self.stage
        self.ends_action = stage == "apply" and _goes_on_after_apply(fight)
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
