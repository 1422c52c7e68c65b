"""The terms that decide: a comparison of totals, and the functions that roll only the branch they choose."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from itertools import product

from qdr_desktop.dice import Dice
from qdr_desktop.formula.doubts import Span
from qdr_desktop.formula.functions.base import Described
from qdr_desktop.formula.outcome import Compared, Remark, written
from qdr_desktop.formula.pools.compare import Compare
from qdr_desktop.formula.terms import Constant, Term, Trace
from qdr_desktop.i18n import N_
from qdr_desktop.odds.arithmetic import subtract
from qdr_desktop.odds.budget import charge
from qdr_desktop.odds.distribution import FRACTION_STEP, Distribution, Number, merge


class Comparison(Term):
    """A comparison of two terms, which is 1 if it holds, and else 0."""

    def __init__(self, span: Span, left: Term, sign: str, right: Term) -> None:
        self.sign, self._test = sign, Compare(sign, 0)
        fixed = left.fixed and right.fixed
        ends = [int(self._test.meets(left.lowest - right.lowest))] if fixed else [0, 1]
        super().__init__(span, ends, [left, right])
        self.bounded = True

    def roll(self, dice: Dice, trace: Trace | None) -> Number:
        left, right = (part.roll(dice, trace) for part in self.parts)
        if trace:
            trace.compared = Compared(written(left), self.sign, written(right))
        return int(self._test.meets(left - right))

    def odds(self) -> Distribution:
        margins = subtract(*(part.odds() for part in self.parts))
        holds = self._test.meets(margins.values)
        return Distribution.of([(0, margins.part(~holds).mass), (1, margins.part(holds).mass)])


class Choice(Term, Described):
    """Rolls its `tests` from left to right, and then only the one of its `branches` that they choose."""

    def __init__(self, span: Span, tests: Sequence[Term], branches: Sequence[Term]) -> None:
        self._tests, self._branches = tests, branches
        possible = branches
        if all(test.fixed for test in tests):
            possible = [branches[self.choose(*(test.lowest for test in tests))]]
        ends = [end for branch in possible for end in (branch.lowest, branch.highest)]
        super().__init__(span, ends, [*tests, *branches])

    @abstractmethod
    def choose(self, *values: Number) -> int:
        """Returns the index of the branch that is taken."""

    def roll(self, dice: Dice, trace: Trace | None) -> Number:
        branch = self.choose(*(test.roll(dice, trace) for test in self._tests))
        return self._branches[branch].roll(dice, trace)

    def branch_odds(self) -> Distribution:
        tests = [test.odds() for test in self._tests]
        charge(math.prod(map(len, tests)) * FRACTION_STEP * (1 if all(test.whole for test in tests) else 3))
        cases = (zip(*case, strict=True) for case in product(*(list(test.items()) for test in tests)))
        return Distribution.of((self.choose(*values), math.prod(chances)) for values, chances in cases)

    def odds(self) -> Distribution:
        return merge(
            [self._branches[index].odds().scaled(chance) for index, chance in self.branch_odds().items()]
        )


class If(Choice):
    signature, example = "if(c, a, b)", "if(1d20+5>=15,2d6,0)"
    title, keywords = N_("One roll or another"), N_("condition then else branch save half damage")
    help = N_("`a` if `c` is not 0, else `b`. Only the one that is chosen is rolled.")

    def __init__(self, span: Span, condition: Term, then: Term, otherwise: Term) -> None:
        super().__init__(span, [condition], [then, otherwise])

    def choose(self, *values: Number) -> int:
        return 0 if values[0] else 1


class Attack(Choice):
    signature, example = "attack(roll, bonus, ac, hit, crit[, from])", "attack(1d20,5,15,1d8+3,2d8+3)"
    title, game = N_("Attack and damage in one roll"), "D&D"
    keywords = N_("to hit armor class critical damage per round")
    help = N_(
        "Throws `roll` once. A 1 gives 0, and `from` (20) or more gives `crit`. Otherwise it is `hit` if "
        "`roll` + `bonus` reaches `ac`, else 0."
    )
    MISS, HIT, CRITICAL = range(3)

    def __init__(
        self,
        span: Span,
        roll: Term,
        bonus: Term,
        armor: Term,
        hit: Term,
        crit: Term,
        crit_from: Term | None = None,
    ) -> None:
        tests = [roll, bonus, armor, crit_from or Constant(span, 20)]
        super().__init__(span, tests, [Constant(span, 0), hit, crit])

    def choose(self, *values: Number) -> int:
        roll, (bonus, armor, crit_from) = int(values[0]), values[1:]
        if roll == 1:
            return self.MISS
        if roll >= crit_from:
            return self.CRITICAL
        return self.HIT if roll + bonus >= armor else self.MISS

    def roll(self, dice: Dice, trace: Trace | None) -> Number:
        roll, bonus, armor, crit_from = (test.roll(dice, trace) for test in self._tests)
        branch = self.choose(roll, bonus, armor, crit_from)
        damage = self._branches[branch].roll(dice, trace)
        if trace:
            remarks: tuple[Remark, ...] = ("miss", "hit", "critical_hit")
            trace.remarks.append(remarks[branch])
            trace.to_hit = int(int(roll) + bonus)
        return damage
