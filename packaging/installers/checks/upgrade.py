"""Installs over a used copy of the last release, and looks for all that it held."""

import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from installers.checks.use import Installed, use
from shell import BUILD, ROOT, expect, run
from tests.support.stand_in import StandIn

_RELEASE = "c4ffd38"  # version 2.0.0


def released(target: str, pattern: str) -> Path:
    """The last release's installer. It is built from the history once, and then kept."""
    source = BUILD / "released" / _RELEASE
    if not any(source.glob(f"dist/{pattern}")):
        source.mkdir(parents=True, exist_ok=True)
        archive = source.with_suffix(".zip")
        run("git", "archive", "-o", archive, _RELEASE)
        shutil.unpack_archive(archive, source)
        run(sys.executable, source / "packaging/bootstrap.py", "build", target, PYTHONPATH="")
    return next(source.glob(f"dist/{pattern}"))


def _holdings(installed: Installed) -> dict[str, Any]:
    export = installed.folder / "export.qdrpresets"
    installed.qdr("export", installed.spell(export))
    log = json.loads(installed.qdr("log", "--json"))
    for entry in log:  # more play rolls the fight's waiting attack anew, and so marks its entry
        entry["text"] = entry["text"].removeprefix("Replaced: ")
    presets = json.loads(installed.qdr("presets", "--json"))
    groups = json.loads(export.read_text(encoding="utf-8"))["groups"]
    # By the groups' names, since importing a character moves the examples to the end.
    return {
        "presets": sorted(presets, key=lambda preset: preset["group"]),
        "log entries": log,
        "exported groups": sorted(groups, key=lambda group: group["name"]),
    }


def _holds(new: Any, old: Any) -> bool:
    """Whether all of `old` is in `new`, which may have more keys and more items, in the same order."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and _holds(new[key], value) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        candidates = iter(new)
        return all(any(_holds(candidate, item) for candidate in candidates) for item in old)
    return old is None or bool(new == old)  # a null held nothing that could be lost


def _expect_all(installed: Installed, before: dict[str, Any], when: str) -> None:
    after = _holdings(installed)
    (installed.folder / "compared.json").write_text(json.dumps({"before": before, "after": after}, indent=1))
    for what, items in before.items():
        expect(items and _holds(after[what], items), f"all {len(items)} {what} are there {when}")


def upgrade(installed: Installed, install_new: Callable[[], object]) -> None:
    """`installed` is the last release, not yet used."""
    with StandIn() as chat:
        installed.tour(chat.discord)
    shutil.copy(ROOT / "tests/data/export-1.qdrpresets", installed.folder)
    installed.qdr("import", installed.spell(installed.folder / "export-1.qdrpresets"))
    before = _holdings(installed)
    install_new()
    _expect_all(installed, before, "before the window opens")
    use(installed, used_before=True)
    _expect_all(installed, before, "after more play")
