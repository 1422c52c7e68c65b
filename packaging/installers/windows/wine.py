"""A Windows Python under Wine, for building and trying the Windows installer on Linux."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from shell import BUILD, fresh, need_debian_packages, output, run, uv

HOME = BUILD / "wine"
PYTHON, PREFIX = HOME / "python", HOME / "prefix"
_ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d",
    "LC_ALL": "C.UTF-8",
}


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine(*command: str | Path, **environment: str) -> str:
    return output("wine", *command, **_ENVIRONMENT, **environment)


def wait_for_wine() -> None:
    output("wineserver", "-w", **_ENVIRONMENT)


def stop_wine() -> None:
    subprocess.run(["env", f"WINEPREFIX={PREFIX}", "wineserver", "-k"])


def _from_conda_forge(folder: Path, package: str) -> None:
    if not folder.exists():
        if not shutil.which("micromamba"):
            sys.exit("Building for Windows on Linux needs micromamba: https://mamba.readthedocs.io/")
        run(
            "micromamba",
            "create",
            "-y",
            "-q",
            "-p",
            folder,
            "--platform",
            "win-64",
            "-c",
            "conda-forge",
            "--override-channels",
            package,
        )


def _add_icu(system: Path) -> None:
    """Windows has icuuc.dll built in, and Wine does not. This one forwards to ICU's own library."""
    _from_conda_forge(HOME / "icu", "icu")
    libraries = HOME / "icu/Library/bin"
    real = next(libraries.glob("icuuc[0-9]*.dll"))
    version = real.stem.removeprefix("icuuc")
    imports = output("x86_64-w64-mingw32-objdump", "-p", PYTHON / "Lib/site-packages/PySide6/Qt6Core.dll")
    names = re.findall(
        r"\b(u[a-z]*_\w+)$", imports.split("DLL Name: icuuc")[1].split("\n\n")[0], re.MULTILINE
    )
    forwards = "".join(f"{name} = {real.stem}.{name}_{version}\n" for name in names)
    (HOME / "icuuc.def").write_text(f"LIBRARY icuuc.dll\nEXPORTS\n{forwards}")
    run("x86_64-w64-mingw32-as", "/dev/null", "-o", HOME / "nothing.o")
    run(
        "x86_64-w64-mingw32-ld",
        "--shared",
        "-e",
        "0",
        "-o",
        system / "icuuc.dll",
        HOME / "nothing.o",
        HOME / "icuuc.def",
    )
    for library in (real, libraries / f"icudt{version}.dll"):
        shutil.copy(library, system)


def set_up_python() -> None:
    need_debian_packages(["wine", "wine64", "binutils-mingw-w64-x86-64"])
    HOME.mkdir(parents=True, exist_ok=True)
    _from_conda_forge(PYTHON, "python=3.11")
    wanted = HOME / "requirements.txt"
    run(
        uv(),
        "export",
        "-q",
        "--frozen",
        "--no-dev",
        "--group",
        "installers",
        "--no-emit-project",
        "-o",
        wanted,
    )
    platform = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11")
    run(uv(), "pip", "install", "-q", *platform, "--target", PYTHON / "Lib/site-packages", "-r", wanted)


def new_windows() -> None:
    """An empty Wine prefix, with what Windows 10 has and Wine 8 lacks. None of this is shipped."""
    fresh(PREFIX)
    wine("wineboot", "-i")
    wine("winecfg", "-v", "win10")
    wait_for_wine()
    system = PREFIX / "drive_c/windows/system32"
    _add_icu(system)
    for profile in (system / "spool/drivers/color").glob("*.icm"):
        profile.unlink()  # with one, Qt finds no screens
    # numpy calls complex functions that Wine's C runtime only has stubs for.
    shutil.copy(PYTHON / "ucrtbase.dll", system)
    wine("reg", "add", r"HKCU\Software\Wine\DllOverrides", "/v", "ucrtbase", "/d", "native,builtin", "/f")


def python(*arguments: str | Path) -> str:
    search = ";".join(map(windows_path, (PYTHON, PYTHON / "Library/bin")))
    return wine(PYTHON / "python.exe", *arguments, WINEPATH=search)
