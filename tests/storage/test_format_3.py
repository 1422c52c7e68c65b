"""A library and an export that version 3 wrote, with a party, spirits, drones, the Matrix and healing.

In "Server room", three guards' shots wait for Slab, of which one does a box of Stun. Wren is jumped into
the Doberman, Ash sustains Armor, and Lantern is two hits into a node.
"""

import pytest

from qdr_desktop.rules.fight.commands import Apply
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.log.log import Log
from tests.support.common import preset_named


@pytest.fixture(params=["library", "export"])
def old(request, open_rich):
    return open_rich(3, request.param, "Server room")


def contents(workspace, name):
    return workspace.library.contents(workspace.library.stored.group_named(name).id)


def test_the_characters_are_as_they_were_left(old):
    wren, ash, lantern, slab = (contents(old, name) for name in ("Wren", "Ash", "Lantern", "Slab"))
    assert all(each.in_party for each in (wren, ash, lantern, slab))
    assert (wren.condition.companion("dog").control, wren.condition.statuses[0].name) == ("jumped", "Jazz")
    assert (ash.condition.sustained, ash.condition.spirits[0].services) == (1, 3)
    assert dict(lantern.condition.statuses[0].figures)["hits"] == 2
    assert (slab.condition.care.rest_dice, slab.character.modifiers[-1].name) == (3, "lucky charm")


def test_the_fight_goes_on(old):
    assert [each.name for each in old.library.presets.values() if each.readable_state is None] == []
    old.load(preset_named(old, "Server room"))
    model = old.tab("fight")
    combatants = model.fight.combatants.values()
    assert {each.state.kind for each in combatants} == {"person", "grunt", "spirit", "vehicle", "ic"}
    assert not any(each.missing for each in combatants)
    assert [each.name for each in model.fight.roster if each.hidden] == ["Spirit of Air"]
    model.send(Apply())
    assert contents(old, "Slab").condition.stun == 1 + 1


@pytest.mark.parametrize("old", ["library"], indirect=True)
def test_every_log_entry_shows_its_result(old):
    entries = list(Log(old.store.database).oldest_first())
    assert len(entries) == 43
    for entry in entries:
        assert kind_named(entry.kind).report(entry.roll).headline
