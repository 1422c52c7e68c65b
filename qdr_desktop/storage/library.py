"""Groups and presets. Every edit is a list of rows before and after, so any of them can be undone."""

import os
from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

from msgspec.structs import asdict, astuple, replace

from qdr_desktop.errors import InputError
from qdr_desktop.phrases import quoted
from qdr_desktop.storage.database import Database
from qdr_desktop.storage.records import MAX_NAME, Group, Kit, Preset, clean_name, to_json

Row = TypeVar("Row", bound=Group | Preset)
Change = list[tuple[Any, Any]]  # rows before and after; None where there is none

_TABLES: dict[type, str] = {Group: "groups", Preset: "presets"}
# An undo may pass over another window's change to these, but not over one to what the user saved.
_GUARDED: dict[type, tuple[str, ...]] = {Group: (), Preset: ("kind", "data")}


def numbered(name: str) -> Iterator[str]:
    """'name', 'name (2)', 'name (3)', …"""
    yield name
    for number in count(2):
        yield f"{name[: MAX_NAME - len(str(number)) - 3]} ({number})"


def free_name(name: str, taken: Container[str]) -> str:
    return next(candidate for candidate in numbered(name) if candidate not in taken)


def _new_id() -> int:
    # Random, so that the id of a deleted row is still free when the deletion is undone.
    return int.from_bytes(os.urandom(6))


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._change: Change | None = None

    def groups(self) -> list[Group]:
        return self._select(Group, "ORDER BY position, id")

    def presets(self, group_id: int | None = None) -> list[Preset]:
        if group_id is None:
            return self._select(Preset, "ORDER BY position, id")
        return self._select(Preset, "WHERE group_id = ? ORDER BY position, id", group_id)

    def get(self, kind: type[Row], row_id: int | None) -> Row | None:
        return next(iter(self._select(kind, "WHERE id = ?", row_id)), None)

    def group_named(self, name: str) -> Group | None:
        return next(iter(self._select(Group, "WHERE name = ?", name)), None)

    def preset_named(self, group_id: int, name: str) -> Preset | None:
        return next(iter(self._select(Preset, "WHERE group_id = ? AND name = ?", group_id, name)), None)

    def favourite(self, number: int) -> Preset | None:
        return next(iter(self._select(Preset, "WHERE favourite = ?", number)), None)

    def _select(self, kind: type[Row], condition: str, *values: object) -> list[Row]:
        return [
            kind(*row) for row in self._database.rows(f"SELECT * FROM {_TABLES[kind]} {condition}", values)
        ]

    @property
    def revision(self) -> int:
        return self._database.setting("revision", 0)

    @contextmanager
    def editing(self) -> Iterator[Change]:
        """All edits inside are stored together or not at all, and are collected in the change."""
        if self._change is not None:
            yield self._change
            return
        change: Change = []
        self._change = change
        try:
            with self._database.transaction():
                yield change
                if change:
                    self._database.set_setting("revision", self.revision + 1)
        finally:
            self._change = None

    def add_group(self, name: str, kit: Kit | None = None) -> Group:
        with self.editing():
            return self._write(
                None, Group(_new_id(), clean_name(name), self._end(Group), to_json(kit or Kit()))
            )

    def add_preset(self, preset: Preset, position: float | None = None) -> Preset:
        with self.editing():
            position = self._end(Preset) if position is None else position
            return self._write(
                None, replace(preset, id=_new_id(), name=clean_name(preset.name), position=position)
            )

    def update(self, row: Row, **fields: Any) -> Row:
        with self.editing():
            current = self.get(type(row), row.id)
            if current is None:
                raise InputError(f"{quoted(row.name)} was deleted in another window.")
            return self._write(current, replace(current, **fields))

    def delete(self, row: Row) -> None:
        with self.editing() as change:
            for preset in self.presets(row.id) if isinstance(row, Group) else ():
                self.delete(preset)
            if current := self.get(type(row), row.id):
                self._database.rows(f"DELETE FROM {_TABLES[type(row)]} WHERE id = ?", [row.id])
                change.append((current, None))

    def revert(self, change: Change) -> Change:
        """Takes a change back. Reverting what this returns makes the change again."""
        with self.editing() as reverse:
            for before, after in reversed(change):
                self._revert_row(before, after)
        return reverse

    def _revert_row(self, before: Any, after: Any) -> None:
        if after is None:
            if isinstance(before, Preset) and not self.get(Group, before.group_id):
                raise InputError(f"The group of {quoted(before.name)} was deleted in another window.")
            self._write(None, before)
            return
        current = self.get(type(after), after.id)
        touched = [
            name for name in after.__struct_fields__ if getattr(before, name, None) != getattr(after, name)
        ]
        guarded = [name for name in _GUARDED[type(after)] if name in touched]
        in_use = before is None and isinstance(after, Group) and self.presets(after.id)
        if in_use or (current and any(getattr(current, name) != getattr(after, name) for name in guarded)):
            raise InputError(f"{quoted(after.name)} was changed in another window since.")
        if before is None:
            self.delete(after)
        else:
            self.update(after, **{name: getattr(before, name) for name in touched})

    def _end(self, kind: type[Row]) -> float:
        return float(self._database.rows(f"SELECT max(position) FROM {_TABLES[kind]}")[0][0] or 0) + 1

    def _write(self, before: Row | None, row: Row) -> Row:
        for name in numbered(row.name):
            holder = (
                self.preset_named(row.group_id, name) if isinstance(row, Preset) else self.group_named(name)
            )
            if holder is None or holder.id == row.id:
                row = replace(row, name=name)
                break
        if row != before:
            table, columns = _TABLES[type(row)], asdict(row)
            if before:
                assignments = ", ".join(f"{column} = ?" for column in columns)
                self._database.rows(f"UPDATE {table} SET {assignments} WHERE id = ?", [*astuple(row), row.id])
            else:
                self._database.rows(
                    f"INSERT INTO {table} VALUES ({','.join('?' * len(columns))})", astuple(row)
                )
            assert self._change is not None
            self._change.append((before, row))
        return row
