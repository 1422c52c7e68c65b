"""Verifies what pip installs."""

import shutil
import sys
import tempfile
from pathlib import Path

from installers.checks.use import unpacked, use
from shell import ROOT, VERSION, expect, output, program_in, run, uv


def verify() -> None:
    """Outside the checkout: from a built wheel, and from a git URL."""
    with tempfile.TemporaryDirectory() as scratch:
        run(uv(), "build", "-q", "--wheel", "-o", scratch)
        sources = {"wheel": str(next(Path(scratch).glob("*.whl")))}
        if (ROOT / ".git").exists() and shutil.which("git"):
            sources["git"] = f"git+{ROOT.as_uri()}"
        for name, source in sources.items():
            python = program_in(Path(scratch, name), "python")
            run(uv(), "venv", "-q", "--python", sys.executable, Path(scratch, name))
            run(uv(), "pip", "install", "-q", "--python", python, source)
            expect(
                VERSION in output(python, "-m", "qdr_desktop", "--version", PYTHONPATH=""),
                f"it installs from the {name}",
            )
            installed = unpacked(
                name, [python, "-m", "installers.checks.self_test"], program_in(Path(scratch, name), "qdr")
            )
            use(installed, used_before=False)
