"""What was stored with a released version opens whole."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from qdr_desktop.formula.bag import Variable
from qdr_desktop.formula.dice_bag import DiceBag
from qdr_desktop.formula.input import Pin
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.storage.database import migrations
from qdr_desktop.storage.database.database import FILE_NAME, Database
from qdr_desktop.storage.database.failures import MigrationError
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.links import Links
from qdr_desktop.storage.log.entry import LogEntry
from tests.support.common import DATA, ROOT

RELEASED_EXPORTS = ["export-1.qdrpresets", "export-1-rich.qdrpresets", "export-3-rich.qdrpresets"]


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def dump(home):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        return migrations.version_of(connection), list(connection.iterdump())


def missing(old, new, path=""):
    """The keys and values of a released export that a new one lacks."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [found for key in old for found in missing(old[key], new.get(key, ...), f"{path}/{key}")]
    if path.endswith("/spare_pools"):
        return [(path, pool) for pool in old if pool not in new]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [found for pair in zip(old, new, strict=True) for found in missing(*pair, path)]
    return [] if old == new else [(path, old, new)]


@pytest.fixture
def rich(home):
    home.mkdir()
    shutil.copy(DATA / "library-1-rich.sqlite3", home / FILE_NAME)


def named(workspace, name):
    return [preset for preset in workspace.library.presets.values() if preset.name == name][-1]


@pytest.mark.parametrize("version", range(1, len(migrations.MIGRATIONS) + 1))
def test_a_library_of_each_version_opens_whole(home, open_workspace, version):
    """A new migration fails here until a file of its version is added."""
    home.mkdir()
    shutil.copy(DATA / f"library-{version}.sqlite3", home / FILE_NAME)
    workspace = open_workspace()
    presets = workspace.library.presets.values()
    assert {preset.kind for preset in presets if preset.state} >= {"sr4", "2d6", "shot", "formula"}
    assert workspace.library.stored.group_named("Wren").contents.condition.stun == 4
    assert workspace.tab("sr4").value.pool == 9
    assert workspace.log.rowCount() >= 4
    for row in range(workspace.log.rowCount()):
        workspace.show_entry(workspace.log.entry(row))
        workspace.load_entry(workspace.log.entry(row))
    assert not [message for message in workspace.messages if "never saved" not in message]


@pytest.mark.parametrize("command", ["presets", "log"])
def test_the_command_answers_as_the_released_one_did(rich, qdr, command):
    assert qdr(command, "--json") == read(DATA / "library-1-rich.answers.json")[command]


def test_the_upgraded_library_exports_all_that_the_released_one_did(rich, qdr, tmp_path):
    qdr("export", tmp_path / "new.json")
    new = read(tmp_path / "new.json")
    assert new["version"] == 3
    assert missing(read(DATA / "export-1-rich.qdrpresets")["groups"], new["groups"]) == []


@pytest.mark.parametrize("name", RELEASED_EXPORTS)
def test_a_released_export_comes_in_and_goes_out_whole(qdr, tmp_path, monkeypatch, name):
    qdr("import", DATA / name)
    qdr("export", tmp_path / "new.json")
    assert missing(read(DATA / name)["groups"], read(tmp_path / "new.json")["groups"]) == []
    for again in (DATA / name, tmp_path / "new.json"):
        said = qdr("import", again)
        assert "added" not in said and "beside" not in said and "keeps" not in said
    monkeypatch.setenv("QDR_DESKTOP_HOME", str(tmp_path / "elsewhere"))
    qdr("import", tmp_path / "new.json")
    qdr("export", tmp_path / "third.json")
    assert read(tmp_path / "third.json") == read(tmp_path / "new.json")


def test_a_script_may_change_the_keys_of_format_1_in_a_new_export(qdr, tmp_path, monkeypatch):
    qdr("import", DATA / "export-1-rich.qdrpresets")
    qdr("export", path := tmp_path / "wren.json", "--group", "wren")
    (wren,) = (export := read(path))["groups"]
    wren["kit"]["character"]["stun"], wren["presets"][0]["state"]["pool"] = 9, 20
    path.write_text(json.dumps(export), encoding="utf-8")
    monkeypatch.setenv("QDR_DESKTOP_HOME", str(tmp_path / "elsewhere"))
    qdr("import", path)
    qdr("export", path)
    (wren,) = read(path)["groups"]
    assert (wren["kit"]["character"]["stun"], wren["presets"][0]["state"]["pool"]) == (9, 20)


def test_each_tab_reopens_as_format_1_left_it(rich, open_workspace):
    workspace = open_workspace()
    tabs = {kind: workspace.tab(kind) for kind in ("sr4", "2d6", "shot", "formula")}
    held = [tab.preset.name for tab in tabs.values()]
    assert held == ["Spellcasting", "Hexe Zoë", "Catapult at the gate", "Smite"]
    assert (workspace.current, workspace.look.theme) == ("shot", "dark")
    test = tabs["sr4"].value
    assert (test.pool, test.modifier, test.glitch_rule) == (6, -2, "first_throws")
    assert tabs["sr4"].condition == Condition(physical=3, stun=4, edge_spent=1)
    assert (tabs["formula"].value.formula, tabs["formula"].value.times) == ("4d6kh3", 6)
    assert tabs["formula"].contents.bag.values == {"str": 3, "dex": -1}
    loose = workspace.library.contents(None)
    assert (loose.character.edge, loose.condition.stun, loose.bag.values) == (5, 2, {"luck": 2})


def test_a_character_of_format_1_becomes_one_whose_pools_follow_it(rich, open_workspace):
    workspace = open_workspace()
    workspace.load(named(workspace, "Pistols"))
    tab = workspace.tab("sr4")
    assert (tab.value.pool, tab.value.specialised, tab.character.initiative) == (11, True, 7)
    tab.change_character("agility", 7, "Agility")
    assert (tab.value.pool, tab.modified) == (12, False)


def test_every_entry_of_format_1_is_shown_and_rolled_again(rich, open_workspace):
    workspace = open_workspace()
    old = [workspace.log.entry(row) for row in range(12)]
    for entry in old:
        workspace.show_entry(entry)
        assert workspace.tab(entry.kind).report.text == entry.text
        workspace.load_entry(entry, roll=True)
    new = [workspace.log.entry(row) for row in reversed(range(12))]
    assert [(e.kind, e.action) for e in new] == [(e.kind, e.action) for e in old]
    assert {"buy", "estimate"} < {entry.action for entry in old}
    assert [entry.preset_name for entry in new[-4:]] == ["", "Repair the bike", "Pistols", ""]


def test_a_migration_that_fails_leaves_the_old_file(rich, home, monkeypatch, open_workspace):
    before = dump(home)
    failing = [
        *migrations.MIGRATIONS,
        lambda connection: connection.execute("UPDATE presets SET name = NULL"),
    ]
    monkeypatch.setattr(migrations, "MIGRATIONS", failing)
    with pytest.raises(MigrationError, match="left as it was"):
        Database.open(home)
    workspace = open_workspace()
    assert "could not be upgraded" in workspace.store.trouble
    workspace.close()
    assert dump(home) == before
    assert list(home.glob("backups/*before-version*"))


def test_a_migration_that_is_killed_leaves_the_old_file(rich, home, qdr):
    before = dump(home)
    code = (
        "import os; from qdr_desktop.storage.database import migrations; from qdr_desktop.cli import main;"
        "migrations.MIGRATIONS.append(lambda connection: os._exit(9)); main(['presets'])"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 9
    assert dump(home) == before
    assert qdr("presets", "--json") == read(DATA / "library-1-rich.answers.json")["presets"]


def test_an_initiative_pool_outlasts_the_attributes_that_its_save_lacked(qdr, tmp_path):
    export = read(DATA / "export-1.qdrpresets")
    (wren,) = export["groups"] = [group for group in export["groups"] if group["name"] == "Wren"]
    pools = wren["kit"]["spare_pools"]
    pools[:] = [pool for pool in pools if pool["name"] != "Reaction"]
    (path := tmp_path / "wren.json").write_text(json.dumps(export), encoding="utf-8")
    qdr("import", path)
    qdr("export", path)
    assert missing(export["groups"], read(path)["groups"]) == []


def test_a_pin_of_format_1_keeps_the_values_that_it_had():
    links = Links(Contents(bag=DiceBag((Variable("str", 3), Variable("dex", 1)))))
    state = kind_named("formula").read_document({"formula": "1d6", "pinned": "1d20+STR"}, links)
    assert state.pins == (Pin("1d20+STR", (("str", 3),)),)


@pytest.mark.parametrize(("pool", "source"), [(7, Source("initiative")), (8, None)])
def test_an_entry_of_format_1_is_rolled_again_under_its_name(pool, source):
    entry = LogEntry(time="", kind="sr4", name="Wren · Initiative", text="", data=json.dumps({"pool": pool}))
    assert entry.inputs(Links(Contents(character=Character(reaction=4, intuition=3)))).source == source


def test_too_many_rolls_from_quick_dice_roller_are_refused(qdr, tmp_path):
    bag = {"name": "Big", "bags": {"diceBag": [{"exp": "1d6"}] * 10_001}}
    (path := tmp_path / "big.qdr.json").write_text(json.dumps({"version": 8, "diceBags": [bag]}))
    assert "limit of 10,000 rolls" in qdr("import", path, fails=True)
