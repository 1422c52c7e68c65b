"""What the Fight tab's model needs of a game: its characters in the library, and its odds."""

from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from qdr_desktop.i18n import N_
from qdr_desktop.models.session.services import Services
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.fight.state import FightState, GameName

F = TypeVar("F", bound=Fight)


class GameEntry(NamedTuple):
    title: str
    model: str  # a `Game`, under qdr_desktop.models.tabs
    page: str  # a `GamePage`, under qdr_desktop.widgets


GAMES: dict[GameName, GameEntry] = {
    "sr4": GameEntry(N_("Shadowrun 4"), "fight.sr4:Sr4Game", "fight.sr4.page:Sr4Page"),
    "sr2d6": GameEntry(N_("Shadowrun 2D6"), "fight.sr2d6:SheetGame", "fight.sr2d6:SheetFightPage"),
}


class Game(Generic[F]):
    def __init__(self, services: Services) -> None:
        self.services, self.library = services, services.library

    def lent(self, state: FightState) -> Mapping[int, Any]:
        """The library's characters or sheets that are in this fight, as they are now."""
        raise NotImplementedError

    def open(self, state: FightState, lent: Mapping[int, Any]) -> F:
        raise NotImplementedError

    def with_settings(self, fight: F) -> F:
        """Takes in what another tab may have set for the whole table."""
        return fight

    def store(self, row_id: int, before: Any, after: Any, text: str) -> None:
        """Writes the engine's change to one of the `lent`, on top of what another window may have done."""
        raise NotImplementedError

    def newcomers(self) -> list[NewCombatant]:
        raise NotImplementedError

    def party(self) -> list[NewCombatant]:
        """Returns the combatants with whom a new fight starts."""
        return []

    def is_in(self, state: FightState, member: NewCombatant) -> bool:
        """Says whether that member of the party is in the fight."""
        return False

    def is_barred(self, fight: F) -> bool:
        """Whether the rules forbid what is set up until the next pass, so that Next is the next step."""
        return False

    def awaits_initiative(self, fight: F) -> bool:
        """Whether the fight has been opened, as by surprise, so that initiative is the next step."""
        return False

    def is_won(self, fight: F) -> bool:
        """Whether the runners have nobody left to attack, so that their care is the next step."""
        return False

    def work_out(self, fight: F) -> None:
        """Asks for the odds of what the actor is about to do. An InputError says why it cannot be done."""
