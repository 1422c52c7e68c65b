"""Runs the tests with a Windows Python under Wine. Arguments go to pytest."""

import sys

from installers.windows import wine

# Apart from the Python that builds the installer, so that nothing in them can reach a bundle.
_TEST_PACKAGES = wine.HOME / "test-packages"


def main(*arguments: str) -> None:
    with wine.fresh_windows():
        wine.install_locked(_TEST_PACKAGES, "--only-dev")
        wine.python("-m", "pytest", *arguments, PYTHONPATH=wine.windows_path(_TEST_PACKAGES))


if __name__ == "__main__":
    main(*sys.argv[1:])
