"""A result marks the library once, and the log says which rolls do not count."""

import pytest
from msgspec.structs import replace

from qdr_desktop.models.tabs.fight.sr4 import group_of
from qdr_desktop.rules.fight.commands import Apply, Discard, Join, Next
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.commands import EdgeOnRoll, PrepareRolls
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.records import to_json
from tests.support.fights import TARGET, gunner


@pytest.fixture
def model(workspace):
    """A hit of 4 boxes waits for the library's Wren."""
    data = to_json(Contents(character=TARGET))
    group = workspace.library.perform("", lambda library: library.add_group("Wren", data))
    model = workspace.tab("fight")
    model.add(Join([NewCombatant("Thug", CombatantState(character=gunner()))], "opposition", alone=True))
    model.add(Join([NewCombatant("Wren", CombatantState(group_id=group.id))], "runners"))
    thug, wren = model.value.roster.ids
    faces = {f"resist/{wren}": (5,) * 4 + (2,) * 7}
    model.send(PrepareRolls(Overrides(hits={f"attack/{thug}": 4, f"defence/{wren}": 1}, faces=faces)))
    model.roll()
    return model


def boxes(model):
    model.services.store.poll()
    return model.fight.combatants[model.value.roster.ids[1]].condition.physical


def test_after_dropping_the_changes(model, workspace):
    model.save("Run", "Docks")
    model.send(Apply())
    model.revert()
    assert model.fight.waiting and [track.coming for track in model.overview.rows[1].vitals.tracks] == [0, 0]
    model.send(Next())
    assert boxes(model) == 4 and "applied before" in workspace.messages[-1]


def test_in_two_windows(model, open_workspace):
    other = open_workspace().tab("fight")
    model.send(Apply())
    other.send(Apply())
    assert (boxes(model), boxes(other), other.fight.waiting) == (4, 4, None)


def test_an_undone_result_can_be_applied_again(model, workspace):
    model.send(Apply())
    workspace.history.undo()
    assert boxes(model) == 0
    model.send(Apply())
    assert boxes(model) == 4


def test_a_roll_that_does_not_count_is_marked(model, workspace):
    def marks():
        return [workspace.log.entry(row).mark for row in range(workspace.log.rowCount())]

    model.roll()
    assert marks() == ["", "rolled_again"]
    model.send(Discard())
    assert marks() == ["discarded", "rolled_again"]
    workspace.history.undo()
    workspace.history.undo()
    assert marks() == ["undone", ""] and model.shows_waiting


def test_undoing_edge_takes_it_out_of_the_log(model, workspace):
    before = workspace.log.entry(0).text
    model.send(EdgeOnRoll(f"resist/{model.value.roster.ids[1]}", "after"))
    assert workspace.log.entry(0).text != before
    workspace.history.undo()
    assert (workspace.log.entry(0).text, model.entry.text) == (before, before)


def test_ready_made_people_who_were_added_apart_stay_apart(workspace):
    model = workspace.tab("fight")
    model.new_fight("sr4")
    for _ in range(2):
        model.add(
            Join([each for each in model.game.newcomers() if each.name == "Ordinary person"], "runners")
        )
    group_id = group_of(model, model.fight.combatants[1])
    workspace.library.change_contents(group_id, "", lambda old: replace(old, character=Character(body=9)))
    assert [each.character.body for each in model.fight.combatants.values()] == [9, 3]
