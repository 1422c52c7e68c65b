"""An imported fight meets a library that already has the names of its fighters."""

import json

import pytest

from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.fight.commands import Join
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.storage.exchange import import_export
from qdr_desktop.storage.exchange.exporting import export_of
from qdr_desktop.storage.library.records import to_json

FILES_WREN, MY_WREN = Character(body=9), Character(body=2)


def add_fighter(tab, name):
    tab.add(Join([each for each in tab.game.newcomers() if each.name == name], "runners", alone=True))


@pytest.fixture
def gm(open_workspace, tmp_path):
    """Another library, in which Wren fights at the Docks."""
    other = open_workspace(tmp_path / "gm")
    add_character(other.services, "Wren", FILES_WREN)
    add_fighter(other.tab("fight"), "Wren")
    other.tab("fight").save("Campaign", "Docks")
    return other


def hand_over(gm, workspace, tmp_path, group="Campaign"):
    import_export.write_file(path := tmp_path / "fight.qdrpresets", export_of(gm.library.stored, group))
    workspace.import_files([path])


def fighter(workspace, game="sr4"):
    preset = next(each for each in workspace.library.presets.values() if each.name == "Docks")
    (only,) = json.loads(to_json(preset.state))[game]["fighters"].values()
    return only


def test_a_dice_bag_of_that_name_does_not_displace_the_files_character(gm, workspace, tmp_path):
    workspace.tab("formula").save("Wren", "Luck")
    hand_over(gm, workspace, tmp_path)
    assert (fighter(workspace).get("group_id"), fighter(workspace)["character"]["body"]) == (None, 9)
    assert not workspace.importer.has_news


@pytest.mark.parametrize("group", ["Campaign", None], ids=["the fight alone", "with its character's group"])
def test_a_namesake_is_used_and_named_and_the_files_is_offered(
    gm, player, window, workspace, tmp_path, group
):
    mine = add_character(workspace.services, "Wren", MY_WREN)
    hand_over(gm, workspace, tmp_path, group)
    banner = window.banners.importing
    assert fighter(workspace)["group_id"] == mine.id
    assert "“Docks” uses your own “Wren”" in window.news.words.text()
    assert "The file has its own “Wren”" in banner.words.text()
    player.click(banner.use_copies)
    assert (fighter(workspace).get("group_id"), fighter(workspace)["character"]["body"]) == (None, 9)
    assert workspace.library.contents(mine.id).character == MY_WREN and not banner.isVisible()
    player.keys("Ctrl+Z")
    assert fighter(workspace)["group_id"] == mine.id


def test_the_offer_can_be_declined(gm, player, window, workspace, tmp_path):
    mine = add_character(workspace.services, "Wren", MY_WREN)
    hand_over(gm, workspace, tmp_path)
    player.click(window.banners.importing.keep_own)
    assert fighter(workspace)["group_id"] == mine.id and not window.banners.importing.isVisible()


def test_a_character_that_came_in_the_same_file_is_no_namesake(gm, workspace, tmp_path):
    hand_over(gm, workspace, tmp_path, None)
    assert fighter(workspace)["group_id"] == workspace.library.stored.group_named("Wren").id
    assert not workspace.importer.has_news


@pytest.mark.parametrize(("kind", "is_used"), [("formula", False), ("2d6", True)])
def test_only_a_sheet_stands_in_for_a_sheet(open_workspace, workspace, tmp_path, kind, is_used):
    gm = open_workspace(tmp_path / "gm")
    gm.tab("2d6").save("Gang", "Boss")
    gm.tab("fight").new_fight("sr2d6")
    add_fighter(gm.tab("fight"), "Boss")
    gm.tab("fight").save("Campaign", "Docks")
    mine = workspace.tab(kind).save("Gang", "Boss")
    hand_over(gm, workspace, tmp_path)
    assert fighter(workspace, "sr2d6").get("preset_id") == (mine.id if is_used else None)
    assert bool(fighter(workspace, "sr2d6").get("sheet")) != is_used
    assert workspace.importer.has_news == is_used
