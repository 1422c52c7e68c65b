"""The small actions of a turn, and what lasts, in the window."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.fight.commands import TypeScore
from qdr_desktop.rules.sr4.characters.sources import INITIATIVE, RESIST_BALLISTIC, action_source
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.fight.actions import arms
from tests.support.fight_hands import Table
from tests.support.fights import MAGE, TARGET, gunner

ARMOR = Spell(id="armor", name="Armor", category="manipulation", sustained=True, drain_code="(F/2)+3")


@pytest.fixture
def table(player):
    return Table(player)


def begin(table):
    for who in table.model.value.roster.ids:
        table.model.send(TypeScore(who, 30 - who))
    table.view.roll_initiative()


def test_taking_cover_is_one_enter_one_line_of_the_log_and_one_step_to_undo(table, player):
    table.seat("A", gunner())
    table.seat("T", TARGET, "opposition")
    begin(table)
    player.click(table.form["action"])
    for text in ("Move and prepare", "Take cover"):
        menu = QApplication.activePopupWidget()
        menu.setActiveAction(next(each for each in menu.actions() if each.text() == text))
        if QApplication.activePopupWidget() is menu:
            player.keys("Return")
    player.activate()
    assert (table.view.roll_button.text(), table.page.real_dice.isVisible()) == ("Do it", False)
    player.click(table.view.roll_button)
    assert (table.combatant("A").state.stance, table.form["action"].currentText()) == (
        ("partial_cover",),
        "Gun",
    )
    assert table.workspace.log.entry(0).text.startswith("Takes partial cover")
    player.keys("Ctrl+Z")
    assert (table.combatant("A").state.stance, table.combatant("A").actions_left) == ((), 2)


def test_the_reload_button_takes_its_action(table, player):
    table.seat("A", gunner(capacity=30, rounds=3, sight="smartlink"))
    table.seat("T", TARGET, "opposition")
    begin(table)
    player.click(table.page.setup.reload)
    me = table.combatant("A")
    assert (arms.loaded_weapon(me, "gun").rounds_loaded, me.actions_left) == (30, 1)


def test_a_spell_counts_on_the_pool_tab_and_ends_when_it_is_dropped_there(table, player):
    caster = table.seat("M", replace(MAGE, spells=(ARMOR,)), in_library=True)
    friend = table.seat("F", TARGET, in_library=True)
    table.seat("T", TARGET, "opposition")
    player.choose(table.form["action"], "Armor")
    table.click_row("F")
    table.roll_at_table(attack="3", drain="9")
    player.click(table.view.apply_button)
    library, pool = table.workspace.library, player.tab(1).model
    table.workspace.switch_group(friend)
    pool.load_source(RESIST_BALLISTIC, friend)
    assert (pool.value.pool, library.contents(friend).character) == (4 + 8 + 3, TARGET)
    pool.load_source(action_source(("weapon", "unarmed")), friend)
    player.keys("Ctrl+R")
    assert library.contents(friend).boosted.ballistic == 11
    table.workspace.switch_group(caster)
    player.click(player.window.view().character.status_buttons[0])
    assert library.contents(friend).condition.statuses == ()
    player.keys("Ctrl+Z")
    assert library.contents(friend).boosted.ballistic == 11


def test_the_game_master_adds_a_status_and_ends_it_by_a_click(table, player):
    table.seat("A", gunner())
    table.seat("T", TARGET, "opposition")
    table.click_row("A")
    table.pick(table.view.order.more, "Add a status")
    player.answer(name="Tear gas", dice="-2")
    assert table.pool == "12 − 2 Tear gas = 10 dice"
    player.click(table.page.lasting.buttons[0])
    assert table.pool == "12 dice"


def test_a_player_alone_takes_a_drug_and_casts_on_themselves(player, workspace):
    group = add_character(workspace.services, "Wisp", replace(MAGE, spells=(ARMOR,))).id
    workspace.switch_group(group)
    view = player.tab(1)
    assert not {"Run", "Surprise"} & set(view.model.solo.every_action.values())
    view.model.load_source(action_source(("spell", "armor")), group)
    view.model.set_typed_dice(" ".join("5522222222" + "5" * 9))
    player.keys("Ctrl+R")
    assert view.result.headline.text() == "Armor +2"
    view.model.set_typed_dice("")
    view.model.load_source(action_source(("drug", "")), group)
    player.keys("Ctrl+R")
    assert view.result.headline.text().startswith("Jazz, for ")
    view.model.load_source(INITIATIVE, group)
    assert (view.model.value.pool, view.model.character.ballistic) == (3 + 3 + 1, 2)
