"""What a save holds that may change a roll, and that we do not count.

Only what is named here as counted, or as changing no roll, is left off the list. So whatever a later
Chummer or a custom data file adds is listed. The names are those of Chummer's source and data.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from qdr_desktop.rules.sr4.characters.character import MAX_NOT_COUNTED
from qdr_desktop.storage.exchange.formats.chummer_save import modifiers, possessions
from qdr_desktop.storage.exchange.formats.chummer_save.improvements import Improvements
from qdr_desktop.storage.exchange.formats.chummer_save.natural_weapons import NATURAL_WEAPON
from qdr_desktop.storage.exchange.formats.chummer_save.senses import SENSE_POWERS, senses_in
from qdr_desktop.storage.exchange.formats.chummer_save.tactics import sustaining_focus
from qdr_desktop.storage.exchange.formats.chummer_save.tree import MAX_TEXT, items, key, number, text


def _names(listed: str) -> frozenset[str]:
    return frozenset(name.strip() for name in listed.casefold().split(","))


_TYPES_IN_TOTALS = _names(
    """Attribute, Skill, SkillGroup, SkillCategory, SkillAttribute, SwapSkillAttribute, EnhancedArticulation,
    ConditionMonitor, ArmorEncumbrancePenalty, SoftWeave, Skillwire, SkillsoftAccess, AdeptLinguistics"""
)
_TYPES_COUNTED = _names(
    """BallisticArmor, ImpactArmor, PhysicalCM, StunCM, CMOverflow, CMThreshold, CMThresholdOffset,
    DamageResistance, DrainResistance, Initiative, InitiativePass, InitiativePassAdd, Reach, Smartlink,
    UnarmedDV, UnarmedDVPhysical, UnarmedAP, WeaponCategoryDV, ThrowSTR, ThrowRange, SpellCategory,
    Composure, JudgeIntentions, LiftAndCarry, Memory, Uncouth, Uneducated, Infirm,
    LivingPersonaBiofeedback"""
)
_TYPES_WITHOUT_ROLL = _names(
    """Text, SpecialTab, SelectWeapon, SelectSenseware, Nuyen, NuyenMaxBP, LifestyleCost, BasicLifestyleCost,
    BlackMarketDiscount, Restricted, RestrictedItemCount, Essence, EssenceMax, CyborgEssence,
    CyberwareEssCost, BiowareEssCost, BasicBiowareEssCost, GenetechCostMultiplier, TransgenicsBiowareCost,
    SensitiveSystem, Adapsin, FreePositiveQualities, FreeNegativeQualities, FreeSpiritPowerPoints,
    AdeptPowerPoints, Initiation, Submersion, SpellLimit, ComplexFormLimit, QuickeningMetamagic, AddSprite,
    MovementPercent, SwimPercent, FlyPercent, FlySpeed, Notoriety, Concealability"""
)
_KNOWN_TYPES = _TYPES_IN_TOTALS | _TYPES_COUNTED | _TYPES_WITHOUT_ROLL
# From gear, these are a sim module's, and the way of being online says what they give.
_SIM_MODULE_TYPES = _names("MatrixInitiative, MatrixInitiativePass")

_ITEMS_COUNTED = {
    *modifiers.RATED,
    *modifiers.SPELL_FOCI,
    modifiers.WEAPON_FOCUS,
    NATURAL_WEAPON,
    "ambidextrous",
    *_names("Killing Hands, Critical Strike, Hardened Armor, Power Focus, Uncouth, Uneducated, Infirm"),
}
_ITEMS_WITHOUT_ROLL = _names(
    """Adept, Magician, Mystic Adept, Technomancer, Aptitude, Incompetent, Exceptional Attribute, SINner,
    Erased, In Debt, Restricted Gear, Sensitive System, Astral Perception, Eidetic Sense Memory,
    Keratin Control, Melanin Control, Sustenance, Three-Dimensional Memory, Sapience, Dual Natured, Masking,
    Biomonitor, Quick Release"""
)
# Most implants do their work through improvements. These change a fight without one.
_IMPLANTS = ("adrenaline pump", "pain editor", "platelet", "trauma damper")
_LISTED_IN = (
    "powers/power",
    "critterpowers/critterpower",
    "qualities/quality",
    "metamagics/metamagic",
    "martialarts//martialartadvantage",
    "martialartmaneuvers/martialartmaneuver",
)


def _title(item: Element) -> str:
    """Returns an item's name with its rating and its extra, such as "Attribute Boost 2 (AGI)"."""
    rated = number(item, "rating") and key(item, "levels") != "false"
    extra = text(item, "extra")
    parts = (text(item, "name"), text(item, "rating") if rated else "", f"({extra})" if extra else "")
    return " ".join(filter(None, parts))


def _is_settled(item: Element, improvements: Improvements) -> bool:
    name = possessions.plain_name(item)
    if name in _ITEMS_COUNTED or name in _ITEMS_WITHOUT_ROLL or senses_in(name) or sustaining_focus(item):
        return True
    if name in SENSE_POWERS:
        return all(senses_in(part) for part in key(item, "extra").split(","))
    is_armor = item.tag == "armormod" and (number(item, "b") or number(item, "i"))
    return bool(is_armor) or improvements.has_effect(item)


def _items(root: Element, improvements: Improvements) -> Iterator[str]:
    owned = [item for path in _LISTED_IN for item in items(root, path)]
    owned += possessions.bonded_foci(root) + possessions.worn_armor_mods(root)
    owned += [item for item in possessions.gear_and_implants(root) if key(item, "name").startswith(_IMPLANTS)]
    return (_title(item) for item in owned if not _is_settled(item, improvements))


def _improvements(improvements: Improvements) -> Iterator[str]:
    for one in improvements.enabled:
        kind = key(one, "improvementttype")
        if kind in _KNOWN_TYPES or (kind in _SIM_MODULE_TYPES and key(one, "improvementsource") == "gear"):
            continue
        dice = number(one, "val")
        effect = (text(one, "improvementttype"), text(one, "improvedname"), f"{dice:+}" if dice else "")
        yield ": ".join(filter(None, (improvements.giver(one), " ".join(filter(None, effect)))))


def read_not_counted(root: Element, improvements: Improvements) -> tuple[str, ...]:
    texts = (*_items(root, improvements), *_improvements(improvements))
    return tuple(dict.fromkeys(each[:MAX_TEXT] for each in texts if each))[:MAX_NOT_COUNTED]
