import random

import pytest
from PySide6.QtCore import QLocale

from qdr_desktop.widgets.language import apply_language
from qdr_desktop.widgets.launcher import Launcher
from qdr_desktop.widgets.window import MainWindow
from tests.support.player import Player


@pytest.fixture
def window(workspace, qtbot):
    made = MainWindow(workspace)
    qtbot.addWidget(made)
    made.resize(1280, 688)
    made.show()
    return made


@pytest.fixture
def player(window, qtbot):
    made = Player(window, qtbot)
    made.activate()
    return made


@pytest.fixture
def launch(qapp, qtbot, home, monkeypatch):
    """Starts the program on a system that speaks these languages, and gives a player."""
    launchers = []

    def start(*system):
        monkeypatch.setattr(QLocale, "uiLanguages", lambda _locale: list(system))
        launchers.append(launcher := Launcher(home))
        launcher.workspace.services.generator = random.Random(0)
        launcher.workspace.services.wake()
        launcher.window.fill_docks()
        launcher.window.resize(1280, 688)
        launcher.window.show()
        player = Player(launcher.window, qtbot)
        player.launcher = launcher
        player.activate()
        return player

    monkeypatch.delenv("QDR_DESKTOP_LANGUAGE")
    yield start
    for launcher in launchers:
        launcher.window.close()
        launcher.close()
        launcher.window.deleteLater()
    apply_language("en", home)
