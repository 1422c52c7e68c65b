"""Builds the disk image."""

import platform
from pathlib import Path

from installers.bundle.freeze import freeze
from shell import BUILD, DIST, VERSION, fresh, run


def build() -> list[Path]:
    application, disk = freeze("macos").with_name("QDR Desktop.app"), fresh(BUILD / "macos/disk")
    run("ditto", application, disk / application.name)
    (disk / "Applications").symlink_to("/Applications")
    image = DIST / f"qdr-desktop-{VERSION}-macos-{platform.machine()}.dmg"
    run("hdiutil", "create", "-ov", "-volname", "QDR Desktop", "-srcfolder", disk, "-format", "ULMO", image)
    return [image]
