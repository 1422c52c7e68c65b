import os
import random

import pytest
from hypothesis import settings

from qdr_desktop.app import QT_ARGUMENTS

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if windows := os.environ.get("WINDIR"):
    os.environ.setdefault("QT_QPA_FONTDIR", rf"{windows}\Fonts")  # offscreen, Qt finds no fonts by itself
os.environ["QDR_DESKTOP_LANGUAGE"] = "en"
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp_args():
    return QT_ARGUMENTS


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "dätä földer #1 100%"
    monkeypatch.setenv("QDR_DESKTOP_HOME", str(folder))
    return folder


@pytest.fixture
def open_workspace(qapp, home):
    from qdr_desktop.models.session.workspace import Workspace
    from qdr_desktop.widgets.tabs import MODEL_MAKERS

    opened = []

    def open_one(folder=home, **options):
        workspace = Workspace(folder, MODEL_MAKERS, random.Random(len(opened)), **options)
        workspace.messages = []
        workspace.told.connect(lambda text, _: workspace.messages.append(text))
        opened.append(workspace)
        return workspace

    yield open_one
    for workspace in opened:
        workspace.close()


@pytest.fixture
def workspace(open_workspace):
    return open_workspace()


@pytest.fixture
def chat_server():
    from tests.support.stand_in import StandIn

    with StandIn() as server:
        yield server


@pytest.fixture
def qdr(capsys):
    """Runs the command. Gives its JSON, its text, or with fails=True its one line of complaint."""
    import json

    from qdr_desktop.cli import main

    def call(*words, fails=False):
        status = main(list(map(str, words)))
        out, err = capsys.readouterr()
        if fails:
            assert (status, out, err.count("\n")) == (2, "", 1)
            return err
        assert (status, err) == (0, "")
        return json.loads(out) if "--json" in words else out.strip()

    return call
