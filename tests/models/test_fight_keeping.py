"""A fight across a kill, an export and the log."""

import json

import pytest
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.commands import Apply, Join, Next, RollInitiative
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.commands import EdgeOnRoll, PrepareRolls
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from qdr_desktop.storage.exchange import import_export
from qdr_desktop.storage.exchange.importing import import_into
from qdr_desktop.storage.kinds.kind_fight import KIND
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.records import to_json
from tests.support.fights import TARGET, gunner


@pytest.fixture
def fight(workspace):
    """The runner Wren, from the library, is about to deal 5 boxes to the first of two thugs."""
    data = to_json(Contents(character=replace(gunner(), reaction=30)))
    group = workspace.library.perform("", lambda library: library.add_group("Wren", data))
    model = workspace.tab("fight")
    model.add(Join([NewCombatant("Wren", CombatantState(group_id=group.id))], "runners", alone=True))
    model.add(Join([NewCombatant("Thug", CombatantState(character=TARGET))], "opposition", size=2))
    model.send(RollInitiative())
    wren, thug, _ = model.value.roster.ids
    model.send(
        PrepareRolls(
            Overrides(
                hits={f"attack/{wren}": 4, f"defence/{thug}": 1},
                faces={f"resist/{thug}": (5,) * 3 + (2,) * 8},
            )
        )
    )
    model.roll()
    return model


def people(model):
    return list(model.fight.combatants.values())


def imported(workspace, path):
    file = import_export.read_file(path)
    workspace.library.perform("", lambda library: import_into(library, file))
    workspace.load(next(preset for preset in workspace.library.presets.values() if preset.kind == "fight"))
    return workspace.tab("fight")


def test_it_is_on_the_disk_in_the_middle_of_a_pass(fight, open_workspace):
    other = open_workspace()  # the first is never closed, as after a kill
    again = other.tab("fight")
    assert again.value == fight.value and again.shows_waiting
    again.send(EdgeOnRoll(f"resist/{people(again)[1].id}", "after"))
    assert other.log.rowCount() == 2 and "Edge dice added" in other.log.entry(0).text
    again.send(Next())
    assert open_workspace().tab("fight").value == again.value != fight.value


def test_an_export_finds_its_character_by_name_or_brings_a_copy(fight, workspace, open_workspace, tmp_path):
    fight.send(Apply())
    fight.save("Campaign", "Docks")
    workspace.export_file(tmp_path / "all")
    workspace.export_file(tmp_path / "one", "Campaign")
    assert "group_id" not in (tmp_path / "all").read_text(encoding="utf-8")
    linked = imported(open_workspace(tmp_path / "a"), tmp_path / "all")
    copied = imported(open_workspace(tmp_path / "b"), tmp_path / "one")
    assert linked.library.groups[people(linked)[0].state.group_id].name == "Wren"
    assert people(copied)[0].state.group_id is None
    for model in (linked, copied):
        assert people(model)[1].condition == Condition(physical=5)
        assert model.game.action == fight.game.action


def test_importing_an_export_again_adds_nothing(fight, workspace, tmp_path):
    fight.save("Campaign", "Docks")
    workspace.export_file(tmp_path / "all")
    imported(workspace, tmp_path / "all")
    assert [preset.name for preset in workspace.library.presets.values() if preset.kind == "fight"] == [
        "Docks"
    ]


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state["roster"]["members"].append(state["roster"]["members"][0]),
        lambda state: state["sr4"]["result"].pop("steps"),
        lambda state: state["sr4"]["result"].pop("harms"),
        lambda state: state["sr4"].update(fighters=[]),
    ],
)
def test_a_fight_that_contradicts_itself_is_refused(fight, workspace, damage):
    links = workspace.library.links(None)
    document = json.loads(json.dumps(KIND.to_file(fight.value, links)))
    damage(document)
    with pytest.raises(InputError, match="wrong value"):
        KIND.read_document(document, links)


def test_roll_again_uses_the_fight_as_it_is_now(fight, workspace):
    entry = workspace.log.entry(0)
    fight.send(Next())
    workspace.load_entry(entry, roll=True)
    result = fight.fight.result
    assert (result.action.actor.name, result.action.targets[0].who.name, len(fight.value.roster)) == (
        "Wren",
        "Thug 1",
        3,
    )
    assert dict(result.action.targets[0].defence.terms) == {"wounds": -1, "defended": -1}


def test_the_oppositions_dice_can_be_kept_from_the_players(fight, workspace):
    attack, initiative = (workspace.log.entry(row).roll for row in (0, 1))
    assert [row.label for row in KIND.report(attack).rows] == ["Thug 1 resists"]
    assert KIND.view(attack, "chat_without_opposition").rows == ()
    assert KIND.view(attack, "chat") == KIND.report(attack)
    assert (
        "Thug" in KIND.report(initiative).text
        and "Thug" not in KIND.view(initiative, "chat_without_opposition").text
    )


def test_the_two_hundred_and_first_is_refused_and_nothing_changes(fight):
    before = fight.value
    with pytest.raises(InputError, match="at most 200"):
        fight.add(Join([NewCombatant("Rat", CombatantState(character=TARGET))] * 2, "opposition", size=99))
    assert fight.value == before
