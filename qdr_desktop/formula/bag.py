"""What a dice bag holds beside its rolls: variables, and quick modifiers."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

from qdr_desktop.errors import InputError
from qdr_desktop.formula.parser import NAME
from qdr_desktop.phrases import quoted, signed

Amount = Annotated[int, Meta(ge=-(2**31), le=2**31 - 1)]
Label = Annotated[str, Meta(max_length=200)]


class Variable(Struct, frozen=True, forbid_unknown_fields=True):
    label: Label
    value: Amount = 0
    low: Amount = 0
    high: Amount = 20
    name: str = ""
    note: str = ""


class Modifier(Struct, frozen=True, forbid_unknown_fields=True):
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

    def change(self, total: int, variables: Mapping[str, int]) -> int:
        if self.kind == "percent":
            return int(Fraction(total * self.amount, 100))
        if self.kind == "flat":
            return self.amount
        if self.label.casefold() not in variables:
            raise InputError(f"This bag has no variable {quoted(self.label)}.")
        return variables[self.label.casefold()]


def check_label(label: str) -> None:
    if not re.fullmatch(NAME, label) or len(label) > 200:
        raise InputError(
            f"{quoted(label)} cannot name a variable: start with two letters, and use no spaces."
        )


def read_modifier(text: str, variables: Mapping[str, int]) -> Modifier:
    """'+2', '-50%' or a variable's name."""
    clean = "".join(text.replace("−", "-").split())
    if found := re.fullmatch(r"([+-]?[0-9]{1,9})(%?)", clean):
        return Modifier("percent" if found[2] else "flat", int(found[1]))
    if (label := clean.removeprefix("+")).casefold() in variables:
        return Modifier("variable", label=label)
    raise InputError(
        "A modifier is a number such as +2, a share such as -50%, or one of the bag's variables."
    )
