"""What all care for one patient shares: who the patient is, and noting what they have had."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.rules.fight.roster import RosterEntry
from qdr_desktop.rules.sr4.characters.care import Care
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.options import Number
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.kind_person import Person
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.effects import Effect
from qdr_desktop.rules.sr4.fight.rolls.records import CombatantRef, Role, Target
from qdr_desktop.rules.sr4.fight.rolls.result import Play
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.pools.terms import Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

MISHAP = "mishap"
MISHAP_TITLE = N_("On a critical glitch, {name} takes")
_STRANGER_ID = -2
_STRANGER_TIP = N_("For a patient whose wounds are not marked here. With 0, the marked boxes count.")
STRANGERS_BOXES = Number("strangers_boxes", N_("Another patient's boxes"), low=0, high=40, tip=_STRANGER_TIP)
STRANGERS_OVERFLOW = Number(
    "strangers_overflow", N_("Another patient's overflow"), low=0, high=40, tip=_STRANGER_TIP
)


def is_flesh(combatant: Combatant) -> bool:
    """Says whether it is a living body, which can give and take medical care."""
    return combatant.state.kind in ("person", "grunt")


def boxes_healed(boxes: int) -> str:
    return (
        ngettext("{n} box healed", "{n} boxes healed", boxes).format(n=boxes) if boxes else _("No box healed")
    )


def mishap_roll(who: CombatantRef, most_boxes: int) -> PlannedRoll:
    return PlannedRoll(MISHAP, who, Pool(1), sides=most_boxes)


def play_mishap(play: Play, role: Role, roller: CombatantRef, patient: CombatantRef) -> None:
    """Rolls the boxes that the patient takes, if that roll was a critical glitch."""
    rolled = play.made(role, roller).rolled
    if rolled and rolled.critical:
        play.hits(MISHAP, patient)


class NoteCare(Effect, frozen=True):
    """Marks the patient's wounds, as they are now, as having had some care."""

    def noted(self, condition: Condition) -> Care:
        raise NotImplementedError

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        condition = combatant.condition
        care = self.noted(condition).within(condition.physical, condition.stun)
        if combatant.health != "dying":
            care = replace(care, failed_tries=0)
        return combatant.with_condition(replace(condition, care=care))


class Treatment(Action, frozen=True, kw_only=True):
    """Care for one `patient`. One whose wounds were only typed is no target, and gets nothing marked."""

    helps: ClassVar[bool] = True
    typed_wounds: ClassVar[Number] = STRANGERS_BOXES

    patient: CombatantRef

    @classmethod
    def patient_in(cls, fight: Sr4Fight, actor: Combatant) -> Combatant:
        boxes = cls.typed_wounds.of(actor)
        if not boxes:
            return fight.patient_of(actor)
        character = Character(extra_overflow=STRANGERS_BOXES.high)
        if cls.typed_wounds is STRANGERS_OVERFLOW:
            boxes += character.physical_boxes
        entry = RosterEntry(_STRANGER_ID, _("The patient"))
        return Person(entry, CombatantState(), character, Condition(physical=boxes), None, fight.rulebook)

    @classmethod
    def common_fields(cls, fight: Sr4Fight, actor: Combatant, patient: Combatant) -> dict[str, Any]:
        return {
            "actor": actor.ref,
            "patient": patient.ref,
            "targets": () if patient.id == _STRANGER_ID else (Target(patient.ref),),
            "table_rules": fight.table_rules,
        }

    @classmethod
    def obstacle(cls, patient: Combatant) -> str:
        """Says why this care would do nothing for them, with {name} for their name; or returns nothing."""
        return ""

    @classmethod
    def why_not(cls, patient: Combatant) -> str:
        if not is_flesh(patient):
            reason = _("{name} has no living body to treat.")
        elif patient.health == "dead":
            reason = _("{name} is dead.")
        else:
            reason = cls.obstacle(patient)
        return reason.format(name=patient.name)

    @classmethod
    def was_given(cls, patient: Combatant) -> bool:
        """Says whether the patient's present wounds have had this care."""
        return False

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        patient = fight.get(self.patient.id)
        return [*super().cautions(fight, actor), self.why_not(patient) if patient else ""]

    def about_patient(self) -> str:
        return _("{action} on {name}.").format(action=self.caption(), name=self.patient.name)
