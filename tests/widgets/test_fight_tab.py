"""The Fight tab, by key and mouse. The target is that of the rules' worked examples."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from qdr_desktop.rules.fight.commands import Apply
from qdr_desktop.rules.sr4.characters.condition import Condition, Load
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.fight import advice
from tests.support.clipping import cut_off
from tests.support.fight_hands import Table
from tests.support.fights import MAGE, TARGET, gunner
from tests.support.scene_hands import drag, labels, spot


@pytest.fixture
def table(player):
    return Table(player)


@pytest.fixture
def duel(table):
    table.seat("A", gunner(capacity=30, sight="smartlink"))
    table.runner = table.seat("T", TARGET, "opposition", in_library=True)
    return table


def test_the_example_rolls_at_a_first_start_and_is_logged_under_its_roller(table, player):
    player.keys("Ctrl+R")
    entry = table.workspace.log.entry(0)
    assert entry.name == "Kestrel → Ganger 1: Ingram Smartgun X"
    assert entry.headline == table.headline and "Ganger 1 defends" in entry.text


def test_a_first_attack_takes_three_clicks_and_the_next_two_keys(table, player):
    table.seat("A", gunner("30S", capacity=30, extra_dice=30))
    table.seat("T", replace(TARGET, extra_stun_boxes=40, extra_physical_boxes=40), "opposition", size=2)
    table.click_row("T 2")
    player.click(table.view.roll_button)
    player.click(table.view.apply_button)
    first = table.combatant("T 2").condition
    assert first.stun > 0 and table.form["rounds"].text() == "29"
    player.keys("Return", "Return")
    assert table.combatant("T 2").condition.physical > first.physical and table.form["rounds"].text() == "28"
    assert table.combatant("T 1").condition == Condition()


def test_the_pool_follows_distance_ticks_and_a_sum(duel, player):
    player.type(duel.form["distance"], "45,5")
    player.type(duel.form["modifier"], "2-1-2")
    player.click(duel.form["aim/tick"])
    player.click(duel.form["partial_light"])
    player.click(duel.form["target/partial_cover"])
    player.click(duel.form["target/good_cover"])
    assert duel.pool == "12 + 2 smartlink − 3 range + 1 aim − 2 visibility − 1 modifier = 9 dice"
    assert "4 + 4 cover = 8 dice" in duel.page.against.text().replace("\u00a0", " ")
    assert not duel.form["target/partial_cover"].isChecked()
    player.type(duel.form["distance"], "200", "Return")
    assert duel.model.fight.result is None and duel.workspace.log.rowCount() == 0
    assert any("out of range" in note.text() for note in duel.page.setup.findChildren(type(duel.view.error)))


def test_the_odds_are_those_of_the_worked_example(duel, player, qtbot):
    player.type(duel.form["modifier"], "-2")
    qtbot.waitUntil(lambda: not duel.game.odds.busy)
    figures = {name: text.replace("\u00a0", " ") for name, text in duel.page.odds.figures.figures.items()}
    assert (figures["Miss"], figures["Wound"], figures["Boxes"]) == ("12 %", "85 %", "3.9")


def test_apply_is_one_step_to_undo_and_the_wounds_are_the_librarys(duel, player):
    duel.roll_at_table(attack="4", defence="5 2 2 1", resist="3")
    assert duel.headline == "5 Physical, knocked down"
    assert duel.view.order.roster.rows[1].vitals.notes == ("takes 5",)
    library, before = duel.workspace.library, duel.model.value
    player.keys("Return")
    assert library.contents(duel.runner).condition == Condition(physical=5)
    assert duel.view.order.roster.rows[1].vitals.notes == ("−1", "prone")
    player.keys("Ctrl+Z")
    assert (library.contents(duel.runner).condition, duel.model.value) == (Condition(), before)
    assert duel.view.apply_button.isVisible()
    library.change_contents(duel.runner, "", lambda contents: replace(contents, condition=Condition(stun=6)))
    assert duel.form["track/1"].text() == "6"


def test_edge_amends_the_one_entry_and_is_paid_at_apply(duel, player, qtbot):
    duel.roll_at_table(attack="4", defence="2222", resist="3")
    qtbot.waitUntil(lambda: not duel.game.edge_odds.busy)
    line = duel.line("T defends")
    assert line.edge.text().replace("\u00a0", " ") == "Edge helps 80 % ▾"  # 1 − (2/3)⁴
    duel.pick(line.edge, "Reroll")
    assert duel.workspace.log.rowCount() == 1 and "misses rerolled" in duel.workspace.log.entry(0).text
    assert (
        not line.edge.isVisible() and duel.workspace.library.contents(duel.runner).condition.edge_spent == 0
    )
    player.click(duel.view.apply_button)
    assert duel.workspace.library.contents(duel.runner).condition.edge_spent == 1


def test_a_typed_number_is_seen_before_it_is_applied(duel, player):
    duel.roll_at_table(attack="4", defence="1", resist="3")
    player.type(duel.line("A attacks").hits, "3", "Return")
    assert duel.headline == "4 Stun, knocked down" and duel.model.fight.waiting
    player.type(duel.page.rolls.harms[0].numbers["boxes"], "2")
    player.click(duel.view.apply_button)
    assert duel.combatant("T").condition == Condition(stun=2)
    assert "Overruled" in duel.workspace.log.entry(0).text


def test_a_forgotten_tick_needs_a_new_roll_which_keeps_the_hits_from_the_table(duel, player):
    duel.roll_at_table(attack="4", defence="1")
    player.click(duel.form["target/good_cover"])
    assert "The set-up has changed" in duel.page.caution.text()
    player.keys("Ctrl+R")
    attack, defence = duel.model.fight.result.steps[:2]
    assert (attack.hits, attack.given, defence.size, defence.given) == (4, True, 8, False)
    assert duel.page.caution.text() == ""


def test_faces_that_do_not_fit_change_nothing(duel, player):
    duel.roll_at_table(defence="5 5")
    assert "Too few dice" in duel.view.error.text() and not duel.model.fight.waiting
    duel.roll_at_table(defence="5 7 1 1")
    assert "1 to 6" in duel.line("T defends").fault.text() and not duel.model.fight.waiting


def test_a_whole_turn_from_the_keyboard(table, player):
    table.seat("A", replace(gunner(), passes=2))
    table.seat("T", replace(TARGET, ballistic=99, impact=99), "opposition", size=2)
    table.view.order.roster.setFocus()
    for name, score in (("A", "30"), ("T 1", "20"), ("T 2", "25")):
        player.keys("Home", *["Down"] * table.names.index(name), *score, "Return")
    player.keys("Ctrl+Shift+I")
    assert (table.names, table.workspace.log.rowCount()) == (["A", "T 2", "T 1"], 0)
    player.keys("Ctrl+Down", "Return", "Return", "Return")
    assert table.view.apply_button.text() == "Apply, next" and "− 1 recoil" in table.pool
    seen = []
    for key in ("Return", "Space", "Space"):
        player.keys(key)
        seen.append((table.acting, table.view.order.turn.text()))
    assert seen == [("T 2", "Turn 1 · pass 1/2"), ("T 1", "Turn 1 · pass 1/2"), ("A", "Turn 1 · pass 2/2")]
    assert table.pool == "12 dice"
    player.keys("Ctrl+Return")
    assert (table.headline, table.workspace.log.entry(0).name) == ("Turn 2", "Initiative")


def test_wounds_and_edge_reorder_at_once_and_people_come_and_go(duel, player):
    player.keys("Ctrl+Shift+I")
    for name, score in (("A", "10"), ("T", "11")):
        duel.click_row(name, on_score=True)
        player.keys(*score, "Return")
    assert duel.acting == "T"
    player.type(duel.form["track/0"], "3+3", "Tab")
    assert (duel.acting, duel.combatant("T").condition.physical) == ("A", 6)
    player.click(duel.page.first)
    player.click(duel.page.extra_pass)
    assert (duel.acting, duel.view.order.turn.text(), duel.form["edge"].text()) == (
        "T",
        "Turn 1 · pass 1/2",
        "1",
    )
    duel.seat("Late", TARGET)
    assert duel.workspace.log.entry(0).name == "Late: Initiative"
    duel.click_row("T")
    player.keys("Del")
    assert sorted(duel.names) == ["A", "Late"]
    player.keys("Ctrl+Z")
    assert duel.acting == "T"


def test_next_applies_what_waits_and_discard_does_not(duel, player):
    player.keys("Ctrl+Shift+I")
    duel.click_row("A", double=True)
    duel.roll_at_table(attack="4", defence="1", resist="3")
    player.click(duel.view.discard)
    assert not duel.model.fight.waiting and duel.combatant("T").condition == Condition()
    duel.roll_at_table(attack="4", defence="1", resist="3")
    player.click(duel.view.order.next)
    assert duel.combatant("T").condition == Condition(physical=5)


def test_an_action_out_of_turn_costs_nobody_theirs(duel, player):
    player.keys("Ctrl+Shift+I")
    first, second = duel.names
    duel.click_row(second, double=True)
    player.keys("Return", "Ctrl+Return")
    assert (duel.acting, duel.view.actor.currentText(), duel.model.fight.waiting) == (first, first, None)


def test_an_older_roll_on_the_screen_is_not_applied(duel, player):
    player.keys("Ctrl+R", "Return")
    duel.roll_at_table(attack="4", defence="1", resist="3")
    before = duel.combatant("T").condition
    duel.workspace.show_entry(duel.workspace.log.entry(1))
    assert not duel.view.apply_button.isVisible()
    duel.view.order.roster.setFocus()
    player.keys("Return")
    assert duel.headline.startswith("5 Physical") and duel.combatant("T").condition == before


def test_a_squad_with_grunt_rules_and_its_lieutenant(table, player):
    player.keys("Ctrl+J")
    dialog = table.dialog()
    table.click_candidate(dialog, "Ganger")
    player.type(dialog.how_many, "201", "Return")
    assert "from 1 to 200" in dialog.error.text()
    player.type(dialog.how_many, "5")
    player.click(dialog.extra.grunts)
    player.choose(dialog.extra.rating, "Professional Rating 3")
    player.click(dialog.sides["opposition"])
    player.activate()
    player.click(table.view.add_button)
    dialog = table.dialog()
    player.type(dialog.search, "soldi")
    player.choose(dialog.extra.leads, "Lieutenant")
    player.keys("Return")
    assert table.names == [*(f"Ganger {n}" for n in range(1, 6)), "Lieutenant"]
    rows = table.view.order.roster.rows
    assert {(row.entry.side, len(row.vitals.tracks), row.vitals.edge) for row in rows} == {
        ("opposition", 1, 3)
    }


def test_one_click_takes_the_best_attack(duel):
    best = advice.best_attacks(duel.model.fight, duel.model.fight.actor)[0]
    duel.pick(duel.page.setup.best, "Long burst · APDS")
    assert (duel.form["fire"].currentText(), duel.form["ammunition"].currentText()) == ("Long burst", "APDS")
    assert duel.game.action.blow.ap == -5 and best.odds.drop >= duel.game.odds.value.harm.drop - 0.01


def test_a_spell_asks_for_the_tradition_and_applies_its_drain(table, player, qtbot):
    group = table.seat("M", replace(MAGE, drain_attribute=None), in_library=True)
    table.seat("T", TARGET, "opposition")
    player.keys("Ctrl+R")
    gap = table.page.setup.gap
    assert "tradition" in gap.message.text() and gap.choice.hasFocus() and not table.model.fight.waiting
    player.keys("Down")
    assert table.workspace.library.contents(group).character.drain_attribute == "logic"
    chart = table.page.odds.forces
    qtbot.waitUntil(lambda: len(chart.means) == 10 and chart.isVisible())
    player.click(chart, QPoint(chart.width() - 3, 10))
    assert table.form["force"].text() == "10"
    table.roll_at_table(attack="3", defence="1", drain="2")
    player.keys("Return")
    assert (table.combatant("T").condition, table.combatant("M").condition) == (Condition(12), Condition(3))


def test_an_unknown_damage_code_and_a_deleted_character_get_a_field(table, player):
    table.seat("A", gunner("Special"))
    group = table.seat("T", TARGET, "opposition", in_library=True)
    table.seat("Twin", replace(TARGET, reaction=9), in_library=True)
    player.choose(table.form["action"], "Gun")
    gap = table.page.setup.gap
    player.type(gap.text, "lots", "Return")
    assert "cannot be read" in gap.fault.text() and table.game.action is None
    player.type(gap.text, "7 p", "Return")
    assert table.game.action.blow.dv == 7 and not table.model.fight.waiting
    library = table.workspace.library
    library.perform("Delete", lambda stored: stored.delete(library.groups[group]))
    table.click_row("T")
    assert "no longer in the library" in gap.message.text() and table.game.action is None
    gap.choice.setFocus()
    player.keys("End")
    assert table.game.action.targets[0].defence.size == 9


def test_a_grenade_with_typed_distances(duel, player):
    duel.seat("U", TARGET, "opposition")
    player.choose(duel.form["action"], "High-explosive")
    player.type(duel.form["distance"], "8")
    player.type(duel.form[f"other/{duel.combatant('U').id}/metres"], "4")
    duel.roll_at_table(attack="2", defence="0", scatter="5", direction="1")
    assert [(harm.metres, harm.dv) for harm in duel.model.fight.result.harms] == [
        (3, 4),
        (5, None),
        (11, None),
    ]
    player.type(duel.page.rolls.harms[1].numbers["distance"], "1", "Return")
    assert duel.model.fight.result.harms[1].dv == 8 and duel.line("U resists")


def test_a_grenade_on_the_map(duel, player, qtbot):
    duel.seat("U", TARGET, "opposition")
    player.keys("Ctrl+M")
    canvas = duel.view.map.canvas
    player.click(canvas, spot(canvas, 3, 10))
    assert duel.view.target.currentText() == "U"
    drag(canvas, (3, 10), (0, 6))
    assert float(duel.form["distance"].text()) == pytest.approx(6, abs=0.2)
    player.choose(duel.form["action"], "High-explosive")
    player.click(canvas, spot(canvas, 2, 8))
    assert duel.form["at_spot"].isChecked()
    qtbot.waitUntil(lambda: not duel.game.dangers.busy)
    assert any(text.startswith("T · ") and text.endswith("%") for text in labels(canvas))
    duel.roll_at_table(attack="3", scatter="1")
    assert {harm.who: harm.metres for harm in duel.model.fight.result.harms} == {
        duel.combatant(name).id: metres for name, metres in (("T", 2), ("U", 2), ("A", 8))
    }
    assert [step.role for step in duel.model.fight.result.steps] == ["attack", "scatter", "resist", "resist"]


def test_the_unconfirmed_numbers_can_be_changed(duel, player):
    duel.pick(duel.view.menu_button, "Rules and numbers")
    dialog = duel.dialog()
    dialog.fields["range/smg", 0].setFocus()
    player.keys("Ctrl+A", "5")
    assert "− 1 range" in duel.pool
    player.click(dialog.old)
    assert dialog.fields["range_dice", 3].text() == "-3"


def test_a_ready_made_squad_goes_into_the_library_to_be_edited(table):
    table.click_row("Ganger 2")
    table.pick(table.view.order.more, "Put into the library")
    group_id = table.dialog().model.group_id
    assert table.workspace.library.groups[group_id].name == "Ganger"
    quick = replace(table.combatant("Ganger 1").character, reaction=9)
    table.workspace.library.change_contents(group_id, "", lambda contents: replace(contents, character=quick))
    assert table.game.action.targets[0].defence.size == table.combatant("Ganger 3").character.reaction == 9


def test_reset_and_a_new_fight(duel, player):
    duel.seat("S", TARGET, "opposition", size=2)
    player.keys("Ctrl+Shift+I")
    duel.click_row("A", double=True)
    duel.click_row("S 1")
    duel.roll_at_table(attack="4", defence="1", resist="3")
    player.keys("Return")
    duel.pick(duel.view.menu_button, "Reset")
    assert (duel.combatant("S 1").condition, duel.form["rounds"].text()) == (Condition(), "30")
    assert duel.view.order.turn.text() == "No order yet"
    duel.pick(duel.view.menu_button, "New Shadowrun 4")
    player.keys("Ctrl+R", "Ctrl+Return", "Ctrl+Shift+I", "Ctrl+Down")
    assert duel.names == [] and "Add characters first" in duel.view.error.text()
    assert any(preset.kind == "fight" for preset in duel.workspace.library.presets.values())


def test_every_control_has_a_name_and_tab_reaches_it(duel, player):
    player.click(duel.page.setup.ticks.more.button)
    player.keys("Ctrl+R")
    controls = [
        each
        for kind in (QAbstractButton, QComboBox, QLineEdit)
        for each in duel.view.findChildren(kind)
        if each.isVisible() and each.isEnabled()
    ]
    assert [each for each in controls if not (each.accessibleName() or each.text())] == []
    reached, widget = set(), duel.view.order.roster
    while (widget := widget.nextInFocusChain()) is not duel.view.order.roster:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            reached.add(widget)
    assert set(controls) <= reached


def test_a_grenade_shows_how_far_it_scatters_and_a_long_name_cuts_nothing_off(duel, player, window):
    duel.seat("Halloweeners Street Gang (Troll) of the Barrens", TARGET, "opposition")
    player.choose(duel.form["action"], "High-explosive")
    assert cut_off(window) == set()
    duel.roll_at_table(attack="2", defence="0", scatter="5", direction="1")
    working = duel.workspace.log.entry(0).text.replace("\u00a0", " ")
    assert "A scatter of 5 m, less 1 m for each net hit, leaves 3 m." in working


def test_a_reset_says_whose_wounds_stay(duel, player):
    duel.roll_at_table(attack="6", defence="0", resist="0")
    player.click(duel.view.apply_button)
    duel.pick(duel.view.menu_button, "Reset")
    assert "keeps the wounds and spent Edge of T." in duel.workspace.messages[-1]


def test_without_a_map_the_thrower_is_in_their_own_blast(duel, player):
    player.choose(duel.form["action"], "High-explosive")
    player.type(duel.form["distance"], "2")
    duel.roll_at_table(attack="6", defence="0", scatter="1")
    assert [(harm.metres, harm.dv) for harm in duel.model.fight.result.harms] == [(0, 10), (2, 6)]


def test_a_spell_that_is_no_attack_is_not_resisted_and_is_sustained(table, player):
    armor = Spell(id="armor", name="Armor", category="manipulation", sustained=True, drain_code="(F/2)+3")
    table.seat("M", replace(MAGE, spells=(*MAGE.spells, armor)))
    table.seat("T", TARGET, "opposition")
    player.choose(table.form["action"], "Armor")
    table.roll_at_table(attack="2", drain="9")
    assert table.headline == "Armor +2"
    player.click(table.view.apply_button)
    assert table.combatant("M").condition.sustained == 1


def test_an_exported_fight_keeps_the_wounds_of_a_character_that_stays_behind(duel, open_workspace, tmp_path):
    duel.roll_at_table(attack="2", defence="0", resist="0")
    duel.model.send(Apply())
    wounds = duel.combatant("T").condition
    duel.model.save("Run", "Docks")
    duel.workspace.export_file(tmp_path / "run.qdrpresets", "Run")
    other = open_workspace(tmp_path / "other")
    other.import_files([tmp_path / "run.qdrpresets"])
    other.load(next(each for each in other.library.presets.values() if each.name == "Docks"))
    assert wounds != Condition()
    assert [each.condition for each in other.tab("fight").fight.combatants.values()] == [
        Condition(loads=(Load("gun", rounds=29),)),
        wounds,
    ]


def test_a_slip_in_the_boxes_is_no_wound_until_it_is_typed_to_its_end(duel, player):
    player.type(duel.form["track/1"], "15", "Backspace", "Tab")
    condition = duel.combatant("T").condition
    assert (condition.stun, condition.physical) == (1, 0)
    player.type(duel.form["track/1"], "4", "Ctrl+Z")
    assert (duel.combatant("T").condition.stun, duel.form["track/1"].text()) == (1, "1")


def test_boxes_that_are_still_being_typed_count_before_initiative(duel, player):
    player.type(duel.form["track/0"], "7")
    player.click(duel.view.order.next)
    assert duel.combatant("T").condition.physical == 7


def test_roll_again_on_initiative_applies_no_waiting_result(duel, player):
    player.keys("Ctrl+Shift+I")
    initiative = duel.workspace.log.entry(0)
    player.keys("Ctrl+R")
    duel.workspace.load_entry(initiative, roll=True)
    assert duel.model.shows_waiting and duel.model.value.order.turn == 1
