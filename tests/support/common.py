"""What tests of any kind share: paths, typed dice, and odds by plain enumeration."""

from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import pytest

from qdr_desktop.dice import Dice, TypedDice

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
LANGUAGES = ("en", "de", "fr")


def shared(name):
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"../shared/{name} is not here")
    return path


def with_dice(play, *faces):
    dice = TypedDice(faces)
    result = play(dice)
    dice.finish()
    return result


class _NeedsFace(Exception):
    pass


class _Replay(Dice):
    def __init__(self, faces):
        super().__init__()
        self._faces = faces

    def _draw(self, low, high):
        if len(self.drawn) == len(self._faces):
            raise _NeedsFace(low, high)
        return self._faces[len(self.drawn)]


def enumerate_rolls(play, smallest=0.0):
    """Plays every sequence of faces. Gives each result's chance, and that of those too rare to play."""
    chances, cut, waiting = defaultdict(float), 0.0, [((), 1.0)]
    while waiting:
        faces, chance = waiting.pop()
        try:
            chances[play(_Replay(faces))] += chance
        except _NeedsFace as need:
            low, high = need.args
            if chance < smallest:
                cut += chance
            else:
                waiting += [((*faces, face), chance / (high - low + 1)) for face in range(low, high + 1)]
    return chances, cut


def assert_same_odds(computed, enumerated, cut):
    for value in {*computed, *enumerated}:
        assert -1e-10 <= computed.get(value, 0) - enumerated.get(value, 0) <= cut + 1e-10, value


@contextmanager
def files_capped_at(size):
    """No file of this process can be written past `size` bytes, as on a disk that is full."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def preset_named(workspace, name):
    return next(preset for preset in workspace.library.presets.values() if preset.name == name)
