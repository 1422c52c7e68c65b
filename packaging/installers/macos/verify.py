"""Verifies the disk image."""

import tempfile
from pathlib import Path

from installers.checks.use import built, unpacked, use
from shell import run


def verify() -> None:
    with tempfile.TemporaryDirectory() as disk:
        run("hdiutil", "attach", "-mountpoint", disk, built("-macos-*.dmg"))
        try:
            programs = Path(disk, "QDR Desktop.app/Contents/MacOS")
            installed = unpacked("macos", [programs / "qdr-desktop", "--self-test"], programs / "qdr")
            use(installed, used_before=False)
        finally:
            run("hdiutil", "detach", disk)
