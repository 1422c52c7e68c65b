"""Where a sheet leaves something open: the message, and a field to fill it."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_TITLES
from qdr_desktop.rules.sr4.characters.gaps import GapError, GapField, read_answer
from qdr_desktop.rules.sr4.characters.weapons import RANGE_TITLES
from qdr_desktop.widgets.common.fields import Choice, translated
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Button, Note, column, label, row, set_flag, styled

_OPTIONS: dict[GapField, list[tuple[Any, str]]] = {
    "range_class": list(RANGE_TITLES.items()),
    "effect": [
        (("direct", "physical"), N_("Direct, Physical")),
        (("direct", "stun"), N_("Direct, Stun")),
        (("indirect", "physical"), N_("Indirect, Physical")),
        (("indirect", "stun"), N_("Indirect, Stun")),
    ],
    "tradition": [
        ("logic", N_("Logic, as hermetics do")),
        ("charisma", N_("Charisma, as shamans do")),
        ("intuition", ATTRIBUTE_TITLES["intuition"]),
    ],
}


class GapBanner(QFrame):
    """`fill` stores an answer. `characters` lists those who may take the place of one that is gone."""

    filled = Signal()  # the last gap is closed, and the keyboard needs another place

    def __init__(
        self,
        fill: Callable[[GapError, Any], object],
        characters: Callable[[], Sequence[tuple[Any, str]]] = list,
    ) -> None:
        super().__init__()
        self._store_answer, self._characters = fill, characters
        self.error: GapError | None = None
        self.message, self.fault = label(wrap=True), Note()
        self.choice, self.text = Choice(), QLineEdit(maxLength=80)
        self.choice.setPlaceholderText(_("Choose…"))
        self._set = Button(_("Set"), self._take_text, "offer")
        for field in (self.choice, self.text):
            field.setAccessibleName(_("What is missing"))
        self.choice.edited.connect(self._fill)
        fields = row((self.choice, 1), (self.text, 1), self._set, spacing=4)
        styled(self, "banner").setLayout(column(self.message, fields, self.fault, spacing=3, margin=5))

    def show_error(self, found: InputError | None) -> None:
        before = self.error
        self.error = error = found if isinstance(found, GapError) else None
        self.setVisible(error is not None)
        if error is None:
            return
        if str(error) != str(before):
            set_flag(self.message, "role", "")
            self.text.clear()
            self.fault.say("")
        self.message.setText(str(error))
        gap_field = error.gap.field
        chooses = gap_field == "character" or gap_field in _OPTIONS
        self.choice.set_options(
            self._characters() if gap_field == "character" else translated(_OPTIONS.get(gap_field, []))
        )
        self.choice.setCurrentIndex(-1)
        self.choice.setVisible(chooses)
        self.text.setVisible(not chooses)
        self._set.setVisible(not chooses)

    def take_focus(self) -> None:
        if self.error:
            (self.text if self.choice.isHidden() else self.choice).setFocus()

    def insist(self) -> None:
        """Shows that the gap is why a roll was refused."""
        if self.error and self.isVisible():
            set_flag(self.message, "role", "alarm")
            self.take_focus()

    def _fill(self, value: Any) -> None:
        if self.error:
            self._store_answer(self.error, value)
        if not self.error:
            self.filled.emit()

    def _take_text(self) -> None:
        try:
            if self.error:
                self._fill(read_answer(self.error.gap, self.text.text()))
        except InputError as error:
            self.fault.say(str(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.text.hasFocus():
            self._take_text()
        else:
            super().keyPressEvent(event)
