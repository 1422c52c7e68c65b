"""Shadowrun 4's widgets for the Fight tab, and its lines in the menus."""

from functools import partial

from PySide6.QtWidgets import QMenu

from qdr_desktop.errors import QdrError
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.models.tabs.fight.sr4 import Sr4Game, group_of
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.phrases import quoted, sentences
from qdr_desktop.rules.fight.commands import Command
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.sr4.characters.matrix_gear import SIM_TITLES
from qdr_desktop.rules.sr4.fight import commands, initiative
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.matrix.persona import uses_matrix
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.rules.sr4.pools.terms import pool_working
from qdr_desktop.widgets.common.fields import TextField, Tick
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import (
    Button,
    Note,
    box,
    column,
    label,
    literal,
    row,
    tooltip,
)
from qdr_desktop.widgets.common.stacking import Flow
from qdr_desktop.widgets.companions.in_fight import CompanionSwitches, fill_companion_menu
from qdr_desktop.widgets.fight.page import GamePage, JoiningOptions
from qdr_desktop.widgets.fight.sr4.action_panel import ActionPanel
from qdr_desktop.widgets.fight.sr4.dialogs import RulesDialog, SquadRules
from qdr_desktop.widgets.fight.sr4.figures import CombatantFigures
from qdr_desktop.widgets.fight.sr4.lasting import Lasting
from qdr_desktop.widgets.fight.sr4.odds_panel import OddsPanel
from qdr_desktop.widgets.fight.sr4.overlay import overlay
from qdr_desktop.widgets.fight.sr4.rolls_panel import RollsPanel
from qdr_desktop.widgets.fight.sr4.situation import Situation
from qdr_desktop.widgets.fight.sr4.turn_menu import fill_turn_menu
from qdr_desktop.widgets.fight.sr4.volley_parts import VolleyTicks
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
    figures: CombatantFigures

    def __init__(self, model: FightModel) -> None:
        super().__init__(model)
        assert isinstance(model.game, Sr4Game)
        self.game = model.game
        self.now = Situation(model, self.game, self.form)
        self.setup, self.rolls, self.odds = ActionPanel(self.now), RollsPanel(self.now), OddsPanel(self.now)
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
        self.opening = Button(_("Is anybody surprised?"), self._set_up_surprise, "quiet")
        self.several = VolleyTicks(self.now)
        ticks = Flow(*self.several.ticks.values(), self.real_dice, spacing=6)
        self.summary = box(column(self.pool, self.against, self.caution, ticks, spacing=2))
        self.figures = CombatantFigures(self.now)
        self.first = Button(
            _("Go first"),
            lambda: model.try_to(commands.GoFirst(self.now.selected.id)),
            "quiet",
            _("A point of Edge: acts first in one pass"),
        )
        self.extra_pass = Button(
            _("+1 pass"),
            lambda: model.try_to(commands.BuyPass(self.now.selected.id)),
            "quiet",
            _("A point of Edge: one more pass in this turn"),
        )
        prone = self.now.bind_stance("prone", _("Prone"), lambda: self.now.selected, "prone")
        faults = self.form.noted(*self.figures.fields)
        self.lasting = Lasting(self.now)
        self.companion = CompanionSwitches(self.now)
        self.switches = box(
            column(
                faults,
                self.companion,
                self.lasting,
                row((prone, 1), self.first, self.extra_pass, spacing=0),
                spacing=0,
            )
        )
        self.game.dangers.changed.connect(self.overlay_changed)
        model.refused.connect(self.setup.gap.take_focus)

    def _set_up_surprise(self) -> None:
        self.model.send(commands.Choose(self.now.actor.id, ("surprise", "")))

    def _use_real_dice(self, on: bool) -> None:
        if not on:
            self.model.send(commands.PrepareRolls(Overrides()), _("Drop the typed dice"))
        self.model.refresh()

    @property
    def shows_rolls(self) -> bool:
        return (
            self.model.shows_waiting
            if self.model.value.sr4.result
            else self.real_dice.isChecked() and self._takes_dice
        )

    @property
    def is_outdated(self) -> bool:
        return self.game.action is not None and self.now.fight.is_outdated(self.game.action)

    @property
    def _takes_dice(self) -> bool:
        return self.game.action is None or self.game.action.takes_dice

    @property
    def roll_caption(self) -> str:
        if not self._takes_dice:
            return _("Do it")
        volley = self.game.volley
        if not volley:
            return _("Roll")
        n = len(volley.members) * volley.times
        return ngettext("Roll {n} attack", "Roll {n} attacks", n).format(n=n)

    def show_value(self) -> None:
        now, action = self.now, self.game.action
        now.look()
        self.setup.show_value()
        self.several.show_value()
        self.opening.setVisible(
            not now.fight.order.turn and len({each.side for each in now.fight.roster}) > 1
        )
        self.real_dice.setVisible(self._takes_dice)
        self.pool.setVisible(self._takes_dice)
        self.pool.setText(pool_working(action.pool) if action else "")
        self.against.setText("\n".join(action.preview()) if action else "")
        self.caution.say(sentences(*now.fight.cautions(action)) if action else "")
        if now.fight.own.overrides.typed:  # typed numbers must never count unseen
            self.real_dice.setChecked(True)
        if self.shows_rolls:
            self.rolls.show_value()
        self.odds.show_odds()
        self.figures.show_value()
        self.companion.show_value()
        self.lasting.show_value()
        self.first.setEnabled(initiative.pass_to_go_first_in(now.fight, now.selected) is not None)
        self.extra_pass.setEnabled(initiative.can_buy_pass(now.fight, now.selected))

    def shows_error(self) -> bool:
        error = self.model.error
        return bool(self.setup.gap.error or (error and self.form.shows_error_of(error.field, self.setup)))

    def first_fault(self) -> TextField | None:
        return super().first_fault() or (self.rolls.first_fault() if self.shows_rolls else None)

    def finish_typing(self) -> None:
        self.rolls.finish_typing()

    def overlay(self) -> Overlay:
        return overlay(self.now)

    def aim_at_spot(self, at: Point) -> None:
        if "area" in self.now.options:
            self.model.send(commands.AimAtSpot(at), typed=True)

    def fill_row_menu(self, menu: QMenu, who: int) -> None:
        combatant, state = self.now.selected, self.now.selected.state

        def add(text: str, command: Command, *, ticked: bool | None = None) -> None:
            action = add_action(menu, literal(text), partial(self.model.try_to, command, text))
            action.setCheckable(ticked is not None)
            action.setChecked(bool(ticked))

        if not combatant.missing and (state.character or state.group_id is not None):
            text = _("Put into the library, and edit…") if state.character else _("The character's page…")
            add_action(menu, text, partial(self._open_character, combatant))
        for use in initiative.edge_uses(self.now.fight, combatant):
            add(_(_EDGE_ON_INITIATIVE[use]), commands.EdgeOnInitiative(who, use))
        defends = state.full_defence is not None
        add(_("Full defence"), commands.FullDefence(who, not defends), ticked=defends)
        if combatant.health == "dying" and not combatant.condition.is_stabilised:
            add(
                _("Stabilised"),
                commands.Adjust(who, "stabilised", not state.stabilised),
                ticked=state.stabilised,
            )
        fill_turn_menu(menu, self.setup, self.now)
        if combatant.has_body and uses_matrix(combatant.character):
            for sim in combatant.persona.sim_modes:
                add(_(SIM_TITLES[sim]), commands.SwitchSim(who, sim), ticked=sim == combatant.persona.sim)
        for status in combatant.statuses:
            add(_("End {status}").format(status=quoted(_(status.name))), commands.EndStatus(who, status.id))
        if state.defences:
            add(_("Forget the earlier defences"), commands.Adjust(who, "defences", 0))
        add(_("Heal all wounds"), commands.HealAll(who))
        fill_companion_menu(menu, self.now)

    def _open_character(self, combatant: Combatant) -> None:
        try:
            self.character_wanted.emit(group_of(self.model, combatant))
        except QdrError as error:
            self.model.services.told.emit(str(error), True)

    def fill_fight_menu(self, menu: QMenu) -> None:
        add_action(menu, _("Surprise"), self._set_up_surprise)
        add_action(menu, _("Rules and numbers…"), lambda: RulesDialog(self.setup.window(), self.model).open())

    def joining_options(self) -> JoiningOptions:
        return SquadRules(self.model)
