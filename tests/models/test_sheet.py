"""A 2D6 sheet between its presets, the log, files, a full disk and a second window."""

import json

import pytest
from msgspec.structs import replace

from qdr_desktop.rules.sr2d6.editing import change_row
from qdr_desktop.storage.kinds.kind_2d6 import KIND
from qdr_desktop.storage.library.links import Links
from tests.support.common import files_capped_at, preset_named


def change(tab, row, **values):
    tab.change_rows(change_row(tab.value, row, **values))


def roll(tab, faces):
    tab.set_typed_dice(faces)
    tab.roll()
    assert not tab.error


@pytest.fixture
def tab(workspace):
    """Holds the saved sheet "Boss", whose pistol is aimed at the example's Ganger."""
    sheet = workspace.tab("2d6")
    sheet.save("Gang", "Boss")
    sheet.select(("weapons", 0))
    sheet.set("defender_id", preset_named(workspace, "Ganger").id)
    return sheet


def test_it_remembers_its_defender_row_and_situation_unsaved_and_across_a_restart(
    workspace, tab, open_workspace
):
    tab.set_situation(-2)
    left = tab.value
    assert not tab.modified
    workspace.load(preset_named(workspace, "Ganger"))
    workspace.close()
    again = open_workspace()
    again.load(preset_named(again, "Boss"))
    assert (again.tab("2d6").value, again.tab("2d6").defender.name) == (left, "Ganger")


def test_a_draft_comes_back_with_the_wounds_taken_meanwhile(workspace, tab):
    change(tab, ("skills", 0), rating=6)
    workspace.load(preset_named(workspace, "Ganger"))
    tab.set("defender_id", preset_named(workspace, "Boss").id)
    tab.set_wounds(of_defender=True, stun=4)
    workspace.load(preset_named(workspace, "Boss"))
    assert (tab.value.skills[0].rating, tab.value.stun, tab.modified) == (6, 4, True)


def test_renaming_the_defender_and_its_group_breaks_nothing(workspace, tab):
    ganger = preset_named(workspace, "Ganger")
    for row in (workspace.library.groups[ganger.group_id], ganger):
        workspace.library.perform("Rename", lambda library, row=row: library.update(row, name="Thugs"))
    roll(tab, "4 4 4 4")
    assert tab.result_name == "Boss · Heavy pistol at Thugs"


def test_a_deleted_defender_stops_attacks_and_no_other_roll(workspace, tab):
    workspace.library.perform("Delete", lambda library: library.delete(preset_named(workspace, "Ganger")))
    tab.roll()
    assert (tab.error.field, tab.entry) == ("defender_id", None)
    tab.select(("skills", 0))
    roll(tab, "4 4")


def test_roll_again_on_a_renamed_wounded_sheet_whose_rows_have_moved(workspace, tab):
    tab.select(("skills", 1))
    tab.set_situation(2)
    tab.roll()
    tab.set_situation(0)
    tab.set_wounds(physical=3)
    tab.remove_row(("skills", 0))
    workspace.library.perform("Rename", lambda library: library.update(tab.preset, name="Chief"))
    workspace.load(preset_named(workspace, "Ganger"))
    workspace.load_entry(workspace.log.entry(0), roll=True)
    assert tab.result_name == "Chief · Sorcery"
    assert "− 2 (wounds) + 2 (situation)" in tab.report.text


def test_roll_again_refuses_a_row_that_has_gone(workspace, tab):
    tab.roll()
    tab.remove_row(("weapons", 0))
    workspace.load_entry(workspace.log.entry(0), roll=True)
    assert (workspace.messages[-1], workspace.log.rowCount()) == (
        "“Heavy pistol” is no longer on this sheet.",
        1,
    )


def test_apply_means_the_roll_on_the_screen_and_works_once(workspace, tab, open_workspace):
    roll(tab, "4 4 5 5")  # 3 successes against 2: Moderate
    roll(tab, "1 1")
    assert tab.victims == []
    tab.set("defender_id", None)
    workspace.show_entry(workspace.log.entry(1))
    assert tab.apply_wounds() == "Ganger: Stun 0, Physical 3, −2 to tests."
    workspace.close()
    again = open_workspace()
    again.show_entry(again.log.entry(1))
    assert (again.tab("2d6").victims, preset_named(again, "Ganger").state.physical) == ([], 3)


def test_a_mage_who_was_never_saved_heals_and_drains_himself(workspace):
    tab = workspace.tab("2d6")
    change(tab, ("spells", 0), name="Heal")
    tab.set_wounds(physical=3)
    roll(tab, "4 3 1 1")
    assert tab.victims == ["Street mage"]
    tab.apply_wounds()
    assert (tab.value.stun, tab.value.physical) == (3, 1)
    workspace.history.undo()
    assert (tab.value.stun, tab.value.physical, tab.victims) == (0, 3, ["Street mage"])


def test_wounds_ticked_while_the_disk_is_full_reach_the_preset_later(workspace, tab, open_workspace):
    workspace.store.flush()
    with files_capped_at(1):
        tab.set_wounds(stun=4)
        workspace.store.flush()
        workspace.load(preset_named(workspace, "Ganger"))
    assert (
        workspace.store.trouble
        and workspace.library.stored.current(preset_named(workspace, "Boss")).state.stun == 0
    )
    workspace.store.poll()
    workspace.load(preset_named(workspace, "Boss"))
    assert (tab.value.stun, preset_named(open_workspace(), "Boss").state.stun) == (4, 4)


@pytest.fixture
def other(workspace, tab, open_workspace):
    """A second window's tab, on the same sheet."""
    workspace.store.flush()
    second = open_workspace()
    second.load(preset_named(second, "Boss"))
    return second.tab("2d6")


def test_two_windows_that_save_one_sheet_lose_nothing(tab, other):
    change(tab, ("skills", 2), name="Bike")
    tab.set_situation(-1)
    change(other, ("skills", 2), name="Stealth")
    change(other, ("skills", 0), rating=6)
    other.set_wounds(stun=2)
    for each in (other, tab):
        each.save("Gang", "Boss")
    saved = tab.preset.state
    assert {skill.name: skill.rating for skill in saved.skills} == {
        "Pistols": 6,
        "Sorcery": 5,
        "Bike": 3,
        "Stealth": 3,
    }
    assert saved.stun == 2


def test_wounds_reach_a_window_whose_changes_conflict(workspace, tab, other):
    tab.set("body", 7)
    other.set("body", 8)
    other.set_wounds(stun=2)
    other.save("Gang", "Boss")
    workspace.store.poll()
    tab.set_wounds(physical=1)
    assert (tab.value.body, tab.value.stun, tab.value.physical) == (7, 2, 1)


def test_a_file_has_the_defender_by_name_and_the_selected_rows_situation(workspace, tab, qdr, tmp_path):
    tab.set_situation(-3)
    tab.save("Gang", "Boss")
    qdr("export", tmp_path / "out", "--group", "Gang")
    (preset,) = json.loads((tmp_path / "out").read_text(encoding="utf-8"))["groups"][0]["presets"]
    assert (preset["state"]["defender"], preset["state"]["situation"]) == (["Sheets (example)", "Ganger"], -3)
    edited = KIND.read_document(preset["state"] | {"situation": 1}, workspace.library.links(None))
    assert edited == replace(tab.value, weapons=(replace(tab.value.weapons[0], situation=1),))


def test_a_file_names_the_sheets_in_a_spells_area(workspace, tab):
    tab.set("defender_id", None)
    tab.catch((preset_named(workspace, "Ganger").id,))
    links = workspace.library.links(None)
    document = KIND.to_file(tab.value, links)
    assert document["also_caught"] == [("Sheets (example)", "Ganger")]
    assert KIND.read_document(document, links) == tab.value


def test_the_spells_of_format_1_get_their_kinds_from_their_names():
    spells = [{"name": "Stunbolt"}, {"name": "Invisibility"}, {"name": "Manabolt", "kind": "other"}]
    sheet = KIND.read_document({"spells": spells, "selected": ["drain", 0], "situation": -2}, Links())
    assert [(spell.kind, spell.stun) for spell in sheet.spells] == [
        ("mana", True),
        ("other", False),
        ("other", False),
    ]
    assert (sheet.drain_situation, sheet.resist_situation) == (-2, 0)
