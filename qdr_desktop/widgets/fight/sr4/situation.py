"""What the action panel is showing, looked up once for all of its fields."""

from collections.abc import Callable
from typing import Any

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.fight.sr4 import Sr4Game
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.fight.roster import Combatant
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight import arms, attacks
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.fight.state import Fighter, Plan
from qdr_desktop.widgets.common.fields import NumberField, TextField
from qdr_desktop.widgets.common.form import F, Form

NOBODY = Person(Combatant(0, ""), Fighter(), Character(), Condition(), None, Rulebook(), missing=True)


class Situation:
    """`traits` are words for what kind of action it is, by which fields come and go."""

    def __init__(self, game: Sr4Game, form: Form) -> None:
        self.game, self.form = game, form
        self.look()

    def look(self) -> None:
        self.battle = battle = self.game.battle
        self.actor = actor = self.game.person or NOBODY
        self.target = battle.target_of(actor) or NOBODY
        selected = self.game.model.selected
        self.selected = battle.get(selected.id if selected else None) or NOBODY
        self.plan, self.means = actor.fighter.plan, arms.means_of(actor)
        self.weapon = weapon = arms.weapon_for(actor, self.means)
        self.spell = spell = actor.character.spell(self.means[1]) if self.means[0] == "spell" else None
        explodes = bool(weapon and attacks.explodes(weapon))
        shoots = bool(weapon and not weapon.melee)
        indirect = bool(spell and spell.category == "combat" and spell.delivery == "indirect")
        area = explodes or bool(spell and spell.area)
        traits = {
            "any": True,
            "weapon": weapon is not None,
            "melee": bool(weapon and weapon.melee),
            "shot": shoots,
            "grenade": explodes,
            "ranged": shoots or indirect,
            "dodged": weapon is not None or indirect,
            "called": bool(weapon and attacks.can_call_shot(actor, weapon)),
            "magic": weapon is None,
            "spell": spell is not None,
            "aimed": weapon is not None or spell is not None,
            "caster": bool(actor.character.spells or actor.fighter.sustained),
            "spot": area or bool(spell and spell.category != "combat"),
            "area": area,
            "spread": bool(weapon and attacks.choke(actor, weapon)),
        }
        self.traits = {name for name, holds in traits.items() if holds}

    def change(
        self,
        whom: Callable[[], Person],
        name: str,
        change: Callable[[Person], Person],
        *,
        typed: bool = False,
    ) -> None:
        self.game.change_person(
            whom().id, _("Change {field}").format(field=quoted(name)), change, typed=typed
        )

    def bind(
        self,
        key: str,
        field: F,
        name: str,
        whom: Callable[[], Person],
        get: Callable[[Person], Any],
        put: Callable[[Person, Any], Person],
        tip: str = "",
    ) -> F:
        """A field that shows something of one person, and changes it."""
        typed = isinstance(field, TextField)

        def edited(value: Any) -> None:
            if whom() is self.selected:
                self.game.model.keep_selected()
            self.change(whom, name, lambda person: put(person, value), typed=typed)

        return self.form.bind(key, field, name, lambda: get(whom()), edited, tip)

    def bind_plan(self, key: str, field: F, name: str, tip: str = "") -> F:
        """To the field of the actor's plan that has this `key`."""
        return self.bind(
            key,
            field,
            name,
            lambda: self.actor,
            lambda person: getattr(person.fighter.plan, key),
            lambda person, value: person.planning(**{key: value}),
            tip,
        )

    def plan_number(
        self, key: str, name: str, tip: str = "", sort: type[NumberField] = NumberField
    ) -> NumberField:
        return self.bind_plan(key, sort(range_of(Plan, key), name, letters=2), name, tip)
