"""Functions whose results speak in a game's own words.

Vampire: The Masquerade, fifth edition, is by Kenneth Hite and others (White Wolf).
"""

from collections.abc import Sequence

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.formula import grades
from qdr_desktop.formula.functions.base import (
    Function,
    Thrown,
    listed,
    plain_die,
    pool_size,
    with_hits_marked,
)
from qdr_desktop.formula.outcome import Graded, Remark
from qdr_desktop.formula.pools.compare import Compare
from qdr_desktop.formula.pools.dice import Exploding, Plain
from qdr_desktop.i18n import N_, _
from qdr_desktop.odds.arithmetic import add, given, greater, repeated
from qdr_desktop.odds.budget import PYTHON_STEP, charge
from qdr_desktop.odds.distribution import Distribution, Number
from qdr_desktop.rules.report import Throw


def _acing(sides: int) -> Exploding:
    return Exploding(Plain(plain_die(1, sides)), Compare(">=", sides))


_WILD_DIE = _acing(6)


class Savage(Function):
    signature, example = "savage(sides[, modifier[, target]])", "savage(8)"
    title, keywords = N_("Trait roll with a Wild Die"), N_("raise ace snake eyes SWADE Deadlands")
    game, graded_as = "Savage Worlds", "savage"
    help = N_(
        "A die of `sides` and a d6, both exploding. The better, plus `modifier`, goes against `target` (4): "
        "0 fails, 1 succeeds, and each raise is one more. Two 1s are −1."
    )
    bounded = False

    def __init__(self, sides: int, modifier: int = 0, target: int = 4) -> None:
        if sides < 2:
            raise InputError(_("The trait die needs at least 2 sides, not {sides}.").format(sides=sides))
        self._trait, self._sides, self._modifier, self._target = _acing(sides), sides, modifier, target

    def _grade(self, better: int) -> int:
        return grades.FUMBLE if better == 1 else grades.savage_grade(better + self._modifier, self._target)

    def roll(self, dice: Dice) -> Thrown:
        chains = [self._trait.throw_chain(dice), _WILD_DIE.throw_chain(dice)]
        better = max(chains, key=lambda chain: sum(face.value for face in chain))
        total = sum(face.value for face in better)
        throws, words = [], []
        for chain in chains:
            throws += [Throw(face.value, extra=face.extra, dropped=chain is not better) for face in chain]
            words.append("»".join(str(face.value) for face in chain) + ("!" if chain is better else ""))
        text = listed(words, f"={total + self._modifier}" if self._modifier else "")
        graded = Graded("savage", total + self._modifier, self._target)
        return Thrown(self._grade(total), text, throws, graded=graded)

    def odds(self) -> Distribution:
        return greater(self._trait.odds(), _WILD_DIE.odds()).mapped(self._grade)

    def bounds(self) -> Sequence[Number]:
        return grades.FUMBLE, self._grade(max(self._sides, 6))


class Cthulhu(Function):
    signature, example = "coc(skill[, bonus])", "coc(60)"
    title, keywords = N_("Skill roll with grades of success"), N_("d100 percentile hard extreme penalty die")
    game, graded_as = "Call of Cthulhu", "coc"
    help = N_(
        "A d100 against `skill`: 0 fails, 1 is a regular success, 2 hard, 3 extreme, 4 critical, and −1 a "
        "fumble. `bonus` is the number of bonus dice, or below 0 of penalty dice."
    )

    def __init__(self, skill: int, bonus: int = 0) -> None:
        self._skill, self._extra_dice, self._keeps_lowest = skill, pool_size(abs(bonus)), bonus > 0

    @staticmethod
    def _read(tens: int, units: int) -> int:
        """Returns the percentile roll. Each die shows 0 to 9, and two zeros are 100."""
        return 10 * tens + units or 100

    def roll(self, dice: Dice) -> Thrown:
        rolls = [dice.roll(100)]
        rolls += [self._read(dice.roll(10) % 10, rolls[0] % 10) for _die in range(self._extra_dice)]
        roll = min(rolls) if self._keeps_lowest else max(rolls)
        kept = rolls.index(roll)
        throws = [Throw(value, dropped=index != kept) for index, value in enumerate(rolls)]
        text = listed(f"{t.value}{'!' if self._extra_dice and not t.dropped else ''}" for t in throws)
        graded = Graded("coc", roll, self._skill)
        return Thrown(grades.cthulhu_grade(roll, self._skill), text, throws, graded=graded)

    def odds(self) -> Distribution:
        charge(400 * PYTHON_STEP)
        dice, pairs = 1 + self._extra_dice, []
        for units in range(10):
            rolls = sorted((self._read(tens, units) for tens in range(10)), reverse=self._keeps_lowest)
            # A roll is kept if no tens die shows one that is later in this order.
            for place, roll in enumerate(rolls):
                chance = ((place + 1) / 10) ** dice - (place / 10) ** dice
                pairs.append((grades.cthulhu_grade(roll, self._skill), chance / 10))
        return Distribution.of(pairs)

    def bounds(self) -> Sequence[Number]:
        return grades.FUMBLE, grades.CRITICAL


def _worth_of_tens(tens: int) -> int:
    return tens + 2 * (tens // 2)


class Vampire(Function):
    signature, example = "vampire(pool[, hunger])", "vampire(6,2)"
    title, keywords = N_("Successes with Hunger dice"), N_("V5 Masquerade messy critical bestial failure")
    game, graded_as = "Vampire 5", "vampire"
    help = N_(
        "Ten-sided dice, a success from 6, and 2 more for each pair of 10s. The last `hunger` of them are "
        "Hunger dice, which make a critical messy and a failure bestial."
    )

    def __init__(self, size: int, hunger: int = 0) -> None:
        self._size = pool_size(size)
        self._hunger = min(max(0, hunger), self._size)

    def roll(self, dice: Dice) -> Thrown:
        faces = [dice.roll(10) for _die in range(self._size)]
        plain = self._size - self._hunger
        hungry, tens = faces[plain:], faces.count(10)
        successes = sum(6 <= face < 10 for face in faces) + _worth_of_tens(tens)
        remarks: list[Remark] = []
        if tens >= 2:
            remarks.append("messy_critical" if 10 in hungry else "critical")
        if 1 in hungry:
            remarks.append("bestial_if_failed" if successes else "bestial_failure")
        throws = [Throw(face, face >= 6, face == 1 and index >= plain) for index, face in enumerate(faces)]
        words = with_hits_marked(throws)
        text = listed(words[:plain], f"|{','.join(words[plain:])}" if hungry else "")
        graded = Graded("vampire", successes, hunger=self._hunger)
        return Thrown(successes, text, throws, remarks=tuple(remarks), graded=graded)

    def odds(self) -> Distribution:
        other_die = Distribution.of([(0, 5 / 9), (1, 4 / 9)])

        def with_tens(tens: int) -> Distribution:
            return add(repeated(other_die, self._size - tens), Distribution.constant(_worth_of_tens(tens)))

        return given([repeated(Distribution.of([(0, 0.9), (1, 0.1)]), self._size)], with_tens)

    def messy_odds(self) -> Distribution:
        """1 for a messy critical: a 10 on a Hunger die, which is not the only 10."""
        lone_ten = self._hunger * 0.1 * 0.9 ** (self._size - 1)
        messy = 1 - 0.9**self._hunger - lone_ten if self._size > 1 else 0
        return Distribution.of([(0, 1 - messy), (1, messy)])

    def bestial_odds(self) -> Distribution:
        """1 for a 1 on a Hunger die, which makes a failure bestial."""
        return Distribution.of([(0, 0.9**self._hunger), (1, 1 - 0.9**self._hunger)])

    def bounds(self) -> Sequence[Number]:
        return 0, _worth_of_tens(self._size)
