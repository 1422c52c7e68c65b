"""What the action panel is showing, looked up once for all of its fields."""

from collections.abc import Callable
from typing import Any

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.fight.sr4 import Sr4Game
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.fight.commands import Amend, Command
from qdr_desktop.rules.fight.roster import RosterEntry
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions import arms, registry
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.kind_person import Person
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState, Stance
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.plan import Plan
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.fight.volleys import InVolley
from qdr_desktop.widgets.common.fields import NumberField, TextField, Tick
from qdr_desktop.widgets.common.form import F, Form

NOBODY = Person(
    RosterEntry(0, ""), CombatantState(), Character(), Condition(), None, Rulebook(), missing=True
)


class Situation:
    """`options` name the shared sets of fields that the chosen action has, and `own_options` are its own."""

    def __init__(self, model: FightModel, game: Sr4Game, form: Form) -> None:
        self.model, self.game, self.form = model, game, form
        self.look()

    def look(self) -> None:
        fight, selected = self.model.fight, self.model.selected
        assert isinstance(fight, Sr4Fight)
        self.fight = fight
        self.actor = actor = fight.actor or NOBODY
        self.target = fight.get(fight.target_id) or NOBODY
        self.selected = fight.get(selected.id if selected else None) or NOBODY
        action_type, self.key = registry.chosen(actor)
        self.plan, self.weapon = actor.plan, arms.weapon_for(actor, self.key)
        options = action_type.options(actor, self.key)
        self.options: set[str] = {each for each in options if isinstance(each, str)}
        self.own_options = [each for each in options if not isinstance(each, str)]

    @property
    def overrides(self) -> Overrides:
        """What the table has typed for the waiting result, or else for the next roll."""
        result = self.game.result_in_view(self.fight)
        return result.overrides if result else self.fight.own.overrides

    def amend(self, command: Amend[Sr4Fight]) -> None:
        """Sends it to the result that is in view."""
        index = self.game.opened_attack(self.fight)
        self.model.send(command if index is None else InVolley(index, command), _(command.title))

    def bind(
        self,
        key: str,
        field: F,
        name: str,
        get: Callable[[], Any],
        command: Callable[[Any], Command],
        tip: str = "",
    ) -> F:
        """A field that shows what `get` returns, and sends the `command` for each new value."""

        def edited(value: Any) -> None:
            sent = command(value)
            if isinstance(sent, commands.CombatantChange) and sent.who == self.selected.id:
                self.model.keep_selected()
            text = _("Change {field}").format(field=quoted(name))
            self.model.try_to(sent, text, typed=isinstance(field, TextField) and not field.waits)

        return self.form.bind(key, field, name, get, edited, tip)

    def declare(self, **fields: Any) -> Command:
        return commands.Declare(self.actor.id, fields)

    def bind_plan(self, key: str, field: F, name: str, tip: str = "") -> F:
        """Binds a widget to the field of the actor's plan that has this `key`."""
        return self.bind(
            key, field, name, lambda: getattr(self.plan, key), lambda value: self.declare(**{key: value}), tip
        )

    def plan_number(
        self, key: str, name: str, tip: str = "", sort: type[NumberField] = NumberField
    ) -> NumberField:
        return self.bind_plan(key, sort(range_of(Plan, key), name, letters=2), name, tip)

    def bind_stance(self, key: str, caption: str, whom: Callable[[], Combatant], stance: Stance) -> Tick:
        return self.bind(
            key,
            Tick(caption),
            caption,
            lambda: stance in whom().state.stance,
            lambda on: commands.SetStance(whom().id, stance, on),
        )
