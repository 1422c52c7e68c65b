"""Stabilising the dying, so that they lose no more boxes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.sr4.characters.care import MAX_COUNT, Care
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.care import medic
from qdr_desktop.rules.sr4.fight.actions.care.treatment import (
    STRANGERS_OVERFLOW,
    NoteCare,
    Treatment,
    is_flesh,
)
from qdr_desktop.rules.sr4.fight.actions.options import Number, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effects
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import (
    OWN_ROLL,
    Role,
)
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.pools.words import count_of_hits

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

_DICE_FOR_EACH_TRY = 2


class NoteStabilised(NoteCare, frozen=True):
    def noted(self, condition: Condition) -> Care:
        return replace(condition.care, stabilised=condition.physical, failed_tries=0)


class _NoteFailedTry(NoteCare, frozen=True):
    def noted(self, condition: Condition) -> Care:
        return replace(condition.care, failed_tries=min(MAX_COUNT, condition.care.failed_tries + 1))


class Stabilise(Treatment, frozen=True, kw_only=True, tag="stabilise"):
    """Stops a dying patient's bleeding, with First Aid or Medicine, whichever has more dice."""

    menu_title, group = N_("Stabilise"), "care"
    typed_wounds: ClassVar[Number] = STRANGERS_OVERFLOW
    roll_titles: ClassVar[Mapping[Role, str]] = {OWN_ROLL: N_("{name} stabilises")}

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and is_flesh(actor)

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", *medic.options(actor), cls.typed_wounds]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        patient = cls.patient_in(fight, actor)
        skills = (skill for skill in ("First Aid", "Medicine") if actor.character.skill(skill))
        best = max(
            (medic.dice_of(actor, patient, skill).pool for skill in skills), key=lambda pool: pool.size
        )
        pool = best.plus(earlier_tries=-_DICE_FOR_EACH_TRY * patient.condition.care.failed_tries)
        return cls(**cls.common_fields(fight, actor, patient), pool=pool)

    @classmethod
    def was_given(cls, patient: Combatant) -> bool:
        return patient.health == "dying" and patient.is_stabilised

    @classmethod
    def obstacle(cls, patient: Combatant) -> str:
        if patient.health != "dying":
            return _("{name} is not dying.")
        return _("{name} is stabilised already.") if patient.is_stabilised else ""

    def gain(self, result: Result[Action]) -> int:
        return int(result.hits >= medic.THRESHOLD)

    def gain_title(self) -> str:
        return _("Stabilised")

    def odds(self, chances: Chances) -> ActionOdds:
        stopped = chances.hits(OWN_ROLL, self.actor).mapped(lambda hits: int(hits >= medic.THRESHOLD))
        return ActionOdds(stopped.at_least(1), gain=stopped)

    def effects(self, result: Result[Action]) -> Effects:
        yield (NoteStabilised if self.succeeded(result) else _NoteFailedTry)(self.patient.id)

    def preview(self) -> list[str]:
        line = _("{name}: stabilised with {hits}")
        return [line.format(name=self.patient.name, hits=count_of_hits(medic.THRESHOLD))]

    def headline(self, result: Result[Action]) -> str:
        return _("Stabilised") if self.succeeded(result) else _("Not stabilised")

    def detail(self, result: Result[Action]) -> list[str]:
        return [self.about_patient()]
