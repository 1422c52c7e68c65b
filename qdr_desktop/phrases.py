"""How numbers and names are put into words, the same way everywhere."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from qdr_desktop.i18n import _, pgettext

# Unicode's Bidi_Control characters, which steer the direction of the text that follows them.
_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# The blocks of Hebrew, Arabic and the other scripts that are written from right to left.
_WORD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]+"
_RIGHT_TO_LEFT = re.compile(f"{_WORD}(?:[ '\"\u200c\u200d-]{_WORD})*")
_ISOLATED = "\u2067\\g<0>\u2069"  # between RIGHT-TO-LEFT ISOLATE and POP DIRECTIONAL ISOLATE
ARROW = " → "  # from whoever acts to their target


def decimal_mark() -> str:
    return pgettext("decimal mark", ".")


def number(value: float) -> str:
    """Writes a number with at most two decimals (three figures below 1), and a real minus sign."""
    if isinstance(value, int):
        text = str(value)
    elif 0 < abs(value) < 1 or abs(value) >= 1e15:
        text = f"{value:.3g}"
    else:
        text = f"{value + 0.0:.2f}".rstrip("0").rstrip(".")
    if "." in text:
        text = text.replace(".", decimal_mark())
    return "−" + text[1:] if text.startswith("-") else text


def tenths(mean: float) -> str:
    """Writes a mean to one decimal. A mean of 1 is '1.0', so that a plural may follow it."""
    return f"1{decimal_mark()}0" if round(mean, 1) == 1 else number(round(mean, 1))


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def term(value: int) -> str:
    """A step of a sum that is written out: '+ 2' or '− 2'."""
    return f"− {-value}" if value < 0 else f"+ {value}"


def percent(chance: float) -> str:
    """Writes a chance, and never rounds the possible to 0 % or the uncertain to 100 %."""
    if chance <= 0:
        text = "0"
    elif chance >= 1 - 1e-12:
        text = "100"
    elif chance < 0.001:
        text = "<0.1"
    elif chance > 0.999:
        text = ">99.9"
    else:
        # An exact half, such as 1 in 8, rounds up whatever the floats' last bit.
        text = f"{100 * chance + 1e-9:.{0 if 0.0995 <= chance < 0.99 else 1}f}"
    return text.replace(".", decimal_mark()) + "\u00a0%"


def metres(distance: float) -> str:
    if abs(distance) >= 10_000:
        return f"{number(distance / 1000)}\u00a0km"
    return f"{number(distance)}\u00a0m"


def about_metres(distance: float) -> str:
    """Writes a distance to three figures, for one that is read out rather than checked."""
    return metres(float(f"{distance:.3g}"))


def alphabetical(text: str) -> str:
    """The key that sorts words as a dictionary does, with Ä beside A and É beside E."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def distinct_captions(titles: Iterable[str], most: int) -> list[str]:
    """Shortens each title, and numbers those that then read alike, such as two guns of one make."""
    seen, captions = Counter[str](), []
    for title in titles:
        caption = shortened(title, most)
        seen[caption] += 1
        captions.append(caption if seen[caption] == 1 else f"{caption} ({seen[caption]})")
    return captions


def quoted(text: str, most: int = 40) -> str:
    """The user's own text inside a message: short and on one line."""
    return _("“{text}”").format(text=shortened(text, most))


def isolated(text: str) -> str:
    """Drops the controls of direction, and isolates each run of right-to-left words.

    No name can then turn the sentence around it. This is applied to finished text where it is shown, so
    what is stored, or printed by the command, stays as the user wrote it.
    """
    if text.isascii():
        return text
    text = _CONTROLS.sub("", text)
    if _RIGHT_TO_LEFT.match(_("Roll")):  # a player's own catalogue, whose sentences run that way
        return text
    return _RIGHT_TO_LEFT.sub(_ISOLATED, text)


def grouped(count: int) -> str:
    """A large whole number, such as a limit: 10,000."""
    return f"{count:,}".replace(",", pgettext("thousands mark", ","))


def sentences(*texts: str) -> str:
    """Whole sentences, one after the other. Empty ones are left out."""
    return " ".join(text for text in texts if text)


def listed(names: Iterable[str], most: int = 5) -> str:
    """Writes 'a, b, c', or past `most` names 'a, b, c and 4 more'."""
    every = list(names)
    shown = ", ".join(every[:most])
    if len(every) <= most:
        return shown
    return _("{names} and {n} more").format(names=shown, n=len(every) - most)
