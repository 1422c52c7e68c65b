"""An import's progress, and then its offers about namesakes."""

from PySide6.QtWidgets import QProgressBar

from qdr_desktop.i18n import _
from qdr_desktop.models.session.importer import Importer
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.phrases import listed, quoted
from qdr_desktop.widgets.common.parts import Button
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.notices import Notice


def _keep_all(importer: Importer) -> None:
    if importer.offers:
        importer.keep_both(len(importer.offers))
    else:
        importer.keep_own(len(importer.substitutions))


class ImportBanner(Notice):
    def __init__(self, workspace: Workspace) -> None:
        importer = workspace.importer
        progress = QProgressBar(textVisible=False)
        cancel = Button(_("Cancel"), importer.cancel, "quiet")
        replace = Button(_("Replace it instead"), importer.replace_first, "offer")
        keep = Button(_("Keep both"), lambda: importer.keep_both(1), "quiet")
        use_copies = Button(_("Use the file's"), importer.use_first_copies, "offer")
        keep_own = Button(_("Keep mine"), lambda: importer.keep_own(1), "quiet")
        keep_all = Button(_("Keep all"), lambda: _keep_all(importer), "quiet")
        super().__init__(progress, cancel, replace, keep, use_copies, keep_own, keep_all)
        self.use_copies, self.keep_own = use_copies, keep_own
        self._workspace = workspace
        self.progress, self.cancel = progress, cancel
        self.replace, self.keep, self.keep_all = replace, keep, keep_all
        progress.setAccessibleName(_("Progress of the import"))
        progress.setFixedSize(scaled(120), scaled(10))

    def show_state(self) -> None:
        batch, offers = self._workspace.importer.batch, self._workspace.importer.offers
        substitutions = [] if batch or offers else self._workspace.importer.substitutions
        for widget in (self.progress, self.cancel):
            widget.setVisible(bool(batch))
        for widget in (self.replace, self.keep):
            widget.setVisible(not batch and bool(offers))
        for widget in (self.use_copies, self.keep_own):
            widget.setVisible(bool(substitutions))
        self.keep_all.setVisible(not batch and len(offers or substitutions) > 1)
        text = ""
        if batch:
            self.progress.setRange(0, len(batch.paths))
            self.progress.setValue(batch.done)
            text = _("Importing: {done} of {all} files are read.").format(
                done=batch.done, all=len(batch.paths)
            )
        elif offers:
            added, earlier = (quoted(self._workspace.library.groups[one].name, 70) for one in offers[0])
            text = _("{added} was added beside {earlier}, as another character of that name.")
            text = text.format(added=added, earlier=earlier)
        elif substitutions:
            first = substitutions[0]
            preset = self._workspace.library.presets[first.preset_id]
            text = _("The file has its own {names}. Use that in {preset} instead of yours?")
            text = text.format(preset=quoted(preset.name), names=listed(map(quoted, first.names)))
        self.say(text, alarm=False)
