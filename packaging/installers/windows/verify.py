"""Verifies the installer and the portable archive, on Windows or under Wine."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installers.bundle.contents import OPENED_ENDINGS
from installers.checks.upgrade import released, upgrade
from installers.checks.use import Installed, built, use
from installers.windows import wine
from shell import BUILD, VERSION, expect, fresh, output

_NATIVE = sys.platform == "win32"
_CLASSES, _WINDOWS = r"HKCU\Software\Classes", r"HKCU\Software\Microsoft\Windows\CurrentVersion"
_PROGRAM = "AppData/Local/Programs/QDR Desktop"
_MENU = "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/QDR Desktop.lnk"


class _UnderWine(Installed):
    def spell(self, path: Path) -> str:
        return wine.windows_path(path)

    def trust(self, certificate: bytes) -> None:
        """Among the system's own certificates, where a real chat's authority is."""
        wine.add_root_certificate(certificate.decode())


def _start(*command: str | Path) -> str:
    return output(*command) if _NATIVE else wine.wine(*command)


def _copy_in(program: Path, folder: Path) -> Installed:
    window, qdr = program / "qdr-desktop.exe", program / "qdr.exe"
    if _NATIVE:
        return Installed([window, "--self-test"], [qdr], folder)
    return _UnderWine(["wine", window, "--self-test"], ["wine", qdr], folder, dict(wine.ENVIRONMENT))


@contextmanager
def _new_user() -> Iterator[Path]:
    """Gives the user's folder. On Windows it is the real one, so the program must be new to it."""
    if _NATIVE:
        if (Path.home() / "AppData/Local/qdr-desktop").exists():
            sys.exit("This account has a library of QDR Desktop. Verify in one that has none.")
        yield Path.home()
        return
    with wine.fresh_windows():
        _start("reg", "add", rf"{_CLASSES}\.chum", "/ve", "/d", "Another.Program", "/f")
        yield next(wine.PREFIX.glob("drive_c/users/*/AppData/Local")).parent.parent


def _expect_entries(user: Path) -> None:
    expect((user / _MENU).exists(), "there is a Start menu entry")
    for ending in OPENED_ENDINGS:
        offers = _start("reg", "query", rf"{_CLASSES}\{ending}", "/s")
        expect("QdrDesktop.Import" in offers, f"it is offered for {ending} files")
    listing = _start("reg", "query", rf"{_WINDOWS}\Uninstall\qdr-desktop", "/v", "DisplayVersion")
    expect(VERSION in listing, f"Windows lists it as version {VERSION}")


def _expect_clean_removal(user: Path) -> None:
    def files_are_left() -> bool:
        return (user / _PROGRAM).exists() or (user / _MENU).exists()

    _start(user / _PROGRAM / "uninstall.exe", "/S")
    deadline = time.monotonic() + 60  # the uninstaller returns at once, and works on from a copy
    while files_are_left() and time.monotonic() < deadline:
        time.sleep(1)
    time.sleep(3)
    registry = _start("reg", "query", _CLASSES, "/s") + _start("reg", "query", _WINDOWS, "/s")
    keys_are_left = "QdrDesktop.Import" in registry or r"Uninstall\qdr-desktop" in registry
    expect(not files_are_left() and not keys_are_left, "nothing of the program is left")
    if not _NATIVE:
        expect("Another.Program" in registry, "another program's default for .chum is left")
    expect((user / "AppData/Local/qdr-desktop/library.sqlite3").exists(), "the user's data is left")


def installer() -> None:
    setup, folder = built("-windows-setup.exe"), fresh(BUILD / "verified/windows")
    with _new_user() as user:
        for used_before in (False, True):
            _start(setup, "/S")
            use(_copy_in(user / _PROGRAM, folder), used_before=used_before)
        _expect_entries(user)
        _expect_clean_removal(user)
        shutil.unpack_archive(built("-windows-portable.zip"), folder / "portable")
        use(_copy_in(folder / "portable/qdr-desktop", folder), used_before=True)


def installer_upgrade() -> None:
    setup, earlier = built("-windows-setup.exe"), released("windows", "*-setup.exe")
    with _new_user() as user:
        _start(earlier, "/S")
        upgrade(
            _copy_in(user / _PROGRAM, fresh(BUILD / "verified/windows-upgrade")), lambda: _start(setup, "/S")
        )
        _expect_entries(user)
        _expect_clean_removal(user)
