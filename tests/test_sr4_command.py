"""qdr sr4."""

import json

import pytest

from qdr_desktop.cli import main

ATTACK = "attack --pool 4 --damage 5P --ap=-1 --defence 2 --body 1 --armor 8"
SPELL = "spell --pool 7 --force 5 --magic 5 --resist 2 --drain (F/2) --drain-pool 2"


@pytest.fixture
def answer(capsys):
    def run(line):
        assert main(["sr4", *line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("--pool 3 --dice 5,6,2", (2, 2, False, False)),
        ("--pool 4 --threshold 2 --dice 1,1,3,4", (0, -2, True, True)),
        ("--pool 2 --against 3 --dice 6,1,5,5,5", (1, -2, True, False)),
        ("--pool 2 --edge 1 --dice 6,5,2,2", (2, 2, False, False)),
        ("--pool 0 --edge 2 --dice 6,2", (1, 1, False, False)),
    ],
)
def test_a_test(answer, line, expected):
    keys = ("hits", "net_hits", "glitch", "critical_glitch")
    assert answer(f"test {line}") == dict(zip(keys, expected, strict=True))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("--dice 5,5,5,5,5,2,5,5,5,2,2,2,2,2", (4, 1, 8, "P", 8, 5)),
        ("--burst long --dice 5,5,5,2,5,2,2,2,2,2,2,2,2,2", (3, 1, 12, "S", 8, 12)),
        ("--burst short --wide --dice 5,2,2,2,5,5,5,5,5,5,5,5", (1, 0, 6, "S", 8, 0)),
        ("--dice 5,2,2,2,5,2", (1, 1, None, None, None, 0)),
        ("--dice 2,2,2,2,5,2", (0, 1, None, None, None, 0)),
        ("--hardened --burst full --dice 5,5,2,2,2,2", (2, 0, None, None, None, 0)),
    ],
)
def test_an_attack(answer, line, expected):
    keys = ("hits", "defence_hits", "dv", "type", "resist_pool", "boxes")
    assert answer(f"{ATTACK} {line}") == dict(zip(keys, expected, strict=True))


def test_a_spell(answer):
    cast = answer(f"{SPELL} --dice 5,5,5,5,5,5,5,5,5,5,2")
    assert cast == {"hits": 5, "boxes": 8, "type": "P", "drain": 1, "drain_type": "S"}
    cast = answer(f"{SPELL} --force 6 --stun --dice 2,2,2,2,2,2,2,2,2,2,2")
    assert cast == {"hits": 0, "boxes": 0, "type": "S", "drain": 3, "drain_type": "P"}


def test_odds(answer):
    odds = answer("attack --odds --pool 12 --damage 5p --ap -1 --defence 4 --body 4 --armor 8")
    found = (odds["miss"], sum(odds["stun"].values()), sum(odds["physical"].values()), odds["mean"])
    assert found == pytest.approx((0.123121, 0.322007, 0.527045, 3.898624), abs=5e-7)
    spell = answer(f"{SPELL} --odds")
    assert spell["drain"] == pytest.approx({"0": 1 / 9, "1": 4 / 9, "2": 4 / 9})
    assert (list(spell["physical"]), spell["stun"]) == (["6", "7", "8", "9", "10"], {})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{ATTACK} --damage Grenade", "--damage"),
        (f"{ATTACK} --damage (STR/2)S", "--damage"),
        (f"{ATTACK} --ap much", "--ap"),
        (f"{ATTACK} --wide", "--burst"),
        (f"{ATTACK} --pool 501", "500"),
        (f"{ATTACK} --dice 5", "Too few"),
        (f"{ATTACK} --odds --seed 1", "rolls nothing"),
        (f"{SPELL} --force 11", "the most is 10"),
        (f"{SPELL} --drain 3S", "--drain"),
        ("test --pool 3 --threshold 1 --against 2", "not both"),
    ],
)
def test_bad_input_gets_one_line(capsys, line, cause):
    assert main(["sr4", *line.split()]) == 2
    error = capsys.readouterr().err
    assert cause in error and error.count("\n") == 1


def test_the_attackers_hits_may_be_given(answer, qdr):
    line = "attack --hits 4 --damage 5P --ap=-1 --defence 2 --body 1 --armor 8"
    rolled = answer(f"{line} --dice 5,2,5,5,5,2,2,2,2,2")
    assert rolled == {"hits": 4, "defence_hits": 1, "dv": 8, "type": "P", "resist_pool": 8, "boxes": 5}
    assert answer(line.replace("--hits 4", "--hits 1") + " --odds")["miss"] == pytest.approx(1 - (2 / 3) ** 2)
    for wrong in (f"{line} --pool 4", line.replace("--hits 4", "")):
        assert "either --pool or --hits" in qdr("sr4", *wrong.split(), fails=True)
