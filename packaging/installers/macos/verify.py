"""Verifies the disk image."""

import tempfile
from pathlib import Path

from installers.checks.use import built, use_unpacked
from shell import run


def verify() -> None:
    with tempfile.TemporaryDirectory() as disk:
        run("hdiutil", "attach", "-mountpoint", disk, built("-macos-*.dmg"))
        try:
            programs = Path(disk, "QDR Desktop.app/Contents/MacOS")
            use_unpacked("macos", [programs / "qdr-desktop", "--self-test"], programs / "qdr")
        finally:
            run("hdiutil", "detach", disk)
