"""Uses an installed window and command, and checks what they did."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

from installers.checks.self_test import PRESET
from shell import (
    BUILD,
    DIST,
    VERSION,
    expect,
    fresh,
    output,
)

Runner = Callable[..., str]
_PLATFORMS = ("xcb", "windows", "cocoa")


def built(pattern: str) -> Path:
    found = next(DIST.glob(f"*{VERSION}{pattern}"), None)
    return found or sys.exit(f"dist/ has no *{pattern}. Build it first.")


def use(window: Callable[[], object], qdr: Runner, folder: Path, used_before: bool) -> None:
    (folder / "report.json").unlink(missing_ok=True)
    window()
    report = json.loads((folder / "report.json").read_text())
    expect("failure" not in report, f"every tab rolls, with odds {report.get('failure', '')}")
    expect(report["platform"] in _PLATFORMS, f"the window is on a real display ({report['platform']})")
    expect(not report["trouble"] and not report["errors"], "it saves, and logs no error")
    expect(
        report["preset_was_there"] == used_before,
        "the preset is still there" if used_before else "the library is new",
    )
    expect((folder / "sheet.pdf").read_bytes().startswith(b"%PDF"), "a PDF is saved")
    expect(
        qdr("roll", "--dice", "1,1,6,3", "shrun4(1d6,3,5,6,1)").strip() == "[1,1,6!»3≡G] = 1",
        "qdr prints » and ≡ into a pipe",
    )
    expect(json.loads(qdr("odds", "--json", "2d6"))["mean"] > 6.99, "qdr gives odds")
    expect(PRESET in qdr("presets"), "qdr lists the window's preset")


def use_unpacked(name: str, window: list[str | Path], qdr: Path) -> None:
    folder = fresh(BUILD / "verified" / name)
    home = str(folder / "data földer")
    use(
        lambda: output(*window, folder, QDR_DESKTOP_HOME=home),
        lambda *words: output(qdr, *words, QDR_DESKTOP_HOME=home),
        folder,
        False,
    )
