"""Builds one system's installers into dist/."""

import sys

from installers.bundle.icons import make_icons
from installers.linux import build as linux
from installers.macos import build as macos
from installers.windows import build as windows
from shell import DIST, expect

_MOST_BYTES = 60_000_000


def main(target: str = "") -> None:
    builders = {
        "linux": (linux.build, ["linux"]),
        "windows": (windows.build, ["win32", "linux"]),
        "macos": (macos.build, ["darwin"]),
    }
    if target not in builders:
        sys.exit(f"Build what? {', '.join(builders)}.")
    build, systems = builders[target]
    if sys.platform not in systems:
        sys.exit(f"The {target} installer cannot be built on this system.")
    DIST.mkdir(exist_ok=True)
    make_icons()
    for path in build():
        expect(
            path.stat().st_size <= _MOST_BYTES,
            f"{path.name} is within 60 MB, at {path.stat().st_size / 1e6:.1f} MB",
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
