import statistics

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.benchmarks.timing import median_time, ms, open_window, scratch_folder, settle, show
from tests.support.stand_in import STALL, StandIn


def measure():
    """a roll while the chat's server stalls, against one with the chat off; by turns, medians of 60"""
    with StandIn() as server, scratch_folder() as folder, open_window(folder) as window:
        server.script.append(STALL)
        window.workspace.set_look(animation=False)
        setup, times = window.workspace.chat.setup, {True: [], False: []}
        setup.use(server.discord, "discord")

        def roll(_):
            QTest.keyClick(window.view(), Qt.Key.Key_Return)
            settle(window)

        for sending in (True, False) * 12:
            setup.edit(sending=sending)
            settle(window)
            times[sending].append(median_time(roll, 5))
    on, off = (statistics.median(times[sending]) for sending in (True, False))
    show("SR4 Pool: roll, sending", on / off, ms(on, off))
