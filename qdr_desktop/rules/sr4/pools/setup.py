"""A test as it is set up, and the pools and rules that follow from it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from qdr_desktop.dice import MAX_FACES, MAX_POOL
from qdr_desktop.rules.die import D6, Die
from qdr_desktop.rules.sr4.characters.modifiers import TEST, modified, skill_tag
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.pools.pool import GlitchRule, PoolRule
from qdr_desktop.rules.sr4.pools.terms import SPECIALISATION_DICE, Pool
from qdr_desktop.rules.sr4.solo.inputs import Attacked, Choices

Kind = Literal["simple", "opposed", "extended", "teamwork", "initiative"]
Count = Annotated[int, Meta(ge=0, le=MAX_POOL)]
Face = Annotated[int, Meta(ge=-MAX_FACES, le=MAX_FACES + 1)]

MAX_ROLLS = 1000  # ends an extended test that nothing else would
CRITICAL_SUCCESS = 4


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    """One of a character's pools. `name` is that of the skill, the attribute or the kind of armor.

    An "action" is one of the fight's, such as a weapon or a spell, and its name is its key: "weapon/ID".
    """

    kind: Literal["skill", "attribute", "initiative", "defence", "resist", "drain", "action"]
    name: Annotated[str, Meta(max_length=200)] = ""


class TableRules(Struct, frozen=True):
    """Where tables differ. They hold for every character."""

    glitch_rule: GlitchRule = field(default="all_dice", name="rule")
    reroll_clears_glitch: bool = field(default=False, name="reroll_clears")


class Sr4Test(Struct, frozen=True, forbid_unknown_fields=True):
    """A test as it is set up. With a `source`, the pool is the character's: see `sources.derived`."""

    pool: Annotated[int, Meta(ge=-100, le=MAX_POOL)] = 8
    modifier: Annotated[int, Meta(ge=-100, le=100)] = 0
    specialisation: Annotated[str, Meta(max_length=200)] = ""
    specialised: bool = False
    resists_damage: bool = False
    edge_before: bool = False
    kind: Kind = "simple"
    threshold: Count = 0
    opponent_pool: Count = 6
    opponent_hits: Count | None = None
    shrinking: bool = False
    max_rolls: Annotated[int, Meta(ge=1, le=MAX_ROLLS)] | None = None
    glitch_costs_hits: bool = False
    glitch_die: Annotated[int, Meta(ge=1, le=100)] = 6
    helpers: Annotated[tuple[Count, ...], Meta(max_length=20)] = (6,)
    leader_skill: Annotated[int, Meta(ge=0, le=100)] = 4
    hit_cap: Annotated[int, Meta(ge=1, le=MAX_POOL)] | None = None
    rushed: bool = False
    gremlins: Annotated[int, Meta(ge=0, le=4)] = 0
    die: Annotated[str, Meta(max_length=2000)] = "1d6"
    target: Face = 5
    roll_again: bool = False
    again: Face | None = None
    fail: Face = 1
    glitch_rule: GlitchRule = "all_dice"
    reroll_clears_glitch: bool = False
    source: Source | None = None
    choices: Choices = Choices()
    attacked: Attacked | None = None  # while there is one, it is rolled in place of all the rest

    @property
    def is_action(self) -> bool:
        return self.source is not None and self.source.kind == "action"

    @property
    def goal(self) -> int:
        """The hits that succeed: the threshold, but at least one."""
        return max(1, self.threshold)

    @property
    def tags(self) -> tuple[str, ...]:
        """The tags that say which of a character's modifiers meet this roll."""
        kind = self.source.kind if self.source else ""
        if self.kind == "initiative":
            return ("initiative",)
        if self.resists_damage:
            return ("drain",) if kind == "drain" else ("resist",)
        if self.source and kind == "skill":
            return TEST, skill_tag(self.source.name)
        if self.source and kind == "attribute":
            return TEST, f"attribute:{self.source.name}"
        return (TEST, "defence", "ranged") if kind == "defence" else (TEST,)

    def terms_for(self, standing: Standing) -> Pool:
        """What sustained spells and the character's other modifiers add, wounds aside."""
        return modified(Pool(), standing.modifiers, *self.tags)

    @property
    def table_rules(self) -> TableRules:
        return TableRules(self.glitch_rule, self.reroll_clears_glitch)

    def size_for(self, standing: Standing) -> int:
        """The dice pool, before Edge and helpers."""
        wounds = 0 if self.resists_damage else standing.wound_modifier
        specialisation = SPECIALISATION_DICE if self.specialised else 0
        return self.pool + self.modifier + specialisation + wounds + self.terms_for(standing).size


class Setup(Struct, frozen=True):
    test: Sr4Test
    standing: Standing = Standing()
    die: Die = D6

    @property
    def size(self) -> int:
        return self.test.size_for(self.standing)

    @property
    def goal(self) -> int:
        return self.test.goal

    @property
    def last_roll(self) -> int:
        """The number of rolls that an extended test may take."""
        allowed = self.test.max_rolls or MAX_ROLLS
        return max(1, min(allowed, self.size)) if self.test.shrinking or self.size <= 0 else allowed

    def size_in_roll(self, index: int) -> int:
        return self.size - index if self.test.shrinking else self.size

    @property
    def table_rule(self) -> PoolRule:
        """The rule for opponents and helpers, who share neither the haste nor the Gremlins."""
        test = self.test
        again = self.die.highest if test.again is None else test.again
        return PoolRule(test.target, again if test.roll_again else None, test.fail, test.glitch_rule)

    @property
    def rule(self) -> PoolRule:
        fail = max(self.test.fail, 2) if self.test.rushed else self.test.fail
        return replace(self.table_rule, fail=fail, gremlins=self.test.gremlins)

    @property
    def rule_of_six(self) -> PoolRule:
        rule = self.rule
        return replace(
            rule, again=self.die.highest if rule.again is None else min(rule.again, self.die.highest)
        )

    @property
    def single_throws(self) -> PoolRule:
        return replace(self.rule, again=None)

    def opening(self, size: int, with_edge: bool) -> tuple[PoolRule, int]:
        """The rule and the number of dice for a pool. Edge with no dice left is a long shot."""
        if not with_edge:
            return self.rule, max(0, size)
        if size <= 0:
            return self.single_throws, self.standing.edge
        return self.rule_of_six, size + self.standing.edge

    def capped(self, hits: int) -> int:
        return hits if self.test.hit_cap is None else min(hits, self.test.hit_cap)

    def formula(self, size: int, with_edge: bool) -> str:
        """The `shrun4` call that throws the same dice."""
        rule, dice = self.opening(size, with_edge)
        off = self.die.highest + 1 if self.die.bounded else MAX_FACES + 1
        again = off if rule.again is None else rule.again
        return f"shrun4({self.test.die.strip()},{dice},{rule.target},{again},{rule.fail})"
