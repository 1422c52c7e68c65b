"""What goes into a frozen build, and what stays out. Read by bundle.spec."""

import re
from typing import Any

from shell import ROOT, VERSION

# The installers offer the program under "Open with" for these.
OPENED_ENDINGS = (".chum", ".qdrpresets", ".dd2vtt", ".df2vtt", ".uvtt")

UNUSED_MODULES = [
    "PySide6.QtNetwork",
    "PySide6.QtDBus",
    "PySide6.QtOpenGL",
    "multiprocessing",  # bundled, it would be imported at every start
    "typing_extensions",  # and so would this, by msgspec
    "tkinter",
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
    "cryptography",
    "mypy",
    "rich",
    "yaml",
]
UNUSED_FILES = re.compile(
    "|".join(
        [
            "PySide6/.*translations/(?!qtbase_)",
            "plugins/(tls|generic|networkinformation|egldeviceintegrations|xcbglintegrations|wayland-graphics)",
            "platforms/(lib)?q(eglfs|linuxfb|minimal|vnc|vkkhr|direct2d)",
            "imageformats/(lib)?q(tiff|tga|wbmp|icns|pdf|gif)",
            "qgtk3|virtualkeyboard|opengl32sw",
            "Qt6(Network|EglF|Qml|Quick|Pdf|OpenGL)",
            r"(^|/)(icu(uc|dt)\d*|ucrtbase|api-ms-win-.*)\.dll",  # part of Windows 10 and later
        ]
    ),
    re.IGNORECASE,
)


def own_modules() -> list[str]:
    """Gives all of them, as tabs, kinds of roll and of combatant, and migrations are imported by name."""
    files = (ROOT / "qdr_desktop").rglob("[!_]*.py")
    return [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in files]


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
