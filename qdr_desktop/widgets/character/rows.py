"""A list of a character's skills, weapons or spells, with a row of fields for each."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.widgets.character.add_line import AddLine
from qdr_desktop.widgets.character.binder import Binder, T, caption
from qdr_desktop.widgets.common.parts import Button, Item, box, column, follow_in_tab_order, row, styled
from qdr_desktop.widgets.common.theme import scaled

_BUTTON_WIDTH = 22


def _small_button(sign: str, action: Callable[[], object], tip: str) -> Button:
    button = Button(sign, action, "quiet", tip)
    button.setFixedWidth(scaled(_BUTTON_WIDTH))
    return button


def hide_in_place(cell: QWidget, *, hidden: bool) -> None:
    """Hides or shows a cell, and keeps its room, so that its neighbours stay in their columns."""
    policy = cell.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    cell.setSizePolicy(policy)
    cell.setHidden(hidden)


def table_line(cells: Sequence[QWidget], widths: Sequence[int]) -> list[Item]:
    """Cells share the line by `widths` alone, so that the lines of a table stand under each other."""
    for cell in cells:
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return list(zip(cells, widths, strict=True))


class Row(QWidget, Generic[T]):
    """A line of the main fields. Those of `details` unfold below it, and are built when first wanted."""

    edited = Signal(object, str)
    removed = Signal()

    def __init__(self, item: T) -> None:
        super().__init__()
        self.form = Binder(item, self.edited.emit)
        self._details: QWidget | None = None
        self._gaps: list[str] = []
        self._layout = column(spacing=2)
        self.setLayout(self._layout)
        self.remove = _small_button("×", self.removed.emit, _("Remove"))
        self.more = _small_button("▸", self.toggle_details, _("Show or hide all its figures"))

    def lay_out(self, cells: Sequence[QWidget], widths: Sequence[int], *, folds: bool = True) -> None:
        for cell in cells:
            if cell in self.form.fields.values():
                styled(cell, "cell")
        buttons = (self.more, self.remove) if folds else (self.remove,)
        self._layout.addLayout(row(*table_line(cells, widths), row(*buttons, spacing=0), spacing=4))
        self._layout.addWidget(self.form.errors)

    def details(self) -> QLayout:
        raise NotImplementedError

    def show_item(self, item: T, character: Character) -> None:
        self.form.show_value(item)

    def toggle_details(self) -> None:
        opening = not self._details or self._details.isHidden()
        if not self._details:
            layout = self.details()
            layout.setContentsMargins(12, 2, 0, 8)
            self._details = box(layout)
            self._layout.insertWidget(1, self._details)
            follow_in_tab_order(self.remove, self._details)
            self.form.mark_gaps(self._gaps)
        self._details.setVisible(opening)
        self.more.set_caption("▾" if opening else "▸")

    def mark_gaps(self, keys: list[str]) -> None:
        self._gaps = keys
        self.form.mark_gaps(keys)

    def reveal(self, key: str) -> QWidget:
        if key not in self.form.fields or not self.form.fields[key].isVisibleTo(self):
            self.toggle_details()
        return self.form.fields[key]


class ItemCard(QFrame, Generic[T]):
    """`part` names the character's field that holds the items. `add` is the line that makes new ones."""

    edited = Signal(object, str)
    part: str
    add: AddLine

    def __init__(self, character: Character) -> None:
        super().__init__()
        styled(self, "card")
        self.character = character
        self.rows: dict[str, Row[T]] = {}
        self._list = column(spacing=1)
        self._header = QFrame()

    def lay_out(self, *top: Item, captions: Sequence[str], widths: Sequence[int], buttons: int = 2) -> None:
        header = row(*table_line([caption(text) for text in captions], widths), spacing=4)
        header.addSpacing(4 + buttons * scaled(_BUTTON_WIDTH))
        self._header.setLayout(header)
        self.setLayout(column(*top, self.add.error, self._header, self._list, spacing=4, margin=10))

    def key_of(self, item: T) -> str:
        raise NotImplementedError

    def new_row(self, item: T) -> Row[T]:
        raise NotImplementedError

    @property
    def items(self) -> tuple[T, ...]:
        items: tuple[T, ...] = getattr(self.character, self.part)
        return items

    @property
    def listed_items(self) -> Sequence[T]:
        """The items in the order of their rows."""
        return self.items

    def show_character(self, character: Character) -> None:
        self.character = character
        items = {self.key_of(item): item for item in self.listed_items}
        if list(items) != list(self.rows):
            self._arrange(items)
        for key, item in items.items():
            self.rows[key].show_item(item, character)
        self._header.setVisible(bool(items))

    def _arrange(self, items: dict[str, T]) -> None:
        """Rows that stay are kept, with their cursor and what is unfolded."""
        for key, old in self.rows.items():
            self._list.removeWidget(old)
            if key not in items:
                if old.isAncestorOf(self.window().focusWidget()):
                    self.add.setFocus()
                old.hide()
                old.deleteLater()
        self.rows = {key: self.rows.get(key) or self._connected_row(key, item) for key, item in items.items()}
        for each in self.rows.values():
            self._list.addWidget(each)
            each.show()  # at once, so that the cursor can go into it
        follow_in_tab_order(self.add, self)

    def _connected_row(self, key: str, item: T) -> Row[T]:
        made = self.new_row(item)
        made.edited.connect(lambda changed, field: self.put(changed, f"{self.part}/{key}/{field}"))
        made.removed.connect(lambda: self._set([one for one in self.items if self.key_of(one) != key], ""))
        return made

    def put(self, item: T, gesture: str = "") -> None:
        """Puts the item in the place of the one with its key, or else at the end."""
        items = {self.key_of(one): one for one in self.items} | {self.key_of(item): item}
        self._set(list(items.values()), gesture)

    def _set(self, items: list[T], gesture: str) -> None:
        changes: dict[str, Any] = {self.part: tuple(items)}
        self.edited.emit(replace(self.character, **changes), gesture)
