"""What can be checked of the installers without building them."""

import configparser
import re
from xml.etree import ElementTree

import pytest

from qdr_desktop.storage.exchange.formats import MAP_ENDINGS, OWN_ENDING
from tests.support.common import ROOT

INSTALLERS = ROOT / "packaging/installers"
ENDINGS = {".chum", OWN_ENDING, *MAP_ENDINGS}


@pytest.fixture
def contents(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    from installers.bundle import contents

    return contents


def test_macos_and_windows_offer_the_program_for_characters_presets_and_maps(contents):
    script = (INSTALLERS / "windows/installer.nsi").read_text(encoding="utf-8")
    assert set(re.findall(r"\$\{ACTION\} (\S+)", script)) == set(contents.OPENED_ENDINGS) == ENDINGS


def test_linux_offers_it_too_and_lets_other_programs_keep_their_endings():
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(INSTALLERS / "linux/qdr-desktop.desktop", encoding="utf-8")
    types = ElementTree.parse(INSTALLERS / "linux/qdr-desktop.xml").getroot()
    offered = entry["Desktop Entry"]["MimeType"].strip(";").split(";")
    assert set(offered) == {each.get("type") for each in types}
    globs = types.iterfind(".//{*}glob")
    weights = {glob.get("pattern").removeprefix("*"): int(glob.get("weight", 50)) for glob in globs}
    assert set(weights) == ENDINGS
    assert [ending for ending, weight in weights.items() if weight >= 50] == [OWN_ENDING]
