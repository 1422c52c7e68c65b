"""What can be done to a fight of any game. A command is data, which `engine.step` carries out.

A game's own commands are subclasses of `Change` and `Amend`.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.i18n import N_
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import NewCombatant, Side
from qdr_desktop.rules.scene.scene import Scene

F = TypeVar("F", bound=Fight)


class Command(Struct, frozen=True):
    """`title` names it in the undo menu. One without a title is no step to undo."""

    title: ClassVar[str] = ""


class Join(Command, frozen=True):
    """Adds `size` of each. With `alone`, all who are there make way. In a turn, they roll initiative."""

    title = N_("Add to the fight")
    newcomers: Sequence[NewCombatant]
    side: Side
    size: int = 1
    squad: int | None = None
    options: Any = None
    alone: bool = False
    hidden: bool = False


class RollInitiative(Command, frozen=True):
    """Starts the next turn; but if nothing has happened in this one, it is rolled again."""

    title = N_("Roll initiative")


class Next(Command, frozen=True):
    """Applies a result that waits, and goes to the next action, pass or turn.

    After an action out of turn, it only goes back to whoever was interrupted. A result that ends the fight
    is only applied. With `past_idle`, it passes over those whom the rules leave nothing to do.
    """

    past_idle: bool = False

    title = N_("Next")


class Roll(Command, frozen=True):
    """Rolls the actor's action. The result waits for `Apply` under this id."""

    title = N_("Roll")
    result_id: str = ""


class Apply(Command, frozen=True):
    title = N_("Apply")


class Discard(Command, frozen=True):
    title = N_("Discard the result")


class Change(Command, Generic[F], frozen=True):
    """A command that rolls nothing, and says itself what it changes."""

    def applied(self, fight: F) -> F:
        raise NotImplementedError


class Amend(Command, Generic[F], frozen=True):
    """A command that changes the waiting result, and may draw more dice for it."""

    def applied(self, fight: F, dice: Dice) -> F:
        raise NotImplementedError


class AmendInitiative(Command, Generic[F], frozen=True):
    """A command that changes one combatant's initiative roll with more dice."""

    who: int

    def applied(self, fight: F, dice: Dice) -> F:
        raise NotImplementedError


class Leave(Change[Fight], frozen=True):
    title = N_("Leave the fight")
    who: int

    def applied(self, fight: Fight) -> Fight:
        roster, order = fight.roster.without(self.who), fight.order.without(self.who)
        return fight.changed(roster=roster, order=order).without_leavers()


class Reset(Change[Fight], frozen=True):
    title = N_("Reset the fight")

    def applied(self, fight: Fight) -> Fight:
        return fight.changed(order=Order(), actor=None).reset()


class Rename(Change[Fight], frozen=True):
    title = N_("Rename")
    who: int
    name: str

    def applied(self, fight: Fight) -> Fight:
        name = self.name.strip()
        return fight.changed(roster=fight.roster.changed(self.who, name=name)) if name else fight


class ChangeSide(Change[Fight], frozen=True):
    title = N_("Change sides")
    who: int
    side: Side

    def applied(self, fight: Fight) -> Fight:
        return fight.changed(roster=fight.roster.changed(self.who, side=self.side))


class Hide(Change[Fight], frozen=True):
    """Keeps combatants out of the players' window and the chat, or lets them be seen again."""

    title = N_("Hide or show")
    who: Sequence[int]
    hidden: bool

    def applied(self, fight: Fight) -> Fight:
        return fight.changed(roster=fight.roster.hiding(self.who, hidden=self.hidden))


class ChooseActor(Change[Fight], frozen=True):
    """Lets somebody act out of turn."""

    who: int

    def applied(self, fight: Fight) -> Fight:
        return fight.changed(actor=None if self.who == fight.acting else self.who)


class AimAt(Change[Fight], frozen=True):
    who: int

    def applied(self, fight: Fight) -> Fight:
        return fight.aimed_at(self.who)


class TypeScore(Change[Fight], frozen=True):
    title = N_("Type an initiative score")
    who: int
    score: int | None

    def applied(self, fight: Fight) -> Fight:
        return fight.with_score(self.who, self.score)


class UseMap(Change[Fight], frozen=True):
    title = N_("Show or put away the map")
    in_use: bool

    def applied(self, fight: Fight) -> Fight:
        return fight.changed(ground=replace(fight.ground, in_use=self.in_use))


class EditMap(Change[Fight], frozen=True):
    title = N_("Edit")
    scene: Scene

    def applied(self, fight: Fight) -> Fight:
        return fight.changed(ground=replace(fight.ground, scene=self.scene))
