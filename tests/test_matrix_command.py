"""`qdr sr4 hack`, and the Matrix gear of Chummer saves."""

import pytest

from qdr_desktop.rules.sr4.characters.matrix_gear import MatrixGear, Program
from qdr_desktop.storage.exchange.formats.chummer_save.reader import read_save
from tests.support.chummer_saves import improvement, save, tag
from tests.support.common import shared

HACK = ("sr4", "hack", "--pool", 2, "--stealth", 2, "--firewall", 2, "--analyze", 0)


@pytest.mark.parametrize(("last", "unseen"), [("1,1", True), ("5,1", False)])
def test_the_hacker_and_the_node_roll_in_turn(qdr, last, unseen):
    assert qdr(*HACK, "--dice", f"5,1,6,1,6,2,{last}", "--json") == {"rolls": 2, "unseen": unseen}


def test_the_odds_of_one_die_against_one(qdr):
    # The first roll with any hit decides, and 2 in 5 of those have only the hacker's.
    flags = ("--pool", 1, "--stealth", 1, "--firewall", 1, "--analyze", 0, "--account", "User")
    assert qdr("sr4", "hack", *flags, "--odds", "--json") == pytest.approx({"unseen": 0.4, "mean_rolls": 3})


@pytest.mark.parametrize(
    "flags", [("--pool", 0), ("--firewall", 51), ("--account", "root"), ("--odds", "--seed", 1)]
)
def test_bad_input_is_refused(qdr, flags):
    assert flags[0] in qdr(*HACK, *flags, fails=True)


def gear(name, category, *children, **fields):
    return tag("gear", tag("children", *children), name=name, category=category, **fields)


@pytest.mark.parametrize(("active", "figures"), [("True", (1, 2, 0, 0)), ("False", (4, 3, 3, 2))])
def test_the_active_commlink_counts_or_else_the_best(active, figures):
    system = gear("OS", "Commlink Operating System", system=3, firewall=2)
    owned = [gear("Exploit", "Matrix Programs", rating=n) for n in (2, 4)]
    gears = [
        gear("Cheap", "Commlink", response=1, signal=2, active=active),
        gear("Good", "Commlink", system, *owned, response=4, signal=3),
        gear("Autosoft", "Matrix Programs", rating=4),
    ]
    assert read_save(save(gears=gears), "a.chum").character.matrix == MatrixGear(
        *figures, (Program("Exploit", 4),)
    )


def test_a_commlink_in_armor_has_its_system_beside_it():
    parts = gear("Link", "Commlink", response=2, signal=2), gear("OS", "Commlink Operating System", system=3)
    text = save(armors=[tag("armor", tag("gears", *parts), name="Helmet")])
    assert read_save(text, "a.chum").character.matrix == MatrixGear(2, 2, 3, 0)


def test_a_technomancer_has_forms_and_is_told_of_the_programs():
    text = save(
        {"RES": 4},
        resenabled="True",
        techprograms=[tag("techprogram", name="Edit", rating=3)],
        gears=[gear("Browse", "Matrix Programs", rating=2)],
        improvements=[improvement("LivingPersonaBiofeedback", 1)],
    )
    read = read_save(text, "a.chum")
    assert read.character.matrix == MatrixGear(programs=(Program("Edit", 3),), filter_bonus=1)
    assert "programs are not counted" in read.notes[0]
    assert read.character.not_counted == ()


@pytest.mark.parametrize(("name", "count", "attack"), [("hacker", 15, 5), ("technomancer", 10, 4)])
def test_the_samples_list_their_programs(qdr, name, count, attack):
    qdr("import", shared(f"samples/chummer-team/{name}.chum"))
    listed = {each["name"]: each["programs"] for each in qdr("characters", "--json")}[name.title()]
    assert (len(listed), listed["Exploit"], listed["Attack"]) == (count, 5, attack)
