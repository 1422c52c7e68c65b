import os
import statistics
import subprocess
import sys
import time
import timeit

import icepool

from qdr_desktop.dice import Dice
from qdr_desktop.formula.language import read
from qdr_desktop.odds.budget import Budget
from tests.benchmarks.timing import median_time, ms, show
from tests.support.common import ROOT

_DEPTH = 12  # icepool's tail is then about as long as ours
_ROLLS, _RUNS, _TURNS = 500, 5, 11


def _shadowrun_die(depth):
    """Hits, and 2 × failures − dice, for one d6 under the Rule of Six."""
    faces = [icepool.Vector((int(face >= 5), 1 if face == 1 else -1)) for face in range(1, 7)]
    return icepool.Die(
        [*faces[:5], faces[5] + icepool.Again], again_depth=depth, again_end=icepool.Vector((0, 0))
    )


def _glitches():
    both = 12 @ _shadowrun_die(16)
    return both.marginals[0], both.marginals[1].probability(">=", 0)


_PEER = {
    "200d6": lambda: 200 @ icepool.Die(range(1, 7)),
    "100d100": lambda: 100 @ icepool.Die(range(1, 101)),
    "rak(1d20,50,25)": lambda: icepool.Die(range(1, 21)).highest(50, 25),
    "rak(expup(1d10),10,5)": lambda: icepool.Die(range(1, 11)).explode(depth=_DEPTH).highest(10, 5),
    "20d6!": lambda: 20 @ icepool.Die(range(1, 7)).explode(depth=16),
    "nwod(30,8)": lambda: 30 @ icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=_DEPTH),
    "100d6ro<=2": lambda: 100 @ icepool.Die(range(1, 7)).reroll([1, 2], depth=1),
    "100d10>=6f1": lambda: 100 @ icepool.Die([-1, 0, 0, 0, 0, 1, 1, 1, 1, 1]),
    "10d6!kh5": lambda: icepool.Die(range(1, 7)).explode(depth=16).highest(10, 5),
    "10d10xkh5": lambda: icepool.Die(range(1, 11)).explode_to_pool(10, depth=_DEPTH).highest(5).sum(),
}


def _compare(text, peer):
    def ours(_):
        with Budget():
            read(text).odds()

    ours(0)
    theirs, mine = (
        median_time(lambda _: peer(), 1),
        median_time(ours, 9),
    )  # icepool keeps answers, so it runs once
    show(text, theirs / mine, ms(mine, theirs))
    return theirs / mine


def measure_odds():
    """how many times faster than icepool"""
    ratios = [_compare(text, peer) for text, peer in _PEER.items()]
    show("geometric mean of those", statistics.geometric_mean(ratios), "")
    _compare("shrun4(1d6,12,5,6,1)", _glitches)


def _d20_seconds(text, folder):
    roll = f"lambda: str(d20.roll({text!r}))"
    runs = f"timeit.repeat({roll}, number={_ROLLS}, repeat={_RUNS}, timer=time.process_time)"
    code = f"import d20, time, timeit; print(min({runs}))"
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return float(subprocess.check_output([sys.executable, "-W", "ignore", "-c", code], env=environment))


def _our_seconds(text):
    return min(
        timeit.repeat(
            lambda: read(text).roll(Dice()).text, number=_ROLLS, repeat=_RUNS, timer=time.process_time
        )
    )


def measure_rolls():
    """rolls a second with their text, against the d20 package"""
    # d20 needs an old lark under the same name as ours, so it lives in a folder and a process of its own.
    folder, uv = ROOT / ".tools/d20", next((ROOT / ".tools/uv").glob("*/uv*"))
    subprocess.run(
        [
            uv.with_name("uv"),
            "pip",
            "install",
            "-q",
            "--python",
            sys.executable,
            "--target",
            folder,
            "d20==1.1.2",
        ],
        check=True,
    )
    for text in ("1d20+5", "4d6kh3", "3d6!", "100d6", "2d6ro1", "8d6mi2", "1d20+5 >= 15"):
        theirs = text.replace("!", "e6")
        # Turn by turn, because the machine's speed drifts more in a run than within a turn.
        turns = [(_d20_seconds(theirs, folder), _our_seconds(text)) for _ in range(_TURNS)]
        peer, mine = map(statistics.median, zip(*turns, strict=True))
        ratio = statistics.median(one / other for one, other in turns)
        show(text, ratio, f"{_ROLLS / mine:,.0f} against {_ROLLS / peer:,.0f}")
