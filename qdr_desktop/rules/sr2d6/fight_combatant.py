"""A combatant of a fight between sheets, and what they can roll."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.roster import RosterEntry
from qdr_desktop.rules.sr2d6.fight_state import Pick, SheetCombatantState
from qdr_desktop.rules.sr2d6.sheet import ListKind, Row, Sheet, Spell

_OFFERED: tuple[ListKind, ...] = ("weapons", "spells", "skills")


class SheetCombatant(NamedTuple):
    """A combatant, with a sheet that bears their wounds. It is None if their preset has gone."""

    entry: RosterEntry
    state: SheetCombatantState
    sheet: Sheet | None

    @property
    def id(self) -> int:
        return self.entry.id

    @property
    def is_out(self) -> bool:
        return self.sheet is None or self.sheet.wounds.is_out

    def usable_sheet(self) -> Sheet:
        if self.sheet is None:
            message = _("The sheet of {name} is gone or cannot be read. Bring it back, or take them out.")
            raise InputError(message.format(name=self.entry.name))
        return self.sheet

    def picks(self) -> dict[Pick, int]:
        """Returns all that they can roll, each with its place in its list."""
        seen, picks = Counter[tuple[ListKind, str]](), {}
        for kind in _OFFERED:
            for index, row in enumerate(getattr(self.sheet, kind, ())):
                picks[kind, row.name, seen[kind, row.name]] = index
                seen[kind, row.name] += 1
        return picks

    @property
    def pick(self) -> Pick | None:
        picks, planned = self.picks(), self.state.plan.pick
        return planned if planned in picks else next(iter(picks), None)

    @property
    def row(self) -> Row | None:
        """Where their pick stands on their sheet."""
        return (pick[0], self.picks()[pick]) if (pick := self.pick) else None

    @property
    def spell(self) -> Spell | None:
        """Their pick as the sheet has it, if it is a spell."""
        row = self.row
        return self.sheet.spells[row[1]] if self.sheet and row and row[0] == "spells" else None


def looked_up(entry: RosterEntry, state: SheetCombatantState, library: Mapping[int, Sheet]) -> SheetCombatant:
    sheet = state.sheet or library.get(state.preset_id or 0)
    if sheet and state.wounds is not None:
        sheet = sheet.with_wounds(state.wounds)
    return SheetCombatant(entry, state, sheet)
