"""Several rolls side by side, each with its total and its dice."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from qdr_desktop.rules.report import Report
from qdr_desktop.widgets.common.dice_view import DiceView
from qdr_desktop.widgets.common.parts import ShortLabel, column, empty, row, tooltip
from qdr_desktop.widgets.common.result_view import Headline
from qdr_desktop.widgets.common.stacking import is_narrow

MOST_TILES = 12


class Tile(QFrame):
    def __init__(self, report: Report, *, is_low: bool) -> None:
        super().__init__()
        self.headline, self.dice, detail = Headline(32 if is_low else 40), DiceView(), ShortLabel("small")
        self.headline.show_text(report.headline, report.tone)
        self.dice.show_rows(report.rows)
        detail.setText(report.detail)
        detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setToolTip(tooltip(report.detail))
        self.setProperty("role", "card")
        words = (
            row((self.headline, 2), (detail, 3), spacing=2)
            if is_low
            else column(self.headline, detail, spacing=0)
        )
        layout = column(words, (self.dice, 1), spacing=0)
        layout.setContentsMargins(6, 1, 1, 1)
        self.setLayout(layout)
        detail.setVisible(bool(report.detail))


class Tiles(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.hide()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def show_reports(self, reports: Sequence[Report]) -> None:
        empty(self._grid)
        lines = 1 if len(reports) <= 3 else 2
        across = math.ceil(len(reports) / lines)
        if is_narrow(self) and lines > 1:
            across = 2 if len(reports) <= 6 else 3
        self.tiles = [Tile(report, is_low=lines > 1) for report in reports]
        for index, tile in enumerate(self.tiles):
            self._grid.addWidget(tile, *divmod(index, across))
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, 1 if place < across else 0)
        self.setVisible(bool(reports))

    def mark_stale(self) -> None:
        for tile in self.tiles:
            tile.headline.show_text(tile.headline.text(), "muted")

    def tumble(self) -> None:
        for tile in self.tiles:
            tile.dice.tumble()
