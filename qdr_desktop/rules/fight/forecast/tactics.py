"""What the forecast needs of a game: what a combatant does with their action, and who is down."""

from typing import Any, Generic, TypeVar

from qdr_desktop.rules.fight.commands import Command
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.state import FightOutcome

F = TypeVar("F", bound=Fight)
LEAST_BOXES = 0.01  # an attack from which less is to be expected counts as useless


class Tactics(Generic[F]):
    """How one game's combatants act in a forecast.

    `start` is the fight as the forecast takes it over. `left_out` says what cannot be played, and why.
    """

    def __init__(self, start: F) -> None:
        self.start = start
        self.left_out: list[str] = []

    def takes_part(self, who: int) -> bool:
        """Whether a side must lose this one too, to have lost."""
        return True

    def is_down(self, fight: F, who: int) -> bool:
        """Unconscious, dying or destroyed."""
        raise NotImplementedError

    def is_dying(self, fight: F, who: int) -> bool:
        """Dying, dead or destroyed."""
        raise NotImplementedError

    def tie_key(self, rank: Rank) -> Rank:
        """The part of a rank that the rules decide. Among equals, chance does."""
        return rank

    def target_of(self, fight: F, who: int) -> int | None:
        """The one whom they last chose."""
        raise NotImplementedError

    def set_up(self, fight: F, who: int, target: int) -> list[Command] | None:
        """The commands that make their next roll ready. None if they do nothing more in this pass."""
        raise NotImplementedError

    def boxes_dealt(self, outcome: FightOutcome) -> int:
        raise NotImplementedError

    def copy_of(self, fight: F, who: int) -> Any | None:
        """The source for `Join` of one more like this member of a squad. None for its lieutenant."""
        raise NotImplementedError
