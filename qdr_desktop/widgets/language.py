"""The language of the window, and of Qt's own dialogs."""

import os
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from qdr_desktop import languages

_translators: list[QTranslator] = []


def apply_language(chosen: str, data_folder: Path) -> None:
    """Sets the language: QDR_DESKTOP_LANGUAGE, or else the `chosen` one, or else the system's."""
    while _translators:
        QCoreApplication.removeTranslator(_translators.pop())
    wanted = [os.environ.get("QDR_DESKTOP_LANGUAGE", ""), chosen, *QLocale.system().uiLanguages()]
    code = languages.use_language(wanted, data_folder)
    if code != languages.ENGLISH:
        translator = QTranslator()
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if translator.load(QLocale(code), "qtbase", "_", folder):
            QCoreApplication.installTranslator(translator)
            _translators.append(translator)


def language_names(data_folder: Path) -> dict[str, str]:
    """Returns each language's own name by its code, so that it can be found from any other."""
    names = {languages.ENGLISH: "English"}
    for code in languages.catalogues(data_folder):
        name = QLocale(code).nativeLanguageName() or code
        names[code] = name[0].upper() + name[1:]
    return names
