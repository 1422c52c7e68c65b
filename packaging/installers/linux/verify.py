"""Verifies the portable archive and the .deb."""

import os
import shutil
import tempfile
from pathlib import Path

from installers.checks.upgrade import released, upgrade
from installers.checks.use import Installed, built, unpacked, use
from shell import BUILD, expect, fresh, need_debian_packages, output, run

_BARE_ROOT, _ROOT = BUILD / "debian-bare", BUILD / "debian-root"
_HOME = _ROOT / "home/player"
_PROGRAM = _ROOT / "usr/lib/qdr-desktop"


def portable() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run("tar", "-xf", built("-linux-*.tar.xz"), "-C", scratch)
        bundle = Path(scratch, "qdr-desktop")
        use(unpacked("portable", [bundle / "qdr-desktop", "--self-test"], bundle / "qdr"), used_before=False)


def _as_root(*words: str) -> str:
    return output("chroot", _ROOT, *words, DEBIAN_FRONTEND="noninteractive", LC_ALL="C.UTF-8")


class _InDebian(Installed):
    """Run by a plain user in a bare Debian root with no Python. Making that root takes root's rights."""

    def __init__(self) -> None:
        variables = ("HOME=/home/player", "PATH=/usr/bin", f"DISPLAY={os.environ['DISPLAY']}", "LANG=C.UTF-8")
        player: list[str | Path] = ["chroot", "--userspec=player:player", _ROOT, "env", "-i", *variables]
        super().__init__([*player, "qdr-desktop", "--self-test"], [*player, "qdr"], _HOME)

    def spell(self, path: Path) -> str:
        return f"/{path.relative_to(_ROOT)}"

    def trust(self, certificate: bytes) -> None:
        """Among the system's own certificates, where a real chat's authority is."""
        (_ROOT / "usr/local/share/ca-certificates/stand-in.crt").write_bytes(certificate)
        _as_root("update-ca-certificates", "--fresh")


def _fresh_debian() -> Installed:
    if not _BARE_ROOT.exists():
        need_debian_packages(["debootstrap", "debian-archive-keyring"])
        output("debootstrap", "--variant=minbase", "bookworm", fresh(_ROOT))
        _ROOT.rename(_BARE_ROOT)
    run("cp", "-aT", _BARE_ROOT, fresh(_ROOT))
    _as_root("useradd", "--create-home", "player")
    _as_root("apt-get", "update")
    return _InDebian()


def _install(package: Path) -> None:
    shutil.copy(package, _ROOT / "tmp/package.deb")
    _as_root("apt-get", "install", "-y", "--reinstall", "--no-install-recommends", "/tmp/package.deb")


def _expect_clean_removal() -> None:
    _as_root("apt-get", "purge", "-y", "qdr-desktop")
    expect(not _as_root("find", "/usr", "/etc", "/opt", "-iname", "*qdr*"), "nothing of the program is left")
    expect((_HOME / ".local/share/qdr-desktop/library.sqlite3").exists(), "the user's data is left")


def deb() -> None:
    package = built("_*.deb")
    need_debian_packages(["lintian"])
    output("lintian", "--allow-root", "--profile", "debian", "--fail-on", "error,warning", package)
    print("ok: lintian finds no error, and gives no warning")
    installed = _fresh_debian()
    for used_before in (False, True):
        _install(package)
        use(installed, used_before=used_before)
    expect(not list(_ROOT.glob("usr/bin/python*")), "the root has no Python")
    libraries = "find . -name '*.so*' -type f | LD_LIBRARY_PATH=$PWD xargs ldd"
    listing = _as_root("sh", "-c", f"cd {installed.spell(_PROGRAM)}/_internal; {libraries}")
    missing = sorted({line.strip() for line in listing.splitlines() if "not found" in line})
    expect(not missing, f"Depends names every library {missing}")
    shutil.copytree(_HOME, fresh(BUILD / "verified/deb"), dirs_exist_ok=True)
    _expect_clean_removal()


def deb_upgrade() -> None:
    package, earlier = built("_*.deb"), released("linux", "*.deb")
    installed = _fresh_debian()
    _install(earlier)
    upgrade(installed, lambda: _install(package))
    shutil.copytree(_HOME, fresh(BUILD / "verified/deb-upgrade"), dirs_exist_ok=True)
    _expect_clean_removal()
