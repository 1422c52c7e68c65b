from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from qdr_desktop.rules.sr4.pools.odds import odds
from qdr_desktop.rules.sr4.pools.setup import Setup, Sr4Test
from tests.benchmarks.timing import FRAME, median_time, ms, open_window, scratch_folder, settle, show


def timed(window, what, action, repeats=60):
    seconds = median_time(lambda number: (action(number), settle(window)), repeats)
    show(what, seconds / FRAME, ms(seconds))


def retype_last_digit(field, digits):
    def action(number):
        field.setSelection(len(field.text()) - 1, 1)
        QTest.keyClick(field, digits[number % len(digits)])

    return action


def drag(window, canvas, what):
    grip = next(rect for label, rect in canvas.drawing.sketch.labels if label.owner.endswith(what)).center()
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=grip)
    roll = "open" if window.view().model.value.open_roll else "closed"
    timed(
        window,
        f"Ballistic Shot: drag the {what}, {roll} roll",
        lambda n: QTest.mouseMove(canvas, grip + QPoint(n % 40, n + 2)),
    )
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=grip)
    window.workspace.history.undo()
    settle(window)


def measure():
    """from the event to the repaint with new odds, in frames of 1/60 s, medians of 60"""
    cases = (
        ("sr4", {"pool": 99, "threshold": 30}, "pool", "SR4 Pool, 99 dice"),
        ("2d6", {"selected": ("weapons", 0)}, "quickness", "2D6 Sheet, an attack"),
        ("shot", {}, "target", "Ballistic Shot"),
        ("formula", {"formula": "100d6"}, "formula", "Formula, 100d6"),
    )
    with scratch_folder() as folder, open_window(folder) as window:
        window.workspace.set_look(animation=False)  # its later frames are not part of the wait
        for kind, fields, key, title in cases:
            window.go_to(kind)
            view = window.view()
            view.model.edit("", **fields)
            settle(window)
            timed(window, f"{title}: keystroke", retype_last_digit(view.form[key], "896"))
            timed(window, f"{title}: roll", lambda _, view=view: QTest.keyClick(view, Qt.Key.Key_Return))
        window.go_to("shot")
        view = window.view()
        view.model.clear_impacts()
        for open_roll in (False, True):
            view.model.edit("", aim=25.0, open_roll=open_roll)
            settle(window)
            for what in ("aim", "target"):
                drag(window, view.canvas, what)
    seconds = median_time(lambda _: odds(Setup(Sr4Test(100, threshold=30, edge_before=True))), 30)
    show("SR4 odds and advice alone, 100 dice with Edge", seconds / FRAME, ms(seconds))
