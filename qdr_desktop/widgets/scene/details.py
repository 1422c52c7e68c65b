"""The questions about one thing of a scene: its name, side and factor, or a picture's scale."""

import math
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import max_length_of, range_of
from qdr_desktop.phrases import number, quoted
from qdr_desktop.rules.scene.editing import rescaled
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.rules.scene.scene import Picture, Place, Token, Wall
from qdr_desktop.widgets.common.dialogs import Question
from qdr_desktop.widgets.common.fields import Choice, Tick
from qdr_desktop.widgets.scene.selecting import SelectingView, name_of


def _ask(canvas: QWidget, title: str, fields: dict[str, QWidget], answer: Callable[[], object]) -> Question:
    question = Question(canvas, title, fields, answer, _("OK"))
    first = next(iter(fields.values()))
    first.setFocus()
    if isinstance(first, QLineEdit):
        first.selectAll()
    return question


def ask_details(canvas: SelectingView, thing: Token | Wall | Place) -> None:
    name = QLineEdit(thing.name, maxLength=max_length_of(Token, "name"))
    fields: dict[str, QWidget] = {_("Name"): name}
    readers: dict[str, Callable[[], Any]] = {"name": lambda: " ".join(name.text().split())}
    remark = ""
    if isinstance(thing, Token) and thing.id not in canvas.kept:
        fields[_("Side")] = side = Choice([("enemy", _("Enemy")), ("friend", _("Friend"))])
        side.show_value(thing.side)
        readers["side"] = lambda: ("enemy", "friend")[side.currentIndex()]
    elif isinstance(thing, Wall):
        fields[_("It is a door")] = is_door = Tick("")
        is_door.setChecked(bool(thing.door))
        readers["door"] = lambda: (thing.door or "shut") if is_door.isChecked() else ""
    elif isinstance(thing, Place):
        caption = _("Factor on the radius")
        fields[caption] = factor = QLineEdit(number(thing.factor))
        readers["factor"] = lambda: range_of(Place, "factor").read(factor.text(), caption)
        remark = _(
            "Name it as it follows “Lands on”: the roof. A factor of 1 only names the place; 0 is a dud."
        )

    def answer() -> None:
        changes = {field: read() for field, read in readers.items()}
        if not changes["name"] and not isinstance(thing, Wall):
            raise InputError(_("Type a name."))
        if present := canvas.scene.find(thing.id):
            text = _("Change {name}").format(name=quoted(name_of(thing)))
            canvas.change(text, lambda: canvas.scene.having(replace(present, **changes)))

    question = _ask(canvas, name_of(thing), fields, answer)
    question.remark.say(remark)
    question.open()


def ask_length(canvas: SelectingView, start: Point, end: Point, caption: str, *, with_things: bool) -> None:
    """Scales the picture, so that the line between the two points has the length that is typed."""
    length, together = QLineEdit(number(math.dist(start, end))), Tick("")
    together.setChecked(with_things)

    def answer() -> None:
        factor = range_of(Picture, "width").read(length.text(), caption) / math.dist(start, end)
        scene = rescaled(canvas.scene, factor, start, picture_only=not together.isChecked())
        canvas.change(_("Scale the picture"), lambda: scene)
        canvas.fit()

    fields: dict[str, QWidget] = {caption: length, _("Scale what stands on it too"): together}
    _ask(canvas, _("Scale the picture"), fields, answer).open()
