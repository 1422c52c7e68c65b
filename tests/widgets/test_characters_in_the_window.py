import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from qdr_desktop.models.session.earlier_imports import advice_to_import_again
from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.modifiers import Modifier
from qdr_desktop.rules.sr4.characters.senses import Senses
from qdr_desktop.rules.sr4.characters.templates import ganger, magician
from qdr_desktop.storage.library.contents import Origin
from qdr_desktop.storage.library.skill_presets import store_contents
from qdr_desktop.widgets.character.dialog import CharacterDialog
from tests.support.chummer_saves import save, tag
from tests.support.pool_hands import write


def open_page(player):
    [dialog] = (one for one in player.window.findChildren(CharacterDialog) if one.isVisible())
    dialog.activateWindow()
    player.qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def found(window):
    tree = window.presets.tree
    groups = (tree.topLevelItem(n) for n in range(tree.topLevelItemCount()))
    return [(group.text(0), group.child(n).text(0)) for group in groups for n in range(group.childCount())]


@pytest.fixture
def razor(workspace):
    group = add_character(workspace.services, "Razor", ganger())
    workspace.revealed.emit(group.id)
    return group


def test_a_new_ganger_is_a_name_and_enter(player, workspace):
    player.keys("Ctrl+N")
    question = QApplication.activeModalWidget()
    player.qtbot.waitUntil(question.isActiveWindow)
    write("Razor")
    player.keys("Return")
    dialog = open_page(player)
    player.type(dialog.name, "Blade", "Esc")
    player.activate()
    player.keys("Ctrl+F")
    write("blade pis")
    player.keys("Return")
    view = player.window.view()
    assert (view.result.name.text(), len(view.result.dice.rows[0].throws)) == ("Blade · Pistols", 5)


def test_raising_a_skill_raises_the_loaded_roll_and_can_be_undone(player, workspace, razor):
    view = player.tab(1)
    workspace.load(workspace.library.stored.preset_named(razor.id, "Pistols"))
    player.keys("Ctrl+I")
    page = open_page(player).page
    player.type(page.skills.rows["pistols"].form.fields["rating"], "10")
    player.type(page.form.fields["agility"], "5")
    assert view.form["pool"].text() == "15"
    player.keys("Ctrl+Z")
    assert (view.form["pool"].text(), page.form.fields["agility"].text()) == ("13", "3")
    player.keys("Ctrl+Z")
    assert view.form["pool"].text() == "5"


def test_the_page_closes_with_its_character(player, workspace, razor):
    workspace.switch_group(razor.id)
    player.keys("Ctrl+I")
    open_page(player)
    workspace.library.perform("Delete", lambda library: library.delete(razor))
    assert not any(one.isVisible() for one in player.window.findChildren(CharacterDialog))


def test_guessed_figures_are_corrected_or_confirmed(player, workspace):
    group = workspace.library.perform("Add", lambda library: library.add_group("Bag"))
    workspace.switch_group(group.id)
    player.keys("Ctrl+I")
    page = open_page(player).page
    assert page.form.fields["agility"].property("gap") and not page.form.fields["body"].property("gap")
    player.type(page.form.fields["agility"], "4")
    assert not page.form.fields["agility"].property("gap")
    player.click(page.confirm)
    assert workspace.library.contents(group.id).character.guessed == ()


@pytest.mark.parametrize(
    ("words", "name", "dice"),
    [
        ("wisp init", "Initiative", 7),
        ("wisp ballistic", "Resist damage, Ballistic armor", 9),
        ("drain", "Resist drain", 10),
        ("wisp compos", "Composure", 8),
        ("wisp swim", "Swimming", 1),
    ],
)
def test_the_search_finds_derived_pools(player, workspace, words, name, dice):
    add_character(workspace.services, "Wisp", magician())
    player.keys("Ctrl+F")
    write(words)
    player.keys("Return")
    view = player.window.view()
    assert (view.result.name.text(), len(view.result.dice.rows[0].throws)) == (f"Wisp · {name}", dice)


def test_the_search_ranks_a_words_start_and_then_the_character_in_use(player, window, workspace, razor):
    workspace.tab("sr4").save("Razor", "Recon")
    player.keys("Ctrl+F")
    write("con")
    assert found(window)[:2] == [("Razor", "Con"), ("Razor", "Recon")]
    window.view().form["pool"].setFocus()
    player.keys("Ctrl+F")
    write("pistols")
    assert found(window) == [("Razor", "Pistols"), ("Kestrel (example)", "Pistols")]


def test_a_click_a_modifier_and_enter(player, window):
    player.click_preset("Pistols")
    write("-2")
    player.keys("Return")
    assert len(window.view().result.dice.rows[0].throws) == 7
    player.click_preset("Pistols")
    write("2-1-2")
    player.keys("Return")
    assert len(window.view().result.dice.rows[0].throws) == 8


def test_damage_is_typed_and_a_full_track_says_what_it_means(player, workspace, razor):
    workspace.switch_group(razor.id)
    panel = player.tab(1).character
    said = []
    for damage in ("4p", "10 S", "6P", "4P", "1P", "-15P -10S"):
        player.type(panel.damage, damage, "Return")
        said.append(panel.wounds.text())
    assert said == ["−1 to pools", "unconscious", "dying", "dying, 4 of 4 over", "dead", ""]
    player.type(panel.damage, "6", "Return")
    assert "6P or 3S" in panel.damage.error.text() and workspace.log.rowCount() == 0


def test_a_point_of_edge_is_handed_back(player):
    player.click_preset("Pistols")
    view = player.tab(1)
    for button in (view.character.spend, view.character.spend, view.character.hand_back):
        player.click(button)
    assert view.model.condition.edge_spent == 1


def test_the_character_block_stays_in_one_place(player, workspace, razor):
    workspace.switch_group(razor.id)
    view = player.tab(1)
    places = set()
    for kind in ("Simple", "Opposed", "Extended", "Teamwork"):
        player.choose(view.form["kind"], kind)
        player.type(view.character.damage, "3P", "Return")
        places.add(view.form["physical"].mapTo(view, view.rect().topLeft()).toTuple())
    assert len(places) == 1


def test_teamwork_shows_the_leader_first_and_names_a_helpers_critical_glitch(player):
    view = player.tab(1)
    player.type(view.form["pool"], "2")
    player.choose(view.form["kind"], "Teamwork")
    player.type(view.form["helpers"], "2 2 2")
    player.roll_with("2 3 1 1 2 2 5 5")
    assert [(row.label, row.tone) for row in view.result.dice.rows][:3] == [
        ("You", "plain"),
        ("Helper 1", "plain"),
        ("⚠ Helper 2", "bad"),
    ]
    player.qtbot.waitUntil(lambda: view.result.dice.verticalScrollBar().maximum() == 0)
    assert "Helper 2 has a critical glitch" in view.result.detail.text()


def test_the_window_offers_to_replace_a_namesake(player, window, workspace, razor, tmp_path):
    (path := tmp_path / "razor.chum").write_text(save(name="Razor", metatype="Ork"), encoding="utf-16")
    workspace.import_files([path])
    banner = window.banners.importing
    assert "“Razor (Ork)” was added beside “Razor”" in banner.words.text()
    player.click(banner.replace)
    assert workspace.library.contents(razor.id).character.agility == 5 and not banner.isVisible()


def test_an_own_modifier_is_a_term_of_the_loaded_roll_until_it_is_switched_off(player, workspace, razor):
    view = player.tab(1)
    workspace.load(workspace.library.stored.preset_named(razor.id, "Pistols"))
    player.keys("Ctrl+I")
    card = open_page(player).page.modifiers
    player.type(card.add, "Drill: +2 on pistols", "Return")
    assert "5 + 2 Drill = 7 dice" in view.pool_card.working.text().replace("\u00a0", " ")
    open_page(player)
    [line] = card.rows.values()
    player.click(line.form.fields["on"])
    assert "Drill" not in view.pool_card.working.text()
    player.keys("Ctrl+Z")
    assert "Drill" in view.pool_card.working.text()


def test_an_earlier_import_says_once_that_importing_again_brings_more(
    player, workspace, open_workspace, tmp_path, qtbot
):
    path, own = tmp_path / "wren.chum", Modifier("Drill", 1, id="own")
    path.write_text(save(metatype="Elf", powers=[tag("power", name="Combat Sense", rating=2)]))
    workspace.import_files([path])
    QApplication.processEvents()
    assert player.window.banners.advice is None
    wren = next(group for group in workspace.library.groups.values() if group.name == "Wren")
    plain = replace(wren.contents.character, senses=Senses(), modifiers=())
    as_stored_before = replace(
        wren.contents,
        character=replace(plain, modifiers=(own,), senses=Senses(ultrasound=True)),
        condition=Condition(stun=4),
        origin=Origin(wren.contents.origin.identity, plain, Condition()),
    )
    workspace.library.perform("", lambda library: store_contents(library, wren, as_stored_before))
    qtbot.waitUntil(lambda: bool(player.window.banners.advice))
    assert "“Wren” from Chummer again" in player.window.banners.advice.words.text()
    workspace.store.flush()
    assert advice_to_import_again(open_workspace().services) == ""

    workspace.import_files([path])
    now = workspace.library.contents(wren.id)
    assert player.window.banners.advice.isHidden()
    assert (now.condition.stun, now.character.senses) == (4, Senses(low_light=True, ultrasound=True))
    assert {each.name for each in now.character.modifiers} == {"Drill", "Combat Sense"}
