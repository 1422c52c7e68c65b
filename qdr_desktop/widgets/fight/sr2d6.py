"""Shadowrun 2D6's widgets in the Fight tab."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.fight.sr2d6 import SheetGame
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.phrases import percent, quoted, sentences
from qdr_desktop.rules.sr2d6 import fight_commands as commands
from qdr_desktop.rules.sr2d6 import words
from qdr_desktop.rules.sr2d6.codes import LEVELS
from qdr_desktop.rules.sr2d6.fight import SheetFight
from qdr_desktop.rules.sr2d6.fight_combatant import SheetCombatant
from qdr_desktop.rules.sr2d6.fight_planning import Planned
from qdr_desktop.rules.sr2d6.fight_state import Pick, Plan, SheetState
from qdr_desktop.rules.sr2d6.labels import DICE_TIP, SITUATION_TIP, condition, level_name
from qdr_desktop.rules.sr2d6.odds import chance_to_drop, drain_odds, wound_odds
from qdr_desktop.rules.sr2d6.sheet import Sheet, Spell, Weapon
from qdr_desktop.rules.sr2d6.working import check_working, modifier_working
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.fields import Choice, NumberField, TextField
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import Note, box, column, label, row, tooltip, under_name
from qdr_desktop.widgets.common.sum_field import SumField
from qdr_desktop.widgets.fight.page import GamePage, JoiningOptions
from qdr_desktop.widgets.sheet.caught import Bystander, CaughtButton
from qdr_desktop.widgets.sheet.monitors import Monitors
from qdr_desktop.widgets.sheet.odds_panel import OddsPanel

_STAKES_SHOWN = 4


class _Joining(JoiningOptions):
    @property
    def hint(self) -> str:
        return _("Click one or several. A sheet is listed once it is saved on the 2D6 Sheet tab (Ctrl+S).")


def _pick_options(combatant: SheetCombatant) -> list[tuple[Pick, str]]:
    """Lists what they can roll, each with a figure that tells namesakes apart."""
    options = []
    for pick, index in combatant.picks().items():
        item = getattr(combatant.sheet, pick[0])[index]
        if isinstance(item, Weapon):
            figure = item.damage
        elif isinstance(item, Spell):
            figure = _("Force {force}").format(force=item.force)
        else:
            figure = _("skill {rating}").format(rating=item.rating)
        options.append((pick, f"{item.name} · {figure}"))
    return options


def _stakes(actor: SheetCombatant, planned: Planned) -> str:
    """The chances that the target and the caster go down."""
    action, lines = planned.action, []
    for single, target in zip(action.singles, planned.targets, strict=False):
        if single.harm and target.sheet and not target.is_out:
            chance = chance_to_drop(wound_odds(single), target.sheet.wounds, stun=single.harm.stun)
            lines.append(_("Drops {name}: {chance}").format(name=target.entry.name, chance=percent(chance)))
    if len(lines) > _STAKES_SHOWN:
        lines = [*lines[:_STAKES_SHOWN], "…"]
    if action.drain and actor.sheet:
        if chance := chance_to_drop(
            drain_odds(action.drain), actor.sheet.wounds, stun=action.drain.harm.stun
        ):
            line = _("The drain drops {name}: {chance}")
            lines.append(line.format(name=actor.entry.name, chance=percent(chance)))
    return "\n".join(lines)


class SheetFightPage(GamePage):
    def __init__(self, model: FightModel) -> None:
        super().__init__(model)
        assert isinstance(model.game, SheetGame)
        self.game = model.game
        self.setup, self.rolls = self._make_setup(), QWidget()
        QShortcut(QKeySequence("Ctrl+U"), self.setup, self._open_picks)
        self.title, self.working = label(role="strong", wrap=True), label(role="small", wrap=True)
        self.stakes = label(role="strong", wrap=True)
        self.summary = box(column(self.title, self.working, self.stakes, spacing=2))
        self.odds = self.odds_panel = OddsPanel()
        self.monitors = Monitors(_("Stun"), _("Physical"), _("Heal all wounds"), stacked=True)
        self.monitors.edited.connect(self._set_wounds)
        self.standing = label(role="small", wrap=True)
        self.figures, self.switches = self.monitors, box(row((self.standing, 1), self.monitors.heal))

    @property
    def fight(self) -> SheetFight:
        fight = self.model.fight
        assert isinstance(fight, SheetFight)
        return fight

    @property
    def _plan(self) -> Plan:
        return combatant.state.plan if (combatant := self.fight.actor) else Plan()

    def _bind(
        self, key: str, field: Any, name: str, get: Callable[[], Any] | None = None, tip: str = ""
    ) -> Any:
        def put(value: Any) -> None:
            text = _("Change {field}").format(field=quoted(name))
            self.model.send(commands.Declare({key: value}), text, typed=isinstance(field, TextField))

        return self.form.bind(key, field, name, get or (lambda: getattr(self._plan, key)), put, tip)

    def _number(self, key: str, name: str, hint: str = "", tip: str = "") -> NumberField:
        field = NumberField(range_of(Plan, key), name, hint)
        self._bind(key, field, name, tip=tip)
        return field

    def _make_setup(self) -> QWidget:
        form, model = self.form, self.model
        self.pick = form.bind(
            "pick",
            Choice(),
            _("Weapon, spell or skill"),
            lambda: self.fight.actor and self.fight.actor.pick,
            lambda pick: model.try_to(commands.Choose(pick)),
            "Ctrl+U",
        )
        situation = self._bind(
            "situation",
            SumField(range_of(Plan, "situation"), _("Situation")),
            _("Situation"),
            tip=_(SITUATION_TIP),
        )
        self.typed = self._number(
            "defender_successes", _("Their successes"), _("roll them"), _("Type them to roll no resistance")
        )
        self.force = self._number("force", _("Force"), tip=_("Leave it empty for the sheet's"))
        levels = Choice([(each, f"{each} · {level_name(each)}") for each in LEVELS])
        level = self._bind("level", levels, _("Damage level (DL)"), self._level)
        self.caught = CaughtButton(self._bystanders, _("Nobody else is in the fight"))
        self.caught.edited.connect(
            lambda ids: model.try_to(commands.Declare({"also_caught": ids}), _("Change the targets"))
        )
        self._casting, self._area = box(form.line(self.force, level)), box(under_name(self.caught))
        dice = form.bind(
            "dice",
            TextField(hint=_("such as 5 4")),
            _("Dice from the table"),
            lambda: model.typed_dice,
            model.set_typed_dice,
            _(DICE_TIP),
        )
        self.unsaved = Note("warning")
        lines = (
            form.line(self.pick),
            form.line(situation, self.typed),
            self._casting,
            self._area,
            form.line(dice),
        )
        return box(column(*lines, self.unsaved, spacing=4))

    def _open_picks(self) -> None:
        self.pick.setFocus()
        self.pick.showPopup()

    def _level(self) -> str | None:
        spell = actor.spell if (actor := self.fight.actor) else None
        return self._plan.level or (spell.level if spell else None)

    def _bystanders(self) -> list[Bystander]:
        """Friends and the caster are listed too: an area spares nobody."""
        fight, caught = self.fight, self._plan.also_caught
        side, target = fight.actor.entry.side if fight.actor else None, fight.target_id
        return [
            Bystander(who, each.entry.name, who in caught, each.entry.side != side and not each.is_out)
            for who, each in fight.combatants.items()
            if who != target and each.sheet
        ]

    def _set_wounds(self, tracks: dict[str, int]) -> None:
        if chosen := self.model.selected:
            self.model.send(commands.SetWounds(chosen.id, tracks))

    def show_value(self) -> None:
        combatant, planned = self.fight.actor, self.game.planned
        spell = combatant.spell if combatant else None
        self.pick.set_options(_pick_options(combatant) if combatant else [])
        self._casting.setVisible(spell is not None)
        self._area.setVisible(spell is not None and spell.is_area)
        if not self._area.isHidden():
            self.caught.show_caught()
        self.force.setPlaceholderText(str(spell.force) if spell else "")
        self.typed.setEnabled(bool(planned and planned.action.harm))
        self._show_planned(combatant, planned)
        self._show_selected()

    def _show_planned(self, combatant: SheetCombatant | None, planned: Planned | None) -> None:
        action, shown = planned.action if planned else None, self.model.shown
        checks = action.singles[0].checks if action else []
        self.title.setText(words.action_title(action) if action else "")
        self.working.setText("\n".join(map(check_working, checks)))
        self.working.setToolTip(tooltip("\n".join(modifier_working(check.written) for check in checks)))
        self.stakes.setText(_stakes(combatant, planned) if combatant and planned else "")
        last = shown.outcome.sr2d6.outcome if shown and shown.outcome.sr2d6 else None
        self.odds_panel.show_odds(action, last, _("The odds appear when there is something to roll."))
        warning = _("The sheet of {name} has changes that do not count until they are saved.")
        involved = filter(None, [combatant, *(planned.targets if planned else ())])
        names = dict.fromkeys(each.entry.name for each in involved if self.game.has_unsaved_changes(each))
        self.unsaved.say(sentences(*(warning.format(name=name) for name in names)))

    def _show_selected(self) -> None:
        chosen = self.model.selected
        sheet = self.fight.combatants[chosen.id].sheet if chosen else None
        for widget in (self.figures, self.switches):
            widget.setEnabled(sheet is not None)
        self.monitors.show_sheet(sheet or Sheet())
        self.standing.setText(condition(sheet) if sheet else "")

    def shows_error(self) -> bool:
        error = self.model.error
        return bool(error and self.form.shows_error_of(error.field, self.setup))

    def fill_fight_menu(self, menu: QMenu) -> None:
        add_action(menu, _("Points that a pass takes off each score…"), self._ask_pass_cost)

    def _ask_pass_cost(self) -> None:
        name, limits = _("Points that a pass takes off each score"), range_of(SheetState, "pass_cost")
        field = NumberField(limits, name)
        field.show_value(self.fight.own.pass_cost)
        field.selectAll()

        def accept() -> None:
            self.model.send(commands.SetPassCost(int(limits.read(field.text(), name))))

        Question(self.setup, _("Initiative"), {name: field}, accept).open()

    def joining_options(self) -> JoiningOptions:
        return _Joining()
