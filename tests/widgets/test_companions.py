"""Spirits and drones in the window: on the SR4 Pool tab, in a fight, and typed in."""

from functools import partial

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QDialog

from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.fight.commands import ChooseActor, RollInitiative
from qdr_desktop.rules.sr4.characters import templates
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.widgets.companions.editor import CompanionEditor
from tests.support.companions import BOUND, DOG, KNIGHT, MAGE, RIGGER
from tests.support.fight_hands import Table
from tests.support.pool_hands import write


def seated(player, character, condition=None):
    workspace = player.window.workspace
    group = add_character(workspace.services, "Wren", character)
    workspace.library.change_contents(group.id, "", partial(replace, condition=condition or Condition()))
    view = player.tab(1)
    view.model.choose_group(group.id)
    return view


def click_chip(player, holder, caption):
    player.click(next(each for each in holder.buttons.values() if each.text().startswith(caption)))


def test_a_character_without_any_sees_none(player):
    assert not seated(player, templates.guard()).character.companions.isVisible()


def test_a_player_summons_and_uses_a_spirit(player):
    view = seated(player, MAGE)
    chips, model = view.character.companions, view.model
    click_chip(player, view.character.buttons, "Summon")
    player.choose(view.form["option/spirit_type"], "Spirit of Fire")
    player.type(view.form["force"], "2")
    view.form["dice"].start_typing("5 5 5 1 2 2 2 2 2 2  2 2  5 5 2 2 2 2")
    player.keys("Ctrl+R")
    assert view.result.headline.text().startswith("3 services")
    click_chip(player, chips, "Spirit of Fire")
    assert (model.solo.chosen.title, model.pool_size) == ("Elemental Attack", 4 + 2)
    player.click(chips.card.use_service)
    assert chips.card.state.text() == "2 services"
    player.click(chips.card.dismiss)
    assert not chips.isVisible() and not model.condition.spirits
    player.window.workspace.history.undo()
    assert model.condition.spirits[0].services == 2 and chips.card.isVisible()


def test_a_rigger_jumps_in_and_is_shot_at(player):
    view = seated(player, RIGGER)
    chips, model = view.character.companions, view.model
    click_chip(player, chips, "Doberman")
    assert model.pool_size == 7
    player.choose(chips.card.control, "Jumped in")
    assert (model.pool_size, model.condition.sim) == (11, "hot")
    player.type(view.character.attacked, "6P AP-1 2 hits")
    assert "Doberman" in view.attacked_card.reading.text()
    view.form["dice"].start_typing("2 2 2 2 2 2 2  5 5 5 2 2 2 2 2  5 2 2 2 2 2")
    player.keys("Return", "Return")
    assert (model.condition.companion("dog").physical, model.condition.stun, model.condition.physical) == (
        5,
        2,
        0,
    )
    assert (model.contents.situation.defences, model.contents.situation.of_companion("dog").defences) == (
        0,
        1,
    )


@pytest.mark.parametrize(
    ("typed", "title", "dice"), [("pup sens", "Sensors", 3 + 1), ("fire elem", "Elemental Attack", 7 + 5)]
)
def test_the_search_finds_what_a_drone_or_a_spirit_can_do(player, typed, title, dice):
    unknown = replace(BOUND, id="odd", type=None)
    view = seated(player, RIGGER, Condition(spirits=(unknown, BOUND)))
    player.keys("Ctrl+F")
    write(typed)
    player.keys("Return")
    assert (view.model.solo.chosen.title, view.model.solo.shown.result.steps[0].size) == (title, dice)
    assert view.character.companions.card.isVisible()


def test_an_open_card_leaves_the_attacked_field_in_a_strip(player):
    view = seated(player, RIGGER)
    player.window.resize(400, 700)
    click_chip(player, view.character.companions, "Doberman")
    player.keys("Return")
    field = view.character.attacked
    assert field.visibleRegion().boundingRect() == field.rect()


@pytest.fixture
def table(player):
    return Table(player)


def test_a_spirit_of_any_force_joins_from_the_list(table, player):
    player.click(table.view.add_button)
    dialog = table.dialog()
    assert not dialog.extra.force.isVisible()
    player.type(dialog.search, "of fire")
    player.type(dialog.extra.force, "51")
    player.click(dialog.sides["opposition"])
    assert "Force" in dialog.error.text()
    player.type(dialog.extra.force, "7")
    player.click(dialog.sides["opposition"])
    assert table.combatant("Spirit of Fire").notes() == ("F7",)


def test_a_click_counts_a_service_down_in_the_library(table, player):
    group_id = table.seat("Wisp", MAGE, in_library=True)
    library = table.workspace.library
    library.change_contents(group_id, "", partial(replace, condition=Condition(spirits=(BOUND,))))
    player.click(table.view.add_button)
    dialog = table.dialog()
    table.click_candidate(dialog, "Spirit of Fire  (Wisp)")
    player.click(dialog.sides["runners"])
    player.activate()
    table.click_row("Spirit of Fire")
    player.click(table.page.companion.use_service)
    assert library.contents(group_id).condition.spirits[0].services == 2


def test_the_switch_in_a_fight_changes_the_pool(table, player):
    table.seat("Wren", RIGGER, in_library=True)
    table.seat("Guard", templates.guard(), "opposition")
    player.click(table.view.add_button)
    dialog = table.dialog()
    table.click_candidate(dialog, "Doberman  (Wren)")
    player.click(dialog.sides["runners"])
    player.activate()
    table.model.send(ChooseActor(table.combatant("Doberman").id))
    assert table.pool == "3 + 4 autosoft = 7 dice"
    table.click_row("Doberman")
    player.choose(table.page.companion.control, "Jumped in")
    assert table.pool.endswith("= 11 dice")


def test_they_are_typed_in_without_chummer(player, qtbot):
    view = seated(player, MAGE)
    player.click(view.character_card.page_button)
    (page,) = (each for each in player.window.findChildren(QDialog) if each.isVisible())
    player.click(page.companions)
    editor = page.findChild(CompanionEditor)
    qtbot.waitUntil(editor.isActiveWindow)
    player.type(editor.spirits.add, "earth 99", "Return")
    assert "Force" in editor.spirits.add.error.text()
    player.type(editor.spirits.add, "earth 6", "Return")
    player.type(editor.vehicles.add, "steel", "Return")
    (line,) = editor.vehicles.rows.values()
    player.type(line.form.fields["armor"], "12")
    player.click(line.more)
    player.type(line.guns.add, "AK-97", "Return")
    (spirit,), (lynx,) = view.model.condition.spirits, view.model.character.vehicles
    assert (spirit.type, spirit.force, spirit.bound) == ("earth", 6, True)
    assert (lynx.body, lynx.armor, [gun.name for gun in lynx.weapons]) == (
        4,
        12,
        ["Ingram White Knight", "AK-97"],
    )


@pytest.mark.parametrize("width", [1280, 400])
def test_a_card_shows_every_action_whole(player, qtbot, width):
    long_name = replace(DOG, name="GM-Nissan Doberman", weapons=(KNIGHT, replace(KNIGHT, id="second")))
    many = (long_name, *(replace(DOG, id=str(n), name="Van") for n in range(5)))
    chips = seated(player, replace(RIGGER, vehicles=many)).character.companions
    player.window.resize(width, 688)
    chips.menu.popup(chips.mapToGlobal(chips.rect().center()))
    player.click(chips.menu, chips.menu.actionGeometry(chips.menu.actions()[0]).center())
    qtbot.wait(50)
    for button in (chips.more, chips.buttons["dog"], *chips.card.buttons.values()):
        assert button.parentWidget().rect().contains(button.geometry())
        assert button.width() >= button.sizeHint().width()


def test_roll_again_on_a_newcomers_initiative_starts_no_turn(table):
    table.seat("Wren", RIGGER)
    table.model.send(RollInitiative())
    table.seat("Guard", templates.guard(), "opposition")
    before = table.model.value
    table.workspace.load_entry(table.workspace.log.entry(0), roll=True)
    assert table.model.value == before and "not everybody's" in table.workspace.messages[-1]
