"""The only code that knows where the resources and the manual are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def _folder(name: str) -> Path:
    installed = _PACKAGE / f"_{name}"
    return installed if installed.is_dir() else _PACKAGE.parent / name


def resource(name: str) -> Path:
    return _folder("resources") / name


def manual_page(name: str) -> Path:
    return _folder("docs") / name
