"""Import and export: which format a file is in, and what to say afterwards."""

from pathlib import Path

from qdr_desktop.errors import InputError
from qdr_desktop.phrases import counted
from qdr_desktop.storage.bundles import Bundle, Delivery
from qdr_desktop.storage.formats import files
from qdr_desktop.storage.records import clean_name

OWN_ENDING, QDR_ENDING = ".qdrpresets", ".qdr.json"
# The formats are imported where they are used, which keeps them out of the window's start.


def _read(path: Path) -> Delivery:
    from qdr_desktop.storage.formats import own

    text = files.read_text(path)
    if text.startswith("<"):
        from qdr_desktop.storage.formats import chummer

        return chummer.read(text, path)
    data = files.read_json(text) if text.startswith(("{", "[")) else None
    if isinstance(data, dict) and data.get("format") == own.FORMAT:
        return own.read(data)
    if isinstance(data, dict) and "diceBags" in data:
        from qdr_desktop.storage.formats import quick_dice_roller

        return quick_dice_roller.read(data)
    raise InputError("It is not an export of this program or of Quick Dice Roller, nor a Chummer character.")


def read_file(path: Path) -> Delivery:
    """Tells the formats apart by their content."""
    try:
        delivery = _read(path)
        for bundle in delivery.bundles:
            for name in (bundle.name, *(preset.name for preset in bundle.presets)):
                clean_name(name)
    except InputError as error:
        raise InputError(f"{path.name or path} was not imported. {error}") from None
    return delivery


def write_file(path: Path, bundles: list[Bundle]) -> str:
    """Quick Dice Roller's format if the name ends in .qdr.json, else our own."""
    from qdr_desktop.storage.formats import own, quick_dice_roller

    # Either is more likely a slip of "export" for "import" than a wish.
    if path.is_file() and path.stat().st_size and (not bundles or path.suffix.lower() == ".chum"):
        reason = "It is a Chummer character" if bundles else "There is nothing to export"
        raise InputError(f"{path.name} is not overwritten. {reason}.")
    total = sum(len(bundle.presets) for bundle in bundles)
    for_android = path.name.lower().endswith(QDR_ENDING)
    text, count = quick_dice_roller.write(bundles) if for_android else (own.write(bundles), total)
    files.write_text(path, text)
    done = f"Exported {counted(count, 'preset')} in {counted(len(bundles), 'group')} to {path.name}."
    left_out = f" Left out: {counted(total - count, 'preset')} that Quick Dice Roller cannot hold."
    return done + left_out * (count < total)
