"""Playing a turn of a small Shadowrun 4 fight through the engine."""

from qdr_desktop.dice import TypedDice
from qdr_desktop.rules.fight.commands import Apply, Roll, RollInitiative, TypeScore
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides
from tests.support.fights import sent


def begun(fight):
    """They act in the order of their ids."""
    return sent(fight, *(TypeScore(who, 30 - who) for who in fight.roster.ids), RollInitiative())


def chosen(fight, sort, item="", **options):
    who = fight.actor_id
    settings = (commands.SetOption(who, key, value) for key, value in options.items())
    return sent(fight, commands.Choose(who, (sort, item)), *settings)


def rolled(fight, hits=None):
    return sent(fight, commands.PrepareRolls(Overrides(hits=hits or {})), Roll(), dice=TypedDice([]))


def done(fight, sort, item="", hits=None, **options):
    return sent(rolled(chosen(fight, sort, item, **options), hits), Apply())
