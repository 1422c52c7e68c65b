"""A player's evening on the SR4 Pool tab, as Kestrel: Reaction 4, Body 4, armor 6/4, Edge 3."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.fight.commands import Join
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.sr4.characters.templates import magician, soldier
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.commands import Reload
from tests.support.pool_hands import next_dice, plain, write


def load(player, caption):
    buttons = player.window.view().character.buttons.buttons.values()
    player.click(next(button for button in buttons if button.text().startswith(caption)))


@pytest.fixture
def view(player, window, workspace):
    window.resize(400, 700)
    workspace.switch_group(workspace.library.stored.group_named("Kestrel (example)").id)
    return player.tab(1)


def become(workspace, character):
    workspace.switch_group(add_character(workspace.services, "Wisp", character).id)


def test_a_shot_is_a_click_and_a_key_and_undo_gives_the_round_back(player, view, workspace):
    load(player, "Ares Predator")
    next_dice(view, (4, 13))
    player.keys("Return")
    assert view.model.result_text().startswith("Kestrel (example) · Ares Predator IV: 4 hits, 5P, AP −1")
    assert view.pool_card.choices.reload.text() == "Reload 14/15"
    assert "− 1 recoil = 12 dice" in plain(view.pool_card.working)
    player.keys("Ctrl+Z")
    assert (view.pool_card.choices.reload.text(), workspace.log.entry(0).mark) == ("Reload 15/15", "undone")
    assert view.form["pool"].text() == "13"


def test_recoil_ends_with_a_new_pass_or_initiative_and_the_weapon_keeps_its_choices(player, view, workspace):
    become(workspace, soldier())
    load(player, "Ares Alpha")
    for key, caption in (("fire", "Long burst"), ("range", "Medium"), ("light", "Partial")):
        player.choose(view.form[key], caption)
    assert view.form["pool"].text() == "6"  # 12, less 3 recoil, 1 range and 2 light
    player.keys("Return")
    assert view.form["pool"].text() == "0"
    player.click(view.pool_card.new_pass)
    assert view.form["pool"].text() == "6"
    player.keys("Return")
    load(player, "Initiative")
    player.keys("Return")
    load(player, "Ares Alpha")
    assert (view.form["pool"].text(), view.pool_card.choices.reload.text()) == ("6", "Reload 30/42")
    player.click(view.pool_card.choices.reload)
    assert view.pool_card.choices.reload.text() == "Reload 42/42"


@pytest.mark.parametrize("dice", ["9", "13"])
def test_a_number_over_a_weapon_is_plain_dice(player, view, workspace, dice):
    load(player, "Ares Predator")
    player.keys(*dice, "Return")
    assert workspace.log.entry(0).name == f"Kestrel (example) · Pool {dice}"
    assert view.model.condition.loads == ()


def test_a_spell_marks_its_drain_and_edge_takes_some_of_it_back(player, view, workspace):
    become(workspace, magician())
    load(player, "Lightning")
    player.type(view.form["force"], "4")
    next_dice(view, (6, 10), (1, 10))
    player.keys("Return")
    assert (view.result.headline.text(), view.model.condition.stun) == ("4 hits, drain 4S", 4)
    offers = view.result_card.solo_offers
    player.qtbot.waitUntil(lambda: len(offers.edge_buttons) == 2)
    next_dice(view, (3, 9))
    player.click(offers.edge_buttons[1])
    assert (view.result.headline.text(), workspace.log.rowCount()) == ("4 hits, drain 1S", 1)
    assert (view.model.condition.stun, view.model.condition.edge_spent) == (1, 1)
    player.keys("Ctrl+Z", "Ctrl+Z")
    assert (view.model.condition.stun, view.model.condition.edge_spent) == (0, 0)


def test_a_sustained_spell_costs_every_test_two_dice_until_it_is_dropped(player, view, workspace):
    become(workspace, magician())
    load(player, "Armor")
    next_dice(view, (3, 10), (5, 10))
    player.keys("Return", "9")
    assert plain(view.pool_card.working) == "9 − 2 sustaining = 7 dice"
    assert view.character.status_buttons[0].y() < view.character.attacked.parentWidget().y()
    load(player, "Drain")
    assert plain(view.pool_card.working) == "10 dice"
    player.click(view.character.status_buttons[0])
    player.keys("9")
    assert plain(view.pool_card.working) == "9 dice"


def test_being_shot_is_the_words_and_two_keys_and_the_tab_is_then_as_it_was(player, view):
    load(player, "Ares Predator")
    player.click(view.character.attacked)
    write("8P AP-1 3 hits")
    assert view.attacked_card.reading.text() == "Shot: 8P, AP −1, 3 hits"
    next_dice(view, (1, 4), (7, 9))
    player.keys("Return")
    assert (view.result.headline.text(), view.model.condition.physical) == ("3 Physical", 0)
    player.keys("Return")
    assert (view.model.condition.physical, view.character.attacked.text()) == (3, "")
    assert (QApplication.focusWidget(), view.form["pool"].text()) == (view.form["pool"], "12")
    player.keys("Ctrl+Z")
    assert (view.model.condition.physical, view.attacked_card.button.text()) == (0, "Mark 3 Physical")


def test_the_words_may_be_typed_over_the_pool_and_a_miss_takes_its_second_key_too(player, view, workspace):
    write("melee 5P 2 hits")
    next_dice(view, (2, 7))
    player.keys("Return", "Return")
    assert (view.result.headline.text(), workspace.log.rowCount()) == ("Miss", 1)
    write("5P 2 hits")
    assert "4 − 1 earlier defences = 3 dice" in plain(view.attacked_card.pools)


@pytest.mark.parametrize("caption", ["Ares Predator", "Soak"])
@pytest.mark.parametrize("words", ["8P 3 hits", "12P 3 hits"])
def test_words_that_start_with_a_digit_leave_what_was_loaded(player, view, workspace, caption, words):
    load(player, caption)
    loaded, steps = view.model.value, workspace.history.count()
    write(words)
    assert view.character.attacked.text() == words
    player.keys("Esc")
    assert (view.model.value, workspace.history.count()) == (loaded, steps)


def test_words_leave_a_pool_that_was_typed_and_rolled(player, view):
    player.keys("5", "Return")
    write("melee 6P 2 hits")
    assert view.model.value.pool == 5


def test_a_result_fades_while_something_else_is_loaded(player, view):
    parts = (view.result.headline, view.result.dice)
    player.keys("9", "Return")
    assert not any(part.is_faded for part in parts)
    load(player, "Initiative")
    assert all(part.is_faded for part in parts)
    player.keys("Return")
    assert not any(part.is_faded for part in parts)


def test_a_drug_has_no_odds(player, view):
    player.keys("Ctrl+F")
    write("take a drug")
    player.keys("Return")
    player.qtbot.waitUntil(lambda: view.odds.summary.text() == "This takes no test.")
    assert view.odds.chart.bars is None
    assert plain(view.pool_card.working).startswith("Reaction +1.")


def test_initiative_says_how_many_passes_there_are(player, view, workspace):
    become(workspace, replace(soldier(), passes=3))
    load(player, "Initiative")
    assert plain(view.pool_card.working).endswith("dice · 3 passes")


def test_full_defence_and_edge_are_offered_with_what_they_save(player, view):
    write("8P AP-1 3 hits")
    ticks = view.attacked_card.ticks
    player.qtbot.waitUntil(lambda: all("saves" in tick.text() for tick in ticks.values()))
    player.click(ticks["full_defence"])
    player.click(ticks["resist"])
    next_dice(view, (0, 7), (11, 12))
    player.keys("Return")
    assert (view.result.headline.text(), view.model.condition.edge_spent) == ("All resisted", 1)


def test_what_cannot_be_read_rolls_nothing_and_stays_until_escape(player, view, workspace):
    write("8P ouch")
    player.keys("Return")
    assert "8P AP-1 3 hits" in view.character.attacked_error.text()
    assert (view.character.attacked.text(), workspace.log.rowCount()) == ("8P ouch", 0)
    player.keys("Esc", "9", "Return")
    assert workspace.log.entry(0).name.endswith("Pool 9")


def test_an_attack_left_unmarked_is_marked_once_even_from_two_windows(
    player, view, workspace, open_workspace
):
    write("9P")
    next_dice(view, (5, 10))
    player.keys("Return")
    load(player, "Knife")
    workspace.store.flush()
    other = open_workspace()
    other.show_entry(other.log.entry(0))
    player.click(view.result_card.solo_offers.mark)
    workspace.store.flush()
    other.tab("sr4").solo.mark()
    assert [each.tab("sr4").condition.physical for each in (workspace, other)] == [4, 4]


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("pred", "Ares Predator IV"),
        ("soak", "Resist damage, Ballistic armor"),
        ("defence", "Defence"),
        ("flash", "Flash-bang"),
    ],
)
def test_the_search_finds_weapons_and_the_usual_rolls(player, view, workspace, words, name):
    player.keys("Ctrl+F")
    write(words)
    player.keys("Return")
    assert workspace.log.entry(0).name.startswith(f"Kestrel (example) · {name}")


def test_a_gap_is_filled_where_the_spell_needs_it(player, view, workspace):
    become(workspace, replace(magician(), drain_attribute=None))
    load(player, "Manabolt")
    assert view.result.headline.text() == "Not ready yet"
    player.keys("Return")
    gap = view.pool_card.choices.gap
    assert (workspace.log.rowCount(), QApplication.focusWidget()) == (0, gap.choice)
    assert gap.message.property("role") == "alarm"
    player.keys("Down")
    assert (QApplication.focusWidget(), view.result.detail.text()) == (
        view.form["pool"],
        "Press Enter to roll.",
    )
    player.keys("Return")
    assert (view.model.character.drain_attribute, workspace.log.rowCount()) == ("logic", 1)


def test_rounds_and_sustained_spells_are_the_same_in_a_fight_and_back(player, view, workspace):
    become(workspace, magician())
    group = view.model.group_id
    for caption, rolls in (("Armor", [(3, 10), (5, 10)]), ("Colt", [(1, 2)])):
        load(player, caption)
        next_dice(view, *rolls)
        player.keys("Return")
    fight = workspace.tab("fight")
    fight.add(Join([NewCombatant("Wisp", CombatantState(group_id=group))], "runners", 1, alone=True))
    (wisp,) = fight.fight.combatants.values()
    gun = wisp.character.weapons[0].id
    assert (wisp.condition.sustained, arms.loaded_weapon(wisp, gun).rounds_loaded) == (1, 10)
    fight.send(Reload(wisp.id, gun, 4))
    assert view.pool_card.choices.reload.text() == "Reload 4/11"


def test_the_chat_is_told_the_pool_of_a_shot_and_of_a_defence(player, view, workspace, chat_server):
    workspace.chat.setup.use(chat_server.discord, "discord")
    load(player, "Ares Predator")
    player.keys("Return")
    write("8P AP-1 9 hits")
    player.keys("Return")
    player.qtbot.waitUntil(lambda: len(chat_server.texts) == 2)
    shot, defence = (text.replace("\u00a0", " ").replace("\\", "") for text in chat_server.texts)
    assert "+ 2 smartlink = 13 dice" in shot and "4 + 5 armor = 9 dice" in defence


def test_typing_replaces_a_pool_that_has_changed_by_itself(player, view):
    load(player, "Ares Predator")
    player.keys("Return")
    player.click(view.pool_card.new_pass)
    player.keys("9")
    assert view.form["pool"].text() == "9"


def take_nine_boxes(player, view):
    """9P and 2 net hits, less 2 that are soaked."""
    player.type(view.character.attacked, "9P 3 hits")
    next_dice(view, (1, 4), (2, 10))
    player.keys("Return")
    assert view.attacked_card.button.text() == "Mark 9 Physical"


def test_undoing_edge_brings_back_the_roll_as_it_was(player, view, workspace, qtbot):
    take_nine_boxes(player, view)
    qtbot.waitUntil(lambda: bool(view.result_card.solo_offers.edge_buttons))
    player.click(view.result_card.solo_offers.edge_buttons[0])
    assert view.model.condition.edge_spent == 1
    player.keys("Ctrl+Z", "Return")
    assert (view.model.condition.edge_spent, view.model.condition.physical) == (0, 9)
    assert (workspace.log.rowCount(), workspace.log.entry(0).mark) == (1, "")


def test_the_same_words_after_escape_are_a_new_attack(player, view, workspace):
    take_nine_boxes(player, view)
    player.keys("Escape")
    player.type(view.character.attacked, "9P 3 hits", "Return")
    assert (workspace.log.rowCount(), view.model.condition.physical) == (2, 0)


def test_an_attack_that_waits_is_back_after_another_character(player, view, workspace):
    take_nine_boxes(player, view)
    kestrel = view.model.group_id
    become(workspace, soldier())
    player.keys("Ctrl+R")
    workspace.switch_group(kestrel)
    player.keys("Ctrl+R")
    assert (workspace.log.rowCount(), view.model.condition.physical) == (2, 9)


def test_an_attack_that_waits_is_back_after_a_restart(player, view, workspace, open_workspace):
    take_nine_boxes(player, view)
    workspace.store.flush()
    again = open_workspace(awake=False)
    model = again.tab("sr4")
    again.services.wake()
    assert model.solo.enter_marks and model.report.headline.startswith("9 Physical")
