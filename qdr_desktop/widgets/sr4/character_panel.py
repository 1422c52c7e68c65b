"""The character behind the pool: Edge, wounds, and the pools that are not presets."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import shortened, signed
from qdr_desktop.rules.sr4.characters.condition import MAX_BOXES, STATUS_WORDS, Status
from qdr_desktop.rules.sr4.characters.gaps import gaps_of
from qdr_desktop.rules.sr4.solo.inputs import MAX_ANNOUNCEMENT
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.monitor import Monitor
from qdr_desktop.widgets.common.parts import (
    ENTER_KEYS,
    Button,
    Note,
    ShortLabel,
    box,
    column,
    empty,
    label,
    row,
    set_flag,
    tooltip,
)
from qdr_desktop.widgets.common.stacking import Flow
from qdr_desktop.widgets.companions.chips import CompanionChips
from qdr_desktop.widgets.sr4.action_buttons import ActionButtons
from qdr_desktop.widgets.sr4.matrix_line import MatrixLine

_MOST_EDGE_DOTS = 6


class DamageField(TextField):
    """The field for typed damage, in which Enter takes the damage and does not roll."""

    def __init__(self, model: Sr4Model) -> None:
        super().__init__(hint=_("6P, 3S"), letters=6)
        self._model = model
        self.error = Note()
        self.setAccessibleName(_("Damage"))
        self.setToolTip(tooltip(_("Type 6P or 3S and press Enter to take damage. -2S heals.")))
        self.textEdited.connect(lambda: self.error.say(""))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS or not self.text().strip():
            super().keyPressEvent(event)
            return
        try:
            self._model.take_damage(self.text())
        except InputError as error:
            self.error.say(str(error))
        else:
            self.clear()


class AttackedField(TextField):
    """Takes what the game master said. Escape empties it."""

    def __init__(self) -> None:
        super().__init__(hint=_("such as 8P AP-1 3 hits"), letters=14)
        self.setMaxLength(MAX_ANNOUNCEMENT)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.start_typing("")
        else:
            super().keyPressEvent(event)


class CharacterPanel(QWidget):
    """Tab reaches its buttons `after` that widget. `on_load` is called once something is loaded."""

    def __init__(self, model: Sr4Model, form: Form, after: QWidget, on_load: Callable[[], None]) -> None:
        super().__init__()
        self._model, self._form = model, form
        self.buttons = ActionButtons(model, after, on_load)
        self.matrix = MatrixLine(model, form, self.buttons.load)
        self.companions = CompanionChips(model, form, self.matrix.icon, on_load)
        self.attacked = form.bind(
            "attacked_words",
            AttackedField(),
            _("Attacked"),
            lambda: model.value.attacked.words if model.value.attacked else "",
            model.type_attack,
            _("Type what the game master said. Enter defends, and Enter again marks the boxes."),
        )
        self.attacked_error = Note()
        self._statuses: tuple[Status, ...] = ()
        self.status_buttons: list[Button] = []
        self._status_flow = Flow(spacing=3)
        self._edge, self.wounds = ShortLabel("strong"), ShortLabel("warning")
        self.spend = Button(
            "−1", lambda: model.spend_edge_points(1), "quiet", _("Spend a point of Edge on something else")
        )
        self.hand_back = Button(
            "+1", lambda: model.spend_edge_points(-1), "quiet", _("Hand a point of Edge back")
        )
        self.refresh_edge = Button(
            _("All"), lambda: model.spend_edge_points(-model.character.edge), "quiet", _("Get all Edge back")
        )
        self.damage = DamageField(model)
        physical, stun = Monitor("bad", MAX_BOXES), Monitor("warning", MAX_BOXES)
        form.bind("physical", physical, _("Physical"), lambda: model.condition.physical, model.set_physical)
        form.bind("stun", stun, _("Stun"), lambda: model.condition.stun, model.set_stun)
        edge = (label(_("Edge"), "small"), (self._edge, 1), self.spend, self.hand_back, self.refresh_edge)
        self._edge_line = box(row(*edge, spacing=4))
        captions = [label(text, "small") for text in (_("Attacked"), _("Physical"), _("Stun"), _("Damage"))]
        widest = max(caption.sizeHint().width() for caption in captions)
        for caption in captions:
            caption.setMinimumWidth(widest)
        self._attacked_line = box(
            column(row(captions[0], (self.attacked, 1), spacing=3), self.attacked_error, spacing=1)
        )
        self._monitors = box(
            column(
                row(captions[1], (physical, 1), spacing=3),
                row(captions[2], (stun, 1), spacing=3),
                row(captions[3], self.damage, (self.wounds, 1), spacing=3),
                self.damage.error,
                spacing=3,
            )
        )
        self.setLayout(
            column(
                self.buttons,
                self._status_flow,
                self._attacked_line,  # above a drone's or a spirit's card, which would push it out of a strip
                self.matrix,
                self.companions,
                self._monitors,
                self._edge_line,
                spacing=3,
            )
        )

    def count_gaps(self) -> int:
        return len(gaps_of(self._model.character))

    def show_character(self) -> None:
        model = self._model
        character, condition = model.character, model.condition
        for part in (self.buttons, self.buttons.more):
            part.setVisible(model.has_character)
        # Words that are in the field stay in reach, even if their character has been deleted.
        fights = model.has_character or model.value.attacked is not None
        self._attacked_line.setVisible(fights)
        self.buttons.show_character()
        self.companions.show_companions()
        target = self.companions.open_title
        hint = _("{name}: 8P AP-1 …").format(name=target) if target else _("such as 8P AP-1 3 hits")
        self.attacked.setPlaceholderText(hint)
        self.matrix.show_character()
        self.attacked_error.say("")
        self._show_statuses()
        self._monitors.setVisible(fights or bool(condition.physical or condition.stun))
        self._edge_line.setVisible(model.has_character or bool(condition.edge_spent))
        left, edge = condition.edge_left(character), character.edge
        points = f"{'●' * left}{'○' * (edge - left)} " if edge <= _MOST_EDGE_DOTS else ""
        self._edge.setText(points + _("{left} of {all}").format(left=left, all=edge))
        self.spend.setEnabled(left > 0)
        self.hand_back.setEnabled(left < edge)
        self.refresh_edge.setEnabled(left < edge)
        rule = character.wound_rule
        for key, track in (("physical", character.physical_boxes), ("stun", character.stun_boxes)):
            steps = (n for n in range(1, track + 1) if rule.modifier(n) != rule.modifier(n - 1))
            self._form[key].set_track(track, {n: signed(rule.modifier(n)) for n in steps})
        self._show_wounds()

    def _show_statuses(self) -> None:
        model = self._model
        statuses = model.condition.statuses + model.contents.situation.statuses
        if statuses == self._statuses:
            return
        self._statuses, self.status_buttons = statuses, []
        empty(self._status_flow)
        for status in statuses:
            name = shortened(_(status.name), 24)
            text = _("Sustains {spell}").format(spell=name) if status.sustained else name
            button = Button(f"{text} ✕", partial(model.end_status, status.id), "chip", _("A click ends it"))
            self.status_buttons.append(button)
            self._status_flow.addWidget(button)

    def _show_wounds(self) -> None:
        character, condition = self._model.character, self._model.condition
        modifier, status = condition.wound_modifier(character), condition.status(character)
        text = _("{modifier} to pools").format(modifier=signed(modifier)) if modifier else ""
        if status == "dying" and (overflow := condition.overflow(character)):
            text = _("dying, {n} of {most} over").format(n=overflow, most=character.overflow_boxes)
        elif status != "standing":
            text = _(STATUS_WORDS[status])
        self.wounds.setText(text)
        self.wounds.setToolTip(tooltip(text))
        set_flag(self.wounds, "role", "warning" if status == "standing" else "alarm")
