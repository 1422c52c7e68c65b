import gc
from contextlib import closing

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qdr_desktop.storage.database.database import Database
from qdr_desktop.storage.exchange.importing import import_into
from qdr_desktop.storage.exchange.transfer import Export, ExportedGroup, ExportedPreset
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.log.log import Log
from tests.benchmarks.start_up import start
from tests.benchmarks.timing import median_time, megabytes, ms, open_window, scratch_folder, settle, show


def _roll(window):
    QTest.keyClick(window.view(), Qt.Key.Key_Return)
    settle(window)


def _big_pool(window, dice):
    window.view().model.set("pool", dice)
    return median_time(lambda _: _roll(window), 9)


def _many_presets(window, count):
    presets = [ExportedPreset(f"Skill {n}", "sr4", {}) for n in range(50)]
    export = Export([ExportedGroup(f"Runner {n}", Contents(), presets) for n in range(count // 50)])
    window.workspace.library.perform("", lambda library: import_into(library, export))

    def save_and_search(number):
        window.view().model.save("Runner 1", f"Saved {number}")
        window.presets.search.setText("skill 49")
        settle(window)

    return median_time(save_and_search, 9)


def _many_impacts(window, count):
    window.go_to("shot")
    for _ in range(count):
        window.view().model.roll()
    return median_time(lambda _: _roll(window), 9)


def measure_growth():
    """the cost at ten times the size; up to 10 is no faster than the work"""
    cases = (
        ("roll 10,000 dice", _big_pool, 10_000),
        ("save and search among 5,000 presets", _many_presets, 5000),
        ("fire among 1,000 impacts", _many_impacts, 1000),
    )
    for what, case, size in cases:
        times = []
        for each in (size, size // 10):
            with scratch_folder() as folder, open_window(folder) as window:
                times.append(case(window, each))
        show(what, times[0] / times[1], ms(*times))


def measure_many_rolls():
    """after 10,000 more rolls, against after the first 2,000"""
    with scratch_folder() as folder, open_window(folder) as window:
        found = []
        for rolls in (2000, 10_000):
            for kind in ("sr4", "2d6", "shot", "formula"):
                window.go_to(kind)
                for _ in range(rolls // 4):
                    _roll(window)
            gc.collect()
            found.insert(0, (len(QApplication.allWidgets()), megabytes()))
    (widgets, memory), (first_widgets, first_memory) = found
    show("widgets", widgets / first_widgets, f"{widgets} against {first_widgets}")
    show("memory", memory / first_memory, f"{memory:.0f} MB against {first_memory:.0f} MB")


def _fill_log(folder, count):
    with open_window(folder) as window:
        for _ in range(20):
            window.view().model.roll()
    with closing(Database.open(folder)) as database, database.transaction():
        log = Log(database)
        entries = list(log.oldest_first())
        for number in range(count - len(entries)):
            log.put(replace(entries[number % 20], id=0))


def _use_log(window):
    bar, log = window.log.list.verticalScrollBar(), window.workspace.log

    def scroll(number):
        bar.setValue(bar.maximum() if number % 2 else 0)
        settle(window)

    def type_filter(word, number):
        window.log.filter.setText(word + " " * (number % 2))
        QApplication.processEvents()

    def search_all(number):
        type_filter("absent", number)
        while log.searching:
            QApplication.processEvents()

    steps = {
        "scroll": scroll,
        "filter: keystroke": lambda n: type_filter("hit", n),
        "filter: end of a search with no match": search_all,
    }
    return {name: median_time(step, 11) for name, step in steps.items()}


def measure_log():
    """with a long log, against one of 100 entries"""
    found = {}
    for count in (100, 100_000, 1_000_000):
        with scratch_folder() as folder:
            _fill_log(folder, count)
            found[count] = {"start": sorted(start(folder)[0] for _ in range(5))[2]}
            with open_window(folder) as window:
                found[count] |= _use_log(window)
        for name, seconds in found[count].items() if count > 100 else ():
            show(f"{count:,} entries, {name}", seconds / found[100][name], ms(seconds, found[100][name]))
