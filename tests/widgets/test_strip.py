"""Every tab in the smallest window, in every language."""

import sys

import pytest
from PySide6.QtWidgets import QApplication

from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.sources import own_actions
from qdr_desktop.rules.sr4.characters.templates import magician, samurai
from qdr_desktop.widgets.tabs import TABS
from tests.support.common import LANGUAGES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="measured with DejaVu Sans")


def settle(window):
    window.workspace.services.worker.waitForDone()
    for _ in range(4):
        QApplication.processEvents()


def sideways(window):
    settle(window)
    return window.tabs.scroller.horizontalScrollBar().maximum()


def in_view(*widgets):
    return all(widget.visibleRegion().boundingRect() == widget.rect() for widget in widgets)


@pytest.fixture(params=LANGUAGES)
def strip(launch, request):
    player = launch(request.param)
    player.window.resize(360, 560)
    return player


def test_no_tab_scrolls_sideways_and_the_view_menu_is_in_reach(strip):
    window, workspace = strip.window, strip.window.workspace
    for number, kind in enumerate(TABS, 1):
        view = strip.tab(number)
        assert (kind, sideways(window)) == (kind, 0)
        strip.keys("Ctrl+R")
        assert (kind, sideways(window)) == (kind, 0)
        if kind in ("sr4", "2d6", "formula"):
            assert in_view(view.roll_button, view.result.headline), kind
        for preset in [each for each in workspace.library.presets.values() if each.kind == kind]:
            workspace.load(preset, roll=True)
            assert (preset.name, sideways(window)) == (preset.name, 0)
    assert window.width() == 360
    assert window.menuBar().actionGeometry(window.menus[3].menuAction()).right() < window.chat.x()


def test_a_shot_and_an_attack_fit_the_strip(strip):
    window, view = strip.window, strip.tab(1)
    group = add_character(window.workspace.services, "Slab", samurai())
    view.model.load_source(next(iter(own_actions(view.model.library.contents(group.id).roller))), group.id)
    strip.keys("Ctrl+R")
    assert (sideways(window), in_view(view.roll_button, view.result.headline)) == (0, True)
    view.take_keyboard()
    strip.keys(*"9P", "Space", "5")
    assert (sideways(window), in_view(view.character.attacked, view.attacked_card.reading)) == (0, True)
    strip.keys("Return")
    assert (sideways(window), in_view(view.attacked_card.button, view.result.headline)) == (0, True)


def test_a_roll_scrolls_back_to_its_result(player, window):
    window.resize(360, 560)
    view = player.tab(1)
    for fold in (view.options.more, view.options.dice_rules):
        fold.toggle()
    settle(window)
    bar = window.tabs.scroller.verticalScrollBar()
    bar.setValue(bar.maximum())
    assert not in_view(view.result.headline)
    player.keys("Ctrl+R")
    settle(window)
    assert in_view(view.result.headline)


def test_a_card_still_grows_with_its_buttons_after_the_page_was_narrow(window, workspace):
    panel = window.view().character
    workspace.switch_group(add_character(workspace.services, "Nobody", Character()).id)
    for width in (400, 1280):
        window.resize(width, 688)
        settle(window)
    workspace.switch_group(add_character(workspace.services, "Wisp", magician()).id)
    settle(window)
    assert panel.height() == panel.heightForWidth(panel.width())
