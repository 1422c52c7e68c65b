"""The .deb: the frozen folder, with its menu entry, icons, metadata and manual pages."""

import argparse
import gzip
import os
import platform
import shutil
import textwrap
from collections.abc import Iterator
from datetime import date
from email.utils import formatdate
from pathlib import Path

from installers.bundle.icons import SIZES
from qdr_desktop.cli import parser
from shell import BUILD, DIST, QT_LIBRARIES, ROOT, VERSION, fresh, output, run

_SUMMARY = "dice roller with exact odds"
_DESCRIPTION = (
    "Rolls Shadowrun 4 pools, Shadowrun 2D6 character sheets, ballistic shots and Quick Dice Roller "
    "formulas, shows the exact odds beside every roll, and keeps presets and a log."
)
_DEPENDS = [
    *QT_LIBRARIES,
    "libstdc++6",
    "zlib1g",
    "libzstd1",
    "libsqlite3-0 (>= 3.33)",
    "libffi8",
    "libexpat1",
    "libx11-xcb1",
    "libxcb-randr0",
    "libxcb-shm0",
    "libxcb-sync1",
    "libxcb-xfixes0",
    "libwayland-client0",
    "libwayland-cursor0",
    "libcups2",
    "libssl3",
    "ca-certificates",
]


def _commands(command: argparse.ArgumentParser) -> Iterator[argparse.ArgumentParser]:
    yield command
    for action in command._actions:
        if isinstance(action, argparse._SubParsersAction):
            for inner in action.choices.values():
                yield from _commands(inner)


def _manual_page(name: str, sections: dict[str, str]) -> str:
    data = (
        "QDR_DESKTOP_HOME names the folder of the presets and the log.\n"
        "It is ~/.local/share/qdr-desktop otherwise."
    )
    parts = [f'.TH {name.upper()} 1 {date.today()} "QDR Desktop {VERSION}"\n.SH NAME\n{name} \\- {_SUMMARY}']
    for title, text in {**sections, "environment": data}.items():
        parts.append(f'.SH "{title.upper()}"\n.nf\n{text.strip().replace("-", chr(92) + "-")}\n.fi')
    return "\n".join(parts) + "\n"


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode(), mtime=0) if path.suffix == ".gz" else text.encode())


def _share(share: Path, maintainer: str) -> None:
    places = {
        "qdr-desktop.desktop": "applications",
        "app.qdr.desktop.metainfo.xml": "metainfo",
        "qdr-desktop.xml": "mime/packages",
    }
    for name, folder in places.items():
        text = (
            Path(__file__)
            .with_name(name)
            .read_text()
            .replace("@VERSION@", VERSION)
            .replace("@DATE@", str(date.today()))
        )
        _write(share / folder / name, text.replace("@DESCRIPTION@", _DESCRIPTION))
    _write(share / "lintian/overrides/qdr-desktop", Path(__file__).with_name("lintian-overrides").read_text())
    _write(
        share / "icons/hicolor/scalable/apps/qdr-desktop.svg", (ROOT / "resources/icons/app.svg").read_text()
    )
    for size in SIZES:
        (icons := share / f"icons/hicolor/{size}x{size}/apps").mkdir(parents=True)
        shutil.copy(BUILD / f"icons/{size}.png", icons / "qdr-desktop.png")
    os.environ["COLUMNS"] = "72"
    _write(
        share / "man/man1/qdr.1.gz",
        _manual_page("qdr", {each.prog: each.format_help() for each in _commands(parser())}),
    )
    window = {
        "synopsis": "qdr-desktop [FILE...]",
        "description": textwrap.fill(f"{_DESCRIPTION} Each FILE is imported. F1 opens the manual."),
    }
    _write(share / "man/man1/qdr-desktop.1.gz", _manual_page("qdr-desktop", window))
    bundled = (
        "Bundled software and its licences: /usr/lib/qdr-desktop/_internal/licences.\n"
        "Qt: /usr/share/common-licenses/LGPL-3.\n"
    )
    _write(share / "doc/qdr-desktop/copyright", f"{(ROOT / 'LICENSE').read_text()}\n{bundled}")
    signature = f" -- {maintainer}  {formatdate(localtime=True)}"
    entry = f"qdr-desktop ({VERSION}) stable; urgency=low\n\n  * Version {VERSION}.\n\n{signature}\n"
    _write(share / "doc/qdr-desktop/changelog.gz", entry)


def build_deb(bundle: Path) -> Path:
    root, architecture = fresh(BUILD / "deb"), output("dpkg", "--print-architecture").strip()
    maintainer = f"QDR Desktop developers <{os.environ.get('DEBEMAIL', 'maintainer@qdr-desktop.invalid')}>"
    shutil.copytree(bundle, root / "usr/lib/qdr-desktop", symlinks=True)
    (root / "usr/bin").mkdir()
    for program in ("qdr", "qdr-desktop"):
        (root / "usr/bin" / program).symlink_to(f"../lib/qdr-desktop/{program}")
    _share(root / "usr/share", maintainer)
    control = {
        "Package": "qdr-desktop",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": maintainer,
        "Installed-Size": output("du", "-sk", root).split()[0],
        "Depends": ", ".join([f"libc6 (>= {platform.libc_ver()[1]})", *_DEPENDS]),
        "Section": "utils",
        "Priority": "optional",
        "Description": "\n ".join([_SUMMARY, *textwrap.wrap(_DESCRIPTION, 76)]),
    }
    _write(root / "DEBIAN/control", "".join(f"{key}: {value}\n" for key, value in control.items()))
    for path in (root, *root.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path.parent == root / "usr/lib/qdr-desktop" else 0o644)
    package = DIST / f"qdr-desktop_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, package)
    return package
