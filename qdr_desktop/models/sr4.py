"""The SR4 Pool tab."""

from typing import Any

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.formula.sr4_die import sr4_setup
from qdr_desktop.limits import range_of
from qdr_desktop.models.odds import Odds
from qdr_desktop.models.services import Services
from qdr_desktop.models.tab import TabModel
from qdr_desktop.rules.sr4 import play, words
from qdr_desktop.rules.sr4.odds import Sr4Odds, odds, rescue_odds
from qdr_desktop.rules.sr4.play import EdgeUse, Outcome
from qdr_desktop.rules.sr4.setup import Setup, Sr4Test
from qdr_desktop.rules.sr4.standing import Character
from qdr_desktop.storage.records import SparePool, State

_TABLE_RULES = ("glitch_rule", "reroll_clears_glitch")
_MAX_HELPERS = 20


class Sr4Model(TabModel[Sr4Test]):
    kind, title = "sr4", "SR4 Pool"

    def __init__(self, services: Services) -> None:
        super().__init__(services, Sr4Test())
        self.setup: Setup | None = None
        self.outcome: Outcome | None = None
        self.odds: Odds[Sr4Odds] = services.new_odds()
        self.rescue: Odds[dict[EdgeUse, float]] = services.new_odds()
        self._roller: int | None = None
        self._spare: SparePool | None = None
        self._unfinished = False
        self.refresh()

    @property
    def character(self) -> Character:
        return self.library.character(self.group_id)

    def adapted(self, state: Any) -> Sr4Test:
        """The glitch rules belong to the table: a preset that sets none leaves them as they are."""
        usual = [name for name in _TABLE_RULES if getattr(state, name) == getattr(Sr4Test(), name)]
        test: Sr4Test = replace(state, **{name: getattr(self.value, name) for name in usual})
        return test

    def _setup(self) -> Setup:
        return sr4_setup(self.value, self.character, self.kit.values)

    def work_out(self) -> None:
        try:
            self.setup = setup = self._setup()
            rule, count = setup.opening(setup.size, self.value.edge_before)
            rule.check(setup.die, count)
        except InputError:
            self.setup = None
            self.odds.clear()
            raise
        self.odds.ask((self.value, self.character, self.kit.variables), lambda: odds(setup))

    @property
    def pool_working(self) -> str:
        return words.pool_working(Setup(self.value, self.character))

    @property
    def _shows_rolled_test(self) -> bool:
        """The Edge tick aside, which clears itself."""
        rolled = self.outcome and replace(self.outcome.setup.test, edge_before=False)
        return rolled == self.value and self._roller == self.group_id

    @property
    def continues(self) -> bool:
        """Whether the next roll belongs to an extended test that is under way."""
        return self._unfinished and self._shows_rolled_test

    @property
    def formula(self) -> str:
        """Of the last roll, until the test is changed."""
        setup = self.outcome.setup if self.outcome and self._shows_rolled_test else self.setup
        has_dice = setup and setup.opening(setup.size, setup.test.edge_before)[1]
        return setup.formula(setup.size, setup.test.edge_before) if setup and has_dice else ""

    @property
    def dice_text(self) -> str:
        return f"{self.outcome.last.tally.text} = {self.outcome.last.tally.hits}" if self.outcome else ""

    @property
    def hits_for_sale(self) -> int:
        return play.hits_for_sale(Setup(self.value, self.character))

    @property
    def roll_name(self) -> str:
        if self.preset:
            return super().roll_name
        spare = self._spare if self._spare in self.kit.spare_pools else None
        name = spare.name if spare and spare.pool == self.value.pool else f"Pool {self.value.pool}"
        return f"{self.library.groups[self.group_id].name} · {name}" if self.group_id else name

    def choose_group(self, group_id: int | None) -> None:
        """Each character comes back with the test that they last had."""
        if group_id == self.group_id:
            return
        store = self.services.store
        test, preset_id = store.recall(f"sr4/last/{group_id}", (Sr4Test(), None), tuple[Sr4Test, int | None])
        preset = self.library.presets.get(preset_id or 0)
        held = preset_id if preset and preset.group_id == group_id else None
        self.load(test, group_id, held, "Switch character")

    def load(
        self, state: State, group_id: int | None, preset_id: int | None = None, text: str = "Load"
    ) -> None:
        self.services.store.remember(
            f"sr4/last/{self.group_id}", (self.value, self.preset and self.preset.id)
        )
        self._unfinished = False
        super().load(state, group_id, preset_id, text)

    def load_spare(self, spare: SparePool) -> None:
        self._spare = spare
        self.load(spare.test, self.group_id)

    def set_character(self, field: str, value: int, merge: bool = False) -> None:
        self.library.edit_kit(self.group_id, f"Change {field.replace('_', ' ')}", merge, **{field: value})

    def set_stun(self, boxes: int) -> None:
        hurt = self.character.with_stun(boxes)
        self.library.edit_kit(self.group_id, "Change stun", stun=hurt.stun, physical=hurt.physical)

    def set_edge_left(self, points: int) -> None:
        self.set_character("edge_spent", max(0, self.character.edge - points))

    @staticmethod
    def read_helpers(text: str) -> tuple[int, ...]:
        pools = text.replace(",", " ").replace(";", " ").split()
        if len(pools) > _MAX_HELPERS:
            raise InputError(f"At most {_MAX_HELPERS} can help.")
        return tuple(int(range_of(Sr4Test, "threshold").read(pool, "A helper's pool")) for pool in pools)

    def roll(self) -> None:
        if outcome := self.throw(lambda dice: play.roll(self._setup(), dice)):
            self._roller = self.group_id
            self._show(outcome, spends_edge=outcome.edge_used)
            if outcome.edge_used:
                self.set_quietly(edge_before=False)  # or the next Enter would spend another point

    def buy_hits(self) -> None:
        if outcome := self.throw(lambda _: play.buy(self._setup())):
            self._roller = self.group_id
            self._show(outcome)

    @property
    def edge_uses(self) -> list[EdgeUse]:
        """On the last result, from the Edge of whoever rolled it."""
        return (
            play.edge_uses(self.outcome, self.library.character(self._roller).edge_left)
            if self.outcome
            else []
        )

    def spend_edge(self, use: EdgeUse) -> None:
        if (last := self.outcome) and use in self.edge_uses:
            if outcome := self.throw(lambda dice: play.spend_edge(last, use, dice), follows=True):
                self._show(outcome, follows=True, spends_edge=True)

    def roll_on(self, to_the_end: bool = False) -> None:
        if (last := self.outcome) and last.can_continue:
            if outcome := self.throw(lambda dice: play.roll_on(last, dice, to_the_end), follows=True):
                self._show(outcome, follows=True)

    def _show(self, outcome: Outcome, follows: bool = False, spends_edge: bool = False) -> None:
        self.outcome, self._unfinished = outcome, outcome.can_continue
        if spends_edge:
            spent = self.library.character(self._roller).after_spending_edge()
            self.library.set_kit(self._roller, replace(self.library.kit(self._roller), character=spent))
        self.rescue.ask(outcome, lambda: rescue_odds(outcome))
        self.publish(words.report(outcome), follows=follows)

    @property
    def last_hits(self) -> int | None:
        """To mark on the chart, while that still shows the pool that was rolled."""
        outcome = self.outcome
        if not outcome or not self.setup or outcome.bought or outcome.setup.size != self.setup.size:
            return None
        return outcome.last.hits
