"""A formula in the notation of Quick Dice Roller itself, which refuses all that is only ours."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from qdr_desktop.errors import InputError
from qdr_desktop.formula import language
from qdr_desktop.formula.doubts import Span
from qdr_desktop.formula.pools.compare import Compare
from qdr_desktop.formula.pools.dice import Listed
from qdr_desktop.formula.pools.endings import NO_ENDINGS, Endings
from qdr_desktop.formula.pools.pool import KEEP_ALL, Count, Keep
from qdr_desktop.formula.terms import Call, Constant, Labelled, Product, Sum, Term
from qdr_desktop.formula.throwing import Braces, Group, Throwing

_ITS_NAME = re.compile(r"[A-Za-z]{2}[A-Za-z0-9]*|(?![dwtDWT])[A-Za-z]")
_NOTHING_OF_OURS = re.compile(
    r"(?:[-+*/(),. ]|[0-9]++(?![a-ce-su-vx-zA-Z]|d[a-zA-Z])|[A-Za-z]{2}[A-Za-z0-9]*+|[a-z])*+"
)
_ITS_FUNCTIONS = {"floor": "rdn({})", "ceil": "rup({})", "round": "rdn({}+0.5)"}


class _NoSpellingError(Exception):
    pass


def portable_names(labels: Iterable[str]) -> dict[str, str]:
    """For each variable whose name it would refuse, one that it takes: hit_points becomes hitpoints."""
    labels = list(labels)
    taken, names = {label.casefold() for label in labels}, {}
    for label in labels:
        if not _ITS_NAME.fullmatch(label):
            stem = re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFKD", label))
            name = stem = stem if re.match("[A-Za-z]{2}", stem) else f"var{stem}"
            number = 1
            while name.casefold() in taken:
                number += 1
                name = f"{stem}{number}"
            taken.add(name.casefold())
            names[label.casefold()] = name
    return names


def _from(point: Compare, highest: int) -> int:
    """Returns the lowest face that passes, since Quick Dice Roller knows only 'this or more'."""
    if point.sign == ">=" or (point.sign == "=" and point.number == highest):
        return point.number
    if point.sign == ">":
        return point.number + 1
    raise _NoSpellingError


def _up_to(point: Compare, lowest: int) -> int:
    mirrored = {"<=": ">=", "<": ">", "=": "="}.get(point.sign, "<>")
    return -_from(Compare(mirrored, -point.number), -lowest)


def _one_die(die: str, low: int, high: int, endings: Endings) -> str:
    """Rerolled and clamped, but not yet exploded."""
    if reroll := endings.reroll:
        if len(reroll.points) > 1:
            raise _NoSpellingError
        boundary = _up_to(reroll.points[0] or Compare("=", low), low)
        die = f"reroll({die},{boundary},1)" if reroll.once else f"rand({boundary + 1},{high})"
    if endings.least is not None:
        die = f"max({die},{endings.least})"
    return die if endings.most is None else f"min({die},{endings.most})"


def _counted(die: str, size: str, count: Count, low: int, high: int, again: int | None) -> str:
    target = _from(count.success, high)
    if again is not None and not count.failure:
        return f"bwheel({die},{size},{target},{again})"
    if not count.failure:
        return f"pool({die},{size},{target})"
    arguments = f"{die},{size},{target},{high + 1},{_up_to(count.failure, low)}"
    return f"pool({arguments})" if again is None else f"pool({arguments},{again})"


def _kept(die: str, size: str, keep: Keep) -> str:
    if keep.drop_highest and keep.drop_lowest:
        raise _NoSpellingError
    if keep == KEEP_ALL:
        return die if size == "1" else f"rak({die},{size})"
    if dropped := keep.drop_highest or keep.drop_lowest:
        kept = str(max(0, int(size) - dropped)) if size.isdigit() else f"{size}-{dropped}"
    else:
        kept = str(keep.highest if keep.lowest is None else keep.lowest)
    if keep.lowest is None and not keep.drop_highest:
        return f"rak({die},{size},{kept})"
    return f"min({die},{die})" if (size, kept) == ("2", "1") else f"(0-rak(0-{die},{size},{kept}))"


class _Speller:
    """Rewrites only the stretches that need it, so that the rest stays as it was typed."""

    def __init__(self, code: str, names: Mapping[str, str]) -> None:
        self._code, self._names = code, names

    def around(self, span: Span, parts: Iterable[Term]) -> str:
        text, done = "", span[0]
        for part in parts:
            if part.span[0] < part.span[1]:
                text += self._code[done : part.span[0]].lower() + self.spell(part)
                done = part.span[1]
        return text + self._code[done : span[1]].lower()

    def spell(self, term: Term) -> str:
        typed = self._code[term.span[0] : term.span[1]]
        if isinstance(term, Constant):
            return self._names.get(term.name.casefold(), typed.replace("%", "100"))
        if isinstance(term, Labelled):
            return self.around((term.span[0], term.span[0] + typed.rindex("[")), term.parts)
        if isinstance(term, Braces):
            return f"({'+'.join(f'({self.spell(part)})' for part in term.parts)})"
        if isinstance(term, Throwing):
            return self._dice(term)
        if isinstance(term, Group):
            return self._group(term)
        if isinstance(term, Call) and (name := term.function.signature.partition("(")[0]) in _ITS_FUNCTIONS:
            return _ITS_FUNCTIONS[name].format(self.spell(term.parts[0]))
        if isinstance(term, Call) and term.function.graded_as:
            raise _NoSpellingError
        if isinstance(term, Sum | Product | Call):
            return self.around(term.span, term.parts)
        raise _NoSpellingError

    def _group(self, term: Group) -> str:
        keep, parts = term.total.keep, term.parts
        if term.total.count or term.most_kept != 1 or (keep.drop_highest and keep.drop_lowest):
            raise _NoSpellingError
        function = "max" if keep.ranks(len(parts)).start == 0 else "min"
        # A part with a fraction in it is truncated, as a die is.
        text, *others = (f"rak({t},1)" if re.search("[./]", t) else t for t in map(self.spell, parts))
        for other in others:
            text = f"{function}({text},{other})"
        return text

    def _dice(self, term: Throwing) -> str:
        endings, total = term.endings, term.endings.total
        if endings == NO_ENDINGS and not term.special:
            return self.around(term.span, term.parts)
        drops = total.keep.drop_highest or total.keep.drop_lowest
        if (
            isinstance(term.special, Listed)
            or endings.worked_out
            or not term.faces.fixed
            or (drops and not term.count.fixed)
        ):
            raise _NoSpellingError
        size = self.spell(term.count) if term.count.span[0] < term.count.span[1] else str(term.count.lowest)
        if term.special:
            die, low, high = "rand(-1,1)", -1, 1
        else:
            faces, low, high = self.spell(term.faces), 1, max(1, int(term.faces.lowest))
            if not faces.isdigit() and (total.count or endings.reroll or endings.explosion):
                raise _NoSpellingError  # the highest face would be written as the number that it is now
            die = f"1d{faces}" if faces.isdigit() else f"1d({faces})"
        die, again = _one_die(die, low, high, endings), None
        if explosion := endings.explosion:
            again = _from(explosion.point or Compare(">=", high), high)
            needs_own_dice = total.keep != KEEP_ALL and not explosion.summed
            if (
                explosion.penetrating
                or needs_own_dice
                or (total.count and (explosion.summed or explosion.once))
            ):
                raise _NoSpellingError
        if total.count:
            if total.keep != KEEP_ALL or endings.least is not None or endings.most is not None:
                raise _NoSpellingError
            return _counted(die, size, total.count, low, high, again)
        if explosion:
            die = f"expup({die},{again},{die},{again},1)" if explosion.once else f"expup({die},{again})"
        return _kept(die, size, total.keep)


def portable(text: str, variables: Mapping[str, int], names: Mapping[str, str]) -> str | None:
    """With the same odds, or None if it has no such spelling. Labels and the comment are left behind."""
    try:
        formula = language.read(text, variables)
    except InputError:
        return text if _NOTHING_OF_OURS.fullmatch(text) else None  # it may have come from there
    if formula.is_several or formula.queries:
        return None
    (roll,) = formula.rolls
    try:
        return " ".join(_Speller(roll.code, names).around(roll.span, [roll.term]).split())
    except _NoSpellingError:
        return None
