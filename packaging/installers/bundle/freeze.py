"""Runs PyInstaller."""

import shutil
import sys
from pathlib import Path

from installers.windows import wine
from shell import BUILD, DIST, VERSION, fresh, run

_RECIPE = Path(__file__).with_name("bundle.spec")


def freeze(target: str) -> Path:
    folder, under_wine = fresh(BUILD / target), target == "windows" and sys.platform == "linux"
    spell = wine.windows_path if under_wine else str
    places = ("--distpath", spell(folder), "--workpath", spell(folder / "work"), spell(_RECIPE))
    arguments = ("-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places)
    if under_wine:
        with wine.fresh_windows():
            wine.python(*arguments)
    else:
        run(sys.executable, *arguments)
    return folder / "qdr-desktop"


def archive(bundle: Path, system: str, kind: str) -> Path:
    name = DIST / f"qdr-desktop-{VERSION}-{system}"
    if kind != "xztar":
        return Path(shutil.make_archive(str(name), kind, bundle.parent, bundle.name))
    # Python's own xz uses one core, and takes twice as long.
    path = Path(f"{name}.tar.xz")
    DIST.mkdir(exist_ok=True)
    run("tar", "--use-compress-program=xz -T0", "-cf", path, "-C", bundle.parent, bundle.name)
    return path
