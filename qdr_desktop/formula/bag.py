"""What a dice bag holds beside its rolls: variables, and quick modifiers."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.formula.names import NAME
from qdr_desktop.formula.outcome import Change
from qdr_desktop.i18n import _
from qdr_desktop.limits import plain_signs
from qdr_desktop.phrases import number, quoted, sentences, signed

Amount = Annotated[int, Meta(ge=-(2**31), le=2**31 - 1)]
Label = Annotated[str, Meta(max_length=200)]


class Variable(Struct, frozen=True, forbid_unknown_fields=True):
    known_by = ("label", "name")

    label: Label
    value: Amount = 0
    low: Amount = 0
    high: Amount = 20
    name: str = ""
    note: str = ""

    @property
    def fault(self) -> str:
        """What is wrong with one that came from a file. It is kept all the same."""
        low, high, about_range = number(self.low), number(self.high), ""
        if self.low > self.high:
            about_range = _("Its lowest value, {low}, is above its highest, {high}.").format(
                low=low, high=high
            )
        elif not self.low <= self.value <= self.high:
            about_range = _("Its value lies outside its range of {low} to {high}.").format(low=low, high=high)
        return sentences(_label_fault(self.label), about_range)

    def with_value(self, value: int) -> "Variable":
        """Sets the value. The range is only that of its slider, so it grows to hold what is typed."""
        return replace(self, value=value, low=min(self.low, value), high=max(self.high, value))


class Modifier(Struct, frozen=True, forbid_unknown_fields=True):
    known_by = ("label", "name")

    kind: Literal["flat", "variable", "percent"] = "flat"
    amount: Amount = 0
    label: Label = ""
    name: str = ""
    note: str = ""

    @property
    def caption(self) -> str:
        if self.kind == "variable":
            return f"+{self.label}"
        return signed(self.amount) + ("\u00a0%" if self.kind == "percent" else "")

    def change(self, variables: Mapping[str, int]) -> Change:
        if self.kind != "variable":
            return Change(self.amount, percent=self.kind == "percent")
        if self.label.casefold() not in variables:
            raise InputError(_("This bag has no variable {name}.").format(name=quoted(self.label)))
        return Change(variables[self.label.casefold()], variable=self.label)


def _label_fault(label: str) -> str:
    if re.fullmatch(NAME, label) and len(label) <= 200:
        return ""
    message = _("{name} cannot name a variable: start with two letters, and use no spaces.")
    return message.format(name=quoted(label))


def check_label(label: str) -> None:
    if fault := _label_fault(label):
        raise InputError(fault)


def read_modifier(text: str, variables: Mapping[str, int]) -> Modifier:
    """'+2', '-50%' or a variable's name."""
    clean = "".join(plain_signs(text).split())
    if found := re.fullmatch(r"([+-]?[0-9]{1,9})(%?)", clean):
        return Modifier("percent" if found[2] else "flat", int(found[1]))
    if (label := clean.removeprefix("+")).casefold() in variables:
        return Modifier("variable", label=label)
    raise InputError(
        _("A modifier is a number such as +2, a share such as -50%, or one of the bag's variables.")
    )
