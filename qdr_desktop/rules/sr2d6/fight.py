"""A fight between sheets: SR3's initiative, and who does what to whom."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.roster import Combatant, Roster
from qdr_desktop.rules.sr2d6.actions import Action
from qdr_desktop.rules.sr2d6.editing import change_row
from qdr_desktop.rules.sr2d6.fight_state import Fighter, Pick, SheetFight
from qdr_desktop.rules.sr2d6.rows import action_for
from qdr_desktop.rules.sr2d6.sheet import ListKind, Sheet
from qdr_desktop.rules.sr2d6.wounds import Wounds

_OFFERED: tuple[ListKind, ...] = ("weapons", "spells", "skills")


class Person(NamedTuple):
    """A combatant, with a sheet that bears their wounds. It is None if their preset has gone."""

    combatant: Combatant
    fighter: Fighter
    sheet: Sheet | None

    @property
    def id(self) -> int:
        return self.combatant.id

    @property
    def is_out(self) -> bool:
        return self.sheet is None or self.sheet.wounds.is_out

    def usable_sheet(self) -> Sheet:
        if self.sheet is None:
            message = _("The sheet of {name} is gone or cannot be read. Bring it back, or take them out.")
            raise InputError(message.format(name=self.combatant.name))
        return self.sheet

    def picks(self) -> dict[Pick, int]:
        """All that they can roll, each with its place in its list."""
        seen, picks = Counter[tuple[ListKind, str]](), {}
        for kind in _OFFERED:
            for index, row in enumerate(getattr(self.sheet, kind, ())):
                picks[kind, row.name, seen[kind, row.name]] = index
                seen[kind, row.name] += 1
        return picks

    @property
    def pick(self) -> Pick | None:
        picks, planned = self.picks(), self.fighter.plan.pick
        return planned if planned in picks else next(iter(picks), None)


class Planned(NamedTuple):
    action: Action
    target: Person | None


def _person(combatant: Combatant, fighter: Fighter, saved: Mapping[int, Sheet]) -> Person:
    sheet = fighter.sheet or saved.get(fighter.preset_id or 0)
    if sheet and fighter.wounds is not None:
        sheet = sheet.with_wounds(fighter.wounds)
    return Person(combatant, fighter, sheet)


def roll_initiative(sheet: Sheet, dice: Dice) -> tuple[int, list[int]]:
    """The score before wounds, and the faces. It is no test, so the house rule leaves it alone."""
    faces = [dice.roll(6) for _die in range(sheet.initiative_dice)]
    return sheet.attribute("reaction") + sum(faces), faces


def newcomers(state: SheetFight, ids: list[int], preset_id: int) -> dict[int, Fighter]:
    """Only a sheet that is added once shares its wounds. A squad and a second copy start unhurt."""
    taken = any(each.preset_id == preset_id and each.wounds is None for each in state.fighters.values())
    return dict.fromkeys(ids, Fighter(preset_id, wounds=Wounds() if taken or len(ids) > 1 else None))


def reset(state: SheetFight) -> SheetFight:
    """Wounds that are a saved sheet's stay."""
    fighters = {
        who: Fighter(each.preset_id, each.sheet, None if each.wounds is None else Wounds())
        for who, each in state.fighters.items()
    }
    return SheetFight(fighters, state.pass_cost)


class Encounter:
    """The fight as it stands. `saved` are the library's sheets, by their presets' ids."""

    def __init__(self, roster: Roster, state: SheetFight, saved: Mapping[int, Sheet]) -> None:
        self.state = state
        self.people = {
            each.id: _person(each, state.fighters.get(each.id, Fighter()), saved) for each in roster
        }

    def score_modifier(self, person: Person, pass_number: int) -> int:
        wounds = person.sheet.wounds.modifier if person.sheet else 0
        return wounds - self.state.pass_cost * (pass_number - 1)

    def score(self, person: Person, pass_number: int) -> int | None:
        rolled = person.fighter.initiative
        return None if rolled is None else rolled + self.score_modifier(person, pass_number)

    def ranks(self, pass_number: int) -> dict[int, Rank]:
        """All act in the first pass, and later those who are above 0. A tie goes to the higher Reaction."""
        ranks: dict[int, Rank] = {}
        for person in self.people.values():
            score = self.score(person, pass_number)
            if person.sheet and not person.is_out and score is not None and (pass_number == 1 or score > 0):
                ranks[person.id] = (score, person.sheet.attribute("reaction"), -person.id)
        return ranks

    def wounds_after_strike(self, person: Person) -> Wounds:
        """As they will be once the strike that waits is applied."""
        sheet, strike = person.usable_sheet(), self.state.strike
        if strike and strike.target == person.id:
            sheet = sheet.with_wounds(strike.outcome.target_after(sheet))
        return strike.outcome.roller_after(sheet) if strike and strike.actor == person.id else sheet.wounds

    def target_of(self, actor: Person) -> Person | None:
        """The one they chose, or else the first enemy who still stands."""
        others = [each for each in self.people.values() if each.id != actor.id]
        chosen, side = actor.fighter.plan.target, actor.combatant.side
        return min(others, key=lambda p: (p.id != chosen, p.combatant.side == side, p.is_out), default=None)

    def patient_of(self, actor: Person) -> Person:
        """The one they chose, or else the worst hurt of their side who is alive."""

        def need(person: Person) -> tuple[int, bool]:
            alive = person.sheet and person.sheet.standing != "dead"
            return (person.sheet.physical if person.sheet and alive else 0), person.id == actor.id

        friends = (each for each in self.people.values() if each.combatant.side == actor.combatant.side)
        return self.people.get(actor.fighter.plan.patient or 0) or max(friends, key=need)

    def planned(self, actor: Person) -> Planned:
        sheet, plan, name = actor.usable_sheet(), actor.fighter.plan, actor.combatant.name
        if actor.is_out:
            raise InputError(_("{name} is out of the fight.").format(name=name))
        if not (pick := actor.pick):
            raise InputError(_("The sheet of {name} has no weapon, spell or skill.").format(name=name))
        row = (pick[0], actor.picks()[pick])
        choices = {"force": plan.force, "level": plan.level} if pick[0] == "spells" else {}
        changes = change_row(sheet, row, situation=plan.situation, **{k: v for k, v in choices.items() if v})
        sheet = replace(sheet, defender_successes=plan.defender_successes, **changes)
        unaimed = action_for(sheet, row)
        if not unaimed.has_target:
            return Planned(unaimed, None)
        if not (target := self.patient_of(actor) if unaimed.heals else self.target_of(actor)):
            raise InputError(_("There is nobody to attack. Add an opponent."))
        return Planned(action_for(sheet, row, target.usable_sheet()), target)
