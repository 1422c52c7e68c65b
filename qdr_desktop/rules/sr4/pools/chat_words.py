"""The sentences with which the chat tells how a Shadowrun 4 roll came about."""

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.die import D6
from qdr_desktop.rules.sr4.pools.play import EdgeUse, Outcome
from qdr_desktop.rules.sr4.pools.pool import PoolRule
from qdr_desktop.rules.sr4.pools.setup import Setup
from qdr_desktop.rules.sr4.pools.words import pool_working

_EDGE_SPENT: dict[EdgeUse, str] = {
    "before": N_("Edge was spent before the roll, so sixes are rolled again."),
    "after": N_("Edge was spent to add dice after the roll."),
    "reroll": N_("Edge was spent to reroll the misses."),
    "long_shot": N_("Edge was spent on a long shot."),
    "negate": N_("Edge was spent to negate the glitch."),
}


def pool_sentence(working: str) -> str:
    """`working` is the pool with its terms, such as '8 − 1 wounds = 7 dice'."""
    return _("The pool is {working}.").format(working=working)


def edge_sentence(use: EdgeUse) -> str:
    return _(_EDGE_SPENT[use])


def _unusual_dice(setup: Setup) -> list[str]:
    """Says what makes hits easier or harder to get than the table would assume."""
    rule, usual, lines = setup.table_rule, PoolRule(), []
    if setup.die != D6:
        lines.append(_("Each die is {die}.").format(die=setup.test.die.strip()))
    if rule.target != usual.target:
        lines.append(_("A hit takes {n} or more.").format(n=rule.target))
    if rule.again is not None:
        lines.append(_("A die that shows {n} or more is rolled again.").format(n=rule.again))
    return lines


def sentences_of(outcome: Outcome) -> tuple[str, ...]:
    setup, first = outcome.setup, outcome.attempts[0]
    if first.size > 0:
        lines = [pool_sentence(pool_working(setup, helped=first.size - setup.size))]
    else:
        lines = [_("The pool has no dice.")]
    if outcome.bought:
        return (*lines, _("The hits were bought, not rolled: one for every four dice."))
    edge = (edge_sentence(attempt.edge_use) for attempt in outcome.attempts if attempt.edge_use)
    return (*lines, *edge, *_unusual_dice(setup))
