"""The forecast's window, by key and mouse."""

import pytest

from qdr_desktop.models.tabs.fight import forecast as forecasting
from qdr_desktop.rules.sr4.fight.commands import SetBoxes
from tests.support.fight_hands import Table
from tests.support.fights import TARGET, gunner


@pytest.fixture
def table(player, monkeypatch):
    monkeypatch.setattr(forecasting, "FIGHTS", 30)
    monkeypatch.setattr(forecasting, "_FIRST_FIGHTS", 10)
    monkeypatch.setattr(forecasting, "_FIRST_FOR_EACH_SIZE", 2)
    monkeypatch.setattr(forecasting, "FIGHTS_FOR_EACH_SIZE", 4)
    made = Table(player)
    made.seat("A", gunner("20P", extra_dice=20), in_library=True)
    made.seat("T", TARGET, "opposition", size=2)
    return made


def opened(table):
    table.pick(table.view.menu_button, "Forecast")
    return finished(table, table.dialog())


def finished(table, window):
    table.player.qtbot.waitUntil(lambda: not window.model.is_running, timeout=30_000)
    return window


def test_it_answers_and_changes_nothing(table):
    before = table.model.value, table.model.fight.library, table.workspace.history.count()
    window = opened(table)
    assert (
        window.headline.text().startswith("The runners win 100")
        and "sample of 30 fights" in window.detail.text()
    )
    assert [window.fates.topLevelItem(row).text(1)[:3] for row in (1, 2)] == ["100", "100"]
    assert "T 1 has no weapon" in window.left_out.text()
    table.player.click(window.typical.button)
    assert "rounds against T" in window.story.text() and window.story.isVisible()
    assert (table.model.value, table.model.fight.library, table.workspace.history.count()) == before
    assert table.workspace.log.rowCount() == 0


def test_a_click_on_the_chart_sets_the_size_and_it_starts_over(table, player):
    window = opened(table)
    assert list(window.chart.chances) == list(range(1, 10))
    player.click(window.chart, window.chart.column_of(4).center().toPoint())
    assert table.names == ["A", "T 1", "T 2", "T 3", "T 4"] and window.model.is_stale
    assert finished(table, window).fates.topLevelItemCount() == 5
    player.keys("Ctrl+Z")
    assert table.names == ["A", "T 1", "T 2"]


def test_it_can_be_stopped_and_closed_while_it_runs(table, player, monkeypatch):
    monkeypatch.setattr(forecasting, "FIGHTS", 10**6)
    table.pick(table.view.menu_button, "Forecast")
    window = table.dialog()
    player.qtbot.waitUntil(lambda: window.model.progress.figures is not None, timeout=10_000)
    player.click(window.stop)
    assert (window.model.is_running, window.stop.text()) == (False, "Play again")
    player.click(window.stop)
    player.keys("Escape")
    table.model.roll()
    assert not window.model.is_running


def test_without_an_opposition_it_says_so(table):
    table.model.new_fight("sr2d6")
    assert opened(table).headline.text() == "A forecast needs somebody on each side."


def test_each_arrow_adds_one_though_the_new_forecast_has_not_begun(table, player):
    opened(table).chart.setFocus()
    player.keys("Right", "Right", "Right")
    assert len(table.names) == 1 + 2 + 3


def test_the_chart_of_another_squad_does_not_stay(table):
    chart = opened(table).chart
    chart.show_chances({}, 100)
    assert not chart.chances


def test_a_typed_distance_stays_when_it_is_opened_again(table, player):
    window = opened(table)
    player.type(window.metres, "35")
    player.keys("Escape")
    player.activate()
    assert opened(table).metres.text() == "35"


def test_a_fight_that_is_over_says_so(table):
    table.model.send(SetBoxes(table.combatant("A").id, "physical", 30))
    assert opened(table).headline.text().startswith("The fight is over")
