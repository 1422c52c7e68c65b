"""The 2D6 Sheet tab."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.models.tabs.document import Document
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr2d6 import actions, editing
from qdr_desktop.rules.sr2d6.actions import DICE_PER_TEST, Action
from qdr_desktop.rules.sr2d6.labels import wounds_line
from qdr_desktop.rules.sr2d6.rows import action_for, area_action, plain_defender
from qdr_desktop.rules.sr2d6.sheet import MAX_CAUGHT, Row, Sheet, Skill, Spell, Weapon
from qdr_desktop.rules.sr2d6.wounds import Wounds
from qdr_desktop.storage.kinds.kind_2d6 import KIND, SheetOutcome
from qdr_desktop.storage.library.held import Held
from qdr_desktop.storage.library.library import new_id
from qdr_desktop.storage.library.records import Preset

_APPLIED_KEY = "2d6/applied"
_APPLIED_KEPT = 500

Wounding = Callable[[Sheet], Wounds]


class Target(NamedTuple):
    """Someone whom a roll is aimed at. Only a sheet with an `id` can be given the wound."""

    id: int | None
    name: str
    sheet: Sheet


def example() -> Sheet:
    return Sheet(
        name=_("Street mage"),
        body=4,
        quickness=4,
        intelligence=5,
        willpower=6,
        magic=6,
        ballistic=5,
        impact=3,
        skills=(Skill("Pistols", 3, "quickness"), Skill("Sorcery", 5, "willpower")),
        weapons=(Weapon(_("Heavy pistol"), "Pistols", "9M"),),
        spells=(Spell(translated_name("Manabolt"), 5, "M", "(DL)", "mana"),),
        selected=("skills", 0),
    )


def _sheet_of(preset: Preset | None) -> Sheet | None:
    state = preset.readable_state if preset else None
    return state if isinstance(state, Sheet) else None


class SheetDocument(Document[Sheet]):
    @property
    def unsaved_name(self) -> str:
        return self.value.name.strip() or super().unsaved_name

    @property
    def needs_draft(self) -> bool:
        """Also for the defender, the selected row and the situations, which are no change to save."""
        return bool(self.preset and self.preset.readable_state != self.value)

    def _joined(self, held: Held[Sheet], stored: Sheet) -> Sheet:
        """The selected row stays selected, wherever it now is."""
        joined = super()._joined(held, stored)
        row = editing.place_of(joined, held.value.selected, held.value)
        return replace(joined, selected=row) if row else joined

    def _up_to_date(self, held: Held[Sheet]) -> Held[Sheet]:
        """The wounds follow the preset even while other changes conflict with it."""
        held = super()._up_to_date(held)
        if not (held.base and (saved := _sheet_of(self.library.presets.get(held.preset_id or 0)))):
            return held
        return replace(
            held, value=held.value.with_wounds(saved.wounds), base=held.base.with_wounds(saved.wounds)
        )


class SheetModel(TabModel[Sheet, SheetOutcome]):
    """A saved sheet's wounds live in its preset, where the Fight tab and other windows see them at once."""

    kind, document_type = KIND, SheetDocument

    def __init__(self, services: Services) -> None:
        self.action: Action | None = None
        super().__init__(services, example())

    def _saved_sheet(self, preset_id: int | None) -> Sheet | None:
        return _sheet_of(self.library.presets.get(preset_id or 0))

    @property
    def _own_id(self) -> int | None:
        return self.preset.id if self.preset else self.held.unsaved_id

    def other_sheets(self) -> list[Preset]:
        presets = self.library.presets.values()
        return [each for each in presets if each.kind == self.kind.name and each.id != self.held.preset_id]

    @property
    def defender(self) -> Sheet | None:
        """The chosen defender's saved sheet; None if it is this sheet, or its preset has gone."""
        return None if self.value.defender_id == self._own_id else self._saved_sheet(self.value.defender_id)

    @property
    def also_caught(self) -> list[Preset]:
        """The saved sheets that an area spell catches beside the defender."""
        chosen = set(self.value.also_caught) - {self.value.defender_id}
        return [each for each in self.other_sheets() if each.id in chosen and _sheet_of(each)]

    def catch(self, preset_ids: tuple[int, ...]) -> None:
        if len(preset_ids) > MAX_CAUGHT:
            raise InputError(_("An area spell catches at most {most} other sheets.").format(most=MAX_CAUGHT))
        self.edit(_("Change the targets"), also_caught=preset_ids)

    def _defending(self) -> Target:
        sheet_id = self.value.defender_id
        if sheet_id is None:
            return Target(None, _("Defender"), plain_defender(self.value))
        if not (sheet := self.defender):
            raise InputError(
                _("The defender's sheet is gone or cannot be read. Pick a defender."), "defender_id"
            )
        return Target(sheet_id, self.library.presets[sheet_id].name, sheet)

    def _area_targets(self) -> list[Target]:
        """The defender, numbered together with their copies, who have no sheets; then the other sheets."""
        alike, count = [self._defending()], self.value.defender_count
        if count > 1:
            sheet_id, name, sheet = alike[0]
            alike = [Target(sheet_id if n == 1 else None, f"{name} {n}", sheet) for n in range(1, count + 1)]
        others = (Target(each.id, each.name, own) for each in self.also_caught if (own := _sheet_of(each)))
        return [*alike, *others]

    def _planned(self) -> tuple[Action, list[Target]]:
        sheet, row = self.value, self.value.selected
        unaimed = action_for(sheet, row)
        if not unaimed.has_target:
            return unaimed, []
        if unaimed.heals and not sheet.heals_defender:
            return action_for(sheet, row, sheet), [Target(self._own_id, "", sheet)]
        if unaimed.heals and sheet.defender_id is None:
            return unaimed, []  # three figures do not say how hurt the patient is
        targets = self._area_targets() if sheet.is_area_spell(row) else [self._defending()]
        return area_action(sheet, row, [(each.name, each.sheet) for each in targets]), targets

    def refresh(self) -> None:
        try:
            self.action, self.error = self._planned()[0], None
        except InputError as error:
            self.action, self.error = None, error
        self.changed.emit()

    def select(self, row: Row) -> None:
        if self.value.selected != row:
            self.services.history.end_gesture()
            self.set_quietly(selected=row)

    def new_sheet(self) -> None:
        self.load(Sheet(), self.group_id, text=_("New sheet"))

    def change_rows(self, changes: editing.Changes, *, typing: bool = False) -> None:
        self.edit(_("Change the sheet"), typing, **changes)

    def remove_row(self, row: Row) -> None:
        self.edit(_("Remove a row"), **editing.remove_row(self.value, row))

    def set_situation(self, situation: int) -> None:
        changes = editing.change_situation(self.value, self.value.selected, situation)
        self.edit(_("Change the situation"), merge=True, **changes)

    def set_wounds(self, *, of_defender: bool = False, **tracks: int) -> None:
        """Name only the tracks that change: another window may have changed the other."""
        if sheet_id := self.value.defender_id if of_defender else self._own_id:
            self._wound(sheet_id, _("Change wounds"), lambda sheet: replace(sheet.wounds, **tracks))

    def _wound(self, sheet_id: int, text: str, wounding: Wounding) -> None:
        if sheet_id == self._own_id and not self.preset:
            wounds = wounding(self.value)
            self.edit(text, stun=wounds.stun, physical=wounds.physical)
        else:
            self.library.change_state(sheet_id, text, lambda sheet: sheet.with_wounds(wounding(sheet)))

    def _play(self, dice: Dice) -> SheetOutcome:
        action, targets = self._planned()
        dice.draw_the_rest(self.services.generator, DICE_PER_TEST)
        result = actions.roll(action, dice)
        if action.area:
            return SheetOutcome(new_id(), result, area_ids=tuple(each.id for each in targets))
        if targets and targets[0].id:
            return SheetOutcome(new_id(), result, targets[0].id, targets[0].name)
        return SheetOutcome(new_id(), result)

    def roll(self) -> None:
        if outcome := self.throw(self._play):
            self.publish(outcome)

    def restored(self, present: Sheet, logged: Sheet) -> Sheet:
        return editing.set_up_like(present, logged)

    def _named_sheet(self, sheet_id: int | None) -> tuple[str, Sheet] | None:
        if sheet_id == self._own_id and not self.preset:
            return self.value.name or _("This sheet"), self.value
        sheet = self._saved_sheet(sheet_id)
        return (self.library.presets[sheet_id].name, sheet) if sheet and sheet_id else None

    def _applied(self) -> tuple[int, ...]:
        applied: tuple[int, ...] = self.services.store.recall(_APPLIED_KEY, (), tuple[int, ...])
        return applied

    def _woundings(self) -> list[tuple[int, Wounding]]:
        """What the roll on the screen still has to do, to the sheets that are still there."""
        if not self.shown:
            return []
        outcome, result = self.shown.outcome, self.shown.outcome.result
        due = (
            *((who if each.touches_target else None, each.target_after) for who, each in outcome.targets),
            (self.shown.preset_id if result.touches_roller else None, result.roller_after),
        )
        found: list[tuple[int, Wounding]] = [(who, how) for who, how in due if who and self._named_sheet(who)]
        return [] if found and outcome.id in self._applied() else found

    def _victims(self, woundings: list[tuple[int, Wounding]]) -> list[tuple[str, Sheet]]:
        return list(filter(None, map(self._named_sheet, dict(woundings))))

    @property
    def victims(self) -> list[str]:
        """The names of those to whom the roll on the screen can be applied."""
        return [name for name, _sheet in self._victims(self._woundings())]

    def apply_wounds(self) -> str:
        """The wound and the drain together. Says how everyone stands afterwards."""
        self.services.store.poll()
        text, woundings = _("Apply the wound"), self._woundings()
        if not (self.shown and woundings):
            return ""
        roll_id = self.shown.outcome.id

        def note_applied(_was: bool, applied: bool) -> None:
            def noted(ids: tuple[int, ...]) -> tuple[int, ...]:
                others = tuple(each for each in ids[-_APPLIED_KEPT:] if each != roll_id)
                return (*others, roll_id) if applied else others

            self.services.store.change_shared(_APPLIED_KEY, tuple[int, ...](), tuple[int, ...], noted)
            self.result_changed.emit()

        with self.services.history.step(text):
            for sheet_id, wounding in woundings:
                self._wound(sheet_id, text, wounding)
            note_applied(False, applied=True)
            self.services.history.record(text, note_applied, before=False, after=True)
        return sentences(*(wounds_line(name, sheet) for name, sheet in self._victims(woundings)))
