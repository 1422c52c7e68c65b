"""Where both frozen programs start. The executable's name says which it is."""

import sys
from pathlib import Path

if Path(sys.executable).stem.lower() == "qdr":
    from qdr_desktop.cli import main as command

    sys.exit(command())
elif sys.argv[1:2] == ["--self-test"]:
    from installers.checks.self_test import main as self_test

    sys.exit(self_test(Path(sys.argv[2]), sys.argv[3]))
elif sys.argv[1:] == ["--timed-start"]:
    from installers.checks.timed_start import main as timed_start

    sys.exit(timed_start())
else:
    from qdr_desktop.app import main as window

    sys.exit(window())
