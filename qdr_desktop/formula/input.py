"""The Formula tab's input. It stands alone so that holding one does not load the language."""

from typing import Annotated

from msgspec import Meta, Struct

from qdr_desktop.phrases import number

MAX_PINS = 4


class Pin(Struct, frozen=True, forbid_unknown_fields=True):
    """A formula kept on the chart, with the values that its variables had then."""

    known_by = ("name",)

    formula: str
    variables: tuple[tuple[str, int], ...] = ()

    @property
    def name(self) -> str:
        values = ", ".join(f"{name} {number(value)}" for name, value in self.variables)
        return f"{self.formula} ({values})" if values else self.formula


class FormulaInput(Struct, frozen=True, forbid_unknown_fields=True):
    # The length is checked on reading, not here: a formula that cannot be read is still kept.
    formula: str = "4d6kh3"
    times: Annotated[int, Meta(ge=1, le=1000)] = 1
    at_least: Annotated[int, Meta(ge=-(10**15), le=10**15)] | None = None
    pins: Annotated[tuple[Pin, ...], Meta(max_length=MAX_PINS)] = ()
