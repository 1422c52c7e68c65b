"""From a save's text to a character."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_CODES
from qdr_desktop.rules.sr4.characters.character import Character, WoundRule
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.spells import drain_attribute_of
from qdr_desktop.storage.exchange.formats.chummer_save.armor import hardened_armor, worn_armor
from qdr_desktop.storage.exchange.formats.chummer_save.companions import (
    has_control_rig,
    read_spirits,
    read_vehicles,
)
from qdr_desktop.storage.exchange.formats.chummer_save.identity import Identity
from qdr_desktop.storage.exchange.formats.chummer_save.improvements import Improvements
from qdr_desktop.storage.exchange.formats.chummer_save.matrix import read_matrix
from qdr_desktop.storage.exchange.formats.chummer_save.medical import medical_figures
from qdr_desktop.storage.exchange.formats.chummer_save.modifiers import read_modifiers
from qdr_desktop.storage.exchange.formats.chummer_save.not_counted import read_not_counted
from qdr_desktop.storage.exchange.formats.chummer_save.senses import read_senses
from qdr_desktop.storage.exchange.formats.chummer_save.skills import read_skills
from qdr_desktop.storage.exchange.formats.chummer_save.spells import read_spells
from qdr_desktop.storage.exchange.formats.chummer_save.tactics import with_tactics
from qdr_desktop.storage.exchange.formats.chummer_save.tree import (
    MAX_TEXT,
    NO_GUID,
    is_set,
    items,
    key,
    number,
    parse,
    text,
    within_limits,
)
from qdr_desktop.storage.exchange.formats.chummer_save.weapons import WeaponReader

_SWITCHES = {"magic": "magenabled", "resonance": "resenabled"}
_ALWAYS_THERE = [code for name, code in ATTRIBUTE_CODES.items() if name not in _SWITCHES]
_MOST_ITEM_IDS = 500


class Save(NamedTuple):
    """`notes` say what could not be taken over. What is left open in the character is in `rules.sr4.gaps`."""

    identity: Identity
    character: Character
    condition: Condition
    notes: tuple[str, ...]


def read_save(xml: str, file_name: str) -> Save:
    root = parse(xml)
    if root.tag != "character":
        message = _("It is XML, but not a Chummer character: its root is {tag}.")
        raise InputError(message.format(tag=quoted(root.tag)))
    if key(root, "gameedition") == "sr5" or file_name.casefold().endswith(".chum5"):
        raise InputError(
            _("It is a Shadowrun 5 (SR5) character, which is another format. Only SR4 saves are read.")
        )
    attributes = {text(one, "name").upper(): one for one in items(root, "attributes/attribute")}
    if not attributes:
        raise InputError(_("It is not a Chummer character: it has no attributes."))
    if missing := [code for code in _ALWAYS_THERE if code not in attributes]:
        message = _("It is not a Chummer character: it lacks the attribute {code}.")
        raise InputError(message.format(code=missing[0]))
    improvements = Improvements(root)
    notes: list[str] = []
    spent = sum(abs(number(one, "aug") or number(one, "val")) for one in improvements.from_source("EdgeUse"))
    character = Character(**within_limits(Character, **_scores(root, attributes, spent)))
    character = replace(
        character,
        skills=read_skills(root, character, improvements),
        spells=read_spells(root),
        matrix=read_matrix(root, improvements, notes),
        tradition=text(root, "tradition"),
        drain_attribute=drain_attribute_of(text(root, "tradition")),
        wound_rule=_wound_rule(improvements),
        **within_limits(
            Character,
            initiative_bonus=_initiative_bonus(character, attributes.get("INI"), improvements),
            hardened_armor=hardened_armor(root, notes),
            **_figures(root, improvements),
            **medical_figures(root),
        ),
    )
    weapon_reader = WeaponReader(root, character, improvements, notes)
    weapons = weapon_reader.read()
    vehicles, damaged = read_vehicles(root, weapon_reader)
    character = replace(
        character,
        weapons=weapons,
        vehicles=vehicles,
        control_rig=has_control_rig(root),
        modifiers=read_modifiers(root, weapons, improvements),
        senses=read_senses(root),
        not_counted=read_not_counted(root, improvements),
    )
    boxes = {"physical": number(root, "physicalcmfilled"), "stun": number(root, "stuncmfilled")}
    condition = Condition(
        **within_limits(Condition, edge_spent=spent, **boxes),
        spirits=read_spirits(root, notes),
        companions=damaged,
    )
    return Save(
        _identity(root, file_name), with_tactics(root, character), condition, tuple(dict.fromkeys(notes))
    )


def _scores(root: Element, attributes: dict[str, Element], edge_spent: int) -> dict[str, int]:
    scores: dict[str, int] = {}
    for name, code in ATTRIBUTE_CODES.items():
        present = code in attributes and (name not in _SWITCHES or is_set(root, _SWITCHES[name]))
        scores[name] = number(attributes[code], "totalvalue", "value") if present else 0
    scores["edge"] += edge_spent  # Chummer's total is what is left
    if is_set(root, "adept") and is_set(root, "magician") and text(root, "magsplitmagician"):
        scores["magician_magic"] = number(root, "magsplitmagician")
    return scores


def _initiative_bonus(character: Character, initiative: Element | None, improvements: Improvements) -> int:
    bonus = improvements.bonus("Initiative")
    most = 0 if initiative is None else number(initiative, "metatypeaugmax")
    return min(bonus, most - character.initiative) if most else bonus


def _figures(root: Element, improvements: Improvements) -> dict[str, int]:
    bonus = improvements.bonus
    return {
        "passes": 1 + bonus("InitiativePass") + bonus("InitiativePassAdd"),
        "ballistic": worn_armor(root, "b") + bonus("BallisticArmor"),
        "impact": worn_armor(root, "i") + bonus("ImpactArmor"),
        "extra_physical_boxes": bonus("PhysicalCM"),
        "extra_stun_boxes": bonus("StunCM"),
        "extra_overflow": bonus("CMOverflow"),
        "resist_bonus": bonus("DamageResistance"),
        "throw_range_bonus": bonus("ThrowRange"),
        "drain_bonus": bonus("DrainResistance"),
    }


def _wound_rule(improvements: Improvements) -> WoundRule:
    threshold = improvements.bonus("CMThreshold")
    # Old saves wrote High Pain Tolerance as a raised threshold, which is really an offset.
    step = WoundRule().step + min(0, threshold)
    ignored = improvements.bonus("CMThresholdOffset") + max(0, threshold)
    return WoundRule(**within_limits(WoundRule, step=step, ignored=ignored))


def _identity(root: Element, file_name: str) -> Identity:
    file_name = " ".join(file_name.encode(errors="replace").decode().split())
    stem = file_name.rpartition(".")[0] or file_name
    guids = {(guid.text or "").strip().casefold()[:40] for guid in root.iter("guid")} - {"", NO_GUID}
    return Identity(
        name=text(root, "name") or text(root, "alias") or stem[:MAX_TEXT].strip() or "Unnamed",
        metatype=text(root, "metatype"),
        metavariant=text(root, "metavariant"),
        file_name=file_name,
        item_ids=tuple(sorted(guids)[:_MOST_ITEM_IDS]),
    )
