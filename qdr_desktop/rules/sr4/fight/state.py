"""What an SR4 fight stores, beside the roster and the order."""

from msgspec import field

from qdr_desktop.rules.sr4.fight.actions.registry import AnyAction
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState, Squad
from qdr_desktop.rules.sr4.fight.plan import Light
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides, Record
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook


class Sr4State(Record, frozen=True):
    """What only a Shadowrun 4 fight stores. `overrides` are for the next roll. A `result` waits for Apply."""

    combatants: dict[int, CombatantState] = field(default_factory=dict, name="fighters")
    squads: dict[int, Squad] = field(default_factory=dict)
    light: tuple[Light, ...] = ()
    rulebook: Rulebook = Rulebook()
    overrides: Overrides = Overrides()
    result: Result[AnyAction] | None = None

    def __post_init__(self) -> None:
        if self.result and not self.result.is_whole:
            raise ValueError("The result does not belong to its action")
