"""The players' window has none of the opposition's figures, and nobody who is hidden."""

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from qdr_desktop.rules.fight.commands import ChooseActor, Hide
from qdr_desktop.rules.fight.vitals import Vitals
from qdr_desktop.rules.sr4.fight.commands import Choose, PrepareRolls
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from tests.support.fight_hands import Table
from tests.support.fights import gunner


@pytest.fixture
def table(player):
    table = Table(player)
    table.seat("Kestrel", gunner())
    table.seat("Guard", gunner(), "opposition", size=2)
    table.seat("Sniper", gunner(), "opposition")
    table.click_row("Sniper")
    table.pick(table.view.order.more, "Hide from the players")
    table.pick(table.view.menu_button, "A window for the players")
    table.shown = table.view.players_window
    return table


def words(window):
    QApplication.processEvents()
    return " ".join(each.text() for each in window.findChildren(QLabel))


def test_it_has_the_order_and_the_map_without_who_is_hidden(table, player):
    player.keys("Ctrl+M", "Ctrl+Shift+I")
    rows = {row.entry.name: row.vitals for row in table.shown.roster.rows}
    assert rows.keys() == {"Kestrel", "Guard 1", "Guard 2"}
    assert rows["Guard 1"] == Vitals(None) and rows["Kestrel"].score == table.combatant("Kestrel").score
    assert {token.name for token in table.shown.map.scene.tokens} == rows.keys()
    assert "Sniper" not in words(table.shown) and "Guard" not in table.shown.result.detail.text()
    table.model.send(Hide([table.combatant("Sniper").id], False))
    assert len(table.shown.roster.rows) == len(table.shown.map.scene.tokens) == 4


def test_a_runners_roll_shows_their_own_dice_only(table, player):
    table.click_row("Guard 1")
    player.keys("Ctrl+R")
    result = table.shown.result
    assert result.headline.text() == table.headline
    assert [row.label for row in result.dice.rows] == ["Kestrel attacks"]
    player.click(table.view.discard)
    assert result.headline.text() == ""


def test_the_oppositions_roll_shows_only_what_it_did_and_not_in_green(table, player):
    table.model.send(ChooseActor(table.combatant("Guard 1").id))
    table.roll_at_table(attack="5", defence="0", resist="0")
    result = table.shown.result
    assert result.headline.text() == table.headline and table.model.report.tone == "bad"
    assert result.detail.text() == "Guard 1 → Kestrel" and not result.dice.rows
    assert "Gun" not in words(table.shown)


def test_a_hidden_ones_rolls_reach_neither_the_window_nor_the_chat(table, player):
    table.model.send(ChooseActor(table.combatant("Sniper").id))
    player.keys("Ctrl+R")
    assert table.shown.result.headline.text() == "" and "Sniper" not in words(table.shown)
    assert table.model.kind.view(table.model.shown, "chat") is None
    player.keys("Ctrl+Shift+I")
    told = table.model.kind.view(table.model.shown, "chat").text
    assert "Sniper" in table.model.report.text and "Sniper" not in told and "Guard 1" in told


def test_newcomers_can_be_hidden_from_the_start(table, player):
    player.keys("Ctrl+J")
    dialog = table.dialog()
    table.click_candidate(dialog, "Ganger")
    player.click(dialog.hidden)
    player.click(dialog.sides["opposition"])
    assert table.combatant("Ganger").entry.hidden and len(table.shown.roster.rows) == 3


def test_a_runners_row_does_not_name_the_hidden_one_who_surprised_them(table, player):
    ids = {name: table.combatant(name).id for name in table.names}
    table.model.send(Choose(ids["Kestrel"], ("surprise", "")))
    table.model.send(
        PrepareRolls(Overrides(hits={f"attack/{who}": int(n == "Sniper") for n, who in ids.items()}))
    )
    player.keys("Return", "Return")
    assert table.view.order.roster.rows[0].vitals.notes == ("surprised by Sniper",)
    assert table.shown.roster.rows[0].vitals.notes == ()
