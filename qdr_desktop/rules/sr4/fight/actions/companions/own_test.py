"""A test of a spirit or a vehicle, such as its sensors. On the SR4 Pool tab, its initiative is one too."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Self

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.groups import Group
from qdr_desktop.rules.sr4.fight.actions.minor import COMPLEX, FREE, SIMPLE
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.actions.skill_test import THRESHOLD, SkillTest
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.companion import Companion
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


class OwnTest(SkillTest, frozen=True, kw_only=True, tag="own_test"):
    group: ClassVar[Group | None] = "drones"
    needs_fight: ClassVar[bool] = False

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        return [("own_test", name) for name in actor.tests()] if isinstance(actor, Companion) else []

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return key[0] == "own_test" and key in cls.keys(actor)

    @classmethod
    def title_of(cls, actor: Combatant, key: ActionKey) -> str:
        assert isinstance(actor, Companion)
        return actor.tests()[key[1]]

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", THRESHOLD]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        assert isinstance(actor, Companion)
        return cls(
            actor=actor.ref,
            pool=actor.test_pool(key[1]).plus(modifier=actor.plan.modifier),
            title=cls.title_of(actor, key),
            threshold=actor.test_threshold(key[1], THRESHOLD.of(actor)),
            cost=COMPLEX if key[1] == "manoeuvre" else SIMPLE,
            table_rules=fight.table_rules,
        )


class OwnInitiative(Action, frozen=True, kw_only=True, tag="own_initiative"):
    """A companion's initiative roll, whose score is the hits plus `score_before`."""

    menu_title = N_("Initiative")

    score_before: int = 0
    passes: int = 1

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and actor.is_companion and actor.state.alone

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        wounds = actor.initiative_dice - actor.initiative
        return cls(
            actor=actor.ref,
            pool=Pool.of(actor.initiative, wounds=wounds, modifier=actor.plan.modifier),
            score_before=actor.initiative + actor.initiative_wounds,
            passes=actor.passes,
            cost=FREE,
            table_rules=fight.table_rules,
        )

    def gain(self, result: Result[Action]) -> int:
        return max(0, self.score_before + result.hits)

    def gain_title(self) -> str:
        return _("Initiative")

    def odds(self, chances: Chances) -> ActionOdds:
        scores = chances.hits(OWN_ROLL, self.actor).mapped(lambda hits: max(0, self.score_before + hits))
        return ActionOdds(scores.at_least(1), gain=scores)

    def headline(self, result: Result[Action]) -> str:
        text = ngettext("Initiative {score}, {n} pass", "Initiative {score}, {n} passes", self.passes)
        return text.format(score=self.gain(result), n=self.passes)
