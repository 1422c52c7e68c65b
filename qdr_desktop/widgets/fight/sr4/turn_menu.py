"""The lines of a row's menu for suppressive fire and for a status of the game master's own."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import Range, range_of
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.rules.sr4.characters.modifiers import Modifier
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import literal
from qdr_desktop.widgets.fight.sr4.situation import Situation

_TURNS = Range(1, 9999)


def _ask_for_status(parent: QWidget, model: FightModel, combatant: Combatant) -> None:
    name, dice, turns = QLineEdit(), QLineEdit(), QLineEdit()
    dice.setPlaceholderText("0")
    turns.setPlaceholderText(_("until it is ended"))
    dice_caption, turns_caption = _("Dice on every test"), _("Turns")

    def answer() -> None:
        more = int(range_of(Modifier, "dice").read(dice.text().strip() or "0", dice_caption))
        lasts = int(_TURNS.read(turns.text(), turns_caption)) if turns.text().strip() else None
        model.send(commands.AddOwnStatus(combatant.id, name.text(), more, lasts))

    fields = {_("Status"): name, dice_caption: dice, turns_caption: turns}
    question = Question(parent, combatant.name, fields, answer, _("Add"))
    question.remark.say(_("The turn that is running counts as the first."))
    question.open()


def fill_turn_menu(menu: QMenu, parent: QWidget, now: Situation) -> None:
    combatant, model = now.selected, now.model
    for shooter in now.fight.combatants.values():
        if shooter.state.zone and shooter.can_act and shooter.id != combatant.id:
            text = _("Moves into the suppressive fire of {name}").format(name=shooter.name)
            add_action(
                menu, literal(text), partial(model.try_to, commands.MoveIntoZone(combatant.id, shooter.id))
            )
    add_action(menu, _("Add a status…"), partial(_ask_for_status, parent, model, combatant))
