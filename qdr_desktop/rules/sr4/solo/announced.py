"""Reads an attack as the game master announces it, such as "8P AP-1 3 hits", in any of our languages."""

import re
from typing import Literal, TypeVar

from msgspec import Struct

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import Range, plain_signs
from qdr_desktop.phrases import quoted, sentences
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr4.characters.catalogue import SPELLS
from qdr_desktop.rules.sr4.characters.codes import Penetration
from qdr_desktop.rules.sr4.characters.spells import Spell

T = TypeVar("T")
Manner = Literal["ranged", "melee", "blast"]
Burst = Literal["short", "long", "full"]
Cover = Literal["partial", "good"]

_FIGURE = Range(0, 99)
_PHYSICAL = "p|k|phys|physical|körperlich|physiques?"
_STUN = "s|g|e|stun|geistig|betäubung|étourdissants?"
_AP = "ap|pb|pa"
_HALF = "half|halb|halbe|moitié|½|1/2"
_HITS = "hits?|h|successes|success|erfolgen?|erfolg|treffern?|succ[eè]s"
_NET = "net|netto|nets"
_FORCE = "force|f|kraftstufe|kraft|ks|puissance"
_FILLERS = (
    "a|an|and|at|attack|base|damage|dmg|dv|of|with|angriff|mit|schaden|und|attaque|avec|de|dégâts|et|vd|à"
)
_MANNERS: dict[str, Manner] = {
    "melee|nahkampf|mêlée|corps à corps|cac": "melee",
    "blast|grenade|explosion|granate": "blast",
    "ranged|shot|fernkampf|schuss|tir|distance": "ranged",
}
_BURSTS: dict[str, Burst] = {
    "full burst|full auto|volle salve|rafale complète": "full",
    "long burst|lange salve|rafale longue": "long",
    "short burst|kurze salve|rafale courte|burst|salve|rafale": "short",
}
_COVERS: dict[str, Cover] = {
    "good cover|gute deckung|bon couvert": "good",
    "partial cover|teildeckung|couvert partiel|cover|deckung|couvert": "partial",
}


class Announced(Struct, frozen=True, kw_only=True):
    """An attack on the player. Without `hits`, `dv` is the final damage, which is only resisted.

    A spell's `dv` is its Force.
    """

    dv: int
    stun: bool = False
    ap: Penetration = 0
    hits: int | None = None
    manner: Manner = "ranged"
    electric: bool = False
    fire: bool = False
    flechette: bool = False  # or gel, which meets Impact armor too
    burst: Burst | None = None
    wide: bool = False
    cover: Cover | None = None
    unaware: bool = False
    spell: Spell | None = None


class _Text:
    """What is still unread. Each part that is understood is taken out of it."""

    def __init__(self, typed: str) -> None:
        self.rest = " ".join(plain_signs(typed).casefold().split())

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(pattern, self.rest)
        if found:
            self.rest = f"{self.rest[: found.start()]} , {self.rest[found.end() :]}"
        return found

    def take_word(self, words: str) -> bool:
        return bool(self.take(_word(words)))

    def take_choice(self, choices: dict[str, T]) -> T | None:
        return next((meaning for words, meaning in choices.items() if self.take_word(words)), None)


def _word(words: str) -> str:
    """Matches one of these words where no letter touches it. A digit may: "3hits", "f5"."""
    return rf"(?<![^\W\d½])(?:{words})(?![^\W\d½])"


_MATRIX = "matrix|matrice|ic|black ?hammer|blackout|schwarzer hammer|marteau noir"
_UNSIGNED = r"(?<![-+0-9./])([0-9]+)"


def _refusal(cause: str) -> InputError:
    example = _("Type it like 8P AP-1 3 hits, melee 5P 2 hits, or manabolt force 5, 4 hits.")
    return InputError(sentences(cause, example), "attacked")


def _figure(digits: str, name: str) -> int:
    try:
        return int(_FIGURE.read(digits, name))
    except InputError as error:
        raise _refusal(str(error)) from None


def _take_spell(text: _Text) -> Spell | None:
    for spell in SPELLS:
        names = {spell.name, translated_name(spell.name)}
        # People write "mana bolt" and "lightningbolt" too.
        spellings = (" ?".join(map(re.escape, name.casefold().replace(" ", ""))) for name in names)
        if spell.category == "combat" and text.take_word("|".join(spellings)):
            return spell
    return None


def _take_penetration(text: _Text) -> Penetration | None:
    if text.take(rf"(?:{_word(_AP)}[ :=]*)?-? ?{_word(_HALF)}"):
        text.take_word(_AP)
        return "half"
    found = (
        text.take(rf"([+-]) ?([0-9]+) ?{_word(_AP)}")
        or text.take(rf"{_word(_AP)}[ :=]*([+-]?) ?([0-9]+)(?![0-9]| ?{_word(_HITS)})")
        or text.take(rf"{_word(_AP)}[ :=]*([+-]) ?([0-9]+)")
        or text.take(r"([+-])([0-9]+)")
    )
    if not found:
        return None
    size = _figure(found[2], _("AP"))
    return -size if found[1] == "-" else size


def _take_hits(text: _Text) -> tuple[int | None, bool]:
    """Returns the hits, and whether they are net hits, which the defence has been taken from."""
    net = text.take(rf"{_UNSIGNED} ?{_word(f'(?:{_NET}) ?(?:{_HITS})?|(?:{_HITS}) (?:{_NET})')}")
    found = (
        net
        or text.take(rf"{_UNSIGNED} ?{_word(_HITS)}")
        or text.take(rf"{_word(_HITS)}[ :=]*([0-9]+)")
        or text.take(_UNSIGNED)
    )
    return (_figure(found[1], _("Hits")) if found else None), bool(net)


def _take_force(text: _Text) -> int:
    found = text.take(rf"{_word(_FORCE)}[ :=]*([0-9]+)") or text.take(
        rf"{_UNSIGNED}(?![0-9]| ?{_word(f'{_HITS}|{_NET}')})"
    )
    if not found or not (force := _figure(found[1], _("Force"))):
        raise _refusal(_("A spell needs its Force."))
    return force


def _take_damage(text: _Text) -> tuple[int, bool]:
    """Returns the DV, and whether it is Stun."""
    found = text.take(rf"{_UNSIGNED} ?(?:{_word(_PHYSICAL)}|({_word(_STUN)}))")
    if not found:
        raise _refusal(_("The damage is missing: a number with P or S."))
    return _figure(found[1], _("Damage")), bool(found[2])


def _refuse_the_rest(text: _Text) -> None:
    words = re.split(r"[\s,;:/()!.]+", re.sub(_word(_FILLERS), " ", text.rest))
    if unread := " ".join(word for word in words if word.strip("-")):
        raise _refusal(_("{text} is not understood.").format(text=quoted(unread)))


def read_announced(typed: str) -> Announced:
    """Reads the attack that the game master has announced.

    Every word must be understood: an InputError names those that are not, and gives examples.
    """
    text = _Text(typed)
    ap: Penetration
    if text.take_word(_MATRIX):
        raise InputError(_("For an attack in the Matrix, pick Matrix › Defend in cybercombat."), "attacked")
    if spell := _take_spell(text):
        dv, stun = _take_force(text), spell.damage == "stun"
        ap = "half" if spell.delivery == "indirect" else 0
        electric, flechette, manner, burst, wide = False, False, None, None, False
    else:
        dv, stun = _take_damage(text)
        electric = text.take_word("electric|elektrisch|électrique") or bool(text.take(r"\(e\)"))
        flechette = text.take_word("flechettes?|fléchettes?|gel") or bool(text.take(r"\(f\)"))
        ap = _take_penetration(text) or 0
        wide = text.take_word("wide|weite|breite|large")
        text.take_word("narrow|enge|étroite")
        text.rest = re.sub(r"(long|short|full|lange|kurze|volle|rafale) +, +", r"\1 ", text.rest)
        burst, manner = text.take_choice(_BURSTS), text.take_choice(_MANNERS)
    # After a burst, "fire" would mean the shooting.
    fire = not spell and not burst and text.take_word("fire|feuer|feu")
    cover = text.take_choice(_COVERS)
    unaware = text.take_word("unaware|surprised|überrascht|surprise?")
    hits, net = _take_hits(text)
    _refuse_the_rest(text)
    if wide and not burst:
        raise _refusal(_("Only a burst can be wide."))
    if burst and manner in ("melee", "blast"):
        raise _refusal(_("Only a gun fires a burst."))
    if spell and spell.delivery == "direct" and (hits is None or net):
        raise _refusal(_("A direct spell needs the caster's hits."))
    if net and hits == 0:
        raise _refusal(_("With no net hit, the attack has missed."))
    if manner == "blast" and hits is not None:
        raise _refusal(_("A blast has no hits: give the damage that reaches you."))
    return Announced(
        dv=dv + (hits or 0) if net else dv,
        stun=stun,
        ap=ap,
        hits=None if net else hits,
        manner=manner or "ranged",
        electric=electric,
        fire=fire,
        flechette=flechette,
        burst=burst,
        wide=wide,
        cover=cover,
        unaware=unaware,
        spell=spell,
    )
