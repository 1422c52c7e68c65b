"""Two windows on one library never undo each other's work."""

import pytest
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.formula.bag import Variable
from qdr_desktop.rules.sr2d6.sheet import Skill


@pytest.fixture
def windows(open_workspace):
    """Both with the SR4 preset "Shoot" of the group "Runner" loaded."""
    first = open_workspace()
    preset = first.tab("sr4").save("Runner", "Shoot")
    second = open_workspace()
    second.load(preset)
    return first, second


def settle(*workspaces):
    for workspace in workspaces:
        workspace.store.flush()
    for workspace in workspaces:
        workspace.store.poll()


def add_variable(workspace, label):
    def add(contents):
        return replace(
            contents, bag=replace(contents.bag, variables=(*contents.bag.variables, Variable(label)))
        )

    workspace.library.change_contents(workspace.tab("sr4").group_id, "Add", add)


def test_undo_takes_back_only_its_own_variable(windows):
    first, second = windows
    add_variable(first, "mine")
    add_variable(second, "theirs")
    settle(first, second)
    first.history.undo()
    settle(first, second)
    assert [list(window.tab("sr4").contents.bag.values) for window in windows] == [["theirs"]] * 2


def test_undo_refuses_to_take_back_a_wound_that_was_changed_since(windows):
    first, second = windows
    first.tab("sr4").set_stun(2)
    first.store.flush()
    second.tab("sr4").set_stun(7)
    second.store.flush()
    first.history.undo()
    settle(first, second)
    assert "“Runner” was changed since" in first.messages[-1]
    assert [window.tab("sr4").condition.stun for window in windows] == [7, 7]


def test_undo_refuses_to_take_back_a_name_that_was_changed_since(windows):
    for window, name in zip(windows, ("Fire", "Blast"), strict=True):
        preset = window.tab("sr4").preset
        window.library.perform("Rename", lambda library, p=preset, n=name: library.update(p, name=n))
    windows[0].history.undo()
    settle(*windows)
    assert windows[0].tab("sr4").preset.name == "Blast"


def test_both_pay_for_their_edge(windows):
    for window in windows:
        window.tab("sr4").set("edge_before", True)
        window.tab("sr4").roll()
    for window in windows:
        window.tab("sr4").spend_edge_points(-1)
    settle(*windows)
    assert [window.tab("sr4").condition.edge_spent for window in windows] == [0, 0]
    for window in windows:
        window.tab("sr4").spend_edge_points(1)
    settle(*windows)
    assert [window.tab("sr4").condition.edge_spent for window in windows] == [2, 2]


def test_the_last_point_of_edge_is_spent_once(windows):
    first, second = (window.tab("sr4") for window in windows)
    first.spend_edge_points(2)
    settle(*windows)
    for tab in (first, second):
        tab.set("edge_before", True)
    first.roll()
    second.roll()
    assert ("No Edge is left" in str(second.error), second.entry) == (True, None)


def test_one_roll_takes_edge_once(windows):
    first, second = (window.tab("sr4") for window in windows)
    first.roll()
    settle(*windows)
    windows[1].show_entry(windows[1].log.entry(0))
    first.spend_edge("after")
    second.spend_edge("after")
    settle(*windows)
    assert (second.condition.edge_spent, second.report) == (1, first.report)


@pytest.fixture
def sheets(open_workspace):
    first = open_workspace()
    preset = first.tab("2d6").save("Gang", "Boss")
    second = open_workspace()
    second.load(preset)
    return first.tab("2d6"), second.tab("2d6")


def test_both_save_one_sheet(sheets):
    for tab, skill in zip(sheets, ("Clubs", "Whips"), strict=True):
        tab.set("skills", (*tab.value.skills, Skill(skill)))
    saved = [tab.save("Gang", "Boss") for tab in sheets]
    assert {"Clubs", "Whips"} < {skill.name for skill in saved[-1].state.skills}
    sheets[0].services.store.poll()
    assert [tab.value for tab in sheets] == [saved[-1].state] * 2


def test_a_clash_on_one_sheet_is_refused_and_both_are_kept(sheets):
    first, second = sheets
    first.set("body", 8)
    second.set("body", 9)
    first.save("Gang", "Boss")
    second.services.store.poll()
    with pytest.raises(InputError, match="another name"):
        second.save("Gang", "Boss")
    assert (second.preset.state.body, second.save("Gang", "Boss 2").state.body) == (8, 9)


def sheets_in_two_windows(open_workspace, **fields):
    first = open_workspace()
    first.tab("2d6").edit("", **fields)
    preset = first.tab("2d6").save("Gang", "Boss")
    second = open_workspace()
    second.load(preset)
    return first, second


def test_two_changes_that_pass_a_limit_together_are_refused(open_workspace):
    first, second = sheets_in_two_windows(open_workspace, skills=tuple(Skill(f"s{n}") for n in range(199)))
    for window, name in ((first, "mine"), (second, "theirs")):
        window.tab("2d6").edit("", skills=(*window.tab("2d6").value.skills, Skill(name)))
    first.tab("2d6").save("Gang", "Boss")
    settle(first, second)
    with pytest.raises(InputError, match="changed elsewhere"):
        second.tab("2d6").save("Gang", "Boss")
    assert second.tab("2d6").preset.state.skills[-1].name == "mine"
    assert second.tab("2d6").value.skills[-1].name == "theirs"


def test_the_selected_row_stays_when_another_window_removes_one_above(open_workspace):
    first, second = sheets_in_two_windows(open_workspace, skills=(Skill("A"), Skill("B"), Skill("C")))
    second.tab("2d6").select(("skills", 1))
    first.tab("2d6").remove_row(("skills", 0))
    first.tab("2d6").save("Gang", "Boss")
    settle(first, second)
    sheet = second.tab("2d6").value
    assert ([skill.name for skill in sheet.skills], sheet.selected) == (["B", "C"], ("skills", 0))


def test_a_wound_that_one_window_applied_is_not_offered_by_the_other(open_workspace):
    windows = sheets_in_two_windows(open_workspace, selected=("resist", 0), incoming="12L")
    for window in windows:
        window.tab("2d6").set_typed_dice("1 2")
        window.tab("2d6").roll()
        assert window.tab("2d6").apply_wounds()
        settle(*windows)
    windows[0].show_entry(windows[1].tab("2d6").entry)
    assert windows[0].tab("2d6").victims == []


def test_a_clearing_that_was_undone_deletes_nothing_at_the_close(windows):
    first, second = windows
    first.tab("sr4").roll()
    first.log.clear()
    first.history.undo()
    settle(first, second)
    second.log.clear()
    first.close()
    second.history.undo()
    assert second.log.rowCount() == 1
