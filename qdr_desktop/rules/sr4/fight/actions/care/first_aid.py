"""First Aid: a box for each hit over the threshold, once for a set of wounds."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.rules.sr4.characters.care import Care
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.care import medic
from qdr_desktop.rules.sr4.fight.actions.care.treatment import (
    MISHAP,
    MISHAP_TITLE,
    NoteCare,
    Treatment,
    boxes_healed,
    is_flesh,
    mishap_roll,
    play_mishap,
)
from qdr_desktop.rules.sr4.fight.actions.options import OneOf, Option, Switch
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Damage, Effects, Heal
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import (
    OWN_ROLL,
    Role,
)
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

TRACK = OneOf("care_track", N_("Heals"), (("physical", N_("Physical first")), ("stun", N_("Stun first"))))
FULL_ARMOR = Switch("full_body_armor", N_("Through full body armor"))


def _untreated(patient: Combatant) -> tuple[int, int]:
    """Returns the Physical and the Stun boxes that First Aid can still reach."""
    condition, care = patient.condition, patient.condition.care
    physical, stun = max(care.aided_physical, care.healed), max(care.aided_stun, care.stun_at_heal)
    return max(0, condition.physical - physical), max(0, condition.stun - stun)


class _NoteFirstAid(NoteCare, frozen=True):
    def noted(self, condition: Condition) -> Care:
        return replace(condition.care, aided_physical=condition.physical, aided_stun=condition.stun)


class FirstAid(Treatment, frozen=True, kw_only=True, tag="first_aid"):
    """Treats wounds.

    `physical` and `stun` are the boxes that it can reach. Full body armor has a `divisor`.
    """

    menu_title, group = N_("First Aid"), "care"
    roll_titles: ClassVar[Mapping[Role, str]] = {OWN_ROLL: N_("{name} gives First Aid"), MISHAP: MISHAP_TITLE}
    figure_titles: ClassVar[Mapping[str, str]] = {"healed": N_("Boxes healed")}

    rating: int
    physical: int = 0
    stun: int = 0
    stun_first: bool = False
    divisor: Annotated[int, Meta(ge=1)] = 1
    mishap_boxes: Annotated[int, Meta(ge=2, le=6)] = 3

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and is_flesh(actor)

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", *medic.options(actor), FULL_ARMOR, TRACK, cls.typed_wounds]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        patient, rulebook = cls.patient_in(fight, actor), fight.rulebook
        pool, rating = medic.dice_of(actor, patient, "First Aid")
        physical, stun = (0, 0) if cls.why_not(patient) else _untreated(patient)
        return cls(
            **cls.common_fields(fight, actor, patient),
            pool=pool,
            rating=rating,
            physical=physical,
            stun=stun,
            stun_first=TRACK.of(actor) == "stun",
            divisor=rulebook.number("care/full_armor") if FULL_ARMOR.of(actor) else 1,
            mishap_boxes=rulebook.number("care/mishap"),
        )

    @classmethod
    def was_given(cls, patient: Combatant) -> bool:
        care = patient.condition.care
        return bool(care.aided_physical or care.aided_stun) and not any(_untreated(patient))

    @classmethod
    def obstacle(cls, patient: Combatant) -> str:
        if any(_untreated(patient)):
            return ""
        if cls.was_given(patient):
            return _("{name} has had First Aid for these wounds.")
        if patient.condition.physical or patient.condition.stun:
            return _("First Aid cannot follow Heal, which {name} has had for these wounds.")
        return _("{name} has no wounds.")

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        unskilled = "" if self.rating else _("Without the skill or a medkit, First Aid heals nothing.")
        return [*super().cautions(fight, actor), unskilled]

    def _boxes(self, hits: int) -> int:
        earned = min(self.rating, max(0, hits - medic.THRESHOLD))
        return min(math.ceil(earned / self.divisor), self.physical + self.stun)

    def _by_track(self, boxes: int) -> tuple[int, int]:
        """Returns the Physical and the Stun boxes. What the table adds beyond the wounds is Physical."""
        stun = min(self.stun, boxes if self.stun_first else max(0, boxes - self.physical))
        return boxes - stun, stun

    def rolls(self) -> list[PlannedRoll]:
        return [*super().rolls(), mishap_roll(self.patient, self.mishap_boxes)]

    def resolve(self, play: Play) -> Result[Self]:
        play.figure("healed", self.patient.id, self._boxes(play.hits(OWN_ROLL, self.actor)))
        play_mishap(play, OWN_ROLL, self.actor, self.patient)
        return Result(self)

    def gain(self, result: Result[Action]) -> int:
        return result.figure("healed", self.patient.id)

    def gain_title(self) -> str:
        return _("Boxes healed")

    def odds(self, chances: Chances) -> ActionOdds:
        boxes = chances.hits(OWN_ROLL, self.actor).mapped(self._boxes)
        return ActionOdds(boxes.at_least(1), gain=boxes)

    def effects(self, result: Result[Action]) -> Effects:
        who, (physical, stun) = self.patient.id, self._by_track(self.gain(result))
        yield Heal(who, "physical", physical)
        yield Heal(who, "stun", stun)
        if mishap := result.step(MISHAP, who):
            yield Damage(who, "physical", mishap.hits)
        yield _NoteFirstAid(who)

    def preview(self) -> list[str]:
        line = _("{name}: a box for each hit over {threshold}, at most {most}")
        most = self._boxes(medic.THRESHOLD + self.rating)
        return [line.format(name=self.patient.name, threshold=medic.THRESHOLD, most=most)]

    def headline(self, result: Result[Action]) -> str:
        if mishap := result.step(MISHAP, self.patient.id):
            return ngettext("{n} box worse", "{n} boxes worse", mishap.hits).format(n=mishap.hits)
        return boxes_healed(self.gain(result))

    def detail(self, result: Result[Action]) -> list[str]:
        boxes = self.gain(result)
        if not boxes:
            return [self.about_patient()]
        physical, stun = self._by_track(boxes)
        healed = ngettext(
            "It heals {physical} Physical and {stun} Stun, and takes {n} turn.",
            "It heals {physical} Physical and {stun} Stun, and takes {n} turns.",
            boxes,
        )
        return [self.about_patient(), healed.format(physical=physical, stun=stun, n=boxes)]

    def working(self, result: Result[Action]) -> list[str]:
        line = _("Hits over {threshold}: {over}. The skill allows {rating}. Untreated boxes: {boxes}.")
        over, boxes = max(0, result.hits - medic.THRESHOLD), self.physical + self.stun
        lines = [line.format(threshold=medic.THRESHOLD, over=over, rating=self.rating, boxes=boxes)]
        if self.divisor > 1:
            lines.append(_("Full body armor divides the boxes by {n}, rounded up.").format(n=self.divisor))
        return lines
