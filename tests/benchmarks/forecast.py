import time
import tracemalloc

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest

from qdr_desktop.rules.fight.events import Applied
from qdr_desktop.rules.fight.forecast.forecast import Forecast, tactics_for
from qdr_desktop.rules.sr4.characters import templates
from tests.benchmarks.responsiveness import retype_last_digit, timed
from tests.benchmarks.timing import ms, open_window, scratch_folder, show
from tests.support.fights import empty, join

RUNNERS = (templates.samurai, templates.magician, templates.soldier, templates.samurai)


def _fight(runners, guards):
    fight = empty()
    for place in range(runners):
        fight = join(fight, "Runner", RUNNERS[place % len(RUNNERS)](), "runners")
    return join(fight, "Guard", templates.guard(), size=guards)


def _played(fight, fights):
    """The seconds that it takes, and the attacks in it."""
    start, attacks = time.perf_counter(), 0

    def count(_fight, events):
        nonlocal attacks
        attacks += sum(1 for each in events if isinstance(each, Applied) and each.outcome.sr4.harms)

    forecast = Forecast(tactics_for(fight, 10), seed=1)
    for _ in range(fights):
        forecast.play_one(count)
    return time.perf_counter() - start, attacks


def _kept_after(fights):
    tracemalloc.start()
    forecast = Forecast(tactics_for(_fight(4, 6), 10), seed=1)
    for _ in range(fights):
        forecast.play_one(lambda *_step: None)
    kept, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept


def _until(is_done):
    start = time.perf_counter()
    loop = QEventLoop()
    timer = QTimer(interval=5)
    timer.timeout.connect(lambda: is_done() and loop.quit())
    timer.start()
    loop.exec()
    return time.perf_counter() - start


def _in_the_window(window):
    window.go_to("fight")
    view = window.view()
    view.model.load(_fight(4, 6).state, None)
    QTest.qWait(300)
    start = time.perf_counter()
    view.show_forecast()
    model = view.forecast.model
    _until(lambda: model.progress.figures)
    first = time.perf_counter() - start
    show("4 against 6: a first figure, against 300 ms", first / 0.3, ms(first))
    model.start()
    seconds = _until(
        lambda: not model.is_running or (not model.is_stale and model.progress.figures.fights >= 1000)
    )
    show("4 against 6: 1,000 fights and a first chart, against 5 s", seconds / 5, ms(seconds))
    model.start()
    window.go_to("sr4")
    window.activateWindow()
    timed(
        window, "a keystroke meanwhile, in frames", retype_last_digit(window.view().form["pool"], "120"), 30
    )
    view.model.load(_fight(100, 100).state, None)
    seconds = _until(lambda: not model.is_running)
    figures = model.progress.figures
    show(
        "200 combatants: its end, against 10 s",
        seconds / 10,
        f"{figures.fights} fights, ±{figures.margin:.0%}",
    )


def measure():
    """the forecast of ready-made runners against guards"""
    _played(_fight(4, 6), 1)
    (small, few), (large, many) = _played(_fight(4, 6), 1000), _played(_fight(10, 20), 200)
    show("4 against 6: 1,000 fights, against 5 s", small / 5, f"{ms(small)}, {few:,} attacks")
    show(
        "an attack of 10 against 20, against one of those",
        large / many / (small / few),
        ms(large / many, small / few),
    )
    show("memory kept after 1,000 fights, against 100", _kept_after(1000) / _kept_after(100), "")
    with scratch_folder() as folder, open_window(folder) as window:
        _in_the_window(window)
