import random
import statistics
import time

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight.commands import Apply, Next, Roll, RollInitiative
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.sr4.characters import templates
from qdr_desktop.rules.sr4.fight.actions.registry import chosen
from qdr_desktop.rules.sr4.fight.commands import Reload
from tests.benchmarks.timing import show
from tests.support.fights import empty, join

ATTACKS_A_SECOND = 6000


def _four_against_six():
    fight = empty()
    for make in (templates.samurai, templates.magician, templates.soldier, templates.samurai):
        fight = join(fight, "Runner", make(), "runners")
    return join(fight, "Guard", templates.guard(), size=6)


def _attacks_to_the_end(fight, dice):
    attacks = 0
    fight, _events = step(fight, RollInitiative(), dice)
    while not fight.beaten:
        if fight.action_is_over:
            fight, _events = step(fight, Next(), dice)
            continue
        try:
            fight, _events = step(fight, Roll(), dice)
        except InputError:  # the gun is empty
            fight, _events = step(fight, Reload(fight.actor_id, chosen(fight.actor).key[1]), dice)
        else:
            fight, _events = step(fight, Apply(), dice)
            attacks += 1
    return attacks


def measure():
    """whole fights of 4 against 6 with no window, initiative included; the median of 5 runs of 100"""
    fight, generator, rates = _four_against_six(), random.Random(1), []
    for _ in range(5):
        start = time.process_time()
        attacks = sum(_attacks_to_the_end(fight, Dice(generator)) for _ in range(100))
        rates.append(attacks / (time.process_time() - start))
    rate = statistics.median(rates)
    show("attacks a second, against 6,000", rate / ATTACKS_A_SECOND, f"{rate:,.0f}")
