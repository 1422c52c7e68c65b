"""What several tests share."""

from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import pytest

from qdr_desktop.dice import Dice, TypedDice

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests/data"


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


def chummer_save(
    skills=(("Pistols", 4, 9, "Revolvers"), ("Archery", 0, 4, "")), name="Wren", extra="", edge=3
):
    """A made-up character in Chummer's layout."""
    scores = {"BOD": 5, "AGI": 5, "REA": 4, "STR": 3, "CHA": 3, "INT": 3, "LOG": 3, "WIL": 2}
    scores |= {"EDG": edge, "MAG": 1}
    attributes = "".join(
        f"<attribute><name>{n}</name><totalvalue>{v}</totalvalue></attribute>" for n, v in scores.items()
    )
    listed = "".join(
        f"<skill><name>{skill}</name><rating>{rating}</rating><attribute>AGI</attribute>"
        f"<spec>{speciality}</spec><totalvalue>{pool}</totalvalue></skill>"
        for skill, rating, pool, speciality in skills
    )
    return (
        f'<?xml version="1.0" encoding="utf-16"?>\n'
        f"<character><name>{name}</name><magenabled>False</magenabled>"
        f"<attributes>{attributes}</attributes><skills>{listed}</skills>{extra}</character>"
    )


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
