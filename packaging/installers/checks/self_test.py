"""Uses an installed copy through its keyboard, so that every lazily loaded library and resource is needed.

It saves a preset in the library that it finds, and leaves report.json, pictures and a PDF in a folder.
After a crash, crash.txt there says where each thread was. Its rolls go to the chat at the address that it
is given.
"""

import faulthandler
import json
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from installers.checks.completeness import inventory
from qdr_desktop import app
from qdr_desktop.assets import resource

PRESET = "Installed »≡ é"
_POOL = "11"
_ATTRIBUTES = "".join(
    f"<attribute><name>{name}</name><value>4</value></attribute>"
    for name in ("BOD", "AGI", "REA", "STR", "CHA", "INT", "LOG", "WIL", "EDG")
)
_CHARACTER = f"<character><name>Runner</name><attributes>{_ATTRIBUTES}</attributes></character>"


def _wait(what: str, until: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not until():
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        QApplication.processEvents()
        time.sleep(0.01)


def _enter(field: Any, text: str) -> None:
    field.selectAll()
    for key, letter in [*((0, letter) for letter in text), (Qt.Key.Key_Return, "")]:
        QApplication.sendEvent(
            field, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, letter)
        )


def _photograph(widget: QWidget, path: Path) -> None:
    settled = time.monotonic() + 0.4
    _wait("a pause", lambda: time.monotonic() > settled)
    widget.grab().save(str(path))


def _set_up_chat(window: Any, address: str) -> None:
    window.chat.click()
    dialog: Any = QApplication.activeModalWidget()
    dialog.address.setText(address)
    dialog.test.click()
    _wait("the chat's answer", lambda: dialog.success.text() or dialog.error.text())
    if dialog.error.text():
        raise ConnectionError(dialog.error.text())
    dialog.accept()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _leave_chat(workspace: Any) -> None:
    newest = workspace.log.entry(0)
    _wait("the last roll in the chat", lambda: workspace.chat.delivery(newest).state == "sent")
    workspace.chat.setup.use("", None)


def _tour(window: Any, folder: Path, chat_address: str) -> dict[str, object]:
    from PySide6.QtPrintSupport import QPrinter

    workspace = window.workspace
    workspace.services.wake()
    found: dict[str, object] = {"platform": QApplication.platformName()}
    _set_up_chat(window, chat_address)
    typed_before = []
    found["preset_was_there"] = any(preset.name == PRESET for preset in workspace.library.presets.values())
    has_odds: dict[str, Callable[[Any], object]] = {
        "sr4": lambda view: view.odds.chart.bars,
        "2d6": lambda view: view.odds.chart.bars,
        "shot": lambda view: view.odds.chance.figures,
        "formula": lambda view: view.model.odds.value and not view.model.odds.busy and view.odds.chart.bars,
    }
    for kind, text in (
        ("sr4", _POOL),
        ("2d6", "1"),
        ("shot", "26"),
        ("formula", "2d30000+rak(expup(1d10),5,3)"),
    ):
        window.go_to(kind)
        view = window.view()
        typed_before.append(view.first_field.text() == text)
        _enter(view.first_field, text)
        _wait(f"a result and odds in {kind}", lambda: view.model.report and has_odds[kind](view))  # noqa: B023
        _photograph(window, folder / f"{kind}.png")
    window.go_to("fight")
    window.view().roll()
    _wait("a result in the fight", lambda: window.view().model.report)
    _photograph(window, folder / "fight.png")
    window.go_to("formula")
    window.view().ask_to_save()
    _enter(window.view().findChild(QDialog).fields["Name"], PRESET)
    _wait("the preset", lambda: window.view().model.preset)
    window.view("2d6").save_pdf(folder / "sheet.pdf", "A4")
    window.view("shot").map.save_picture(folder / "map.svg")
    (folder / "runner.chum").write_text(_CHARACTER, encoding="utf-16")
    workspace.import_files([folder / "runner.chum"])
    _wait("the import", lambda: workspace.library.stored.group_named("Runner"))
    window.go_to("sr4")
    _enter(window.view().first_field, _POOL)  # the import has put the new character's test in its place
    window.commands.show_manual("sr4.md")
    _wait("the manual", lambda: "glitch" in window.commands.manual.pages.toPlainText())
    _wait("the icon", lambda: not QIcon(str(resource("icons/app.svg"))).pixmap(32).isNull())
    QPrinter()
    _leave_chat(workspace)
    return found | {
        "inputs_were_there": typed_before,
        "inventory": inventory(),
        "trouble": workspace.store.trouble,
        "errors": (workspace.store.folder / "errors.log").exists(),
    }


def main(folder: Path, chat_address: str) -> int:
    report: dict[str, object] = {"failure": "The window never opened."}

    def opened(window: Any) -> None:
        nonlocal report
        try:
            report = _tour(window, folder, chat_address)
        except Exception:
            report = {"failure": traceback.format_exc()}
        QApplication.quit()

    faulthandler.enable((folder / "crash.txt").open("w"))  # it stays open, since the exit may crash too
    status = app.main([], opened)
    (folder / "report.json").write_text(json.dumps(report))
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2]))
