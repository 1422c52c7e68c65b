"""An attack in the Matrix, as it is made, and as a player meets one that the game master has rolled."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.odds.arithmetic import subtract
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr4.characters.attributes import MAX_RATING
from qdr_desktop.rules.sr4.characters.modifiers import TEST
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.matrix import base
from qdr_desktop.rules.sr4.fight.actions.matrix.base import DUMPSHOCK, IconDamage, LeaveVr, MatrixAction
from qdr_desktop.rules.sr4.fight.actions.options import Number, OneOf, Option, Switch
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import AddStatus, Damage, Effects, SpendAction
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances, HarmOdds, after_resisting
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, CombatantRef, Cost, Record, Role, Target
from qdr_desktop.rules.sr4.fight.rolls.result import Harm, Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll
from qdr_desktop.rules.sr4.fight.rolls.words import box_words
from qdr_desktop.rules.sr4.matrix.persona import MATRIX, Dumpshock, held_by_black_ic, uses_matrix
from qdr_desktop.rules.sr4.matrix.tasks import ATTACKS
from qdr_desktop.rules.sr4.pools.terms import Pool, pool_working
from qdr_desktop.rules.sr4.pools.words import count_of_hits

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

_TOLD_RATING = Number("told/rating", N_("Its rating"), 1, MAX_RATING, 4)
_TOLD_HITS = Number("told/hits", N_("Its hits"), 0, 99, 3)
_FULL_DEFENCE = Switch("told/full_defence", N_("Full defence"), tip=N_("Adds Hacking, and costs an action"))


class Exposure(Record, frozen=True):
    """What a program can do to its target, who has `room` for that many boxes on the `track`."""

    track: Literal["icon", "physical", "stun"]
    resist: Pool
    room: int
    dumpshock: Dumpshock | None = None  # if the icon crashes


def _exposure(target: Combatant, task: str) -> Exposure | None:
    """Returns None where the program does nothing: a black one hurts only a person in VR."""
    persona = target.persona
    if task == "attack":
        resist = Pool.of(base.needed_figure(target, "system"), armor=persona.program("Armor"))
        if persona.is_living:
            return Exposure("stun", resist, target.boxes_to_drop("stun"))
        return Exposure("icon", resist, persona.icon_boxes - target.condition.icon, persona.dumpshock())
    if not persona.in_vr:
        return None
    if task == "black_hammer" and persona.is_hot:
        return Exposure("physical", Pool(persona.feedback_dice), target.boxes_to_drop("physical"))
    return Exposure("stun", Pool(persona.feedback_dice), target.boxes_to_drop("stun"))


def _defence(target: Combatant, *, fully: bool) -> Pool:
    pool = Pool(base.needed_figure(target, "response") + base.needed_figure(target, "firewall"))
    return target.modified(pool.plus(full_defence=target.rating("Hacking") if fully else 0), TEST, MATRIX)


class Strike(MatrixAction, frozen=True, kw_only=True):
    """A program of that `rating` on its way to the target. To jack out from it meets `grip` dice."""

    roll_titles: ClassVar[Mapping[Role, str]] = {
        OWN_ROLL: N_("{name} attacks"),
        "defence": N_("{name} defends"),
        "resist": N_("{name} resists"),
        DUMPSHOCK: base.DUMPSHOCK_ROLL_TITLE,
    }
    figure_titles: ClassVar[Mapping[str, str]] = {
        "boxes": N_("Boxes"),
        DUMPSHOCK: base.DUMPSHOCK_FIGURE_TITLE,
    }

    attack: Literal["attack", "black_hammer", "blackout"] = "attack"
    rating: int = 0
    grip: int = 0
    exposure: Exposure | None = None

    @property
    def _victim(self) -> CombatantRef:
        return self.targets[0].who

    def _net_hits(self, play: Play) -> int:
        raise NotImplementedError

    def _net_odds(self, chances: Chances) -> Distribution:
        raise NotImplementedError

    def _resisting_rolls(self) -> list[PlannedRoll]:
        if not (exposure := self.exposure):
            return []
        shock = [base.dumpshock_roll(exposure.dumpshock, self._victim)] if exposure.dumpshock else []
        return [PlannedRoll("resist", self._victim, exposure.resist), *shock]

    def _most_boxes(self, exposure: Exposure) -> int | None:
        """Blackout stops at a full track."""
        return max(0, exposure.room) if self.attack == "blackout" else None

    def _crashes(self, boxes: int) -> bool:
        return bool(self.exposure and self.exposure.track == "icon" and boxes >= max(1, self.exposure.room))

    def resolve(self, play: Play) -> Result[Self]:
        net, exposure, victim = self._net_hits(play), self.exposure, self._victim
        if net <= 0 or not exposure:
            return Result(self, harms=(Harm(victim.id, net),))
        dv, most = self.rating + net, self._most_boxes(exposure)
        boxes = max(0, dv - play.hits("resist", victim))
        boxes = play.figure("boxes", victim.id, boxes if most is None else min(boxes, most))
        if exposure.dumpshock and self._crashes(boxes):
            base.resolve_dumpshock(play, exposure.dumpshock, victim)
        return Result(self, harms=(Harm(victim.id, net, dv=dv, stun=exposure.track == "stun", boxes=boxes),))

    def explains(self, result: Result[Action]) -> bool:
        return len(result.harms) == len(self.targets)

    def effects(self, result: Result[Action]) -> Effects:
        if not (exposure := self.exposure) or (harm := result.harms[0]).dv is None:
            return
        yield (IconDamage if exposure.track == "icon" else Damage)(harm.who, exposure.track, harm.boxes)
        if self.attack != "attack":
            yield AddStatus(harm.who, held_by_black_ic(self.grip))
        if self._crashes(harm.boxes):
            shock = exposure.dumpshock
            yield from base.dumpshock_effects(result, shock, harm.who) if shock else [LeaveVr(harm.who)]

    def gain_title(self) -> str:
        return _("Boxes")

    def odds(self, chances: Chances) -> ActionOdds:
        net, exposure = self._net_odds(chances), self.exposure
        hit = net.at_least(1)
        if not exposure:
            return ActionOdds(hit, HarmOdds(1 - hit, (0.0,), (0.0,), 0.0))
        dvs = {self.rating + n: chance for n, chance in net.items() if n > 0}
        boxes = after_resisting(dvs, chances.hits("resist", self._victim))
        drop = sum(boxes[max(1, exposure.room) :])
        if (most := self._most_boxes(exposure)) is not None:
            boxes = (*boxes[:most], sum(boxes[most:])) if most else (0.0,)
        physical, stun = ((0.0,), boxes) if exposure.track == "stun" else (boxes, (0.0,))
        return ActionOdds(hit, HarmOdds(1 - hit, physical, stun, drop))

    def _program_words(self) -> str:
        return f"{translated_name(ATTACKS[self.attack].program)} {self.rating}"

    def _resisting_words(self) -> str:
        if not self.exposure:
            return _("It hurts only a person in VR.")
        text = _("DV {dv} + net hits, resisted with {pool}")
        return text.format(dv=self.rating, pool=pool_working(self.exposure.resist))

    def headline(self, result: Result[Action]) -> str:
        harm = result.harms[0]
        if harm.net_hits <= 0:
            return _("Miss")
        if not harm.boxes or not self.exposure:
            return _("No damage")
        if self.exposure.track != "icon":
            return box_words(harm.boxes, stun=harm.stun)
        if self._crashes(harm.boxes):
            return _("The icon crashes")
        return ngettext("{n} box on the icon", "{n} boxes on the icon", harm.boxes).format(n=harm.boxes)

    def detail(self, result: Result[Action]) -> list[str]:
        harm, exposure = result.harms[0], self.exposure
        lines = [_("{action} on {name}.").format(action=self._program_words(), name=self._victim.name)]
        if not exposure:
            lines.append(self._resisting_words())
        elif exposure.dumpshock and self._crashes(harm.boxes):
            lines.append(base.dumpshock_words(result, exposure.dumpshock, harm.who))
        elif self.attack != "attack" and harm.dv is not None:
            lines.append(_("Jacking out now takes a test."))
        return lines

    def working(self, result: Result[Action]) -> list[str]:
        if not result.harms or not (resisted := result.step("resist", self._victim.id)):
            return []
        harm, text = (
            result.harms[0],
            _("Rating {rating} + net hits {net} − {resisted} resisted leaves {boxes}."),
        )
        return [text.format(rating=self.rating, net=harm.net_hits, resisted=resisted.hits, boxes=harm.boxes)]


def _attack_named(name: str) -> Literal["attack", "black_hammer", "blackout"]:
    return "black_hammer" if name == "black_hammer" else "blackout" if name == "blackout" else "attack"


class MatrixAttack(Strike, frozen=True, kw_only=True, tag="matrix_attack"):
    """Attacks an icon. With nobody in the Matrix to aim at, its hits and DV are for the game master."""

    names = tuple(ATTACKS)

    @classmethod
    def reaches(cls, other: Combatant) -> bool:
        return uses_matrix(other.character) or other.character.matrix.response > 0

    @classmethod
    def prefers(cls, other: Combatant) -> bool:
        return uses_matrix(other.character) and not other.persona.has_crashed

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return base.task_options(actor, ATTACKS[key[1]])

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        task, target = ATTACKS[key[1]], fight.target_of(actor)
        pool, rating = base.task_pool(actor, task), base.needed_rating(actor, task.program)
        targets: tuple[Target, ...] = ()
        if target:
            targets = (Target(target.ref, _defence(target.present(), fully=bool(target.state.full_defence))),)
        return cls(
            actor=actor.ref,
            task=key[1],
            attack=_attack_named(key[1]),
            pool=pool,
            rating=rating,
            grip=rating + actor.persona.figure("response"),
            targets=targets,
            exposure=_exposure(target, key[1]) if target else None,
            cost=Cost(actions=fight.rulebook.number("matrix/attack_actions")),
            table_rules=fight.table_rules,
        )

    def rolls(self) -> list[PlannedRoll]:
        defence = [PlannedRoll("defence", each.who, each.defence or Pool()) for each in self.targets]
        return [*super().rolls(), *defence, *self._resisting_rolls()]

    def _net_hits(self, play: Play) -> int:
        return play.hits(OWN_ROLL, self.actor) - play.hits("defence", self._victim)

    def _net_odds(self, chances: Chances) -> Distribution:
        return subtract(chances.hits(OWN_ROLL, self.actor), chances.hits("defence", self._victim))

    def resolve(self, play: Play) -> Result[Self]:
        return super().resolve(play) if self.targets else Action.resolve(self, play)

    def gain(self, result: Result[Action]) -> int:
        return result.harms[0].boxes if result.harms else result.hits

    def gain_title(self) -> str:
        return _("Boxes") if self.targets else _("Hits")

    def odds(self, chances: Chances) -> ActionOdds:
        return super().odds(chances) if self.targets else Action.odds(self, chances)

    def preview(self) -> list[str]:
        if not self.targets:
            return [_("DV {dv} + net hits").format(dv=self.rating)]
        defence = pool_working(self.targets[0].defence or Pool())
        return [_("{step}: {pool}").format(step=_("Defence"), pool=defence), self._resisting_words()]

    def headline(self, result: Result[Action]) -> str:
        if self.targets:
            return super().headline(result)
        return f"{count_of_hits(result.hits)}, {self._program_words()}"

    def detail(self, result: Result[Action]) -> list[str]:
        return super().detail(result) if self.targets else [f"{self.preview()[0]}."]


def _told_program() -> OneOf:
    choices = tuple((name, translated_name(task.program)) for name, task in ATTACKS.items())
    return OneOf("told/program", N_("Program"), choices)


class MatrixDefence(Strike, frozen=True, kw_only=True, tag="matrix_defence"):
    """Defends in the Matrix.

    The actor is the target of an attack with `told_hits`. The attacker's Response equals its rating.
    """

    names = ("defend",)
    roll_titles: ClassVar[Mapping[Role, str]] = {**Strike.roll_titles, OWN_ROLL: N_("{name} defends")}

    told_hits: int = 0

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier", "sim", _told_program(), _TOLD_RATING, _TOLD_HITS, _FULL_DEFENCE]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        attack, rating = _told_program().of(actor), _TOLD_RATING.of(actor)
        fully = _FULL_DEFENCE.of(actor) or bool(actor.state.full_defence)
        return cls(
            actor=actor.ref,
            task=key[1],
            attack=_attack_named(attack),
            pool=_defence(actor, fully=fully).plus(modifier=actor.plan.modifier),
            rating=rating,
            grip=2 * rating,
            told_hits=_TOLD_HITS.of(actor),
            targets=(Target(actor.ref),),
            exposure=_exposure(actor, attack),
            cost=Cost(actions=0),
            table_rules=fight.table_rules,
        )

    def rolls(self) -> list[PlannedRoll]:
        return [*super().rolls(), *self._resisting_rolls()]

    def _net_hits(self, play: Play) -> int:
        return self.told_hits - play.hits(OWN_ROLL, self.actor)

    def _net_odds(self, chances: Chances) -> Distribution:
        return chances.hits(OWN_ROLL, self.actor).mapped(lambda hits: self.told_hits - hits)

    def all_effects(self, result: Result[Action]) -> Effects:
        """Defending is no action, so full defence goes on."""
        return (each for each in super().all_effects(result) if not isinstance(each, SpendAction))

    def gain(self, result: Result[Action]) -> int:
        return -result.harms[0].boxes

    def succeeded(self, result: Result[Action]) -> bool:
        return not result.harms[0].boxes

    def preview(self) -> list[str]:
        return [self._resisting_words()]
