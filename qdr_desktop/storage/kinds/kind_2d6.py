"""Shadowrun 2D6 sheets."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.rules.report import Report
from qdr_desktop.rules.sr2d6 import words
from qdr_desktop.rules.sr2d6.actions import Outcome
from qdr_desktop.rules.sr2d6.editing import change_situation, with_situations
from qdr_desktop.rules.sr2d6.sheet import SETUP_FIELDS, Sheet, Situation, Spell
from qdr_desktop.rules.sr2d6.spells import known_spell
from qdr_desktop.storage.kinds import Document, Kind
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.links import Links
from qdr_desktop.storage.log.roll import Roll


class SheetOutcome(Struct, frozen=True):
    """A result with the sheet that it was aimed at, if any. Its `id` is noted once it has been applied."""

    id: int
    result: Outcome
    target_id: int | None = None
    target_name: str = ""
    area_ids: tuple[int | None, ...] = ()  # in the order of an area spell's targets; None has no sheet

    @property
    def targets(self) -> list[tuple[int | None, Outcome]]:
        """The id of each target's sheet, and how the roll came out for it."""
        return list(zip(self.area_ids or (self.target_id,), self.result.singles, strict=True))


SheetRoll = Roll[Sheet, SheetOutcome]


def _with_kind(spell: Spell, written: Document) -> Spell:
    """Format 1 had no kinds of spell, so a known name tells. Any other goes on without a target."""
    known = None if "kind" in written else known_spell(spell.name)
    return replace(spell, **known._asdict()) if known else spell


class SheetKind(Kind[Sheet, SheetOutcome]):
    name, state_type, outcome_type = "2d6", Sheet, SheetOutcome
    is_document = True
    passing_fields = SETUP_FIELDS

    def report(self, roll: SheetRoll) -> Report:
        return words.report(roll.outcome.result)

    def caption(self, roll: SheetRoll) -> str:
        roller, outcome = roll.preset_name or roll.inputs.name, roll.outcome
        return words.caption(roller, outcome.result.action, outcome.target_name)

    def summary(self, state: Sheet, contents: Contents) -> str:
        return "2D6"

    def with_passing_fields(self, state: Sheet, of: Sheet) -> Sheet:
        return with_situations(super().with_passing_fields(state, of), of)

    def to_file(self, state: Sheet, links: Links) -> Document:
        document = super().to_file(state, links)
        defender_id = document.pop("defender_id")
        defender = None if defender_id is None else links.preset_names(defender_id)
        caught = [names for names in map(links.preset_names, state.also_caught) if any(names)]
        situation = state.situation_of(state.selected)
        return document | {"defender": defender, "also_caught": caught, "situation": situation}

    def from_file(self, document: Document, links: Links) -> Document:
        """A file's `situation` is that of the selected row."""
        document = dict(document)
        defender = msgspec.convert(document.pop("defender", None), tuple[str, str] | None)
        caught = msgspec.convert(document.pop("also_caught", ()), list[tuple[str, str]])
        situation = msgspec.convert(document.pop("situation", None), Situation | None)
        sheet = msgspec.convert(document, Sheet)
        if situation is not None:
            sheet = replace(sheet, **change_situation(sheet, sheet.selected, situation))
        spells = tuple(map(_with_kind, sheet.spells, document.get("spells", ())))
        defender_id = links.preset_id(*defender) if defender else None
        caught_ids = tuple(links.preset_id(*names) for names in caught)
        sheet = replace(sheet, spells=spells, defender_id=defender_id, also_caught=caught_ids)
        return super().to_file(sheet, links)


KIND = SheetKind()
