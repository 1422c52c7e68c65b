"""The 2D6 sheet on paper."""

from html import escape
from pathlib import Path

from PySide6.QtCore import QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
)

from qdr_desktop import APP_NAME
from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr2d6 import paper
from qdr_desktop.rules.sr2d6.codes import BOXES
from qdr_desktop.rules.sr2d6.sheet import TRACK, Sheet
from qdr_desktop.storage.formats.files import replacing

PAPER_SIZES = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_WIDTH = 720  # the document's own units across the page, whatever the printer's resolution
_FIGURES = ("Rating", "Modifier", "Chance", "Force", "Level", "Drain test")
_GRID = (
    'width="100%" cellspacing="0" border="1" '
    'style="border-collapse: collapse; border-color: #555; margin-bottom: 6px"'
)


def _table(table: paper.Table) -> str:
    centred = table.title == "Attributes"

    def cell(tag: str, column: str, text: str, strong: bool, extra: str = "") -> str:
        align = "center" if column and (centred or column in _FIGURES) else "left"
        return f'<{tag} align="{align}" {extra}>{"<b>" * strong}{escape(text)}{"</b>" * strong}</{tag}>'

    head = "".join(cell("th", column, column, False, 'bgcolor="#e6e6e6"') for column in table.columns)
    body = "".join(
        "<tr>"
        + "".join(
            cell(
                "td", column, text, column in ("Modifier", "Drain test") or (centred and row[0] == "Modifier")
            )
            for column, text in zip(table.columns, row, strict=True)
        )
        + "</tr>"
        for row in table.rows
    )
    return (
        f'<h3>{table.title}</h3><table {_GRID} cellpadding="3"><thead><tr>{head}</tr></thead>{body}</table>'
    )


def _monitors(sheet: Sheet) -> str:
    marks = {boxes: f"{level} {paper.penalty_at(boxes)}" for level, boxes in BOXES.items()}
    boxes = "".join(
        f'<td width="8.5%"><small>{marks.get(n, "&nbsp;")}</small></td>' for n in range(1, TRACK + 1)
    )
    rows = "".join(
        f'<tr><td bgcolor="#e6e6e6"><b>{name}</b></td>{boxes}</tr>' for name in ("Stun", "Physical")
    )
    note = (
        f"Stun past the last box fills Physical. Physical overflow of more than {sheet.body} (Body) is death."
    )
    return f'<h3>Condition</h3><table {_GRID} cellpadding="7">{rows}</table><p><small>{note}</small></p>'


def _html(sheet: Sheet) -> str:
    attributes, *others = map(_table, paper.tables(sheet))
    return (
        f"<h1>{escape(sheet.name or 'Shadowrun 2D6 character')}</h1>"
        f"{attributes}{_monitors(sheet)}{''.join(others)}"
        f"<h3>Tests</h3><p>{'<br>'.join(paper.REMINDER)}</p>"
        f"<p><small>Shadowrun 2D6 is a house rule by Graht. Worked out with {APP_NAME}.</small></p>"
    )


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
        raise InputError("The printer does not answer.")
    with painter:
        painter.scale(scale, scale)
        for number in range(document.pageCount()):
            if number:
                device.newPage()
                painter.translate(0, -page.height())
            document.drawContents(painter, page.translated(0, number * page.height()))


def save_pdf(sheet: Sheet, path: Path, paper_size: str) -> None:
    with replacing(path) as partial:
        writer = QPdfWriter(str(partial))
        writer.setTitle(sheet.name)
        writer.setCreator(APP_NAME)
        writer.setPageSize(QPageSize(PAPER_SIZES[paper_size]))
        writer.setPageMargins(QMarginsF(14, 12, 14, 12), QPageLayout.Unit.Millimeter)
        print_sheet(sheet, writer)
