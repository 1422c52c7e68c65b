"""A 2D6 result, with the dice of its tests side by side: one under the other, three would not fit."""

import math
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.rules.report import DiceRow, Report
from qdr_desktop.widgets.common.dice_view import DiceView
from qdr_desktop.widgets.common.parts import Scroller, ShortLabel, column, styled
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.theme import scaled

_PER_LINE = 4
_LINES_IN_VIEW = 2


class _Pair(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.dice = ShortLabel("small"), DiceView()
        self.setLayout(column(self.caption, (self.dice, 1), spacing=1))


class _Pairs(Scroller):
    """Stands in for one `DiceView`. The many tests of an area spell go on in further lines."""

    def __init__(self) -> None:
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)
        super().__init__(self._grid)
        self.pairs: list[_Pair] = []
        self._lines = 0

    def sizeHint(self) -> QSize:
        return QSize(100, scaled(66)).expandedTo(self.minimumSizeHint())

    def minimumSizeHint(self) -> QSize:
        return QSize(60, min(self._lines, _LINES_IN_VIEW) * scaled(47))

    def show_rows(self, rows: Sequence[DiceRow]) -> None:
        self._lines = math.ceil(len(rows) / _PER_LINE)
        self.updateGeometry()
        for place in range(len(self.pairs), len(rows)):
            self.pairs.append(_Pair())
            self._grid.addWidget(self.pairs[place], *divmod(place, _PER_LINE))
        for place in range(_PER_LINE):
            self._grid.setColumnStretch(place, int(place < len(rows)))
        for place, pair in enumerate(self.pairs):
            pair.setVisible(place < len(rows))
            if place < len(rows):
                pair.caption.setText(rows[place].label)
                pair.dice.show_rows([replace(rows[place], label="")])

    def tumble(self) -> None:
        for pair in self.pairs:
            if pair.isVisible():
                pair.dice.tumble()


class PairsResult(ResultParts):
    """The result of a 2D6 roll. Until the first, it says which game this is and what its rule is."""

    def __init__(self) -> None:
        super().__init__("", 44)
        self.dice = _Pairs()  # type: ignore[assignment]
        self.show_report(None)
        styled(self.detail, "strong")
        styled(self.name, "small")

    def show_report(self, report: Report | None) -> None:
        introduction = Report(
            _("Shadowrun 2D6"),
            _("Roll 2d6 and add the row's modifier: each point above 0 is a success."),
            (
                _("Graht's house rule for Shadowrun 3. A 2 on the dice always fails, and a 12 never does."),
                _("The 7 that a modifier takes off is the average of 2d6."),
                _("Click Roll on any row."),
            ),
        )
        super().show_report(report or introduction)
