"""Two whole turns from real saves: four runners against five gangers and their lieutenant."""

from qdr_desktop.rules.sr4.fight.actions.cast import DirectSpell
from qdr_desktop.rules.sr4.fight.actions.shoot import Shot
from qdr_desktop.rules.sr4.fight.actions.throw import GrenadeThrow
from tests.support.common import shared
from tests.support.fight_hands import Table

RUNNERS = ("Combat Mage", "Gunslinger Adept", "Street Samurai", "Troll Samurai")


def add(table, names, side, set_up=lambda dialog: None):
    table.player.click(table.view.add_button)
    dialog = table.dialog()
    for name in names:
        table.click_candidate(dialog, name)
    set_up(dialog)
    table.player.click(dialog.sides[side])
    table.player.activate()


def test_two_turns_with_a_grenade_and_a_manabolt(player, qtbot):
    workspace = player.window.workspace
    groups = len(workspace.library.groups)
    workspace.import_files(sorted(shared("samples/chummer").glob("*.chum")))
    qtbot.waitUntil(lambda: len(workspace.library.groups) == groups + 6, timeout=30_000)
    table = Table(player)
    human, troll = (name for _id, name in table.game.characters() if "Halloweeners" in name)

    def five_grunts(dialog):
        player.type(dialog.how_many, "5")
        player.click(dialog.extra.grunts)

    add(table, RUNNERS, "runners")
    add(table, [human], "opposition", five_grunts)
    add(table, [troll], "opposition", lambda dialog: player.choose(dialog.extra.leads, "Lieutenant"))
    assert table.names[4:] == [*(f"Halloweeners {n}" for n in range(1, 6)), "Lieutenant"]
    table.click_row("Combat Mage", on_score=True)
    player.keys("3", "0", "Return", "Space", "Return")
    player.choose(table.page.setup.gap.choice, "Logic")
    assert (table.acting, table.pool) == ("Combat Mage", "10 dice")
    boxes, kinds = 0, set()
    while table.model.value.order.turn < 3:
        if table.acting == "Troll Samurai" and GrenadeThrow not in kinds:
            player.choose(table.form["action"], "High-explosive")
            player.keys("Ctrl+M")
        player.keys("Ctrl+R")
        result = table.model.fight.result
        kinds.add(type(result.action))
        boxes += result.drain + sum(harm.boxes for harm in result.harms)
        player.keys("Ctrl+Return")
    assert kinds >= {DirectSpell, GrenadeThrow, Shot}
    marked = sum(track.filled for row in table.view.order.roster.rows for track in row.vitals.tracks)
    assert marked == boxes > 0


def play_a_turn(table):
    """With the mouse alone: any tick that saves work, and then the lit button. Returns the clicks."""
    view, turn, clicks = table.view, table.model.value.order.turn, 0
    while table.model.value.order.turn == turn and not table.model.fight.beaten and clicks < 99:
        ticks = (table.form[key] for key in ("together", "twice"))
        offered = [tick for tick in ticks if tick.isVisible() and not tick.isChecked()]
        stage = view.step.stage
        table.player.click(offered[0] if offered and stage == "roll" else view.step.buttons[stage])
        assert not table.model.error
        clicks += 1
    return clicks


def test_a_turn_of_four_runners_against_six_guards_and_a_lieutenant_takes_at_most_30_clicks(player, qtbot):
    workspace = player.window.workspace
    groups = len(workspace.library.groups)
    workspace.import_files(sorted(shared("samples/chummer").glob("*.chum")))
    qtbot.waitUntil(lambda: len(workspace.library.groups) == groups + 6, timeout=30_000)
    table = Table(player)

    def six_grunts(dialog):
        player.type(dialog.how_many, "6")
        player.click(dialog.extra.grunts)

    add(table, RUNNERS, "runners")
    add(table, ["Security guard"], "opposition", six_grunts)
    add(table, ["Soldier"], "opposition", lambda dialog: player.choose(dialog.extra.leads, "Lieutenant"))
    table.click_row("Combat Mage", double=True)
    player.keys("Ctrl+R")
    player.choose(table.page.setup.gap.choice, "Logic")
    player.click(table.view.order.next)
    assert 10 < play_a_turn(table) <= 30
