"""The left of the Fight tab: the turn, the roster, one combatant's figures, and Next."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu

from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import Range
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.rules.fight import commands
from qdr_desktop.rules.fight.roster import MAX_NAME, RosterEntry, Side
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.fields import NumberField
from qdr_desktop.widgets.common.menu_parts import add_action, passing_menu, with_keys
from qdr_desktop.widgets.common.parts import (
    ENTER_KEYS,
    Button,
    Note,
    ShortLabel,
    box,
    column,
    empty,
    label,
    row,
    styled,
    tooltip,
)
from qdr_desktop.widgets.fight.next_step import next_caption
from qdr_desktop.widgets.fight.page import GamePage
from qdr_desktop.widgets.fight.roster import RosterList

_ENDINGS = {"runners": N_("All the runners are out."), "opposition": N_("All of the opposition are out.")}


class _ScoreField(NumberField):
    """Reports a score only when it is complete, since each one reorders the roster."""

    def __init__(self, panel: "OrderPanel") -> None:
        super().__init__(Range(-99, 999, optional=True), _("Score"), steppers=False, letters=2)
        self._panel, self._typed = panel, dict[int, int | None]()
        self.who: int | None = None
        self.setToolTip(tooltip(_("The initiative score. A player who rolls real dice types it here.")))
        self.edited.connect(lambda score: self.who is None or self._typed.update({self.who: score}))
        self.editingFinished.connect(self.commit)

    def commit(self) -> None:
        if self._typed:
            who, score = self._typed.popitem()
            if not self.fault and self._panel.model.value.roster.get(who):
                self._panel.model.send(commands.TypeScore(who, score))

    def show_score(self, who: int | None, score: int | None) -> None:
        if who not in self._typed:
            self.show_value(score, force=who != self.who)
        self.who = who

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ENTER_KEYS:
            event.accept()
            if not self.fault:
                self._panel.roster.setFocus()


class OrderPanel(QFrame):
    """The list of combatants. `chosen` is a card of its own, for the tab to place."""

    def __init__(self, model: FightModel) -> None:
        super().__init__()
        self.model = model
        self.page: GamePage | None = None
        self.turn, self.roster, self.name = ShortLabel("strong"), RosterList(), ShortLabel("strong")
        self.next = Button(_("Next"), tip=_("The next combatant's action (Ctrl+Enter, or Space in the list)"))
        self.more = Button(_("More") + " ▾", role="quiet")
        self.more.setMenu(menu := QMenu(self.more))
        menu.aboutToShow.connect(lambda: self._fill_menu(menu))
        self.score, self._fault = _ScoreField(self), Note()
        self.score.fault_changed.connect(lambda: self._fault.say(self.score.fault))
        self.ending = Note("strong")
        self.afterwards = Button(
            _("Afterwards: heal, rest, reload…"), partial(model.party_wanted.emit, "afterwards"), "offer"
        )
        self.figures_area, self.switches_area, self.opening_area = column(), column(), column()
        score = column(label(_("Score"), "small"), self.score, None, spacing=1)
        figures = row((score, 1), (self.figures_area, 3), spacing=4)
        self.chosen = box(
            column(
                row((self.name, 1), self.more), figures, self._fault, self.switches_area, spacing=2, margin=7
            ),
            "card",
        )
        styled(self, "card").setLayout(
            column(
                row((self.turn, 1), self.next, spacing=2),
                self.ending,
                self.afterwards,
                (self.roster, 1),
                self.opening_area,
                spacing=4,
                margin=7,
            )
        )
        self.roster.picked.connect(model.select)
        self.roster.opened.connect(lambda who: model.try_to(commands.ChooseActor(who)))
        self.roster.removal_wanted.connect(lambda who: model.try_to(commands.Leave(who)))
        self.roster.next_wanted.connect(self.next.click)
        self.roster.score_wanted.connect(self._type_score)
        self.roster.menu_wanted.connect(self._show_menu)

    def show_value(self) -> None:
        model, order, chosen = self.model, self.model.value.order, self.model.selected
        fight, overview = model.fight, model.overview
        if self.page and self.opening_area.indexOf(self.page.opening) < 0:
            empty(self.opening_area)
            self.opening_area.addWidget(self.page.opening)
        rows, beaten = overview.rows, overview.beaten
        self.roster.show_rows(rows, chosen.id if chosen else None, fight.target_id)
        turn = _("Turn {turn} · pass {number}/{passes}")
        self.turn.setText(
            turn.format(turn=order.turn, number=order.pass_number, passes=overview.passes)
            if order.turn
            else _("No order yet")
        )
        self.ending.say(_(_ENDINGS[beaten]) if beaten else "")
        self.afterwards.setVisible(beaten == "opposition" and model.value.game == "sr4")
        self.chosen.setEnabled(chosen is not None)
        if chosen:
            self.name.setText(chosen.name)
            self.score.show_score(
                chosen.id, next(each.vitals.score for each in rows if each.entry.id == chosen.id)
            )
        else:
            self.name.setText("")
            self.score.show_score(None, None)
        self.next.setEnabled(bool(rows))
        self.next.set_caption(next_caption(fight))

    def _type_score(self, _who: int, digit: str) -> None:
        self.score.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.score.selectAll()
        if digit:
            self.score.insert(digit)
            self.score.take_text()

    def _show_menu(self, _who: int, at: QPoint) -> None:
        self._fill_menu(menu := passing_menu(self))
        menu.popup(at)

    def _fill_menu(self, menu: QMenu) -> None:
        model, chosen = self.model, self.model.selected
        menu.clear()
        if not chosen or not self.page:
            return
        add_action(
            menu, _("Act now, out of turn"), partial(model.try_to, commands.ChooseActor(chosen.id))
        ).setEnabled(chosen.id != model.fight.actor_id)
        self.page.fill_row_menu(menu, chosen.id)
        menu.addSeparator()
        text = _("Show to the players") if chosen.hidden else _("Hide from the players")
        add_action(menu, text, partial(model.try_to, commands.Hide([chosen.id], not chosen.hidden)))
        if chosen.squad is not None:
            squad = [each.id for each in model.value.roster if each.squad == chosen.squad]
            text = _("Show the whole squad") if chosen.hidden else _("Hide the whole squad")
            add_action(menu, text, partial(model.try_to, commands.Hide(squad, not chosen.hidden)))
        add_action(menu, _("Rename…"), partial(self._ask_name, chosen))
        side = _("Join the opposition") if chosen.side == "runners" else _("Join the runners")
        other: Side = "opposition" if chosen.side == "runners" else "runners"
        add_action(menu, side, partial(model.try_to, commands.ChangeSide(chosen.id, other)))
        add_action(
            menu, with_keys(_("Leave the fight"), "Del"), partial(model.try_to, commands.Leave(chosen.id))
        )

    def _ask_name(self, chosen: RosterEntry) -> None:
        name = QLineEdit(chosen.name, maxLength=MAX_NAME)
        name.selectAll()
        Question(
            self,
            _("Rename"),
            {_("Name"): name},
            lambda: self.model.send(commands.Rename(chosen.id, name.text())),
        ).open()
