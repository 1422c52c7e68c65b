"""The Fight tab's model: joining and leaving, turns, and Apply. The rules are its `game`'s."""

from typing import Any

from msgspec.structs import replace

from qdr_desktop.dice import Dice
from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.fight.board import Board
from qdr_desktop.models.tabs.fight.game import Candidate
from qdr_desktop.phrases import listed
from qdr_desktop.rules.fight.order import Order
from qdr_desktop.rules.fight.roster import Roster, Side
from qdr_desktop.storage.kinds.kind_fight import Fight, FightOutcome, GameName


class FightModel(Board):
    def new_fight(self, game: GameName) -> None:
        rulebook = replace(Fight().sr4, rulebook=self.value.sr4.rulebook)
        self.load(Fight(game=game, sr4=rulebook), None, text=_("New fight"))
        self.show_entry(None)

    def reset(self) -> None:
        with self.step(_("Reset the fight")):
            self.change(order=Order(), actor=None)
            self.game.reset()
        self.show_entry(None)
        vitals = self.game.vitals()
        hurt = [each.name for each in self.value.roster if vitals[each.id].is_worn]
        if hurt:
            message = _("The library keeps the wounds and spent Edge of {names}. Heal them under the list.")
            self.services.told.emit(message.format(names=listed(hurt)), False)

    def add(
        self,
        candidates: list[Candidate],
        side: Side,
        *,
        size: int = 1,
        squad: int | None = None,
        options: Any = None,
        alone: bool = False,
    ) -> None:
        """With `alone`, all who are there make way. In a running turn, newcomers roll their initiative."""
        roster, joining = Roster(last_id=self.value.roster.last_id) if alone else self.value.roster, []
        for candidate in candidates:  # too many are refused before anything changes
            roster, ids = roster.joined(candidate.name, side, size, squad)
            joining.append((ids, candidate.source))
        with self.step(_("Add to the fight")):
            self.change(roster=roster, example=False)
            if alone:
                self.change(order=Order(), actor=None)
                self.game.forget_leavers()
                self.show_entry(None)
            for ids, source in joining:
                self.game.enlist(ids, source, options)
            if self.value.order.turn:
                self._roll_scores([who for ids, _source in joining for who in ids])

    def remove(self, who: int) -> None:
        with self.step(_("Leave the fight")):
            self.change(roster=self.value.roster.without(who), order=self.value.order.without(who))
            self.game.forget_leavers()

    def _roll_scores(self, ids: list[int]) -> None:
        dice = Dice(self.services.generator)
        if scores := self.game.roll_initiative(ids, dice):
            outcome = FightOutcome(actor=ids[0] if len(ids) == 1 else None, scores=tuple(scores))
            self.publish_roll(replace(self.new_roll(outcome, "initiative"), dice=tuple(dice.drawn)))

    def _start_turn(self) -> None:
        """Scores that were typed before the first turn stay."""
        order, game = self.value.order, self.game
        if order.turn:
            game.end_turn()
        game.start_pass()
        self.change(order=order.next_turn(), actor=None)
        self._roll_scores([who for who, vitals in game.vitals().items() if vitals.score is None])

    def roll_initiative(self) -> None:
        """Starts the next turn; but if nothing has happened in this one, it is rolled again."""
        if not self.value.roster:
            return
        self._selected = None
        with self.step(_("Roll initiative")):
            self.game.apply()
            if self.value.order.turn and self.value.order.untouched:
                self.game.clear_scores()
                self._roll_scores(self.value.roster.ids)
            else:
                self._start_turn()

    def next(self) -> None:
        """Applies a result that is waiting. After a turn's last action, initiative is rolled anew.

        After an action out of turn, it only goes back to whoever was interrupted. A result that ends
        the fight is only applied, and stays in view.
        """
        if not self.value.roster:
            return
        self.services.store.poll()
        game, self._selected = self.game, None
        with self.step(_("Next")):
            if self.interrupted:
                game.apply()
                self.change(actor=None)
                return
            acting, beaten = self.acting, self.beaten(game.vitals())
            self.change(order=replace(self.value.order, begun=acting))
            game.apply()
            if not beaten and self.beaten(game.vitals()):
                return
            if acting is not None and self.value.roster.get(acting):
                game.end_action(acting)
            before, after = self.value.order, self.value.order.after_action(game.ranks)
            if after is None:
                self._start_turn()
                return
            self.change(order=after, actor=None)
            if after.pass_number != before.pass_number:
                game.start_pass()

    def begin_action(self) -> None:
        """From their first roll on, the one who is acting keeps the action whatever happens to the scores."""
        if self.actor == self.acting:
            self.change(order=replace(self.value.order, begun=self.actor))

    def roll(self) -> None:
        self.game.roll()

    def repeat(self, action: str) -> None:
        if action == "initiative":
            self.roll_initiative()
        else:
            self.roll()

    def apply(self) -> None:
        self.services.store.poll()
        if self.game.waiting:
            self._selected = None
            with self.step(_("Apply")):
                self.game.apply()

    def discard(self) -> None:
        with self.step(_("Discard the result")):
            self.game.discard()
        self.show_entry(None)

    def restored(self, present: Fight, logged: Fight) -> Fight:
        if logged.actor is None or present.game != logged.game or not present.roster.get(logged.actor):
            return present
        return self.game.restored(replace(present, actor=logged.actor), logged, logged.actor)
