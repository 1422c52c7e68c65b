"""Fights. The roster, the order and the map serve every game; each game has a field for the rest."""

from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.i18n import _
from qdr_desktop.phrases import number
from qdr_desktop.rules.fight import scores
from qdr_desktop.rules.fight.ground import Ground
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import Roster
from qdr_desktop.rules.fight.scores import Score
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.sr2d6 import words as sheet_words
from qdr_desktop.rules.sr2d6.fight_state import SheetFight, Strike
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.rules.sr4.fight import words
from qdr_desktop.rules.sr4.fight.resolve import Result
from qdr_desktop.rules.sr4.fight.state import Sr4Fight
from qdr_desktop.storage.kinds import Document, Kind
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.links import MISSING, Links
from qdr_desktop.storage.log.roll import Roll

GameName = Literal["sr4", "sr2d6"]


class Fight(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """`actor` is somebody who acts out of turn. An `example` offers to make way for real combatants."""

    game: GameName = "sr4"
    roster: Roster = Roster()
    order: Order = Order()
    actor: int | None = None
    ground: Ground = Ground()
    example: bool = False
    sr4: Sr4Fight = Sr4Fight()
    sr2d6: SheetFight = SheetFight()


class FightOutcome(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Either `scores`, or one game's result. `actor` is None where all have rolled initiative."""

    actor: int | None = None
    scores: tuple[Score, ...] = ()
    sr4: Result | None = None
    sr2d6: Strike | None = None


FightRoll = Roll[Fight, FightOutcome]


def _fighters(document: Document, game: GameName) -> list[Document]:
    """Whatever is of another shape is left for the check of the whole."""
    state = document.get(game)
    fighters = state.get("fighters") if isinstance(state, dict) else None
    return (
        [each for each in fighters.values() if isinstance(each, dict)] if isinstance(fighters, dict) else []
    )


def _name_sheet(fighter: Document, links: Links) -> None:
    if (preset_id := fighter.pop("preset_id", None)) is not None:
        fighter["preset"] = links.preset_names(preset_id)
        if isinstance(sheet := links.state(preset_id), Sheet):
            fighter["sheet"] = msgspec.to_builtins(replace(sheet, defender_id=None))


def _find_sheet(fighter: Document, links: Links) -> None:
    names = msgspec.convert(fighter.pop("preset", None), tuple[str, str] | None)
    preset_id = links.preset_id(*names) if names else MISSING
    fighter["preset_id"] = None if preset_id == MISSING else preset_id
    if preset_id != MISSING:
        fighter.pop("sheet", None)


class FightKind(Kind[Fight, FightOutcome]):
    name, state_type, outcome_type = "fight", Fight, FightOutcome
    is_document = True
    passing_fields = ("actor",)

    def report(self, roll: FightRoll) -> Report:
        if roll.outcome.sr4:
            return words.report(roll.outcome.sr4)
        if roll.outcome.sr2d6:
            return sheet_words.report(roll.outcome.sr2d6.outcome)
        return scores.report(roll.outcome.scores, roll.inputs.order.turn)

    def report_without_opposition(self, roll: FightRoll) -> Report:
        outcome = roll.outcome
        hidden = {member.id for member in roll.inputs.roster if member.side == "opposition"}
        if outcome.sr4:
            return words.report(outcome.sr4, hidden)
        if strike := outcome.sr2d6:
            return sheet_words.report(
                strike.outcome, hide_roller=strike.actor in hidden, hide_target=strike.target in hidden
            )
        return scores.report(
            [each for each in outcome.scores if each.side == "runners"], roll.inputs.order.turn
        )

    def caption(self, roll: FightRoll) -> str:
        actor, result = roll.inputs.roster.get(roll.outcome.actor), roll.outcome.sr4
        what, who = (
            words.title(result.action) if result else _("Initiative"),
            actor.name if actor else roll.preset_name,
        )
        if strike := roll.outcome.sr2d6:
            target = roll.inputs.roster.get(strike.target)
            what = sheet_words.caption("", strike.outcome.action, target.name if target else "")
        return _("{name}: {action}").format(name=who, action=what) if who else what

    def is_opposition(self, roll: FightRoll) -> bool:
        actor = roll.inputs.roster.get(roll.outcome.actor)
        return actor is not None and actor.side == "opposition"

    def summary(self, state: Fight, contents: Contents) -> str:
        runners = sum(1 for member in state.roster if member.side == "runners")
        return f"{number(runners)}:{number(len(state.roster) - runners)}"

    def pictures(self, state: Fight) -> set[str]:
        picture = state.ground.scene.picture
        return {picture.hash} if picture else set()

    def to_file(self, state: Fight, links: Links) -> Document:
        """Each character and sheet goes along, for a library that does not have it."""
        document: Document = msgspec.json.decode(msgspec.json.encode(state))
        for fighter in _fighters(document, "sr4"):
            if (group_id := fighter.pop("group_id", None)) is not None:
                fighter["group"] = links.group_name(group_id)
                if (contents := links.contents_of(group_id)) and contents.character:
                    fighter["character"] = msgspec.to_builtins(contents.character)
                    fighter["group_condition"] = msgspec.to_builtins(contents.condition)
        for fighter in _fighters(document, "sr2d6"):
            _name_sheet(fighter, links)
        return document

    def from_file(self, document: Document, links: Links) -> Document:
        copy: Document = msgspec.json.decode(msgspec.json.encode(document))
        for fighter in _fighters(copy, "sr4"):
            name: Any = fighter.pop("group", None)
            group_id = links.group_id(name) if isinstance(name, str) else MISSING
            fighter["group_id"] = None if group_id == MISSING else group_id
            condition = fighter.pop("group_condition", None)
            if group_id != MISSING:
                fighter.pop("character", None)
            elif condition:
                fighter.setdefault("condition", condition)
        for fighter in _fighters(copy, "sr2d6"):
            _find_sheet(fighter, links)
        return copy


KIND = FightKind()
