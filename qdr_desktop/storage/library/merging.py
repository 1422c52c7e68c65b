"""Three-way merging of frozen values, so that one window's work never wipes out another's.

A struct that stands in a list names in `known_by` the fields that tell it from its neighbours. The first of
them that is not empty counts. Items without `known_by` are matched by their place.
"""

from collections import Counter
from collections.abc import Hashable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.errors import QdrError

T = TypeVar("T")
_ABSENT = object()


class ConflictError(QdrError):
    """Both sides changed one thing. Whoever catches it says which."""


def merged(base: T, mine: T, theirs: T, *, mine_wins: bool = False) -> T:
    """`theirs`, with what changed from `base` to `mine`."""
    result = _merged(base, mine, theirs, mine_wins)
    if isinstance(result, Struct) and not mine_wins and result not in (mine, theirs):
        try:  # each side may be within a limit that they pass together
            msgspec.json.decode(msgspec.json.encode(result), type=type(result))
        except msgspec.ValidationError:
            raise ConflictError from None
    return result


def _merged(base: T, mine: T, theirs: T, mine_wins: bool) -> T:
    if mine == base:
        return theirs
    if theirs in (base, mine):
        return mine
    result: Any = _ABSENT
    if type(base) is type(mine) is type(theirs):
        result = _merged_parts(base, mine, theirs, mine_wins)
    if result is _ABSENT and not mine_wins:
        raise ConflictError
    return mine if result is _ABSENT else result


def _merged_parts(base: Any, mine: Any, theirs: Any, mine_wins: bool) -> Any:
    sides = (base, mine, theirs)
    if isinstance(base, Struct):
        fields = {
            name: _merged(getattr(base, name), getattr(mine, name), getattr(theirs, name), mine_wins)
            for name in base.__struct_fields__
        }
        return replace(theirs, **fields)
    if isinstance(base, dict):
        return _merged_items(base, mine, theirs, mine_wins)
    if type(base) is tuple and all(isinstance(item, Struct) for side in sides for item in side):
        return tuple(_merged_items(_keyed(base), _keyed(mine), _keyed(theirs), mine_wins).values())
    return _ABSENT


def _identity(item: Struct) -> Hashable:
    values = (getattr(item, name) for name in getattr(item, "known_by", ()))
    return next((value for value in values if value), None)


def _keyed(items: tuple[Struct, ...]) -> dict[Hashable, Struct]:
    """Returns the items by their identity, and among equal ones by their turn."""
    seen, keyed = Counter[Hashable](), dict[Hashable, Struct]()
    for item in items:
        key = _identity(item)
        seen[key] += 1
        keyed[key, seen[key]] = item
    return keyed


def _merged_items(
    base: dict[Any, Any], mine: dict[Any, Any], theirs: dict[Any, Any], mine_wins: bool
) -> dict[Any, Any]:
    they_reordered = [key for key in theirs if key in base] != [key for key in base if key in theirs]
    leading, other = (theirs, mine) if they_reordered else (mine, theirs)
    order = list(leading)
    for place, key in enumerate(other):
        if key not in leading:
            order.insert(place, key)
    items = {
        key: _merged(base.get(key, _ABSENT), mine.get(key, _ABSENT), theirs.get(key, _ABSENT), mine_wins)
        for key in order
    }
    return {key: item for key, item in items.items() if item is not _ABSENT}
