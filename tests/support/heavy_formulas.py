"""Random formulas that are meant to be costly, from every part of the grammar.

`python -m tests.support.heavy_formulas SEED SECONDS` times their odds, and lists those that
cost more than is charged.
"""

import random
import sys
import time
from contextlib import suppress

from qdr_desktop.errors import QdrError
from qdr_desktop.formula.functions.registry import FUNCTIONS
from qdr_desktop.formula.language import read
from qdr_desktop.odds.budget import Budget


def _size(chance, most):
    return round(most ** chance.random())


def _point(chance, sides):
    return (
        f"{chance.choice(['>=', '>=', '<=', '=', '<>'])}{chance.choice([1, sides, chance.randint(1, sides)])}"
    )


def _total(chance, count, sides):
    few = [_size(chance, count), _size(chance, count)]
    keep = chance.choice(["", "", "kh{0}", "kl{0}", "dl{0}", "dh{0}", "dh{0}dl{1}"]).format(*few)
    return keep + chance.choice(["", "", f"cs{_point(chance, sides)}", f"cs>={sides}f1"])


def _dice(chance, depth):
    count, sides = (
        _size(chance, chance.choice([30, 300, 10_000])),
        1 + _size(chance, chance.choice([20, 20, 1000, 10**6])),
    )
    faces = chance.choice(
        [sides] * 6 + [f"{{0,1..{sides},{sides * 7}}}", f"({heavy(chance, depth - 1)})" if depth else "F"]
    )
    number = f"({heavy(chance, depth - 1)})" if depth and chance.random() < 0.2 else count
    reroll = chance.choice(["", "", "", "ro1", f"rr{_point(chance, sides)}"])
    explosion = chance.choice(
        ["", "", "min2", "x", "xo", "!!", "!p", f"x{_point(chance, sides)}", f"xo{_point(chance, sides)}"]
    )
    return f"{number}d{faces}{reroll}{explosion}{_total(chance, count, sides)}"


def _call(chance, depth):
    name, function = chance.choice(sorted(FUNCTIONS.items()))
    arguments = []
    for parameter in function.parameters()[: chance.randint(function.required(), len(function.parameters()))]:
        if parameter in ("roll", "next", "a", "x", "c") or chance.random() < 0.15:
            arguments.append(chance.choice([f"1d{1 + _size(chance, 1000)}", heavy(chance, depth - 1)]))
        else:
            arguments.append(str(_size(chance, chance.choice([10, 100, 10_000]))))
    return f"{name}({','.join(arguments)})"


def heavy(chance, depth=2):
    kind = chance.choice(["dice", "dice", "call", "call", "operator", "group"]) if depth > 0 else "dice"
    if kind == "dice":
        return _dice(chance, max(0, depth))
    if kind == "call":
        return _call(chance, depth)
    parts = [
        heavy(chance, depth - chance.choice([1, 2]))
        for _part in range(2 if kind == "operator" else 1 + _size(chance, 12))
    ]
    if kind == "group":
        return f"{{{','.join(parts)}}}{_total(chance, len(parts), 6)}"
    return f"({chance.choice(['+', '-', '*', '/', '/7+', ' >= ']).join(parts)})"


def charged_seconds(text, allowed):
    """Works out the odds until they are answered or refused."""
    with Budget(allowed) as budget, suppress(QdrError):
        read(text).odds()
    return budget.spent / 1e9


def main(seed, seconds, allowed=2.2):
    chance, tried, slowest = random.Random(seed), 0, 0.0
    charged_seconds("2d6", allowed)
    while time.process_time() < seconds:
        text, start = heavy(chance, chance.choice([0, 1, 1, 2])), time.process_time()
        charged = charged_seconds(text, allowed)
        taken = time.process_time() - start
        tried, slowest = tried + 1, max(slowest, taken)
        if taken > 0.06 + 1.3 * charged:
            print(f"{taken:.2f} s, charged {charged:.2f}: {text}", flush=True)
    print(f"{tried} formulas, the slowest in {slowest:.2f} s of CPU time")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
