"""Medicine: each hit is one more die on the patient's rest."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.rules.sr4.characters.care import MAX_COUNT, Care
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.care import medic
from qdr_desktop.rules.sr4.fight.actions.care.treatment import (
    NoteCare,
    Treatment,
    is_flesh,
)
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effects
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.records import (
    OWN_ROLL,
    Role,
)
from qdr_desktop.rules.sr4.fight.rolls.result import Result

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


class _NoteMedicine(NoteCare, frozen=True):
    dice: int

    def noted(self, condition: Condition) -> Care:
        doctored = condition.physical + condition.stun
        return replace(condition.care, doctored=doctored, rest_dice=min(MAX_COUNT, self.dice))


class Medicine(Treatment, frozen=True, kw_only=True, tag="medicine"):
    menu_title, group = N_("Medicine"), "care"
    roll_titles: ClassVar[Mapping[Role, str]] = {OWN_ROLL: N_("{name} treats")}

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and is_flesh(actor) and actor.character.skill("Medicine") is not None

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", *medic.options(actor), cls.typed_wounds]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        patient = cls.patient_in(fight, actor)
        pool = medic.dice_of(actor, patient, "Medicine").pool
        return cls(**cls.common_fields(fight, actor, patient), pool=pool)

    @classmethod
    def was_given(cls, patient: Combatant) -> bool:
        condition = patient.condition
        return 0 < condition.physical + condition.stun <= condition.care.doctored

    @classmethod
    def obstacle(cls, patient: Combatant) -> str:
        if cls.was_given(patient):
            return _("{name} has had Medicine for these wounds.")
        return "" if patient.condition.physical or patient.condition.stun else _("{name} has no wounds.")

    def gain_title(self) -> str:
        return _("Dice on rest")

    def effects(self, result: Result[Action]) -> Effects:
        yield _NoteMedicine(self.patient.id, result.hits)

    def preview(self) -> list[str]:
        return [_("{name}: one more die on rest for each hit").format(name=self.patient.name)]

    def headline(self, result: Result[Action]) -> str:
        return ngettext("{n} more die on rest", "{n} more dice on rest", result.hits).format(n=result.hits)

    def detail(self, result: Result[Action]) -> list[str]:
        return [self.about_patient()]
