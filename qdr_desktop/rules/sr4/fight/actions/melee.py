"""A blow in melee, which the target parries, blocks or dodges."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from qdr_desktop.i18n import _
from qdr_desktop.phrases import metres
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight.actions.attack import needed_target
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.actions.weapon import WeaponAttack, Wielding, sight_dice, tactic_terms
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

MELEE_METRES = 5  # ours: on a map, a blow from farther off gets a warning


class Melee(WeaponAttack, frozen=True, kw_only=True, tag="melee"):
    @classmethod
    def uses(cls, weapon: Weapon) -> bool:
        return weapon.melee

    @classmethod
    def weapon_options(cls, actor: Combatant, weapon: Weapon) -> list[Option]:
        return ["melee"]

    @classmethod
    def with_weapon(cls, fight: Sr4Fight, actor: Combatant, weapon: Weapon) -> Self:
        held, target = Wielding(fight, actor, weapon), needed_target(fight, actor)
        plan, rule = actor.plan, fight.rulebook.number
        guard, reach = target.melee_defence(weapon.reach)
        terms = {
            "reach": reach,
            **tactic_terms(
                plan, **{name: rule(name) for name in ("charging", "better_position", "touch_only")}
            ),
            "target_prone": rule("target_prone") if "prone" in target.state.stance else 0,
            "visibility": sight_dice(fight, actor) if rule("light_hinders_melee") else 0,
            "friends": min(plan.friends, rule("most_friends")),
        }
        harmless = "touch_only" in plan.tactics and not held.strike.electric
        return cls(
            actor=actor.ref,
            pool=held.pool(target, terms),
            title=weapon.name,
            blow=None if harmless else held.blow(),
            targets=(held.target(target, guard),),
            table_rules=fight.table_rules,
        )

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        lines, apart = super().cautions(fight, actor), fight.ground.between(actor.id, self.targets[0].who.id)
        if apart and apart > MELEE_METRES:
            lines.append(_("On the map, the target is {distance} away.").format(distance=metres(apart)))
        return lines
