"""Who is in the fight. What a game knows about them, it keeps under their ids."""

from collections.abc import Collection, Iterator
from itertools import count, islice
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _

MAX_COMBATANTS = 200
MAX_NAME = 200
_LONG_NAME = 16
Side = Literal["runners", "opposition"]
SIDE_TITLES: dict[Side, str] = {"runners": N_("Runners"), "opposition": N_("Opposition")}


def squad_name(name: str) -> str:
    """A long name is cut to its first word, so that the numbers of a squad stay in sight."""
    first = next(iter(name.split()), name)
    return first if len(name) > _LONG_NAME and len(first) > len("The") else name


class NewCombatant(NamedTuple):
    """Somebody who can join. `source` is the game's own, and comes back to `Fight.enlisted`."""

    name: str
    source: Any
    remark: str = ""
    in_party: bool = False


class RosterEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """A combatant's name and side. A squad's number is the id that its first member had."""

    known_by = ("id",)

    id: int
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    side: Side = "runners"
    squad: int | None = None
    hidden: bool = False  # from the players


class Roster(Struct, frozen=True, forbid_unknown_fields=True):
    members: Annotated[tuple[RosterEntry, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    last_id: int = 0  # ids are never used twice, so nothing points at a newcomer by mistake

    def __post_init__(self) -> None:
        if len(set(self.ids)) < len(self):
            raise ValueError("Two combatants have the same id")

    def __iter__(self) -> Iterator[RosterEntry]:
        return iter(self.members)

    def __len__(self) -> int:
        return len(self.members)

    @property
    def ids(self) -> list[int]:
        return [member.id for member in self.members]

    def get(self, who: int | None) -> RosterEntry | None:
        for member in self.members:
            if member.id == who:
                return member
        return None

    def joined(
        self, name: str, side: Side, size: int = 1, squad: int | None = None
    ) -> tuple["Roster", list[int]]:
        """The new roster and the newcomers' ids. Several are a numbered squad; one may join a `squad`."""
        if len(self) + size > MAX_COMBATANTS:
            message = _("A fight holds at most {most} combatants, and this would make {total}.")
            raise InputError(message.format(most=MAX_COMBATANTS, total=len(self) + size))
        first = max([self.last_id, *self.ids]) + 1
        if squad is None and size > 1:
            squad = first
        names = self._free_names(name, size)
        new = [RosterEntry(who, each, side, squad) for who, each in enumerate(names, first)]
        return Roster((*self.members, *new), first + size - 1), [member.id for member in new]

    def _free_names(self, name: str, size: int) -> list[str]:
        taken, name = {member.name for member in self.members}, name[: MAX_NAME - 4]
        if size == 1 and name not in taken and f"{name} 1" not in taken:
            return [name]
        numbered = (f"{name} {number}" for number in count(2 if name in taken else 1))
        return list(islice((each for each in numbered if each not in taken), size))

    def without(self, who: int) -> "Roster":
        return replace(self, members=tuple(member for member in self.members if member.id != who))

    def changed(self, who: int, **fields: object) -> "Roster":
        members = (replace(member, **fields) if member.id == who else member for member in self.members)
        return replace(self, members=tuple(members))

    def hiding(self, ids: Collection[int], *, hidden: bool) -> "Roster":
        members = (replace(each, hidden=hidden) if each.id in ids else each for each in self.members)
        return replace(self, members=tuple(members))
