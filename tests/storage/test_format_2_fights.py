"""A library and an export that version 2 wrote, with fights in mid-pass, drafts, a picture and a long log.

In "Docks", the Lieutenant's 4 boxes wait for the prone Samurai, who has fired a burst of stick-n-shock at
Guard 1. The Magician sustains a spell.
"""

import re

import pytest

from qdr_desktop.rules.fight.commands import Apply
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.pools.setup import TableRules
from qdr_desktop.storage.kinds.kind_fight import KIND
from qdr_desktop.storage.log.log import Log


@pytest.fixture(params=["library", "export"])
def old(request, open_rich):
    return open_rich(2, request.param, "Docks")


def loaded(workspace, name):
    workspace.load(next(each for each in workspace.library.presets.values() if each.name == name))
    return workspace.tab("fight")


def condition(workspace, name):
    return workspace.library.contents(workspace.library.stored.group_named(name).id).condition


def test_every_preset_opens(old):
    assert [each.name for each in old.library.presets.values() if each.readable_state is None] == []
    assert loaded(old, "Sheets").fight.waiting.sr2d6
    assert old.library.stored.pictures.get(loaded(old, "Docks").value.ground.scene.picture.hash)


def test_a_fight_keeps_its_rounds_and_spells_until_it_is_resumed(old):
    model = loaded(old, "Docks")
    samurai, magician, guard = (model.fight.combatants[who] for who in (1, 2, 3))
    gun = arms.loaded_weapon(samurai, "Ingram Smartgun X")
    assert (gun.rounds_loaded, gun.ammunition, magician.condition.sustained) == (
        gun.capacity - 3,
        "stick_n_shock",
        1,
    )
    assert (len(guard.tracks), any(note.startswith("shocked") for note in guard.notes())) == (1, True)
    assert (condition(old, "Samurai"), condition(old, "Magician")) == (Condition(), Condition())
    assert model.fight.result.step("defence", 1).size == 4  # as it was rolled, with −2 for being prone
    model.send(Apply())
    assert (condition(old, "Samurai").physical, condition(old, "Magician").sustained) == (4, 1)
    assert condition(old, "Samurai").load_of(gun.id).rounds == gun.capacity - 3


@pytest.mark.parametrize("old", ["library"], indirect=True)
def test_every_log_entry_shows_its_result(old):
    entries = list(Log(old.store.database).oldest_first())
    fights = [entry for entry in entries if entry.kind == "fight"]
    kinds = {
        entry.roll.outcome.sr4.action.__struct_config__.tag for entry in fights if entry.roll.outcome.sr4
    }
    assert len(entries) == 81 and all(entry.roll for entry in entries) and len(kinds) == 8
    for entry in fights:
        if entry.roll.outcome.sr4:
            report = KIND.report(entry.roll)
            assert entry.headline in report.headline
            assert len(report.rows) == len(re.findall(r"\[\d", entry.text))
    assert old.services.table_rules == TableRules("starting_pool", reroll_clears_glitch=True)
