"""Ranges are stated once, on the fields of the rules' inputs; this reads and enforces them."""

import re
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import number, quoted

_LOOKALIKES = str.maketrans(
    {"×": "*", "÷": "/"}
    | dict.fromkeys("−‐‑‒–—―⁃⸺⸻﹘﹣", "-")
    | dict.fromkeys("\u00a0\u202f\u2009\u200b\ufeff", " ")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # the full-width forms
)
_NUMBER = re.compile(r"[+-]?([0-9]{1,30}([.,][0-9]{0,30})?|[.,][0-9]{1,30})")


def plain_signs(text: str) -> str:
    """Swaps what is pasted from a page for what is typed, keeping every position."""
    return text.translate(_LOOKALIKES)


def may_be_thousands(text: str) -> bool:
    """'1,000' is one to some and a thousand to others."""
    return bool(re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", text))


class Range(NamedTuple):
    low: float
    high: float
    whole: bool = True
    optional: bool = False

    def clamp(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        return round(value) if self.whole else float(value)

    def read(self, text: str, name: str) -> float:
        """A typed number, with either decimal mark."""
        clean = "".join(plain_signs(text).split())
        if may_be_thousands(clean):
            whole, decimal = clean.replace(",", ""), clean.replace(",", ".")
            message = _("{name}: {typed} can be read two ways. Write {whole} or {decimal}.")
            raise InputError(message.format(name=name, typed=quoted(clean), whole=whole, decimal=decimal))
        if _NUMBER.fullmatch(clean):
            value = float(clean.replace(",", "."))
            if self.low <= value <= self.high and (value.is_integer() or not self.whole):
                return int(value) if self.whole else value
        if self.whole and clean:
            message = _("{name} must be a whole number from {low} to {high}, not {typed}.")
        elif self.whole:
            message = _("{name} must be a whole number from {low} to {high}.")
        elif clean:
            message = _("{name} must be a number from {low} to {high}, not {typed}.")
        else:
            message = _("{name} must be a number from {low} to {high}.")
        low, high = number(self.low), number(self.high)
        raise InputError(message.format(name=name, low=low, high=high, typed=quoted(text, 16)))


@cache
def _annotations(struct: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(struct)}


@cache
def _field_type(struct: type[msgspec.Struct], field: str) -> inspect.Type:
    # Of this field alone: the whole struct's would take in every struct inside it.
    return inspect.type_info(_annotations(struct)[field])


def range_of(struct: type[msgspec.Struct], field: str) -> Range:
    info = _field_type(struct, field)
    optional = isinstance(info, inspect.UnionType)
    if isinstance(info, inspect.UnionType):
        info = next(kind for kind in info.types if not isinstance(kind, inspect.NoneType))
    assert isinstance(info, inspect.IntType | inspect.FloatType)
    assert info.ge is not None and info.le is not None
    return Range(info.ge, info.le, isinstance(info, inspect.IntType), optional)


def max_length_of(struct: type[msgspec.Struct], field: str) -> int:
    info = _field_type(struct, field)
    assert isinstance(info, inspect.StrType | inspect.VarTupleType) and info.max_length
    return info.max_length
