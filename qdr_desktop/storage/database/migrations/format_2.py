"""From format 1 to 2: whole characters, rolls as data, references by id, and pictures.

What cannot be read is left as it is, byte for byte.
"""

import sqlite3
from contextlib import suppress
from typing import Any

from qdr_desktop.errors import InputError
from qdr_desktop.formula.bag import Modifier
from qdr_desktop.formula.dice_bag import DiceBag
from qdr_desktop.rules.sr4.pools.setup import Sr4Test
from qdr_desktop.storage.exchange.formats import upgrade
from qdr_desktop.storage.exchange.transfer import ExportedPreset
from qdr_desktop.storage.kinds import Document, kind_named
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.held import Held, held_key
from qdr_desktop.storage.library.links import Links, Names
from qdr_desktop.storage.library.records import LOOSE, from_json, to_json

_STATEMENTS = (
    "ALTER TABLE log ADD COLUMN action TEXT NOT NULL DEFAULT 'roll'",
    "ALTER TABLE log ADD COLUMN preset_id INTEGER",
    "ALTER TABLE log ADD COLUMN group_name TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE log ADD COLUMN preset_name TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE log ADD COLUMN outcome TEXT",
    "UPDATE log SET action = 'estimate' WHERE kind = 'shot' AND name = 'Estimate'",
    "UPDATE log SET action = 'buy' WHERE kind = 'sr4' AND instr(text, char(10) || 'Bought with no roll')",
    "CREATE TABLE pictures (key TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE deliveries (id INTEGER PRIMARY KEY, data TEXT NOT NULL)",  # of log entries, to the chat
)
_FIRST_BAG = DiceBag(modifiers=tuple(Modifier("flat", amount) for amount in (-1, 1, 2)))


class _Upgrade:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        groups = connection.execute("SELECT name, id FROM groups")
        presets = connection.execute(
            "SELECT groups.name, presets.name, presets.id FROM presets JOIN groups ON groups.id = group_id"
        )
        self._names = Names(dict(groups), {(group, name): row_id for group, name, row_id in presets})
        self._links: dict[int | None, Links] = {}
        self._documents: dict[int | None, Document] = {}
        self._states: dict[int | None, Any] = {}

    def _setting(self, key: str) -> str | None:
        found = self._connection.execute("SELECT value FROM settings WHERE key = ?", [key]).fetchone()
        return found[0] if found else None

    def _put_setting(self, key: str, value: object, *instead_of: str) -> None:
        self._connection.executemany("DELETE FROM settings WHERE key = ?", [[old] for old in instead_of])
        self._connection.execute("REPLACE INTO settings (key, value) VALUES (?, ?)", [key, to_json(value)])

    def groups(self) -> None:
        loose = self._setting("loose_kit")
        self._connection.execute(
            "INSERT INTO groups (id, name, position, data) VALUES (?, '', 0, ?)",
            [LOOSE, to_json(Contents(bag=_FIRST_BAG))],
        )
        for group_id, data in self._connection.execute("SELECT id, data FROM groups").fetchall():
            self._group(group_id, loose if group_id == LOOSE else data)

    def _group(self, group_id: int, kit: str | None) -> None:
        presets = {}
        query = "SELECT id, name, kind, data, chummer_skill FROM presets WHERE group_id = ? ORDER BY position"
        for preset_id, name, kind, data, skill in self._connection.execute(query, [group_id]).fetchall():
            with suppress(InputError):
                presets[preset_id] = ExportedPreset(
                    name, kind, from_json(data, Document), chummer_skill=skill
                )
        contents = Contents()
        if kit is not None:
            with suppress(InputError):
                contents = upgrade.contents_from_format_1(from_json(kit, Document), list(presets.values()))
                self._store("groups", group_id, contents)
        self._links[group_id] = links = Links(contents, self._names)
        for preset_id, preset in presets.items():
            with suppress(InputError):
                document = upgrade.preset_from_format_1(preset, contents).state or {}
                self._states[preset_id] = kind_named(preset.kind).read_document(document, links)
                self._documents[preset_id] = document
                self._store("presets", preset_id, self._states[preset_id])

    def _store(self, table: str, row_id: int, value: object) -> None:
        self._connection.execute(f"UPDATE {table} SET data = ? WHERE id = ?", [to_json(value), row_id])

    def _tab_state(self, kind: str, document: Document, preset_id: int | None, group_id: int | None) -> Any:
        if source := self._documents.get(preset_id, {}).get("source"):
            document = document | {"source": source}
        return kind_named(kind).read_document(
            document, self._links.get(group_id or LOOSE, Links(names=self._names))
        )

    def tabs(self) -> None:
        for kind in ("sr4", "2d6", "shot", "formula"):
            keys = f"{kind}/state", f"{kind}/held"
            if (state := self._setting(keys[0])) is None:
                continue
            with suppress(InputError):
                ids = from_json(self._setting(keys[1]) or "[null,null]", tuple[int | None, int | None])
                value = self._tab_state(kind, from_json(state, Document), *ids)
                self._put_setting(held_key(kind), Held(value, self._states.get(ids[0]), *ids), *keys)
                if isinstance(value, Sr4Test):
                    self._put_setting("table_rules", value.table_rules)

    def last_tests(self) -> None:
        """The test that each character last had."""
        for group_id in self._links:
            if (text := self._setting(key := f"sr4/last/{group_id}")) is not None:
                with suppress(InputError):
                    document, preset_id = from_json(text, tuple[Document, int | None])
                    self._put_setting(key, (self._tab_state("sr4", document, preset_id, group_id), preset_id))

    def log(self) -> None:
        """Format 1 knew an entry's preset only by its caption."""
        query = "SELECT group_id, kind, name, id FROM presets"
        ids = {(group, kind, name): row_id for group, kind, name, row_id in self._connection.execute(query)}

        def preset_of(group_id: int | None, kind: str, caption: str) -> int | None:
            parts = str(caption).split(" · ")
            for cut in range(1, len(parts)):
                name = " · ".join(parts[:cut] if kind == "2d6" else parts[cut:])
                if found := ids.get((group_id, kind, name)):
                    return int(found)
            return None

        self._connection.create_function("preset_of", 3, preset_of)
        self._connection.execute(
            "UPDATE log SET preset_id = preset_of(group_id, kind, name) WHERE group_id IS NOT NULL"
        )


def migrate(connection: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        connection.execute(statement)
    steps = _Upgrade(connection)
    steps.groups()
    steps.tabs()
    steps.last_tests()
    steps.log()
