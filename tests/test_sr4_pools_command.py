"""`qdr sr4 pools`, with the target of the rules' worked examples."""

import pytest
from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.records import to_json
from tests.support.fights import MAGE, TARGET, gunner


@pytest.fixture(autouse=True)
def characters(workspace):
    dodger = replace(TARGET, skills=(Skill("Dodge", 3, "reaction"),), hardened_armor=2)
    cast = {
        "Wren": gunner(sight="smartlink"),
        "Thug": dodger,
        "Wisp": MAGE,
        "Lost": replace(MAGE, drain_attribute=None),
    }
    for name, character in cast.items():
        data = to_json(Contents(character=character))
        workspace.library.perform("", lambda library, name=name, data=data: library.add_group(name, data))


def pools(qdr, *words):
    return {key: value for key, value in qdr("sr4", "pools", "--json", *words).items() if value is not None}


def test_a_shot(qdr):
    shot = {"pool": 14, "dv": 5, "type": "P", "ap": -1}
    assert pools(qdr, "--by", "Wren", "--with", "GUN") == shot
    told = ("--metres", "4,5", "--light", "dark", "--prone", "--full-defence")
    against = {"pool": 14 - 6, "defence": 4 + 3 - 2, "resist": 4 + 8 + 2 - 1, "hardened": 2}
    assert pools(qdr, "--by", "wren", "--with", "gu", "--at", "Thug", *told) == shot | against


def test_a_spell(qdr):
    bolt = {"pool": 10, "dv": 7, "type": "P", "drain": 3, "drain_type": "P"}
    assert pools(qdr, "--by", "Lost", "--with", "manabolt", "--force", 7) == bolt
    against = {"defence": 5, "counterspelling": 5, "hardened": 0, "drain_pool": 9}
    assert pools(qdr, "--by", "Wisp", "--with", "manabolt", "--force", 7, "--at", "Lost") == bolt | against


def test_the_text_shows_each_term(qdr):
    assert "pool: 12 + 2 smartlink = 14 dice" in qdr("sr4", "pools", "--by", "Wren", "--with", "Gun")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--by", "Nobody", "--with", "Gun"), "no character"),
        (("--by", "Wren", "--with", "Sword"), "no weapon or spell"),
        (("--by", "Wren", "--with", "Gun", "--prone"), "need --at"),
        (("--by", "Wren", "--with", "Gun", "--metres", 999), "out of range"),
        (("--by", "Wisp", "--with", "Manabolt", "--force", 11), "too high"),
    ],
)
def test_bad_input(qdr, words, cause):
    assert cause in qdr("sr4", "pools", *words, fails=True)
