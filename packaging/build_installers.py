"""Builds one system's installers into dist/."""

import os
import platform
import shutil
import sys
from pathlib import Path

import wine
from icons import make_icons
from shell import BUILD, DIST, HERE, VERSION, expect, fresh, need_debian_packages, on_a_screen, run

_MOST_BYTES = 60_000_000


def _freeze(target: str) -> Path:
    folder, under_wine = fresh(BUILD / target), target == "windows" and sys.platform == "linux"
    spell = wine.windows_path if under_wine else str
    places = ("--distpath", spell(folder), "--workpath", spell(folder / "work"), spell(HERE / "bundle.spec"))
    arguments = ("-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places)
    if under_wine:
        wine.set_up_python()
        try:
            wine.new_windows()
            print(wine.python(*arguments))
        finally:
            wine.stop_wine()
    else:
        run(sys.executable, *arguments)
    return folder / "qdr-desktop"


def _archive(bundle: Path, system: str, kind: str) -> Path:
    return Path(
        shutil.make_archive(str(DIST / f"qdr-desktop-{VERSION}-{system}"), kind, bundle.parent, bundle.name)
    )


def linux() -> list[Path]:
    from debian_package import build_deb

    need_debian_packages(["binutils", "patchelf", "xz-utils", "libcups2"])
    bundle = _freeze("linux")
    pythons_own = [*bundle.rglob("libpython*"), *bundle.glob("_internal/**/lib-dynload/*.so")]
    run("strip", "--strip-unneeded", *pythons_own)
    run("patchelf", "--remove-rpath", *pythons_own)  # or they look in the builder's Python folder
    return [
        _archive(bundle, f"linux-{platform.machine()}", "xztar"),
        *([build_deb(bundle)] if shutil.which("dpkg-deb") else []),
    ]


def windows() -> list[Path]:
    need_debian_packages(["nsis"])
    makensis = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if not makensis:
        sys.exit("The Windows installer needs NSIS 3: winget install NSIS.NSIS")
    bundle, installer = _freeze("windows"), DIST / f"qdr-desktop-{VERSION}-windows-setup.exe"
    names = {"VERSION": VERSION, "BUNDLE": bundle, "ICON": BUILD / "icons/app.ico", "OUTPUT": installer}
    wide = ["-DWIDE"] * (sys.platform == "linux")
    run(
        makensis,
        "-V2",
        *wide,
        *(f"-D{name}={value}" for name, value in names.items()),
        HERE / "windows/installer.nsi",
    )
    return [installer, _archive(bundle, "windows-portable", "zip")]


def macos() -> list[Path]:
    application, disk = _freeze("macos").with_name("QDR Desktop.app"), fresh(BUILD / "macos/disk")
    run("ditto", application, disk / application.name)
    (disk / "Applications").symlink_to("/Applications")
    image = DIST / f"qdr-desktop-{VERSION}-macos-{platform.machine()}.dmg"
    run("hdiutil", "create", "-ov", "-volname", "QDR Desktop", "-srcfolder", disk, "-format", "ULMO", image)
    return [image]


def main(target: str = "") -> None:
    builders = {
        "linux": (linux, ["linux"]),
        "windows": (windows, ["win32", "linux"]),
        "macos": (macos, ["darwin"]),
    }
    if target not in builders:
        sys.exit(f"Build what? {', '.join(builders)}.")
    build, systems = builders[target]
    if sys.platform not in systems:
        sys.exit(f"The {target} installer cannot be built on this system.")
    if target == "windows" and sys.platform == "linux" and not os.environ.get("DISPLAY"):
        run(*on_a_screen(sys.executable, __file__, target))
        return
    DIST.mkdir(exist_ok=True)
    make_icons()
    for path in build():
        expect(
            path.stat().st_size <= _MOST_BYTES,
            f"{path.name} is within 60 MB, at {path.stat().st_size / 1e6:.1f} MB",
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
