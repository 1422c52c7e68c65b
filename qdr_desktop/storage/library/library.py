"""Groups and presets. Every edit is a list of rows before and after, so any of them can be undone."""

import os
from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.storage.database.database import Database
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.links import Names
from qdr_desktop.storage.library.merging import ConflictError, merged
from qdr_desktop.storage.library.pictures import Pictures
from qdr_desktop.storage.library.records import LOOSE, MAX_NAME, Group, Preset, clean_name, to_json

Row = TypeVar("Row", bound=Group | Preset)
Change = list[tuple[Any, Any]]  # rows before and after; None where there is none

_TABLES: dict[type, str] = {Group: "groups", Preset: "presets"}


def numbered(name: str) -> Iterator[str]:
    """'name', 'name (2)', 'name (3)', …"""
    yield name
    for number in count(2):
        yield f"{name[: MAX_NAME - len(str(number)) - 3]} ({number})"


def free_name(name: str, taken: Container[str]) -> str:
    return next(candidate for candidate in numbered(name) if candidate not in taken)


def changed_since(row: Group | Preset) -> InputError:
    if not row.name:
        return InputError(_("It was changed since, by a roll or in another window."))
    message = _("{name} was changed since, by a roll or in another window.")
    return InputError(message.format(name=quoted(row.name)))


def value_of(row: Group | Preset) -> Any:
    """What its `data` holds."""
    return row.contents if isinstance(row, Group) else row.state


def new_id() -> int:
    # Random, so that the id of a deleted row is still free when the deletion is undone.
    return 1 + int.from_bytes(os.urandom(6))


def _merged_row(base: Row, mine: Row, theirs: Row) -> Row:
    if len({base.data, mine.data, theirs.data}) == 3:
        data = to_json(merged(value_of(base), value_of(mine), value_of(theirs)))
        mine, theirs = replace(mine, data=data), replace(theirs, data=data)
    return merged(base, mine, theirs)


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._change: Change | None = None
        self.pictures = Pictures(database)

    def groups(self) -> list[Group]:
        return self._select(Group, "WHERE id != ? ORDER BY position, id", LOOSE)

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

    def names(self) -> Names:
        groups = self._database.rows("SELECT name, id FROM groups WHERE id != ?", [LOOSE])
        presets = self._database.rows(
            "SELECT groups.name, presets.name, presets.id FROM presets JOIN groups ON groups.id = group_id"
        )
        return Names(dict(groups), {(group, name): row_id for group, name, row_id in presets})

    def _select(self, kind: type[Row], condition: str, *values: object) -> list[Row]:
        return self._database.records(kind, f"{_TABLES[kind]} {condition}", values)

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

    def add_group(self, name: str, contents: Contents | str = Contents()) -> Group:  # noqa: B008 (frozen)
        """`contents` may be stored text, which is copied as it is."""
        data = contents if isinstance(contents, str) else to_json(contents)
        with self.editing():
            return self._write(None, Group(new_id(), clean_name(name), self._end(Group), data))

    def add_preset(self, preset: Preset) -> Preset:
        """Adds a preset, which keeps its id if it has one that is free."""
        with self.editing():
            row_id = preset.id if preset.id > 0 and not self.get(Preset, preset.id) else new_id()
            name, position = clean_name(preset.name), self._end(Preset)
            return self._write(None, replace(preset, id=row_id, name=name, position=position))

    def current(self, row: Row) -> Row:
        """Returns the row as it is stored now, or raises an InputError if it was deleted."""
        if found := self.get(type(row), row.id):
            return found
        raise InputError(_("{name} was deleted in another window.").format(name=quoted(row.name)))

    def update(self, row: Row, **fields: Any) -> Row:
        with self.editing():
            current = self.current(row)
            return self._write(current, replace(current, **fields))

    def delete(self, row: Row) -> None:
        with self.editing() as change:
            for preset in self.presets(row.id) if isinstance(row, Group) else ():
                self.delete(preset)
            if current := self.get(type(row), row.id):
                self._database.rows(f"DELETE FROM {_TABLES[type(row)]} WHERE id = ?", [row.id])
                change.append((current, None))

    def revert(self, change: Change) -> Change:
        """Takes a change back, and leaves what was done since. Reverting what this returns makes it again."""
        with self.editing() as reverse:
            for before, after in reversed(change):
                if after is None:
                    self.bring_back(before)
                elif before is None:
                    if not (len(change) > 1 and self._is_shared_folder(after)):
                        self._take_away(after)
                else:
                    self._change_back(before, after)
        return reverse

    def bring_back(self, row: Group | Preset) -> None:
        """Puts a deleted row back, with its id and its place. Call it while `editing`."""
        if self.get(type(row), row.id):
            raise changed_since(row)
        if isinstance(row, Preset) and row.favourite and self.favourite(row.favourite):
            row = replace(row, favourite=None)
        self._write(None, row)

    def _is_shared_folder(self, row: Group | Preset) -> bool:
        """Whether it is a group that was made only to hold a preset, and that holds others by now."""
        return isinstance(row, Group) and row.readable_contents == Contents() and bool(self.presets(row.id))

    def _take_away(self, row: Group | Preset) -> None:
        current = self.get(type(row), row.id)
        in_use = isinstance(row, Group) and self.presets(row.id)
        if in_use or (current and replace(current, position=row.position) != row):
            raise changed_since(row)
        self.delete(row)

    def _change_back(self, before: Row, after: Row) -> None:
        current = self.current(after)
        try:
            self._write(current, _merged_row(after, before, current))
        except ConflictError:
            raise changed_since(current) from None

    def _end(self, kind: type[Row]) -> float:
        return float(self._database.rows(f"SELECT max(position) FROM {_TABLES[kind]}")[0][0] or 0) + 1

    def _is_free(self, name: str, row: Group | Preset) -> bool:
        holder = self.preset_named(row.group_id, name) if isinstance(row, Preset) else self.group_named(name)
        return holder is None or holder.id == row.id

    def _write(self, before: Row | None, row: Row) -> Row:
        if isinstance(row, Preset) and not self._database.rows(
            "SELECT 1 FROM groups WHERE id = ?", [row.group_id]
        ):
            message = _("The group of {name} was deleted in another window.")
            raise InputError(message.format(name=quoted(row.name)))
        row = replace(row, name=next(name for name in numbered(row.name) if self._is_free(name, row)))
        if row != before:
            table, columns = _TABLES[type(row)], asdict(row)
            if before:
                assignments = ", ".join(f"{column} = ?" for column in columns)
                self._database.rows(
                    f"UPDATE {table} SET {assignments} WHERE id = ?", [*columns.values(), row.id]
                )
            else:
                self._database.insert(table, columns)
            assert self._change is not None
            self._change.append((before, row))
        return row
