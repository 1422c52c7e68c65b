"""Where a sheet leaves something open: the message, and a field to fill it."""

from typing import Any

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.models.tabs.fight.sr4 import Sr4Game
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_TITLES
from qdr_desktop.rules.sr4.characters.weapons import RANGE_TITLES
from qdr_desktop.rules.sr4.fight.gaps import GapError, GapKind, read_answer
from qdr_desktop.widgets.common.fields import Choice, translated
from qdr_desktop.widgets.common.parts import ENTER_KEYS, Button, Note, column, label, row, styled

_OPTIONS: dict[GapKind, list[tuple[Any, str]]] = {
    "range_class": list(RANGE_TITLES.items()),
    "delivery": [("direct", N_("Direct")), ("indirect", N_("Indirect"))],
    "spell_damage": [("physical", N_("Physical")), ("stun", N_("Stun"))],
    "drain_attribute": [
        ("logic", N_("Logic, as hermetics do")),
        ("charisma", N_("Charisma, as shamans do")),
        ("intuition", ATTRIBUTE_TITLES["intuition"]),
    ],
}


class GapField(QFrame):
    def __init__(self, game: Sr4Game) -> None:
        super().__init__()
        self._game = game
        self.gap: GapError | None = None
        self.message, self.fault = label(wrap=True), Note()
        self.choice, self.text = Choice(), QLineEdit(maxLength=80)
        self.choice.setPlaceholderText(_("Choose…"))
        self._set = Button(_("Set"), self._take_text, "offer")
        for field in (self.choice, self.text):
            field.setAccessibleName(_("What is missing"))
        self.choice.edited.connect(self._fill)
        fields = row((self.choice, 1), (self.text, 1), self._set, spacing=4)
        styled(self, "banner").setLayout(column(self.message, fields, self.fault, spacing=3, margin=5))

    def show_value(self) -> None:
        error, before = self._game.model.error, self.gap
        self.gap = gap = error if isinstance(error, GapError) else None
        self.setVisible(gap is not None)
        if gap is None:
            return
        if str(gap) != str(before):
            self.text.clear()
            self.fault.say("")
        self.message.setText(str(gap))
        chooses = gap.kind == "character" or gap.kind in _OPTIONS
        self.choice.set_options(
            self._game.characters() if gap.kind == "character" else translated(_OPTIONS.get(gap.kind, []))
        )
        self.choice.setCurrentIndex(-1)
        self.choice.setVisible(chooses)
        self.text.setVisible(not chooses)
        self._set.setVisible(not chooses)

    def take_focus(self) -> None:
        if self.gap:
            (self.text if self.choice.isHidden() else self.choice).setFocus()

    def _fill(self, value: Any) -> None:
        if self.gap:
            self._game.fill_gap(self.gap, value)

    def _take_text(self) -> None:
        try:
            if self.gap:
                self._fill(read_answer(self.gap, self.text.text()))
        except InputError as error:
            self.fault.say(str(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.text.hasFocus():
            self._take_text()
        else:
            super().keyPressEvent(event)
