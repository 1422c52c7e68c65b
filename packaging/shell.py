"""What the scripts here share. Standard library only: it runs before anything is installed."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST, TOOLS = ROOT / "build", ROOT / "dist", ROOT / ".tools"
VERSION = re.findall('__version__ = "(.+)"', (ROOT / "qdr_desktop/__init__.py").read_text())[0]

QT_LIBRARIES = [
    "libegl1",
    "libgl1",
    "libglib2.0-0",
    "libfontconfig1",
    "libdbus-1-3",
    "libxkbcommon0",
    "fonts-dejavu-core",
    "libxcb-cursor0",
    "libxcb-icccm4",
    "libxcb-image0",
    "libxcb-keysyms1",
    "libxcb-render-util0",
    "libxcb-shape0",
    "libxcb-xkb1",
    "libxkbcommon-x11-0",
]
VIRTUAL_SCREEN = ["xvfb", "xauth"]


def run(*command: str | Path, **environment: str) -> None:
    words = list(map(str, command))
    if status := subprocess.run(words, cwd=ROOT, env=os.environ | environment).returncode:
        sys.exit(f"Failed with status {status}: {' '.join(words)}")


def attempt(*command: str | Path, **environment: str) -> subprocess.CompletedProcess[bytes]:
    words = list(map(str, command))
    return subprocess.run(
        words, cwd=HERE, env=os.environ | environment, timeout=900, input=b"", capture_output=True
    )


def output(*command: str | Path, **environment: str) -> str:
    done = attempt(*command, **environment)
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace")
        sys.exit(f"Failed with status {done.returncode}: {' '.join(done.args)}\n{said}")
    return done.stdout.decode(errors="replace")


def expect(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"Not so: {what}")
    print(f"ok: {what}", flush=True)


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def program_in(environment: Path, name: str) -> Path:
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def uv() -> Path:
    return program_in(TOOLS / "uv", "uv")


def on_a_screen(*command: str | Path) -> list[str | Path]:
    """On Linux, a virtual one."""
    if sys.platform != "linux":
        return list(command)
    need_debian_packages(VIRTUAL_SCREEN)
    return [
        "env",
        "-u",
        "QT_QPA_PLATFORM",
        "-u",
        "WAYLAND_DISPLAY",
        "xvfb-run",
        "-a",
        "-s",
        "-screen 0 1280x720x24 -dpi 96 -ac",
        *command,
    ]


def need_debian_packages(packages: Sequence[str]) -> None:
    """Installs those that are missing if it has the right to, and otherwise prints the line to run."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    listing = output("dpkg-query", "--show", "--showformat=${db:Status-Abbrev} ${Package} ${Provides}\n")
    present = {word.rstrip(",") for line in listing.splitlines() if line[1] == "i" for word in line.split()}
    if not (missing := [name for name in packages if name not in present]):
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and (not shutil.which("sudo") or subprocess.run([*sudo, "true"], capture_output=True).returncode):
        sys.exit(
            "Some system packages are missing. Run this, then try again:\n"
            f"  sudo apt-get update && sudo {' '.join(install)}"
        )
    subprocess.run([*sudo, "apt-get", "update", "-qq"])  # one broken source must not stop the others
    run(*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *install, "-qq")
