"""Sets up whatever is missing inside this checkout, then does one of:

  run [FILE...]     open the window
  test [ARGS...]    run the tests; without ARGS, all of them, on several cores
  wine [ARGS...]    run the tests with a Windows Python under Wine
  qdr ARGS...       run the qdr command
  lint              ruff, mypy and import-linter
  benchmark         measure the speed, as ratios
  pictures          remake the manual's pictures and its list of functions
  catalogues        bring the translations up to date with the source, and compile them
  build TARGET      build into dist/: linux, windows or macos
  verify TARGET     install, use and remove: wheel, portable, deb, windows or macos;
                    deb-upgrade and windows-upgrade install over the last release
  python ARGS...    run Python in the project's environment

It needs Python 3.11 or later, and nothing else.
"""

import importlib.util
import subprocess
import sys
from pathlib import Path

from shell import HERE, QT_LIBRARIES, ROOT, TOOLS, need_debian_packages, on_a_screen, program_in, run, uv

_ENVIRONMENT = ROOT / ".venv"
_PYTHON = program_in(_ENVIRONMENT, "python")
_IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
_GROUPS = {"run": ["--no-dev"], "qdr": ["--no-dev"], "build": ["--all-groups"]}


def _set_up(groups: list[str]) -> None:
    if not uv().exists():
        if not importlib.util.find_spec("ensurepip"):
            need_debian_packages(["python3-venv"])
        run(sys.executable, "-m", "venv", "--clear", TOOLS / "uv")
        run(
            program_in(TOOLS / "uv", "python"),
            "-m",
            "pip",
            "install",
            "-q",
            "--disable-pip-version-check",
            "uv",
        )
    python = [] if _PYTHON.exists() else ["--python", sys.executable]
    run(
        uv(),
        "sync",
        "--frozen",
        "--inexact",
        *python,
        *groups,
        UV_PROJECT_ENVIRONMENT=str(_ENVIRONMENT),
        VIRTUAL_ENV="",
    )


def _lint() -> None:
    for tool, *arguments in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]):
        run(program_in(_ENVIRONMENT, tool), *arguments)


def _needs_a_screen(command: str, arguments: tuple[str, ...]) -> bool:
    under_wine = command == "wine" or (command, *arguments) == ("build", "windows")
    return under_wine or command in ("benchmark", "pictures", "verify")


def main(command: str = "", *arguments: str) -> int:
    # Each command's program, and the folder that it runs in.
    programs: dict[str, tuple[list[str | Path], Path | None]] = {
        "run": ([_PYTHON, "-m", "qdr_desktop"], None),
        "test": ([_PYTHON, "-m", "pytest", *([] if arguments else _IN_PARALLEL)], ROOT),
        "wine": ([_PYTHON, "-m", "tools.wine_tests"], HERE),
        "qdr": ([program_in(_ENVIRONMENT, "qdr")], None),
        "benchmark": ([_PYTHON, "-m", "tests.benchmarks"], ROOT),
        "pictures": ([_PYTHON, "-m", "tools.pictures"], HERE),
        "catalogues": ([_PYTHON, "-m", "tools.catalogues"], HERE),
        "build": ([_PYTHON, "-m", "installers.build"], HERE),
        "verify": ([_PYTHON, "-m", "installers.verify"], HERE),
        "python": ([_PYTHON], ROOT),
    }
    if command not in (*programs, "lint") or sys.version_info < (3, 11):
        print(__doc__, file=sys.stderr)
        return 2
    if command not in ("qdr", "lint"):
        need_debian_packages(QT_LIBRARIES)
    _set_up(_GROUPS.get(command, []))
    if command == "lint":
        _lint()
        return 0
    program, folder = programs[command]
    words = [*program, *arguments]
    return subprocess.call(on_a_screen(*words) if _needs_a_screen(command, arguments) else words, cwd=folder)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
