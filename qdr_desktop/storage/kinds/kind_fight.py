"""Fights of either game."""

from typing import Any

import msgspec
from msgspec.structs import replace

from qdr_desktop.i18n import _
from qdr_desktop.phrases import ARROW, number
from qdr_desktop.rules.fight.state import FightOutcome, FightState, GameName
from qdr_desktop.rules.fight.view import roll_view, without_hidden
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.sr2d6 import words as sheet_words
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.rules.sr4.fight.actions.surprise import Surprise
from qdr_desktop.storage.kinds import Document, Kind, Viewer
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.links import MISSING, Copy, Links
from qdr_desktop.storage.log.roll import Roll

FightRoll = Roll[FightState, FightOutcome]


def _combatants(document: Document, game: GameName) -> list[Document]:
    """Whatever is of another shape is left for the check of the whole."""
    state = document.get(game)
    combatants = state.get("fighters") if isinstance(state, dict) else None
    return (
        [each for each in combatants.values() if isinstance(each, dict)]
        if isinstance(combatants, dict)
        else []
    )


def _name_sheet(combatant: Document, links: Links) -> None:
    if (preset_id := combatant.pop("preset_id", None)) is not None:
        combatant["preset"] = links.preset_names(preset_id)
        if isinstance(sheet := links.state(preset_id), Sheet):
            combatant["sheet"] = msgspec.to_builtins(replace(sheet, defender_id=None, also_caught=()))


def _find_sheet(combatant: Document, links: Links) -> None:
    names = msgspec.convert(combatant.pop("preset", None), tuple[str, str] | None)
    preset_id = links.preset_id(*names) if names else MISSING
    combatant["preset_id"] = None if preset_id == MISSING else preset_id
    if preset_id != MISSING:
        combatant.pop("sheet", None)


class FightKind(Kind[FightState, FightOutcome]):
    name, state_type, outcome_type = "fight", FightState, FightOutcome
    is_document = True
    passing_fields = ("actor",)

    def report(self, roll: FightRoll) -> Report:
        return roll_view(roll.outcome, roll.inputs)

    def view(self, roll: FightRoll, viewer: Viewer) -> Report | None:
        outcome = without_hidden(roll.outcome, roll.inputs, roll.inputs)
        if outcome is None:
            return None
        if viewer != "chat_without_opposition":
            return roll_view(outcome, roll.inputs)
        actor = roll.inputs.roster.get(roll.outcome.actor)
        if actor and actor.side == "opposition":
            return None
        return roll_view(outcome, roll.inputs, "players")

    def caption(self, roll: FightRoll) -> str:
        actor, result = roll.inputs.roster.get(roll.outcome.actor), roll.outcome.sr4
        if result and isinstance(result.action, Surprise):
            actor = None  # everybody rolls it
        what, who = (
            result.action.caption() if result else _("Initiative"),
            actor.name if actor else roll.preset_name,
        )
        if strike := roll.outcome.sr2d6:
            target = roll.inputs.roster.get(strike.target)
            what = sheet_words.caption("", strike.outcome.action, target.name if target else "")
        if actor and result and len(targets := result.action.targets) == 1 and targets[0].who.id != actor.id:
            who = f"{who}{ARROW}{targets[0].who.name}"
        return _("{name}: {action}").format(name=who, action=what) if who else what

    def summary(self, state: FightState, contents: Contents) -> str:
        runners = sum(1 for member in state.roster if member.side == "runners")
        return f"{number(runners)}:{number(len(state.roster) - runners)}"

    def pictures(self, state: FightState) -> set[str]:
        picture = state.ground.scene.picture
        return {picture.hash} if picture else set()

    def to_file(self, state: FightState, links: Links) -> Document:
        """Exports the fight with each character and sheet, for a library that does not have them."""
        document: Document = msgspec.json.decode(msgspec.json.encode(state))
        for combatant in _combatants(document, "sr4"):
            if (group_id := combatant.pop("group_id", None)) is not None:
                combatant["group"] = links.group_name(group_id)
                if (contents := links.contents_of(group_id)) and contents.character:
                    combatant["character"] = msgspec.to_builtins(contents.character)
                    combatant["group_condition"] = msgspec.to_builtins(contents.condition)
        for combatant in _combatants(document, "sr2d6"):
            _name_sheet(combatant, links)
        return document

    def copies(self, document: Document) -> set[Copy]:
        found = set()
        for combatant in _combatants(document, "sr4"):
            if combatant.get("character") and isinstance(name := combatant.get("group"), str):
                found.add(Copy(name))
        for combatant in _combatants(document, "sr2d6"):
            match combatant:
                case {"sheet": dict(), "preset": [str(group), str(preset)]}:
                    found.add(Copy(group, preset, "2d6"))
        return found

    def from_file(self, document: Document, links: Links) -> Document:
        copy: Document = msgspec.json.decode(msgspec.json.encode(document))
        for combatant in _combatants(copy, "sr4"):
            name: Any = combatant.pop("group", None)
            group_id = links.group_id(name) if isinstance(name, str) else MISSING
            combatant["group_id"] = None if group_id == MISSING else group_id
            condition = combatant.pop("group_condition", None)
            if group_id != MISSING:
                combatant.pop("character", None)
            elif condition:
                combatant.setdefault("condition", condition)
        for combatant in _combatants(copy, "sr2d6"):
            _find_sheet(combatant, links)
        return copy


KIND = FightKind()
