"""What the engine reports of a step, for whoever logs, posts or counts."""

from msgspec import Struct

from qdr_desktop.rules.fight.state import FightOutcome


class InitiativeRolled(Struct, frozen=True):
    """Without `for_all`, it is the roll of newcomers, or one that Edge has changed."""

    outcome: FightOutcome
    for_all: bool = True


class Rolled(Struct, frozen=True):
    """A result now waits. It may have taken the place of another, which was `dropped`."""

    outcome: FightOutcome
    dropped: FightOutcome | None = None


class Amended(Struct, frozen=True):
    """The waiting result has changed, as by Edge."""

    outcome: FightOutcome
    earlier: FightOutcome


class Applied(Struct, frozen=True):
    """A result was applied. With `again`, the library had it already, and was left as it was."""

    outcome: FightOutcome
    again: bool = False


class Discarded(Struct, frozen=True):
    outcome: FightOutcome


Event = InitiativeRolled | Rolled | Amended | Applied | Discarded
