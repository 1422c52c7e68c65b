"""The tab that docs/architecture.md builds."""

import importlib
import re
import sys

import pytest

from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.widgets import tabs
from tests.support.common import ROOT

PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def coins(tmp_path, monkeypatch):
    modules = []
    for path, code in re.findall(r"```python\n# ([\w/]+)\.py\n(.*?)```", PAGE, re.DOTALL):
        (file := tmp_path / f"{path}.py").parent.mkdir(parents=True)
        file.write_text(code, encoding="utf-8")
        modules.append(name := f"qdr_desktop.{path.replace('/', '.')}")
        package = importlib.import_module(name.rpartition(".")[0])
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(file.parent)])
    (row,) = re.findall(r"# a row of widgets/tabs.py\n(.*)", PAGE)
    tab = eval(row, vars(tabs))
    monkeypatch.setitem(tabs.TABS, tab.kind, tab)
    monkeypatch.setitem(tabs.MODEL_MAKERS, tab.kind, tab.new_model)
    yield
    kind_named.cache_clear()
    for name in modules:
        sys.modules.pop(name, None)


def test_it_rolls_saves_logs_and_travels(player, workspace, qdr, tmp_path, monkeypatch):
    view = player.tab(len(tabs.TABS))
    player.type(view.form["coins"], "3", "Ctrl+S")
    player.answer(name="Three", group="Purse")
    view.model.set_typed_dice("2 1 2")
    player.keys("Ctrl+R")
    assert (view.result.headline.text(), view.result.name.text()) == ("2 heads", "Purse · Three")
    player.click(player.window.log.again)
    assert [entry["kind"] for entry in qdr("log", "--json")] == ["coins", "coins"]
    qdr("export", tmp_path / "purse.json", "--group", "Purse")
    monkeypatch.setenv("QDR_DESKTOP_HOME", str(tmp_path / "elsewhere"))
    qdr("import", tmp_path / "purse.json")
    assert qdr("presets", "--json") == [{"group": "Purse", "name": "Three", "kind": "coins"}]
