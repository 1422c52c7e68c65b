"""What every action has. A subclass is one kind of action, with its options, rolls, effects and words."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from msgspec import field

from qdr_desktop.i18n import N_, _
from qdr_desktop.odds.distribution import Distribution
from qdr_desktop.phrases import listed
from qdr_desktop.rules.sr4.characters.codes import damage_code
from qdr_desktop.rules.sr4.fight.actions.groups import Group
from qdr_desktop.rules.sr4.fight.actions.options import Option
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Damage, Effects, SpendAction, SpendEdge
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import (
    OWN_ROLL,
    CombatantRef,
    Cost,
    Drain,
    Record,
    Role,
    Target,
    key_of,
)
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.pools.setup import TableRules
from qdr_desktop.rules.sr4.pools.terms import Pool, dice_words
from qdr_desktop.rules.sr4.pools.words import count_of_hits

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

_MOST_NAMES = 3
_ROLL_TITLES = {OWN_ROLL: N_("{name} rolls"), "drain": N_("{name} resists drain")}


class DrainWords(NamedTuple):
    """What the odds call the damage that an action does to its own actor."""

    title: str
    none: str
    mean: str


class Action(Record, frozen=True, dict=True, kw_only=True, tag_field="kind"):
    """An action with every number looked up, so that it rolls and reads alike whatever changes later.

    A subclass has a `tag`, and gives `planned`. All else has a default that suits a simple test. One with a
    `drain` gets its roll, odds, boxes and words from here.
    """

    menu_title: ClassVar[str] = ""
    group: ClassVar[Group | None] = None  # in the list; without one, it goes by the sort of each entry
    helps: ClassVar[bool] = False  # its target is a friend: see `Sr4Fight.patient_of`
    needs_fight: ClassVar[bool] = False  # it means nothing to a player alone, on the SR4 Pool tab
    needs_body: ClassVar[bool] = True  # a program cannot do it
    roll_titles: ClassVar[Mapping[Role, str]] = {}
    figure_titles: ClassVar[Mapping[str, str]] = {}  # for each name that it gives to `Play.figure`

    actor: CombatantRef
    pool: Pool
    title: str = ""  # the weapon's or the spell's name
    targets: tuple[Target, ...] = ()
    force: int | None = None
    edge_escapes_force: bool = True
    drain: Drain | None = None
    cost: Cost = Cost()
    table_rules: TableRules = field(default=TableRules(), name="glitches")

    # In the list of actions.

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        """The entries that it may have in the list. Each is listed if some action `takes` it."""
        return [(str(cls.__struct_config__.tag), "")]

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        """Whether that entry stands for this action, and is open to the actor."""
        return key[0] == cls.__struct_config__.tag

    @classmethod
    def reaches(cls, other: Combatant) -> bool:
        """Says whether it can be aimed at them."""
        return other.has_body

    @classmethod
    def prefers(cls, other: Combatant) -> bool:
        """Says whether they come first among those that it reaches, while no target is chosen."""
        return True

    @classmethod
    def title_of(cls, actor: Combatant, key: ActionKey) -> str:
        return _(cls.menu_title)

    @classmethod
    def when_chosen(cls, actor: Combatant, key: ActionKey) -> Combatant:
        """Gives the plan what this action usually starts with."""
        return actor.planning(at_spot=False)

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        return ["modifier"]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        """Looks every number up. An InputError says why it cannot be done."""
        raise NotImplementedError

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        """What the rules do not allow, or the game master may not mean. It is said, and still rolls."""
        involved = (actor, *(fight.combatants[target.who.id] for target in self.targets))
        lines = [self._about_actions(actor).format(name=actor.name)]
        if guessed := [each.name for each in involved if each.character.guessed]:
            message = _("Some figures of {names} are only guesses. Check the character's page, under More.")
            lines.append(message.format(names=listed(guessed, _MOST_NAMES)))
        return lines

    def _about_actions(self, actor: Combatant) -> str:
        if not actor.can_act:
            return _("{name} is out of the fight.")
        if actor.state.full_defence == "owed":
            return _("The action of {name} goes into full defence.")
        if self.cost.actions and not actor.actions_left:
            return _("{name} has no action left in this pass.")
        if self.cost.actions > actor.actions_left:
            return _("This is a Complex Action, and {name} has only a Simple one left.")
        return ""

    # Rolls.

    def rolls(self) -> list[PlannedRoll]:
        """Every roll that it may take, but the drain. The roll, the typed dice and the odds all read this."""
        return [PlannedRoll(OWN_ROLL, self.actor, self.pool)]

    @cached_property
    def planned_rolls(self) -> dict[str, PlannedRoll]:
        """The `rolls` and the drain, by `key_of`."""
        rolls = self.rolls()
        if self.drain:
            rolls.append(PlannedRoll("drain", self.actor, self.drain.pool))
        return {key_of(each.role, each.who.id): each for each in rolls}

    @property
    def takes_dice(self) -> bool:
        return bool(self.planned_rolls)

    def resolve(self, play: Play) -> Result[Self]:
        """Asks `play` for the hits that it needs, and works out what came of them."""
        play.hits(OWN_ROLL, self.actor)
        return Result(self)

    def explains(self, result: Result[Action]) -> bool:
        """Whether a result that was read from a file fits this action."""
        return True

    def draining_hits(self, result: Result[Action]) -> int:
        """The hits that the drain depends on, if it does."""
        return 0

    def drain_value(self, drain: Drain, hits: int) -> int:
        return drain.value + hits if drain.net_hits_add else drain.value

    # Effects.

    def effects(self, result: Result[Action]) -> Effects:
        """What it does, beside what it costs."""
        return ()

    def aimed_at(self) -> tuple[int, ...]:
        """Returns the ids of those who count as the actor's targets for the rest of this pass."""
        return ()

    def all_effects(self, result: Result[Action]) -> Effects:
        for who in result.edge_spenders:
            yield SpendEdge(who)
        yield SpendAction(self.actor.id, self.cost, self.aimed_at())
        if self.drain and result.drain:
            yield Damage(self.actor.id, "physical" if self.drain.physical else "stun", result.drain)
        yield from self.effects(result)

    def boxes_taken(self, result: Result[Action], who: int) -> int:
        """Returns all the damage that the result does to that combatant, drain included."""
        damage = (each for each in self.all_effects(result) if isinstance(each, Damage))
        return sum(each.boxes for each in damage if each.who == who)

    # Odds.

    def gain(self, result: Result[Action]) -> int:
        """The one number that the actor wants high."""
        return result.hits

    def gain_title(self) -> str:
        return _("Hits")

    def success_title(self) -> str:
        return _("Success")

    def drain_words(self) -> DrainWords:
        return DrainWords(_("Drain"), _("no drain"), _("mean drain"))

    def odds(self, chances: Chances) -> ActionOdds:
        """The odds of `gain`."""
        hits = chances.hits(OWN_ROLL, self.actor)
        return ActionOdds(hits.at_least(1), gain=hits)

    def draining_odds(self, chances: Chances) -> Distribution:
        """The odds of `draining_hits`."""
        return Distribution.constant(0)

    def is_better(self, now: Result[Action], then: Result[Action], step: Step) -> float:
        """The chance that `then` suits whoever made that roll better than `now`: what Edge is spent for."""
        more = self.gain(then) - self.gain(now)
        return float(more > 0 if step.who.id == self.actor.id else more < 0)

    def narrowed(self, result: Result[Action], step: Step) -> Result[Action]:
        """The part of the result that `is_better` needs for that roll."""
        return result

    # Words.

    @property
    def is_secret(self) -> bool:
        """Whether only the game master may learn of it."""
        return False

    @property
    def unrolled_opponents(self) -> tuple[int, ...]:
        """The ids of opponents whose figures stand in the working, though they roll nothing."""
        return ()

    def caption(self) -> str:
        """What was done, for the log."""
        return self.title or _(self.menu_title)

    def preview(self) -> list[str]:
        """Returns the lines shown before the roll: what it does, and what stands against it."""
        if not self.drain:
            return []
        code = damage_code(self.drain.value, stun=not self.drain.physical)
        return [
            _("Drain {code}, resisted with {dice}").format(code=code, dice=dice_words(self.drain.pool.size))
        ]

    def roll_title(self, step: Step) -> str:
        text = self.roll_titles.get(step.role) or _ROLL_TITLES.get(step.role) or _ROLL_TITLES[OWN_ROLL]
        return _(text).format(name=step.who.name)

    def headline(self, result: Result[Action]) -> str:
        return count_of_hits(result.hits)

    def detail(self, result: Result[Action]) -> list[str]:
        """The sentences under the headline."""
        if len(self.targets) == 1:
            return [_("{action} on {name}.").format(action=self.caption(), name=self.targets[0].who.name)]
        return [_("{means}.").format(means=self.caption())]

    def figures(self, result: Result[Action]) -> list[tuple[str, str, int]]:
        """The numbers that the table can type over, beside hits and harm: each one's key, title and value."""
        found = [(key, _(self.figure_titles[key.partition("/")[0]]), n) for key, n in result.figures.items()]
        if self.drain:
            found.append((key_of("drain", self.actor.id), _("Boxes of drain"), result.drain))
        return found

    def working(self, result: Result[Action]) -> list[str]:
        """How the result follows from the hits."""
        return []

    def succeeded(self, result: Result[Action]) -> bool:
        return self.gain(result) > 0
