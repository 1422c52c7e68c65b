"""A roll as data. The result pane, the log, Copy, Roll again and the chat all make their words from it."""

from typing import Generic, TypeVar

from msgspec import Struct

S = TypeVar("S")  # a tab's state
R = TypeVar("R")  # the outcome of its rolls


class Roll(Struct, Generic[S, R], frozen=True, kw_only=True):
    """The ids say who rolled and with which preset; the names are what these were called at the time."""

    kind: str
    action: str
    group_id: int | None
    preset_id: int | None
    group_name: str
    preset_name: str
    inputs: S
    dice: tuple[int, ...]
    outcome: R
    typed: int = 0  # how many of the dice were typed in, and not rolled by the program
