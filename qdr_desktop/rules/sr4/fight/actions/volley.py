"""Several attacks under one result: a squad's turn, or both Simple Actions. `volleys.py` rolls them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Annotated

from msgspec import Meta

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.phrases import listed
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.cast import DirectSpell, IndirectSpell
from qdr_desktop.rules.sr4.fight.actions.melee import Melee
from qdr_desktop.rules.sr4.fight.actions.shoot import Shot
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effects
from qdr_desktop.rules.sr4.fight.plan import ActionKey, Plan
from qdr_desktop.rules.sr4.fight.rolls import words
from qdr_desktop.rules.sr4.fight.rolls.records import CombatantRef
from qdr_desktop.rules.sr4.fight.rolls.result import Result

SingleAttack = Shot | Melee | DirectSpell | IndirectSpell
_MOST_NAMES = 3


def attack_line(attack: Result[SingleAttack], *, with_attacker: bool = True) -> str:
    """'Guard 2 → Kestrel: Miss'."""
    action = attack.action
    target, outcome = action.targets[0].who.name, action.headline(attack)
    if with_attacker:
        text = _("{attacker} → {target}: {outcome}").format(
            attacker=action.actor.name, target=target, outcome=outcome
        )
    else:
        text = _("{name}: {working}").format(name=target, working=outcome)
    return f"{text} · {glitch}" if (glitch := words.glitch_words(attack.steps[0])) else text


class Volley(Action, frozen=True, kw_only=True, tag="volley"):
    """Each of the `members` attacks by the `plan`, `times` over. Its result lists all their rolls."""

    members: tuple[CombatantRef, ...]
    plan: Plan
    times: Annotated[int, Meta(ge=1, le=2)] = 1
    attacks: tuple[Result[SingleAttack], ...] = ()

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        return []

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return False

    def explains(self, result: Result[Action]) -> bool:
        fits = (each.is_whole and len(each.action.targets) == 1 for each in self.attacks)
        return bool(self.attacks) and all(fits)

    def all_effects(self, result: Result[Action]) -> Effects:
        for attack in self.attacks:
            yield from attack.action.all_effects(attack)

    def gain(self, result: Result[Action]) -> int:
        return sum(harm.boxes for harm in result.harms)

    def _dropped(self) -> set[int]:
        pairs = ((each.action.targets[0], each.harms[0]) for each in self.attacks)
        return {harm.who for target, harm in pairs if target.is_dropped_by(harm.boxes, stun=harm.stun)}

    def _total_words(self, who: int) -> str:
        """Says what one target takes in all. It is empty if that is nothing."""
        hits = [(each.action.targets[0], each.harms[0]) for each in self.attacks if each.harms[0].who == who]
        sums = {stun: sum(h.boxes for _target, h in hits if h.stun == stun) for stun in (False, True)}
        boxes = " + ".join(words.box_words(n, stun=stun) for stun, n in sums.items() if n)
        if who in self._dropped():
            return _("{boxes}, out of the fight").format(boxes=boxes)
        if boxes and any(harm.knocked_down for _target, harm in hits):
            return _("{boxes}, knocked down").format(boxes=boxes)
        return boxes

    def _hurt(self) -> dict[CombatantRef, str]:
        return {each.who: total for each in self.targets if (total := self._total_words(each.who.id))}

    def headline(self, result: Result[Action]) -> str:
        hurt = self._hurt()
        if len(hurt) == 1:
            return next(iter(hurt.values()))
        n = len(hurt)
        if out := len(self._dropped()):
            if out == n:
                return ngettext("{n} is out", "{n} are out", out).format(n=out)
            text = ngettext("{n} is out, {hurt} more hurt", "{n} are out, {hurt} more hurt", out)
            return text.format(hurt=n - out, n=out)
        return ngettext("{n} is hurt", "{n} are hurt", n).format(n=n) if hurt else _("Nobody is hurt")

    def _sentences(self) -> Iterator[str]:
        n = len(self.attacks)
        names = listed([each.who.name for each in self.targets], _MOST_NAMES)
        text = ngettext("{means}: {n} attack on {names}.", "{means}: {n} attacks on {names}.", n)
        yield text.format(means=self.caption(), n=n, names=names)
        if len(self.targets) > 1:
            for who, total in self._hurt().items():
                yield _("{name}: {outcome}.").format(name=who.name, outcome=total)
        attackers = {each.action.actor.id for each in self.attacks}
        if idle := [each.name for each in self.members if each.id not in attackers]:
            yield _("No attack from {names}.").format(names=listed(idle, _MOST_NAMES))

    def detail(self, result: Result[Action]) -> list[str]:
        return list(self._sentences())

    def caption(self) -> str:
        return self.attacks[0].action.caption()

    def report(self, result: Result[Action], hidden: Collection[int] = ()) -> Report:
        """A line for each attack, and then the working of each."""
        parts = [words.report(each, hidden) for each in self.attacks]
        lines = tuple(map(attack_line, self.attacks))
        told = (text for line, part in zip(lines, parts, strict=True) for text in (line, *part.for_chat))
        return Report(
            self.headline(result),
            " ".join(self.detail(result)),
            working=(*lines, *(line for part in parts for line in part.working)),
            rows=tuple(row for part in parts for row in part.rows),
            tone="good" if self.succeeded(result) else "plain",
            for_chat=tuple(told),
        )
