"""Any skill test as an action of the fight."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Self

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.book_names import in_shown_order, translated_name
from qdr_desktop.rules.sr4.characters.skills import KNOWN_SKILLS
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.groups import Group
from qdr_desktop.rules.sr4.fight.actions.minor import (
    COMPLEX,
    FREE,
    SIMPLE,
    MinorTest,
)
from qdr_desktop.rules.sr4.fight.actions.options import Number, OneOf, Option, Switch
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.pools.terms import SPECIALISATION_DICE
from qdr_desktop.rules.sr4.pools.words import count_of_hits

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

THRESHOLD = Number("test_threshold", N_("Threshold"), low=0, high=20)
SPECIALISED = Switch("test_specialised", N_("The specialisation counts"))
TAKES = OneOf(
    "test_takes",
    N_("It takes"),
    (("complex", N_("A Complex Action")), ("simple", N_("A Simple Action")), ("free", N_("No action"))),
)
_COSTS = {"complex": COMPLEX, "simple": SIMPLE, "free": FREE}


def _skills(actor: Combatant) -> OneOf:
    """Returns the choice of skills: the learnt ones, and then those that anybody may try."""
    learnt = in_shown_order(each.name for each in actor.character.skills if each.rating)
    others = in_shown_order(each.name for each in KNOWN_SKILLS.values() if each.allows_untrained)
    names = dict.fromkeys((*learnt, *others))
    return OneOf("test_skill", N_("Skill"), tuple((name, translated_name(name)) for name in names))


def _has_specialisation(actor: Combatant, name: str) -> bool:
    skill = actor.character.skill(name)
    return bool(skill and skill.specialisation)


class SkillTest(MinorTest, frozen=True, kw_only=True, tag="skill_test"):
    menu_title = N_("Skill test")
    group: ClassVar[Group | None] = "other"

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        skills = _skills(actor)
        options: list[Option] = ["modifier", skills, THRESHOLD, TAKES]
        return [*options, SPECIALISED] if _has_specialisation(actor, skills.of(actor)) else options

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        name = _skills(actor).of(actor)
        is_specialised = SPECIALISED.of(actor) and _has_specialisation(actor, name)
        return cls(
            actor=actor.ref,
            pool=actor.skill_pool(name).plus(
                specialisation=SPECIALISATION_DICE if is_specialised else 0, modifier=actor.plan.modifier
            ),
            title=name,
            threshold=THRESHOLD.of(actor),
            cost=_COSTS[TAKES.of(actor)],
            table_rules=fight.table_rules,
        )

    def rolls(self) -> list[PlannedRoll]:
        return [PlannedRoll(OWN_ROLL, self.actor, self.pool)]

    def caption(self) -> str:
        name = translated_name(self.title)
        return f"{name} ({self.threshold})" if self.threshold else name

    def preview(self) -> list[str]:
        return []

    def headline(self, result: Result[Action]) -> str:
        hits = count_of_hits(result.hits)
        if not self.threshold:
            return hits
        return (_("Success, {hits}") if self.succeeded(result) else _("Failure, {hits}")).format(hits=hits)

    def detail(self, result: Result[Action]) -> list[str]:
        return [_("{means}.").format(means=self.caption())]
