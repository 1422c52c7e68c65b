"""The window in German and French."""

import re
import shutil
import sys

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMenu, QWidget

from qdr_desktop.assets import resource
from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.sources import sources_of
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.widgets.character.dialog import CharacterDialog
from qdr_desktop.widgets.character.skills import SkillCard
from qdr_desktop.widgets.character.spells import SpellCard
from qdr_desktop.widgets.character.weapons import WeaponCard
from qdr_desktop.widgets.common.parts import Fold
from qdr_desktop.widgets.tabs import TABS
from tests.support import stand_in
from tests.support.clipping import cut_off
from tests.support.common import LANGUAGES


def choose_language(player, name):
    menu = player.window.menus[3].findChildren(QMenu)[-1]
    menu.popup(player.window.geometry().center())
    player.click(menu, menu.actionGeometry(next(a for a in menu.actions() if a.text() == name)).center())
    player.qtbot.waitUntil(lambda: player.launcher.window is not player.window)
    player.window = player.launcher.window
    player.activate()


def roll_three_hits(player):
    player.type(player.window.view().first_field, "4")
    return player.roll_with("5 6 5 2")


@pytest.mark.parametrize(
    ("system", "headline", "cancel"),
    [
        (["de-AT", "en"], "3 Erfolge", "Abbrechen"),
        (["it-IT", "fr-CA"], "3 succès", "Annuler"),
        (["en-GB", "de"], "3 hits", "Cancel"),
        (["ja"], "3 hits", "Cancel"),
    ],
)
def test_the_window_and_qts_dialogs_follow_the_system(launch, system, headline, cancel):
    assert roll_three_hits(launch(*system)) == headline
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert buttons.buttons()[0].text().replace("&", "") == cancel


def test_the_variable_overrides_the_system(launch, monkeypatch):
    monkeypatch.setenv("QDR_DESKTOP_LANGUAGE", " FR_fr.UTF-8")
    assert roll_three_hits(launch("de")) == "3 succès"


def test_a_choice_keeps_the_roll_and_what_was_typed_and_outlasts_a_restart(launch):
    player = launch("en")
    player.type(player.tab(4).first_field, "2d6+unfinished")
    player.tab(1)
    roll_three_hits(player)
    choose_language(player, "Deutsch")
    assert player.window.view().result.headline.text() == "3 Erfolge"
    assert player.window.workspace.log.shown(0).headline == "3 Erfolge"
    assert player.tab(4).first_field.text() == "2d6+unfinished"
    player.window.close()
    assert launch("fr").window.workspace.log.shown(0).headline == "3 Erfolge"


def test_a_choice_keeps_the_result_of_each_tab_and_waits_for_the_chat(launch, chat_server):
    player = launch("en")
    player.window.workspace.chat.setup.use(chat_server.discord, "discord")
    chat_server.script.append(stand_in.SLACK_TOO_MANY)
    roll_three_hits(player)
    player.type(player.tab(4).first_field, "7", "Return")
    choose_language(player, "Deutsch")
    assert [player.tab(n).result.headline.text() for n in (4, 1)] == ["7", "3 Erfolge"]
    assert len(chat_server.texts) == 2


def names_in(player):
    library = player.window.workspace.library
    return {row.name for row in (*library.groups.values(), *library.presets.values())}


def test_unedited_examples_follow_the_language_there_and_back(launch):
    player = launch("en")
    workspace = player.window.workspace
    before = workspace.library.stored.groups(), workspace.library.stored.presets()
    workspace.load(next(p for p in before[1] if p.name == "Grenade at the docks"))
    workspace.tab("2d6").select(("weapons", 0))
    choose_language(player, "Deutsch")
    workspace = player.window.workspace
    assert {"Kestrel (Beispiel)", "Granate an den Docks", "Feuerball"} <= names_in(player)
    assert not {"Kestrel (example)", "Fireball"} & names_in(player)
    kestrel = workspace.library.stored.group_named("Kestrel (Beispiel)")
    assert kestrel.contents.character.weapon("knife").name == "Messer"
    assert [place.name for place in workspace.tab("shot").value.scene.places] == ["Dach", "Kanal"]
    assert not workspace.tab("shot").modified
    sheet = workspace.tab("2d6").value
    assert (sheet.name, sheet.selected) == ("Straßenmagier", ("weapons", 0))
    choose_language(player, "Français")
    assert "Boule de feu" in names_in(player)
    choose_language(player, "English")
    stored = player.window.workspace.library.stored
    assert (stored.groups(), stored.presets()) == before


def test_edited_examples_stay_as_they_are(launch):
    player = launch("en")
    workspace = player.window.workspace
    presets = {preset.name: preset for preset in workspace.library.presets.values()}
    workspace.load(presets["Fireball"])
    workspace.tab("formula").edit("", formula="8d6")
    workspace.tab("formula").save("Dice bag (example)", "Fireball")
    workspace.load(presets["Mortar"])
    workspace.tab("shot").edit("", level=5)
    workspace.tab("2d6").edit("", body=2)
    workspace.library.change_contents(
        presets["Pistols"].group_id, "", lambda own: replace(own, character=replace(own.character, body=6))
    )
    choose_language(player, "Deutsch")
    assert {"Kestrel (example)", "Fireball", "Mortar", "Katapult", "Angriff"} <= names_in(player)
    workspace = player.window.workspace
    assert (workspace.tab("2d6").value.name, workspace.tab("2d6").value.body) == ("Street mage", 2)
    assert workspace.tab("shot").value.level == 5


@pytest.mark.parametrize(
    ("code", "damage", "drain"),
    [
        ("en", ["5P", "6S(e)", "(STR/2+3)P(f)", "10P (-2/m)", "Special"], "(F/2)+1"),
        ("de", ["5K", "6G(e)", "(STR/2+3)K(f)", "10K (-2/m)", "Special"], "(K/2)+1"),
        ("fr", ["5P", "6E(e)", "(FOR/2+3)P(f)", "10P (-2/m)", "Special"], "(P/2)+1"),
    ],
)
def test_the_characters_page_shows_codes_in_the_windows_letters(launch, code, damage, drain):
    window = launch(code).window
    stored = ["5K", "6S(e)", "(STR/2+3)P(f)", "10P (-2/m)", "Special"]
    weapons = tuple(Weapon(id=each, name=each, damage=each) for each in stored)
    character = Character(weapons=weapons, spells=(Spell(id="bolt", name="Bolt", drain_code="(F/2)+1"),))
    group = add_character(window.workspace.services, "Wren", character)
    page = CharacterDialog(window, window.workspace, group.id)
    rows = page.findChild(WeaponCard).rows
    assert [rows[each].form.fields["damage"].text() for each in stored] == damage
    assert page.findChild(SpellCard).rows["bolt"].form.fields["drain_code"].text() == drain
    assert window.workspace.library.contents(group.id).character.weapons == weapons


def test_skills_are_listed_by_the_words_shown(launch):
    window = launch("de").window
    names = ["Dodge", "Negotiation", "Perception", "Pistols", "Überleben"]
    character = Character(skills=tuple(Skill(name, 3, "agility") for name in names))
    in_german = ["Dodge", "Pistols", "Überleben", "Negotiation", "Perception"]  # A, P, Ü, V, W
    assert [each.name for each in sources_of(character) if each.name in names] == in_german
    group = add_character(window.workspace.services, "Wren", character)
    page = CharacterDialog(window, window.workspace, group.id)
    assert list(page.findChild(SkillCard).rows) == [name.casefold() for name in in_german]


def test_the_chats_label_stays_in_the_windows_language(launch, chat_server):
    player = launch("de")
    workspace = player.window.workspace
    workspace.chat.setup.use(chat_server.slack, "slack")
    wren = add_character(workspace.services, "Wren", Character(skills=(Skill("Perception", 3, "intuition"),)))
    workspace.load(workspace.library.stored.preset_named(wren.id, "Perception"), roll=True)
    player.type(player.window.view().first_field, "12", "Return")
    player.qtbot.waitUntil(lambda: not workspace.chat.is_busy, timeout=20_000)
    labels = [text.splitlines()[0].partition(" · ")[2] for text in chat_server.texts]
    assert labels == ["Wahrnehmung", "Pool 12"]


def test_the_log_is_searched_in_the_windows_language(launch, qtbot):
    player = launch("de")
    roll_three_hits(player)
    player.roll_with("1 1 1 2")
    player.type(player.window.log.filter, "kritisch")
    log = player.window.workspace.log
    qtbot.waitUntil(lambda: log.rowCount() == 1)
    assert "kritischer patzer" in log.shown(0).headline.casefold()


def test_what_is_stored_stays_english(launch):
    player = launch("de")
    roll_three_hits(player)
    assert player.window.workspace.store.database.rows("SELECT text FROM log")[0][0].startswith("3 hits")
    choose_language(player, "English")
    assert player.window.view().result.headline.text() == "3 hits"


@pytest.mark.parametrize(("code", "mean"), [("en", "3.5"), ("de", "3,5"), ("fr", "3,5")])
def test_the_decimal_mark(launch, qtbot, code, mean):
    player = launch(code)
    view = player.tab(4)
    player.type(view.first_field, "1d6")
    qtbot.waitUntil(lambda: mean in view.odds.figures.accessibleDescription())


@pytest.mark.parametrize(("code", "word"), [("de", "Willenskraft"), ("fr", "Volonté")])
def test_the_pdf_is_translated_and_stays_on_one_page(launch, tmp_path, code, word):
    launch(code).tab(2).save_pdf(tmp_path / "sheet.pdf", "Letter")
    (page,) = PdfReader(tmp_path / "sheet.pdf").pages
    assert word in page.extract_text()


def test_a_players_own_catalogue_is_offered(launch, home):
    (home / "languages").mkdir(parents=True)
    shutil.copy(resource("languages/fr.mo"), home / "languages/it.mo")
    player = launch("en")
    choose_language(player, "Italiano")
    assert roll_three_hits(player) == "3 succès"


def test_a_broken_catalogue_is_reported_and_the_window_is_english(launch, home):
    (home / "languages").mkdir(parents=True)
    (home / "languages/it.mo").write_bytes(b"not a catalogue")
    player = launch("it")
    assert "it.mo cannot be read" in player.window.news.words.text()
    assert roll_three_hits(player) == "3 hits"


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_two_entries_of_a_menu_share_their_key(launch, code):
    window = launch(code).window
    for menu in (window.menuBar(), *window.menus):
        keys = [key.casefold() for action in menu.actions() for key in re.findall("&(.)", action.text())]
        assert sorted(keys) == sorted(set(keys)), [action.text() for action in menu.actions()]


@pytest.mark.skipif(sys.platform != "linux", reason="measured with DejaVu Sans")
@pytest.mark.parametrize("code", LANGUAGES)
def test_nothing_is_cut_off_at_1280_by_720(launch, code):
    player = launch(code)
    window, workspace, found = player.window, player.window.workspace, set()
    for number, kind in enumerate(TABS, 1):
        view = player.tab(number)
        found |= cut_off(window)
        player.keys("Ctrl+R")
        for preset in [preset for preset in workspace.library.presets.values() if preset.kind == kind]:
            workspace.load(preset, roll=True)
            if kind == "shot":
                view.model.odds.search_now()
            workspace.services.worker.waitForDone()
            found |= cut_off(window)
        for fold in view.findChildren(Fold):
            fold.toggle()
        found |= cut_off(window)
    for keys in (("Ctrl+N",), ("Alt+1", "Ctrl+I"), ("Ctrl+K",), ("Ctrl+5", "Ctrl+J")):
        player.keys(*keys)
        (dialog,) = (each for each in window.findChildren(QDialog) if each.isVisible())
        found |= cut_off(dialog)
        assert dialog.width() <= 1280
        assert dialog.height() <= 690
        dialog.close()
        player.activate()
    assert not found, "\n".join(found)


@pytest.mark.skipif(sys.platform != "linux", reason="measured with DejaVu Sans")
@pytest.mark.parametrize("code", LANGUAGES)
def test_a_strip_shows_every_menu_and_cuts_nothing_off(launch, chat_server, code):
    player = launch(code)
    window, found = player.window, set()
    window.workspace.chat.setup.use(chat_server.discord, "discord")
    window.resize(360, 560)
    for number in range(1, len(TABS) + 1):
        player.tab(number)
        found |= cut_off(window)
    assert not found, "\n".join(found)
    assert not window.menuBar().findChild(QWidget, "qt_menubar_ext_button").isVisible()


def test_the_check_sees_a_label_that_is_cut_off(player, window):
    window.view().roll_button.setFixedWidth(20)
    assert window.view().roll_button.text() in cut_off(window)
