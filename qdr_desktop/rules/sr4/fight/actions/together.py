"""What the rolls of several at once share. They are in nobody's list of actions, and use up no action."""

from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import Effects, SpendEdge
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.result import Result


class Together(Action, frozen=True, kw_only=True):
    """Several roll at once. The `actor` and the `pool` are only those of the first of them."""

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        return []

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return False

    def all_effects(self, result: Result[Action]) -> Effects:
        yield from map(SpendEdge, result.edge_spenders)
        yield from self.effects(result)

    def figures(self, result: Result[Action]) -> list[tuple[str, str, int]]:
        return []

    def remarks(self, result: Result[Action]) -> list[str]:
        """What there is to say beside the verdicts."""
        return []

    def verdict(self, result: Result[Action], who: int) -> str:
        """Says in a word or two what came of one member's roll."""
        raise NotImplementedError
