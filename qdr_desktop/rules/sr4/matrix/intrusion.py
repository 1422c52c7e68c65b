"""Breaking into a node, roll by roll, and the exact chance to get in before it notices."""

from functools import lru_cache
from math import comb
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.i18n import N_
from qdr_desktop.odds.budget import PYTHON_STEP, charge
from qdr_desktop.rules.sr4.characters.attributes import Rating

Account = Literal["user", "security", "admin"]
ACCOUNT_TITLES: dict[Account, str] = {
    "user": N_("User"),
    "security": N_("Security"),
    "admin": N_("Admin"),
}
_HARDER_BY: dict[Account, int] = {"user": 0, "security": 3, "admin": 6}
ALERT_FIREWALL = 4
_HIT = 1 / 3
_NEGLIGIBLE = 1e-15
Hits = Annotated[int, Meta(ge=0)]


class Intrusion(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One attempt on a node. `hits` and `noticed` are the sums so far, the hacker's and the node's."""

    firewall: Rating
    analyze: Rating
    stealth: Hits
    account: Account = "user"
    probing: bool = False
    system: Rating = 0  # only probing meets it
    hits: Hits = 0
    noticed: Hits = 0
    rolls: Hits = 0

    @property
    def threshold(self) -> int:
        return max(1, self.firewall + self.system + _HARDER_BY[self.account])

    @property
    def node_dice(self) -> int:
        return self.firewall + self.analyze

    @property
    def is_in(self) -> bool:
        return self.hits >= self.threshold

    @property
    def is_seen(self) -> bool:
        return self.noticed >= self.stealth

    def node_rolls_against(self, hits: int) -> bool:
        """Says whether the node rolls: every time on the fly, and against a probe only as it enters."""
        return not self.probing or self.hits + hits >= self.threshold

    def after(self, hits: int, noticed: int) -> "Intrusion":
        return replace(self, hits=self.hits + hits, noticed=self.noticed + noticed, rolls=self.rolls + 1)


class Outlook(NamedTuple):
    """The chance to get in unseen, and the mean number of further rolls to get in, seen or not."""

    unseen: float
    mean_rolls: float


def _still_under(sums: list[float], dice: int) -> list[float]:
    """Takes the chance of each sum below a limit, and returns the same after one more roll."""
    limit = len(sums)
    charge(PYTHON_STEP * limit * min(dice + 1, limit) / 4)
    roll = [comb(dice, n) * _HIT**n * (1 - _HIT) ** (dice - n) for n in range(min(dice + 1, limit))]
    return [
        sum(sums[total - n] * chance for n, chance in enumerate(roll[: total + 1])) for total in range(limit)
    ]


def _from_nothing(limit: int) -> list[float]:
    return [float(total == 0) for total in range(limit)]


@lru_cache(maxsize=512)
def outlook(intrusion: Intrusion, pool: int) -> Outlook | None:
    """Returns None if there are no dice to get in with.

    The two sums are independent, so each roll adds the chance to get in with it, times the chance that the
    node's sum is then still under Stealth.
    """
    if intrusion.is_in:
        return Outlook(float(not intrusion.is_seen), 0.0)
    if pool <= 0:
        return None
    outside = _from_nothing(intrusion.threshold - intrusion.hits)
    hidden = _from_nothing(intrusion.stealth - intrusion.noticed)
    unseen, mean_rolls, is_first = 0.0, 0.0, True
    while (before := sum(outside)) > _NEGLIGIBLE:
        outside = _still_under(outside, pool)
        if is_first or not intrusion.probing:
            hidden = _still_under(hidden, intrusion.node_dice)
        if sum(hidden) < _NEGLIGIBLE:
            hidden = []
        unseen += (before - sum(outside)) * sum(hidden)
        mean_rolls += before
        is_first = False
    return Outlook(min(1.0, unseen), mean_rolls)
