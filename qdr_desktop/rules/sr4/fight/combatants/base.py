"""One combatant, with all that belongs to them looked up. Each kind of combatant is a subclass."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.i18n import N_
from qdr_desktop.rules.fight.order import Rank
from qdr_desktop.rules.fight.roster import NewCombatant, RosterEntry, Side
from qdr_desktop.rules.fight.vitals import Track
from qdr_desktop.rules.sr4.characters import dice_pools
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition, Health, Status
from qdr_desktop.rules.sr4.characters.gaps import Gap, GapError
from qdr_desktop.rules.sr4.characters.modifiers import Modifier, modified, spell_tag
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight.combatants import defence
from qdr_desktop.rules.sr4.fight.combatants.notes import usual_notes
from qdr_desktop.rules.sr4.fight.combatants.state import CombatantState, Squad, Stance
from qdr_desktop.rules.sr4.fight.plan import ActionKey, Plan, ticked
from qdr_desktop.rules.sr4.fight.rolls.damage import SHOCK_ID
from qdr_desktop.rules.sr4.fight.rolls.records import CombatantRef, Target
from qdr_desktop.rules.sr4.fight.rulebook import Rulebook
from qdr_desktop.rules.sr4.matrix import tasks
from qdr_desktop.rules.sr4.matrix.persona import Persona
from qdr_desktop.rules.sr4.pools.terms import Pool

ACTIONS_IN_PASS = 2


class LibraryCharacter(NamedTuple):
    """What a library group lends to a fight."""

    character: Character
    condition: Condition


class Combatant(Struct, frozen=True, dict=True):
    """A value: every change returns a new one, which `Sr4Fight.with_combatants` puts back.

    A kind gives `tracks`, `wound_modifier`, `health` and `damaged`. Its initiative and its pools follow
    from `character`, unless it overrides them. A `missing` one's character is gone, and nothing is rolled
    for the stand-in.
    """

    is_companion: ClassVar[bool] = False  # its group, if it has one, is that of its owner
    has_body: ClassVar[bool] = True  # without one, it acts and is met only in the Matrix

    entry: RosterEntry
    state: CombatantState
    character: Character
    condition: Condition
    squad: Squad | None
    rulebook: Rulebook
    missing: bool = False
    boosting: tuple[Character, Character] | None = None  # the sheet, and what `boosted` made of it

    @classmethod
    def newcomers(cls, library: Mapping[int, tuple[str, LibraryCharacter]]) -> list[NewCombatant]:
        """What the Add dialog offers of this kind. `library` has each character's name, by its group."""
        return []

    @classmethod
    def named(cls, text: str, library: Mapping[int, tuple[str, LibraryCharacter]]) -> NewCombatant | None:
        """The one of this kind that a command's text stands for, if it is of this kind's form."""
        return None

    def with_owner(self, lent: LibraryCharacter, states: Mapping[int, CombatantState]) -> Self:
        """Gives a companion its owner, before it is `completed`. `states` are those of the whole fight."""
        return self

    def kept_in(self, lent: LibraryCharacter, before: "Combatant") -> LibraryCharacter:
        """Returns a companion's owner, with all that has changed since `before`."""
        return lent

    def allows(self, key: ActionKey) -> bool:
        """Says whether this kind can do such a thing at all."""
        return True

    def completed(self) -> Self:
        """Called once it is looked up. A kind may work out its `character` here, from `state.details`."""
        return self

    @property
    def sheet(self) -> Character:
        """The character as it is stored. `character` has what spells and drugs add, too."""
        if self.boosting and self.boosting[1] is self.character:
            return self.boosting[0]
        return self.character

    def boosted(self) -> Self:
        """Brings `character` up to date with the statuses."""
        if not self.boosting and not self.condition.statuses:
            return self
        sheet = self.sheet
        now = self.condition.boosted(sheet)
        if now is self.character:
            return self
        return replace(self, character=now, boosting=None if now is sheet else (sheet, now))

    @property
    def id(self) -> int:
        return self.entry.id

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def side(self) -> Side:
        return self.entry.side

    @property
    def plan(self) -> Plan:
        return self.state.plan

    @property
    def ref(self) -> CombatantRef:
        return CombatantRef(self.entry.id, self.entry.name, self.edge)

    def changed(self, **fields: Any) -> Self:
        return replace(self, state=replace(self.state, **fields))

    def planning(self, **fields: Any) -> Self:
        return self.changed(plan=replace(self.state.plan, **fields))

    def with_stance(self, stance: Stance, *, holds: bool) -> Self:
        return self.changed(stance=ticked(self.state.stance, stance, on=holds))

    def with_condition(self, condition: Condition) -> Self:
        return replace(self, condition=condition)

    def present(self) -> Self:
        """Refuses a combatant whose character is gone."""
        if self.missing:
            raise GapError(Gap("character", name=self.name), self.id)
        return self

    @property
    def usual_action(self) -> ActionKey | None:
        """What it does until another action is chosen. None leaves that to its weapons and spells."""
        return None

    # The Matrix.

    @property
    def persona(self) -> Persona:
        return Persona(self.character, self.condition)

    @property
    def icon_track(self) -> Track:
        return Track("icon", self.condition.icon, self.persona.icon_boxes, N_("Icon"))

    def does_in_matrix(self, name: str) -> bool:
        """Says whether it can do the task of that name."""
        return tasks.is_open_to(self.character, name)

    # Wounds.

    @property
    def tracks(self) -> tuple[Track, ...]:
        raise NotImplementedError

    @property
    def wound_modifier(self) -> int:
        raise NotImplementedError

    @property
    def health(self) -> Health:
        raise NotImplementedError

    @property
    def is_stabilised(self) -> bool:
        """Whether the bleeding has stopped: by care, which outlasts the fight, or by the game master."""
        return self.state.stabilised or self.condition.is_stabilised

    def damaged(self, track: str, boxes: int) -> Self:
        """Takes an attack's boxes, "physical", "stun" or for a track of that name. A minus heals."""
        raise NotImplementedError

    def boxes_to_drop(self, track: str) -> int:
        """How many more boxes of that kind put it out of the fight."""
        tracks = self.tracks
        for each in tracks:
            if each.name == track:
                return each.boxes - each.filled
        return tracks[0].boxes - tracks[0].filled

    def with_boxes(self, track: str, filled: int) -> Self:
        """Sets one of its tracks, as typed. That is no attack."""
        before = next((each.filled for each in self.tracks if each.name == track), filled)
        return self.damaged(track, filled - before)

    def healed(self) -> Self:
        whole = self
        for track in self.tracks:
            whole = whole.with_boxes(track.name, 0)
        statuses = tuple(each for each in self.state.statuses if each.id != SHOCK_ID)
        return whole.changed(killed=False, statuses=statuses, stabilised=False, turns_dying=0)

    def a_turn_later(self) -> Self:
        """A run ends, and statuses that are counted in turns wear off."""
        later = self
        if self.state.ran_this_turn:
            later = self.changed(ran_this_turn=False).with_stance("running", holds=False)
        if not self.state.statuses:
            return later
        lasting = (each for each in self.state.statuses if each.turns != 1)
        return later.changed(
            statuses=tuple(replace(each, turns=each.turns and each.turns - 1) for each in lasting)
        )

    # Edge and statuses.

    @property
    def edge(self) -> int:
        return self.character.edge

    @property
    def edge_left(self) -> int:
        return self.condition.edge_left(self.character)

    @property
    def edge_account(self) -> Hashable:
        """A key that is equal for all who spend the same points of Edge."""
        return self.id

    def spending_edge(self, points: int = 1) -> Self:
        """Spends points of Edge. A negative number hands points back."""
        return self.with_condition(self.condition.spending_edge(self.character, points))

    @property
    def statuses(self) -> tuple[Status, ...]:
        return self.condition.statuses + self.state.statuses

    def with_status(self, status: Status) -> Self:
        """Adds a status, in the place of one with the same id."""
        rest = self.without_status(status.id)
        if status.turns:
            return rest.changed(statuses=(*rest.state.statuses, status))
        return rest.with_condition(replace(rest.condition, statuses=(*rest.condition.statuses, status)))

    def without_status(self, status_id: str) -> Self:
        lasting = tuple(each for each in self.condition.statuses if each.id != status_id)
        counted = tuple(each for each in self.state.statuses if each.id != status_id)
        return self.with_condition(replace(self.condition, statuses=lasting)).changed(statuses=counted)

    # The order.

    @property
    def can_act(self) -> bool:
        if self.missing or self.health != "standing":
            return False
        statuses = self.statuses
        return not statuses or not any(each.stops_acting for each in statuses)

    @property
    def actions_left(self) -> int:
        if self.state.full_defence == "owed":
            return 0
        return max(0, ACTIONS_IN_PASS - self.state.phase.actions)

    @property
    def initiative(self) -> int:
        """The attribute, before wounds."""
        return modified(Pool(self.character.initiative), self.modifiers, "initiative").size

    @property
    def initiative_dice(self) -> int:
        return self.initiative + (
            self.wound_modifier if self.rulebook.holds("wounds_cost_initiative_dice") else 0
        )

    @property
    def initiative_group(self) -> Hashable:
        """A key that is equal for all who share one initiative roll."""
        return self.id

    @property
    def passes(self) -> int:
        """Their Initiative Passes, before glitches and Edge."""
        passes = self.character.passes if self.condition.sim == "ar" else self.persona.passes
        return min(passes, self.rulebook.number("most_passes"))

    @property
    def initiative_wounds(self) -> int:
        """What wounds take off the score."""
        return self.wound_modifier

    @property
    def stands_in_for(self) -> int | None:
        """The combatant whose actions it takes, and who so has no place in the order."""
        return None

    @cached_property
    def known_ranks(self) -> dict[int, Rank | None]:
        """Where `initiative.ranks` keeps their rank in each pass."""
        return {}

    @property
    def score(self) -> int | None:
        rolled = self.state.initiative
        return None if rolled is None else rolled.unwounded + self.initiative_wounds

    # Pools.

    @property
    def modifiers(self) -> list[Modifier]:
        found = dice_pools.modifiers_of(self.character, self.condition, self.wound_modifier)
        for status in self.state.statuses:
            found += status.modifiers
        return found

    def modified(self, pool: Pool, *tags: str) -> Pool:
        """Adds all that meets a roll with these tags."""
        return modified(pool, self.modifiers, *tags)

    def rating(self, skill: str) -> int:
        found = self.character.skill(skill)
        return found.rating if found else 0

    def skill_dice(self, skill: str) -> int:
        """What the skill adds to its attribute: −1 if it is untrained."""
        found = self.character.skill(skill)
        return found.dice if found else -1

    def skill_pool(self, skill: str, *tags: str) -> Pool:
        if pool := dice_pools.skill_pool(self.character, self.modifiers, skill, *tags):
            return pool
        raise GapError(Gap("skill", name=skill), self.id)

    def weapon_pool(self, weapon: Weapon) -> Pool:
        if pool := dice_pools.weapon_pool(self.character, self.modifiers, weapon):
            return pool
        raise GapError(Gap("skill", name=weapon.skill), self.id)

    def least_actions(self, weapon: Weapon) -> int:
        """How many Simple Actions it takes at least to shoot that weapon."""
        return 1

    @property
    def feels_recoil(self) -> bool:
        return True

    @property
    def can_be_surprised(self) -> bool:
        return True

    def facing(self, attacker: "Combatant") -> Self:
        """Returns it as that attacker meets it: unaware, if it is surprised by them."""
        if attacker.id not in self.state.surprised_by:
            return self
        return self.with_stance("unaware", holds=True)

    def ranged_defence(self) -> Pool | None:
        """Returns their pool against a ranged attack; None if they do not roll."""
        return defence.ranged_defence(self)

    def melee_defence(self, reach: int) -> tuple[Pool | None, int]:
        """Its pool against a weapon of that Reach, and the dice that Reach gives to the attacker."""
        return defence.melee_defence(self, reach)

    def spell_resistance(self, spell: Spell) -> Pool:
        attribute = self.character.willpower if spell.mana else self.character.body
        return self.modified(Pool(attribute), "spell_resistance", spell_tag(spell.category))

    def against_direct_spell(self, target: Target, spell: Spell) -> Target:
        """A kind may change how it meets a spell that is resisted and not dodged."""
        return target

    def worn_armor(self, *, impact: bool) -> int:
        return self.character.impact if impact else self.character.ballistic

    def as_target(self, pool: Pool | None, armor: int, *tags: str) -> Target:
        """How it meets a blow. The `tags` say of what sort that is: "electricity", "magical" or "gel"."""
        return defence.as_target(self.present(), pool, armor, tags)

    # Words.

    def notes(self) -> tuple[str, ...]:
        """Returns their state in a few words, the most pressing first."""
        return usual_notes(self)
