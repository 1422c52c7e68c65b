"""Loads PySide without the aids for its own developers, which slow every start.

PySide has no switch for either. Should it change, it is loaded whole, and a test says so.
"""

import builtins
import importlib
from typing import Any

_STUB_WRITERS = tuple(f"shibokensupport/signature/lib/{name}.py" for name in ("pyi_generator", "enum_sig"))


def load_pyside() -> None:
    usual_compile = builtins.compile

    def compile_all_but_stub_writers(source: Any, filename: Any, *rest: Any, **options: Any) -> Any:
        return usual_compile("" if filename in _STUB_WRITERS else source, filename, *rest, **options)

    # At each import it compiles, from source, the tools that write its type stubs.
    builtins.compile = compile_all_but_stub_writers
    try:
        importlib.import_module("PySide6.QtCore")
    finally:
        builtins.compile = usual_compile
    # Its __import__ reads the source of each later module, for `from __feature__`, which we never use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
