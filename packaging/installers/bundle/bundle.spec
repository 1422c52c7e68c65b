# PyInstaller's recipe for all three systems: one folder that holds the window and the qdr command.
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parents[1]))
from installers.bundle.contents import OPENED_ENDINGS, UNUSED_FILES, UNUSED_MODULES, own_modules, windows_version
from installers.bundle.notices import licences
from shell import BUILD, HERE, ROOT, VERSION

analysis = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    pathex=[str(ROOT), str(HERE)],
    hiddenimports=own_modules(),
    datas=[(str(ROOT / name), f"qdr_desktop/_{name}") for name in ("resources", "docs")] + licences(),
    excludes=UNUSED_MODULES,
)


def is_needed(name, source, kind):
    # On Linux the system's own libraries are used: they match its drivers, fonts and theme.
    from_system = sys.platform == "linux" and kind == "BINARY" and re.match(r"(/usr)?/lib(64)?/(?!.*python)", source)
    paths = (name, source) if kind == "SYMLINK" else (name,)
    return not from_system and not any(UNUSED_FILES.search(Path(path).as_posix()) for path in paths)


icon = {"win32": "app.ico", "darwin": "app.icns"}.get(sys.platform)
icon = icon and str(BUILD / "icons" / icon)
archive = PYZ(analysis.pure)
programs = [
    EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=name == "qdr",
        icon=icon,
        version=windows_version(name) if sys.platform == "win32" else None,
        upx=False,
    )
    for name in ("qdr-desktop", "qdr")
]
files = [entry for entry in analysis.binaries + analysis.datas if is_needed(*entry)]
folder = COLLECT(*programs, files, name="qdr-desktop", upx=False)

if sys.platform == "darwin":
    endings = [ending.removeprefix(".") for ending in OPENED_ENDINGS]
    documents = {"CFBundleTypeExtensions": endings, "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"}
    BUNDLE(
        folder,
        name="QDR Desktop.app",
        icon=icon,
        version=VERSION,
        bundle_identifier="app.qdr.desktop",
        info_plist={
            "CFBundleExecutable": "qdr-desktop",
            "CFBundleDocumentTypes": [documents],
            "LSBackgroundOnly": False,  # else inherited from the console program
            "LSMinimumSystemVersion": "14.0",  # as the locked PySide6
            "NSHighResolutionCapable": True,
        },
    )
