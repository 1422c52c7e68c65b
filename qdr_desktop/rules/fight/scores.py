"""A round of initiative rolls, in words."""

from collections.abc import Sequence

from msgspec import Struct

from qdr_desktop.i18n import _
from qdr_desktop.phrases import number, sentences
from qdr_desktop.rules.fight.roster import Side
from qdr_desktop.rules.report import DiceRow, Report, Throw


class Score(Struct, frozen=True, omit_defaults=True):
    """One combatant's initiative score. `base` is all that the dice did not add, `wounds` included."""

    name: str
    side: Side
    score: int
    base: int
    throws: tuple[Throw, ...] = ()
    glitch: bool = False
    wounds: int = 0
    who: int = 0
    place: int = 0  # in the order, from 1; format 2 has none
    rolled_by: int = 0  # the same for all of a group that shares one roll
    hidden: bool = False  # from the players


def _working(score: Score) -> str:
    faces = ",".join(f"{throw.value}!" if throw.hit else str(throw.value) for throw in score.throws)
    line = _("{name}: {base} + {rolled} from [{faces}] = {score}.").format(
        name=score.name,
        base=number(score.base),
        rolled=score.score - score.base,
        faces=faces,
        score=number(score.score),
    )
    wounds = _("That includes {n} for wounds.").format(n=number(score.wounds)) if score.wounds else ""
    return sentences(line, wounds, _("Glitch!") if score.glitch else "")


def report(scores: Sequence[Score], turn: int) -> Report:
    ranked = sorted(scores, key=lambda score: (score.place, -score.score))
    headline = _("Turn {turn}").format(turn=turn)
    if len(ranked) == 1:
        headline = _("Initiative {score}").format(score=number(ranked[0].score))
    rolls: dict[object, Score] = {}
    for score in ranked:
        rolls.setdefault(score.rolled_by or score, score)
    return Report(
        headline,
        " · ".join(f"{number(score.score)}\u00a0{score.name}" for score in ranked),
        tuple(map(_working, ranked)),
        tuple(DiceRow(score.name, score.throws) for score in rolls.values() if score.throws),
    )
