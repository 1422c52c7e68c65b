"""The cells of each kind of row: how a value is shown, and how typed text becomes one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, pgettext
from qdr_desktop.limits import max_length_of, range_of
from qdr_desktop.phrases import listed, quoted
from qdr_desktop.rules.book_names import english_name, name_and_rating, name_key, translated_name
from qdr_desktop.rules.sr2d6.codes import LEVELS
from qdr_desktop.rules.sr2d6.editing import Changes
from qdr_desktop.rules.sr2d6.labels import (
    AREA_KIND_NAMES,
    ARMOR_NAMES,
    DAMAGE_LEGEND,
    DRAIN_EXAMPLES,
    LEVEL_LEGEND,
    LINK_NAMES,
    SPELL_KIND_NAMES,
    kind_name,
    level_code,
    level_name,
)
from qdr_desktop.rules.sr2d6.sheet import RowKind, Sheet, Skill, Spell
from qdr_desktop.rules.sr2d6.skills import SKILLS, known_skill
from qdr_desktop.rules.sr2d6.spells import SPELLS

MAX_TEXT = max_length_of(Skill, "name")


def completion(typed: str, offers: list[str]) -> str | None:
    """The offer that was typed in full, or else the first that begins so."""
    matches = [offer for offer in offers if typed and offer.casefold().startswith(typed.casefold())]
    return next((offer for offer in matches if len(offer) == len(typed)), matches[0] if matches else None)


@dataclass(frozen=True)
class Cell:
    """Free text. `share` is its part of the row's spare width; with 0, it keeps to what it needs."""

    field: str
    caption: str
    share: int = 2
    names: tuple[str, ...] = ()
    tip: str = ""
    wide_only: bool = False  # it is set once, so a narrow list leaves it out

    has_menu = False

    def text(self, item: Any) -> str:
        return str(getattr(item, self.field))

    def offers(self, sheet: Sheet) -> list[str]:
        return list(map(translated_name, self.names))

    def spelled_out(self, offer: str) -> str:
        """An offer as the cell's menu lists it."""
        return offer

    def read(self, text: str) -> Changes:
        if len(text) > MAX_TEXT:
            raise InputError(_("A cell holds at most {most} characters.").format(most=MAX_TEXT))
        return {self.field: " ".join(text.split())}


class SkillNameCell(Cell):
    """One of the book's skills is kept in English, so that the rules find it in every language."""

    def text(self, item: Any) -> str:
        return translated_name(super().text(item))

    def read(self, text: str) -> Changes:
        return super().read(english_name(text, SKILLS))


class SkillTitleCell(SkillNameCell):
    """One of the book's skills may be followed by its rating, as in "Sorcery 6"."""

    def read(self, text: str) -> Changes:
        name, rating = name_and_rating(text)
        if not (rating and known_skill(english_name(name, SKILLS))):
            return super().read(text)
        return super().read(name) | {"rating": range_of(Skill, "rating").read(rating, _("Rating"))}


class SkillCell(SkillNameCell):
    has_menu = True

    def offers(self, sheet: Sheet) -> list[str]:
        return list(dict.fromkeys(translated_name(skill.name) for skill in sheet.skills if skill.name))


@dataclass(frozen=True, kw_only=True)
class NumberCell(Cell):
    owner: type[Struct]

    def read(self, text: str) -> Changes:
        return {self.field: range_of(self.owner, self.field).read(text, _(self.caption))}


@dataclass(frozen=True, kw_only=True)
class ChoiceCell(Cell):
    """One of `labels`, of which the first letters are enough."""

    labels: Mapping[Any, str]

    has_menu = True

    def text(self, item: Any) -> str:
        return _(self.labels[getattr(item, self.field)])

    def _options(self) -> dict[str, Changes]:
        return {_(label): {self.field: value} for value, label in self.labels.items()}

    def offers(self, sheet: Sheet) -> list[str]:
        return list(self._options())

    def read(self, text: str) -> Changes:
        options = self._options()
        if chosen := completion(name_key(text), list(options)):
            return options[chosen]
        message = _("{column} must be one of {options}, not {text}.")
        raise InputError(
            message.format(column=_(self.caption), options=listed(options, 8), text=quoted(text))
        )


class KindCell(ChoiceCell):
    """A spell's kind, and whether it wounds everyone in an area."""

    def text(self, item: Spell) -> str:
        return kind_name(item.kind, area=item.is_area)

    def _options(self) -> dict[str, Changes]:
        return {
            kind_name(kind, area=area): {"kind": kind, "area": area}
            for kind in SPELL_KIND_NAMES
            for area in ((False, True) if kind in AREA_KIND_NAMES else (False,))
        }


class LevelCell(ChoiceCell):
    """A spell's damage level, and whether its damage is Stun."""

    def spelled_out(self, offer: str) -> str:
        return f"{offer}\t{level_name(offer[0])}"

    def text(self, item: Spell) -> str:
        return level_code(item.level, stun=item.stun)

    def _options(self) -> dict[str, Changes]:
        return {
            level_code(level, stun=stun): {"level": level, "stun": stun}
            for stun in (False, True)
            for level in LEVELS
        }


_SKILL_RATING = N_("The skill's rating. Half of it, rounded up, goes into the modifier.")
_LINK = N_("The linked attribute, whose modifier is added to the skill's.")
_WEAPON_SKILL = N_("The skill of this sheet that the attack is rolled with.")
_ARMOR = N_("The armor that counts: Ballistic against bullets, Impact against blows, arrows and blasts.")
_KIND = N_(
    "Willpower resists a mana spell, Body a physical one, and Body with half of Impact armor an "
    "elemental one. An area spell catches several targets."
)
_FORCE = N_("The spell's Power against its target. Drain rises with it, and is Physical above your Magic.")

# None is a place that the row leaves alone. The first caption is the list's title.
CELLS: dict[RowKind, tuple[Cell | None, ...]] = {
    "skills": (
        SkillTitleCell("name", N_("Skills"), 3, tuple(SKILLS)),
        NumberCell("rating", N_("Rating"), 0, tip=_SKILL_RATING, owner=Skill),
        ChoiceCell("attribute", N_("Attribute"), tip=_LINK, labels=LINK_NAMES),
    ),
    "weapons": (
        Cell("name", N_("Weapons"), 3),
        SkillCell("skill", N_("Skill"), tip=_WEAPON_SKILL, wide_only=True),
        Cell("damage", N_("Damage"), 1, tip=DAMAGE_LEGEND),
        ChoiceCell("armor", N_("Armor"), 0, tip=_ARMOR, labels=ARMOR_NAMES),
    ),
    "spells": (
        Cell("name", N_("Spells"), 3, tuple(SPELLS)),
        KindCell("kind", N_("Kind"), tip=_KIND, wide_only=True, labels={}),
        NumberCell("force", N_("Force"), 0, tip=_FORCE, owner=Spell),
        LevelCell("level", N_("Level"), 0, tip=LEVEL_LEGEND, labels={}),
        Cell("drain", N_("Drain"), 1, tip=DRAIN_EXAMPLES),
    ),
    "resist": (
        None,
        Cell("incoming", N_("Power, level"), tip=DAMAGE_LEGEND),
        ChoiceCell("incoming_armor", N_("Armor"), tip=_ARMOR, labels=ARMOR_NAMES),
    ),
    "drain": (None, Cell("drain", N_("Power, level"), tip=DRAIN_EXAMPLES), None),
}


def narrow_caption(caption: str) -> str:
    """A column's caption in a narrow list, where a language may need a shorter word."""
    short = {
        "Skills": pgettext("narrow column", "Skills"),
        "Force": pgettext("narrow column", "Force"),
        "Power, level": pgettext("narrow column", "Code"),
    }
    return short.get(caption) or _(caption)
