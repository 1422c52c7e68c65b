"""The licences of all that a bundle holds."""

import re
import sys
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path

from PySide6 import __version__ as pyside_version
from PySide6.QtCore import qVersion

from shell import BUILD, ROOT, fresh

_TEXTS = Path(__file__).with_name("licences")


def _packages() -> list[str]:
    """Qt's own are left out: the README speaks of them."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    names = [re.split(r"[^\w-]", requirement)[0] for requirement in project["dependencies"]]
    return [name for name in (*names, "pyinstaller") if not name.startswith("PySide6")]


def _readme() -> Path:
    qt, path = str(qVersion()), fresh(BUILD / "notices") / "README.txt"
    text = (_TEXTS / path.name).read_text(encoding="utf-8")
    series, packages = qt.rpartition(".")[0], ", ".join(_packages())
    path.write_text(
        text.format(qt=qt, qt_series=series, pyside=pyside_version, packages=packages), encoding="utf-8"
    )
    return path


def _pythons_licence() -> Path:
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix), Path("/usr/share/doc/python3"))
    names = ("LICENSE.txt", "LICENSE_PYTHON.txt", "copyright")
    return next(home / name for home in homes for name in names if (home / name).exists())


def licences() -> list[tuple[str, str]]:
    """Pairs of a file and its folder in the bundle."""
    found = [(ROOT / "LICENSE", "qdr-desktop"), (_pythons_licence(), "python"), (_readme(), "")]
    found += [(path, "") for path in _TEXTS.iterdir() if path.name != "README.txt"]
    for name in _packages():
        for file in metadata.files(name) or ():
            if ".dist-info" in file.parts[0] and re.search("licen[cs]e|copying", str(file), re.IGNORECASE):
                found.append((Path(str(file.locate())), "/".join([name, *file.parts[2:-1]])))
    return [(str(path), f"licences/{folder}") for path, folder in found]
