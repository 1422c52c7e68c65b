"""Shadowrun 4's widgets for the Fight tab, and its lines in the menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import Range, range_of
from qdr_desktop.models.tabs.fight.sr4 import Sr4Game
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.sr4.characters.condition import MAX_BOXES, Condition
from qdr_desktop.rules.sr4.fight import initiative, plan_words, roll_words, words
from qdr_desktop.rules.sr4.fight.action import Overrides
from qdr_desktop.rules.sr4.fight.battle import Battle
from qdr_desktop.rules.sr4.fight.cautions import cautions
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.state import Fighter, ticked
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.fields import NumberField, TextField, Tick
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import Button, Note, ShortLabel, box, column, label, row, tooltip
from qdr_desktop.widgets.common.sum_field import SumField
from qdr_desktop.widgets.fight.page import GamePage, JoiningOptions
from qdr_desktop.widgets.fight.sr4.action_panel import ActionPanel
from qdr_desktop.widgets.fight.sr4.dialogs import RulesDialog, SquadRules
from qdr_desktop.widgets.fight.sr4.odds_panel import OddsPanel
from qdr_desktop.widgets.fight.sr4.overlay import overlay
from qdr_desktop.widgets.fight.sr4.rolls_panel import RollsPanel
from qdr_desktop.widgets.fight.sr4.situation import Situation
from qdr_desktop.widgets.scene.overlay import Overlay

_EDGE_ON_INITIATIVE: dict[EdgeUse, str] = {
    "reroll": N_("Edge: reroll the misses of initiative"),
    "after": N_("Edge: add its dice to initiative"),
    "long_shot": N_("Edge: a long shot at initiative"),
    "negate": N_("Edge: negate the glitch on initiative"),
}


class Sr4Page(GamePage):
    setup: ActionPanel
    rolls: RollsPanel
    odds: OddsPanel

    def __init__(self, model: FightModel) -> None:
        super().__init__(model)
        assert isinstance(model.game, Sr4Game)
        self.game = model.game
        self.now = Situation(self.game, self.form)
        self.setup, self.rolls, self.odds = ActionPanel(self.now), RollsPanel(self.game), OddsPanel(self.game)
        self.pool, self.against, self.caution = (
            label(role="strong", wrap=True),
            label(role="muted", wrap=True),
            Note("warning"),
        )
        self.real_dice = Tick(_("Type real dice"))
        self.real_dice.setToolTip(
            tooltip(
                _("Lists each roll, to type its hits, its faces or another pool, or to add Edge before it")
            )
        )
        self.real_dice.edited.connect(self._use_real_dice)
        self.summary = box(column(self.pool, self.against, self.caution, self.real_dice, spacing=2))
        self._make_figures()
        self.first = Button(
            _("Go first"),
            partial(self._spend_edge, initiative.going_first),
            "quiet",
            _("A point of Edge: acts first in one pass"),
        )
        self.extra_pass = Button(
            _("+1 pass"),
            partial(self._spend_edge, initiative.buying_pass),
            "quiet",
            _("A point of Edge: one more pass in this turn"),
        )
        prone = self.now.bind(
            "prone",
            Tick(_("Prone")),
            _("Prone"),
            self._selected,
            lambda person: "prone" in person.fighter.stance,
            lambda person, on: person.changed(stance=ticked(person.fighter.stance, "prone", on=on)),
        )
        faults = self.form.noted(*(self.form[key] for key in ("physical", "stun", "edge")))
        self.switches = box(
            column(faults, row((prone, 1), self.first, self.extra_pass, spacing=0), spacing=0)
        )
        self.game.dangers.changed.connect(self.overlay_changed)
        model.refused.connect(self.setup.gap.take_focus)

    def _selected(self) -> Person:
        return self.now.selected

    def _make_figures(self) -> None:
        now, tip = self.now, _("The filled boxes. A sum such as 3+4 works too.")
        for key, name, stun in (("physical", _("Physical"), False), ("stun", _("Stun"), True)):
            now.bind(
                key,
                SumField(Range(0, MAX_BOXES), name, letters=2),
                name,
                self._selected,
                partial(lambda track, person: getattr(person.condition, track), key),
                partial(Person.with_boxes, stun=stun),
                tip,
            )
        now.bind(
            "edge",
            NumberField(range_of(Condition, "edge_spent"), _("Edge"), letters=1),
            _("Edge"),
            self._selected,
            lambda person: person.edge_left,
            lambda person, left: person.spending_edge(person.edge_left - left),
            _("The points that are left"),
        )
        self._captions = {key: ShortLabel("small") for key in ("physical", "stun", "edge")}
        for key, caption in self._captions.items():
            caption.setText(self.form[key].accessibleName())
            self.form[key].setMinimumWidth(30)
        cells = ((column(caption, self.form[key], spacing=1), 1) for key, caption in self._captions.items())
        self.figures = box(row(*cells, spacing=4))

    def _spend_edge(self, use: Callable[[Battle, Person], Battle]) -> None:
        self.game.change(_("Spend Edge"), lambda battle: use(battle, self.now.selected))

    def _use_real_dice(self, on: bool) -> None:
        if not on:
            self.game.change(_("Drop the typed dice"), lambda battle: battle.changed(overrides=Overrides()))
        self.model.refresh()

    @property
    def shows_rolls(self) -> bool:
        return self.model.shows_waiting if self.game.result else self.real_dice.isChecked()

    def show_value(self) -> None:
        now, action = self.now, self.game.action
        now.look()
        self.setup.show_value()
        self.pool.setText(roll_words.pool_working(action.pool) if action else "")
        self.against.setText("\n".join(plan_words.opposition(action)) if action else "")
        self.caution.say(sentences(*cautions(now.battle, now.actor, action)) if action else "")
        if now.battle.state.overrides.typed:  # typed numbers must never count unseen
            self.real_dice.setChecked(True)
        if self.shows_rolls:
            self.rolls.show_value()
        self.odds.show_odds()
        person = now.selected
        self.figures.setEnabled(not person.missing)
        self.form["stun"].setEnabled(not person.grunts)
        self._captions["physical"].setText(_("Boxes") if person.grunts else _("Physical"))
        has_edge = not person.missing and self.game.edge_left(person.id) > 0
        self.first.setEnabled(has_edge and initiative.pass_to_go_first_in(now.battle, person) is not None)
        self.extra_pass.setEnabled(has_edge and initiative.can_buy_pass(now.battle, person))

    def waiting_report(self) -> Report | None:
        return words.report(self.game.result) if self.game.result else None

    def shows_error(self) -> bool:
        error = self.model.error
        return bool(self.setup.gap.gap or (error and self.form.shows_error_of(error.field, self.setup)))

    def first_fault(self) -> TextField | None:
        return super().first_fault() or (self.rolls.first_fault() if self.shows_rolls else None)

    def finish_typing(self) -> None:
        self.rolls.finish_typing()

    def overlay(self) -> Overlay:
        return overlay(self.now)

    def aim_at_spot(self, at: Point) -> None:
        if "area" in self.now.traits:
            self.game.aim_at_spot(at)

    def fill_row_menu(self, menu: QMenu, who: int) -> None:
        game, person = self.game, self.now.selected

        def add(text: str, change: Callable[[Person], Person], *, ticked: bool | None = None) -> None:
            action = add_action(menu, text, partial(game.change_person, who, text, change))
            action.setCheckable(ticked is not None)
            action.setChecked(bool(ticked))

        if not person.missing:
            own = person.fighter.character is not None
            text = _("Put into the library, and edit…") if own else _("The character's page…")
            add_action(menu, text, partial(self._open_character, person))
        for use in initiative.edge_uses(person) if game.edge_left(who) > 0 else ():
            add_action(menu, _(_EDGE_ON_INITIATIVE[use]), partial(game.spend_edge_on_initiative, who, use))
        defends = person.fighter.full_defence is not None
        add(
            _("Full defence"),
            lambda each: each.changed(full_defence=None if defends else "owed"),
            ticked=defends,
        )
        if person.status == "dying":
            stable = person.fighter.stabilised
            add(_("Stabilised"), lambda each: each.changed(stabilised=not stable), ticked=stable)
        if person.fighter.shock:
            add(_("End the shock"), lambda each: each.changed(shock=None))
        if person.fighter.defences:
            add(_("Forget the earlier defences"), lambda each: each.changed(defences=0))
        add(_("Heal all wounds"), Person.healed)
        add_action(menu, _("Is a spirit of Force…"), partial(self._ask_spirit_force, person))

    def _open_character(self, person: Person) -> None:
        try:
            self.character_wanted.emit(self.game.group_of(person))
        except QdrError as error:
            self.model.services.told.emit(str(error), True)

    def _ask_spirit_force(self, person: Person) -> None:
        typed, caption = QLineEdit(str(person.fighter.spirit_force)), _("Force")
        typed.selectAll()

        def answer() -> None:
            force = int(range_of(Fighter, "spirit_force").read(typed.text(), caption))
            self.game.change_person(
                person.id, _("Change the Force"), lambda each: each.changed(spirit_force=force)
            )

        question = Question(self.setup, person.name, {caption: typed}, answer)
        question.remark.say(_("A spirit has hardened armor against all but magic. Force 0 is no spirit."))
        question.open()

    def fill_fight_menu(self, menu: QMenu) -> None:
        add_action(menu, _("Rules and numbers…"), lambda: RulesDialog(self.setup.window(), self.game).open())

    def joining_options(self) -> JoiningOptions:
        return SquadRules(self.game)
