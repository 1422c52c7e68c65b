"""A Windows Python under Wine, for building and trying the Windows installer on Linux."""

import re
import shutil
import ssl
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from shell import BUILD, fresh, need_debian_packages, output, run, uv

HOME = BUILD / "wine"
PYTHON, PREFIX = HOME / "python", HOME / "prefix"
ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d",
    "LC_ALL": "C.UTF-8",
}


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine(*command: str | Path, **environment: str) -> str:
    return output("wine", *command, **ENVIRONMENT, **environment)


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


def _add_forwarder(library: Path, targets: dict[str, str]) -> None:
    """Makes a library whose every function is another library's."""
    forwards = "".join(f"{name} = {target}\n" for name, target in targets.items())
    definition, nothing = HOME / "forwarder.def", HOME / "nothing.o"
    definition.write_text(f"LIBRARY {library.name}\nEXPORTS\n{forwards}")
    run("x86_64-w64-mingw32-as", "/dev/null", "-o", nothing)
    run("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", library, nothing, definition)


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
    _add_forwarder(system / "icuuc.dll", {name: f"{real.stem}.{name}_{version}" for name in names})
    for library in (real, libraries / f"icudt{version}.dll"):
        shutil.copy(library, system)


def install_locked(folder: Path, *groups: str) -> None:
    """Makes `folder` hold the Windows builds of the locked packages. `groups` are flags of uv export."""
    wanted = HOME / "requirements.txt"
    run(uv(), "export", "-q", "--frozen", *groups, "--no-emit-project", "-o", wanted)
    platform = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11")
    run(uv(), "pip", "install", "-q", *platform, "--target", folder, "-r", wanted)


def _set_up_python() -> None:
    need_debian_packages(["wine", "wine64", "binutils-mingw-w64-x86-64"])
    HOME.mkdir(parents=True, exist_ok=True)
    _from_conda_forge(PYTHON, "python=3.11")
    install_locked(PYTHON / "Lib/site-packages", "--no-dev", "--group", "installers")


def _new_windows() -> None:
    """An empty Wine prefix, with what Windows 10 has and Wine 8 lacks. None of this is shipped."""
    fresh(PREFIX)
    wine("wineboot", "-i")
    wine("winecfg", "-v", "win10")
    output("wineserver", "-w", **ENVIRONMENT)
    system = PREFIX / "drive_c/windows/system32"
    _add_icu(system)
    # The tests' certificates are made by Rust code, which takes its random numbers from here.
    _add_forwarder(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
    # Offscreen, Qt takes its fonts from this folder, which Wine leaves empty.
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(Path("/usr/share/fonts/truetype/dejavu", name), system.with_name("Fonts"))
    for profile in (system / "spool/drivers/color").glob("*.icm"):
        profile.unlink()  # with one, Qt finds no screens
    # numpy calls complex functions that Wine's C runtime only has stubs for.
    shutil.copy(PYTHON / "ucrtbase.dll", system)
    wine("reg", "add", r"HKCU\Software\Wine\DllOverrides", "/v", "ucrtbase", "/d", "native,builtin", "/f")


@contextmanager
def fresh_windows() -> Iterator[None]:
    """Whatever still runs in it at the end is stopped."""
    _set_up_python()
    try:
        _new_windows()
        yield
    finally:
        subprocess.run(["env", f"WINEPREFIX={PREFIX}", "wineserver", "-k"])


def python(*arguments: str | Path, **environment: str) -> None:
    search = ";".join(map(windows_path, (PYTHON, PYTHON / "Library/bin")))
    # Through pipes: Python cannot start under Wine when its output goes to a file.
    command = ("bash", "-o", "pipefail", "-c", ': | wine "$@" 2>&1 | cat', "-", PYTHON / "python.exe")
    run(*command, *arguments, WINEPATH=search, **ENVIRONMENT, **environment)


def add_root_certificate(pem: str) -> None:
    der = ssl.PEM_cert_to_DER_cert(pem)
    add = "ctypes.windll.crypt32.CertAddEncodedCertificateToSystemStoreW"
    python("-c", f"import ctypes; assert {add}('Root', bytes.fromhex('{der.hex()}'), {len(der)})")
