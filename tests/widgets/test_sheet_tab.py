import pytest
from pypdf import PdfReader

from qdr_desktop.rules.sr2d6.sheet import Sheet, Skill


def new_sheet(player, view, name, **scores):
    player.click(view.new_button)
    player.type(view.page.name, name)
    for key, score in scores.items():
        player.type(view.form[key], str(score))


def add(player, view, kind, **cells):
    player.click(view.page.adders[kind])
    row = view.page.rows[kind][-1]
    for field, text in cells.items():
        if popup := row.cells["name"].completer() and row.cells["name"].completer().popup():
            popup.hide()
        player.type(row.cells[field], text)
    return row


def save(player, name):
    player.keys("Ctrl+S")
    player.answer(name=name, group="Fight")


def test_a_fight_from_two_new_sheets_to_a_wound_that_changes_the_next_roll(player):
    view = player.tab(2)
    new_sheet(player, view, "Guard", body=4, ballistic=5, strength=4)
    add(player, view, "skills", name="clubs", rating="3")
    save(player, "Guard")
    new_sheet(player, view, "Runner", quickness=6)
    assert add(player, view, "skills", name="Pistols", rating="4").figures[0].text() == "−4"
    add(player, view, "weapons", name="Gun", damage="9 m")
    save(player, "Runner")
    player.choose(view.form["defender"], "Guard")
    assert [round(chance * 1296) for chance in view.chart.bars.chances] == [216, 4, 41, 279, 356, 400]
    assert player.roll_with("4 4 4 4") == "Serious wound"
    assert "Net 4 − 1 = +3" in view.result.working.toPlainText()
    player.click(view.apply)
    player.keys("Ctrl+Z")
    player.click(view.apply)
    assert not view.apply.isVisible()
    player.click_preset("Guard")
    assert view.model.value.physical == 6
    assert view.page.rows["skills"][0].figures[0].text() == "−8"
    assert player.roll_with("5 4") == "1 success"
    assert "− 3 (wounds)" in view.result.working.toPlainText()


def test_modifiers_follow_typing_and_enter_in_a_cell_only_commits(player, workspace):
    view = player.tab(2)
    player.type(view.form["quickness"], "8", "Return")
    player.type(view.page.rows["skills"][0].cells["rating"], "6", "Return")
    assert (view.page.rows["skills"][0].figures[0].text(), workspace.log.rowCount()) == ("−2", 0)
    assert view.working.text().startswith("3 (half of skill 6) + 2 (Quickness) − 7")
    player.type(view.form["situation"], "-2", "Return")
    assert "− 2 (situation)" in workspace.log.entry(0).text


def test_a_spell_and_its_drain(player):
    view = player.tab(2)
    spell = view.page.rows["spells"][0]
    player.type(spell.cells["drain"], "+1(DL+")
    assert "Expected one such as" in spell.fault.text()
    player.type(spell.cells["drain"], "+1(DL+1)")
    player.type(view.form["dice"], "4 4 1 3")
    player.click(spell.button)
    assert (view.result.headline.text(), view.result.detail.text()) == (
        "5 successes",
        "Moderate drain: 3 boxes of Stun",
    )
    player.click(view.apply)
    assert view.model.value.stun == 3


def test_resistance_alone(player):
    view = player.tab(2)
    player.type(view.page.rows["resist"][0].cells["incoming"], "12m stun")
    player.type(view.form["attacker_successes"], "4")
    assert player.roll_with("6 6") == "Serious Stun"


def test_removing_a_row_can_be_undone(player):
    view = player.tab(2)
    player.click(view.page.rows["skills"][0].remove)
    assert [row.cells["name"].text() for row in view.page.rows["skills"]] == ["Sorcery"]
    assert "no skill “Pistols”" in view.page.rows["weapons"][0].fault.text()
    player.keys("Ctrl+Z")
    assert [row.cells["name"].text() for row in view.page.rows["skills"]] == ["Pistols", "Sorcery"]


@pytest.mark.parametrize(
    ("size", "width", "skills", "pages"), [("A4", 595, 14, 1), ("Letter", 612, 14, 1), ("A4", 595, 50, 2)]
)
def test_the_pdf(player, tmp_path, size, width, skills, pages):
    view = player.tab(2)
    view.model.load(Sheet("<b>Zoë</b>", skills=tuple(Skill(f"Craft{n}", 4) for n in range(skills))), None)
    view.save_pdf(tmp_path / "sheet.pdf", size)
    reader = PdfReader(tmp_path / "sheet.pdf")
    text = " ".join(" ".join(page.extract_text() for page in reader.pages).split())
    assert (len(reader.pages), round(reader.pages[0].mediabox.width)) == (pages, width)
    assert "<b>Zoë</b>" in text
    assert f"Craft{skills - 1} 4 Intelligence −6 58 %" in text
    assert "A 12 is at least one" in text
