"""Names that are very long, or that run from right to left, spoil nothing around them."""

import pytest
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QAbstractButton, QLabel, QPlainTextEdit, QWidget

from qdr_desktop.models.session.preset_actions import PresetActions
from qdr_desktop.widgets.common.fields import Choice
from qdr_desktop.widgets.common.parts import label
from qdr_desktop.widgets.tabs import TABS
from tests.support.clipping import cut_off

OVERRIDE = "\u202e"


def place_on_screen(text, word):
    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return line.cursorToX(text.index(word) + 1)[0]


@pytest.mark.parametrize("name", [f"Kai{OVERRIDE}", f"\u2069{OVERRIDE}Kai", "\u2067Kai", "דוד לוי", "ليلى"])
def test_the_words_after_a_name_keep_their_order(qapp, name):
    shown = label(f"{name}: 12 hits at רות, 34 boxes").text()
    places = [place_on_screen(shown, word) for word in (":", "12", "hits", "רות", "34", "boxes")]
    assert places == sorted(places)


def test_a_name_of_two_words_still_reads_from_right_to_left(qapp):
    shown = label("דוד לוי: 12 hits").text()
    assert place_on_screen(shown, "לוי") < place_on_screen(shown, "דוד") < place_on_screen(shown, "12")


def each_tab_after_a_roll(player, rename):
    """Gives every group and preset another name, then rolls the first presets of each tab."""
    workspace = player.window.workspace
    library = workspace.library

    def rename_all(stored):
        for row in (*stored.groups(), *stored.presets()):
            stored.update(row, name=rename(row.name))

    library.perform("Rename", rename_all)
    for number, kind in enumerate(TABS, 1):
        player.tab(number)
        for preset in [preset for preset in library.presets.values() if preset.kind == kind][:2]:
            workspace.load(preset, roll=True)
            yield kind


def shown_texts(window):
    for widget in window.findChildren(QWidget):
        yield widget.toolTip()
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QPlainTextEdit) and widget.isReadOnly():
            yield widget.toPlainText()


def test_no_text_in_the_window_is_reversed_and_the_names_are_stored_as_they_are(player, window, workspace):
    texts = set()
    for _kind in each_tab_after_a_roll(player, lambda name: f"Odd{OVERRIDE}{name}"):
        texts |= set(shown_texts(window))
    PresetActions(workspace).delete(next(iter(workspace.library.presets.values())))
    assert "Odd" in window.news.words.text()
    assert [text for text in {*texts, *shown_texts(window)} if OVERRIDE in text] == []
    assert any("Odd" in text for text in texts)
    assert any(OVERRIDE in workspace.log.entry(row).name for row in range(workspace.log.rowCount()))


def test_the_longest_names_cut_no_button(player, window):
    def buttons_cut():
        return cut_off(window) & {button.text() for button in window.findChildren(QAbstractButton)}

    cut = set()
    for _kind in each_tab_after_a_roll(player, lambda name: (name + " the Long" * 30)[:200]):
        cut |= buttons_cut()
        assert window.width() == 1280
    assert cut == set()


def test_a_name_in_a_list_of_choices_cannot_turn_the_rest_around(qapp):
    assert Choice([(1, f"Ev{OVERRIDE}il (Sheets)")]).itemText(0) == "Evil (Sheets)"
