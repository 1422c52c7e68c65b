"""Each tab is declared once above Qt: here. Its model and its view are imported when it is first opened."""

import pkgutil
from typing import Any, NamedTuple

from qdr_desktop.i18n import N_
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.widgets.common.manual_key import set_manual_page
from qdr_desktop.widgets.common.tab_view import TabView


class Command(NamedTuple):
    """An entry of the File menu, which calls a method of the tab's view."""

    title: str
    keys: str
    method: str


class Tab(NamedTuple):
    kind: str
    title: str
    model: str
    view: str
    manual_page: str
    commands: tuple[Command, ...] = ()
    width: int = 860  # the least that it works well in; the docks give way for it, and then it stacks
    short_title: str = ""  # for a narrow window

    def new_model(self, services: Services) -> TabModel[Any, Any]:
        model: TabModel[Any, Any] = pkgutil.resolve_name(f"qdr_desktop.models.tabs.{self.model}")(services)
        return model

    def new_view(self, workspace: Workspace) -> TabView[Any]:
        view: TabView[Any] = pkgutil.resolve_name(f"qdr_desktop.widgets.{self.view}")(workspace)
        set_manual_page(view, self.manual_page)
        return view


_PRINT = Command(N_("&Print the 2D6 sheet…"), "Ctrl+P", "ask_to_print")
_CHARACTER = (
    Command(N_("&New character…"), "Ctrl+N", "ask_for_character"),
    Command(N_("Edit the &character…"), "Ctrl+I", "open_character"),
)
_IN_ORDER = (
    Tab(
        "sr4",
        N_("SR4 Pool"),
        "sr4:Sr4Model",
        "sr4.view:Sr4View",
        "sr4.md",
        _CHARACTER,
        width=720,
        short_title=N_("SR4"),
    ),
    Tab(
        "2d6",
        N_("2D6 Sheet"),
        "sheet:SheetModel",
        "sheet.view:SheetView",
        "sheet.md",
        (_PRINT,),
        width=850,
        short_title=N_("2D6"),
    ),
    Tab(
        "shot",
        N_("Ballistic Shot"),
        "shot:ShotModel",
        "shot.view:ShotView",
        "shot.md",
        width=810,
        short_title=N_("Shot"),
    ),
    Tab(
        "formula", N_("Formula"), "formula:FormulaModel", "formula.view:FormulaView", "formulas.md", width=780
    ),
    Tab("fight", N_("Fight"), "fight.tab:FightModel", "fight.view:FightView", "fight.md"),
)
TABS = {tab.kind: tab for tab in _IN_ORDER}
MODEL_MAKERS = {tab.kind: tab.new_model for tab in _IN_ORDER}
