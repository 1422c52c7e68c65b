"""The actions and the combatant that docs/reference/fight-engine.md adds, in a copy of the program."""

import os
import re
import shutil
import subprocess
import sys

from tests.support.common import ROOT

PAGE = (ROOT / "docs/reference/fight-engine.md").read_text(encoding="utf-8")
EVENING = """
from tests.support.fights import TARGET, gunner
from tests.support.fight_hands import Table


def test_it(player, open_workspace):
    table = Table(player)
    table.seat("A", gunner())
    table.seat("B", TARGET, in_library=True)
    player.keys("Ctrl+J")
    dialog = table.dialog()
    table.click_candidate(dialog, "Turret")
    player.click(dialog.sides["opposition"])
    player.activate()
    table.roll_at_table(attack="4", resist="2")
    player.keys("Return")
    assert [(track.filled, track.boxes) for track in table.combatant("Turret").tracks] == [(7, 12)]

    table.click_row("B")
    player.type(table.form["track/1"], "5")
    player.choose(table.form["action"], "Rally")
    player.type(table.form["option/rally_threshold"], "0")
    player.qtbot.waitUntil(lambda: not table.game.odds.busy)
    assert abs(table.game.odds.value.success - 5 / 9) < 1e-9  # two dice
    table.roll_at_table(attack="5 6")
    assert (table.headline, table.workspace.log.entry(0).name) == ("2 boxes healed", "A → B: Rally")
    assert open_workspace().tab("fight").shows_waiting
    player.type(table.page.rolls.figures[0].number, "3", "Return", "Return")
    assert table.combatant("B").condition.stun == 2
    player.keys("Ctrl+Z")
    assert table.combatant("B").condition.stun == 5


def test_two_rolls_and_a_status(player):
    table = Table(player)
    table.seat("A", gunner())
    table.seat("B", TARGET)
    player.choose(table.form["action"], "Intimidate")
    player.qtbot.waitUntil(lambda: not table.game.odds.busy)
    # Two dice must beat three: one hit against none, or two against at most one.
    assert abs(table.game.odds.value.success - (4 / 9 * 8 / 27 + 1 / 9 * 20 / 27)) < 1e-9
    table.roll_at_table(attack="2", nerve="0")
    assert table.headline == "Cowed for 2 turns"
    player.keys("Return")
    assert table.combatant("B").notes() == ("cowed, 2 turns",)
    assert table.combatant("B").ranged_defence().size == TARGET.reaction - 2
"""


def test_they_are_played_in_the_window(tmp_path):
    for folder in ("qdr_desktop", "resources", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("data", "test_*"))
    for path, code in re.findall(r"```python\n# ([\w/]+\.py)\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / "qdr_desktop" / path).write_text(code, encoding="utf-8")
    paths, lines = zip(*re.findall(r"# a line of (\S+)\n(.*)", PAGE), strict=True)
    (path,), line = set(paths), "\n".join(lines)
    registry = tmp_path / "qdr_desktop" / path
    start, end = registry.read_text(encoding="utf-8").split("\n)\nACTION_TYPES")
    imported = "from qdr_desktop.rules.sr4.fight.actions import intimidate, rally\n"
    registry.write_text(f"{imported}{start}\n{line}\n)\nACTION_TYPES{end}", encoding="utf-8")
    (tmp_path / "tests/widgets/test_it.py").write_text(EVENING, encoding="utf-8")
    folders = (str(tmp_path), os.environ.get("PYTHONPATH"))  # under Wine, that is where pytest is
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--import-mode=importlib", "tests/widgets/test_it.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, folders)), "PYTEST_QT_API": "pyside6"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert "2 passed" in done.stdout, done.stdout + done.stderr
