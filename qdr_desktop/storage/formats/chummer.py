"""Chummer's Shadowrun 4 characters, *.chum."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from qdr_desktop.errors import InputError
from qdr_desktop.limits import Range, range_of
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.sr4.setup import Sr4Test
from qdr_desktop.rules.sr4.standing import Character
from qdr_desktop.storage.bundles import Bundle, Delivery
from qdr_desktop.storage.library import free_name
from qdr_desktop.storage.records import MAX_NAME, Kit, Preset, SparePool, clean_name, to_json

_ATTRIBUTES = {
    "BOD": "Body",
    "AGI": "Agility",
    "REA": "Reaction",
    "STR": "Strength",
    "CHA": "Charisma",
    "INT": "Intuition",
    "LOG": "Logic",
    "WIL": "Willpower",
    "MAG": "Magic",
    "RES": "Resonance",
}
_NEEDS = {"MAG": "magenabled", "RES": "resenabled"}
_ANY = Range(-1000, 1000, whole=False)


def _text(element: Element, tag: str) -> str:
    return (element.findtext(tag) or "").strip()


def _is(element: Element, tag: str, value: str) -> bool:
    return _text(element, tag).casefold() == value.casefold()


def _number(element: Element, *tags: str) -> int:
    """From the first of these tags that has a value."""
    tag = next((tag for tag in tags if _text(element, tag)), None)
    return int(_ANY.read(_text(element, tag), f"<{tag}> of {quoted(_text(element, 'name'))}")) if tag else 0


def _parse(text: str) -> Element:
    try:
        # The text is decoded already, whatever its declaration claims.
        root: Element = ElementTree.fromstring(re.sub(r"\A<\?xml[^>]*\?>", "", text))
    except DefusedXmlException:
        raise InputError("It declares XML entities, which are refused.") from None
    except ElementTree.ParseError as error:
        cut = re.match("no element found|unclosed token", str(error))
        raise InputError("It is cut short." if cut else f"Its XML is broken: {error}.") from None
    return root


def _improvements(root: Element, source: str) -> list[Element]:
    everything = root.iterfind("improvements/improvement")
    return [
        one
        for one in everything
        if _is(one, "improvementsource", source) and not _is(one, "enabled", "False")
    ]


def _character(root: Element, attributes: dict[str, int]) -> Character:
    spent = sum(abs(_number(one, "aug") or _number(one, "val")) for one in _improvements(root, "EdgeUse"))
    values = {
        "edge": attributes.get("EDG", 0) + spent,
        "edge_spent": spent,
        "body": attributes.get("BOD", 0),
        "willpower": attributes.get("WIL", 0),
        "physical": _number(root, "physicalcmfilled"),
        "stun": _number(root, "stuncmfilled"),
    }
    return Character(**{name: int(range_of(Character, name).clamp(value)) for name, value in values.items()})


def _attribute_pools(attributes: dict[str, int]) -> list[SparePool]:
    def pool(*codes: str) -> int:
        return max(0, sum(attributes.get(code, 0) for code in codes))

    return [
        SparePool("Initiative", pool("REA", "INT"), "initiative"),
        SparePool("Resist damage (add armor)", pool("BOD"), "resistance"),
        *(
            SparePool(name, pool(code), "attribute")
            for code, name in _ATTRIBUTES.items()
            if code in attributes
        ),
    ]


def read(text: str, path: Path) -> Delivery:
    root = _parse(text)
    if root.tag != "character":
        raise InputError(f"It is XML, but not a Chummer character: its root is {quoted(root.tag)}.")
    if _is(root, "gameedition", "SR5") or path.suffix.lower() == ".chum5":
        raise InputError(
            "It is a Shadowrun 5 (SR5) character, which is another format. Only SR4 saves are read."
        )
    attributes = {_text(a, "name").upper(): a for a in root.iterfind("attributes/attribute")}
    if not attributes:
        raise InputError("It is not a Chummer character: it has no attributes.")
    lacking = {code for code, switch in _NEEDS.items() if not _is(root, switch, "True")}
    wanted = {*_ATTRIBUTES, "EDG"} - lacking
    scores = {code: _number(one, "totalvalue", "value") for code, one in attributes.items() if code in wanted}
    # Chummer's pools have the wounds in them already, and here the condition monitor applies them.
    wounds = sum(_number(one, "val") for one in _improvements(root, "ConditionMonitor"))
    presets, spare, names = [], _attribute_pools(scores), set[str]()
    for skill in root.iterfind("skills/skill"):
        name, speciality = _text(skill, "name"), _text(skill, "spec")[:MAX_NAME]
        rating, attribute = _number(skill, "rating"), _text(skill, "attribute").upper()
        if _is(skill, "exotic", "True") and speciality:  # here it names the weapon, and gives no bonus
            name, speciality = f"{name} ({speciality})", ""
        pool = _number(skill, "totalvalue") - wounds
        if not _text(skill, "totalvalue"):
            pool = (rating if rating > 0 else -1) + scores.get(attribute, 0)
        pool = int(range_of(Sr4Test, "pool").clamp(pool))
        if rating > 0:
            name = free_name(clean_name(name[:MAX_NAME] or "Unnamed skill"), names)
            names.add(name)
            state = to_json(Sr4Test(pool, specialisation=speciality, leader_skill=min(rating, 100)))
            presets.append(Preset(0, 0, name, 0, "sr4", state, chummer_skill=name))
        elif name and attribute not in lacking and not _is(skill, "default", "False"):
            if not _is(skill, "knowledge", "True") or _number(skill, "totalvalue"):
                spare.append(SparePool(name[:MAX_NAME], pool))
    name = clean_name((_text(root, "name") or _text(root, "alias") or path.stem)[:MAX_NAME])
    character = _character(root, scores)
    kit = Kit(character=character, chummer_name=name, chummer_character=character, spare_pools=tuple(spare))
    return Delivery([Bundle(name, kit, presets)], from_chummer=True)
