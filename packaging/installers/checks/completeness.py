"""Part of the self-test: looks for what is loaded only by name, and so is easily left out of a bundle."""

import gettext
import importlib
import pkgutil

from PySide6.QtCore import QLibraryInfo, QTranslator
from PySide6.QtGui import QImageReader

import qdr_desktop
from qdr_desktop.assets import resource


def _modules() -> list[str]:
    found = pkgutil.walk_packages(qdr_desktop.__path__, "qdr_desktop.")
    names = [module.name for module in found if not module.ispkg and not module.name.endswith("__main__")]
    return [importlib.import_module(name).__name__ for name in names]


def _catalogues() -> list[str]:
    readable = []
    for path in resource("languages").glob("*.mo"):
        with path.open("rb") as file:
            gettext.GNUTranslations(file)
        readable.append(path.stem)
    return readable


def _qt_speaks(language: str) -> bool:
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    return QTranslator().load(f"qtbase_{language}", folder)


def inventory() -> dict[str, list[str]]:
    """What this copy can load."""
    return {
        "modules": _modules(),
        "catalogues": _catalogues(),
        "languages of Qt": [language for language in ("de", "fr") if _qt_speaks(language)],
        "picture formats": [bytes(name.data()).decode() for name in QImageReader.supportedImageFormats()],
    }
