"""How Shadowrun 2D6 combatants fight in a forecast: each takes the attack with the most boxes to expect."""

from collections.abc import Iterator

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.commands import Command
from qdr_desktop.rules.fight.forecast.tactics import LEAST_BOXES, Tactics
from qdr_desktop.rules.fight.ground import Ground
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.state import FightOutcome
from qdr_desktop.rules.sr2d6 import fight_planning
from qdr_desktop.rules.sr2d6.codes import BOXES
from qdr_desktop.rules.sr2d6.fight import SheetFight, SheetRank
from qdr_desktop.rules.sr2d6.fight_combatant import SheetCombatant
from qdr_desktop.rules.sr2d6.fight_commands import Declare
from qdr_desktop.rules.sr2d6.fight_state import Pick, Plan, SheetCombatantState
from qdr_desktop.rules.sr2d6.odds import wound_odds
from qdr_desktop.rules.sr2d6.sheet import Sheet


def _prepared(fight: SheetFight) -> SheetFight:
    """Returns the fight to forecast.

    A waiting result counts. What was set up for the next roll does not, but for its target.
    """
    fight = fight.applied().changed(actor=None, ground=Ground())
    states = fight.own.combatants.items()
    return fight.with_own(
        combatants={who: replace(each, plan=Plan(target=each.plan.target)) for who, each in states}
    )


class SheetTactics(Tactics[SheetFight]):
    """Attacks are ranked once for each pair of sheets, as they stood at the start."""

    def __init__(self, fight: SheetFight) -> None:
        super().__init__(_prepared(fight))
        self._best: dict[tuple[Sheet | None, Sheet | None], Pick | None] = {}
        self._picks: dict[tuple[int, int], Pick | None] = {}
        everyone = self.start.combatants.values()
        for each in everyone:
            enemy = next(
                (other for other in everyone if other.entry.side != each.entry.side and other.sheet), None
            )
            if each.sheet is None:
                self.left_out.append(_("The sheet of {name} is gone.").format(name=each.entry.name))
            elif enemy and not each.is_out and not any(self._attacks(each, enemy)):
                self.left_out.append(
                    _("{name} has nothing to attack with, and does nothing.").format(name=each.entry.name)
                )

    def _attacks(self, actor: SheetCombatant, target: SheetCombatant) -> Iterator[tuple[float, Pick]]:
        """Yields each attack with the boxes to expect. An area spell is cast at the one target."""
        for pick in actor.picks():
            planning = actor._replace(state=replace(actor.state, plan=Plan(pick, target.id)))
            try:
                action = fight_planning.planned(planning, {actor.id: planning, target.id: target}).action
            except InputError:
                continue
            if action.harm:
                chances = wound_odds(action)
                yield sum(chances[level] * boxes for level, boxes in BOXES.items()), pick

    def _pick(self, who: int, target_id: int) -> Pick | None:
        if (who, target_id) not in self._picks:
            actor, target = self.start.combatants[who], self.start.combatants[target_id]
            if (sheets := (actor.sheet, target.sheet)) not in self._best:
                boxes, pick = max(self._attacks(actor, target), key=lambda each: each[0], default=(0.0, None))
                self._best[sheets] = pick if boxes >= LEAST_BOXES else None
            self._picks[who, target_id] = self._best[sheets]
        return self._picks[who, target_id]

    def is_down(self, fight: SheetFight, who: int) -> bool:
        return fight.is_out(who)

    def is_dying(self, fight: SheetFight, who: int) -> bool:
        sheet = fight.combatants[who].sheet
        return sheet is not None and sheet.standing in ("dying", "dead")

    def tie_key(self, rank: Rank) -> Rank:
        return SheetRank(*rank)._replace(joined_early=0)

    def target_of(self, fight: SheetFight, who: int) -> int | None:
        return fight.combatants[who].state.plan.target

    def set_up(self, fight: SheetFight, who: int, target: int) -> list[Command] | None:
        pick, plan = self._pick(who, target), fight.combatants[who].state.plan
        if pick is None:
            return None
        return (
            [] if (plan.pick, plan.target) == (pick, target) else [Declare({"pick": pick, "target": target})]
        )

    def boxes_dealt(self, outcome: FightOutcome) -> int:
        level = outcome.sr2d6.outcome.level if outcome.sr2d6 else None
        return BOXES[level] if level else 0

    def copy_of(self, fight: SheetFight, who: int) -> SheetCombatantState:
        state = fight.combatants[who].state
        return SheetCombatantState(state.preset_id, state.sheet)
