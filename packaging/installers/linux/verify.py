"""Verifies the portable archive and the .deb."""

import os
import shutil
import tempfile
from pathlib import Path

from installers.checks.use import built, use, use_unpacked
from shell import BUILD, expect, fresh, need_debian_packages, output, run


def portable() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run("tar", "-xf", built("-linux-*.tar.xz"), "-C", scratch)
        bundle = Path(scratch, "qdr-desktop")
        use_unpacked("portable", [bundle / "qdr-desktop", "--self-test"], bundle / "qdr")


def deb() -> None:
    """In a bare Debian root with no Python, as a plain user. Making that root takes root's rights."""
    need_debian_packages(["debootstrap"])
    root = fresh(BUILD / "debian-root")
    output("debootstrap", "--variant=minbase", "bookworm", root)
    shutil.copy(built("_*.deb"), root / "tmp/package.deb")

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
        use(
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
