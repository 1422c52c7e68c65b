"""Spirits and vehicles from a Chummer save, and in the command."""

import pytest

from qdr_desktop.storage.exchange.formats.chummer_save.reader import read_save
from tests.support.chummer_saves import save, skill, tag, weapon
from tests.support.common import shared


def gear(name, category, rating=0, *inside, **more):
    return tag("gear", *inside, name=name, category=category, rating=rating, **more)


def rigger():
    gun = weapon(name="Long Gun", category="Light Machine Guns", damage="6P", mode="BF/FA", ammo="50(c)")
    mods = tag(
        "mods",
        tag("mod", tag("weapons", gun), name="Weapon Mount"),
        tag("mod", tag("bonus", armor="Rating"), name="Armor", rating=9),
        tag("mod", tag("bonus", body=5), name="Built in", included="True"),
        tag("mod", tag("bonus", body=2), name="Frame"),
        tag("mod", tag("bonus", armor=20), name="Spare", installed="False"),
    )
    own = tag("gears", gear("Targeting", "Autosofts", 2, extra="Heavy Weapons"))
    hound = {"name": "Hound (Medium)", "category": "Drones", "pilot": 3, "body": 3, "armor": 6, "sensor": 4}
    return save(
        vehicles=[tag("vehicle", mods, own, **hound, physicalcmfilled=3), tag("vehicle", **hound)],
        gears=[
            gear("Link", "Commlink", response=4),
            gear("Command", "Matrix Programs", 5),
            gear("Autosoft", "Matrix Programs", 4, extra="Targeting Automatics"),
        ],
        cyberwares=[tag("cyberware", name="Control Rig")],
        skills=[skill("Gunnery", 2, 7)],
        spirits=[
            tag("spirit", name="Spirit of Water", force=4, services=2, type="Spirit"),
            tag("spirit", name="Plant Spirit", force=3, services=1, type="Spirit"),
            tag("spirit", name="Data Sprite", force=3, services=1, type="Sprite"),
        ],
    )


@pytest.fixture
def imported(qdr, tmp_path):
    path = tmp_path / "wren.chum"
    path.write_text(rigger(), encoding="utf-16")
    qdr("import", path)


def test_a_save_gives_spirits_and_a_type_that_is_not_core_is_a_gap():
    read = read_save(rigger(), "wren.chum")
    spirits, notes = read.condition.spirits, " ".join(read.notes)
    assert "Plant Spirit needs a type" in notes and "sprites" in notes
    found = [(each.title, each.type, each.force, each.services, each.bound) for each in spirits]
    assert found == [("Spirit of Water", "water", 4, 2, True), ("Plant Spirit", None, 3, 1, True)]


@pytest.mark.usefixtures("imported")
def test_the_vehicles_are_listed_with_their_mods(qdr):
    assert qdr("characters", "--json")[0]["vehicles"] == [
        {"name": "Hound (Medium)", "body": 5, "armor": 9, "boxes": 11},
        {"name": "Hound (Medium)", "body": 3, "armor": 6, "boxes": 10},
    ]


@pytest.mark.usefixtures("imported")
@pytest.mark.parametrize(
    ("control", "pool"), [("pilot", 3 + 2), ("remote", 5 + 2), ("JUMPED", 4 + 2 + 2 + 2)]
)
def test_a_damaged_drone_shoots_at_a_spirit(qdr, control, pool):
    words = ("--by", "wren/HOUND", "--with", "long", "--control", control, "--at", "Spirit:Fire:5")
    figures = qdr("sr4", "pools", "--json", *words)
    assert [figures[key] for key in ("pool", "defence", "resist", "hardened")] == [pool - 1, 8, 15, 10]


@pytest.mark.usefixtures("imported")
def test_a_spirit_attacks_a_drone(qdr):
    figures = qdr("sr4", "pools", "--json", "--by", "spirit:fire:6", "--with", "elem", "--at", "Wren/Hound 2")
    assert [figures[key] for key in ("pool", "dv", "ap", "defence", "resist", "hardened")] == [
        13,
        6,
        "half",
        3,
        6,
        6,
    ]


@pytest.mark.usefixtures("imported")
@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--by", "spirit:fire:0"), "Force"),
        (("--by", "spirit:fire:51"), "Force"),
        (("--by", "spirit:mud:3"), "beasts"),
        (("--by", "spirit:fire"), "spirit:fire:5"),
        (("--by", "Wren/Tank"), "Tank"),
        (("--by", "Wren", "--control", "remote"), "--control"),
    ],
)
def test_a_bad_who_is_refused_in_words(qdr, words, said):
    assert said in qdr("sr4", "pools", "--with", "unarmed", *words, fails=True)


def test_the_sample_rigger_and_conjurer(qdr):
    for name in ("drone_rigger", "conjurer"):
        qdr("import", shared(f"samples/chummer-team/{name}.chum"))
    found = {each["name"]: each for each in qdr("characters", "--json")}
    assert [(each["force"], each["services"]) for each in found["Bandril"]["spirits"]] == [(5, 5), (5, 4)]
    vehicles = found["Drone Rigger"]["vehicles"]
    assert len(vehicles) == 7
    assert {"name": "GM-Nissan Doberman (Medium)", "body": 3, "armor": 6, "boxes": 10} in vehicles
    shot = ("sr4", "pools", "--json", "--by", "Drone Rigger/Doberman", "--with", "White Knight", "--control")
    assert [qdr(*shot, each)["pool"] for each in ("pilot", "remote", "jumped")] == [3 + 4, 5 + 3, 3 + 3 + 4]


@pytest.mark.usefixtures("imported")
def test_they_survive_an_export(qdr, tmp_path, monkeypatch):
    before = qdr("characters", "--json")
    qdr("export", tmp_path / "all.qdrpresets")
    monkeypatch.setenv("QDR_DESKTOP_HOME", str(tmp_path / "other"))
    assert qdr("characters", "--json") == []
    qdr("import", tmp_path / "all.qdrpresets")
    assert qdr("characters", "--json") == before
    assert "Plant Spirit needs a type" in before[0]["gaps"][-1]


def test_a_mana_spell_has_no_damage_against_a_drone(qdr):
    for name in ("security_mage", "drone_rigger"):
        qdr("import", shared(f"samples/chummer-team/{name}.chum"))
    cast = ("sr4", "pools", "--by", "Security Mage", "--at", "Drone Rigger/Doberman", "--with")
    assert qdr(*cast, "Manabolt", "--json")["dv"] is None
    assert "does nothing" in qdr(*cast, "Manabolt") and "against: 5 hits" in qdr(*cast, "Powerbolt")
