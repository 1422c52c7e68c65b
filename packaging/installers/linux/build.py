"""Builds the portable archive and the .deb."""

import platform
import shutil
from pathlib import Path

from installers.bundle.freeze import archive, freeze
from installers.linux.debian_package import build_deb
from shell import need_debian_packages, run


def build() -> list[Path]:
    need_debian_packages(["binutils", "patchelf", "xz-utils", "libcups2"])
    bundle = freeze("linux")
    pythons_own = [*bundle.rglob("libpython*"), *bundle.glob("_internal/**/lib-dynload/*.so")]
    run("strip", "--strip-unneeded", *pythons_own, *bundle.glob("_internal/msgspec/*.so"))
    run("patchelf", "--remove-rpath", *pythons_own)  # or they look in the builder's Python folder
    return [
        archive(bundle, f"linux-{platform.machine()}", "xztar"),
        *([build_deb(bundle)] if shutil.which("dpkg-deb") else []),
    ]
