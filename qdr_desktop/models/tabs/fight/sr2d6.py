"""Shadowrun 2D6 in the Fight tab."""

from collections.abc import Mapping
from functools import lru_cache, partial

from qdr_desktop.models.session.drafts import has_unsaved_changes
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.tabs.fight.game import Game
from qdr_desktop.rules.fight.roster import MAX_COMBATANTS, NewCombatant
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.sr2d6.fight import SheetFight
from qdr_desktop.rules.sr2d6.fight_combatant import SheetCombatant
from qdr_desktop.rules.sr2d6.fight_planning import Planned
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.storage.kinds.kind_2d6 import KIND as SHEETS
from qdr_desktop.storage.library.merging import merged
from qdr_desktop.storage.library.records import Preset


@lru_cache(maxsize=MAX_COMBATANTS)
def _sheet_in(preset: Preset) -> Sheet | None:
    return preset.readable_state if preset.kind == SHEETS.name else None


class SheetGame(Game[SheetFight]):
    """Joins a 2D6 fight to the library.

    `planned` is what Roll would do now, and None while it cannot be done.
    """

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.planned: Planned | None = None

    def lent(self, state: FightState) -> dict[int, Sheet]:
        presets = (self.library.presets.get(each.preset_id or 0) for each in state.sr2d6.combatants.values())
        return {preset.id: sheet for preset in presets if preset and (sheet := _sheet_in(preset))}

    def open(self, state: FightState, lent: Mapping[int, Sheet]) -> SheetFight:
        return SheetFight(state=state, library=lent)

    def store(self, row_id: int, before: Sheet, after: Sheet, text: str) -> None:
        self.library.change_state(row_id, text, partial(merged, before, after, mine_wins=True))

    def newcomers(self) -> list[NewCombatant]:
        sheets = (each for each in self.library.presets.values() if _sheet_in(each))
        return [NewCombatant(each.name, each.id, self.library.groups[each.group_id].name) for each in sheets]

    def work_out(self, fight: SheetFight) -> None:
        self.planned = None
        self.planned = fight.planned()

    def has_unsaved_changes(self, combatant: SheetCombatant) -> bool:
        """Says whether their sheet has unsaved changes. The fight goes by the sheet as it is saved."""
        preset = self.library.presets.get(combatant.state.preset_id or 0)
        return bool(preset and has_unsaved_changes(self.services, preset))
