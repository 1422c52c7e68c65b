"""Choosing who joins the fight, and on which side."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QPushButton, QWidget

from qdr_desktop.errors import InputError, QdrError
from qdr_desktop.i18n import _
from qdr_desktop.limits import Range
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.rules.fight import commands
from qdr_desktop.rules.fight.roster import MAX_COMBATANTS, MAX_NAME, NewCombatant, Side, squad_name
from qdr_desktop.widgets.common.fields import NumberField, Tick
from qdr_desktop.widgets.common.manual_key import add_manual_key
from qdr_desktop.widgets.common.parts import Button, Note, column, label, row, under_name
from qdr_desktop.widgets.common.theme import colours, font, scaled
from qdr_desktop.widgets.fight.page import JoiningOptions


class AddDialog(QDialog):
    def __init__(self, parent: QWidget, model: FightModel, extra: JoiningOptions, *, watched: bool) -> None:
        """While the players' window is open, the fight is `watched`."""
        super().__init__(parent)
        self.setWindowTitle(_("Add to the fight"))
        add_manual_key(self, "fight.md")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._model, self.extra, self._size = model, extra, 1
        self._newcomers = model.game.newcomers()
        self.search, self.list = QLineEdit(placeholderText=_("Find a character")), QListWidget()
        self.search.setAccessibleName(_("Find a character"))
        self.list.setAccessibleName(_("Characters"))
        self.list.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSpacing(2)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._titles: dict[bool, QListWidgetItem] = {}  # by whether they head the party
        self._items = self._list_newcomers()
        self.whole_party = Button(
            _("Add the party"), self._add_party, "offer", _("All of its members who are not in the fight yet")
        )
        self.how_many = NumberField(Range(1, MAX_COMBATANTS), _("How many of each"))
        self.how_many.show_value(1)
        self.name = QLineEdit(maxLength=MAX_NAME)
        self.name.setAccessibleName(_("Name in the fight"))
        self.alone = Tick(_("Take the example's combatants out"))
        self.alone.setChecked(model.value.example)
        self.hidden = Tick(_("Hide from the players"))
        self.error = Note()
        self.sides: dict[Side, QPushButton] = {
            "runners": QPushButton(_("Add as runners")),
            "opposition": QPushButton(_("Add as opposition")),
        }
        cancel = QPushButton(_("Cancel"), autoDefault=False)
        fields = (under_name(each) for each in (self.how_many, self.name))
        hint = label(extra.hint, "muted", wrap=True)
        self.setLayout(
            column(
                hint,
                row((self.search, 1), self.whole_party),
                (self.list, 1),
                row(*zip(fields, (1, 2), strict=True)),
                extra,
                self.alone,
                self.hidden,
                self.error,
                row(cancel, None, *self.sides.values()),
                spacing=8,
                margin=12,
            )
        )
        self.whole_party.setVisible(bool(self._absent_members()))
        self.alone.setVisible(model.value.example)
        self.hidden.setVisible(watched)
        self.resize(scaled(420), scaled(470))
        self.search.textChanged.connect(self._filter)
        self.list.itemSelectionChanged.connect(self._show_choice)
        self.how_many.edited.connect(self._set_size)
        self.how_many.fault_changed.connect(lambda: self.error.say(self.how_many.fault))
        cancel.clicked.connect(self.reject)
        for side, button in self.sides.items():
            button.clicked.connect(lambda _checked=False, side=side: self._add(side))
        extra.changed.connect(self._show_choice)
        self._set_size(1)

    def _list_newcomers(self) -> list[QListWidgetItem]:
        """The party stands first, under a heading of its own."""
        items, in_party = [], False
        for each in self._newcomers:
            if each.in_party != in_party:
                in_party = each.in_party
                title = QListWidgetItem(_("The party") if in_party else _("Everybody else"), self.list)
                self._titles[in_party] = title
                title.setFlags(Qt.ItemFlag.NoItemFlags)
                title.setFont(font(bold=True))
                title.setForeground(QColor(colours().accent))
            items.append(
                QListWidgetItem(f"{each.name}  ({each.remark})" if each.remark else each.name, self.list)
            )
        return items

    def _absent_members(self) -> list[NewCombatant]:
        return [
            each
            for each in self._newcomers
            if each.in_party and not self._model.game.is_in(self._model.value, each)
        ]

    def _add_party(self) -> None:
        try:
            self._model.add(commands.Join(self._absent_members(), "runners", alone=self.alone.isChecked()))
        except QdrError as error:
            self.error.say(str(error))
        else:
            self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self.list.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)

    def _chosen(self) -> list[NewCombatant]:
        """Returns the clicked ones. With none clicked, a search that has left only one means that one."""
        places = range(len(self._items))
        left = [n for n in places if not self._items[n].isHidden()]
        picked = [n for n in places if self._items[n].isSelected()] or (left if len(left) == 1 else [])
        return [self._newcomers[n] for n in picked]

    def _filter(self, query: str) -> None:
        pairs = list(zip(self._items, self._newcomers, strict=True))
        for item, each in pairs:
            item.setHidden(query.strip().casefold() not in each.name.casefold())
        headed = {each.in_party for item, each in pairs if not item.isHidden()}
        for in_party, title in self._titles.items():
            title.setHidden(in_party not in headed)
        self._show_choice()

    def _usual_name(self, newcomer: NewCombatant) -> str:
        if self.extra.squad is not None:
            return _("Lieutenant")
        return squad_name(newcomer.name) if self._size > 1 else newcomer.name

    def _show_choice(self) -> None:
        chosen = self._chosen()
        self.sides["opposition" if self._size > 1 or self.extra.squad is not None else "runners"].setDefault(
            True
        )
        self.extra.show_chosen(chosen)
        self.name.setEnabled(len(chosen) == 1)
        self.name.setPlaceholderText(self._usual_name(chosen[0]) if len(chosen) == 1 else "")

    def _set_size(self, size: int) -> None:
        self._size = size
        self.extra.show_size(size)
        self._show_choice()

    def _add(self, side: Side) -> None:
        self.how_many.take_text()
        try:
            chosen = self._chosen()
            if self.how_many.fault or not chosen:
                raise InputError(self.how_many.fault or _("Click at least one character in the list."))
            typed = self.name.text().strip() if len(chosen) == 1 else ""
            chosen = [
                self.extra.completed(each)._replace(name=typed or self._usual_name(each)) for each in chosen
            ]
            extra, alone = self.extra, self.alone.isChecked()
            hidden = self.hidden.isChecked()
            self._model.add(
                commands.Join(chosen, side, self._size, extra.squad, extra.options, alone, hidden)
            )
        except QdrError as error:
            self.error.say(str(error))
        else:
            self.accept()
