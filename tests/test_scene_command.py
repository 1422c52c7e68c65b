import json

import pytest

from qdr_desktop.cli import main

WEAPON = ["scene", "--radius", "5", "--pb", "22", "--lb", "8", "--level", "2"]
GANG = ["--enemy=-2.1,24.3", "--enemy", "1.2, 26.4", "--enemy=4,3;25,2", "--friend", "-3.2,19.1"]


def answer(capsys, *flags):
    assert main([*WEAPON, *flags, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_worked_scene(capsys):
    flags = [*GANG, "--wall=-6.05,22.2,6.1,22.35"]
    found = answer(capsys, *flags, "--aim", "25", "--bearing", "0")
    assert found["enemies"] == pytest.approx([0.5490, 0.5431, 0.4085])
    assert (found["friends"], found["score"]) == (pytest.approx([0.2701]), pytest.approx(1.2305))
    assert found["best_score"] >= 2.1696 - 1e-12
    again = answer(capsys, *flags, f"--aim={found['best_aim']}", f"--bearing={found['best_bearing']}")
    assert again["score"] == pytest.approx(found["best_score"])


def test_the_aim_defaults_to_the_first_enemy(capsys):
    assert answer(capsys, "--enemy=-15,20", "--enemy=0,90")["enemies"] == pytest.approx([0.7152, 0])


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "--enemy"),
        (["--enemy=1"], "takes X,Y"),
        (["--enemy=1,nan"], "must be a number"),
        (["--enemy=1,2", "--wall=1,2,3"], "takes X1,Y1,X2,Y2"),
        (["--enemy=1,2"] * 201, "at most 200 tokens"),
        (["--enemy=1,2", *["--wall=1,2,3,4"] * 5001], "at most 5,000 walls"),
    ],
)
def test_bad_input_gets_one_line(capsys, flags, words):
    assert main([*WEAPON, *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
