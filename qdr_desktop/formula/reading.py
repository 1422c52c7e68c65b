"""A formula in plain words, as it will be rolled: "4 six-sided dice, keep the highest 3"."""

from qdr_desktop.formula.choices import Attack, Comparison, If
from qdr_desktop.formula.language import Formula
from qdr_desktop.formula.pools.compare import Compare
from qdr_desktop.formula.pools.dice import Listed
from qdr_desktop.formula.pools.endings import Endings, Explosion
from qdr_desktop.formula.pools.pool import Total
from qdr_desktop.formula.terms import Call, Constant, Labelled, Product, Sum, Term
from qdr_desktop.formula.throwing import Group, Throwing
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import listed, number

_POINTS = {
    ">=": N_("{n} or more"),
    "<=": N_("{n} or less"),
    ">": N_("more than {n}"),
    "<": N_("less than {n}"),
    "=": N_("a {n}"),
    "<>": N_("anything but {n}"),
}
_CONDITIONS = {
    ">=": N_("{left} is at least {right}"),
    "<=": N_("{left} is at most {right}"),
    ">": N_("{left} is more than {right}"),
    "<": N_("{left} is less than {right}"),
    "=": N_("{left} is exactly {right}"),
    "<>": N_("{left} is not {right}"),
}
_ARITHMETIC = {
    "abs": N_("{0} without its sign"),
    "rup": N_("{0} rounded up"),
    "ceil": N_("{0} rounded up"),
    "rdn": N_("{0} rounded down"),
    "floor": N_("{0} rounded down"),
    "round": N_("{0} rounded to the nearest"),
    "max": N_("the greater of {0} and {1}"),
    "min": N_("the lesser of {0} and {1}"),
}


def _numbered_dice(count: int, sides: int) -> str:
    usual = {
        4: ngettext("{n} four-sided die", "{n} four-sided dice", count),
        6: ngettext("{n} six-sided die", "{n} six-sided dice", count),
        8: ngettext("{n} eight-sided die", "{n} eight-sided dice", count),
        10: ngettext("{n} ten-sided die", "{n} ten-sided dice", count),
        12: ngettext("{n} twelve-sided die", "{n} twelve-sided dice", count),
        20: ngettext("{n} twenty-sided die", "{n} twenty-sided dice", count),
    }
    other = ngettext("{n} die from 1 to {sides}", "{n} dice from 1 to {sides}", count)
    return usual.get(sides, other).format(n=count, sides=sides)


def _amount(term: Term) -> str:
    return _words(term) if isinstance(term, Constant) else f"({_words(term)})"


def _dice(term: Throwing) -> str:
    count, sides = max(0, int(term.count.lowest)), max(1, int(term.faces.lowest))
    if isinstance(term.special, Listed):
        faces = listed(
            (f"{number(r[0])}…{number(r[-1])}" if len(r) > 1 else number(r[0]) for r in term.special.runs), 12
        )
    else:
        faces = "−1, 0, 1" if term.special else ""
    if term.count.fixed and faces:
        return ngettext("{n} die with the faces {faces}", "{n} dice with the faces {faces}", count).format(
            n=count, faces=faces
        )
    if term.count.fixed and term.faces.fixed:
        return _numbered_dice(count, sides)
    if faces:
        return _("{count} dice with the faces {faces}").format(count=_amount(term.count), faces=faces)
    return _("{count} dice from 1 to {sides}").format(count=_amount(term.count), sides=_amount(term.faces))


def _point(point: Compare) -> str:
    return _(_POINTS[point.sign]).format(n=number(point.number))


def _explosion(explosion: Explosion) -> list[str]:
    point = _point(explosion.point) if explosion.point else _("the highest face")
    if explosion.once:
        words = [_("explode once on {point}").format(point=point)]
    else:
        words = [_("explode on {point}").format(point=point)]
    if explosion.penetrating:
        words.append(_("extra throws are worth 1 less"))
    if explosion.summed:
        words.append(_("extra throws add to their die"))
    return words


def _total(total: Total) -> list[str]:
    keep, words = total.keep, []
    for amount, is_set, one, many in (
        (keep.highest, keep.highest is not None, _("keep the highest"), _("keep the highest {n}")),
        (keep.lowest, keep.lowest is not None, _("keep the lowest"), _("keep the lowest {n}")),
        (keep.drop_highest, keep.drop_highest > 0, _("drop the highest"), _("drop the highest {n}")),
        (keep.drop_lowest, keep.drop_lowest > 0, _("drop the lowest"), _("drop the lowest {n}")),
    ):
        if is_set:
            words.append(one if amount == 1 else many.format(n=amount))
    if count := total.count:
        words.append(_("count those that show {point}").format(point=_point(count.success)))
        if count.failure:
            words.append(_("take 1 away for each that shows {point}").format(point=_point(count.failure)))
    return words


def _endings(endings: Endings) -> list[str]:
    words = []
    if reroll := endings.reroll:
        text = _("reroll {point} once") if reroll.once else _("reroll {point} every time")
        words += [text.format(point=_point(p) if p else _("the lowest face")) for p in reroll.points]
    if endings.explosion:
        words += _explosion(endings.explosion)
    if endings.least is not None:
        words.append(_("each at least {n}").format(n=number(endings.least)))
    if endings.most is not None:
        words.append(_("each at most {n}").format(n=number(endings.most)))
    return words + _total(endings.total)


def _operand(term: Term) -> str:
    """Puts a term into words, in brackets unless it is plain where it ends."""
    is_plain_dice = isinstance(term, Throwing) and not _endings(term.endings) and term.count.fixed
    return _words(term) if isinstance(term, Constant | Labelled) or is_plain_dice else f"({_words(term)})"


def _sum(term: Sum) -> str:
    (sign, first), *others = term.signed
    text = _words(first) if sign > 0 else _("minus {a}").format(a=_operand(first))
    if others and sign > 0 and isinstance(first, Throwing) and _endings(first.endings):
        text += ","
    for sign, part in others:
        step = _("{a} plus {b}") if sign > 0 else _("{a} minus {b}")
        text = step.format(a=text, b=_words(part) if isinstance(part, Product) else _operand(part))
    return text


def _argument(term: Term) -> str:
    """A negative number is written as one, and not as "(minus 1)"."""
    if isinstance(term, Sum) and len(term.parts) == 1 and isinstance(first := term.parts[0], Constant):
        if not first.name and isinstance(term.lowest, int):
            return number(term.lowest)
    return _operand(term)


def _call(term: Call) -> str:
    function = term.function
    if text := _ARITHMETIC.get(function.signature.partition("(")[0]):
        return _(text).format(*map(_operand, term.parts))
    title = f"{_(function.title)} ({function.game})" if function.game else _(function.title)
    named = zip(function.parameters(), term.parts, strict=False)
    return f"{title}: {', '.join(f'{name} = {_argument(part)}' for name, part in named)}"


def _condition(term: Term) -> str:
    if isinstance(term, Comparison):
        return _(_CONDITIONS[term.sign]).format(left=_words(term.parts[0]), right=_words(term.parts[1]))
    return _(_CONDITIONS["<>"]).format(left=_operand(term), right=0)


def _words(term: Term) -> str:
    parts = term.parts
    match term:
        case Constant():
            value = number(term.lowest if isinstance(term.lowest, int) else float(term.lowest))
            return f"{term.name} ({value})" if term.name else value
        case Labelled():
            return f"{_operand(parts[0])} [{term.label}]"
        case Sum():
            return _sum(term)
        case Product():
            text = _operand(term.first)
            for divides, part in term.others:
                text = (_("{a} divided by {b}") if divides else _("{a} times {b}")).format(
                    a=text, b=_operand(part)
                )
            return text
        case Comparison():
            return _("a hit if {condition}").format(condition=_condition(term))
        case Throwing():
            return ", ".join([_dice(term), *_endings(term.endings)])
        case Group():
            return _("of {parts}: {endings}").format(
                parts=", ".join(map(_operand, parts)), endings=", ".join(_total(term.total))
            )
        case If():
            text = _("if {condition}, then {a}, else {b}")
            return text.format(condition=_condition(parts[0]), a=_operand(parts[1]), b=_operand(parts[2]))
        case Attack():
            roll, bonus, armor, crit_from, _miss, hit, crit = map(_operand, parts)
            text = _("{roll} plus {bonus} against {armor}: {hit} on a hit, {crit} from a natural {crit_from}")
            return text.format(roll=roll, bonus=bonus, armor=armor, hit=hit, crit=crit, crit_from=crit_from)
    assert isinstance(term, Call)
    return _call(term)


def reading(formula: Formula) -> str:
    text = "; ".join(_words(roll.term) for roll in formula.rolls)
    if formula.repeats > 1:
        return ngettext("{n} time: {roll}", "{n} times: {roll}", formula.repeats).format(
            n=formula.repeats, roll=text
        )
    return text
