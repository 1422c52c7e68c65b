"""Syntax tree to terms: names are looked up, and what could never be rolled is refused."""

import difflib
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from qdr_desktop.formula.choices import Choice, Comparison
from qdr_desktop.formula.dice_builder import DiceBuilder, sign_of
from qdr_desktop.formula.doubts import FormulaError, MissingVariableError, Span
from qdr_desktop.formula.functions.base import Function
from qdr_desktop.formula.functions.registry import FUNCTIONS
from qdr_desktop.formula.parser import Node, kind_of, span_of
from qdr_desktop.formula.pitfalls import note_summed
from qdr_desktop.formula.pools.compare import plain_sign
from qdr_desktop.formula.source import MAX_DEPTH, Source, too_deep
from qdr_desktop.formula.terms import Call, Constant, Labelled, Product, Sum, Term
from qdr_desktop.formula.throwing import FUDGE, Throwing
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.phrases import quoted, sentences

E = TypeVar("E", bound=FormulaError)


def _with_sign(sign: int, term: Term) -> tuple[int, Term]:
    """A label is told of its minus, so that the subtotal of -1d4[bane] is negative."""
    if sign < 0 and isinstance(term, Labelled):
        return sign, Labelled(term.span, term.parts[0], term.label, subtracted=True)
    return sign, term


def _argument_fault(function: type[Function] | type[Choice], given: int) -> str:
    least, most = function.required(), len(function.parameters())
    if least <= given <= most:
        return ""
    if least < most and given < least:
        message = _("Too few arguments: {signature} takes {least} to {most} arguments.")
    elif least < most:
        message = _("Too many arguments: {signature} takes {least} to {most} arguments.")
    elif given < least:
        message = ngettext(
            "Too few arguments: {signature} takes {most} argument.",
            "Too few arguments: {signature} takes {most} arguments.",
            most,
        )
    else:
        message = ngettext(
            "Too many arguments: {signature} takes {most} argument.",
            "Too many arguments: {signature} takes {most} arguments.",
            most,
        )
    return message.format(signature=function.signature, least=least, most=most)


class Builder:
    """Builds one roll, with a method for each rule of the grammar. `used` collects the variables it names."""

    def __init__(self, source: Source, variables: Mapping[str, int]) -> None:
        self._source, self._variables = source, variables
        self._dice = DiceBuilder(source, self.build, self.whole)
        self.used: dict[str, int] = {}

    def check_variables(self, tree: Node) -> None:
        """A missing one is named before any other doubt, since no offer could roll without it."""
        tokens = [
            child
            for node in tree.iter_subtrees()
            for child in node.children[1 if kind_of(node) == "call" else 0 :]
            if kind_of(child) == "NAME"
        ]
        for token in sorted(tokens, key=span_of):
            self._variable(span_of(token), token)

    def roll(self, node: Node) -> Term:
        formula, *word = node.children
        self._dice.start(formula, last_word=word[0] if word else None)
        term = self.whole(formula, 0)
        self._dice.finish()
        return term

    def whole(self, node: Node, depth: int) -> Term:
        """Builds what fills a formula, a bracket or an argument."""
        self._dice.fills.add(span_of(node.children[0] if kind_of(node) == "labelled" else node))
        return self.build(node, depth)

    def build(self, node: Node, depth: int) -> Term:
        span, kind = span_of(node), kind_of(node)
        if depth > MAX_DEPTH:
            raise too_deep(span)
        if kind == "NUMBER":
            value = Fraction(str(node))
            return Constant(span, int(value) if value.denominator == 1 else value)
        if kind == "NAME":
            return self._variable(span, node)
        if kind in ("dice", "uncounted"):
            return self._dice.throws(node, depth)
        if kind == "group":
            return self._dice.group(node, depth)
        term: Term = getattr(self, f"_{kind}")(span, node.children, depth)
        return term

    def _unknown(self, kind: type[E], message: str, token: Node, known: Iterable[str]) -> E:
        message, span = message.format(name=quoted(token)), span_of(token)
        if not (nearest := difflib.get_close_matches(token.casefold(), list(known), 1, 0.4)):
            return kind(message, span)
        hint = _("Did you mean {spelling}?").format(spelling=quoted(nearest[0]))
        return kind(sentences(message, hint), span, [self._source.fix(span, nearest[0])], is_guess=True)

    def _variable(self, span: Span, token: Node) -> Term:
        name = token.casefold()
        if name in self._variables:
            self.used[name] = self._variables[name]
            return Constant(span, self._variables[name], name=str(token))
        if name == "df":
            return Throwing(span, Constant((span[0], span[0]), 1), Constant(span, 3), special=FUDGE)
        if name in FUNCTIONS:
            message = _("There is no variable {name}. The function is written {signature}.")
            raise FormulaError(message.format(name=quoted(token), signature=FUNCTIONS[name].signature), span)
        error = self._unknown(MissingVariableError, _("There is no variable {name}."), token, self._variables)
        error.name = str(token)
        raise error

    def _bracket(self, span: Span, children: list[Node], depth: int) -> Term:
        return self.whole(children[1], depth + 1)

    def _labelled(self, span: Span, children: list[Node], depth: int) -> Term:
        return Labelled(span, self.build(children[0], depth), " ".join(children[1][1:-1].split()))

    def _signed(self, span: Span, children: list[Node], depth: int) -> Term:
        return Sum(span, [_with_sign(sign_of(children[:-1]), self.build(children[-1], depth))])

    def _sum(self, span: Span, children: list[Node], depth: int) -> Term:
        parts = []
        for sign, node in zip(["+", *children[1::2]], children[::2], strict=True):
            parts.append(_with_sign(sign_of([sign]), self.build(node, depth)))
        return Sum(span, parts)

    def _product(self, span: Span, children: list[Node], depth: int) -> Term:
        first, others = self.build(children[0], depth), []
        for sign, node in zip(children[1::2], children[2::2], strict=True):
            others.append((sign == "/", self.build(node, depth)))
        return Product(span, first, others)

    def _comparison(self, span: Span, children: list[Node], depth: int) -> Term:
        if len(children) > 3:
            raise FormulaError(
                _("Comparisons do not chain. Put one of them in brackets."), span_of(children[3])
            )
        left, right = self.build(children[0], depth), self.build(children[2], depth)
        comparison = Comparison(span, left, plain_sign(str(children[1])), right)
        note_summed(self._source, comparison, span_of(children[0]), span_of(children[2]))
        return comparison

    def _call(self, span: Span, children: list[Node], depth: int) -> Term:
        name, nodes = children[0], children[2:-1]
        function = FUNCTIONS.get(name.casefold())
        if not function:
            raise self._unknown(FormulaError, _("There is no function {name}."), name, FUNCTIONS)
        assert issubclass(function, Function | Choice)
        if fault := _argument_fault(function, len(nodes)):
            raise FormulaError(fault, span)
        if issubclass(function, Choice) or function.throws_dice:
            self._dice.refuse_crit()
        arguments = [self.whole(node, depth + 1) for node in nodes]
        if issubclass(function, Function):
            return Call(span, function, arguments)
        return function(span, *arguments)  # type: ignore[arg-type]
