"""Better refusals, for what other rollers take and for words among the dice."""

import re
from collections.abc import Callable, Container

from qdr_desktop.formula.doubts import Fix, FormulaError, MissingVariableError
from qdr_desktop.formula.source import Source, without_words
from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import quoted


def _ending(letters: str) -> str:
    return rf"(?<=[0-9%)}}!f])\s?(?:{letters})(?=k|d[hl]|[\W\d]|$)"


# The pattern, what is said of it, and our spelling of it, where there is one.
_FEATURES = (
    (_ending("s([0-9]+)"), N_("{text} is another roller's count of successes."), r">=\1"),
    (_ending("s[ad]?"), N_("{text} is Roll20's sorting. Here the dice stay in the order drawn."), ""),
    (_ending("even|odd"), N_("{text} is Foundry's count of even or odd faces, which is not offered."), None),
    (_ending("sf"), N_("{text} is Foundry's subtraction of failed dice, which is not offered."), None),
    (_ending("ms"), N_("{text} is Foundry's margin of success. Subtract the target instead."), None),
    (_ending("uo?"), N_("{text} is rpg-dice-roller's reroll of equal faces, which is not offered."), None),
    (_ending("ra"), N_("{text} is Avrae's reroll and add, which is not offered."), None),
    (_ending("mt?"), N_("{text} is Roll20's matching of equal faces, which is not offered."), None),
    (_ending("ie"), N_("{text} is Dice Maiden's endless explosion, which is “x” here."), None),
    (_ending("ir"), N_("{text} is Dice Maiden's endless reroll, which is “rr” here."), None),
    (r"&\{[^{}]*\}|\{\{[^{}=]*=", N_("{text} is part of a Roll20 template. Paste only its roll."), None),
    (r"%\{[^{}]*\}", N_("{text} calls an ability of a Roll20 sheet. Paste that ability's roll."), None),
    (r"@(?:\w+\.)*?(\w+)(?:\.(?:mod|value|total))?(?![\w.])",
     N_("{text} is Foundry's reference to a sheet. Here a variable goes by its name alone."), r"\1"),
    (r"\^|\*\*", N_("{text} is other rollers' power, which is not offered."), None),
    (r"//", N_("{text} is Avrae's division that rounds down. Here that is floor(a/b)."), None),
    (r"%", N_("{text} is other rollers' remainder of a division, which is not offered."), None),
)  # fmt: skip
_ANYDICE_CALL = re.compile(r"\[\s*(highest|lowest|middle|explode|count|absolute|maximum)\s[^\[\]]*\]", re.I)
_ANYDICE_KEEP = re.compile(r"\[\s*([hl])\w+\s+([0-9]+)\s+of\s+([0-9]*d[0-9]+)\s*\]", re.IGNORECASE)

# Dice Maiden's words, with ours for each, in the order in which ours are written.
_DICE_MAIDEN = {
    "r": "ro<=", "ir": "rr<=", "e": "xo>=", "ie": "x>=", "k": "kh", "kl": "kl", "d": "dl", "t": "cs>=",
    "f": "f<=",
}  # fmt: skip
_MAIDEN_WORD = re.compile(r"\s*(i?e|(?:i?r|kl?|[dtf])(?=[0-9]))([0-9]*)", re.IGNORECASE)
_MAIDEN_ROLL = re.compile(rf"(?<=[0-9)])d[0-9]+(?P<words>(?:{_MAIDEN_WORD.pattern})+)(?!\w)", re.IGNORECASE)

_LAST_WORDS = {"advantage": "adv", "disadvantage": "dis", "critical": "crit"}
_AGAINST = re.compile(r"(?:vs\.?\s+(?:[ad]c\s+)?|[ad]c\s+)([0-9]+)", re.IGNORECASE)
_KIND_OF_DAMAGE = re.compile(
    r"(?<=[\w)])\s+(?!(?:adv|dis|crit)\b)([^\W\d]{2,}(?: [^\W\d]+)*)\s*(?:([-+])\s*|(?=[;#]|$))",
    re.IGNORECASE,
)


def dice_maiden_fix(text: str) -> Fix | None:
    """Our spelling of dice with words that only Dice Maiden has, such as 8d6 t5 e6."""
    for roll in _MAIDEN_ROLL.finditer(without_words(text)):
        typed = _MAIDEN_WORD.findall(roll["words"].lower())
        numbers = dict(typed)
        is_its_own = {"ie", "ir"} & numbers.keys() or ("t" in numbers and len(numbers) > 1)
        if is_its_own and len(numbers) == len(typed):
            endings = (
                ours + numbers[word] if numbers[word] else ours.removesuffix(">=")
                for word, ours in _DICE_MAIDEN.items()
                if word in numbers
            )
            return Source(text, text).fix(roll.span("words"), "".join(endings))
    return None


def _named_feature(text: str, error: FormulaError) -> FormulaError | None:
    source, code, at = Source(text, text), without_words(text), error.span[0]
    maiden = dice_maiden_fix(text)
    for pattern, message, ours in _FEATURES:
        for found in re.finditer(pattern, code, re.IGNORECASE):
            if found.start() <= at < found.end():
                fixes = [] if ours is None else [source.fix(found.span(), found.expand(ours))]
                words = _(message).format(text=quoted(found[0]))
                return FormulaError(words, found.span(), [maiden] if maiden else fixes)
    if call := _ANYDICE_CALL.match(text, at):
        keep = _ANYDICE_KEEP.fullmatch(call[0])
        fixes = [source.fix(call.span(), keep.expand(r"\3k\1\2"))] if keep else []
        message = _("{text} is a function of AnyDice. Here, dice take endings instead.")
        return FormulaError(message.format(text=quoted(call[0])), call.span(), fixes)
    if maiden:
        return FormulaError(
            _("This is Dice Maiden's notation, which is written otherwise here."), error.span, [maiden]
        )
    return None


def _labelled(text: str) -> Fix | None:
    """1d8 cold + 2d6 fire, with its words as labels. A comment would swallow the later dice."""
    found = _KIND_OF_DAMAGE.findall(without_words(text))
    if not any(sign for _words, sign in found):
        return None
    return Source(text, text).fix((0, len(text)), _KIND_OF_DAMAGE.sub(r"[\1]\2", text))


def _trailing_words(
    text: str, error: FormulaError, variables: Container[str], read: Callable[[str], object]
) -> FormulaError | None:
    """Returns the error for words after a formula that is whole without them: '1d20+5 for atk'."""
    starts = [word.start() for word in re.finditer(r"(?<=\s)[^\W\d]{2}", text[: error.span[1] + 2])]
    for start in starts[:-4:-1]:
        words = text[start:].strip()
        if not re.match(r"[^\W\d]+(\s|[-+,.:?'’]|$)", words):
            continue
        try:
            read(text[:start])
        except MissingVariableError as missing:
            return missing  # no offer could roll until it is there
        except FormulaError:
            continue
        source, span = Source(text, text), (start, start + len(words))
        if re.search(r"[-+]\s*[0-9(]", words) and (labelled := _labelled(text)):
            message = _("Words between the dice go in square brackets, as labels.")
            return FormulaError(message, span, [labelled])
        fixes = [source.fix(span, _LAST_WORDS.get(words.casefold(), f"# {words}"))]
        if words.casefold() in variables:
            fixes.insert(0, source.fix(span, f"+ {words}"))
        elif against := _AGAINST.fullmatch(words):
            fixes.insert(0, source.fix(span, f">= {against[1]}"))
        elif meant := [each for each in _LAST_WORDS.values() if sorted(each) == sorted(words.casefold())]:
            fixes.insert(0, source.fix(span, meant[0]))
        message = _("{words} is no part of the formula. A comment starts with “#”.")
        return FormulaError(message.format(words=quoted(words)), span, fixes)
    return None


def better_error(
    text: str, error: FormulaError, variables: Container[str], read: Callable[[str], object]
) -> FormulaError:
    """The refusal that says most of why `read` refused the text with `error`."""
    is_about_last_word = text[slice(*error.span)].casefold() in _LAST_WORDS.values()
    if is_about_last_word or isinstance(error, MissingVariableError):
        return error
    return _named_feature(text, error) or _trailing_words(text, error, variables, read) or error
