import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt

from qdr_desktop.rules.sr2d6.sheet import Sheet, Skill
from qdr_desktop.widgets.sheet.rows import ROLL
from tests.support.common import files_capped_at
from tests.support.sheet_hands import MAGE, SAMURAI, click_cell, in_sight, shown, type_in, write

GUARD = "Guard\t\t4\t\t4\t\t\t3\t\t\t5\t\t\t\tclu\t3\t"


def saved(view, name):
    return next(preset.state for preset in view.model.library.presets.values() if preset.name == name)


def test_an_attack_from_two_new_sheets_to_a_wound_that_changes_the_next_roll(player):
    type_in(player, GUARD)
    view = type_in(player, "Runner\t\t\t6" + "\t" * 11 + "pis\t4\t\t\tGun\t\t9 m\t")
    player.choose(view.defender.choice, "Guard")
    assert [round(chance * 1296) for chance in view.odds.chart.bars.chances] == [216, 4, 41, 279, 356, 400]
    assert player.roll_with("4 4 4 4") == "Serious wound"
    assert "Net 4 − 1 = +3" in view.result.working.toPlainText()
    assert view.apply.text() == "Apply to Guard"
    player.click(view.apply)
    player.keys("Ctrl+Z", "Ctrl+Return", "Ctrl+Return")
    assert not view.apply.isVisible()
    assert view.defender.monitors.physical.accessibleDescription() == "6 of 10 boxes"
    player.click_preset("Guard")
    assert (view.model.value.physical, shown(view, "skills", 0)[3]) == (6, "−8")
    assert player.roll_with("5 4") == "1 success"
    assert "− 3 (wounds)" in view.result.working.toPlainText()


def test_a_spell_wounds_its_target_drains_its_caster_and_another_heals(player, workspace):
    type_in(player, GUARD)
    view = type_in(player, MAGE)
    player.choose(view.defender.choice, "Guard")
    click_cell(player, view, "spells", 1, 0)
    assert view.setup.title.text() == "Manabolt · 6S · drain 3S Stun"
    assert view.odds.chart.bars.labels[0] == "fails"
    assert view.odds.drain.figures["S"] == "8.3\u00a0%"  # 2 or 3 on the dice, at −2
    assert player.roll_with("4 4 5 5 3 4") == "Deadly wound · Light drain"
    entry = workspace.log.entry(0)
    assert (entry.name, entry.headline) == ("Wisp · Manabolt at Guard", "Deadly wound · Light drain")
    player.click(view.apply)
    assert (saved(view, "Guard").physical, view.model.value.stun, view.defender.condition.text()) == (
        10,
        1,
        "down",
    )
    click_cell(player, view, "spells", 2, 0)
    player.choose(view.form["heals_defender"], "The defender")
    assert player.roll_with("6 6 6 6") == "Heals 4 boxes · No drain"
    player.click(view.apply)
    assert saved(view, "Guard").physical == 6
    player.click(view.defender.monitors.heal)
    player.click(view.page.monitors.heal)
    assert (saved(view, "Guard").physical, saved(view, "Wisp").stun) == (0, 0)


def test_a_situation_is_not_taken_off_the_next_damage_roll(player):
    view = player.tab(2)
    player.type(view.form["situation"], "-4")
    click_cell(player, view, "resist", 0, ROLL)
    assert (view.form["situation"].text(), shown(view, "skills", 0)[3]) == ("0", "−9")
    assert "situation" not in view.result.working.toPlainText()
    click_cell(player, view, "skills", 0, 0)
    assert view.form["situation"].text() == "-4"


def test_resistance_alone(player):
    view = player.tab(2)
    click_cell(player, view, "resist", 0, 1)
    write("12m stun")
    player.type(view.form["attacker_successes"], "4")
    assert player.roll_with("6 6") == "Serious Stun"
    player.click(view.apply)
    assert view.model.value.stun == 6


def test_the_empty_result_names_the_game_and_its_rule(player):
    result = player.tab(2).result
    assert result.headline.text() == "Shadowrun 2D6"
    assert result.detail.text().startswith("Roll 2d6 and add")


def test_codes_and_columns_are_explained_where_they_stand(player):
    page, tip = player.tab(2).page, Qt.ItemDataRole.ToolTipRole
    spells = page.tables["spells"].rows
    assert "(DL) has the spell's damage level" in page.legends["spells"].text()
    assert "Power 2, Moderate: 3 boxes of Stun" in spells.index(0, 4).data(tip)
    for rows in (table.rows for table in page.tables.values()):
        captioned = [column for column in range(1, rows.columnCount()) if rows.caption(column)]
        assert all(rows.headerData(column, Qt.Orientation.Horizontal, tip) for column in captioned)


def test_the_situation_takes_a_sum(player):
    view = player.tab(2)
    player.type(view.form["situation"], "2-1-2")
    assert player.roll_with("5 4") == "3 successes"  # 9 − 5 − 1
    assert view.form["situation"].text() == "2-1-2"


def test_your_own_two_dice_are_enough_but_half_a_test_is_refused(player):
    view = player.tab(2)
    click_cell(player, view, "spells", 0, 0)
    player.roll_with("5 4")
    assert (view.model.shown.dice[:2], len(view.model.shown.dice), view.model.shown.typed) == ((5, 4), 6, 2)
    player.roll_with("5 4 3")
    assert "Too few dice" in str(view.model.error)


def test_an_area_spell_wounds_every_saved_sheet_that_it_catches(player):
    type_in(player, GUARD)
    view = type_in(player, MAGE + "manaball\t\t6\t\t(DL)\t")
    player.choose(view.defender.choice, "Guard")
    click_cell(player, view, "spells", 3, 0)
    player.type(view.form["defender_count"], "2")
    view.setup.caught.menu().popup(view.setup.caught.mapToGlobal(QPoint()))
    player.keys("Down", "Return")
    player.activate()
    assert view.setup.title.text() == "Manaball · 6M · 3 targets · drain 3M Stun"
    # 5 successes against 3, 5 and none
    assert player.roll_with("4 4 5 5 6 6 1 1 6 6") == "3 of 3 wounded · No drain"
    assert (
        view.result.detail.text() == "Deadly wound: Ganger. Serious wound: Guard 1. Moderate wound: Guard 2"
    )
    assert all(in_sight(pair) for pair in view.result.dice.pairs)
    player.click(view.apply)
    assert (saved(view, "Guard").physical, saved(view, "Ganger").physical) == (6, 10)
    player.keys("Ctrl+Z")
    assert (saved(view, "Guard").physical, saved(view, "Ganger").physical) == (0, 0)


def test_a_new_mage_is_told_what_is_missing_and_nothing_jumps(player):
    view = player.tab(2)
    player.click(view.new_button)
    place = view.roll_button.pos()
    click_cell(player, view, "spells", 0, 0)
    write("fireb\t")
    assert ("Sorcery" in view.error.text(), view.roll_button.pos()) == (True, place)
    click_cell(player, view, "skills", 0, 0)
    write("sor\t")
    assert "“Fireball” needs its drain code" in view.page.tables["spells"].note.text()
    assert view.page.no_magic.isVisible()
    player.type(view.form["magic"], "6")
    assert not view.page.no_magic.isVisible()
    click_cell(player, view, "spells", 0, 4)
    write("(M)\t")
    player.type(view.form["defender_count"], "3")
    player.roll_with("6 6 1 1 1 1 1 1")
    assert view.result.detail.text().startswith("Deadly wound: Defender 1, 2, 3")
    assert view.roll_button.pos() == place


def test_in_a_strip_any_row_is_rolled_with_its_result_in_view(player, window, qtbot):
    view = player.tab(2)
    window.resize(360, 560)
    qtbot.waitUntil(view.setup.rows.isVisible)
    player.choose(view.setup.rows, "Manabolt")
    player.keys("Ctrl+R")
    assert view.model.result_name == "Street mage · Manabolt"
    player.keys("F6", "Down", "Down", "Return")
    assert view.model.result_name == "Street mage · Resist 9M"
    parts = (view.setup.situation, view.roll_button, view.result.headline, view.result.dice)
    qtbot.waitUntil(lambda: all(map(in_sight, parts)))
    assert window.tabs.scroller.horizontalScrollBar().maximum() == 0


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.mark.parametrize(
    ("size", "width", "skills", "pages"), [("A4", 595, 14, 1), ("Letter", 612, 14, 1), ("A4", 595, 50, 2)]
)
def test_the_pdf(player, tmp_path, size, width, skills, pages):
    view = player.tab(2)
    view.model.load(Sheet("<b>Zoë</b>", skills=tuple(Skill(f"Craft{n}", 4) for n in range(skills))), None)
    view.save_pdf(path := tmp_path / "sheet.pdf", size)
    text = " ".join(pages_of(path))
    assert (len(pages_of(path)), round(PdfReader(path).pages[0].mediabox.width)) == (pages, width)
    assert "<b>Zoë</b>" in text
    assert f"Craft{skills - 1} 4 Intelligence −6 58 %" in text
    assert "A 12 is at least one" in text


@pytest.mark.parametrize(
    ("keys", "line"), [(SAMURAI, "9 + 3d6"), (MAGE, "Stunbolt Mana 6 S Stun −3 (DL-1) = 3M Stun −2")]
)
def test_a_typed_character_prints_on_one_page(player, tmp_path, keys, line):
    type_in(player, keys).save_pdf(tmp_path / "sheet.pdf", "Letter")
    (page,) = pages_of(tmp_path / "sheet.pdf")
    assert line in page
    assert page.endswith("Notes")


def test_a_pdf_that_cannot_be_written_is_reported_and_leaves_the_old_one(player, workspace, tmp_path):
    view, path = player.tab(2), tmp_path / "papers" / "sheet.pdf"
    path.parent.mkdir()
    view.save_pdf(path, "A4")
    old = path.read_bytes()
    with files_capped_at(4096):
        view.save_pdf(path, "Letter")
    assert "sheet.pdf cannot be written" in workspace.messages[-1]
    assert (path.read_bytes(), list(path.parent.iterdir())) == (old, [path])
