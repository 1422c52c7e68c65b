"""Uses an installed window and command, and checks what they did."""

import json
import ssl
import sys
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import CompletedProcess
from typing import Any

import trustme

from installers.bundle.contents import own_modules
from installers.checks.self_test import PRESET
from shell import BUILD, DIST, ROOT, VERSION, attempt, expect, fresh, output
from tests.support.stand_in import StandIn

_PLATFORMS = ("xcb", "windows", "cocoa")


@dataclass
class Installed:
    """How to start an installed copy, and a folder for the files that pass between it and the checks."""

    self_test: list[str | Path]
    command: list[str | Path]
    folder: Path
    environment: dict[str, str] = field(default_factory=dict)

    def spell(self, path: Path) -> str:
        """A path in `folder`, as the programs know it."""
        return str(path)

    def trust(self, certificate: bytes) -> None:
        (self.folder / "authority.pem").write_bytes(certificate)
        self.environment["SSL_CERT_FILE"] = self.spell(self.folder / "authority.pem")

    def _variables(self) -> dict[str, str]:
        # Nothing of the developer's own may stand in for what was installed.
        cleared = dict.fromkeys(("PYTHONPATH", "QDR_DESKTOP_HOME", "SSL_CERT_FILE"), "")
        return cleared | {"QDR_DESKTOP_LANGUAGE": "en"} | self.environment

    def qdr(self, *words: str) -> str:
        return output(*self.command, *words, **self._variables())

    def try_qdr(self, *words: str) -> CompletedProcess[bytes]:
        return attempt(*self.command, *words, **self._variables())

    def tour(self, *words: str) -> dict[str, Any]:
        """Opens the window, lets its self-test use it, and gives the report."""
        (self.folder / "report.json").unlink(missing_ok=True)
        try:
            output(*self.self_test, self.spell(self.folder), *words, **self._variables())
        finally:
            if (crash := self.folder / "crash.txt").exists():
                print(crash.read_text(errors="replace"), end="", file=sys.stderr)
        report: dict[str, Any] = json.loads((self.folder / "report.json").read_text())
        expect("failure" not in report, f"every tab rolls, with odds {report.get('failure', '')}")
        expect(report["platform"] in _PLATFORMS, f"the window is on a real display ({report['platform']})")
        expect(not report["trouble"] and not report["errors"], "it saves, and logs no error")
        return report


def built(pattern: str) -> Path:
    found = next(DIST.glob(f"*{VERSION}{pattern}"), None)
    return found or sys.exit(f"dist/ has no *{pattern}. Build it first.")


def unpacked(name: str, self_test: list[str | Path], command: Path) -> Installed:
    """A copy that runs where it lies, with a library of its own."""
    folder = fresh(BUILD / "verified" / name)
    return Installed(self_test, [command], folder, {"QDR_DESKTOP_HOME": str(folder / "data földer")})


def _use_command(installed: Installed, chat: StandIn) -> None:
    expect(installed.qdr("--version").split() == ["qdr", VERSION], f"it is version {VERSION}")
    rolled = installed.qdr("roll", "--dice", "1,1,6,3", "shrun4(1d6,3,5,6,1)")
    expect(rolled.strip() == "[1,1,6!»3≡G] = 1", "qdr prints » and ≡ into a pipe")
    expect(json.loads(installed.qdr("odds", "--json", "2d6"))["mean"] > 6.99, "qdr gives odds")
    expect(PRESET in installed.qdr("presets"), "qdr lists the window's preset")
    installed.qdr("roll", "--dice", "4", "1d6", "--post", chat.slack, "--chat", "slack")
    typed = "The dice were typed in, not rolled by the program."
    expect(chat.texts[-1] == f"1d6\n4\n{typed}\n[4] = 4", "qdr posts over HTTPS")


def _expect_complete(inventory: dict[str, list[str]]) -> None:
    wanted = {
        "modules": own_modules(),
        "catalogues": [path.stem for path in (ROOT / "resources/languages").glob("*.po")],
        "languages of Qt": ["de", "fr"],
        "picture formats": ["png", "jpeg", "webp", "svg"],
    }
    for what, names in wanted.items():
        missing = sorted(set(names) - set(inventory[what]))
        expect(not missing, f"it loads all {len(names)} {what} {missing or ''}")


def use(installed: Installed, *, used_before: bool) -> None:
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    own = authority.issue_cert("127.0.0.1", "*.0.0.1")  # Wine compares only names
    # With its root: Wine 8 lets a chain pass whose issuer it cannot find at all.
    chain = trustme.Blob(own.private_key_and_cert_chain_pem.bytes() + authority.cert_pem.bytes())
    with chain.tempfile() as path:
        tls.load_cert_chain(path)
    with StandIn(tls) as chat:
        refusal = installed.try_qdr("roll", "1d6", "--post", chat.slack, "--chat", "slack").stderr
        expect(b"not trusted" in refusal and not chat.requests, "qdr refuses an unknown certificate")
        installed.trust(authority.cert_pem.bytes())
        report = installed.tour(chat.discord)
        expect(len(chat.texts) > 4, f"the window posts {len(chat.texts)} messages over HTTPS")
        _use_command(installed, chat)
    expect(
        report["preset_was_there"] == used_before,
        "the preset is still there" if used_before else "the library is new",
    )
    if used_before:
        expect(
            all(report["inputs_were_there"]), f"each tab holds its last input {report['inputs_were_there']}"
        )
    _expect_complete(report["inventory"])
    expect((installed.folder / "sheet.pdf").read_bytes().startswith(b"%PDF"), "a PDF is saved")
