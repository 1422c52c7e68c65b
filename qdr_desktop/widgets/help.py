"""The manual and the About box."""

from PySide6.QtCore import QSize, Qt, QUrl, qVersion
from PySide6.QtGui import QIcon, QImage, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser, QWidget

from qdr_desktop import APP_NAME, __version__
from qdr_desktop.assets import manual_page, resource
from qdr_desktop.i18n import _
from qdr_desktop.widgets.common.parts import Button, column, fit_screen, row

_PICTURE_WIDTH = 760


class _Pages(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not found:
            return found
        picture = QImage.fromData(found)
        picture.setDevicePixelRatio(max(1, picture.width() / _PICTURE_WIDTH))
        ratio = self.devicePixelRatioF()
        picture = picture.scaledToWidth(
            int(picture.deviceIndependentSize().width() * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        return picture


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("{program} manual").format(program=APP_NAME))
        fit_screen(self, QSize(840, 620))
        self.pages = _Pages(openExternalLinks=True)
        self.pages.setAccessibleName(_("Manual"))
        self.pages.document().setDocumentMargin(16)
        self.pages.sourceChanged.connect(self._space_out)
        buttons = row(
            Button(_("Back"), self.pages.backward),
            Button(_("Contents"), lambda: self.show_page("README.md")),
            None,
            Button(_("Close"), self.close),
        )
        self.setLayout(column((self.pages, 1), buttons, margin=8))

    def _space_out(self) -> None:
        """Qt sets Markdown's headings tight against the text above."""
        block = self.pages.document().firstBlock().next()
        while block.isValid():
            if block.blockFormat().headingLevel():
                spacing = QTextBlockFormat()
                spacing.setTopMargin(18)
                spacing.setBottomMargin(4)
                QTextCursor(block).mergeBlockFormat(spacing)
            block = block.next()

    def show_page(self, name: str) -> None:
        self.pages.setSource(QUrl.fromLocalFile(manual_page(name)))
        self.show()
        self.raise_()


def show_about(parent: QWidget) -> None:
    about = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    about.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    about.setWindowTitle(_("About {program}").format(program=APP_NAME))
    about.setIconPixmap(QIcon(str(resource("icons/app.svg"))).pixmap(64))
    paragraphs = (
        _("{program} {version}: a dice roller with exact odds.").format(
            program=APP_NAME, version=__version__
        ),
        _(
            "The formula language and shrun4 are those of Quick Dice Roller, by Ohmnibus. Shadowrun 2D6 is a "
            "house rule by Graht. The ballistic shot is from Harmonies / Arpeggios, by Fabien Niñoles."
        ),
        _(
            "This program has no tie to these authors or to the publishers of any game, and none of them "
            "endorses it. Shadowrun is a trademark of its owner."
        ),
        _("MIT licence. It uses Qt {version} and PySide6 under the LGPL 3.").format(version=qVersion()),
    )
    about.setText("\n\n".join(paragraphs))
    about.open()
