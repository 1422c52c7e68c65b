"""One roll of breaking into a node, on the fly or by probing. A status keeps the sums in between."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import percent, tenths
from qdr_desktop.rules.sr4.characters.attributes import MAX_RATING
from qdr_desktop.rules.sr4.characters.care import MAX_COUNT
from qdr_desktop.rules.sr4.characters.condition import Status
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.matrix.base import (
    NODE,
    MatrixAction,
    program_options,
    rating_of,
    task_options,
    task_pool,
)
from qdr_desktop.rules.sr4.fight.actions.options import Number, OneOf, Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import AddStatus, Effects, RemoveStatus
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, Role
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.matrix.intrusion import ACCOUNT_TITLES, ALERT_FIREWALL, Intrusion, outlook
from qdr_desktop.rules.sr4.matrix.tasks import WAYS_IN
from qdr_desktop.rules.sr4.pools.terms import Pool
from qdr_desktop.rules.sr4.pools.words import count_of_hits

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

_ACCOUNTS = tuple(ACCOUNT_TITLES)
_USUAL_RATING = 3
_NODE_TITLES = {"firewall": N_("Firewall"), "analyze": N_("Node's Analyze"), "system": N_("System")}
_KEPT = (*_NODE_TITLES, "hits", "noticed", "rolls")


def _status_id(name: str) -> str:
    return f"matrix/{name}"


def _node_figures(actor: Combatant, name: str) -> dict[str, Number]:
    """An attempt that is under way lends its figures, so that it goes on after another action."""
    running = actor.condition.status_with(_status_id(name))
    return {
        key: Number(f"node/{key}", title, 0, MAX_RATING, running.figure(key) if running else _USUAL_RATING)
        for key, title in _NODE_TITLES.items()
        if key != "system" or name == "probe"
    }


def _account(actor: Combatant, name: str) -> OneOf:
    running = actor.condition.status_with(_status_id(name))
    first = _ACCOUNTS[running.figure("account") % len(_ACCOUNTS) if running else 0]
    choices = sorted(ACCOUNT_TITLES.items(), key=lambda each: each[0] != first)
    return OneOf("node/account", N_("Account"), tuple(choices))


def _intrusion(actor: Combatant, name: str) -> Intrusion:
    """Returns the attempt that is under way, unless another node or another account is set."""
    node = {key: option.of(actor) for key, option in _node_figures(actor, name).items()}
    account = next(each for each in _ACCOUNTS if each == _account(actor, name).of(actor))
    new = Intrusion(
        node["firewall"],
        node["analyze"],
        rating_of(actor, "Stealth"),
        account,
        probing=name == "probe",
        system=node.get("system", 0),
    )
    running = actor.condition.status_with(_status_id(name))
    same = node | {"account": _ACCOUNTS.index(account)}
    if not running or any(running.figure(key) != value for key, value in same.items()):
        return new
    return replace(
        new, hits=running.figure("hits"), noticed=running.figure("noticed"), rolls=running.figure("rolls")
    )


class Hack(MatrixAction, frozen=True, kw_only=True, tag="hack"):
    """One roll of breaking into a node. `intrusion` is the attempt as it stands before this roll."""

    names = tuple(WAYS_IN)
    roll_titles: ClassVar[Mapping[Role, str]] = {OWN_ROLL: N_("{name} hacks"), "node": N_("The node watches")}

    intrusion: Intrusion
    in_vr: bool = False

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        node: list[Option] = [*_node_figures(actor, key[1]).values(), _account(actor, key[1])]
        return [*task_options(actor, WAYS_IN[key[1]]), *program_options(actor, "Stealth"), *node]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        return cls(
            actor=actor.ref,
            task=key[1],
            pool=task_pool(actor, WAYS_IN[key[1]]),
            intrusion=_intrusion(actor, key[1]),
            in_vr=actor.persona.in_vr,
            table_rules=fight.table_rules,
        )

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        lines = super().cautions(fight, actor)
        if not self.intrusion.rolls and actor.condition.status_with(_status_id(self.task)):
            lines.append(_("With another node or account, the hacking starts anew."))
        if not self.intrusion.stealth:
            lines.append(_("Without Stealth, the node always notices."))
        return lines

    def rolls(self) -> list[PlannedRoll]:
        return [*super().rolls(), PlannedRoll("node", NODE, Pool(self.intrusion.node_dice))]

    def resolve(self, play: Play) -> Result[Self]:
        if self.intrusion.node_rolls_against(play.hits(OWN_ROLL, self.actor)):
            play.hits("node", NODE)
        return Result(self)

    def after(self, result: Result[Action]) -> Intrusion:
        node = result.step("node", NODE.id)
        return self.intrusion.after(result.hits, node.hits if node else 0)

    def effects(self, result: Result[Action]) -> Effects:
        after, status_id = self.after(result), _status_id(self.task)
        if after.is_in:
            yield RemoveStatus(self.actor.id, status_id)
            return
        figures = [(name, min(MAX_COUNT, getattr(after, name))) for name in _KEPT]
        figures.append(("account", _ACCOUNTS.index(after.account)))
        yield AddStatus(self.actor.id, Status(status_id, WAYS_IN[self.task].title, figures=tuple(figures)))

    def succeeded(self, result: Result[Action]) -> bool:
        after = self.after(result)
        return after.is_in and not after.is_seen

    def _unseen(self, intrusion: Intrusion) -> float:
        found = outlook(intrusion, self.pool.size)
        return found.unseen if found else 0.0

    def odds(self, chances: Chances) -> ActionOdds:
        """The success is to get in unseen, with this roll or a later one."""
        hits, node, now = chances.hits(OWN_ROLL, self.actor), chances.hits("node", NODE), self.intrusion
        unseen = 0.0
        for own, chance in hits.clipped(None, now.threshold - now.hits).items():
            answers = node.items() if now.node_rolls_against(own) else [(0, 1.0)]
            hidden = ((n, share) for n, share in answers if now.noticed + n < now.stealth)
            unseen += chance * sum(share * self._unseen(now.after(own, n)) for n, share in hidden)
        return ActionOdds(min(1.0, unseen), gain=hits)

    def success_title(self) -> str:
        return _("In unseen")

    def is_better(self, now: Result[Action], then: Result[Action], step: Step) -> float:
        return float(then.hits > now.hits and not self.after(now).is_in)

    def _time_words(self, rolls: float) -> str:
        if not self.intrusion.probing:
            text = _("{mean} rolls")
        else:
            text = _("{mean} hours") if self.in_vr else _("{mean} days")
        return text.format(mean=tenths(rolls))

    def _outlook_words(self, intrusion: Intrusion) -> str:
        found = outlook(intrusion, self.pool.size)
        if not found:
            return ""
        return _("{account}: {chance} unseen, {time}").format(
            account=_(ACCOUNT_TITLES[intrusion.account]),
            chance=percent(found.unseen),
            time=self._time_words(found.mean_rolls),
        )

    def _sums_words(self, intrusion: Intrusion) -> str:
        return _("{hits} of {needed} hits").format(hits=intrusion.hits, needed=intrusion.threshold)

    def _node_words(self, intrusion: Intrusion) -> str:
        if intrusion.probing and not intrusion.is_in:
            return _("The node rolls only as you enter.")
        text = _("The node has {hits} against Stealth {stealth}.")
        return text.format(hits=count_of_hits(intrusion.noticed), stealth=intrusion.stealth)

    def preview(self) -> list[str]:
        now = self.intrusion
        if now.rolls:
            lines = [
                _("Extended test: {sum} so far.").format(sum=self._sums_words(now)),
                self._node_words(now),
                self._outlook_words(now),
            ]
        else:
            lines = [self._outlook_words(replace(now, account=account)) for account in _ACCOUNTS]
        return [line for line in lines if line]

    def headline(self, result: Result[Action]) -> str:
        after = self.after(result)
        if after.is_in:
            return _("In, but noticed") if after.is_seen else _("In, unseen")
        sums = self._sums_words(after)
        return _("{sum}, noticed").format(sum=sums) if after.is_seen else sums

    def detail(self, result: Result[Action]) -> list[str]:
        after = self.after(result)
        lines = [self._node_words(after)]
        if after.is_in:
            text = ngettext(
                "Account: {account}, after {n} roll.", "Account: {account}, after {n} rolls.", after.rolls
            )
            lines.insert(0, text.format(account=_(ACCOUNT_TITLES[after.account]), n=after.rolls))
        if after.is_seen:
            text = _("The node is on alert: it may start IC, and its Firewall is {n} against the intruder.")
            lines.append(text.format(n=after.firewall + ALERT_FIREWALL))
        return lines if after.is_in else [*lines, _("Roll again to go on.")]
