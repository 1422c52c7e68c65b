"""This program's own export: versioned, readable JSON."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from qdr_desktop.errors import InputError
from qdr_desktop.phrases import quoted
from qdr_desktop.storage.bundles import Bundle, Delivery
from qdr_desktop.storage.formats.files import pretty_json, shaped
from qdr_desktop.storage.records import STATE_TYPES, Kit, Preset, to_json

FORMAT = "qdr-desktop"
VERSION = 1


class _Preset(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    kind: str
    state: dict[str, Any] | None = None
    unreadable: str | None = None
    favourite: Annotated[int, Meta(ge=1, le=9)] | None = None
    note: str = ""
    chummer_skill: str = ""


class _Group(Struct, forbid_unknown_fields=True):
    name: str
    kit: Kit = Kit()
    presets: list[_Preset] = []


class _File(Struct):
    format: str
    version: Annotated[int, Meta(ge=1)]
    groups: list[_Group]


def _read_preset(preset: _Preset) -> Preset:
    data = preset.unreadable
    if data is None:
        if preset.kind not in STATE_TYPES:
            raise InputError(
                f"The preset {quoted(preset.name)} is of an unknown kind, {quoted(preset.kind)}."
            )
        try:
            data = to_json(shaped(preset.state, STATE_TYPES[preset.kind]))
        except InputError as error:
            raise InputError(f"The preset {quoted(preset.name)} cannot be read. {error}") from None
    return Preset(
        0, 0, preset.name, 0, preset.kind, data, preset.favourite, preset.note, preset.chummer_skill
    )


def read(data: dict[str, Any]) -> Delivery:
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise InputError(f"It is from a newer version of this program (format {data['version']}).")
    groups = shaped(data, _File).groups
    return Delivery(
        [Bundle(group.name, group.kit, list(map(_read_preset, group.presets))) for group in groups]
    )


def _written(preset: Preset) -> _Preset:
    state = msgspec.to_builtins(preset.readable_state)
    unreadable = None if state else preset.data
    return _Preset(
        preset.name, preset.kind, state, unreadable, preset.favourite, preset.note, preset.chummer_skill
    )


def write(bundles: list[Bundle]) -> str:
    groups = [_Group(bundle.name, bundle.kit, list(map(_written, bundle.presets))) for bundle in bundles]
    return pretty_json(_File(FORMAT, VERSION, groups))
