from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from qdr_desktop.rules.fight.commands import Join, RollInitiative
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.sr4.characters.catalogue import new_weapon
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import new_skill
from qdr_desktop.rules.sr4.characters.templates import soldier
from qdr_desktop.rules.sr4.fight.advice import best_attacks
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.rolls import odds
from tests.benchmarks.responsiveness import retype_last_digit, timed
from tests.benchmarks.timing import median_time, ms, open_window, scratch_folder, settle, show

BEST_ATTACK = 0.1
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
            timed(window, f"{what}: Roll or Apply", lambda _: QTest.keyClick(view, Qt.Key.Key_Return), 10)
            timed(window, f"{what}: Next", lambda _: view.next(), 10)
