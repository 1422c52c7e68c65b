"""Reading and writing the files that a user names."""

import csv
import json
import os
import subprocess
import sys
from datetime import datetime

import pytest

from qdr_desktop.errors import InputError
from qdr_desktop.storage.database.database import FILE_NAME
from qdr_desktop.storage.exchange import import_export
from qdr_desktop.storage.exchange.formats import files, own
from qdr_desktop.storage.exchange.transfer import Export, ExportedGroup
from qdr_desktop.storage.library.contents import Contents
from tests.support.common import ROOT

posix_only = pytest.mark.skipif(os.name == "nt", reason="uses POSIX links and limits")


@posix_only
def test_a_write_past_the_size_cap_leaves_the_old_file(tmp_path):
    (path := tmp_path / "sheet.pdf").write_bytes(b"old")
    code = """
import pathlib, resource, sys
from qdr_desktop.storage.exchange.formats.files import write_bytes
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
write_bytes(pathlib.Path(sys.argv[1]), bytes(5000))
"""
    said = subprocess.run([sys.executable, "-c", code, path], cwd=ROOT, capture_output=True, text=True)
    assert "InputError: sheet.pdf cannot be written: File too large." in said.stderr
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [b"old"]


def test_a_disk_that_fails_only_at_the_sync(tmp_path, monkeypatch):
    def fail(_file):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "all.json").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="No space"):
        files.write_bytes(path, b"new")
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [b"old"]


@posix_only
def test_a_link_is_followed_and_a_loop_is_one_line(workspace, qdr, tmp_path):
    (loop := tmp_path / "loop").symlink_to(loop)
    for path in (loop, loop / "below"):
        assert "cannot be written" in qdr("export", path, fails=True)
        assert "cannot be read" in qdr("import", path, fails=True)
    (private := tmp_path / "private").touch(0o600)
    (link := tmp_path / "link").symlink_to(private)
    qdr("export", link)
    assert link.is_symlink() and b"Kestrel" in private.read_bytes()
    assert private.stat().st_mode & 0o777 == 0o600


@posix_only
@pytest.mark.parametrize("ending", ["", "-wal", "-shm"])
def test_picking_the_live_library_loses_no_roll(workspace, home, tmp_path, ending):
    def command(*words):
        code = "import sys; from qdr_desktop.cli import main; sys.exit(main(sys.argv[1:]))"
        return subprocess.run([sys.executable, "-c", code, *words], cwd=ROOT, capture_output=True, text=True)

    library = home / f"{FILE_NAME}{ending}"
    (folder := tmp_path / "saves").mkdir()
    for suffix in (".chum", ".png"):
        (folder / f"soft{suffix}").symlink_to(library)
        (folder / f"hard{suffix}").hardlink_to(library)
    for path in (library, *folder.iterdir()):
        workspace.import_files([path])
        assert "own library" in workspace.messages[-1]
        workspace.export_file(path)
        workspace.export_log(path)
        assert all("not overwritten" in message for message in workspace.messages[-2:])
        with pytest.raises(InputError, match="own library"):
            files.read_bytes(path)
    assert "not overwritten" in command("export", library).stderr
    for _ in range(5):
        workspace.tab("sr4").roll()
    assert command("log").stdout.count("Pool") == 5


@pytest.mark.parametrize(
    ("item", "cause"),
    [("{},", "1,000,000 objects"), ("[],", "1,000,000 objects"), ("0,", "3,000,000 values")],
)
def test_crowded_json_is_refused_before_it_is_built(tmp_path, monkeypatch, item, cause):
    (path := tmp_path / "crowd.json").write_text(f"[{item * 3_000_001}0]")
    monkeypatch.setattr(files.msgspec.json, "decode", None)
    with pytest.raises(InputError, match=cause):
        import_export.read_file(path)


def test_too_many_groups_go_neither_in_nor_out(tmp_path):
    (path := tmp_path / "all.json").write_text(json.dumps({"format": "qdr-desktop", "groups": [{}] * 20_001}))
    with pytest.raises(InputError, match="20,000 groups"):
        import_export.read_file(path)
    with pytest.raises(InputError, match=r"20,000 groups.*one group at a time"):
        import_export.write_file(path, Export([ExportedGroup("Empty", Contents(), [])] * 20_001))


def test_what_is_exported_can_be_imported(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1_000_000)
    monkeypatch.setattr(own, "MAX_BYTES_WITH_PICTURES", 3_000_000)
    path, group = tmp_path / "all.json", ExportedGroup("Maps", Contents(note="🎲"), [])
    pictures = [bytes([n]) * 900_000 for n in range(3)]
    import_export.write_file(path, Export([group], pictures[:2]))
    wordy = ExportedGroup("Notes", Contents(note="a" * 1_000_000), [])
    for export in (Export([group, group], pictures), Export([group, wordy], pictures[:1])):
        with pytest.raises(InputError, match=r"could not be imported again.*one group at a time"):
            import_export.write_file(path, export)
    assert import_export.read_file(path) == Export([group], pictures[:2])


def test_a_spreadsheet_gets_numbers_and_times(workspace, tmp_path):
    tab = workspace.tab("formula")
    for formula in ("1d1-4", "-1d1+3"):
        tab.set("formula", formula)
        tab.roll()
    workspace.export_log(tmp_path / "log.csv")
    with (tmp_path / "log.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["name"], row["result"]) for row in rows] == [("1d1-4", "-3"), ("'-1d1+3", "2")]
    assert abs(datetime.now() - datetime.strptime(rows[0]["time"], "%Y-%m-%d %H:%M:%S")).seconds < 60


def test_a_faulty_write_holds_up_no_other(workspace, monkeypatch, qdr):
    faults, store, library = [], workspace.store, workspace.library
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: faults.append(kind.__name__))
    divisors = [0, 1]
    store.write_soon("half", lambda: (store.database.set_setting("half", 1), 1 / 0))
    store.write_soon("wrong", lambda: store.database.rows("INSERT INTO settings VALUES ('a', NULL)"))
    store.write_soon("afterwards", lambda: lambda: [][0])
    library.change_contents(None, "", lambda contents: Contents(note=str(1 / divisors.pop())))
    workspace.tab("sr4").set_stun(2)
    workspace.tab("sr4").roll()
    assert faults == ["ZeroDivisionError", "StatementError", "IndexError", "ZeroDivisionError"]
    assert (len(qdr("log", "--json")), store.trouble, store.database.setting("half", 0)) == (1, "", 0)
    library.reload()
    assert workspace.tab("sr4").condition.stun == 2
