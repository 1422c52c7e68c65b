"""The 2D6 sheet on paper."""

from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QColor,
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTextDocument,
)

from qdr_desktop import APP_NAME
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.sr2d6 import paper
from qdr_desktop.rules.sr2d6.codes import BOXES
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.rules.sr2d6.wounds import TRACK
from qdr_desktop.storage.exchange.formats.files import write_bytes

PAPER_SIZES = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_WIDTH = 720  # the document's own units across the page, whatever the printer's resolution
_NOTE_LINE = 24
_GRID = (
    'width="100%" cellspacing="0" border="1" '
    'style="border-collapse: collapse; border-color: #555; margin-bottom: 2px"'
)


def _table(table: paper.Table) -> str:
    def cell(tag: str, column: int, text: str, extra: str = "") -> str:
        content = f"<b>{escape(text)}</b>" if column in table.modifiers else escape(text)
        return f'<{tag} align="{"center" if column >= table.figures else "left"}" {extra}>{content}</{tag}>'

    heading = 'bgcolor="#e6e6e6" style="font-size: 11px; white-space: nowrap"'
    head = "".join(cell("th", n, text, heading) for n, text in enumerate(table.columns))
    rows = ("".join(cell("td", n, text) for n, text in enumerate(row)) for row in table.rows)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f"<h3>{escape(table.title)}</h3>"
        f'<table {_GRID} cellpadding="3"><thead><tr>{head}</tr></thead>{body}</table>'
        f"{_small_print(table.note)}"
    )


def _small_print(text: str) -> str:
    return f"<p><small>{escape(text)}</small></p>" if text else ""


def _monitors(sheet: Sheet) -> str:
    marks = {boxes: escape(f"{level} {paper.penalty_at(boxes)}") for level, boxes in BOXES.items()}
    boxes = "".join(
        f'<td width="8.5%"><small>{marks.get(n, "&nbsp;")}</small></td>' for n in range(1, TRACK + 1)
    )
    rows = "".join(
        f'<tr><td bgcolor="#e6e6e6"><b>{escape(name)}</b></td>{boxes}</tr>'
        for name in (_("Stun"), _("Physical"))
    )
    heading = escape(_("Condition"))
    note = _small_print(" ".join(paper.track_notes(sheet)))
    return f'<h3>{heading}</h3><table {_GRID} cellpadding="7">{rows}</table>{note}'


def _html(sheet: Sheet) -> str:
    attributes, *others = map(_table, paper.tables(sheet))
    heading, reminders = escape(_("Tests")), "<br>".join(map(escape, paper.reminders()))
    credit = _("Shadowrun 2D6 is a house rule by Graht. Worked out with {program}.").format(program=APP_NAME)
    return (
        f"<h1>{escape(paper.title(sheet))}</h1>{attributes}{_monitors(sheet)}{''.join(others)}"
        f"<h3>{heading}</h3><p>{reminders}</p>{_small_print(credit)}"
    )


def _rule_for_notes(painter: QPainter, room: QRectF, font: QFont) -> None:
    """Heads and rules the room that is left on the last page, if it holds a line or more."""
    lines = int(room.height() // _NOTE_LINE) - 1
    if lines < 1:
        return
    heading = QFont(font)
    heading.setPixelSize(14)
    heading.setBold(True)
    painter.setFont(heading)
    painter.setPen(QColor("black"))
    painter.drawText(int(room.left()), int(room.top()) + _NOTE_LINE - 6, _("Notes"))
    painter.setPen(QPen(QColor("#aaa"), 0.5))
    for line in range(2, lines + 2):
        y = room.top() + line * _NOTE_LINE - 4
        painter.drawLine(QLineF(room.left(), y, room.right(), y))


def print_sheet(sheet: Sheet, device: QPagedPaintDevice) -> None:
    scale = device.width() / _WIDTH
    document, font = QTextDocument(), QFont()
    font.setPixelSize(12)
    document.setDefaultFont(font)
    document.setDefaultStyleSheet(
        "h1 { font-size: 24px; margin: 0 } h3 { font-size: 14px; margin: 10px 0 3px 0 } "
        "p { margin: 3px 0; font-size: 11px } small { font-size: 10px; color: #555 } body { color: black }"
    )
    document.setHtml(f"<body>{_html(sheet)}</body>")
    page = QRectF(0, 0, _WIDTH, device.height() / scale)
    document.setPageSize(QSizeF(page.size()))
    painter = QPainter()
    if not painter.begin(device):
        raise InputError(_("The printer does not answer."))
    with painter:
        painter.scale(scale, scale)
        for number in range(document.pageCount()):
            if number:
                device.newPage()
                painter.translate(0, -page.height())
            document.drawContents(painter, page.translated(0, number * page.height()))
        text_end = document.documentLayout().blockBoundingRect(document.lastBlock()).bottom()
        margin, spare = document.documentMargin(), document.pageCount() * page.height() - text_end
        _rule_for_notes(painter, QRectF(margin, text_end, _WIDTH - 2 * margin, spare), font)


def save_pdf(sheet: Sheet, path: Path, paper_size: str) -> None:
    # Made in memory, because Qt says nothing when it fails to write a file.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(sheet.name)
    writer.setCreator(APP_NAME)
    writer.setPageSize(QPageSize(PAPER_SIZES[paper_size]))
    writer.setPageMargins(QMarginsF(14, 12, 14, 12), QPageLayout.Unit.Millimeter)
    print_sheet(sheet, writer)
    write_bytes(path, bytes(buffer.data().data()))
