"""What goes into a frozen build, and what stays out. Read by bundle.spec."""

import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path
from typing import Any

from shell import ROOT, VERSION

UNUSED_MODULES = [
    "PySide6.QtNetwork",
    "PySide6.QtDBus",
    "PySide6.QtOpenGL",
    "tkinter",
    "ssl",
    "_ssl",
    "_hashlib",
    "_wmi",
    "bz2",
    "_bz2",
    "lzma",
    "_lzma",
    "readline",
    "_uuid",
    "curses",
    "unittest",
    "pydoc",
    "setuptools",
    "pytest",
    "numpy.testing",
    "numpy.f2py",
    "numpy.random",
    "numpy.polynomial",
    "hypothesis",
    "mypy",
    "rich",
    "yaml",
]
UNUSED_FILES = re.compile(
    "|".join(
        [
            "/translations/",
            "plugins/(tls|generic|networkinformation|egldeviceintegrations|xcbglintegrations|wayland-graphics)",
            "platforms/(lib)?q(eglfs|linuxfb|minimal|vnc|vkkhr|direct2d)",
            "imageformats/(lib)?q(tiff|webp|tga|wbmp|icns|pdf|gif|jpeg)",
            "qgtk3|virtualkeyboard|opengl32sw",
            "Qt6(Network|EglF|Qml|Quick|Pdf|OpenGL)",
            r"(^|/)(icu(uc|dt)\d*|ucrtbase|api-ms-win-.*)\.dll",  # part of Windows 10 and later
            "lib(crypto|ssl)-3",
        ]
    ),
    re.IGNORECASE,
)
_BUNDLED = (
    "PySide6-Essentials",
    "shiboken6",
    "defusedxml",
    "lark",
    "msgspec",
    "numpy",
    "platformdirs",
    "pyinstaller",
)


def own_modules() -> list[str]:
    """All of them, as the tabs are imported by name."""
    files = (ROOT / "qdr_desktop").rglob("[!_]*.py")
    return [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in files]


def licences() -> list[tuple[str, str]]:
    """Pairs of a file and its folder in the bundle."""
    found = [
        (ROOT / "LICENSE", "qdr-desktop"),
        *((path, "") for path in Path(__file__).with_name("licences").iterdir()),
    ]
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix), Path("/usr/share/doc/python3"))
    names = ("LICENSE.txt", "LICENSE_PYTHON.txt", "copyright")
    found.append((next(home / name for home in homes for name in names if (home / name).exists()), "python"))
    for name in _BUNDLED:
        for file in metadata.files(name) or ():
            if ".dist-info" in file.parts[0] and re.search("licen[cs]e|copying", str(file), re.IGNORECASE):
                found.append((Path(str(file.locate())), "/".join([name, *file.parts[2:-1]])))
    return [(str(path), f"licences/{folder}") for path, folder in found]


def windows_version(program: str) -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    words = {
        "ProductName": "QDR Desktop",
        "FileDescription": "QDR Desktop" if program == "qdr-desktop" else "QDR Desktop's command",
        "OriginalFilename": f"{program}.exe",
        "FileVersion": VERSION,
        "ProductVersion": VERSION,
        "LegalCopyright": "MIT licence",
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])
