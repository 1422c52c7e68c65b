"""Standing up, dropping prone and taking cover."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, Self

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.sr4.characters.modifiers import TEST
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.minor import (
    SIMPLE,
    MinorAction,
    MinorTest,
    cost_of_free_action,
)
from qdr_desktop.rules.sr4.fight.actions.options import OneOf, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effects, SpendFreeAction, TakeStance
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.records import Cost
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

COVER = OneOf(
    "cover", N_("Cover"), (("partial_cover", N_("Partial cover")), ("good_cover", N_("Good cover")))
)


class StandUp(MinorTest, frozen=True, kw_only=True, tag="stand_up"):
    """Gets up from prone. The wounded need a test of Body + Willpower."""

    menu_title = N_("Stand up")

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and "prone" in actor.state.stance

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier"] if actor.wound_modifier else []

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        threshold = fight.rulebook.number("stand_up") if actor.wound_modifier else 0
        if not threshold:
            return cls(actor=actor.ref, cost=SIMPLE)
        pool = actor.modified(Pool(actor.character.body + actor.character.willpower), TEST)
        return cls(
            actor=actor.ref,
            pool=pool.plus(modifier=actor.plan.modifier),
            threshold=threshold,
            cost=SIMPLE,
            table_rules=fight.table_rules,
        )

    def effects(self, result: Result[Action]) -> Effects:
        if self.succeeded(result):
            yield TakeStance(self.actor.id, "prone", holds=False)

    def preview(self) -> list[str]:
        test = _("The wounded need Body + Willpower ({threshold}).").format(threshold=self.threshold)
        return [test, *super().preview()] if self.threshold else super().preview()

    def headline(self, result: Result[Action]) -> str:
        return _("Stands up") if self.succeeded(result) else _("Stays down")


class DropProne(MinorAction, frozen=True, kw_only=True, tag="drop_prone"):
    menu_title = N_("Drop prone")

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and "prone" not in actor.state.stance

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        return cls(actor=actor.ref, cost=cost_of_free_action(actor))

    def effects(self, result: Result[Action]) -> Effects:
        yield SpendFreeAction(self.actor.id)
        yield TakeStance(self.actor.id, "running", holds=False)
        yield TakeStance(self.actor.id, "prone")

    def headline(self, result: Result[Action]) -> str:
        return _("Drops prone")


class TakeCover(MinorAction, frozen=True, kw_only=True, tag="take_cover"):
    menu_title = N_("Take cover")

    cover: Literal["partial_cover", "good_cover"] = "partial_cover"

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return [COVER]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        is_good = COVER.of(actor) == "good_cover"
        cost = Cost(actions=fight.rulebook.number("take_cover"))
        return cls(actor=actor.ref, cost=cost, cover="good_cover" if is_good else "partial_cover")

    def effects(self, result: Result[Action]) -> Effects:
        yield TakeStance(self.actor.id, self.cover)

    def headline(self, result: Result[Action]) -> str:
        return _("Takes good cover") if self.cover == "good_cover" else _("Takes partial cover")
