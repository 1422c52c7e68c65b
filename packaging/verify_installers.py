"""Installs what was built, uses it on a real display, installs over it, and removes it again."""

import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import wine
from self_test import PRESET
from shell import (
    BUILD,
    DIST,
    HERE,
    ROOT,
    VERSION,
    expect,
    fresh,
    need_debian_packages,
    on_a_screen,
    output,
    program_in,
    run,
    uv,
)

Runner = Callable[..., str]
_PLATFORMS = ("xcb", "windows", "cocoa")


def _built(pattern: str) -> Path:
    found = next(DIST.glob(f"*{VERSION}{pattern}"), None)
    return found or sys.exit(f"dist/ has no *{pattern}. Build it first.")


def _use(window: Callable[[], object], qdr: Runner, folder: Path, used_before: bool) -> None:
    (folder / "report.json").unlink(missing_ok=True)
    window()
    report = json.loads((folder / "report.json").read_text())
    expect("failure" not in report, f"every tab rolls, with odds {report.get('failure', '')}")
    expect(report["platform"] in _PLATFORMS, f"the window is on a real display ({report['platform']})")
    expect(not report["trouble"] and not report["errors"], "it saves, and logs no error")
    expect(
        report["preset_was_there"] == used_before,
        "the preset is still there" if used_before else "the library is new",
    )
    expect((folder / "sheet.pdf").read_bytes().startswith(b"%PDF"), "a PDF is saved")
    expect(
        qdr("roll", "--dice", "1,1,6,3", "shrun4(1d6,3,5,6,1)").strip() == "[1,1,6!»3≡G] = 1",
        "qdr prints » and ≡ into a pipe",
    )
    expect(json.loads(qdr("odds", "--json", "2d6"))["mean"] > 6.99, "qdr gives odds")
    expect(PRESET in qdr("presets"), "qdr lists the window's preset")


def _use_unpacked(name: str, window: list[str | Path], qdr: Path) -> None:
    folder = fresh(BUILD / "verified" / name)
    home = str(folder / "data földer")
    _use(
        lambda: output(*window, folder, QDR_DESKTOP_HOME=home),
        lambda *words: output(qdr, *words, QDR_DESKTOP_HOME=home),
        folder,
        False,
    )


def wheel() -> None:
    """Outside the checkout: from a built wheel, and from a git URL."""
    with tempfile.TemporaryDirectory() as scratch:
        run(uv(), "build", "-q", "--wheel", "-o", scratch)
        sources = {"wheel": str(next(Path(scratch).glob("*.whl")))}
        if (ROOT / ".git").exists() and shutil.which("git"):
            sources["git"] = f"git+{ROOT.as_uri()}"
        for name, source in sources.items():
            python = program_in(Path(scratch, name), "python")
            run(uv(), "venv", "-q", "--python", sys.executable, Path(scratch, name))
            run(uv(), "pip", "install", "-q", "--python", python, source)
            expect(
                VERSION in output(python, "-m", "qdr_desktop", "--version"), f"it installs from the {name}"
            )
            _use_unpacked(name, [python, HERE / "self_test.py"], program_in(Path(scratch, name), "qdr"))


def portable() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run("tar", "-xf", _built("-linux-*.tar.xz"), "-C", scratch)
        bundle = Path(scratch, "qdr-desktop")
        _use_unpacked("portable", [bundle / "qdr-desktop", "--self-test"], bundle / "qdr")


def macos() -> None:
    with tempfile.TemporaryDirectory() as disk:
        run("hdiutil", "attach", "-mountpoint", disk, _built("-macos-*.dmg"))
        try:
            programs = Path(disk, "QDR Desktop.app/Contents/MacOS")
            _use_unpacked("macos", [programs / "qdr-desktop", "--self-test"], programs / "qdr")
        finally:
            run("hdiutil", "detach", disk)


def deb() -> None:
    """In a bare Debian root with no Python, as a plain user. Making that root takes root's rights."""
    need_debian_packages(["debootstrap"])
    root = fresh(BUILD / "debian-root")
    output("debootstrap", "--variant=minbase", "bookworm", root)
    shutil.copy(_built("_*.deb"), root / "tmp/package.deb")

    def inside(*words: str) -> str:
        return output("chroot", root, *words, DEBIAN_FRONTEND="noninteractive", LC_ALL="C.UTF-8")

    def as_player(*words: str) -> str:
        clean = (
            "env",
            "-i",
            "HOME=/home/player",
            "PATH=/usr/bin",
            f"DISPLAY={os.environ['DISPLAY']}",
            "LANG=C.UTF-8",
        )
        return output("chroot", "--userspec=player:player", root, *clean, *words)

    inside("useradd", "--create-home", "player")
    for used_before in (False, True):
        inside("apt-get", "install", "-y", "--reinstall", "--no-install-recommends", "/tmp/package.deb")
        _use(
            lambda: as_player("qdr-desktop", "--self-test", "/home/player"),
            lambda *w: as_player("qdr", *w),
            root / "home/player",
            used_before,
        )
    expect(not list(root.glob("usr/bin/python*")), "the root has no Python")
    listing = inside(
        "sh",
        "-c",
        "cd /usr/lib/qdr-desktop/_internal; find . -name '*.so*' -type f | LD_LIBRARY_PATH=$PWD xargs ldd",
    )
    missing = sorted({line.strip() for line in listing.splitlines() if "not found" in line})
    expect(not missing, f"Depends names every library {missing}")
    shutil.copytree(root / "home/player", fresh(BUILD / "verified/deb"), dirs_exist_ok=True)
    inside("apt-get", "purge", "-y", "qdr-desktop")
    expect(not inside("find", "/usr", "/etc", "/opt", "-iname", "*qdr*"), "nothing of the program is left")
    expect(
        (root / "home/player/.local/share/qdr-desktop/library.sqlite3").exists(), "the user's data is left"
    )


def windows() -> None:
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
        start(_built("-windows-setup.exe"), "/S")
        _use(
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
    shutil.unpack_archive(_built("-windows-portable.zip"), folder / "portable")
    unpacked = folder / "portable/qdr-desktop"
    _use(
        lambda: start(unpacked / "qdr-desktop.exe", "--self-test", results),
        lambda *w: start(unpacked / "qdr.exe", *w),
        folder,
        used_before=True,
    )


def main(target: str = "", on_screen: str = "") -> None:
    checks = {check.__name__: check for check in (wheel, portable, deb, windows, macos)}
    if target not in checks:
        sys.exit(f"Verify what? {', '.join(checks)}.")
    if not on_screen:
        run(*on_a_screen(sys.executable, __file__, target, "on-screen"))
        return
    try:
        checks[target]()
    finally:
        if target == "windows" and sys.platform == "linux":
            wine.stop_wine()


if __name__ == "__main__":
    main(*sys.argv[1:])
