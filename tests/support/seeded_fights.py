"""Plays the seeded scripts on the engine. After a rule is corrected, run this module to record them again."""

import json
import random
from contextlib import suppress

import msgspec

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.rules.fight import commands
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.fight.view import view
from qdr_desktop.rules.sr2d6.fight import SheetFight
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.fight import commands as sr4
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState
from qdr_desktop.rules.sr4.fight.fight import SquadOptions, Sr4Fight
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides, key_of
from qdr_desktop.rules.sr4.fight.rolls.steps import edge_uses
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from tests.support.common import ROOT
from tests.support.seeded_scripts import line, script

RECORDING = ROOT / "tests/data/seeded-fights.json"
_PLAIN = {
    "initiative": commands.RollInitiative(),
    "roll": commands.Roll(),
    "apply": commands.Apply(),
    "discard": commands.Discard(),
    "next": commands.Next(),
    "map": commands.UseMap(True),
    "old_rules": sr4.ChangeRules(Rulebook(old=True)),
}
_WITH_ARGUMENTS = {
    "stance": sr4.SetStance,
    "light": sr4.SetLight,
    "ammunition": sr4.ChangeAmmunition,
    "out_of_turn": commands.ChooseActor,
    "full_defence": lambda who: sr4.FullDefence(who, True),
}


class _PlanFor(commands.Change, frozen=True):
    who: int
    plan: dict

    def applied(self, fight):
        return fight.planning(self.who, **self.plan | {"pick": tuple(self.plan["pick"])})


def _edge(fight, choice):
    rolls = fight.result.steps if fight.result else ()
    spenders = (
        each for each in rolls if each.who.id > 0 and fight.edge_left(fight.combatants[each.who.id]) > 0
    )
    uses = [(each.key, use) for each in spenders for use in edge_uses(each)]
    return sr4.EdgeOnRoll(*uses[choice % len(uses)]) if uses else None


def _command(fight, sources, what, *arguments):
    if what == "join":
        name, side, size, rating = arguments
        return commands.Join([NewCombatant(name, sources[name])], side, size, options=SquadOptions(rating))
    if what == "plan" and isinstance(fight, SheetFight):
        return _PlanFor(*arguments)
    if what == "plan":
        plan = dict(arguments[1])
        plan |= {"action": tuple(plan.pop("choice")), "tactics": tuple(plan["tactics"])}
        return sr4.Declare(arguments[0], plan)
    if what == "edge_first":
        return None if fight.result else sr4.PrepareRolls(Overrides(edge_first=(key_of(*arguments),)))
    if what == "edge":
        return _edge(fight, *arguments)
    return _PLAIN[what] if what in _PLAIN else _WITH_ARGUMENTS[what](*arguments)


def play(seed, casts):
    """A line for each step that may draw dice or mark boxes."""
    game, steps = script(seed, casts)
    if game == "sr4":
        fight = Sr4Fight.of(FightState())
        sources = {
            name: CombatantState(character=msgspec.convert(each, Character))
            for name, each in casts[game].items()
        }
    else:
        sources = {name: number for number, name in enumerate(casts[game], 1)}
        sheets = {sources[name]: msgspec.convert(each, Sheet) for name, each in casts[game].items()}
        fight = SheetFight(state=FightState(game=game), library=sheets)
    generator, lines = random.Random(seed), []
    for each in steps:
        dice = Dice(generator)
        with suppress(InputError):
            if command := _command(fight, sources, *each):
                fight, _events = step(fight, command, dice)
        if each[0] in ("initiative", "roll", "edge", "apply", "next"):
            rows = [(row.entry.id, [track.filled for track in row.vitals.tracks]) for row in view(fight).rows]
            lines.append(line(dice.drawn, rows))
    return lines


def recording():
    return json.loads(RECORDING.read_text(encoding="utf-8"))


if __name__ == "__main__":
    recorded = recording()
    recorded["fights"] = {seed: play(int(seed), recorded["casts"]) for seed in recorded["fights"]}
    RECORDING.write_text(json.dumps(recorded, indent=0), encoding="utf-8")
