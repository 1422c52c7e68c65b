"""Syntax tree to terms: names are looked up, and what could never be rolled is refused."""

import difflib
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from qdr_desktop.formula.dice_operator import dice_operator
from qdr_desktop.formula.functions import FUNCTIONS
from qdr_desktop.formula.parser import MAX_DEPTH, TOO_DEEP, FormulaError, Span
from qdr_desktop.formula.terms import Call, Constant, Product, Sum, Term
from qdr_desktop.phrases import counted, quoted


def _span(node: Any) -> Span:
    first = last = node
    while not isinstance(first, str):
        first = first.children[0]
    while not isinstance(last, str):
        last = last.children[-1]
    return first.start_pos, last.end_pos  # type: ignore[attr-defined]


def _sign(tokens: Iterable[Any]) -> int:
    return -1 if sum(token == "-" for token in tokens) % 2 else 1


def _unknown(kind: str, token: Any, known: Iterable[str], hint: str = "") -> FormulaError:
    nearest = difflib.get_close_matches(token.casefold(), list(known), 1, 0.4)
    hint = hint or (f" Did you mean {quoted(nearest[0])}?" if nearest else "")
    return FormulaError(f"There is no {kind} {quoted(token)}.{hint}", _span(token))


class _Builder:
    """Has one method for each rule of the grammar. Tokens are strings; other nodes have children."""

    def __init__(self, variables: Mapping[str, int]) -> None:
        self._variables = variables

    def build(self, node: Any, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise FormulaError(TOO_DEEP, _span(node))
        if isinstance(node, str):
            return self._token(node)
        term: Term = getattr(self, f"_{node.data}")(_span(node), node.children, depth)
        return term

    def _token(self, token: Any) -> Term:
        span, name = _span(token), token.casefold()
        if token.type == "NUMBER":
            value = Fraction(str(token))
            return Constant(span, int(value) if value.denominator == 1 else value)
        if name in self._variables:
            return Constant(span, self._variables[name], named=True)
        if name == "df":
            return Call(span, dice_operator(True, False, ""), [Constant(span, 1), Constant(span, 3)])
        hint = f" The function is written {FUNCTIONS[name].signature}." if name in FUNCTIONS else ""
        raise _unknown("variable", token, self._variables, hint)

    def _bracket(self, span: Span, children: list[Any], depth: int) -> Term:
        return self.build(children[1], depth + 1)

    def _signed(self, span: Span, children: list[Any], depth: int) -> Term:
        return Sum(span, [(_sign(children[:-1]), self.build(children[-1], depth))])

    def _sum(self, span: Span, children: list[Any], depth: int) -> Term:
        pairs = zip(["+", *children[1::2]], children[::2], strict=True)
        return Sum(span, [(_sign([sign]), self.build(node, depth)) for sign, node in pairs])

    def _product(self, span: Span, children: list[Any], depth: int) -> Term:
        first, pairs = self.build(children[0], depth), zip(children[1::2], children[2::2], strict=True)
        return Product(span, first, [(sign == "/", self.build(node, depth)) for sign, node in pairs])

    def _call(self, span: Span, children: list[Any], depth: int) -> Term:
        name, arguments = children[0], children[2:-1]
        function = FUNCTIONS.get(name.casefold())
        if not function:
            raise _unknown("function", name, FUNCTIONS)
        least, most = function.required(), len(function.parameters())
        if not least <= len(arguments) <= most:
            wanted = counted(least, "argument") if least == most else f"{least} to {most} arguments"
            fault = "Too few" if len(arguments) < least else "Too many"
            raise FormulaError(f"{fault} arguments: {function.signature} takes {wanted}.", span)
        return Call(span, function, [self.build(argument, depth + 1) for argument in arguments])

    def _dice(self, span: Span, children: list[Any], depth: int) -> Term:
        depth += len(children) - 2  # each further operator of 2d6d4 is one more level
        return self._throws(span[0], self.build(children[0], depth), children[1:], depth)

    def _uncounted(self, span: Span, children: list[Any], depth: int) -> Term:
        return self._throws(span[0], Constant(span, 1), children, depth + len(children) - 1)

    def _throws(self, start: int, count: Term, throws: list[Any], depth: int) -> Term:
        for throw in throws:
            span = (start, _span(throw)[1])
            kinds = {getattr(child, "type", ""): child for child in throw.children}
            faces: Term = Constant(span, 100)
            if not kinds.keys() & {"PERCENT", "FUDGE"}:
                faces = self.build(
                    next(kinds[kind] for kind in ("", "NUMBER", "NAME") if kind in kinds), depth
                )
                if _sign(child for child in throw.children if isinstance(child, str)) < 0:
                    faces = Sum(span, [(-1, faces)])
            operator = dice_operator("FUDGE" in kinds, "BANG" in kinds, kinds.get("KEEP", "").lower())
            count = Call(span, operator, [count, faces])
        return count


def build(tree: Any, variables: Mapping[str, int]) -> Term:
    return _Builder(variables).build(tree, 0)
