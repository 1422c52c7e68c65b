"""Import and export: which format a file is in, and what to say afterwards."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.phrases import sentences
from qdr_desktop.storage.exchange.formats import MAP_ENDINGS, QDR_ENDING, files
from qdr_desktop.storage.exchange.transfer import Export
from qdr_desktop.storage.library.records import clean_name

if TYPE_CHECKING:
    from qdr_desktop.storage.exchange.formats.chummer_save.reader import Save

# The formats are imported where they are used, which keeps them out of the window's start.


def _read_export(text: str, path: Path) -> Export:
    from qdr_desktop.storage.exchange.formats import own

    data = files.read_json(text) if text.startswith(("{", "[")) else None
    if isinstance(data, dict) and data.get("format") == own.FORMAT:
        return own.read(data)
    if isinstance(data, dict) and "diceBags" in data:
        from qdr_desktop.storage.exchange.formats import quick_dice_roller

        return quick_dice_roller.read(data)
    from qdr_desktop.storage.exchange.formats import universal_vtt

    if universal_vtt.is_battle_map(data) or path.suffix.lower() in MAP_ENDINGS:
        return universal_vtt.as_export(universal_vtt.read(data), path.stem)
    raise InputError(
        _("It is not an export of this program or of Quick Dice Roller, nor a Chummer character.")
    )


def _read(path: Path) -> "Export | Save":
    from qdr_desktop.storage.exchange.formats import own

    raw, pictures = own.without_pictures(files.read_bytes(path, own.MAX_BYTES_WITH_PICTURES))
    text = files.as_text(raw)
    if text.startswith("<"):
        from qdr_desktop.storage.exchange.formats.chummer_save.reader import read_save

        return read_save(text, path.name)
    export = _read_export(text, path)
    export.pictures += pictures
    for group in export.groups:
        for name in (group.name, *(preset.name for preset in group.presets)):
            clean_name(name)
    return export


def read_file(path: Path) -> "Export | Save":
    """Tells the formats apart by their content."""
    try:
        return _read(path)
    except InputError as error:
        message = _("{file} was not imported.").format(file=path.name or path)
        raise InputError(sentences(message, str(error))) from None


def _refuse_a_slip(path: Path, export: Export) -> None:
    """Refuses an export that is more likely a slip of "export" for "import" than a wish."""
    if not os.path.isfile(path) or not path.stat().st_size:  # noqa: PTH113 (never raises)
        return
    if not export.groups:
        raise InputError(_("{file} is not overwritten. There is nothing to export.").format(file=path.name))
    if path.suffix.lower() == ".chum":
        raise InputError(_("{file} is not overwritten. It is a Chummer character.").format(file=path.name))


def _refuse_what_cannot_be_imported(path: Path, raw: bytes, export: Export) -> None:
    from qdr_desktop.storage.exchange.formats import own

    try:
        own.refuse_too_many_groups(export.groups)
        files.refuse_crowded_json(raw)
        own.without_pictures(raw)
    except InputError as error:
        message = _("{file} is not written, because it could not be imported again.").format(file=path.name)
        if len(export.groups) > 1:
            way_out = _("Export one group at a time.")
        else:
            way_out = _("Move some of the presets to another group, and export each group.")
        raise InputError(sentences(message, str(error), way_out)) from None


def write_file(path: Path, export: Export) -> str:
    """Quick Dice Roller's format if the name ends in .qdr.json, else our own."""
    from qdr_desktop.storage.exchange.formats import own, quick_dice_roller

    _refuse_a_slip(path, export)
    total, groups = sum(len(group.presets) for group in export.groups), len(export.groups)
    if path.name.lower().endswith(QDR_ENDING):
        text, count, changes = quick_dice_roller.write(export)
    else:
        text, count, changes = own.write(export), total, ""
    _refuse_what_cannot_be_imported(path, raw := text.encode(), export)
    files.write_bytes(path, raw)
    done = ngettext(
        "Exported {presets} in {n} group to {file}.", "Exported {presets} in {n} groups to {file}.", groups
    )
    presets = ngettext("{n} preset", "{n} presets", count).format(n=count)
    done = done.format(presets=presets, n=groups, file=path.name)
    if count == total:
        return sentences(done, changes)
    left_out = ngettext(
        "Left out: {n} preset that Quick Dice Roller cannot hold.",
        "Left out: {n} presets that Quick Dice Roller cannot hold.",
        total - count,
    )
    return sentences(done, left_out.format(n=total - count), changes)
