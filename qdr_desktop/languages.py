"""The catalogues: ours, and any that a player has put into the data folder."""

import gettext
import struct
from collections.abc import Iterable
from pathlib import Path

from qdr_desktop.assets import resource
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _, use_catalogue

ENGLISH = "en"


def _code(name: str) -> str:
    """'de-AT' and 'de_at.UTF-8' are one language."""
    return name.strip().partition(".")[0].replace("-", "_").casefold()


def catalogues(data_folder: Path) -> dict[str, Path]:
    """Returns the files of the translations, shipped or the user's own, by language code."""
    folders = (resource("languages"), data_folder / "languages")
    return {_code(path.stem): path for folder in folders for path in sorted(folder.glob("*.mo"))}


def use_language(wanted: Iterable[str], data_folder: Path) -> str:
    """Uses the first of these that there is a catalogue for, or else English, and gives its code."""
    known = catalogues(data_folder)
    codes = (code for name in map(_code, wanted) for code in (name, name.partition("_")[0]))
    code = next((code for code in codes if code in known or code == ENGLISH), ENGLISH)
    use_catalogue(None)
    if code in known:
        try:
            with known[code].open("rb") as file:
                use_catalogue(gettext.GNUTranslations(file))
        except (OSError, ValueError, LookupError, struct.error) as error:
            message = _("The catalogue {file} cannot be read: {cause}.")
            raise InputError(message.format(file=known[code].name, cause=error)) from None
    return code
