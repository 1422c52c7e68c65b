"""Two guns in one Simple Action: the pool is divided, and each shot is defended and resisted alone."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.odds.arithmetic import add
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.actions.attack import needed_target
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.groups import Group
from qdr_desktop.rules.sr4.fight.actions.options import Number, OneOf, Option, Switch
from qdr_desktop.rules.sr4.fight.actions.shoot import Shot
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import (
    Effects,
    SpendAction,
)
from qdr_desktop.rules.sr4.fight.plan import ActionKey, ticked
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import key_of
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.pools.terms import Pool, pool_working

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

SECOND = "second_"  # before the role of each roll, and the name of each figure, of the off hand's shot
SHIFT = Number(
    "two_guns_shift",
    N_("Dice moved to the main hand"),
    low=-20,
    high=20,
    tip=N_("With 0, attribute + skill is divided evenly"),
)
BURSTS = Switch("two_guns_bursts", N_("Short bursts"))
_ONE_HANDED = ("taser", "light_pistol", "heavy_pistol", "smg")
_NOT_COUNTED = ("smartlink", "laser", "recoil")


def _guns(actor: Combatant) -> list[Weapon]:
    return [
        weapon for weapon in actor.character.weapons if weapon.modes and weapon.range_class in _ONE_HANDED
    ]


def _hands(actor: Combatant) -> tuple[OneOf, OneOf]:
    guns = _guns(actor)
    main = OneOf("main_gun", N_("Main hand"), tuple((gun.id, gun.title) for gun in guns))
    others = tuple((gun.id, gun.title) for gun in guns if gun.id != main.of(actor))
    return main, OneOf("off_gun", N_("Off hand"), others)


def _holding(actor: Combatant, gun: Weapon, *, is_off_hand: bool) -> Combatant:
    """Returns the actor set up for that gun alone, with only the rounds that it has fired in this pass."""
    plan, phase = actor.plan, actor.state.phase
    rounds = sum(
        mode.rounds for fire, mode in arms.FIRE.items() for each in phase.fired if each == (gun.id, fire)
    )
    return actor.changed(phase=replace(phase, rounds=rounds)).planning(
        fire="short" if BURSTS.of(actor) else None,
        wide=False,
        called_dv=0,
        tactics=ticked(ticked(plan.tactics, "past_armor", on=False), "off_hand", on=is_off_hand),
    )


def _second_target(fight: Sr4Fight, actor: Combatant, first: Combatant) -> Combatant:
    others = [other for who in actor.plan.others if who != first.id and (other := fight.get(who))]
    if len(others) > 1:
        raise InputError(_("Two guns have at most two targets."), "others")
    return others[0] if others else first


class TwoGuns(Action, frozen=True, kw_only=True, tag="two_guns"):
    """Shoots a gun in each hand. Its own `pool` and `cost` are those of the main hand."""

    menu_title = N_("Two guns")
    group: ClassVar[Group | None] = "weapons"
    needs_fight: ClassVar[bool] = True

    shots: tuple[Shot, Shot]

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return super().takes(actor, key) and len(_guns(actor)) > 1

    @classmethod
    def when_chosen(cls, actor: Combatant, key: ActionKey) -> Combatant:
        return actor.planning(at_spot=False, others={})

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        shared: list[Option] = [
            "modifier",
            "aimed",
            "dodged",
            "sight",
            "cover",
            "ranged",
            "shot",
            "second_target",
        ]
        bursts = [BURSTS] if any("short" in arms.fire_modes(gun) for gun in _guns(actor)) else []
        return [*shared, *_hands(actor), SHIFT, *bursts]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        main, off = (arms.loaded_weapon(actor, hand.of(actor)) for hand in _hands(actor))
        assert main
        assert off
        first = needed_target(fight, actor)
        second = _second_target(fight, actor, first)
        hands = _holding(actor, main, is_off_hand=False), _holding(actor, off, is_off_hand=True)
        one = Shot.with_weapon(fight, hands[0], main)
        # The second shot comes after the first: at a further target, or at one who has just defended.
        phase = replace(hands[1].state.phase, targets=tuple({*actor.state.phase.targets, first.id}))
        if second.id == first.id:
            fight = fight.with_combatant(
                fight.combatants[first.id].changed(defences=first.state.defences + 1)
            )
        two = Shot.with_weapon(fight, hands[1].changed(phase=phase).planning(target=second.id), off)
        whole = min(one.pool.base, two.pool.base)
        share = max(0, min(whole, (whole + 1) // 2 + SHIFT.of(actor)))
        recoils = [dict(shot.pool.terms).get("recoil", 0) for shot in (one, two)]
        if fight.rulebook.holds("two_guns_recoil"):
            recoils = [sum(recoils)] * 2

        def divided(shot: Shot, base: int, recoil: int) -> Shot:
            terms = tuple(term for term in shot.pool.terms if term[0] not in _NOT_COUNTED)
            return replace(shot, pool=Pool(base, terms).plus(recoil=recoil))

        one, two = divided(one, share, recoils[0]), divided(two, whole - share, recoils[1])
        return cls(
            actor=actor.ref,
            pool=one.pool,
            targets=one.targets if second.id == first.id else one.targets + two.targets,
            cost=one.cost,
            shots=(one, two),
            table_rules=fight.table_rules,
        )

    def _parts(self) -> Iterator[tuple[str, Shot]]:
        return zip(("", SECOND), self.shots, strict=True)

    def _results(self, result: Result[Action]) -> Iterator[tuple[Shot, Result[Action]]]:
        """Yields each shot with a result as if it had been fired alone."""
        for (prefix, shot), harm in zip(self._parts(), result.harms, strict=True):
            steps = tuple(
                replace(step, role=step.role.removeprefix(SECOND))
                for step in result.steps
                if step.role.startswith(SECOND) == bool(prefix)
            )
            yield shot, Result(shot, steps=steps, harms=(harm,))

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        return list(dict.fromkeys(line for shot in self.shots for line in shot.cautions(fight, actor)))

    def rolls(self) -> list[PlannedRoll]:
        return [
            replace(roll, role=prefix + roll.role) for prefix, shot in self._parts() for roll in shot.rolls()
        ]

    def resolve(self, play: Play) -> Result[Self]:
        return Result(
            self, harms=tuple(shot.resolve(play.part(prefix)).harms[0] for prefix, shot in self._parts())
        )

    def explains(self, result: Result[Action]) -> bool:
        return [harm.who for harm in result.harms] == [
            each.who.id for shot in self.shots for each in shot.targets
        ]

    def aimed_at(self) -> tuple[int, ...]:
        return tuple(each.who.id for each in self.targets)

    def all_effects(self, result: Result[Action]) -> Effects:
        yield SpendAction(self.actor.id, replace(self.shots[1].cost, actions=0))
        yield from super().all_effects(result)

    def effects(self, result: Result[Action]) -> Effects:
        for shot, alone in self._results(result):
            yield from shot.effects(alone)

    def gain(self, result: Result[Action]) -> int:
        return sum(harm.boxes for harm in result.harms)

    def gain_title(self) -> str:
        return _("Boxes")

    def odds(self, chances: Chances) -> ActionOdds:
        boxes = Distribution.constant(0)
        for prefix, shot in self._parts():
            boxes = add(boxes, shot.odds(chances.part(prefix)).outcomes)
        return ActionOdds(boxes.at_least(1), gain=boxes)

    def is_better(self, now: Result[Action], then: Result[Action], step: Step) -> float:
        hand = 1 if step.role.startswith(SECOND) else 0
        (shot, before), (_shot, after) = (list(self._results(each))[hand] for each in (now, then))
        return shot.is_better(before, after, replace(step, role=step.role.removeprefix(SECOND)))

    def preview(self) -> list[str]:
        off_hand = _("Off hand: {pool}").format(pool=pool_working(self.shots[1].pool))
        return [off_hand, *dict.fromkeys(line for shot in self.shots for line in shot.preview())]

    def roll_title(self, step: Step) -> str:
        title = self.shots[0].roll_title(replace(step, role=step.role.removeprefix(SECOND)))
        return _("Second shot: {roll}").format(roll=title) if step.role.startswith(SECOND) else title

    def headline(self, result: Result[Action]) -> str:
        return " · ".join(shot.headline(alone) for shot, alone in self._results(result))

    def detail(self, result: Result[Action]) -> list[str]:
        lines = (line for shot, alone in self._results(result) for line in shot.detail(alone))
        return list(dict.fromkeys(lines))

    def figures(self, result: Result[Action]) -> list[tuple[str, str, int]]:
        titles = _("Boxes of the first shot"), _("Boxes of the second shot")
        return [
            (key_of(f"{prefix}boxes", harm.who), title, harm.boxes)
            for (prefix, _shot), title, harm in zip(self._parts(), titles, result.harms, strict=True)
        ]

    def working(self, result: Result[Action]) -> list[str]:
        return [line for shot, alone in self._results(result) for line in shot.working(alone)]
