"""Taking one of the common drugs. It lasts longer than a fight, and takes its toll when it is ended."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import signed
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_TITLES, ATTRIBUTES
from qdr_desktop.rules.sr4.characters.boosts import Boost
from qdr_desktop.rules.sr4.characters.condition import Status
from qdr_desktop.rules.sr4.characters.modifiers import Modifier, skill_tag
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.groups import Group
from qdr_desktop.rules.sr4.fight.actions.minor import (
    SIMPLE,
    MinorAction,
)
from qdr_desktop.rules.sr4.fight.actions.options import OneOf, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import (
    AddStatus,
    Effects,
)
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.records import Role
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.fight.rulebook import ENTRIES
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

_DOWN_TO_ONE = -100  # no boost takes an attribute under 1
_MINUTES_A_PIP = 10


class Drug(NamedTuple):
    """A combat drug.

    It lasts `hours` less Body, or else 10 × 1d6 minutes. Its other numbers are in the rulebook.
    """

    hours: int = 0
    perception: int = 0
    sustaining: int = 0
    afterwards: Status | None = None


DRUGS = {
    "jazz": Drug(afterwards=Status("crash jazz", N_("after Jazz"), (Modifier(N_("after Jazz"), -2),))),
    "cram": Drug(hours=12),
    "kamikaze": Drug(
        afterwards=Status(
            "crash kamikaze", N_("after Kamikaze"), boost=Boost((("reaction", -1), ("willpower", -1)))
        )
    ),
    "nitro": Drug(perception=2),
    "novacoke": Drug(
        hours=10,
        perception=1,
        afterwards=Status(
            "crash novacoke",
            N_("after Novacoke"),
            boost=Boost((("charisma", _DOWN_TO_ONE), ("willpower", _DOWN_TO_ONE))),
        ),
    ),
    "psyche": Drug(hours=12, sustaining=1),
}


def _which(actor: Combatant) -> OneOf:
    """Returns the choice of drugs, in which those that the character owns come first."""
    owned = {name.casefold() for name in actor.character.drugs}
    in_order = sorted(DRUGS, key=lambda drug: drug not in owned)
    return OneOf("drug", N_("Drug"), tuple((drug, ENTRIES[f"drug/{drug}"].title) for drug in in_order))


class TakeDrug(MinorAction, frozen=True, kw_only=True, tag="drug"):
    """Takes a combat drug. Without `hours`, a die says how long it lasts."""

    menu_title = N_("Take a drug")
    group: ClassVar[Group | None] = "other"
    needs_fight: ClassVar[bool] = False
    roll_titles: ClassVar[Mapping[Role, str]] = {"duration": N_("Duration")}

    status: Status
    hours: int = 0

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and actor.state.kind in ("person", "grunt")

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return [_which(actor)]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        name = _which(actor).of(actor)
        drug, title = DRUGS[name], ENTRIES[f"drug/{name}"].title
        passes, ignored, stun = fight.rulebook.numbers(f"drug/{name}")
        points = fight.rulebook.numbers(f"drug_body/{name}") + fight.rulebook.numbers(f"drug_mind/{name}")
        attributes = tuple((each, n) for each, n in zip(ATTRIBUTES, points, strict=False) if n)
        status = Status(
            f"drug {name}",
            title,
            (Modifier(title, drug.perception, (skill_tag("Perception"),)),) if drug.perception else (),
            boost=Boost(attributes, passes=passes, ignored_boxes=ignored, sustaining=drug.sustaining),
            afterwards=drug.afterwards,
            stun_afterwards=stun,
        )
        hours = max(1, drug.hours - actor.sheet.body) if drug.hours else 0
        return cls(actor=actor.ref, cost=SIMPLE, status=status, hours=hours)

    def rolls(self) -> list[PlannedRoll]:
        return [] if self.hours else [PlannedRoll("duration", self.actor, Pool(1), sides=6)]

    def effects(self, result: Result[Action]) -> Effects:
        yield AddStatus(self.actor.id, self.status)

    def caption(self) -> str:
        return _(self.status.name)

    def _gives(self) -> list[str]:
        boost = self.status.boost or Boost()
        gains = [f"{_(ATTRIBUTE_TITLES[name])} {signed(points)}" for name, points in boost.attributes]
        gains += [f"{translated_name('Perception')} {signed(each.dice)}" for each in self.status.modifiers]
        lines = [", ".join(gains) + "."] if gains else []
        if n := boost.passes:
            lines.append(ngettext("It gives {n} more pass.", "It gives {n} more passes.", n).format(n=n))
        if n := boost.ignored_boxes:
            lines.append(ngettext("{n} box is ignored.", "{n} boxes are ignored.", n).format(n=n))
        if boost.sustaining:
            lines.append(_("Sustaining costs a die less."))
        if n := self.status.stun_afterwards:
            lines.append(_("When it ends, it does {n} Stun.").format(n=n))
        return lines

    def preview(self) -> list[str]:
        return [*self._gives(), *super().preview()]

    def headline(self, result: Result[Action]) -> str:
        if n := self.hours:
            return ngettext("{drug}, for {n} hour", "{drug}, for {n} hours", n).format(
                drug=self.caption(), n=n
            )
        return _("{drug}, for {n} minutes").format(drug=self.caption(), n=_MINUTES_A_PIP * result.hits)

    def detail(self, result: Result[Action]) -> list[str]:
        return self._gives()
