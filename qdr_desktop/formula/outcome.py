"""A formula's roll as data, with no words. It stands alone so that holding one does not load the language."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from qdr_desktop.formula import grades
from qdr_desktop.rules.report import Throw

Remark = Literal[
    "", "glitch", "critical_glitch", "botch", "hit", "miss", "critical_hit", "natural_20", "natural_1",
    "critical_dice", "critical", "messy_critical", "bestial_failure", "bestial_if_failed",
]  # fmt: skip


def written(value: int | Fraction) -> str:
    """Such as 7/2. Python refuses to write thousands of digits, which a long division can reach."""
    return str(value.limit_denominator(10**100) if isinstance(value, Fraction) else value)


class Part(Struct, frozen=True, omit_defaults=True):
    """A stretch of the formula that threw dice.

    `unseen` is its text where the roll's own text leaves it out, as it does the 1d4 of (1d4)d8.
    `body` is the Hero System's BODY.
    """

    source: str
    value: int
    throws: tuple[Throw, ...]
    pips: bool = False
    label: str = ""
    unseen: str = ""
    body: int | None = None


class Compared(Struct, frozen=True):
    """The two sides of a comparison, each a whole number or a fraction such as 7/2."""

    left: str
    sign: str
    right: str


class Graded(Struct, frozen=True, omit_defaults=True):
    """A roll whose total is a grade in its game's words. The number `rolled` went against `goal`.

    The last `hunger` of its dice are Vampire's Hunger dice.
    """

    game: grades.Game
    rolled: int
    goal: int = 0
    hunger: int = 0


class Rolled(Struct, frozen=True, omit_defaults=True):
    """One roll of `source`. `exact` is the total before it was truncated, if that changed it.

    `is_test` says that the total is 1 for a hit and 0 for a miss. `subtotals` are by label.
    For an attack, `to_hit` is what went against the armor, and the total is the damage.
    """

    total: int
    text: str
    source: str = ""
    parts: tuple[Part, ...] = ()
    exact: str = ""
    subtotals: tuple[tuple[str, str], ...] = ()
    remarks: tuple[Remark, ...] = ()
    is_test: bool = False
    compared: Compared | None = None
    graded: Graded | None = None
    to_hit: int | None = None

    @property
    def is_missed_attack(self) -> bool:
        return self.to_hit is not None and "miss" in self.remarks and not self.total


class Change(Struct, frozen=True, omit_defaults=True):
    """A quick modifier as it was applied. For a variable, `amount` is the value that it had."""

    amount: int
    percent: bool = False
    variable: str = ""

    def applied(self, total: Fraction) -> Fraction:
        return total + (total * self.amount / 100 if self.percent else self.amount)


class FormulaOutcome(Struct, frozen=True, omit_defaults=True):
    """`changes` are the quick modifiers added since.

    `at_least` is the total that was asked for. Of several different rolls, it is `asked_of` one.
    `answers` pair each query's prompt with its answer. A roll that `is_secret` is not sent to the chat.
    """

    formula: str
    rolls: tuple[Rolled, ...]
    changes: tuple[Change, ...] = ()
    comment: str = ""
    at_least: int | None = None
    asked_of: str = ""
    variables: tuple[tuple[str, int], ...] = ()
    answers: tuple[tuple[str, str], ...] = ()
    is_secret: bool = False

    def changed(self, exact: str | int) -> Fraction:
        """Applies the changes, and truncates only at the end, as Quick Dice Roller does: 7 − 50 % is 3."""
        total = Fraction(exact)
        for change in self.changes:
            total = change.applied(total)
        return Fraction(int(total)) if self.changes else total

    @property
    def takes_changes(self) -> bool:
        """On an attack a quick modifier goes to the damage, and a miss has none."""
        return not all(each.is_missed_attack for each in self.rolls)

    def total_of(self, rolled: Rolled) -> int:
        """A quick modifier goes to the number that was graded, and leaves a fumble or a critical as it is."""
        graded = rolled.graded
        if not graded or not self.changes:
            return int(self.changed(rolled.exact or rolled.total))
        number = int(self.changed(graded.rolled))
        if graded.game == "vampire":
            return max(0, number)
        if rolled.total == grades.FUMBLE:
            return rolled.total
        if graded.game == "savage":
            return grades.savage_grade(number, graded.goal)
        return (
            rolled.total if rolled.total == grades.CRITICAL else grades.cthulhu_success(number, graded.goal)
        )

    @property
    def totals(self) -> list[int]:
        return list(map(self.total_of, self.rolls))
