"""The sheet works like a spreadsheet."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QScrollArea

from qdr_desktop.rules.sr2d6.sheet import Sheet, Skill, Spell, Weapon
from qdr_desktop.widgets.sheet.rows import REMOVE, ROLL
from tests.support.sheet_hands import MAGE, SAMURAI, click_cell, in_sight, shown, type_in, write


@pytest.fixture
def view(player):
    """The example, with the cursor on Pistols."""
    view = player.tab(2)
    player.keys("F6")
    return view


def test_whole_characters_are_typed_in_without_the_mouse(player):
    samurai = type_in(player, SAMURAI).model.preset.state
    assert (samurai.name, samurai.initiative_dice, samurai.reaction, samurai.impact) == ("Kai", 3, 9, 3)
    assert samurai.skills == (Skill("Pistols", 6, "quickness"), Skill("Unarmed Combat", 4, "strength"))
    assert samurai.weapons == (
        Weapon("Heavy pistol", "Pistols", "9M"),
        Weapon("Shock gloves", "Unarmed Combat", "(STR+2)M Stun", "impact"),
    )
    assert type_in(player, MAGE).model.preset.state.spells == (
        Spell("Stunbolt", 6, "S", "(DL-1)", "mana", stun=True, area=False),
        Spell("Manabolt", 6, "S", "(DL)", "mana", area=False),
        Spell("Heal", 4, "M", "(DL)", "healing", area=False),
    )


def test_the_arrows_walk_every_list_and_back(view):
    visited = []
    for key in "↓" * 9 + "↑" * 9:
        write(key)
        visited.append(view.model.value.selected)
    rows = [("skills", 1), ("weapons", 0), ("spells", 0), ("resist", 0), ("drain", 0), ("skills", 0)]
    assert (list(dict.fromkeys(visited)), visited[-1]) == (rows, ("skills", 0))


def test_tab_reaches_the_defender_and_roll_and_shift_tab_leads_back(player, view):
    passed = []
    while not view.roll_button.hasFocus() and len(passed) < 60:
        passed.append(QApplication.focusWidget())
        write("\t")
    assert list(dict.fromkeys(passed))[:5] == [*view.page.tables.values(), view.defender.choice]
    player.keys(*["Shift+Tab"] * len(passed))
    assert (view.page.tables["skills"].hasFocus(), view.model.value.selected) == (True, ("skills", 0))


def test_f6_goes_to_the_rows_roll_and_back(player, view, workspace):
    player.keys("Ctrl+Down", "F6")
    write("-2\n")
    assert "Attack:" in workspace.log.entry(0).text and "− 2 (situation)" in workspace.log.entry(0).text
    player.keys("F6")
    assert (view.page.tables["weapons"].hasFocus(), view.model.value.selected) == (True, ("weapons", 0))


def test_figures_follow_each_key_and_enter_commits_before_it_rolls(player, view, workspace):
    write("\t6")
    assert shown(view, "skills", 0)[1:4] == ["6", "Quickness", "−4"]
    write("\n")
    assert workspace.log.rowCount() == 0
    write("\n")
    assert workspace.log.entry(0).name == "Street mage · Pistols"
    player.type(view.form["quickness"], "8", "Return")
    assert (shown(view, "skills", 0)[3], workspace.log.rowCount()) == ("−2", 1)


def test_a_name_on_its_way_leaves_no_trace_and_is_one_step_to_undo(player, view):
    before = view.model.value
    write("Carpentry\t")
    assert view.model.value.skills[0] == Skill("Carpentry", 3, "quickness")  # not Reaction, as for Car
    assert view.model.value.weapons[0].skill == "Carpentry"
    player.keys("Ctrl+Z")
    assert view.model.value == before


@pytest.mark.parametrize("key", ["Escape", "Ctrl+Z"])
def test_a_row_that_is_being_added_can_be_taken_back(player, view, key):
    before = view.model.value.skills
    write("↓↓Dancing")
    assert len(view.model.value.skills) == 3
    player.keys(key)
    assert (view.model.value.skills, view.page.tables["skills"].editor) == (before, None)


def test_refused_text_stays_in_its_cell_and_nothing_rolls(player, view, workspace):
    table = view.page.tables["skills"]
    write("\t100\t↓\n")
    player.keys("Ctrl+R")
    assert (table.editor.text(), workspace.log.rowCount()) == ("100", 0)
    view.page.name.setFocus()
    assert "from 0 to 99, not “100”" in table.note.text()
    assert view.model.value.skills[0].rating == 3


def test_a_bad_code_is_named_under_its_list(player, view):
    click_cell(player, view, "spells", 0, 4)
    write("+1(DL+\t")
    assert "Expected one such as" in view.page.tables["spells"].note.text()


def test_loading_a_sheet_while_typing_leaves_it_alone(player, view):
    write("Half a na")
    player.click_preset("Ganger")
    assert not view.model.modified
    assert view.model.library.stored.group_named("Unsaved")


def test_a_choice_is_made_from_its_menu(player, view):
    player.keys("Right", "Right", "Alt+Down", "Down", "Return")
    assert view.model.value.skills[0].attribute == "strength"


def test_rows_are_pasted_from_a_spreadsheet_or_refused_whole(player, view):
    write("↓↓")
    for text, count in (("Bike\t2\nChess\tmany\n", 2), ("Bike\t2\r\nChess\t5\tintel\r\n", 4)):
        QApplication.clipboard().setText(text)
        player.keys("Ctrl+V")
        assert len(view.model.value.skills) == count
    assert view.model.value.skills[2:] == (Skill("Bike", 2, "reaction"), Skill("Chess", 5, "intelligence"))


def test_removing_a_row_can_be_undone(player, view):
    player.keys("Ctrl+Del")
    assert "no skill “Pistols”" in view.page.tables["weapons"].note.text()
    click_cell(player, view, "skills", 0, REMOVE)
    assert view.model.value.skills == ()
    player.keys("Ctrl+Z", "Ctrl+Z")
    assert [shown(view, "skills", line)[0] for line in range(2)] == ["Pistols", "Sorcery"]


def test_the_mouse_rolls_a_row_once(player, view, workspace):
    click_cell(player, view, "weapons", 0, ROLL, double=True)
    assert [workspace.log.entry(n).name for n in range(workspace.log.rowCount())] == [
        "Street mage · Heavy pistol"
    ]


@pytest.mark.parametrize("large_text", [False, True])
def test_no_name_or_code_is_cut_off(player, view, workspace, qtbot, large_text):
    names = ("Heavy pistol", "Ares Alpha Combatgun with an underbarrel grenade launcher", "W" * 200)
    weapons = tuple(Weapon(name, "Cyber-Implant Combat", "(STR+2)M Stun") for name in names)
    view.model.load(Sheet(skills=(Skill("Cyber-Implant Combat"),), weapons=weapons), None)
    workspace.set_look(large_text=large_text)
    qtbot.wait(10)
    table = view.page.tables["weapons"]
    flags = Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextWrapAnywhere
    for line in range(3):
        for column, text in enumerate(shown(view, "weapons", line)[:4]):
            cell = table.visualRect(table.rows.index(line, column))
            needed = table.fontMetrics().boundingRect(QRect(0, 0, cell.width(), 0), flags, text)
            assert needed.height() <= cell.height() and cell.right() < table.width(), text
    workspace.set_look(large_text=False)


def test_the_cursor_stays_in_sight_on_a_long_sheet(player, view, qtbot):
    view.model.load(
        Sheet(skills=tuple(Skill(f"Craft {n}") for n in range(200)), selected=("skills", 150)), None
    )
    table = view.page.tables["skills"]
    qtbot.waitUntil(lambda: table.currentIndex().row() == 150 and in_sight(table, table.cursor_rect()))
    assert in_sight(view.page.tables["resist"].viewport())
    player.keys("End")
    write("x")
    assert in_sight(table, table.cursor_rect())
    assert table.note.text() == "A sheet holds at most 200 skills."


def test_it_fits_a_small_screen(player, view, window, qtbot):
    for dock in window.findChildren(QDockWidget):
        dock.close()
    window.resize(1024, 570)
    click_cell(player, view, "spells", 0, ROLL)
    qtbot.wait(10)
    assert window.height() == 570
    assert all(in_sight(part) for part in (view.roll_button, view.odds, view.result.headline, view.defender))
    assert window.tabs.scroller.verticalScrollBar().maximum() == 0
    assert not any(
        a.horizontalScrollBar().maximum() for a in window.findChildren(QScrollArea) if a.isVisible()
    )


def test_a_skill_takes_its_rating_in_one_go_and_a_stunbolt_keeps_stunning(player):
    sheet = type_in(player, "Mira" + "\t" * 14 + "Sorcery 6\t\t\t\t\tstunb\t\t6\ts\t").model.value
    assert [(each.name, each.rating, each.attribute) for each in sheet.skills] == [
        ("Sorcery", 6, "willpower")
    ]
    assert [(each.name, each.level, each.stun) for each in sheet.spells] == [("Stunbolt", "S", True)]


def test_a_roll_that_lacks_its_drain_code_leads_to_that_cell(player):
    view = type_in(player, MAGE + "manaball\t")
    click_cell(player, view, "spells", 3, ROLL)
    write("dl\n\n")
    assert view.model.value.spells[3].name == "Manaball"
    assert view.model.result_name.endswith("Manaball")
