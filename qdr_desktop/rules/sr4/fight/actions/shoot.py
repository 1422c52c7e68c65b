"""A shot or a burst, or a throw of something that does not explode."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.actions.attack import needed_target
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.actions.weapon import WeaponAttack, Wielding
from qdr_desktop.rules.sr4.fight.combatants import defence
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.plan import Spread
from qdr_desktop.rules.sr4.fight.rolls.records import Target
from qdr_desktop.rules.sr4.fight.rolls.result import Harm, Result

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

# Each step of a shotgun's choke takes 2 off the DV and the defence, adds 2 to AP, and catches one more.
_CHOKE_STEPS: dict[Spread, int] = {"narrow": 0, "medium": 1, "wide": 2}


def _choke(actor: Combatant, weapon: Weapon) -> int:
    steps = _CHOKE_STEPS[actor.plan.spread]
    return steps if steps and arms.fires_shot(weapon) else 0


def _caught(fight: Sr4Fight, actor: Combatant, target: Combatant, choke: int) -> list[Combatant]:
    """The target, and those who are ticked as caught by the spread too."""
    others = [other.present() for who in actor.plan.others if who != target.id and (other := fight.get(who))]
    if len(others) > choke:
        raise InputError(_("This spread catches at most {most} targets.").format(most=choke + 1), "others")
    return [target, *others]


class Shot(WeaponAttack, frozen=True, kw_only=True, tag="ranged"):
    @classmethod
    def uses(cls, weapon: Weapon) -> bool:
        return not weapon.melee and not arms.explodes(weapon)

    @classmethod
    def weapon_options(cls, actor: Combatant, weapon: Weapon) -> list[Option]:
        return ["ranged", "cover", "shot", "spread"] if _choke(actor, weapon) else ["ranged", "cover", "shot"]

    @classmethod
    def with_weapon(cls, fight: Sr4Fight, actor: Combatant, weapon: Weapon) -> Self:
        held, target = Wielding(fight, actor, weapon), needed_target(fight, actor)
        cost, choke = held.cost(), _choke(actor, weapon)
        distance = fight.distance(actor, target)
        pool = held.shooting_pool(target, distance, cost.rounds)
        narrow, wide = (0, cost.rounds - 1) if actor.plan.wide else (cost.rounds - 1, 0)
        targets = [
            held.target(
                each,
                each.ranged_defence(),
                prone=defence.prone_dice(each, distance),
                wide_burst=-wide,
                spread=-2 * choke,
            )
            for each in (_caught(fight, actor, target, choke) if choke else [target])
        ]
        return cls(
            actor=actor.ref,
            pool=pool,
            title=weapon.name,
            blow=held.blow(choke, narrow),
            targets=tuple(targets),
            cost=cost,
            table_rules=fight.table_rules,
        )

    def _harm_working(
        self, result: Result[Action], target: Target, harm: Harm, hits: Mapping[str, int]
    ) -> str:
        if harm.net_hits == 0 and result.hits > 0:
            return _("A tie: the game master may call it a graze.")
        return super()._harm_working(result, target, harm, hits)
