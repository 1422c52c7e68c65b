import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qdr_desktop.rules.sr4.characters.character import Character, WoundRule
from qdr_desktop.rules.sr4.characters.dice_pools import weapon_pool
from qdr_desktop.rules.sr4.characters.gaps import gaps_of
from qdr_desktop.rules.sr4.characters.senses import Senses
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.characters.templates import TEMPLATES, ganger
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.storage.exchange.formats.chummer_save.reader import read_save
from qdr_desktop.widgets.character.page import CharacterPage
from tests.support.chummer_saves import save, tag, weapon
from tests.support.player import Player


class Editor(Player):
    @property
    def character(self):
        return self.window.form.value

    def keys(self, *chords):
        for chord in chords:
            super().keys(chord)
            if not QApplication.activePopupWidget():
                self.activate()  # offscreen, a popup leaves no window active

    def write(self, text, *then):
        for letter in text:
            QTest.keyClicks(QApplication.activePopupWidget() or QApplication.focusWidget(), letter)
        self.keys(*then)


@pytest.fixture
def edit(qtbot):
    def open_page(character):
        page = CharacterPage(character)
        page.edited.connect(lambda changed, _field: page.show_character(changed))
        qtbot.addWidget(page)
        page.resize(980, 540)
        page.show()
        editor = Editor(page, qtbot)
        editor.activate()
        page.form.fields["body"].setFocus()
        return editor

    return open_page


def test_a_ganger_from_nothing_by_keyboard(edit):
    editor = edit(Character())
    editor.keys("Ctrl+A")
    editor.write("4", "Tab")
    editor.write("5", "Ctrl+1")
    editor.write("pis 3", "Return")
    editor.write("unarmed2", "Return", "Ctrl+2")
    editor.write("pred", "Return")
    character = editor.character
    assert (character.body, character.agility) == (4, 5)
    assert [(skill.name, skill.rating) for skill in character.skills] == [
        ("Pistols", 3),
        ("Unarmed Combat", 2),
    ]
    summaries = [row.summary.text() for row in editor.window.weapons.rows.values()]
    assert summaries == ["8 dice, 5P, AP −1", "7 dice, 2S, AP 0"]
    assert not editor.window.gap_banner.isVisible()


def test_a_skill_is_rated_again_or_named_freely(edit):
    editor = edit(ganger())
    editor.keys("Ctrl+1")
    editor.write("PISTOLS 5", "Return")
    editor.write("Art", "Escape", "Return")
    editor.write("3")
    assert (editor.character.skill("Pistols").rating, editor.character.skill("Art").rating) == (5, 3)
    editor.keys("Ctrl+1")
    editor.write("Dodge 500", "Return")
    assert "0 to 100" in editor.window.skills.add.error.text()
    assert editor.window.skills.add.text() == "Dodge 500"
    editor.click(editor.window.skills.rows["art"].remove)
    assert editor.character.skill("Art") is None


def test_gaps_are_marked_and_filled_one_after_the_other(edit):
    launcher = Weapon(id="l", name="Launcher", skill="Heavy Weapons", damage="Grenade", ap=None)
    heal = Spell(id="h", name="Heal", category="health", drain_code="Special")
    editor = edit(Character(magic=4, weapons=(launcher,), spells=(heal,)))
    page = editor.window
    assert page.gap_text.text().startswith("⚠ 5 gaps")
    assert page.weapons.rows["l"].form.fields["ap"].property("gap")
    editor.keys("F8", "Down", "F8")
    editor.write("10P (-2/m)", "F8")
    editor.write("-2", "F8", "End", "F8")
    editor.write("F/2", "Tab")
    assert gaps_of(editor.character) == [] and not page.gap_banner.isVisible()
    assert editor.character.drain_pool == 6
    assert editor.character.weapons[0].strike(3)[:3] == (10, False, -2)


def test_walking_through_a_gap_does_not_fill_it(edit):
    character = Character(weapons=(Weapon(id="l", name="Launcher", ap=None),))
    editor = edit(character)
    editor.keys(*["Tab"] * 40)
    assert editor.character == character


def test_a_weapons_details_and_the_rare_figures(edit):
    editor = edit(ganger())
    page = editor.window
    row = next(iter(page.weapons.rows.values()))
    editor.click(row.more)
    editor.choose(row.form.fields["ammunition"], "APDS")
    editor.choose(row.form.fields["sight"], "Smartlink")
    editor.click(row.form.fields["BF"])
    assert row.summary.text() == "7 dice, 5P, AP −5"
    assert editor.character.weapons[0].modes == ("SA", "BF")
    editor.type(row.form.fields["ap"], "lots", "Tab")
    assert "whole number" in row.form.errors.text() and editor.character.weapons[0].ap == -1
    editor.click(page.rare.button)
    editor.type(page.form.fields["ignored"], "3")
    assert editor.character.wound_rule == WoundRule(ignored=3)


def test_a_change_from_outside_keeps_the_cursor(edit):
    editor = edit(ganger())
    field = editor.window.skills.rows["dodge"].form.fields["specialisation"]
    editor.type(field, "Ranged ")
    editor.window.show_character(replace(editor.character, skills=editor.character.skills[1:]))
    editor.write("Combat")
    assert editor.character.skill("Dodge").specialisation == "Ranged Combat"


@pytest.mark.parametrize("title", TEMPLATES)
def test_every_template_is_ready_to_fight(title):
    character = TEMPLATES[title]()
    assert gaps_of(character) == []
    assert all(weapon_pool(character, (), weapon).size > 0 for weapon in character.attacks)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("+2 on defence", ("", 2, ("defence",))),
        ("1 perc", ("", 1, ("skill:perception",))),
        ("Bad knee: - 2 dice on Running", ("Bad knee", -2, ("skill:running",))),
        ("resist fi", ("", 1, ("fire",))),
    ],
)
def test_a_modifier_is_typed_in_one_line(edit, typed, expected):
    editor = edit(Character())
    editor.keys("Ctrl+4")
    editor.write(typed, "Return")
    assert [(each.name, each.dice, each.meets) for each in editor.character.modifiers] == [expected]


@pytest.mark.parametrize(("typed", "fault"), [("+2 luck", "no roll called “luck”"), ("+500 defence", "100")])
def test_a_modifier_that_cannot_be_read_stays_in_its_line(edit, typed, fault):
    editor = edit(Character())
    editor.keys("Ctrl+4")
    editor.write(typed, "Return")
    add = editor.window.modifiers.add
    assert (editor.character.modifiers, add.text()) == ((), typed)
    assert fault in add.error.text()


def test_vision_is_a_click(edit):
    editor = edit(Character())
    editor.click(editor.window.modifiers.form.fields["thermographic"])
    assert editor.character.senses == Senses(thermographic=True)


def test_a_weapon_focus_is_given_its_weapon(edit):
    blades = [weapon(name=name, category="Blades", type="Melee") for name in ("Knife", "Sword")]
    focus = tag("gear", name="Weapon Focus", rating=2, bonded=True)
    editor = edit(read_save(save(weapons=[weapon(), *blades], gears=[focus]), "a.chum").character)
    editor.keys("F8")
    choice = QApplication.focusWidget()
    assert [choice.itemText(n) for n in range(choice.count())] == ["Knife", "Sword", "Unarmed Attack"]
    editor.keys("Down")
    character = editor.character
    knife = character.weapons[1]
    assert (gaps_of(character), knife.magical) == ([], True)
    assert weapon_pool(character, character.modifiers, knife).terms == (("Weapon Focus", 2),)


def test_what_is_not_counted_is_listed_as_text_and_only_if_there_is_any(edit):
    assert not edit(Character()).window.not_counted.isVisible()
    shown = edit(Character(not_counted=("Rooting 2", "<b>Guts</b>"))).window.not_counted
    assert shown.isVisible() and shown.text() == "Rooting 2 · <b>Guts</b>"
