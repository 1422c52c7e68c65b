"""The lit button is what the game master does next, and no press of it is idle."""

from functools import partial

import pytest
from msgspec.structs import replace

from qdr_desktop.rules.fight.commands import TypeScore
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.sr4.fight import commands, volleys
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from tests.support.fight_hands import Table
from tests.support.fights import TARGET, gunner


@pytest.fixture
def table(player):
    """They act in this order: A, Guard 1, Guard 2, Guard 3, B."""
    table = Table(player)
    table.seat("A", gunner())
    table.seat("Guard", gunner(), "opposition", size=3)
    table.seat("B", gunner())
    for who in table.model.value.roster.ids:
        table.model.send(TypeScore(who, 30 - who))
    table.view.order.roster.setFocus()
    return table


def lit(table):
    (button,) = (each for each in table.view.step.buttons.values() if each.isVisible())
    return button.text()


def surprise(table, *hits):
    ids = table.model.value.roster.ids
    table.model.send(commands.Choose(ids[0], ("surprise", "")))
    typed = {f"attack/{who}": each for who, each in zip(ids, hits, strict=True)}
    table.model.send(commands.PrepareRolls(Overrides(hits=typed)))
    table.player.keys("Return", "Return")


def test_initiative_follows_surprise(table, player):
    surprise(table, 3, 0, 0, 0, 3)
    assert lit(table) == "Roll initiative"
    player.keys("Return")
    assert (table.model.value.order.turn, table.acting, lit(table)) == (1, "A", "Roll")


@pytest.mark.parametrize(
    ("hits", "acting"),
    [((3, 0, 0, 0, 3), "B"), ((3, 0, 2, 0, 2), "Guard 2"), ((3, 4, 4, 4, 0), "Guard 1")],
)
def test_next_passes_over_guards_whom_every_runner_has_surprised(table, player, hits, acting):
    surprise(table, *hits)
    table.model.send(volleys.SetHabit(table.combatant("Guard 1").id, volleys.TOGETHER.key, True))
    player.keys("Return", "Ctrl+Return")
    assert table.acting == acting


def test_a_runner_who_is_surprised_by_all_still_has_their_say(table, player):
    surprise(table, 0, 4, 4, 4, 0)
    player.keys("Return", *["Ctrl+Return"] * 4)
    assert (table.model.value.order.turn, table.acting) == (1, "B")


def owe_full_defence(table, name):
    table.click_row(name)
    table.player.click(table.form["full_defence"])
    assert table.combatant(name).state.full_defence == "owed"


def test_an_action_that_full_defence_has_taken_needs_no_next(table, player):
    table.view.roll_initiative()
    owe_full_defence(table, "Guard 1")
    player.keys("Ctrl+Return")
    assert (table.acting, table.combatant("Guard 1").state.full_defence) == ("Guard 2", "held")
    player.keys("Ctrl+Z")
    assert (table.acting, table.combatant("Guard 1").state.full_defence) == ("A", "owed")


def test_the_button_says_next_turn_if_only_the_idle_are_left(table, player):
    table.view.roll_initiative()
    player.keys(*["Ctrl+Return"] * 3)
    assert table.view.order.next.text() == "Next"
    owe_full_defence(table, "B")
    assert table.view.order.next.text() == "Next turn"
    player.keys("Ctrl+Return")
    assert table.model.value.order.turn == 2


def test_after_a_grenade_the_gun_is_set_up_again(player):
    table = Table(player)
    table.seat("A", gunner())
    table.seat("T", TARGET, "opposition")
    me = table.combatant("A").id
    for key in (("weapon", "unarmed"), ("grenade", "flash_bang")):
        table.model.send(commands.Choose(me, key))
    table.model.send(commands.Declare(me, {"at_spot": True}))
    player.keys("Ctrl+R")
    assert table.form["action"].currentText() == "Flash-bang"
    player.click(table.view.apply_button)
    assert (table.combatant("A").plan.action, table.combatant("A").plan.at_spot) == (
        ("weapon", "unarmed"),
        False,
    )


def test_after_the_last_enemy_enter_opens_the_care_and_shoots_nobody(player):
    table = Table(player)
    table.seat("A", gunner())
    table.seat("T", TARGET, "opposition")
    table.model.send(TypeScore(table.combatant("A").id, 40))
    table.view.roll_initiative()
    table.roll_at_table(attack="9", defence="0", resist="0")
    player.keys("Return")
    assert lit(table) == "Afterwards…"
    player.keys("Return")
    window = table.dialog()
    assert window.pages.currentWidget() is window.afterwards
    window.close()
    table.click_row("T")
    assert lit(table) == "Roll"


def test_a_row_names_the_shorter_list_and_the_log_names_nobody_for_surprise(table):
    surprise(table, 2, 3, 3, 0, 9)
    notes = {row.entry.name: row.vitals.notes for row in table.view.order.roster.rows}
    assert (notes["A"], notes["Guard 1"]) == (("surprised, not by Guard 3",), ("surprised by B",))
    assert table.model.result_name == "Surprise"


def test_a_long_result_is_cut_between_its_sentences(table):
    detail = " ".join(f"Guard {n}: 12 Physical." for n in range(1, 20))
    table.view.result.show_report(Report("19 are hurt", detail))
    assert table.view.result.detail.text().endswith("12 Physical. …")
    assert "Guard 19" in table.view.result.detail.toolTip()


def test_a_search_for_newcomers_hides_a_heading_with_nobody_under_it(table, player):
    group = table.seat("Doc", gunner(), in_library=True)
    table.workspace.library.change_contents(group, "", partial(replace, in_party=True))
    player.keys("Ctrl+J")
    dialog = table.dialog()
    player.type(dialog.search, "doc")
    items = (dialog.list.item(n) for n in range(dialog.list.count()))
    assert [each.text() for each in items if not each.isHidden()] == ["The party", "Doc"]
