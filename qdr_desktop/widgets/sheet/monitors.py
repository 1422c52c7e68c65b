"""A sheet's two condition monitors, with what they mean and a button that heals all."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.rules.sr2d6.codes import BOXES
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.rules.sr2d6.wounds import MAX_BOXES, TRACK
from qdr_desktop.widgets.common.monitor import Monitor
from qdr_desktop.widgets.common.parts import Button, column, label, row
from qdr_desktop.widgets.common.stacking import Arranged


class Monitors(QWidget):
    """`edited` gives only the tracks that change, by name: another window may have changed the other."""

    edited = Signal(object)

    def __init__(self, stun_name: str, physical_name: str, heal_name: str, *, stacked: bool = False) -> None:
        """If they are `stacked`, the owner finds a place for the button."""
        super().__init__()
        self.stun, self.physical = Monitor("warning", TRACK), Monitor("bad", MAX_BOXES)
        self.stun.edited.connect(lambda boxes: self.edited.emit({"stun": boxes}))
        self.physical.edited.connect(lambda boxes: self.edited.emit({"physical": boxes}))
        for monitor, name in ((self.stun, stun_name), (self.physical, physical_name)):
            monitor.setAccessibleName(name)
            monitor.set_track(TRACK, {boxes: level for level, boxes in BOXES.items()})
        self.heal = Button(
            _("Heal"), lambda: self.edited.emit({"stun": 0, "physical": 0}), "quiet", heal_name
        )
        self.heal.setAccessibleName(heal_name)
        stun, physical = label(_("Stun"), "small"), label(_("Physical"), "small")

        def one_under_the_other() -> QGridLayout:
            grid = QGridLayout()
            grid.setSpacing(2)
            tracks = [(stun, self.stun), (physical, self.physical)]
            for line, pair in enumerate(reversed(tracks) if stacked else tracks):
                for place, widget in enumerate(pair):
                    grid.addWidget(widget, line, place)
            return grid

        if stacked:
            self.setLayout(column(one_under_the_other()))
        else:
            tracks = Arranged(
                lambda: row(stun, (self.stun, 1), physical, (self.physical, 1), spacing=4),
                one_under_the_other,
            )
            self.setLayout(row((tracks, 1), self.heal, spacing=4))

    def show_sheet(self, sheet: Sheet) -> None:
        self.stun.show_value(sheet.stun)
        self.physical.show_value(sheet.physical)
        hurt = bool(sheet.stun or sheet.physical)
        if self.heal.hasFocus() and not hurt:
            self.physical.setFocus()
        self.heal.setEnabled(hurt)
