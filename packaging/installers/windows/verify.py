"""Verifies the installer and the portable archive."""

import shutil
import sys
import time
from pathlib import Path

from installers.checks.use import Runner, built, use
from installers.windows import wine
from shell import BUILD, expect, fresh, output


def _verify() -> None:
    native, folder = sys.platform == "win32", fresh(BUILD / "verified/windows")
    start: Runner = output if native else wine.wine
    if not native:
        wine.new_windows()
    user = Path.home() if native else next(wine.PREFIX.glob("drive_c/users/*/AppData/Local")).parent.parent
    program, classes = user / "AppData/Local/Programs/QDR Desktop", r"HKCU\Software\Classes"
    results = str(folder) if native else wine.windows_path(folder)
    if not native:
        start("reg", "add", rf"{classes}\.chum", "/ve", "/d", "Another.Program", "/f")
    for used_before in (False, True):
        start(built("-windows-setup.exe"), "/S")
        use(
            lambda: start(program / "qdr-desktop.exe", "--self-test", results),
            lambda *w: start(program / "qdr.exe", *w),
            folder,
            used_before,
        )
    menu = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/QDR Desktop.lnk"
    expect(menu.exists(), "there is a Start menu entry")
    expect(
        "QdrDesktop.Import" in start("reg", "query", rf"{classes}\.chum", "/s"),
        "it is offered for .chum files",
    )
    start(program / "uninstall.exe", "/S")
    deadline = time.monotonic() + 60  # the uninstaller returns at once, and works on from a copy
    while (program.exists() or menu.exists()) and time.monotonic() < deadline:
        time.sleep(1)
    time.sleep(3)
    registry = start("reg", "query", classes, "/s") + start(
        "reg", "query", r"HKCU\Software\Microsoft\Windows\CurrentVersion", "/s"
    )
    left = (
        program.exists()
        or menu.exists()
        or "QdrDesktop.Import" in registry
        or r"Uninstall\qdr-desktop" in registry
    )
    expect(not left, "nothing of the program is left")
    expect(native or "Another.Program" in registry, "another program's default for .chum is left")
    expect((user / "AppData/Local/qdr-desktop/library.sqlite3").exists(), "the user's data is left")
    shutil.unpack_archive(built("-windows-portable.zip"), folder / "portable")
    unpacked = folder / "portable/qdr-desktop"
    use(
        lambda: start(unpacked / "qdr-desktop.exe", "--self-test", results),
        lambda *w: start(unpacked / "qdr.exe", *w),
        folder,
        used_before=True,
    )


def verify() -> None:
    try:
        _verify()
    finally:
        if sys.platform == "linux":
            wine.stop_wine()
