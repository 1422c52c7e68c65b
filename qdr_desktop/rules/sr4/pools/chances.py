"""The figures that the odds of a test consist of."""

from typing import Generic, TypeVar

from msgspec import Struct, field

from qdr_desktop.odds.summary import Charted
from qdr_desktop.rules.sr4.pools.play import EdgeUse

Hits_co = TypeVar("Hits_co", bound=Charted, covariant=True)


class Sr4Odds(Struct, Generic[Hits_co], frozen=True):
    """The odds of a test. `hits` and the glitches are those of one roll: the first, in an extended test."""

    hits: Hits_co
    success: float
    glitch: float
    critical_glitch: float
    with_edge: dict[EdgeUse | None, float] = field(default_factory=dict)
    tie: float = 0.0
    loss: float = 0.0
    within: list[float] = field(default_factory=list)  # finished within 1, 2, … rolls
