import os
import subprocess
import sys

import pytest

from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.widgets.tabs import TABS
from tests.support.common import ROOT

SLOW_LIBRARIES = {"numpy", "lark", "ssl", "socket", "csv", "xml", "PySide6.QtPrintSupport", "PySide6.QtSvg"}
NOT_FOR_A_POOL = {
    "chat",
    "formula.parser",
    "formula.source",
    "rules.ballistic",
    "rules.fight",
    "rules.scene",
    "rules.sr2d6",
    "rules.sr4.characters.catalogue",
    "rules.sr4.fight",
    "rules.sr4.pools.odds",
    "storage.exchange.batch",
    "storage.library.examples",
    "storage.exchange.exporting",
    "storage.exchange.formats.chummer_save.reader",
    "storage.exchange.importing",
    "storage.exchange.import_export",
    "widgets.banners",
    "widgets.character",
    "widgets.common.dialogs",
    "widgets.fight",
    "widgets.log_dock",
    "widgets.presets_dock",
}
NOT_WITHOUT_A_CHARACTER = {
    "rules.sr4.characters.gaps",
    "widgets.common.monitor",
    "widgets.companions",
    "widgets.sr4.character_panel",
    "widgets.sr4.matrix_line",
}
LIST_MODULES = "print(*sys.modules, flush=True); os._exit(0)"


def run(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=60,
    )


def start(on_open):
    """What it prints. `on_open` is one line of code, which is run at the first paint."""
    done = run(f"import gc, os, sys, qdr_desktop.app as app\ndef go(window): {on_open}\napp.main([], go)")
    assert "Traceback" not in done.stderr
    return set(done.stdout.split())


def ours(names):
    return {f"qdr_desktop.{name}" for name in names}


def test_the_first_paint_of_a_pool_loads_only_what_it_needs(workspace):
    workspace.close()
    loaded = start(LIST_MODULES)
    assert "qdr_desktop.widgets.sr4.view" in loaded
    assert not loaded & (SLOW_LIBRARIES | ours(NOT_FOR_A_POOL | NOT_WITHOUT_A_CHARACTER))


def test_the_first_paint_of_a_character_with_a_weapon_loaded_waits_for_no_fight(workspace):
    kestrel = workspace.library.stored.group_named("Kestrel (example)")
    workspace.tab("sr4").load_source(Source("action", "weapon/pistol"), kestrel.id)
    workspace.close()
    assert not start(LIST_MODULES) & (SLOW_LIBRARIES | ours(NOT_FOR_A_POOL))


def test_the_first_paint_of_a_formula_waits_for_no_numpy_lark_or_other_tab(workspace):
    workspace.show_tab("formula")
    workspace.close()
    loaded = start(LIST_MODULES)
    assert loaded & ours(f"widgets.{tab.view.partition(':')[0]}" for tab in TABS.values()) == {
        "qdr_desktop.widgets.formula.view"
    }
    assert not loaded & SLOW_LIBRARIES


def test_a_plain_pool_is_rolled_and_has_its_odds_before_numpy_is_loaded(workspace):
    workspace.close()
    loaded = start(
        "view = window.view(); window.workspace.services.wake(); view.model.set_typed_dice('5 ' * 8); "
        "view.roll(); window.repaint(); "
        f"print(view.model.outcome.hits, len(view.odds.chart.bars.chances)); {LIST_MODULES}"
    )
    assert {"8", "9"} <= loaded
    assert not loaded & (SLOW_LIBRARIES | ours(["rules.sr4.pools.odds", "widgets.import_banner"]))


def test_the_other_tabs_rules_follow_the_first_odds(workspace):
    workspace.tab("sr4").set("kind", "opposed")
    workspace.close()
    loaded = start(
        "window.view().model.odds.changed.connect(lambda: window.view().model.odds.value and "
        "(window.repaint(), print(*sys.modules, flush=True), os._exit(0)))"
    )
    assert {"numpy", "qdr_desktop.widgets.menus"} <= loaded
    assert not loaded & {"lark", *ours(["rules.ballistic", "rules.sr2d6", "widgets.common.dialogs"])}


def test_the_start_ends_with_the_docks_filled_the_rules_loaded_and_garbage_collected_again(workspace):
    workspace.close()
    said = (
        "print('lark' in sys.modules, 'numpy' not in sys.modules, gc.isenabled(), "
        "not window.windowIcon().isNull(), window.presets.tree.topLevelItemCount() > 0, flush=True)"
    )
    assert start(f"window.workspace.services.settled.connect(lambda: ({said}, os._exit(0)))") == {"True"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_is_one_line():
    done = run("import qdr_desktop.__main__", DISPLAY="", WAYLAND_DISPLAY="", QT_QPA_PLATFORM="")
    assert (done.returncode, done.stderr.count("\n"), "no display" in done.stderr) == (1, 1, True)
