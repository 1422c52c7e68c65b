"""A player's character in a fight of two, against somebody whom only the game master knows.

The fight's own actions work out every pool and every effect. Nothing here is a rule of the game.
"""

from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import MAX_NAME, Roster, RosterEntry
from qdr_desktop.rules.fight.state import FightState
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.spirits import Spirit, type_gap
from qdr_desktop.rules.sr4.companions import owned
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant, LibraryCharacter
from qdr_desktop.rules.sr4.fight.combatants.companion import state_of
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState, Phase, Vision
from qdr_desktop.rules.sr4.fight.effects import Effects, apply_effects
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.plan import Light
from qdr_desktop.rules.sr4.fight.state import Sr4State
from qdr_desktop.rules.sr4.pools.setup import TableRules
from qdr_desktop.rules.sr4.solo.inputs import CompanionSituation, Situation

ME, OTHER = 1, 2
OWNER = 1  # the group that the character has in that fight
# Unaware, so that they bring no defence and no Reach of their own.
_STRANGER = CombatantState(character=Character(), condition=Condition(), stance=("unaware",))


class State(Struct, frozen=True):
    """All of a character that an action can change."""

    condition: Condition
    situation: Situation


class Player(Struct, frozen=True):
    """With a `companion`, it is the character's spirit or vehicle of that id who acts and is attacked."""

    name: str
    character: Character
    state: State
    table_rules: TableRules = TableRules()
    companion: str = ""

    def _companions_state(self, **fields: Any) -> CombatantState:
        found = owned.owned_by(self.character, self.state.condition).get(self.companion)
        if found is None:
            raise InputError(_("The character no longer has this. Pick something else, or type a pool."))
        if isinstance(found, Spirit) and found.type is None:
            raise InputError(type_gap(found))
        situation = self.state.situation
        own = situation.of_companion(self.companion)
        return replace(
            state_of(found, OWNER),
            alone=True,
            defences=own.defences,
            full_defence="held" if situation.full_defence else None,
            statuses=own.statuses,
            vision=next((each for each in get_args(Vision) if each == situation.vision), "normal"),
            **fields,
        )

    def fight(self, other: CombatantState = _STRANGER, **own_fields: Any) -> Sr4Fight:
        situation = self.state.situation
        character = replace(self.character, guessed=())  # `cautions` speaks of those
        # As one of the library, so that a spell that is shared with somebody elsewhere lasts.
        library = {OWNER: LibraryCharacter(character, self.state.condition)}
        own = CombatantState(
            group_id=OWNER,
            phase=Phase(situation.actions, situation.rounds, situation.fired),
            defences=situation.defences,
            full_defence="held" if situation.full_defence else None,
            statuses=situation.statuses,
            vision=next((each for each in get_args(Vision) if each == situation.vision), "normal"),
            alone=True,
            **own_fields,
        )
        name = self.name
        if self.companion:
            own = self._companions_state(**own_fields)
            name = owned.titles_of(self.character, self.state.condition)[self.companion]
        light = tuple(each for each in get_args(Light) if each == situation.light)
        roster = Roster((RosterEntry(ME, name[:MAX_NAME]), RosterEntry(OTHER, "", "opposition")))
        own_state = Sr4State({ME: own, OTHER: other}, light=light)
        # In a turn, since without one the fight would end the pass by itself.
        state = FightState(roster=roster, order=Order(turn=1), sr4=own_state)
        return Sr4Fight.of(state, library, table_rules=self.table_rules)

    @property
    def cautions(self) -> tuple[str, ...]:
        if self.character.guessed:
            return (_("Some of this character's figures are only guesses. Ctrl+I shows them."),)
        return ()

    @property
    def combatant(self) -> Combatant:
        return self.fight().combatants[ME]

    @property
    def edge_left(self) -> int:
        if not self.companion:
            return self.state.condition.edge_left(self.character)
        return self.combatant.edge_left

    def after(self, effects: Effects) -> State:
        return self.as_left_by(apply_effects(self.fight(), effects))

    def as_left_by(self, fight: Sr4Fight) -> State:
        me = fight.combatants[ME]
        if self.companion:
            own = CompanionSituation(self.companion, me.state.defences, me.state.statuses)
            situation = replace(
                self.state.situation.with_companion(own), full_defence=bool(me.state.full_defence)
            )
            return State(fight.library[OWNER].condition, situation)
        phase = me.state.phase if me.state.phase.rounds else Phase()  # only recoil needs the pass
        situation = replace(
            self.state.situation,
            actions=phase.actions,
            rounds=phase.rounds,
            fired=phase.fired,
            defences=me.state.defences,
            full_defence=bool(me.state.full_defence),
            statuses=me.state.statuses,
        )
        return State(me.condition, situation)
