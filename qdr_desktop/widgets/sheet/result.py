"""A 2D6 result, with the dice of its tests side by side: one under the other, three would not fit."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from qdr_desktop.rules.report import DiceRow
from qdr_desktop.widgets.common.dice_view import DiceView
from qdr_desktop.widgets.common.parts import ShortLabel, box, column, row, styled
from qdr_desktop.widgets.common.result_view import ResultParts

_MOST_TESTS = 3


class _Pairs(QWidget):
    """Stands in for one `DiceView`."""

    def __init__(self) -> None:
        super().__init__()
        self._pairs = [(ShortLabel("small"), DiceView()) for _place in range(_MOST_TESTS)]
        self._boxes = [box(column(caption, (dice, 1), spacing=1)) for caption, dice in self._pairs]
        self.setLayout(row(*((each, 1) for each in self._boxes), spacing=2))

    def show_rows(self, rows: Sequence[DiceRow]) -> None:
        for place, (caption, dice) in enumerate(self._pairs):
            self._boxes[place].setVisible(place < len(rows))
            if place < len(rows):
                caption.setText(rows[place].label)
                dice.show_rows([replace(rows[place], label="")])

    def tumble(self) -> None:
        for _caption, dice in self._pairs:
            dice.tumble()


class PairsResult(ResultParts):
    def __init__(self, invitation: str) -> None:
        super().__init__(invitation, 44)
        self.dice = _Pairs()  # type: ignore[assignment]
        self.show_report(None)
        styled(self.detail, "strong")
        styled(self.name, "small")
