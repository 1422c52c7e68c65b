"""The exact odds of an action, by going through every number of successes on either side."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

from qdr_desktop.rules.sr2d6.actions import Action, Drain, Outcome, Side
from qdr_desktop.rules.sr2d6.codes import LEVELS, Level
from qdr_desktop.rules.sr2d6.modifiers import Check
from qdr_desktop.rules.sr2d6.wounds import Wounds

Result = Level | Literal["miss", "none"]


def _side_odds(side: Side) -> Mapping[int, float]:
    return side.odds() if isinstance(side, Check) else {side or 0: 1.0}


def _wound(action: Action, effort: int, resisted: int) -> Result:
    return (action.level(effort, resisted) or "none") if effort else "miss"


def wound_of(outcome: Outcome) -> Result:
    """Returns the key under which `wound_odds` counts this outcome."""
    return _wound(outcome.action, outcome.successes, outcome.resisted)


def wound_odds(action: Action) -> dict[Result, float]:
    results: tuple[Result, ...] = ("miss", "none", *LEVELS)
    chances = dict.fromkeys(results, 0.0)
    resistances = _side_odds(action.resistance)
    for effort, chance in _side_odds(action.effort).items():
        for resisted, other in resistances.items():
            chances[_wound(action, effort, resisted)] += chance * other
    return chances


def drain_odds(drain: Drain) -> dict[Result, float]:
    results: tuple[Result, ...] = ("none", *LEVELS)
    chances = dict.fromkeys(results, 0.0)
    for successes, chance in drain.check.odds().items():
        chances[drain.level(successes) or "none"] += chance
    return chances


def healing_odds(action: Action) -> dict[int, float]:
    """The chance of each number of boxes."""
    chances: defaultdict[int, float] = defaultdict(float)
    for successes, chance in _side_odds(action.effort).items():
        chances[action.healed(successes)] += chance
    return dict(chances)


def chance_to_drop(chances: dict[Result, float], wounds: Wounds, *, stun: bool) -> float:
    """Returns the chance that a wound or a drain with these `chances` fills a track."""
    return sum(chances[level] for level in LEVELS if wounds.taking(level, stun=stun).is_out)
