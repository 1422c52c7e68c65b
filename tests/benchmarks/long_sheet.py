import statistics
import time

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qdr_desktop.rules.fight.commands import Join, RollInitiative
from qdr_desktop.rules.sr2d6.sheet import Sheet, Skill
from tests.benchmarks.responsiveness import retype_last_digit
from tests.benchmarks.responsiveness import timed as timed_in_frames
from tests.benchmarks.timing import FRAME, ms, open_window, scratch_folder, settle, show

SIZES = (200, 20)
TURNS = 7


def timed(window, action):
    start = time.perf_counter()
    action()
    settle(window)
    return time.perf_counter() - start


def one_turn(window, preset, other):
    workspace = window.workspace
    workspace.load(other)
    settle(window)
    times = {"loading": timed(window, lambda: workspace.load(preset))}
    for what, field, values in (
        ("a change of theme", "theme", ("dark", "light")),
        ("a change of text size", "large_text", (True, False)),
    ):
        times[what] = statistics.mean(
            timed(window, lambda look={field: value}: workspace.set_look(**look)) for value in values
        )
    window.view().page.tables["skills"].go_to(0, 1)
    QTest.keyClick(QApplication.focusWidget(), "1")
    settle(window)
    times["a key in a cell"] = timed(window, lambda: QTest.keyClick(QApplication.focusWidget(), "2"))
    window.view().model.revert()
    return times


def measure():
    """a 2D6 sheet with 200 skills against one with 20, by turns, medians of 7; then a fight, in frames"""
    with scratch_folder() as folder, open_window(folder) as window:
        window.go_to("2d6")
        window.activateWindow()
        tab, presets = window.view().model, {}
        for size in (*SIZES, 0):
            skills = tuple(Skill(f"Knowledge of subject {n}", 1 + n % 6) for n in range(size))
            tab.load(Sheet(f"{size} skills", skills=skills, selected=("skills", 0)), None)
            presets[size] = tab.save("Sheets", f"{size} skills")
        turns = [[one_turn(window, presets[size], presets[0]) for size in SIZES] for _ in range(TURNS)]
    for what in turns[0][0]:
        long, short = (statistics.median(turn[side][what] for turn in turns) for side in (0, 1))
        show(f"2D6 Sheet: {what}", long / short, f"{ms(long, short)}, {long / FRAME:.1f} frames")
    measure_fight()


def measure_fight():
    with scratch_folder() as folder, open_window(folder) as window:
        window.go_to("fight")
        view, fight = window.view(), window.view().model
        fight.new_fight("sr2d6")
        for side in ("runners", "opposition"):
            fight.add(Join(fight.game.newcomers()[:1], side, size=15))
        fight.send(RollInitiative())
        timed_in_frames(
            window, "2D6 fight of 30: keystroke", retype_last_digit(view.page.form["situation"], "123")
        )
