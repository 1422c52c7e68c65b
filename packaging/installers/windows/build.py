"""Builds the installer and the portable archive."""

import shutil
import sys
from pathlib import Path

from installers.bundle.freeze import archive, freeze
from shell import BUILD, DIST, VERSION, need_debian_packages, run


def build() -> list[Path]:
    need_debian_packages(["nsis"])
    makensis = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if not makensis:
        sys.exit("The Windows installer needs NSIS 3: winget install NSIS.NSIS")
    bundle, installer = freeze("windows"), DIST / f"qdr-desktop-{VERSION}-windows-setup.exe"
    names = {"VERSION": VERSION, "BUNDLE": bundle, "ICON": BUILD / "icons/app.ico", "OUTPUT": installer}
    wide = ["-DWIDE"] if sys.platform == "linux" else []
    run(
        makensis,
        "-V2",
        *wide,
        *(f"-D{name}={value}" for name, value in names.items()),
        Path(__file__).with_name("installer.nsi"),
    )
    return [installer, archive(bundle, "windows-portable", "zip")]
