import shutil

import pytest

from tests.support.common import DATA


@pytest.fixture
def open_rich(home, open_workspace, qtbot):
    """Opens the rich "library" or "export" of a format. An import is over once its `fight` is there."""

    def open_one(version, source, fight):
        if source == "library":
            home.mkdir()
            shutil.copy(DATA / f"library-{version}-rich.sqlite3", home / "library.sqlite3")
            return open_workspace()
        workspace = open_workspace()
        workspace.import_files([DATA / f"export-{version}-rich.qdrpresets"])
        qtbot.waitUntil(lambda: any(each.name == fight for each in workspace.library.presets.values()))
        return workspace

    return open_one
