import statistics

from qdr_desktop.rules.fight.commands import ChooseActor, Join, RollInitiative, UseMap
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.sr4.characters.catalogue import new_weapon
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import new_skill
from qdr_desktop.rules.sr4.characters.templates import guard, soldier
from qdr_desktop.rules.sr4.fight.actions.throw import GrenadeThrow
from qdr_desktop.rules.sr4.fight.advice import best_attacks
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.commands import Choose, SetOption
from qdr_desktop.rules.sr4.fight.rolls import odds
from qdr_desktop.rules.sr4.fight.volleys import TOGETHER
from tests.benchmarks.responsiveness import retype_last_digit, timed
from tests.benchmarks.timing import FRAME, median_time, ms, open_window, scratch_folder, settle, show

BEST_ATTACK = GRENADE = 0.1
ARSENAL = (
    "Ares Alpha",
    "Ingram Smartgun X",
    "HK-227X",
    "Ares Predator IV",
    "Colt America L36",
    "Katana",
    "Knife",
)


def _fill(model, size):
    """One with 30 dice and seven weapons, against a squad."""
    skills = tuple(new_skill(name, 15) for name in ("Automatics", "Pistols", "Blades", "Throwing Weapons"))
    hero = Character(agility=15, reaction=20, skills=skills, weapons=tuple(map(new_weapon, ARSENAL)))
    model.add(Join([NewCombatant("Hero", CombatantState(character=hero))], "runners", alone=True))
    model.add(
        Join([NewCombatant("Soldier", CombatantState(character=soldier()))], "opposition", size=size - 1)
    )
    model.send(RollInitiative())


def _best_attack(window):
    def rank(_number):
        odds.hits_of.cache_clear()
        odds.margin.cache_clear()
        menu = window.view().page.setup.best.menu()
        menu.popup(window.pos())
        settle(window)
        menu.close()

    seconds, options = (
        median_time(rank, 9),
        len(best_attacks(fight := window.view().model.fight, fight.actor)),
    )
    show(f"Best attack of {options}, against 100 ms", seconds / BEST_ATTACK, ms(seconds))


def _roll_and_apply(window, what, limit=FRAME, repeats=9):
    """Each is timed by itself, and undone, so that every repeat meets the same fight."""
    model, times = window.view().model, {"Roll": [], "Apply": []}
    for _repeat in range(repeats):
        for name, act in (("Roll", window.view().roll), ("Apply", window.view().apply)):
            times[name].append(median_time(lambda _, act=act: (act(), settle(window)), 1))
            assert bool(model.fight.waiting) == (name == "Roll")
        window.workspace.history.undo()
        window.workspace.history.undo()
        settle(window)
    for name, seconds in times.items():
        show(f"{what}: {name}", statistics.median(seconds) / limit, ms(statistics.median(seconds)))


def _squad_of_six(window):
    model = window.view().model
    _fill(model, 24)
    model.add(Join([NewCombatant("Guard", CombatantState(character=guard()))], "opposition", size=6))
    first = model.value.roster.ids[-6]
    model.send(ChooseActor(first))
    model.send(SetOption(first, TOGETHER.key, 1))
    assert window.view().roll_button.text() == "Roll 6 attacks"
    _roll_and_apply(window, "30 combatants: a squad of six")


def _grenade(window):
    """On the map, where all 200 are looked at."""
    model = window.view().model
    _fill(model, 200)
    model.send(UseMap(True))
    model.send(Choose(model.fight.actor_id, ("grenade", "high_explosive")))
    assert isinstance(model.game.action, GrenadeThrow)
    settle(window)
    _roll_and_apply(window, "a grenade among 200, against 100 ms", GRENADE, 5)


def measure():
    """the Fight tab with 30 dice, from the event to the repaint with new odds, in frames of 1/60 s"""
    with scratch_folder() as folder, open_window(folder) as window:
        window.workspace.set_look(animation=False)
        window.go_to("fight")
        view = window.view()
        for size in (30, 200):
            _fill(view.model, size)
            settle(window)
            assert view.model.game.action.pool.size >= 30
            what, form = f"{size} combatants", view.page.form
            timed(
                window, f"{what}: a keystroke in the modifier", retype_last_digit(form["modifier"], "120"), 30
            )
            timed(window, f"{what}: a tick", lambda _, form=form: form["target/good_cover"].click(), 30)
            timed(window, f"{what}: another target", lambda _: view.model.step_target(1), 30)
            if size == 30:
                _best_attack(window)
            _roll_and_apply(window, what)
            timed(window, f"{what}: Next", lambda _: view.next(), 10)
        _squad_of_six(window)
        _grenade(window)
