"""What is about to be rolled: the pool, its modifier and Edge, with Roll beside them."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import sentences, shortened
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.matrix.tasks import skill_caution
from qdr_desktop.rules.sr4.pools.setup import Sr4Test
from qdr_desktop.widgets.common.fields import NumberField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import (
    Button,
    Note,
    box,
    column,
    follow_in_tab_order,
    label,
    literal,
    row,
    styled,
    under_name,
)
from qdr_desktop.widgets.common.stacking import Flow
from qdr_desktop.widgets.common.sum_field import SumField

if TYPE_CHECKING:
    from qdr_desktop.widgets.sr4.action_choices import ActionChoices

_MOST_IN_A_LINE = 3


class PoolField(NumberField):
    """However the keyboard comes back to it, from a menu or from the call, typing replaces its number."""

    words_typed = Signal(str)

    def __init__(self) -> None:
        super().__init__(range_of(Sr4Test, "pool"), _("Dice pool"))
        self.takes_words = False

    def take_text(self, patient: bool = False) -> None:
        """A letter starts the words of an attack. A typed number counts even if it is the one shown."""
        typed = self.text()
        if self.takes_words and any(letter.isalpha() for letter in typed):
            self.setText(self._write(self._value))
            self._set_fault("")
            self.words_typed.emit(typed)
            return
        shown = self._value
        super().take_text(patient)
        if patient and typed.strip() == self._write(shown):
            self.edited.emit(shown)

    def show_value(self, value: Any, force: bool = False) -> None:
        before = self.text()
        super().show_value(value, force)
        if self.text() != before:  # by recoil, a wound or an undo, and not by typing
            self.selectAll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.hasSelectedText():
            self.selectAll()


class PoolCard(QFrame):
    def __init__(self, model: Sr4Model, form: Form, roll_button: QWidget, error: QWidget) -> None:
        super().__init__()
        self._model, self._form = model, form
        self.pool = styled(form.bind("pool", PoolField(), _("Dice pool"), lambda: model.pool_size), "large")
        # The 8 of "8P" was taken for a pool, and has replaced whatever was loaded.
        self.pool.words_typed.connect(lambda: model.document.cancel_gesture("pool"))
        modifier = styled(SumField(range_of(Sr4Test, "modifier"), _("Modifier")), "large")
        tip = _("Situational dice, apart from the base pool. A sum such as 2-1-2 works too.")
        form.bind("modifier", modifier, _("Modifier"), tip=tip)
        fields = row((under_name(self.pool), 1), (under_name(modifier), 1), (roll_button, 1))
        fields.setAlignment(roll_button, Qt.AlignmentFlag.AlignBottom)
        edge = form.tick(
            "edge_before",
            _("Edge before the roll"),
            _("Adds the Edge dice, with the Rule of Six. With no dice left, it is a long shot."),
        )
        self._rating = form.bind(
            "edge",
            NumberField(range_of(Character, "edge"), _("Edge"), letters=2),
            _("Edge"),
            lambda: model.character.edge,
            lambda rating: model.change_character("edge", rating, _("Edge"), merge=True),
            _("Your Edge attribute: the dice that a point of Edge adds"),
        )
        self.working, self.cautions = label(role="muted", wrap=True), Note("warning")
        self.new_pass = Button(
            _("New pass"), model.start_pass, "quiet", _("Recoil and earlier defences start afresh")
        )
        self.choices: ActionChoices | None = None
        self._choices_area = column()
        ticks = Flow(
            box(row(edge, self._rating, spacing=2)),
            form.tick("specialised", _("Specialisation +2")),
            self.new_pass,
            spacing=8,
        )
        faults = form.noted(self.pool, modifier, self._rating)
        styled(self, "card").setLayout(
            column(
                fields,
                self._choices_area,
                ticks,
                self.working,
                self.cautions,
                faults,
                error,
                spacing=3,
                margin=8,
            )
        )

    def show_value(self) -> None:
        model, form = self._model, self._form
        has_page = model.has_character
        self._rating.setVisible(not has_page)
        companion = model.solo.companion if model.plays_solo else None
        edge = companion.edge if companion else model.character.edge
        form["edge_before"].setText(_("Edge {n}").format(n=edge) if has_page else _("Edge"))
        speciality = literal(shortened(model.value.specialisation, 22)) or _("Specialisation")
        form["specialised"].setText(f"{speciality} +2")
        form["specialised"].setVisible(not model.value.is_action)
        self.pool.takes_words = has_page
        situation = model.contents.situation
        self.new_pass.setVisible(situation != situation.in_new_pass())
        if model.plays_solo:
            self._show_action()
            return
        self.working.setText(self._pool_working())
        self.working.show()
        source = model.value.source
        self.cautions.say(skill_caution(model.character, source.name) if source else "")
        if self.choices:
            self.choices.hide()

    def _pool_working(self) -> str:
        model = self._model
        if not (model.has_character and model.value.kind == "initiative" and model.services.awake):
            return model.pool_working
        n = model.solo.passes
        return f"{model.pool_working} · " + ngettext("{n} pass", "{n} passes", n).format(n=n)

    def _show_action(self) -> None:
        from qdr_desktop.rules.sr4.solo.words import preview  # these bring in the fight's rules
        from qdr_desktop.widgets.sr4.action_choices import ActionChoices

        solo = self._model.solo
        if not self.choices:
            self.choices = ActionChoices(self._model, self._form)
            self.choices.gap.filled.connect(self.pool.setFocus)
            self._choices_area.addWidget(self.choices)
            follow_in_tab_order(self._form["modifier"], self.choices)
        self.choices.setVisible(bool(solo.chosen))
        if solo.chosen:
            self.choices.show_choices(solo.chosen)
        lines = preview(solo.planned) if solo.planned else []
        self.working.setText((" · " if len(lines) <= _MOST_IN_A_LINE else "\n").join(lines))
        self.working.setVisible(bool(solo.planned))
        self.cautions.say(sentences(*solo.planned.cautions) if solo.planned else "")
