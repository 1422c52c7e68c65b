"""Quick Dice Roller's export file, *.qdr.json."""

from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

from qdr_desktop.errors import InputError
from qdr_desktop.formula import language
from qdr_desktop.formula.bag import Amount, Label, Modifier, Variable
from qdr_desktop.formula.dice_bag import DiceBag
from qdr_desktop.formula.input import FormulaInput
from qdr_desktop.formula.portable import portable, portable_names
from qdr_desktop.formula.sr4_die import sr4_setup
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.phrases import grouped, listed, quoted, sentences
from qdr_desktop.rules.sr4.pools.setup import Sr4Test
from qdr_desktop.storage.exchange.formats.files import pretty_json, shaped
from qdr_desktop.storage.exchange.transfer import Export, ExportedGroup, ExportedPreset
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.library import free_name
from qdr_desktop.storage.library.links import Links
from qdr_desktop.storage.library.records import MAX_NAME

_MOST_ROLLS = 10_000
VERSION = 8
_MODIFIER_KINDS: tuple[Literal["flat", "variable", "percent"], ...] = ("flat", "variable", "percent")


class _Item(Struct, kw_only=True):
    name: str | None = ""
    desc: str | None = ""
    resIdx: int = 0


class _Roll(_Item, kw_only=True):
    id: int = 0
    exp: str | None = ""


class _Variable(_Item, kw_only=True):
    id: int = 0
    lbl: Label
    min: Amount | None = None
    max: Amount | None = None
    val: Amount = 0


class _Modifier(_Item, kw_only=True):
    type: Literal[0, 1, 2] | None = None
    mod: Amount = 0
    lbl: Label | None = None


class _Rolls(Struct):
    diceBag: list[_Roll] = []


class _Variables(Struct):
    varBag: list[_Variable] = []


class _Modifiers(Struct):
    bonusBag: list[_Modifier] = []


class _Bag(_Item, kw_only=True):
    bags: _Rolls | None = None
    vars: _Variables | None = None
    mods: _Modifiers | None = None


class _File(Struct):
    diceBags: list[_Bag]
    version: int = VERSION
    icons: list[Any] | None = None


def _name(item: _Item, otherwise: str) -> str:
    return ((item.name or "").strip() or otherwise.strip() or _("Unnamed"))[:MAX_NAME]


def _variable(v: _Variable) -> Variable:
    """A range that makes no sense is kept as it is, and marked."""
    low, high = min(0, v.val) if v.min is None else v.min, max(0, v.val) if v.max is None else v.max
    return Variable(v.lbl, v.val, low, high, v.name or "", v.desc or "")


def _contents(bag: _Bag) -> Contents:
    variables = tuple(map(_variable, bag.vars.varBag if bag.vars else ()))
    modifiers = tuple(
        Modifier(
            _MODIFIER_KINDS[bool(m.lbl) if m.type is None else m.type],
            m.mod,
            m.lbl or "",
            m.name or "",
            m.desc or "",
        )
        for m in (bag.mods.bonusBag if bag.mods else ())
    )
    return Contents(note=bag.desc or "", bag=DiceBag(variables, modifiers))


def _refuse_too_many_rolls(count: int) -> None:
    if count > _MOST_ROLLS:  # each one's formula is read
        raise InputError(_("It passes the limit of {most} rolls.").format(most=grouped(_MOST_ROLLS)))


def read(data: dict[str, Any]) -> Export:
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        message = _("It is from a newer Quick Dice Roller (format {found}; {known} is known).")
        raise InputError(message.format(found=data["version"], known=VERSION))
    file, export, names = shaped(data, _File), Export([]), set[str]()
    _refuse_too_many_rolls(sum(len(bag.bags.diceBag) for bag in file.diceBags if bag.bags))
    flagged, has_icons = [], bool(file.icons)
    for bag in file.diceBags:
        # Two bags of one name stay two: each has variables of its own.
        group = ExportedGroup(free_name(_name(bag, _("Dice bag")), names), _contents(bag), [])
        names.add(group.name)
        rolls = bag.bags.diceBag if bag.bags else []
        for roll in rolls:
            formula = roll.exp or ""
            name, state = _name(roll, formula), {"formula": formula}
            group.presets.append(ExportedPreset(name, "formula", state, note=roll.desc or ""))
            if language.fault(formula, group.contents.bag.values):
                flagged.append(quoted(name))
        has_icons = has_icons or any(item.resIdx for item in (bag, *rolls))
        export.groups.append(group)
    if flagged:
        message = ngettext(
            "{n} formula cannot be read, kept and flagged: {names}.",
            "{n} formulas cannot be read, kept and flagged: {names}.",
            len(flagged),
        )
        export.remarks.append(message.format(n=len(flagged), names=listed(flagged)))
    if has_icons:
        export.remarks.append(_("Icons were left out."))
    return export


@dataclass
class _Remarks:
    """What an export could not write as it stood, by name."""

    rewritten: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    characters: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        said = (
            (_("Quick Dice Roller has no way to write {names}."), self.left_out),
            (_("Rewritten in Quick Dice Roller's notation: {names}."), self.rewritten),
            (_("Variables renamed for Quick Dice Roller: {names}."), self.renamed),
            (_("It holds only the pools of {names}, and not the character."), self.characters),
        )
        return sentences(*(text.format(names=listed(names)) for text, names in said if names))


def _formula_of(preset: ExportedPreset, contents: Contents) -> str | None:
    state = preset.read_state(Links(contents))
    if (
        isinstance(state, Sr4Test)
        and state.kind == "simple"
        and not language.fault(state.die, contents.bag.values)
    ):
        setup = sr4_setup(state, contents.standing, contents.bag.values)
        return setup.formula(setup.size, state.edge_before) if setup.size > 0 else None
    return state.formula if isinstance(state, FormulaInput) else None


def _written_bag(group: ExportedGroup, remarks: _Remarks) -> dict[str, Any]:
    bag, rolls = group.contents.bag, list[_Roll]()
    names = portable_names(variable.label for variable in bag.variables)
    remarks.renamed += [f"{old} → {new}" for old, new in names.items()]
    if group.contents.is_character:
        remarks.characters.append(quoted(group.name))
    for preset in group.presets:
        if (ours := _formula_of(preset, group.contents)) is None:
            continue
        if (theirs := portable(ours, bag.values, names)) is None:
            remarks.left_out.append(quoted(preset.name))
            continue
        if theirs.casefold().split() != ours.casefold().split():
            remarks.rewritten.append(quoted(preset.name))
        rolls.append(_Roll(id=len(rolls), name=preset.name, desc=preset.note, exp=theirs))

    def label(ours: str) -> str:
        return names.get(ours.casefold(), ours)

    variables = [
        _Variable(
            id=n, name=v.name or v.label, desc=v.note, lbl=label(v.label), min=v.low, max=v.high, val=v.value
        )
        for n, v in enumerate(bag.variables)
    ]
    modifiers = [
        {"type": 1, "lbl": label(m.label)}
        if m.kind == "variable"
        else {
            "type": _MODIFIER_KINDS.index(m.kind),
            "name": m.name or m.caption,
            "desc": m.note,
            "resIdx": 0,
            "mod": m.amount,
        }
        for m in bag.modifiers
    ]
    contents = {"bags": {"diceBag": rolls}, "mods": {"bonusBag": modifiers}, "vars": {"varBag": variables}}
    return {"name": group.name, "desc": group.contents.note, "resIdx": 0, **contents}


def write(export: Export) -> tuple[str, int, str]:
    """The file, the number of presets in it, and what had to be changed for it.

    Only formulas and simple SR4 pools have a place there.
    """
    remarks = _Remarks()
    bags = [_written_bag(group, remarks) for group in export.groups]
    count = sum(len(bag["bags"]["diceBag"]) for bag in bags)
    _refuse_too_many_rolls(count)
    return pretty_json({"version": VERSION, "diceBags": bags, "icons": []}), count, remarks.text
