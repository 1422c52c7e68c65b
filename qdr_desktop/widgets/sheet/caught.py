"""Chooses the saved sheets that an area spell catches beside the defender."""

from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy

from qdr_desktop.i18n import _, ngettext, pgettext
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.sheet import SheetModel
from qdr_desktop.phrases import listed
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import Button, literal, tooltip


class CaughtButton(Button):
    def __init__(self, workspace: Workspace, model: SheetModel) -> None:
        super().__init__("")
        self._workspace, self._model = workspace, model
        self.setAccessibleName(_("Also in the area"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list_sheets)
        self.setMenu(self._menu)

    def _list_sheets(self) -> None:
        model = self._model
        caught = {each.id for each in model.also_caught}
        self._menu.clear()
        for preset in model.other_sheets():
            if preset.id != model.value.defender_id:
                group = model.library.groups[preset.group_id].name
                toggle = partial(self._catch, preset.id, preset.id not in caught)
                entry = add_action(self._menu, literal(f"{preset.name} ({group})"), toggle)
                entry.setCheckable(True)
                entry.setChecked(preset.id in caught)
        if self._menu.isEmpty():
            self._menu.addAction(_("Other sheets are listed here once they are saved")).setEnabled(False)

    def _catch(self, preset_id: int, caught: bool) -> None:
        with self._workspace.reporting():
            self._model.catch(preset_id, caught)

    def show_caught(self) -> None:
        names = [each.name for each in self._model.also_caught]
        count = ngettext("{n} sheet", "{n} sheets", len(names)).format(n=len(names))
        nobody = pgettext("also in the area", "nobody")
        self.set_caption(f"{count if names else nobody} ▾")
        self.setToolTip(tooltip(listed(names, len(names)) or _("Tick the saved sheets that are caught")))
