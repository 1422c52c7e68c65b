"""The selected combatant's boxes and Edge, under the list."""

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import Range, range_of
from qdr_desktop.rules.fight.vitals import Track
from qdr_desktop.rules.sr4.characters.condition import MAX_BOXES, Condition
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.widgets.common.fields import NumberField
from qdr_desktop.widgets.common.parts import ShortLabel, box, column, row
from qdr_desktop.widgets.common.sum_field import SumField
from qdr_desktop.widgets.fight.sr4.situation import Situation

_MOST_TRACKS = 3


class CombatantFigures(QWidget):
    def __init__(self, now: Situation) -> None:
        super().__init__()
        self._now, self._who = now, now.selected.id
        self.tracks = [self._track_field(place) for place in range(_MOST_TRACKS)]
        self.edge = now.bind(
            "edge",
            NumberField(range_of(Condition, "edge_spent"), _("Edge"), letters=1),
            _("Edge"),
            lambda: now.selected.edge_left,
            lambda left: commands.SetEdge(now.selected.id, left),
            _("The points that are left"),
        )
        self.fields = [*self.tracks, self.edge]
        self._captions = [ShortLabel("small") for _field in self.fields]
        self._captions[-1].setText(_("Edge"))
        self._cells = []
        for caption, field in zip(self._captions, self.fields, strict=True):
            field.setMinimumWidth(30)
            self._cells.append(box(column(caption, field, spacing=1)))
        self.setLayout(row(*((cell, 1) for cell in self._cells), spacing=4))

    def _track(self, place: int) -> Track:
        tracks = self._now.selected.tracks
        return tracks[min(place, len(tracks) - 1)]

    def _track_field(self, place: int) -> NumberField:
        field = SumField(Range(0, MAX_BOXES), _("Boxes"), letters=2)
        field.waits = True  # the 1 on the way to 10 would heal, and a slip to 15 would end their spells
        return self._now.bind(
            f"track/{place}",
            field,
            _("Boxes"),
            lambda: self._track(place).filled,
            lambda filled: commands.SetBoxes(self._now.selected.id, self._track(place).name, filled),
            _("The filled boxes. A sum such as 3+4 works too."),
        )

    def show_value(self) -> None:
        selected = self._now.selected
        self.setEnabled(not selected.missing)
        if selected.id != self._who:
            self._who = selected.id
            for field in self.tracks:
                field.drop_typing()  # it was meant for somebody else
        tracks = selected.tracks
        for place, field in enumerate(self.tracks):
            self._cells[place].setVisible(place < len(tracks))
            if place < len(tracks):
                self._captions[place].setText(_(tracks[place].title))
                field.setAccessibleName(_(tracks[place].title))
