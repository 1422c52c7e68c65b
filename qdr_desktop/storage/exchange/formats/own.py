"""This program's own export: versioned, readable JSON."""

from codecs import BOM_UTF8
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import grouped, quoted, sentences
from qdr_desktop.storage.exchange.formats import files, upgrade
from qdr_desktop.storage.exchange.formats.files import pretty_json, shaped
from qdr_desktop.storage.exchange.formats.kit import Kit, contents_of, kit_of
from qdr_desktop.storage.exchange.transfer import Export, ExportedGroup, ExportedPreset
from qdr_desktop.storage.kinds import Document
from qdr_desktop.storage.library.links import Links

FORMAT = "qdr-desktop"
VERSION = 3
MOST_GROUPS = 20_000
MAX_BYTES_WITH_PICTURES = 150 * files.MEGABYTE


class _Group(Struct, forbid_unknown_fields=True):
    name: str
    kit: Document = {}
    presets: list[ExportedPreset] = []
    unreadable: str | msgspec.UnsetType = msgspec.UNSET


class _File(Struct, omit_defaults=True):
    format: str
    version: Annotated[int, Meta(ge=1)]
    groups: list[_Group]
    pictures: list[bytes] = []


class _Pictures(Struct):
    pictures: msgspec.Raw


def without_pictures(raw: bytes) -> tuple[bytes, list[bytes]]:
    """Pictures do not count against the limit of a file, so they are taken out of one that passes it."""
    if len(raw) <= files.MAX_BYTES:
        return raw, []
    if len(raw) > MAX_BYTES_WITH_PICTURES:
        raise files.too_large(MAX_BYTES_WITH_PICTURES)
    with suppress(msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        pictures = msgspec.json.decode(raw.removeprefix(BOM_UTF8), type=_Pictures).pictures
        if len(raw) - len(pictures) <= files.MAX_BYTES:
            files.refuse_crowded_json(raw)
            start = raw.find(memoryview(pictures))
            rest = raw[:start] + b"[]" + raw[start + len(pictures) :]
            return rest, msgspec.json.decode(pictures, type=list[bytes])
    raise files.too_large(files.MAX_BYTES)


def _read_group(group: _Group, version: int) -> ExportedGroup:
    presets = group.presets
    try:
        if version == 1:
            contents = upgrade.contents_from_format_1(group.kit, presets)
            presets = [upgrade.preset_from_format_1(preset, contents) for preset in presets]
        else:
            contents = contents_of(shaped(group.kit, Kit))
    except InputError as error:
        message = _("The group {name} cannot be read.").format(name=quoted(group.name))
        raise InputError(sentences(message, str(error))) from None
    links = Links(contents)
    for preset in presets:
        try:
            preset.read_state(links)
        except InputError as error:
            message = _("The preset {name} cannot be read.").format(name=quoted(preset.name))
            raise InputError(sentences(message, str(error))) from None
    unreadable = group.unreadable if isinstance(group.unreadable, str) else None
    return ExportedGroup(group.name, contents, presets, unreadable)


def refuse_too_many_groups(groups: object) -> None:
    if isinstance(groups, list) and len(groups) > MOST_GROUPS:
        raise InputError(_("It passes the limit of {most} groups.").format(most=grouped(MOST_GROUPS)))


def read(data: dict[str, Any]) -> Export:
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        message = _("It is from a newer version of this program (format {version}).")
        raise InputError(message.format(version=data["version"]))
    refuse_too_many_groups(data.get("groups"))
    file = shaped(data, _File)
    return Export([_read_group(group, file.version) for group in file.groups], file.pictures)


def _written(group: ExportedGroup) -> _Group:
    unreadable = msgspec.UNSET if group.unreadable is None else group.unreadable
    return _Group(group.name, msgspec.to_builtins(kit_of(group.contents)), group.presets, unreadable)


def write(export: Export) -> str:
    return pretty_json(_File(FORMAT, VERSION, list(map(_written, export.groups)), export.pictures))
