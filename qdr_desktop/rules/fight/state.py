"""A fight and its rolls as they are stored. The roster, the order and the map serve every game."""

import hashlib
from typing import Literal

import msgspec
from msgspec import Struct

from qdr_desktop.rules.fight.ground import Ground
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import Roster
from qdr_desktop.rules.fight.scores import Score
from qdr_desktop.rules.sr2d6.fight_state import SheetState, Strike
from qdr_desktop.rules.sr4.fight.actions.registry import AnyAction
from qdr_desktop.rules.sr4.fight.rolls.result import Result
from qdr_desktop.rules.sr4.fight.state import Sr4State

GameName = Literal["sr4", "sr2d6"]


class FightState(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """All that is stored of a fight.

    `actor` is somebody who acts out of turn. An `example` offers to make way for real combatants.
    """

    game: GameName = "sr4"
    roster: Roster = Roster()
    order: Order = Order()
    actor: int | None = None
    ground: Ground = Ground()
    example: bool = False
    sr4: Sr4State = Sr4State()
    sr2d6: SheetState = SheetState()


class FightOutcome(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Either `scores`, or one game's result. `actor` is None where all have rolled initiative."""

    actor: int | None = None
    scores: tuple[Score, ...] = ()
    sr4: Result[AnyAction] | None = None
    sr2d6: Strike | None = None

    @property
    def is_secret(self) -> bool:
        return self.sr4 is not None and self.sr4.action.is_secret

    @property
    def id(self) -> str:
        """Names a result for good, so that it is applied once. One of format 2 is named by its content."""
        result = self.sr4 or self.sr2d6
        return result.id if result and result.id else hashlib.sha256(msgspec.json.encode(self)).hexdigest()
