"""Damage and drain codes, as the books and Chummer write them: "(STR/2+3)P", "(F/2)+1"."""

import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _, pgettext
from qdr_desktop.phrases import signed

Code = Annotated[str, Meta(max_length=80)]
Penetration = Annotated[int, Meta(ge=-99, le=99)] | Literal["half"]

# With the German and French books' letters. A code is stored as typed, so it must read alike in any language.
_IS_STUN = {"p": False, "s": True, "k": False, "g": True, "e": True}
_NUMBER = r"\d{1,3}"
_TERMS = rf"(?:[+-]{_NUMBER})*"
_STRENGTH = rf"(?:(?:str|for)(?P<half>/2)?|min\(str,(?P<most>{_NUMBER})\))"
_DAMAGE = (
    rf"(?:(?P<fixed>{_NUMBER})|(?P<open>\()?(?P<strength>{_STRENGTH})(?P<inner>{_TERMS})(?(open)\)))"
    rf"(?P<outer>{_TERMS})(?P<kind>[pskge])(?P<marks>(?:\([fe]\))*)"
    rf"(?:\((?:-(?P<falloff>{_NUMBER})/m|(?P<radius>{_NUMBER})m(?:radius)?)\))?"
)
_DRAIN = rf"(?:\([fkp]/2\)|[fkp]/2)(?P<outer>{_TERMS})|\([fkp]/2(?P<inner>{_TERMS})\)"
_SIGNS = str.maketrans("−–÷", "--/")


class Damage(NamedTuple):
    """A blast loses `falloff` DV a metre, or else is the same as far as `radius` metres."""

    value: int
    stun: bool
    flechette: bool = False
    electric: bool = False
    falloff: int = 0
    radius: int = 0


def _plain(code: str) -> str:
    return "".join(code.casefold().translate(_SIGNS).split())


def _sum(terms: str | None) -> int:
    return sum(int(term) for term in re.findall(r"[+-]\d+", terms or ""))


@lru_cache(maxsize=256)  # ranking attacks reads a few codes thousands of times
def read_damage(code: str, strength: int) -> Damage | None:
    """Reads a damage code; None for one that names no single DV, such as "Grenade" or "Special"."""
    found = re.fullmatch(_DAMAGE, _plain(code), re.ASCII)
    if not found:
        return None
    if found["fixed"]:
        base = int(found["fixed"])
    elif found["most"]:
        base = min(strength, int(found["most"]))
    elif found["half"]:
        base = (strength + 1) // 2
    else:
        base = strength
    return Damage(
        max(0, base + _sum(found["inner"]) + _sum(found["outer"])),
        stun=_IS_STUN[found["kind"]],
        flechette="f" in found["marks"],
        electric="e" in found["marks"],
        falloff=int(found["falloff"] or 0),
        radius=int(found["radius"] or 0),
    )


def read_wounds(typed: str) -> list[Damage]:
    """Boxes as they are typed at the table: "6P", "4P 2S", or "-2S" to heal."""
    stun_by_letter = dict(_IS_STUN)
    stun_by_letter[pgettext("letter for Physical damage", "P").casefold()] = False
    stun_by_letter[pgettext("letter for Stun damage", "S").casefold()] = True
    plain = _plain(typed).replace(",", "")
    wounds = re.findall(r"([+-]?[0-9]{1,2})(\w)", plain)
    if "".join(map("".join, wounds)) != plain or any(letter not in stun_by_letter for _n, letter in wounds):
        raise InputError(_("Type boxes and their kind, such as 6P or 3S, or -2S to heal."))
    return [Damage(int(boxes), stun_by_letter[letter]) for boxes, letter in wounds]


def read_penetration(code: str) -> Penetration | None:
    """AP. A dash, or nothing, is 0; None is for all that is neither a number nor "half"."""
    plain = _plain(code)
    if plain in ("", "-", "—"):
        return 0
    if plain in ("half", "-half", "½", "-½", _plain(_("half"))):
        return "half"
    return int(plain) if re.fullmatch(r"[+-]?\d{1,2}", plain, re.ASCII) else None


def read_drain(code: str) -> int | None:
    """The n of (F/2)+n. None for any other code, such as "(Damage Value)-2"."""
    found = re.fullmatch(_DRAIN, _plain(code), re.ASCII)
    return _sum(found["outer"]) + _sum(found["inner"]) if found else None


def damage_code(dv: int, *, stun: bool) -> str:
    return (_("{dv}S") if stun else _("{dv}P")).format(dv=dv)


def shown_damage(code: str) -> str:
    """A damage code in the letters of the window's language, if it reads the same in them."""
    if not (damage := read_damage(code, 0)):
        return code
    if damage.stun:
        letter = pgettext("letter for Stun damage", "S")
    else:
        letter = pgettext("letter for Physical damage", "P")
    shown = re.sub(r"(?i)(?<![a-z(])[pskge](?![a-z])", lambda _found: letter, code, count=1)
    shown = re.sub(r"(?i)(?:str|for)(?!\s*,)", lambda _found: _("STR"), shown)
    return shown if read_damage(shown, 0) == damage else code


def shown_drain(code: str) -> str:
    """A drain code with the window's letter for Force, if it reads the same with it."""
    shown = re.sub("(?i)[fkp]", lambda _found: pgettext("letter for Force", "F"), code)
    return shown if read_drain(code) is not None and read_drain(shown) == read_drain(code) else code


def penetration_words(ap: Penetration) -> str:
    return _("half") if ap == "half" else signed(ap)


def drain_code(modifier: int) -> str:
    return f"(F/2){modifier:+}" if modifier else "(F/2)"
