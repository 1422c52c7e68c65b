"""A technomancer raises a complex form for as long as they hold it, and resists the Fading."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.odds.arithmetic import subtract
from qdr_desktop.rules.book_names import name_key, translated_name
from qdr_desktop.rules.sr4.characters.attributes import MAX_RATING
from qdr_desktop.rules.sr4.characters.matrix_gear import PROGRAMS
from qdr_desktop.rules.sr4.fight.actions.base import Action, DrainWords
from qdr_desktop.rules.sr4.fight.actions.matrix import base
from qdr_desktop.rules.sr4.fight.actions.matrix.base import MatrixAction
from qdr_desktop.rules.sr4.fight.actions.options import Number, OneOf, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import AddStatus, Damage, Effects, RemoveStatus
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, Cost, Role
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.fight.rolls.words import box_words
from qdr_desktop.rules.sr4.matrix.persona import FILTER, program_tag, thread_id, threaded
from qdr_desktop.rules.sr4.pools.terms import Pool, dice_words

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

FADING = "fading"


def _form(actor: Combatant) -> OneOf:
    """Returns the choice of complex forms.

    Their own forms come first, the highest on top. Any other can be threaded from nothing.
    """
    own = sorted(actor.character.matrix.programs, key=lambda form: -form.rating)
    names: dict[str, str] = {}
    for name in (*(form.name for form in own), *PROGRAMS):
        names.setdefault(name_key(name), name)
    names.pop(name_key(FILTER))
    choices = ((name, f"{translated_name(name)} {actor.persona.unthreaded(name)}") for name in names.values())
    return OneOf("thread/form", N_("Form"), tuple(choices))


def _most_kept(actor: Combatant) -> Number:
    tip = N_("Each hit that is kept adds 1 to the form, and 1 to the Fading")
    return Number("thread/kept", N_("Keep at most"), 1, 2 * MAX_RATING, actor.character.resonance, tip)


class Thread(MatrixAction, frozen=True, kw_only=True, tag="thread"):
    """It keeps up to `most` hits on a `form` of that `rating`. A new thread takes the old one's place."""

    names = ("thread",)
    roll_titles: ClassVar[Mapping[Role, str]] = {
        OWN_ROLL: N_("{name} threads"),
        FADING: N_("{name} resists Fading"),
    }
    figure_titles: ClassVar[Mapping[str, str]] = {"kept": N_("Hits kept"), FADING: N_("Boxes of Fading")}

    form: str
    rating: int
    most: int
    resonance: int
    fading_pool: Pool

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", _form(actor), _most_kept(actor), *base.specialisation_options(actor, "Software")]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        form, character = _form(actor).of(actor), actor.character
        rating, resonance = actor.persona.unthreaded(form), character.resonance
        if rating >= 2 * resonance:
            message = _("With Resonance {resonance}, no form goes above {most}.")
            raise InputError(message.format(resonance=resonance, most=2 * resonance))
        pool = Pool(resonance + base.needed_skill(actor, "Software"))
        return cls(
            actor=actor.ref,
            task=key[1],
            pool=base.with_choices(pool, actor, "Software", program_tag(form)),
            form=form,
            rating=rating,
            most=min(_most_kept(actor).of(actor), 2 * resonance - rating),
            resonance=resonance,
            fading_pool=Pool(character.willpower + resonance),
            cost=Cost(actions=0),
            table_rules=fight.table_rules,
        )

    def rolls(self) -> list[PlannedRoll]:
        return [*super().rolls(), PlannedRoll(FADING, self.actor, self.fading_pool)]

    def resolve(self, play: Play) -> Result[Self]:
        me = self.actor
        if kept := play.figure("kept", me.id, min(self.most, play.hits(OWN_ROLL, me))):
            play.figure(FADING, me.id, max(0, kept - play.hits(FADING, me)))
        return Result(self)

    def gain(self, result: Result[Action]) -> int:
        return result.figure("kept", self.actor.id)

    def gain_title(self) -> str:
        return _("Hits kept")

    def _is_stun(self, kept: int) -> bool:
        return self.rating + kept <= self.resonance

    def effects(self, result: Result[Action]) -> Effects:
        me, kept = self.actor.id, self.gain(result)
        if not kept:
            yield RemoveStatus(me, thread_id(self.form))
            return
        yield AddStatus(me, threaded(self.form, kept, self._form_words(kept)))
        yield Damage(me, "stun" if self._is_stun(kept) else "physical", result.figure(FADING, me))

    def odds(self, chances: Chances) -> ActionOdds:
        kept = chances.hits(OWN_ROLL, self.actor).clipped(None, self.most)
        fading = subtract(kept, chances.hits(FADING, self.actor)).clipped(0, None)
        return ActionOdds(kept.at_least(1), gain=kept, drain=fading)

    def drain_words(self) -> DrainWords:
        return DrainWords(_("Fading"), _("no Fading"), _("mean Fading"))

    def _form_words(self, kept: int) -> str:
        return f"{translated_name(self.form)} {self.rating + kept}"

    def preview(self) -> list[str]:
        if self._is_stun(self.most):
            text = _("Up to {form}. Fading is Stun, resisted with {dice}.")
        else:
            text = _("Up to {form}. Fading is Physical above {resonance}, resisted with {dice}.")
        dice = dice_words(self.fading_pool.size)
        return [text.format(form=self._form_words(self.most), resonance=self.resonance, dice=dice)]

    def headline(self, result: Result[Action]) -> str:
        kept = self.gain(result)
        return self._form_words(kept) if kept else _("No thread")

    def detail(self, result: Result[Action]) -> list[str]:
        if not (kept := self.gain(result)):
            return []
        boxes = result.figure(FADING, self.actor.id)
        fading = _("Fading: {boxes}.").format(boxes=box_words(boxes, stun=self._is_stun(kept)))
        return [
            fading if boxes else _("No Fading gets through."),
            _("While it is held, other tests are at −2."),
        ]
