"""What shots, blows, grenades and spells share: a defence, a blow that meets armor, and boxes to resist."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from math import prod
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.odds.arithmetic import add
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.phrases import listed, sentences
from qdr_desktop.rules.sr4.fight.actions import attack_words
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import AddStatus, CountDefence, Damage, Effects, TakeStance
from qdr_desktop.rules.sr4.fight.rolls import damage, feedback
from qdr_desktop.rules.sr4.fight.rolls.odds import (
    ActionOdds,
    Chances,
    HarmOdds,
    after_resisting,
    hits_of,
    margin,
)
from qdr_desktop.rules.sr4.fight.rolls.records import (
    OWN_ROLL,
    Blow,
    CombatantRef,
    Overrides,
    Role,
    Spot,
    Target,
    key_of,
)
from qdr_desktop.rules.sr4.fight.rolls.result import Harm, Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.fight.rolls.words import blow_words
from qdr_desktop.rules.sr4.pools.terms import Pool, pool_working
from qdr_desktop.rules.sr4.pools.words import count_of_hits

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

Arrival = tuple[int, int]  # the net hits, and the metres from a blast
_MOST_NAMES = 3
_TARGETS_ROLLS = ("defence", "resist", "shock", *feedback.ROLL_TITLES)


def needed_target(fight: Sr4Fight, actor: Combatant) -> Combatant:
    if target := fight.target_of(actor):
        return target.present().facing(actor)
    raise InputError(_("There is nobody to attack. Add another combatant."), "target")


class Attack(Action, frozen=True, kw_only=True):
    """An action against targets who may defend and resist. Without a `blow`, it only counts net hits."""

    is_resisted: ClassVar[bool] = True  # the target rolls Body and armor against the damage
    counts_as_defence: ClassVar[bool] = True  # so that the target's next defence has a die less
    roll_titles: ClassVar[Mapping[Role, str]] = {
        OWN_ROLL: N_("{name} attacks"),
        "defence": N_("{name} defends"),
        "resist": N_("{name} resists"),
        "shock": N_("{name} resists the shock"),
        **feedback.ROLL_TITLES,
    }
    figure_titles: ClassVar[Mapping[str, str]] = feedback.FIGURE_TITLES

    blow: Blow | None = None
    on_map: tuple[Spot, Spot] | None = None  # for an area: where it comes from, and its aim

    @property
    def radius(self) -> float:
        """How far its area reaches."""
        return 0

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        lines = super().cautions(fight, actor)
        targets = [fight.combatants[target.who.id] for target in self.targets]
        if targets and targets[0].id in actor.state.surprised_by:
            message = _("{name} is surprised by {other}, and cannot act on them in this pass.")
            lines.append(message.format(name=actor.name, other=targets[0].name))
        if actor.has_body and actor.persona.in_vr:
            lines.append(_("{name} is in VR, and their body lies limp.").format(name=actor.name))
        if not targets or not self.blow:
            return lines
        if all(each.health != "standing" for each in targets):
            lines.append(_("{name} is out of the fight.").format(name=targets[0].name))
        if friends := [each.name for each in targets if each.side == actor.side]:
            lines.append(_("It can hit friends: {names}.").format(names=listed(friends, _MOST_NAMES)))
        return lines

    # Rolls.

    def _defence_rolls(self, target: Target) -> list[PlannedRoll]:
        return [PlannedRoll("defence", target.who, target.defence)] if target.defence else []

    def _resisting_rolls(self, target: Target) -> list[PlannedRoll]:
        rolls = []
        if self.blow and self.is_resisted and not target.ignores(self.blow):
            pool = Pool(target.body, target.resist_terms).plus(armor=damage.armor_against(self.blow, target))
            rolls.append(PlannedRoll("resist", target.who, pool))
        if self.blow and self.blow.electric:
            rolls.append(PlannedRoll("shock", target.who, Pool(target.shock_pool, target.shock_terms)))
        return rolls + feedback.rolls(target) if self.blow else rolls

    def rolls(self) -> list[PlannedRoll]:
        rolls = [PlannedRoll(OWN_ROLL, self.actor, self.pool, self.force)]
        for target in self.targets:
            rolls += self._defence_rolls(target) + self._resisting_rolls(target)
        return rolls

    def guard_of(self, target: Target, *, resisting: bool) -> CombatantRef | None:
        """Whose "counter" roll adds to the target's defence, or to their resisting."""
        return None

    def _net_hits(self, play: Play, target: Target) -> int:
        hits = play.hits(OWN_ROLL, self.actor) - target.given_hits
        if target.defence is not None:
            hits -= play.hits("defence", target.who)
        if guard := self.guard_of(target, resisting=False):
            hits -= play.hits("counter", guard)
        return hits

    def _struck(self, play: Play, harm: Harm, target: Target, blow: Blow) -> Harm:
        wound = damage.wound_from(blow, target, max(0, harm.net_hits), harm.metres or 0)
        if wound is None:
            return self._shorted(play, harm, target) if blow.electric and target.is_machine else harm
        dv = boxes = play.overruled("dv", harm.who, wound.dv)
        if self.is_resisted:
            boxes -= play.hits("resist", target.who)
        if guard := self.guard_of(target, resisting=True):
            boxes -= play.hits("counter", guard)
        harm = replace(harm, modified_dv=wound.modified_dv, dv=dv, stun=wound.stun, boxes=max(0, boxes))
        if not blow.electric:
            return harm
        if target.is_machine:
            return self._shorted(play, harm, target)
        stands = play.hits("shock", target.who) >= damage.SHOCK_THRESHOLD
        return replace(harm, shock_turns=damage.SHOCK_TURNS + max(0, harm.net_hits), shocked_down=not stands)

    def _shorted(self, play: Play, harm: Harm, target: Target) -> Harm:
        """Electricity switches a machine off, unless it equals the attack's hits."""
        if play.hits("shock", target.who) >= play.hits(OWN_ROLL, self.actor):
            return harm
        return replace(harm, shock_turns=damage.SHOCK_TURNS + max(0, harm.net_hits), shocked_down=True)

    def _overruled(self, play: Play, harm: Harm, target: Target) -> Harm:
        boxes = play.overruled("boxes", harm.who, harm.boxes)
        falls = play.overruled("knockdown", harm.who, boxes >= max(1, target.knocked_down_by))
        stun = play.overruled("stun", harm.who, harm.stun)
        feedback.resolve(play, target, 0 if stun else boxes)
        return replace(harm, boxes=boxes, stun=bool(stun), knocked_down=bool(falls))

    def resolve(self, play: Play) -> Result[Self]:
        play.hits(OWN_ROLL, self.actor)
        blow, harms = self.blow, []
        for target in self.targets:
            harm = Harm(target.who.id, self._net_hits(play, target), stun=bool(blow and blow.stun))
            if blow and harm.net_hits > 0:
                harm = self._struck(play, harm, target, blow)
            harms.append(self._overruled(play, harm, target))
        return Result(self, harms=tuple(harms))

    def explains(self, result: Result[Action]) -> bool:
        return [harm.who for harm in result.harms] == [each.who.id for each in self.targets]

    # Effects.

    def aimed_at(self) -> tuple[int, ...]:
        return (self.targets[0].who.id,) if self.targets else ()

    def effects(self, result: Result[Action]) -> Effects:
        defended = {step.who.id for step in result.steps if step.role == "defence"}
        machines = {target.who.id for target in self.targets if target.is_machine}
        for harm in result.harms:
            for track, boxes in feedback.boxes_of(result, harm.who).items():
                yield Damage(harm.who, track, boxes)
            if harm.boxes:
                yield Damage(harm.who, "stun" if harm.stun else "physical", harm.boxes)
            if harm.shock_turns and harm.who in machines:
                yield AddStatus(harm.who, damage.switched_off(harm.shock_turns))
            elif harm.shock_turns:
                yield AddStatus(harm.who, damage.shocked(harm.shock_turns, down=harm.shocked_down))
            if self.counts_as_defence and harm.who in defended:
                yield CountDefence(harm.who)
            if (harm.knocked_down or harm.shocked_down) and harm.who not in machines:
                yield TakeStance(harm.who, "prone")

    # Odds.

    def gain(self, result: Result[Action]) -> int:
        if self.blow:
            return sum(harm.boxes for harm in result.harms)
        return sum(max(0, harm.net_hits) for harm in result.harms) if result.harms else result.hits

    def gain_title(self) -> str:
        if not self.targets:
            return _("Hits")
        return _("Boxes") if self.blow else _("Net hits")

    def _guarded(
        self, chances: Chances, hits: Distribution, target: Target, *, resisting: bool
    ) -> Distribution:
        guard = self.guard_of(target, resisting=resisting)
        return add(hits, chances.hits("counter", guard)) if guard else hits

    def _defence_odds(self, chances: Chances, target: Target) -> Distribution:
        if target.defence is None:
            return Distribution.constant(target.given_hits)
        return chances.hits("defence", target.who)

    def _net_odds(self, chances: Chances, target: Target | None) -> Distribution:
        own = chances.hits(OWN_ROLL, self.actor)
        if target is None:
            return own
        return margin(
            own, self._guarded(chances, self._defence_odds(chances, target), target, resisting=False)
        )

    def _arrivals(self, chances: Chances, target: Target) -> Iterable[tuple[Arrival | None, float]]:
        """Yields each way that it can reach the target, or None for a miss, with its chance."""
        return (
            ((net, 0) if net > 0 else None, chance) for net, chance in self._net_odds(chances, target).items()
        )

    def harm_odds(self, chances: Chances, target: Target) -> HarmOdds:
        assert self.blow
        miss = 0.0
        dvs: dict[bool, dict[int, float]] = {False: defaultdict(float), True: defaultdict(float)}
        for arrival, chance in self._arrivals(chances, target):
            if arrival is None:
                miss += chance
            elif wound := damage.wound_from(self.blow, target, *arrival):
                dvs[wound.stun][max(0, wound.dv)] += chance
        resists = self.is_resisted and not target.ignores(self.blow)
        resisted = chances.hits("resist", target.who) if resists else hits_of(0)
        resisted = self._guarded(chances, resisted, target, resisting=True)
        physical, stun = after_resisting(dvs[False], resisted), after_resisting(dvs[True], resisted)
        drop = sum(physical[max(1, target.dropped_by_physical) :]) + sum(
            stun[max(1, target.dropped_by_stun) :]
        )
        return HarmOdds(min(1.0, miss), physical, stun, min(1.0, drop))

    def wound_chances(self, overrides: Overrides) -> dict[int, float]:
        """Returns each target's chance to take a box, by id."""
        chances = Chances(self, overrides)
        return {target.who.id: self.harm_odds(chances, target).wound for target in self.targets if self.blow}

    def odds(self, chances: Chances) -> ActionOdds:
        if self.blow and self.targets:
            harm = self.harm_odds(chances, self.targets[0])
            return ActionOdds(1 - harm.miss, harm, rigger=feedback.odds(chances, self.targets[0], harm))
        net = self._net_odds(chances, self.targets[0] if self.targets else None)
        return ActionOdds(net.at_least(1), gain=net.clipped(0, None))

    def _boxes_odds(self, result: Result[Action], harm: Harm) -> Distribution:
        """Returns the odds of the boxes, which are certain unless the target has yet to resist."""
        resist = result.step("resist", harm.who)
        if (
            not resist
            or resist.attempt
            or resist.given
            or key_of("boxes", harm.who) in result.overrides.figures
        ):
            return Distribution.constant(harm.boxes)
        return (
            Chances(self, result.overrides)
            .hits("resist", resist.who)
            .mapped(lambda hits: max(0, harm.boxes - hits))
        )

    def is_better(self, now: Result[Action], then: Result[Action], step: Step) -> float:
        """It is better to deal more boxes to anybody, or to take fewer, or to stand a shock."""
        if step.role in feedback.ROLL_TITLES:
            return float(then.figure(step.role, step.who.id) < now.figure(step.role, step.who.id))
        if step.role == "shock":
            return float(then.harms[-1].shocked_down < now.harms[-1].shocked_down)
        if not self.blow:
            return super().is_better(now, then, step)
        pairs = list(zip(now.harms, then.harms, strict=True))
        if step.role == OWN_ROLL:
            return 1 - prod(self._boxes_odds(then, new).below(old.boxes + 1) for old, new in pairs)
        return float(any(new.boxes < old.boxes for old, new in pairs))

    def _only(self, result: Result[Action], kept: Collection[int]) -> Result[Action]:
        targets = tuple(target for target in self.targets if target.who.id in kept)
        made = tuple(each for each in result.steps if each.who.id in kept or each.role not in _TARGETS_ROLLS)
        harms = tuple(harm for harm in result.harms if harm.who in kept)
        return replace(result, action=replace(self, targets=targets), steps=made, harms=harms)

    def narrowed(self, result: Result[Action], step: Step) -> Result[Action]:
        """Keeps only the target whose roll it is, so that a crowd's odds cost no more than its size."""
        return self._only(result, {step.who.id}) if step.role in _TARGETS_ROLLS else result

    # Words.

    def _against(self) -> list[str]:
        if not self.targets:
            return []
        target = self.targets[0]
        if self.blow and target.ignores(self.blow) and not self.blow.electric:
            return [_("It does nothing to {name}.").format(name=target.who.name)]
        if target.given_hits:
            return [_("Against: {pool}").format(pool=count_of_hits(target.given_hits))]
        return [_("Against: {pool}").format(pool=pool_working(target.defence))] if target.defence else []

    def preview(self) -> list[str]:
        blow = [blow_words(self.blow)] if self.blow and self.is_resisted else []
        return [*blow, *super().preview(), *self._against()]

    def _unharmed_words(self, harm: Harm) -> str:
        if harm.net_hits <= 0:
            return _("Miss") if self.counts_as_defence else _("Resisted")
        if self.blow:
            return _("The armor holds")
        return ngettext("{n} net hit", "{n} net hits", harm.net_hits).format(n=harm.net_hits)

    def harm_words(self, target: Target, harm: Harm) -> str:
        if harm.boxes or harm.dv is not None:
            return attack_words.harm_words(target, harm)
        if target.is_machine and harm.shock_turns:
            return _("Shorted out")
        if self.blow and harm.net_hits > 0 and target.ignores(self.blow):
            return _("No effect")
        return self._unharmed_words(harm)

    def headline(self, result: Result[Action]) -> str:
        if len(result.harms) == 1:
            return self.harm_words(self.targets[0], result.harms[0])
        if not self.blow:
            return count_of_hits(result.hits)
        hurt = sum(1 for harm in result.harms if harm.boxes)
        return ngettext("{n} is hurt", "{n} are hurt", hurt).format(n=hurt) if hurt else _("Nobody is hurt")

    def _opening(self) -> str:
        if not self.title:
            return ""
        if len(self.targets) == 1:
            return _("{means} against {name}.").format(means=self.caption(), name=self.targets[0].who.name)
        return _("{means}.").format(means=self.caption())

    def _each_target(self, result: Result[Action], *, only_hurt: bool = False) -> list[str]:
        return [
            _("{name}: {outcome}.").format(name=target.who.name, outcome=self.harm_words(target, harm))
            for target, harm in zip(self.targets, result.harms, strict=True)
            if len(self.targets) > 1 and (harm.boxes or not only_hurt)
        ]

    def detail(self, result: Result[Action]) -> list[str]:
        return [self._opening(), *self._each_target(result), *self.feedback_words(result)]

    def feedback_words(self, result: Result[Action]) -> list[str]:
        pairs = zip(self.targets, result.harms, strict=True)
        return [line for target, harm in pairs for line in feedback.words(result, target, harm.boxes)]

    def _dv_working(self, blow: Blow, harm: Harm) -> str:
        return attack_words.net_hits_working(blow, harm)

    def _harm_working(
        self, result: Result[Action], target: Target, harm: Harm, hits: Mapping[str, int]
    ) -> str:
        """`hits` are those of every roll, by key."""
        blow = self.blow
        if not blow or harm.dv is None or harm.modified_dv is None:
            return ""
        lines = [self._dv_working(blow, harm)]
        if self.is_resisted and not blow.stun:
            lines.append(attack_words.armor_working(harm.modified_dv, damage.armor_against(blow, target)))
        if blow.burst:
            lines.append(_("The burst adds {n}.").format(n=blow.burst))
        if (resisted := hits.get(key_of("resist", harm.who))) is not None:
            if guard := self.guard_of(target, resisting=True):
                resisted += hits.get(key_of("counter", guard.id), 0)
            lines.append(attack_words.resisting_working(harm.dv, resisted))
        return sentences(*lines, attack_words.shock_working(harm))

    def working(self, result: Result[Action]) -> list[str]:
        lines, hits = [], {step.key: step.hits for step in result.steps}
        for target, harm in zip(self.targets, result.harms, strict=True):
            ruled = any(
                key_of(name, harm.who) in result.overrides.figures
                for name in ("dv", "stun", "boxes", "knockdown")
            )
            note = _("Overruled by the game master.") if ruled else ""
            if text := sentences(self._harm_working(result, target, harm, hits), note):
                lines.append(_("{name}: {working}").format(name=target.who.name, working=text))
        return lines

    def succeeded(self, result: Result[Action]) -> bool:
        return any(harm.boxes for harm in result.harms)
