import json

import pytest

from qdr_desktop.storage.exchange.import_export import read_file
from tests.support.chummer_saves import chummer_save
from tests.support.common import DATA, shared

EXPORT = (DATA / "export-1.qdrpresets").read_text(encoding="utf-8")
BAG = {
    "name": "Bag",
    "desc": "For Tuesdays",
    "resIdx": 4,
    "unknown": 1,
    "bags": {
        "diceBag": [{"name": "Hit", "desc": "Sword", "exp": "1d20+str"}, {"name": "Broken", "exp": "1d20+"}]
    },
    "vars": {"varBag": [{"name": "Strength", "lbl": "str", "min": 0, "max": 9, "val": 3}]},
    "mods": {"bonusBag": [{"mod": 2, "name": "+2"}, {"lbl": "str"}, {"type": 2, "mod": -50, "name": "Half"}]},
}


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8", name="file"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return tmp_path / name

    return write


def listed(qdr):
    return {preset["name"]: preset.get("pool") for preset in qdr("presets", "--json")}


def test_identical_presets_are_skipped_and_differing_ones_kept_beside(qdr, file):
    def export(pool):
        preset = {"name": "Shoot", "kind": "sr4", "state": {"pool": pool}}
        return file(
            json.dumps(
                {"format": "qdr-desktop", "version": 1, "groups": [{"name": "G", "presets": [preset]}]}
            )
        )

    said = [qdr("import", export(pool)) for pool in (5, 5, 6, 6, 7)]
    assert ["skipped" in text for text in said] == [False, True, False, True, False]
    assert listed(qdr) == {"Shoot": 5, "Shoot (2)": 6, "Shoot (3)": 7}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [EXPORT, chummer_save(name="Zoë"), json.dumps({"diceBags": [BAG]}, indent=1)],
    ids=["own", "chummer", "qdr"],
)
def test_other_encodings_read_like_the_clean_file(file, text, encoding):
    assert read_file(file(text.replace("\n", "\r\n"), encoding)) == read_file(file(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Dear diary", "not an export"),
        ("[1]", "not an export"),
        (b"\x89PNG\xff\xfe" * 9, "not text"),
        (EXPORT[:-40], "cut short"),
        (chummer_save()[:-30], "cut short"),
        ("[" * 200_000, "nested too deeply"),
        (EXPORT.replace('"version": 1', '"version": 4'), "newer version"),
        (EXPORT.replace('"pb": 33', '"pb": 61'), "“Catapult”"),
        ("<html/>", "not a Chummer"),
        (chummer_save(extra="<gameedition>SR5</gameedition>"), "Shadowrun 5"),
        ('<!DOCTYPE c [<!ENTITY a "aaaa">]><character><name>&a;</name></character>', "entities"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_names_its_cause_and_imports_nothing(qdr, file, text, cause):
    assert cause in qdr("import", file(text), fails=True)
    assert listed(qdr) == {}


def test_an_oversized_file(qdr, file):
    with (path := file("{")).open("r+b") as big:
        big.truncate(50_000_001)
    assert "50 MB" in qdr("import", path, fails=True)


def test_an_export_never_overwrites_the_library(qdr, home):
    qdr("import", DATA / "export-1.qdrpresets")
    assert "not overwritten" in qdr("export", home / "library.sqlite3", fails=True)


def test_an_empty_export_never_overwrites_a_full_one(qdr, tmp_path):
    (carried := tmp_path / "mine.qdrpresets").write_bytes(full := (DATA / "export-1.qdrpresets").read_bytes())
    assert "nothing to export" in qdr("export", carried, fails=True)
    assert carried.read_bytes() == full


def test_a_newer_save_updates_the_character_and_can_be_undone(workspace, file, qdr):
    workspace.import_files([file(chummer_save([("Rifles", 4, 9, ""), ("Clubs", 1, 6, "")]))])
    workspace.tab("sr4").save("Wren", "My own")
    before = listed(qdr)
    workspace.import_files([file(chummer_save([("Rifles", 5, 10, ""), ("Blades", 2, 7, "")]))])
    assert workspace.messages[-1].startswith("Updated the character “Wren”")
    after = listed(qdr)
    assert (after["Rifles"], after["Blades"], after["My own"], "Clubs" in after) == (10, 7, 8, False)
    workspace.history.undo()
    assert listed(qdr) == before


def test_importing_again_keeps_wounds_unless_chummer_changed_them(workspace, file):
    workspace.import_files([file(chummer_save())])
    tab = workspace.tab("sr4")
    tab.set_physical(6)
    tab.set_stun(1)
    workspace.import_files([file(chummer_save(edge=4, extra="<stuncmfilled>2</stuncmfilled>"))])
    assert (tab.condition.physical, tab.condition.stun, tab.character.edge) == (6, 2, 4)
    assert "changed too" in workspace.messages[-1]


def test_a_quick_dice_roller_bag_comes_in_and_goes_out(qdr, file, tmp_path):
    source = file(json.dumps({"version": 5, "diceBags": [BAG]}))
    said = qdr("import", source)
    assert "kept and flagged: “Broken”" in said
    assert "Icons were left out" in said
    qdr("export", tmp_path / "back.qdr.json")
    (group,) = read_file(tmp_path / "back.qdr.json").groups
    assert [group] == read_file(source).groups
    assert [(p.state["formula"], p.note) for p in group.presets] == [("1d20+str", "Sword"), ("1d20+", "")]
    changes = [modifier.change(group.contents.bag.values) for modifier in group.contents.bag.modifiers]
    assert [change.applied(-7) for change in changes] == [-5, -4, -3.5]


def test_the_made_up_quick_dice_roller_sample(qdr):
    assert "4 presets added" in qdr("import", shared("samples/made-up.qdr.json"))
