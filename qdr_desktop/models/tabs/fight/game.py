"""The seam between the Fight tab and a game's rules."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from qdr_desktop.dice import Dice
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.scores import Score
from qdr_desktop.storage.kinds.kind_fight import Fight, FightOutcome

if TYPE_CHECKING:
    from qdr_desktop.models.tabs.fight.tab import FightModel


class Track(NamedTuple):
    """`filled` may pass `boxes`, for overflow. `coming` boxes wait for Apply."""

    filled: int
    boxes: int
    stun: bool = False
    coming: int = 0


class Vitals(NamedTuple):
    """What a row of the roster shows beside the name. `notes` are single words, such as "prone"."""

    score: int | None
    tracks: tuple[Track, ...] = ()
    notes: tuple[str, ...] = ()
    out: bool = False
    edge: int = 0
    edge_left: int = 0

    @property
    def is_worn(self) -> bool:
        return self.edge_left < self.edge or any(track.filled for track in self.tracks)


class Candidate(NamedTuple):
    """Somebody who can be added. `source` is the game's own, and comes back to `enlist`."""

    name: str
    source: Any
    remark: str = ""


class Game:
    """A game's part of the model. The tab owns the roster and the order, and calls these.

    All that changes something is called inside `FightModel.step`: it edits the game's field of the
    fight with `model.change`, or the library, and the whole is one step to undo.
    """

    def __init__(self, model: "FightModel") -> None:
        self.model = model

    def ranks(self, pass_number: int) -> Mapping[int, Rank]:
        """All who have an action in that pass. The highest rank is first."""
        raise NotImplementedError

    def vitals(self) -> Mapping[int, Vitals]:
        """For each of the roster, by id."""
        raise NotImplementedError

    def candidates(self) -> list[Candidate]:
        raise NotImplementedError

    def enlist(self, ids: list[int], source: Any, options: Any) -> None:
        """They are in the roster already. `options` come from the game's part of the dialog."""
        raise NotImplementedError

    def forget_leavers(self) -> None:
        """Somebody has just left the roster."""
        raise NotImplementedError

    def reset(self) -> None:
        """As before the first shot."""
        raise NotImplementedError

    def roll_initiative(self, ids: list[int], dice: Dice) -> list[Score]:
        """For those of them who can act."""
        raise NotImplementedError

    def set_score(self, who: int, score: int | None) -> None:
        raise NotImplementedError

    def end_action(self, who: int) -> None:
        """Next was pressed after this combatant's action."""

    def start_pass(self) -> None:
        """A pass begins."""

    def end_turn(self) -> None:
        """Clears the scores, and lets time pass."""
        raise NotImplementedError

    def clear_scores(self) -> None:
        """Initiative is rolled again for the same turn."""
        for who in self.model.value.roster.ids:
            self.set_score(who, None)

    @property
    def target(self) -> int | None:
        """Of `model.actor`."""
        raise NotImplementedError

    def aim_at(self, who: int) -> None:
        raise NotImplementedError

    def work_out(self) -> None:
        """Asks for the odds of what `model.actor` is about to do. An InputError says why it cannot be."""

    def roll(self) -> None:
        """Rolls that with `model.throw`, keeps the result in the fight, and calls `model.log`."""
        raise NotImplementedError

    @property
    def waiting(self) -> FightOutcome | None:
        """The result that waits for Apply."""
        raise NotImplementedError

    @property
    def action_is_over(self) -> bool:
        """Whether the actor has nothing left to do, so that Next is what the tab offers."""
        return False

    def apply(self) -> None:
        """Does nothing if no result waits."""
        raise NotImplementedError

    def discard(self) -> None:
        raise NotImplementedError

    def concerned(self, outcome: FightOutcome) -> set[int | None]:
        """Whom the log must keep to roll it again."""
        return {outcome.actor, self.target}

    def trimmed(self, fight: Fight) -> Fight:
        """For the log: with no result, and nothing of those who are not in this roster."""
        raise NotImplementedError

    def restored(self, present: Fight, logged: Fight, actor: int) -> Fight:
        """The fight as it stands, with the actor set up as for a roll in the log."""
        return present
