"""What a tab holds, which is remembered from one start to the next."""

from typing import Generic

from msgspec import Struct

from qdr_desktop.storage.log.roll import S


class Held(Struct, Generic[S], frozen=True):
    """`base` is the value as it was last loaded or saved: what unsaved changes are measured against.

    The log knows a document that is no preset yet by its `unsaved_id`, which its preset takes over.
    One that `is_example` began as the example which a tab holds at the first start.
    """

    value: S
    base: S | None = None
    preset_id: int | None = None
    group_id: int | None = None
    unsaved_id: int | None = None
    is_example: bool = False


def held_key(kind: str) -> str:
    return f"{kind}/tab"


def draft_key(preset_id: int) -> str:
    return f"draft/{preset_id}"
