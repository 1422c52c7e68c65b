import os
import subprocess
import sys

import pytest

WEAPON = ("--pb", 22, "--lb", 8, "--level", 2)


def test_roll(qdr):
    assert qdr("roll", "--dice", "5,4,4", "shrun4(1d6,3,5,6,1)") == "[5!,4,4] = 1"
    answer = qdr("roll", "--json", "--var", "lvl=2", "--dice", "3,4", "--", "-(LVL)d6")
    assert answer == {"total": -7, "text": "-[3,4]", "dice": [3, 4], "notes": []}
    assert qdr("roll", "--dice", "-1,0", "2dF") == "[-1,0] = -1"
    assert qdr("roll", "--seed", 1, "50d6") == qdr("roll", "--seed", 1, "50d6") != qdr("roll", "50d6")


def test_odds(qdr):
    answer = qdr("odds", "--json", "shrun4(1d6,3,5,7,1)")
    assert answer.pop("odds") == pytest.approx({"0": 8 / 27, "1": 12 / 27, "2": 6 / 27, "3": 1 / 27})
    assert answer.pop("notes") == []
    assert answer == pytest.approx({"mean": 1, "rest": 0, "glitch": 16 / 216, "critical_glitch": 10 / 216})
    assert "glitch" not in qdr("odds", "--json", "shrun4(1d6,3,5,7,1)+1")


def test_2d6(qdr):
    def ask(*words):
        return qdr("2d6", *words, "--json")

    assert ask("skill", "--skill", 3, "--attribute", 4, "--situation", -1, "--dice", "4,5") == {
        "modifier": -5,
        "successes": 3,
    }
    resist = ("resist", "--body", 4, "--armor", 5, "--against", 3)
    assert ask(*resist, "--damage", "9m", "--dice", "4,4") == {"modifier": -2, "successes": 1, "level": "S"}
    assert ask(*resist, "--damage", "(STR+2)L", "--strength", 2, "--dice", "4,4")["level"] is None
    drain = ("drain", "--skill", 5, "--willpower", 6, "--dice", "1,3", "--force", 5)
    assert ask(*drain, "--drain", "+1(DL+1)", "--damage-level", "m") == {
        "modifier": -3,
        "successes": 2,
        "level": "M",
    }
    assert ask(*drain, "--drain", "-1(D)")["level"] == "S"


def test_shot_and_plan(qdr):
    assert qdr("shot", "--aim", "30,0", *WEAPON, "--dice", "7,6,3,5", "--json") == {
        "ds": 3,
        "eb": 5,
        "short": 3,
        "x": -0.8,
        "y": 27,
    }
    plan = qdr("plan", "--target", 25, "--radius", 5, *WEAPON, "--json")
    assert plan == pytest.approx({"aim": 25, "chance": 0.7152, "best_aim": 28, "best_chance": 0.837})


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((), "COMMAND"),
        (("roll", "1d20,2d6"), "character 5"),
        (("roll", "1,000+1d6"), "character 2"),
        (("roll", "--dice", "1", "6/(1d2-1)"), "At character"),
        (("shot", "--aim", "1,000", *WEAPON), "1000 or 1.000"),
        (("roll", "2+"), "character 2"),
        (("roll", "--dice", "1,2", "1d6"), "Too many"),
        (("roll", "--var", "lvl", "1"), "lvl=4"),
        (("roll", "--seed", "1", "--dice", "1", "1d6"), "not allowed"),
        (("odds", "1d1000000000"), "500 MB"),
        (("shot", "--aim", "0", *WEAPON), "0.1 to 100000"),
        (("2d6", "drain", "--skill", 1, "--willpower", 1, "--drain", "(M)"), "Force"),
        (("import", "nowhere.json"), "cannot be read"),
        (("export", "out.json", "--group", "Nobody"), "no group"),
        (("log", "--last", "-1"), "from 0"),
    ],
)
def test_bad_input_is_one_line_and_status_2(qdr, words, cause):
    assert cause in qdr(*words, fails=True)


def test_reading_an_empty_library_creates_nothing(qdr, home):
    qdr("roll", "1d6")
    assert qdr("presets", "--json") == qdr("log", "--json") == []
    assert not home.exists()


def test_it_prints_utf8_anywhere_and_never_loads_qt():
    code = (
        "import sys; from qdr_desktop.cli import main; main(sys.argv[1:]); sys.exit('PySide6' in sys.modules)"
    )
    words = [sys.executable, "-c", code, "roll", "--dice", "1,1,6,3", "shrun4(1d6,3,5,6,1)"]
    printed = subprocess.run(
        words, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True
    )
    assert printed.stdout.decode().strip() == "[1,1,6!»3≡G] = 1"
