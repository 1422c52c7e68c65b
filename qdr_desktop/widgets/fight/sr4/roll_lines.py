"""The lines of an action's result: one for each roll, and one for each who is hurt."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QSize, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from qdr_desktop.dice import read_faces
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import Range
from qdr_desktop.phrases import percent
from qdr_desktop.rules.report import Throw
from qdr_desktop.rules.sr4.fight.rolls.records import MAX_DICE, Overrides
from qdr_desktop.rules.sr4.fight.rolls.steps import Step
from qdr_desktop.rules.sr4.fight.rolls.words import glitch_words
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.widgets.common.dice_view import face_picture
from qdr_desktop.widgets.common.fields import Choice, TextField, Tick
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import (
    ENTER_KEYS,
    Button,
    Note,
    ShortLabel,
    box,
    column,
    label,
    row,
    styled,
    tooltip,
)
from qdr_desktop.widgets.common.theme import colours, scaled

_EDGE_USES: dict[EdgeUse, str] = {
    "reroll": N_("Reroll the misses"),
    "after": N_("Add the Edge dice"),
    "long_shot": N_("Long shot"),
    "negate": N_("Negate the glitch"),
}
_COUNT = Range(0, MAX_DICE)


def read_count(text: str) -> int | None:
    return int(_COUNT.read(text, _("This number"))) if text.strip() else None


def read_hits_or_faces(text: str) -> int | tuple[int, ...] | None:
    """Reads one number as hits, and several as faces, which may also be typed without spaces."""
    if re.fullmatch(r"\s*[1-6]{3,}\s*", text):
        return tuple(map(int, text.strip()))
    faces = read_faces(text)
    if len(faces) < 2:
        return read_count(text.strip(" ,;"))
    if not all(1 <= face <= 6 for face in faces):
        raise InputError(_("A face runs from 1 to 6."))
    return tuple(faces)


class Override(TextField):
    """Shows the program's own number as its hint. While it is `patient`, it reports only when it is left."""

    overridden = Signal(object)

    def __init__(self, read: Callable[[str], Any] = read_count, letters: int = 2) -> None:
        super().__init__(read, self._text_of, letters=letters)
        self.patient = False
        self._typed: list[Any] = []
        styled(self, "override").setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.edited.connect(self._note)
        self.editingFinished.connect(self.finish)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @staticmethod
    def _text_of(value: Any) -> str:
        if isinstance(value, tuple):
            return " ".join(map(str, value))
        return "" if value is None else str(value)

    def _note(self, value: Any) -> None:
        self._typed = [value]
        if not self.patient:
            self.finish()

    def finish(self) -> None:
        if self._typed and not self.fault:
            self.overridden.emit(self._typed.pop())

    def show_number(self, name: str, own: object, typed: Any) -> None:
        self.setAccessibleName(name)
        self.setPlaceholderText(self._text_of(own))
        if not self._typed:
            self.show_value(typed, force=not self.hasFocus())

    def focusNextPrevChild(self, forward: bool) -> bool:
        self.finish()  # it may bring a new line, which is where Tab should go
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        changes = self.patient and bool(self._typed)
        super().keyPressEvent(event)
        if event.key() in ENTER_KEYS and (changes or self.fault):
            event.accept()  # the new result is seen before the next Enter applies it


class _Dice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.throws: tuple[Throw, ...] = ()

    def _grid(self) -> tuple[int, int]:
        """The pitch of the dice, and how many stand in a line."""
        pitch = max(scaled(15), min(scaled(22), self.width() // max(1, len(self.throws))))
        return pitch, max(1, self.width() // pitch)

    def show_throws(self, throws: tuple[Throw, ...]) -> None:
        self.throws = throws
        pitch, abreast = self._grid()
        self.setFixedHeight(pitch * math.ceil(len(throws) / abreast))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_throws(self.throws)

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, abreast = self._grid()
        with QPainter(self) as painter:
            for index, throw in enumerate(self.throws):
                down, across = divmod(index, abreast)
                face = face_picture(throw, True, pitch - 1, self.devicePixelRatioF(), colours())
                painter.drawPixmap(QPointF(across * pitch, down * pitch), face)


class RollLine(QWidget):
    """`key` names the roll that it shows just now."""

    edge_used = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.key = ""
        self.title, self.dice, self.fault = ShortLabel(keeps_end=True), _Dice(), Note()
        self.glitch = Note("warning")
        self.pool, self.hits = Override(), Override(read_hits_or_faces, letters=3)
        self.pool.setToolTip(tooltip(_("The dice. Type another number to overrule it.")))
        self.hits.setToolTip(
            tooltip(_("The hits. For real dice, type the hits, or the faces as in 5 3 6 1."))
        )
        self.edge_first, self.edge = Tick(_("Use Edge")), Button("", role="quiet")
        self.edge_first.setToolTip(
            tooltip(_("Edge before the roll. With typed hits, it only spends the point."))
        )
        self.edge.setToolTip(tooltip(_("Costs a point of Edge. A figure is the chance that it helps.")))
        self.edge.setMenu(menu := QMenu(self.edge))
        self._chances: dict[EdgeUse, float | None] = {}
        menu.aboutToShow.connect(lambda: self._fill_menu(menu))
        top = row((self.title, 1), self.edge_first, self.edge, self.pool, self.hits, spacing=3)
        self._unit = label(role="small")
        self._unit.setMinimumWidth(self.hits.sizeHint().width())
        dice = label(_("Dice"), "small")
        dice.setMinimumWidth(self.pool.sizeHint().width())
        self._heading = box(row(None, dice, self._unit, spacing=3))
        self.setLayout(column(self._heading, top, self.dice, self.glitch, self.fault, spacing=1))
        for field in (self.pool, self.hits):
            field.fault_changed.connect(lambda: self.fault.say(self.pool.fault or self.hits.fault))

    def show_step(self, step: Step, title: str, overrides: Overrides, *, rolled: bool) -> None:
        """Shows the roll's title and numbers. Its owner shows the dice, and says whether Edge is offered."""
        self.key = step.key
        self.title.setText(title)
        self.title.setToolTip(tooltip(title))
        self.glitch.say(glitch_words(step))
        self.pool.patient = self.hits.patient = rolled
        self.pool.show_number(
            _("{step}: dice").format(step=title), max(0, step.size), overrides.pools.get(step.key)
        )
        typed = overrides.hits.get(step.key, None if rolled else overrides.faces.get(step.key))
        self.hits.show_number(_("{step}: hits").format(step=title), step.hits if rolled else None, typed)
        self.edge_first.setChecked(step.key in overrides.edge_first)

    def show_heading(self, unit: str) -> None:
        """Names the columns from this line on. Without a `unit`, those of the line above hold."""
        self._heading.setVisible(bool(unit))
        self._unit.setText(unit)

    def show_edge(self, chances: dict[EdgeUse, float | None]) -> None:
        self._chances = chances
        known = [chance for chance in chances.values() if chance]
        caption = _("Edge helps {chance}").format(chance=percent(max(known))) if known else _("Edge")
        self.edge.set_caption(f"{caption} ▾")
        self.edge.setVisible(bool(chances))

    def _fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        for use, chance in self._chances.items():
            helps = "" if chance is None else _("helps {chance}").format(chance=percent(chance))
            add_action(menu, f"{_(_EDGE_USES[use])}\t{helps}", partial(self.edge_used.emit, use))


class HarmLine(QWidget):
    """What one target takes. Every number of it can be overruled."""

    def __init__(self) -> None:
        super().__init__()
        self.who = 0
        self.name, self.fault = ShortLabel("strong"), Note()
        self.numbers: dict[str, Override] = {"distance": Override(), "dv": Override(), "boxes": Override()}
        self.captions = {
            key: label(text, "small")
            for key, text in (("distance", _("Metres")), ("dv", _("DV")), ("boxes", _("Boxes")))
        }
        self.stun, self.knockdown = (
            Choice([(0, _("Physical")), (1, _("Stun"))], letters=6),
            Tick(_("Knocked down")),
        )
        self.stun.setAccessibleName(_("Kind of damage"))
        pairs = [part for key, field in self.numbers.items() for part in (self.captions[key], field)]
        self.setLayout(
            column(
                row((self.name, 1), self.knockdown),
                row(*pairs, (self.stun, 1), spacing=3),
                self.fault,
                spacing=1,
            )
        )
        for field in self.numbers.values():
            field.fault_changed.connect(
                lambda: self.fault.say(" ".join(each.fault for each in self.numbers.values()).strip())
            )


class FigureLine(QWidget):
    """One more number of a result, such as the drain. `key` names it."""

    def __init__(self) -> None:
        super().__init__()
        self.key = ""
        self.title, self.number = ShortLabel("strong"), Override()
        self.number.patient = True
        self.setLayout(row((self.title, 1), self.number))
