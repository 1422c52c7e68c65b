"""Every text that a user sees goes through gettext."""

import ast
import builtins
import gettext
import re

import pytest
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QMenu, QTabBar, QWidget

from qdr_desktop import APP_NAME, i18n
from qdr_desktop.formula.functions.registry import FUNCTIONS
from qdr_desktop.widgets.common.parts import Fold
from qdr_desktop.widgets.tabs import TABS
from tests.support.common import ROOT

# Names that are the same in every language: the program's, the keys', the languages' own, and formulas'.
UNTRANSLATED = {
    *APP_NAME.split(),
    *("Ctrl", "Shift", "Alt", "Enter", "Space", "Del", "Down"),
    *("English", "Deutsch", "Français"),
    *("Letter", "Discord", "Slack"),
    *FUNCTIONS,
    *("adv", "dis", "str", "lvl", "STR", "Stun"),  # of formulas and damage codes, as they are typed
}
# Qt's catalogue has these.
QTS_OWN = {
    *("Cancel", "Close", "Float", "Scroll Left", "Scroll Right"),
    *("Closes the dock widget", "Undocks and re-attaches the dock widget"),
}
PROPERTIES = ("text", "plainText", "placeholderText", "toolTip", "windowTitle", "title", "accessibleName")


class Cyrillic(gettext.NullTranslations):
    """Leaves no Latin letter in a text, but for its placeholders."""

    def gettext(self, message):
        return re.sub(
            r"\{\w*\}|[A-Za-z]",
            lambda found: found[0] if len(found[0]) > 1 else chr(0x430 + ord(found[0].lower()) - ord("a")),
            message,
        )

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture(autouse=True)
def painted(monkeypatch):
    """Turns the pseudo-language on, and collects what is drawn by hand."""
    texts, draw = set(), QPainter.drawText

    def draw_text(painter, *arguments):
        texts.update(argument for argument in arguments if isinstance(argument, str))
        return draw(painter, *arguments)

    monkeypatch.setattr(QPainter, "drawText", draw_text)
    i18n.use_catalogue(Cyrillic())
    yield texts
    i18n.use_catalogue(None)


def texts_of(window):
    for menu in window.findChildren(QMenu):
        menu.aboutToShow.emit()
    QApplication.processEvents()
    window.grab()
    for widget in window.findChildren(QWidget):
        yield from (widget.property(name) for name in PROPERTIES)
        yield widget.accessibleDescription()
        if isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        if isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
    yield from (action.text() for action in window.findChildren(QAction))


def escaped(texts):
    texts = set(texts) - QTS_OWN
    plain = (re.sub(r"</?\w+>|&\w+;", " ", text) for text in texts if isinstance(text, str))
    words = ((word, text) for text in plain for word in re.findall(r"\b[A-Za-z][A-Za-zç]{2,}\b", text))
    return sorted({f"{word} in {text[:80]!r}" for word, text in words if word not in UNTRANSLATED})


@pytest.mark.parametrize("kind", TABS)
def test_no_text_of_a_tab_escapes(player, window, workspace, painted, kind):
    view = player.tab(list(TABS).index(kind) + 1)
    seen = set(texts_of(window))
    for fold in view.findChildren(Fold):
        fold.toggle()
    player.keys("Ctrl+R")
    seen |= set(texts_of(window))
    for preset in [preset for preset in workspace.library.presets.values() if preset.kind == kind]:
        workspace.load(preset, roll=True)
        workspace.services.worker.waitForDone()
        seen |= set(texts_of(window))
    view.model.set_typed_dice("?")
    player.keys("Ctrl+R", "Ctrl+Z")
    view.ask_to_save()
    seen |= set(texts_of(window))
    for dialog in window.findChildren(QDialog):
        dialog.close()
    assert painted
    found = escaped(seen | painted | set(workspace.messages))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("keys", [("Ctrl+N",), ("Alt+1", "Ctrl+I"), ("Ctrl+K",), ("Ctrl+5", "Ctrl+J")])
def test_no_text_of_a_dialog_escapes(player, window, painted, keys):
    player.keys(*keys)
    (dialog,) = (each for each in window.findChildren(QDialog) if each.isVisible())
    dialog.grab()
    found = escaped({*texts_of(window), *painted})
    dialog.close()
    assert not found, "\n".join(found)


def test_the_check_sees_a_text_that_escapes(window):
    window.view().held.setText("Plain words")
    assert "Plain in 'Plain words'" in escaped(texts_of(window))


def test_no_error_is_raised_in_bare_english():
    """The window shows them, but no tour can reach them all."""
    bare = []
    for path in (ROOT / "qdr_desktop").rglob("*.py"):
        if "cli" in path.relative_to(ROOT).parts:
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
            is_error = name.endswith("Error") and not hasattr(builtins, name)
            if is_error and node.args and isinstance(node.args[0], ast.Constant | ast.JoinedStr):
                if re.search("[a-z]+ [a-z]+", ast.unparse(node.args[0])):
                    bare.append(f"{path.relative_to(ROOT)}:{node.lineno}")
    assert bare == []
