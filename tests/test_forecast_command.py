"""`qdr forecast`."""

import pytest

from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.records import to_json
from tests.support.fights import TARGET, gunner


@pytest.fixture(autouse=True)
def characters(workspace):
    hurt = Contents(character=gunner("12P"), condition=Condition(physical=30))
    for name, contents in (("Wren", hurt), ("Guard", Contents(character=TARGET))):
        data = to_json(contents)
        workspace.library.perform("", lambda library, name=name, data=data: library.add_group(name, data))


def test_all_start_unhurt_a_seed_repeats_and_nothing_is_stored(qdr):
    before = qdr("characters", "--json")
    words = (
        "forecast",
        "--runner",
        "wren",
        "--opposition",
        "Guard*2",
        "--opposition",
        "Wren",
        "--fights",
        30,
        "--seed",
        4,
        "--json",
    )
    found = qdr(*words)
    assert found == qdr(*words) and 0 < found["runners_win"] < 1
    assert list(found["down"]) == ["Wren", "Guard 1", "Guard 2", "Wren 2"]
    assert found["runners_win"] + found["opposition_wins"] + found["undecided"] == pytest.approx(1)
    assert found["down"]["Wren"] == found["opposition_wins"] and 0 < found["margin"] < 0.2
    assert (qdr("characters", "--json"), qdr("log", "--json")) == (before, [])


def test_the_text_says_that_it_is_a_sample(qdr):
    text = qdr("forecast", "--runner", "Wren", "--opposition", "Guard", "--fights", 5, "--metres", "99")
    assert text.startswith("The runners win 100 % (±22)") and "a sample of 5 fights" in text


@pytest.mark.parametrize(
    ("opposition", "cause"),
    [("Nobody", "no character"), ("Guard*0", "from 1 to 200"), ("Guard*200", "at most 200")],
)
def test_bad_input(qdr, opposition, cause):
    assert cause in qdr("forecast", "--runner", "Wren", "--opposition", opposition, fails=True)
