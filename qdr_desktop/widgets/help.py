"""The manual and the About box."""

import re

from PySide6.QtCore import QSize, Qt, QUrl, qVersion
from PySide6.QtGui import (
    QIcon,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextLength,
)
from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser, QWidget

from qdr_desktop import APP_NAME, __version__
from qdr_desktop.assets import manual_page, resource
from qdr_desktop.i18n import _
from qdr_desktop.widgets.common.manual_key import CONTENTS
from qdr_desktop.widgets.common.parts import Button, column, fit_screen, row

_PICTURE_WIDTH = 760


def anchor_of(heading: str) -> str:
    """The name by which a link reaches a heading, as on GitHub."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _mark_heading(block: QTextBlock) -> None:
    """Qt gives Markdown's headings no anchor, and sets them tight against the text above."""
    cursor, anchor = QTextCursor(block), QTextCharFormat()
    if block.position():
        spacing = QTextBlockFormat()
        spacing.setTopMargin(18)
        spacing.setBottomMargin(4)
        cursor.mergeBlockFormat(spacing)
    anchor.setAnchor(True)
    anchor.setAnchorNames([anchor_of(block.text())])
    cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(anchor)


def _fit_picture(block: QTextBlock) -> None:
    """A picture that starts the block shrinks with the window."""
    cursor = QTextCursor(block)
    cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
    if cursor.charFormat().isImageFormat():
        picture = cursor.charFormat().toImageFormat()
        picture.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        cursor.setCharFormat(picture)


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openExternalLinks=True)
        self.sourceChanged.connect(self._finish_page)

    def _finish_page(self, address: QUrl) -> None:
        block = self.document().firstBlock()
        while block.isValid():
            if block.blockFormat().headingLevel():
                _mark_heading(block)
            elif block.text():
                _fit_picture(block)
            block = block.next()
        if address.hasFragment():
            self.scrollToAnchor(address.fragment())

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
        self.pages = _Pages()
        self.pages.setAccessibleName(_("Manual"))
        self.pages.document().setDocumentMargin(16)
        buttons = row(
            Button(_("Back"), self.pages.backward),
            Button(_("Contents"), lambda: self.show_page(CONTENTS)),
            None,
            Button(_("Close"), self.close),
        )
        self.setLayout(column((self.pages, 1), buttons, margin=8))

    def show_page(self, name: str) -> None:
        """The name may end in a heading's anchor, as in `shot.md#aim-better`."""
        file, _sign, anchor = name.partition("#")
        address = QUrl.fromLocalFile(manual_page(file))
        if anchor:
            address.setFragment(anchor)
        self.show()
        self.pages.setSource(address)
        self.raise_()
        self.activateWindow()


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
