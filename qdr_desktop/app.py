"""The only wiring: the application, the exception hook, the workspace and the window."""

import gc
import os
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any

from qdr_desktop import APP_NAME, __version__
from qdr_desktop.i18n import _
from qdr_desktop.phrases import sentences

if TYPE_CHECKING:
    from qdr_desktop.models.session.workspace import Workspace
    from qdr_desktop.widgets.window import MainWindow

# The style is an argument, because setStyle would make PySide build all of QStyle's enums.
QT_ARGUMENTS = ["qdr-desktop", "-style", "Fusion"]
_USAGE = "usage: qdr-desktop [FILE...]\nOpens the window, and imports each file. See also qdr --help."
_NO_DISPLAY = "there is no display to open a window on. The qdr command works without one."
_ERROR_LOG_BYTES = 1_000_000


def _give_up(reason: str) -> int:
    print(f"qdr-desktop: {reason}", file=sys.stderr, flush=True)
    return 1


def report_exception(
    workspace: "Workspace", kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    path = workspace.store.folder / "errors.log"
    details = f"{datetime.now():%Y-%m-%d %H:%M:%S} {__version__}\n"
    details += "".join(traceback.format_exception(kind, error, trace))
    where = ""
    with suppress(OSError):
        full = path.exists() and path.stat().st_size > _ERROR_LOG_BYTES
        with path.open("w" if full else "a", encoding="utf-8") as log:
            log.write(details + "\n")
        where = _("The details are in {path}.").format(path=path)
    if sys.stderr:
        sys.stderr.write(details)
    message = _("Something went wrong ({cause}). You can go on.")
    workspace.told.emit(sentences(message.format(cause=f"{kind.__name__}: {str(error)[:200]}"), where), True)


def _application(arguments: list[str]) -> Any:
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    from qdr_desktop.widgets.application import Application

    heard: list[str] = []

    def listen(kind: QtMsgType, _context: object, text: str) -> None:
        # Qt would print a page and abort.
        heard.append(text)
        if kind == QtMsgType.QtFatalMsg:
            no_server = any("could not connect" in line or "wl_display" in line for line in heard)
            os._exit(
                _give_up(
                    _NO_DISPLAY if no_server else f"the window cannot open. {' '.join(heard[0].split())}"
                )
            )

    qInstallMessageHandler(listen)
    application = Application(arguments)
    qInstallMessageHandler(None)
    return application


def main(argv: Sequence[str] | None = None, on_open: "Callable[[MainWindow], None] | None" = None) -> int:
    """Runs the window. `on_open` is called once the window has been painted."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    if {"--help", "-h", "--version"} & set(arguments):
        print(f"qdr-desktop {__version__}" if "--version" in arguments else _USAGE)
        return 0
    has_screen = (
        any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
        or "-platform" in arguments
    )
    if sys.platform.startswith("linux") and not has_screen:
        return _give_up(_NO_DISPLAY)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread for each core
    gc.disable()  # the start makes many objects and little garbage
    # Before Qt: from then on, PySide reads the source of every module that is imported.
    from qdr_desktop.storage.database.database import data_folder

    try:
        application = _application([*QT_ARGUMENTS, *arguments])
    except ImportError as error:
        return _give_up(
            f"Qt cannot be loaded ({error}). The README lists the system libraries that it needs."
        )

    from qdr_desktop.assets import resource
    from qdr_desktop.widgets.launcher import Launcher

    application.setApplicationName(APP_NAME)
    application.setDesktopFileName("qdr-desktop")
    launcher = Launcher(data_folder())
    sys.excepthook = lambda *failure: report_exception(launcher.workspace, *failure)

    def opened() -> None:
        if on_open:
            on_open(launcher.window)
        import signal

        from PySide6.QtCore import QTimer

        for stop in (signal.SIGINT, signal.SIGTERM):
            # Not at once: Python may run the handler in the middle of a paint.
            signal.signal(stop, lambda *_signal: QTimer.singleShot(0, application.quit))
        launcher.workspace.services.wake()
        # Qt has taken out its own options; the names themselves are used as Python got them.
        own = len(application.arguments()) == len(arguments) + 1
        launcher.import_files([Path(name) for name in (arguments if own else application.arguments()[1:])])
        application.open_files_with(launcher.import_files)

    def settled() -> None:
        from PySide6.QtGui import QIcon

        gc.freeze()
        gc.enable()
        application.setWindowIcon(QIcon(str(resource("icons/app.svg"))))

    launcher.window.first_painted.connect(opened)
    launcher.workspace.services.settled.connect(settled)
    launcher.workspace.language_chosen.connect(settled)  # which ends this workspace, settled or not
    launcher.window.show()
    try:
        return int(application.exec())
    finally:
        launcher.close()
