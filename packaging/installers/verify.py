"""Installs what was built, uses it on a real display, installs over it, and removes it again."""

import sys

from installers.checks import wheel
from installers.linux import verify as linux
from installers.macos import verify as macos
from installers.windows import verify as windows

_CHECKS = {
    "wheel": wheel.verify,
    "portable": linux.portable,
    "deb": linux.deb,
    "deb-upgrade": linux.deb_upgrade,
    "windows": windows.installer,
    "windows-upgrade": windows.installer_upgrade,
    "macos": macos.verify,
}


def main(target: str = "") -> None:
    if target not in _CHECKS:
        sys.exit(f"Verify what? {', '.join(_CHECKS)}.")
    _CHECKS[target]()


if __name__ == "__main__":
    main(*sys.argv[1:])
