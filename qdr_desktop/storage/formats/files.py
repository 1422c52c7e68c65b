"""Bytes on disk to text or JSON, and back."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from qdr_desktop.errors import InputError

MAX_BYTES = 50_000_000
T = TypeVar("T")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1) if path.stat().st_size <= MAX_BYTES else None
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror or error}.") from None
    if raw is None or len(raw) > MAX_BYTES:
        raise InputError("It passes the limit of 50 MB.")
    try:
        # Tells UTF-8, 16 and 32 apart by the first bytes, which works for XML as it does for JSON.
        text = raw.decode(json.detect_encoding(raw)).lstrip("\ufeff").strip()
    except UnicodeDecodeError as error:
        cut = error.end >= len(raw) - 3
        raise InputError("It is cut short." if cut else "It is not text in UTF-8 or UTF-16.") from None
    if not text:
        raise InputError("It is empty.")
    return text


def read_json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise InputError("It is nested too deeply.") from None
    except msgspec.DecodeError as error:
        raise InputError("It is cut short." if "truncated" in str(error) else f"{error}.") from None


def shaped(data: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise InputError(f"It holds a wrong value. {str(error)[:300]}.") from None


def pretty_json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode() + "\n"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file to write, which then takes the place of `path`: a failure leaves the old one whole."""
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a pipe or a device
            return
        path = path.resolve()
        if path.is_file():
            with path.open("rb") as old:
                if old.read(15) == b"SQLite format 3":
                    raise InputError(f"{path.name} is a database, and is not overwritten.")
        partial = path.parent / f".{os.urandom(6).hex()}.partial"
        try:
            partial.touch()
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path.name or path} cannot be written: {error.strerror or error}.") from None


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_bytes(text.encode())
