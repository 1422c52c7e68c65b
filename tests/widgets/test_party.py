"""The party's window, by key and mouse."""

import pytest
from msgspec.structs import replace

from qdr_desktop.models.session.preset_actions import PresetActions
from qdr_desktop.rules.fight.commands import Leave, Next
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition, Status
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.storage.exchange.formats.kit import contents_of, kit_of
from tests.support.characters import HEALER, MEDIC
from tests.support.common import shared
from tests.support.fight_hands import Table
from tests.support.fights import gunner

SLAB = replace(gunner(capacity=20), body=4, edge=2)


class Party:
    """Doc, Wisp and Slab, who are in the library and in the fight."""

    def __init__(self, player):
        self.player, self.table = player, Table(player)
        self.model, self.library = self.table.model, self.table.workspace.library
        people = {"Doc": MEDIC, "Wisp": HEALER, "Slab": SLAB}
        self.groups = {name: self.table.seat(name, each, in_library=True) for name, each in people.items()}

    def open(self, keys):
        self.player.activate()
        self.player.keys(keys)
        self.window = self.table.dialog()
        self.card = self.window.card
        return self.window

    def found(self):
        window = self.open("Ctrl+G")
        self.player.click(window.pages.tabBar(), window.pages.tabBar().tabRect(2).center())
        self.player.click(window.members.admit)
        self.player.keys("Escape")

    def condition(self, name):
        return self.library.contents(self.groups[name]).condition

    def wound(self, name, physical, stun=0):
        who = self.table.combatant(name).id
        self.model.send(commands.SetBoxes(who, "physical", physical))
        self.model.send(commands.SetBoxes(who, "stun", stun))

    def button(self, name, kind):
        return next(line for line in self.window.afterwards.lines if line.patient == name).buttons[kind]

    def roll_hits(self, *hits):
        for line, typed in zip(self.card.lines, hits, strict=False):
            self.player.type(line.roll.hits, str(typed))
        self.player.keys("Return")
        return self.card.headline.text()

    @property
    def verdicts(self):
        return [line.verdict.text() for line in self.card.lines if line.isVisible()]


@pytest.fixture
def party(player):
    return Party(player)


def test_a_new_fight_starts_with_the_party_and_add_keeps_it_apart(party, player):
    party.found()
    assert contents_of(kit_of(party.library.contents(party.groups["Doc"]))).in_party
    party.model.new_fight("sr4")
    assert party.table.names == ["Doc", "Wisp", "Slab"]
    party.model.send(Leave(party.table.combatant("Wisp").id))
    player.activate()
    player.keys("Ctrl+J")
    dialog = party.table.dialog()
    listed = [dialog.list.item(n).text() for n in range(5)]
    assert listed == ["The party", "Doc", "Wisp", "Slab", "Everybody else"]
    player.click(dialog.whole_party)
    assert party.table.names == ["Doc", "Slab", "Wisp"]


def test_everybody_rolls_outside_a_fight_and_a_secret_stays_out_of_the_chat(
    party, player, workspace, chat_server
):
    party.found()
    party.model.new_fight("sr2d6")
    workspace.chat.setup.use(chat_server.discord, "discord")
    window = party.open("Ctrl+G")
    # Untrained, each has 2 dice: 1 in 9 for 2 hits, and 1 − (8/9)³ for any of the three.
    assert party.verdicts == ["11\u00a0%"] * 3
    assert party.card.chances.figures["Somebody makes it"] == "30\u00a0%"
    player.click(window.test.form["secret"])
    assert party.roll_hits(0, 0, 0) == "Nobody makes it"
    player.click(window.test.form["secret"])
    assert party.roll_hits(2, 1, 0) == "1 of 3 makes it"
    assert party.verdicts == ["makes it", "fails", "fails"]
    player.qtbot.waitUntil(lambda: bool(chat_server.texts))
    (message,) = chat_server.texts
    assert "1 of 3 makes it" in message
    assert party.model.value.game == "sr2d6"


def test_sneaking_past_a_squad_leaves_the_order_alone(party, player):
    party.table.seat("Guard", Character(skills=(Skill("Perception", 2, "intuition"),)), "opposition", size=6)
    party.model.send(Next())
    before = party.model.value
    form = party.open("Ctrl+G").test.form
    player.choose(form["test"], "Infiltration")
    player.choose(form["against"], "Guard ×6")
    player.click(form["who/Doc"])
    assert form["their_test"].currentText() == "Perception"
    assert party.card.lines[2].roll.pool.placeholderText() == "10"
    party.roll_hits(2, 3, 2)
    assert party.verdicts == ["ties", "makes it", ""]
    assert party.model.value == before


def test_afterwards_from_first_aid_to_rest_and_back(party, player):
    party.found()
    party.wound("Slab", 7)
    party.model.new_fight("sr2d6")
    page = party.open("Ctrl+Shift+G").afterwards
    assert party.button("Slab", "first_aid").remark == "Doc"
    player.click(page.real_dice)
    player.click(party.button("Slab", "first_aid"))
    assert party.card.lines[0].roll.pool.placeholderText() == "11"
    assert party.roll_hits(6) == "3 boxes healed"
    assert party.button("Slab", "first_aid").remark == "had it"
    player.type(page.form["force"], "3")
    player.click(party.button("Slab", "heal"))
    assert party.roll_hits(4, 0) == "3 boxes healed"
    assert (party.condition("Slab").physical, party.condition("Wisp").stun) == (1, 2)
    player.type(party.card.lines[0].roll.hits, "1", "Return")
    assert (party.condition("Slab").physical, party.condition("Wisp").stun) == (3, 2)
    player.click(page.rests[True])
    party.roll_hits(5)
    assert party.condition("Wisp").stun == 0
    player.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (party.condition("Slab").physical, party.condition("Wisp").stun) == (4, 0)
    assert party.button("Slab", "heal").isEnabled()


def test_edge_after_the_roll_is_spent_once_and_heals_anew(party, player):
    party.wound("Slab", 7)
    page = party.open("Ctrl+Shift+G").afterwards
    player.click(page.real_dice)
    player.click(party.button("Slab", "first_aid"))
    party.roll_hits("5 5 2 2 2 2 2 2 2 2 2")
    assert party.condition("Slab").physical == 7
    entries = party.table.workspace.services.log.rowCount()
    player.qtbot.waitUntil(party.card.lines[0].roll.edge.isVisible)
    party.table.pick(party.card.lines[0].roll.edge, "Reroll")
    hits = int(party.card.lines[0].roll.hits.placeholderText())
    assert hits > 2
    assert (party.condition("Slab").physical, party.condition("Doc").edge_spent) == (7 - min(3, hits - 2), 1)
    assert party.table.workspace.services.log.rowCount() == entries


def test_chores_reach_the_fights_own_runners_too(party, player):
    party.table.seat("Hireling", SLAB)
    for name in ("Slab", "Hireling"):
        who = party.table.combatant(name).id
        for command in (
            commands.Reload(who, "gun", 3),
            commands.SetEdge(who, 0),
            commands.SetSustained(who, 1),
        ):
            party.model.send(command)
    for button in party.open("Ctrl+Shift+G").afterwards.chores.values():
        player.click(button)
        assert not button.isEnabled()
    for name in ("Slab", "Hireling"):
        condition = party.table.combatant(name).condition
        assert (condition.load_of("gun").rounds, condition.edge_spent, condition.statuses) == (20, 0, ())


def test_the_stabilised_stop_bleeding_in_the_next_fight_too(party, player):
    party.found()
    party.wound("Slab", 11)
    player.click(party.open("Ctrl+Shift+G").afterwards.real_dice)
    player.click(party.button("Slab", "stabilise"))
    assert party.roll_hits(2, 9) == "Stabilised"
    party.model.new_fight("sr4")
    while party.model.value.order.turn < 6:
        party.model.send(Next())
    assert party.condition("Slab").physical == 11


def test_first_aid_is_an_action_in_the_fight(party, player):
    party.wound("Slab", 7)
    table = party.table
    party.model.send(commands.Choose(table.combatant("Doc").id, ("first_aid", "")))
    assert table.pool == "7 + 6 medkit − 3 conditions = 10 dice"
    player.click(table.page.setup.own_options.fold.button)
    player.click(table.form["option/patient_struggles"])
    assert table.pool.endswith("− 2 struggling = 8 dice")
    table.roll_at_table(attack="4")
    assert (table.headline, party.condition("Slab").physical) == ("2 boxes healed", 7)
    player.click(table.view.apply_button)
    assert party.condition("Slab").physical == 5


def test_a_players_heal_works_on_the_pool_tab(party, player):
    party.wound("Wisp", 4)
    player.tab(1).model.load_source(Source("action", "spell/Heal"), party.groups["Wisp"])
    assert player.roll_with("5 5 5 2 2 2 2 2 2" + " 5" * 9) == "3 boxes healed"
    assert party.condition("Wisp").physical == 1


def test_a_won_fight_offers_the_page_for_afterwards(party, player):
    party.table.seat("Guard", Character(), "opposition")
    assert not party.table.view.order.afterwards.isVisible()
    party.wound("Guard", 10)
    player.click(party.table.view.order.afterwards)
    assert [line.patient for line in party.table.dialog().afterwards.lines] == ["Doc", "Wisp", "Slab"]


def test_the_saves_give_medkit_and_essence(workspace):
    folder = shared("samples/chummer-team")
    workspace.import_files([folder / "street_shaman.chum", folder / "dwarf_samurai.chum"])
    characters = (workspace.library.contents(group).character for group in workspace.library.groups)
    assert {(4, 0), (6, 5)} <= {(each.medkit, each.essence_lost) for each in characters if each}


@pytest.mark.parametrize("against", ["A threshold", "Guard ×6", "Watchman (library)"])
def test_the_logs_roll_again_repeats_the_test_as_it_was_set_up(party, player, against):
    party.table.seat("Guard", gunner(), "opposition", size=6)
    party.table.seat("Watchman", gunner(), "opposition", in_library=True)
    party.model.send(Leave(party.table.combatant("Watchman").id))
    window = party.open("Ctrl+G")
    player.choose(window.test.form["against"], against)
    window.model.set_test(test=Source("skill", "Infiltration"), modifier=2, left_out=("Wisp",), how_many=3)
    window.model.set_test(their_modifier=-1, threshold=3, secret=True)
    player.click(party.card.button)
    first = window.model.done.result
    window.model.set_test(test=Source("skill", "Perception"), modifier=0, left_out=(), against=None)
    player.keys("Escape")
    player.activate()
    party.model.show_entry(None)  # as after a restart
    log = party.table.workspace.log
    party.table.workspace.load_entry(log.entry(0), roll=True)
    again = window.model.done.result
    assert (log.rowCount(), window.isVisible(), again.action) == (2, True, first.action)
    assert again.id != first.id


def test_nobody_rests_while_a_runner_is_dying(party):
    party.wound("Doc", 2)
    party.wound("Slab", 11)
    party.open("Ctrl+Shift+G").model.set_up("day")
    party.window.model.roll()
    assert "dying: Slab" in party.window.model.error and party.condition("Doc").physical == 2


def test_a_duplicate_has_no_part_in_the_originals_spell(party):
    shared_spell = Condition(statuses=(Status("spell 0", "Armor", sustained=True, link="cast"),))
    party.library.change_contents(party.groups["Wisp"], "", lambda c: replace(c, condition=shared_spell))
    PresetActions(party.table.workspace).duplicate(party.library.groups[party.groups["Wisp"]])
    assert party.library.stored.group_named("Wisp (2)").contents.condition.statuses == ()
