"""The light and the dark look."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from qdr_desktop.assets import resource


class Colours(NamedTuple):
    window: str
    card: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    good: str
    warning: str
    bad: str


LIGHT = Colours(
    "#eef1f4",
    "#ffffff",
    "#c9d1da",
    "#17202a",
    "#566372",
    "#0a6e8a",
    "#ffffff",
    "#ddeff4",
    "#15753b",
    "#9c5400",
    "#bd2430",
)
DARK = Colours(
    "#14181d",
    "#1e242b",
    "#3b4551",
    "#e9edf1",
    "#9eabb9",
    "#4cc2e0",
    "#08222b",
    "#203a45",
    "#5fd48a",
    "#f4b04e",
    "#ff7d85",
)
_LARGE_TEXT = 1.25


def colours() -> Colours:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def faded(colour: str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


def font(scale: float = 1.0, bold: bool = False) -> QFont:
    result = QApplication.font()
    result.setPointSizeF(result.pointSizeF() * scale)
    result.setBold(bold)
    return result


def scaled(pixels: float) -> int:
    """A length that grows with the text. 12 pixels of text is the usual size."""
    screen = QApplication.primaryScreen()
    return round(pixels * QApplication.font().pointSizeF() * screen.logicalDotsPerInch() / 72 / 12)


def _palette(c: Colours) -> QPalette:
    palette, role = QPalette(QColor(c.card), QColor(c.window)), QPalette.ColorRole
    for colour, roles in (
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.card, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Highlight, role.Link, role.Accent)),
        (c.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded(c.muted, 0.7))
    return palette


def apply_theme(theme: str, large_text: bool, styled: bool = True) -> None:
    """Widgets are built faster before they are `styled`: each move into a layout styles them anew."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if theme == "dark" or (theme == "system" and system_is_dark) else LIGHT
    text = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    size = (text.pointSizeF() if text.pointSizeF() > 0 else 9) * (_LARGE_TEXT if large_text else 1)
    text.setPointSizeF(size)
    if app.font() != text:
        app.setFont(text)
    if app.palette() != (palette := _palette(chosen)):
        app.setPalette(palette)
    if not styled:
        return
    sheet = resource("style.qss").read_text(encoding="utf-8")
    sizes = {
        "size_small": size * 0.9,
        "size_medium": size * 1.35,
        "size_large": size * 2.1,
        "size_usual": size,
    }
    words = chosen._asdict() | {name: f"{points:.1f}pt" for name, points in sizes.items()}
    words |= {"icons": resource("icons").as_posix(), "look": "dark" if chosen is DARK else "light"}
    for name, value in words.items():
        sheet = sheet.replace(f"@{name}", value)
    if app.styleSheet() != sheet:  # setting it restyles every widget alive, even with the same text
        app.setStyleSheet(sheet)
