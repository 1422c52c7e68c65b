"""Heal, Stabilize, and the other spells whose drain rests on the patient's boxes or on a typed DV."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.care import Care
from qdr_desktop.rules.sr4.characters.condition import Condition, Status
from qdr_desktop.rules.sr4.characters.dice_pools import SUSTAINING_DICE
from qdr_desktop.rules.sr4.characters.gaps import Gap, GapError
from qdr_desktop.rules.sr4.characters.modifiers import Modifier
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.fight.actions import magic
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.care.stabilise import NoteStabilised, Stabilise
from qdr_desktop.rules.sr4.fight.actions.care.treatment import (
    STRANGERS_OVERFLOW,
    NoteCare,
    Treatment,
    boxes_healed,
)
from qdr_desktop.rules.sr4.fight.actions.options import Number, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import AddStatus, Effects, Heal, Sustain
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import (
    OWN_ROLL,
    Cost,
    Role,
)
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

TYPED_DV = Number("ailment_dv", N_("DV of the toxin or disease"), low=1, high=99, usual=4)
_HEAL_NAMES = ("heal", "heilen", "soins")


class PatientSpell(Treatment, frozen=True, kw_only=True):
    """A subclass says which spells it `casts`. The Force caps the hits."""

    roll_titles: ClassVar[Mapping[Role, str]] = {OWN_ROLL: N_("{name} casts")}

    @classmethod
    def casts(cls, spell: Spell) -> bool:
        raise NotImplementedError

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        return magic.spell_keys(actor)

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        spell = magic.spell_for(actor, key)
        return spell is not None and spell.category != "combat" and cls.casts(spell)

    @classmethod
    def title_of(cls, actor: Combatant, key: ActionKey) -> str:
        return magic.listed_spell(actor, key).name

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", "magic", cls.typed_wounds]

    @classmethod
    def casting(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey, patient: Combatant) -> Self:
        """Sets up the pool, the Force and the drain."""
        spell, force, rulebook = magic.listed_spell(actor, key), magic.checked_force(actor), fight.rulebook
        if spell.lacks_drain:
            raise GapError(Gap("drain_code", spell), actor.id)
        drain = magic.casting_drain(actor, force, spell.drain or 0)
        if spell.drain_on:
            basis, modifier = spell.drain_on
            boxes = {"damage": _unhealed(patient), "overflow": patient.condition.overflow(patient.character)}
            value = boxes.get(basis, TYPED_DV.of(actor)) + modifier
            drain = replace(drain, value=max(rulebook.number("least_drain"), value))
        pool = magic.casting_pool(actor, spell)
        return cls(
            **cls.common_fields(fight, actor, patient),
            pool=pool.plus(modifier=actor.plan.modifier),
            title=spell.name,
            force=force,
            edge_escapes_force=rulebook.holds("edge_escapes_force"),
            drain=drain,
            cost=Cost(sustains=spell.sustained),
        )

    def rolls(self) -> list[PlannedRoll]:
        return [PlannedRoll(OWN_ROLL, self.actor, self.pool, cap=self.force)]

    def caption(self) -> str:
        return magic.casting_caption(self.title, self.force)

    def detail(self, result: Result[Action]) -> list[str]:
        return [self.about_patient()]


def _unhealed(patient: Combatant) -> int:
    """Returns the Physical boxes that Heal has not been tried on."""
    return max(0, patient.condition.physical - patient.condition.care.healed)


class _NoteHeal(NoteCare, frozen=True):
    def noted(self, condition: Condition) -> Care:
        return replace(condition.care, healed=condition.physical, stun_at_heal=condition.stun)


class HealSpell(PatientSpell, frozen=True, kw_only=True, tag="heal"):
    """It can reach so many `boxes`, and lasts once it has been held for so many `turns`.

    `in_turns` says that turns are being counted, so that the caster bears the spell for that long.
    """

    figure_titles: ClassVar[Mapping[str, str]] = {
        "healed": N_("Boxes healed"),
        "held": N_("Turns to hold it"),
    }

    boxes: int = 0
    turns: int = 0
    in_turns: bool = False

    @classmethod
    def casts(cls, spell: Spell) -> bool:
        return name_key(spell.name.partition("(")[0]) in _HEAL_NAMES  # a fetish may follow in brackets

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        patient, rulebook = cls.patient_in(fight, actor), fight.rulebook
        cast = cls.casting(fight, actor, key, patient)
        assert cast.drain
        lost = patient.character.essence_lost // rulebook.number("care/heal_essence")
        return replace(
            cast,
            pool=cast.pool.plus(essence=-lost),
            boxes=0 if cls.why_not(patient) else _unhealed(patient),
            turns=rulebook.number("care/heal_turns") * cast.drain.value,
            in_turns=fight.order.turn > 0,
        )

    @classmethod
    def was_given(cls, patient: Combatant) -> bool:
        return patient.condition.care.healed > 0 and not _unhealed(patient)

    @classmethod
    def obstacle(cls, patient: Combatant) -> str:
        if cls.was_given(patient):
            return _("{name} has had Heal for these wounds.")
        return "" if _unhealed(patient) else _("{name} has no Physical boxes.")

    def resolve(self, play: Play) -> Result[Self]:
        """Hits that find no box to heal each take off a turn."""
        hits = play.hits(OWN_ROLL, self.actor)
        if healed := play.figure("healed", self.patient.id, min(hits, self.boxes)):
            play.figure("held", self.actor.id, max(0, self.turns - max(0, hits - healed)))
        return Result(self)

    def gain(self, result: Result[Action]) -> int:
        return result.figure("healed", self.patient.id)

    def gain_title(self) -> str:
        return _("Boxes healed")

    def odds(self, chances: Chances) -> ActionOdds:
        boxes = chances.hits(OWN_ROLL, self.actor).clipped(None, self.boxes)
        return ActionOdds(boxes.at_least(1), gain=boxes)

    def effects(self, result: Result[Action]) -> Effects:
        yield Heal(self.patient.id, "physical", self.gain(result))
        if self.boxes:
            yield _NoteHeal(self.patient.id)
        if self.in_turns and (turns := result.figure("held", self.actor.id)):
            burden = Modifier("sustaining", SUSTAINING_DICE)
            yield AddStatus(self.actor.id, Status(f"heal {self.patient.id}", self.title, (burden,), turns))

    def preview(self) -> list[str]:
        line = _("{name}: a Physical box for each hit, at most {most}")
        return [
            line.format(name=self.patient.name, most=min(self.boxes, self.force or 0)),
            *super().preview(),
        ]

    def headline(self, result: Result[Action]) -> str:
        return boxes_healed(self.gain(result))

    def detail(self, result: Result[Action]) -> list[str]:
        turns = result.figure("held", self.actor.id)
        held = ngettext("It lasts once held for {n} turn.", "It lasts once held for {n} turns.", turns)
        return [self.about_patient(), held.format(n=turns)] if turns else [self.about_patient()]


class StabilizeSpell(PatientSpell, frozen=True, kw_only=True, tag="stabilize"):
    """One hit stops the bleeding, if the Force reaches the patient's `overflow`."""

    typed_wounds: ClassVar[Number] = STRANGERS_OVERFLOW

    overflow: int = 0

    @classmethod
    def casts(cls, spell: Spell) -> bool:
        return spell.drain_on is not None and spell.drain_on.basis == "overflow"

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        patient = cls.patient_in(fight, actor)
        overflow = patient.condition.overflow(patient.character)
        return replace(cls.casting(fight, actor, key, patient), overflow=overflow)

    @classmethod
    def obstacle(cls, patient: Combatant) -> str:
        return Stabilise.obstacle(patient)

    @property
    def _is_too_weak(self) -> bool:
        return (self.force or 0) < self.overflow

    def _about_force(self) -> str:
        message = _("The Force must be at least the overflow, {overflow}.")
        return message.format(overflow=self.overflow) if self._is_too_weak else ""

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        return [*super().cautions(fight, actor), self._about_force()]

    def gain(self, result: Result[Action]) -> int:
        return 0 if self._is_too_weak else min(1, result.hits)

    def gain_title(self) -> str:
        return _("Stabilised")

    def odds(self, chances: Chances) -> ActionOdds:
        stopped = chances.hits(OWN_ROLL, self.actor).clipped(None, 0 if self._is_too_weak else 1)
        return ActionOdds(stopped.at_least(1), gain=stopped)

    def effects(self, result: Result[Action]) -> Effects:
        if self.succeeded(result):
            yield NoteStabilised(self.patient.id)

    def headline(self, result: Result[Action]) -> str:
        return _("Stabilised") if self.succeeded(result) else _("Not stabilised")

    def detail(self, result: Result[Action]) -> list[str]:
        return [self.about_patient(), self._about_force()]


class Remedy(PatientSpell, frozen=True, kw_only=True, tag="remedy"):
    """Antidote, Cure Disease and their like. The game master says what the hits do."""

    @classmethod
    def casts(cls, spell: Spell) -> bool:
        return spell.drain_on is not None

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        drain_on = magic.listed_spell(actor, key).drain_on
        return [
            "modifier",
            "magic",
            cls.typed_wounds if drain_on and drain_on.basis == "damage" else TYPED_DV,
        ]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        return cls.casting(fight, actor, key, cls.patient_in(fight, actor))

    def effects(self, result: Result[Action]) -> Effects:
        if self.cost.sustains and result.hits:
            yield Sustain(self.actor.id, self.title)
