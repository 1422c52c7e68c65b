"""Functions whose throws call for more throws, which are added or taken away."""

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula.functions.base import Chain, Thrown, counted_on, listed
from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.die import D6, Die, refuse_endless
from qdr_desktop.rules.report import Throw


class Exploding(Chain):
    bounded = False
    signed_text = False

    def roll(self, dice: Dice) -> Thrown:
        chains = [self.walk(dice) for index in range(self.size)]
        text = listed("»".join(str(step[self.signed_text]) for step in chain) for chain in chains)
        throws = [Throw(gain, extra=n > 0) for chain in chains for n, (face, gain) in enumerate(chain)]
        pips = self.die == D6 and all(1 <= throw.value <= 6 for throw in throws)
        return Thrown(sum(throw.value for throw in throws), text, throws, pips)


class ExplodeUp(Exploding):
    signature, example = "expup(roll[, target[, next[, nextTarget[, limit]]]])", "expup(1d6)"
    title, keywords = N_("Exploding dice"), N_("ace open-ended again")
    game = "Savage Worlds"
    help = N_(
        "A throw of `target` or more (the highest, if left out) adds a throw of `next`, and so does each "
        "of those that reaches `nextTarget`. At most `limit` extra throws; 0 is no limit."
    )
    start = -1

    def __init__(
        self,
        die: Die,
        target: int | None = None,
        later_die: Die | None = None,
        later_target: int | None = None,
        limit: int = 0,
    ) -> None:
        self.die, self._later_die, self._limit = die, later_die or die, limit
        self._target = die.highest if target is None else target
        usual_target = later_die.highest if later_die else self._target
        self._later_target = usual_target if later_target is None else later_target
        if limit <= 0 and die.highest >= self._target:
            refuse_endless(self._later_die, self._later_target)

    def die_in(self, state: int) -> Die:
        return self.die if state < 0 else self._later_die

    def step(self, state: int, value: int) -> tuple[int, int | None]:
        explodes = value >= (self._target if state < 0 else self._later_target)
        return value, counted_on(max(0, state), self._limit) if explodes else None


class ExplodeBothWays(Exploding):
    signature, example = "exp(roll[, upper[, lower[, upLimit[, lowLimit]]]])", "exp(1d10)"
    title, keywords = N_("Explode up and down"), N_("open-ended implode fumble")
    game = "Cyberpunk"
    help = N_(
        "After a throw of `upper` or more (the highest) the next is added; after one of `lower` or less "
        "(the lowest) it is subtracted. Each limit counts its own kind; 0 is no limit."
    )
    start = (1, 0, 0)

    def __init__(
        self,
        die: Die,
        upper: int | None = None,
        lower: int | None = None,
        up_limit: int = 0,
        low_limit: int = 0,
    ) -> None:
        self.die, self._up_limit, self._low_limit = die, up_limit, low_limit
        self._upper = die.highest if upper is None else upper
        self._lower = die.lowest if lower is None else lower
        endless_from = self._upper if up_limit <= 0 else die.highest + 1
        endless_to = self._lower if low_limit <= 0 else die.lowest - 1
        if die.bounded and max(die.lowest, endless_to + 1) > min(die.highest, endless_from - 1):
            raise InputError(_("This roll would never end: every throw calls for another."))

    def step(self, state: tuple[int, int, int], value: int) -> tuple[int, tuple[int, int, int] | None]:
        sign, ups, downs = state
        if value >= self._upper and (more := counted_on(ups, self._up_limit)) is not None:
            return sign * value, (1, more, downs)
        if value <= self._lower and (more := counted_on(downs, self._low_limit)) is not None:
            return sign * value, (-1, ups, more)
        return sign * value, None


class ExplodeEnds(ExplodeBothWays):
    signature, example = "explode(roll, n)", "explode(1d20,2)"
    game = ""
    title, keywords = N_("Explode at both ends"), N_("open-ended implode")
    help = N_("An older spelling of `exp`: the top `n` values add a throw, and the bottom `n` subtract one.")

    def __init__(self, die: Die, count: int) -> None:
        super().__init__(die, die.highest - count + 1, die.lowest + count - 1)


class ExplodeTop(ExplodeUp):
    signature, example = "explodeup(roll, n)", "explodeup(1d10,2)"
    game = ""
    title, keywords = N_("Explode on the top faces"), N_("ace open-ended")
    help = N_("An older spelling of `expup`: the top `n` values add a throw.")

    def __init__(self, die: Die, count: int) -> None:
        super().__init__(die, die.highest - count + 1)


class Rolemaster(Exploding):
    signature, example = "rolemaster(roll[, target[, fumble[, limit]]])", "rolemaster(1d100,96,5)"
    title, keywords = N_("Open-ended roll"), N_("MERP percentile fumble")
    game = "Rolemaster"
    help = N_(
        "Rolemaster's open roll: `target` or more (the highest) brings another throw, at most `limit` "
        "times. After `fumble` or less (the lowest), all further throws are subtracted."
    )
    signed_text = True
    start = (1, 0)

    def __init__(
        self, die: Die, target: int | None = None, fumble: int | None = None, limit: int = 0
    ) -> None:
        self.die, self._limit = die, limit
        self._target = die.highest if target is None else target
        self._fumble = die.lowest if fumble is None else fumble
        if limit <= 0:
            refuse_endless(die, self._target)

    def step(self, state: tuple[int, int], value: int) -> tuple[int, tuple[int, int] | None]:
        sign, count = state
        if value >= self._target and (more := counted_on(count, self._limit)) is not None:
            return sign * value, (sign, more)
        return sign * value, (-1, count) if sign > 0 and value <= self._fumble else None
