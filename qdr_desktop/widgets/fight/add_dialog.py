"""Choosing who joins the fight, and on which side."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QPushButton, QWidget

from qdr_desktop.errors import InputError, QdrError
from qdr_desktop.i18n import _
from qdr_desktop.limits import Range
from qdr_desktop.models.fight.game import Candidate
from qdr_desktop.models.fight.tab import FightModel
from qdr_desktop.rules.fight.roster import MAX_COMBATANTS, MAX_NAME, Side
from qdr_desktop.widgets.common.fields import NumberField, SearchField, Tick
from qdr_desktop.widgets.common.parts import Note, column, label, row
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.fight.page import JoiningOptions


class AddDialog(QDialog):
    def __init__(self, parent: QWidget, model: FightModel, extra: JoiningOptions) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Add to the fight"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._model, self.extra, self._size = model, extra, 1
        self._candidates = model.game.candidates()
        self.search, self.list = SearchField(_("Find a character")), QListWidget()
        self.list.setAccessibleName(_("Characters"))
        self.list.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for each in self._candidates:
            QListWidgetItem(f"{each.name}  ({each.remark})" if each.remark else each.name, self.list)
        self.how_many = NumberField(Range(1, MAX_COMBATANTS), _("How many of each"))
        self.how_many.show_value(1)
        self.name = QLineEdit(maxLength=MAX_NAME)
        self.name.setAccessibleName(_("Name in the fight"))
        self.alone = Tick(_("Take the example's combatants out"))
        self.alone.setChecked(model.value.example)
        self.error = Note()
        self.sides: dict[Side, QPushButton] = {
            "runners": QPushButton(_("Add as runners")),
            "opposition": QPushButton(_("Add as opposition")),
        }
        cancel = QPushButton(_("Cancel"), autoDefault=False)
        fields = (
            column(label(each.accessibleName(), "small"), each, spacing=1)
            for each in (self.how_many, self.name)
        )
        hint = label(
            _("Click one or several. To bring in Chummer saves, import them first (Ctrl+O)."),
            "muted",
            wrap=True,
        )
        self.setLayout(
            column(
                hint,
                self.search,
                (self.list, 1),
                row(*zip(fields, (1, 2), strict=True)),
                extra,
                self.alone,
                self.error,
                row(cancel, None, *self.sides.values()),
                spacing=8,
                margin=12,
            )
        )
        self.alone.setVisible(model.value.example)
        self.resize(scaled(420), scaled(470))
        self.search.textChanged.connect(self._filter)
        self.list.itemSelectionChanged.connect(self._show_choice)
        self.how_many.edited.connect(self._set_size)
        self.how_many.fault_changed.connect(lambda: self.error.say(self.how_many.fault))
        cancel.clicked.connect(self.reject)
        for side, button in self.sides.items():
            button.clicked.connect(lambda _checked=False, side=side: self._add(side))
        self._set_size(1)
        self._show_choice()

    def _chosen(self) -> list[Candidate]:
        """With none clicked, a search that has left only one means that one."""
        places = range(self.list.count())
        left = [n for n in places if not self.list.isRowHidden(n)]
        picked = [n for n in places if self.list.item(n).isSelected()] or (left if len(left) == 1 else [])
        return [self._candidates[n] for n in picked]

    def _filter(self, query: str) -> None:
        for place, each in enumerate(self._candidates):
            self.list.setRowHidden(place, query.strip().casefold() not in each.name.casefold())
        self._show_choice()

    def _show_choice(self) -> None:
        chosen = self._chosen()
        self.name.setEnabled(len(chosen) == 1)
        self.name.setPlaceholderText(chosen[0].name if len(chosen) == 1 else "")

    def _set_size(self, size: int) -> None:
        self._size = size
        self.extra.show_size(size)
        usual = self.sides["opposition" if size > 1 else "runners"]
        usual.setDefault(True)

    def _add(self, side: Side) -> None:
        self.how_many.take_text()
        try:
            chosen = self._chosen()
            if self.how_many.fault or not chosen:
                raise InputError(self.how_many.fault or _("Click at least one character in the list."))
            if len(chosen) == 1 and self.name.text().strip():
                chosen = [chosen[0]._replace(name=self.name.text().strip())]
            extra, alone = self.extra, self.alone.isChecked()
            self._model.add(
                chosen, side, size=self._size, squad=extra.squad, options=extra.options, alone=alone
            )
        except QdrError as error:
            self.error.say(str(error))
        else:
            self.accept()
