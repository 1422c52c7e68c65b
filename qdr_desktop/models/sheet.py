"""The 2D6 Sheet tab."""

from typing import Any

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.models.services import Services
from qdr_desktop.models.tab import TabModel
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.sr2d6 import actions, words
from qdr_desktop.rules.sr2d6.actions import Action, Resolution
from qdr_desktop.rules.sr2d6.rows import action_for
from qdr_desktop.rules.sr2d6.sheet import MAX_ROWS, RowKind, Sheet, Skill, Spell, Weapon
from qdr_desktop.rules.sr2d6.skills import SKILLS, known_skill
from qdr_desktop.storage.kinds.kind_2d6 import KIND
from qdr_desktop.storage.records import Preset

EXAMPLE = Sheet(
    name="Street mage",
    body=4,
    quickness=4,
    intelligence=5,
    willpower=6,
    magic=6,
    ballistic=5,
    impact=3,
    skills=(Skill("Pistols", 3, "quickness"), Skill("Sorcery", 5, "willpower")),
    weapons=(Weapon("Heavy pistol", "Pistols", "9M"),),
    spells=(Spell("Manabolt", 5, "M", "(DL)"),),
    selected=("skills", 0),
)


class SheetModel(TabModel[Sheet, tuple[str, Report]]):
    kind = KIND

    def __init__(self, services: Services) -> None:
        super().__init__(services, EXAMPLE)
        self.action: Action | None = None
        self.resolution: Resolution | None = None
        self._victim_id: int | None = None
        self._rolled_by: tuple[int | None, str] | None = None
        self._wound_applied = False
        self.refresh()

    @property
    def unsaved_name(self) -> str:
        return self.value.name.strip() or super().unsaved_name

    def other_sheets(self) -> dict[tuple[str, str], Preset]:
        groups, presets = self.library.groups, self.library.presets.values()
        sheets = (p for p in presets if p.kind == self.kind.name and p.id != self.held.preset_id)
        return {(groups[preset.group_id].name, preset.name): preset for preset in sheets}

    def _defender(self) -> Preset | None:
        if not self.value.defender or self.value.selected[0] != "weapons":
            return None
        if preset := self.other_sheets().get(self.value.defender):
            return preset
        raise InputError(
            f"There is no other sheet {quoted(self.value.defender[1])}. Pick a defender.", "defender"
        )

    def _action(self) -> Action:
        defender: Any = self._defender()
        return action_for(self.value, self.value.selected, defender and defender.state)

    def refresh(self) -> None:
        try:
            self.action, self.error = self._action(), None
        except InputError as error:
            self.action, self.error = None, error
        self.changed.emit()

    def select(self, kind: RowKind, index: int = 0) -> None:
        if self.value.selected != (kind, index):
            self.set_quietly(selected=(kind, index))

    def new_sheet(self) -> None:
        self.load(Sheet(), self.group_id, text="New sheet")

    def add_row(self, kind: RowKind, name: str = "") -> None:
        sheet = self.value
        rows, name = getattr(sheet, kind), name.strip()[:200]
        if len(rows) >= MAX_ROWS:
            raise InputError(f"A sheet holds at most {MAX_ROWS} {kind}.")
        row: Skill | Weapon | Spell
        if kind == "skills":
            known = known_skill(name)
            row = Skill(known, attribute=SKILLS[known]) if known else Skill(name)
        elif kind == "weapons":
            physical = [skill.name for skill in sheet.skills if skill.attribute in ("quickness", "strength")]
            row = Weapon(name, next(iter(physical or [skill.name for skill in sheet.skills]), ""))
        else:
            row = Spell(name)
        self.edit(f"Add to {kind}", False, **{str(kind): (*rows, row)}, selected=(kind, len(rows)))

    def remove_row(self, kind: RowKind, index: int) -> None:
        rows = getattr(self.value, kind)
        selected = (kind, min(index, len(rows) - 2)) if len(rows) > 1 else ("resist", 0)
        self.edit(f"Remove from {kind}", **{kind: rows[:index] + rows[index + 1 :]}, selected=selected)

    def set_cell(self, kind: RowKind, index: int, field: str, value: Any, merge: bool = False) -> None:
        rows = list(getattr(self.value, kind))
        old, rows[index] = rows[index], replace(rows[index], **{field: value})
        others: dict[str, Any] = {}
        if kind == "skills" and field == "name":
            if known := known_skill(value):
                rows[index] = replace(rows[index], attribute=SKILLS[known])
            if sum(skill.name == old.name for skill in self.value.skills) == 1:  # its weapons follow it
                others["weapons"] = tuple(
                    replace(w, skill=value) if w.skill == old.name else w for w in self.value.weapons
                )
        self.edit(f"Change {field} in {kind}", merge, **{kind: tuple(rows)}, **others)

    def set_wounds(self, stun: int, physical: int) -> None:
        """Wounds go into the held preset too, so that a GM can move between sheets in a fight."""
        # Only the track that changed: another window may have changed the other.
        tracks = {k: n for k, n in (("stun", stun), ("physical", physical)) if n != getattr(self.value, k)}
        if self.preset:
            self.library.change_state(self.preset.id, "Change wounds", lambda sheet: replace(sheet, **tracks))
        else:
            self.edit("Change wounds", False, **tracks)

    def roll(self) -> None:
        if resolution := self.throw(lambda dice: actions.roll(self._action(), dice)):
            self.resolution, self._wound_applied = resolution, False
            attack, defender = resolution.action.kind == "attack", self._defender()
            victim = defender if attack else self.preset
            self._victim_id, self._rolled_by = (
                victim.id if victim else None,
                None if attack else self._identity,
            )
            name = resolution.action.name + (f" at {defender.name}" if defender else "")
            self.publish((name, words.report(resolution)))

    @property
    def _identity(self) -> tuple[int | None, str]:
        return (self.preset.id, "") if self.preset else (None, self.value.name)

    @property
    def _victim_is_shown(self) -> bool:
        return self._identity in (self._rolled_by, (self._victim_id or 0, ""))

    @property
    def victim(self) -> str:
        """Who the last roll's wound can still be applied to, or empty."""
        if not self.resolution or not self.resolution.level or self._wound_applied:
            return ""
        if preset := self.library.presets.get(self._victim_id or 0):
            return preset.name
        return (self.value.name or "this sheet") if self._victim_is_shown else ""

    def apply_wound(self) -> str:
        """Says how the victim stands afterwards."""
        resolution, name = self.resolution, self.victim
        if not (name and resolution and (level := resolution.level) and (harm := resolution.action.harm)):
            return ""
        history = self.services.history

        def flip() -> None:
            self._wound_applied = self._wound_applied != (self.resolution is resolution)
            self.result_changed.emit()

        with history.step("Apply the wound"):
            hurt: Any
            if self._victim_is_shown:
                hurt = self.value.wounded(level, harm.stun)
                self.set_wounds(hurt.stun, hurt.physical)
            else:
                assert self._victim_id
                self.library.change_state(
                    self._victim_id, "Apply the wound", lambda sheet: sheet.wounded(level, harm.stun)
                )
                hurt = self.library.presets[self._victim_id].state
            flip()
            history.toggle("Apply the wound", flip)
        return (
            f"{name}: Stun {hurt.stun}, Physical {hurt.physical}{hurt.condition and ', ' + hurt.condition}."
        )
