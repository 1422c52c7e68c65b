"""Weapons, with their accessories and mods totalled."""

import math
import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.codes import Penetration, read_damage, read_penetration
from qdr_desktop.rules.sr4.characters.weapons import MODES, SCATTER_OF_RANGE, UNARMED, Sight, Weapon
from qdr_desktop.storage.exchange.formats.chummer_save import categories
from qdr_desktop.storage.exchange.formats.chummer_save.ammunition import Loader, capacity_of
from qdr_desktop.storage.exchange.formats.chummer_save.improvements import Improvements
from qdr_desktop.storage.exchange.formats.chummer_save.modifiers import WEAPON_FOCUS, focused_weapon
from qdr_desktop.storage.exchange.formats.chummer_save.natural_weapons import NATURAL_WEAPON, natural_weapon
from qdr_desktop.storage.exchange.formats.chummer_save.possessions import bonded_foci, plain_name
from qdr_desktop.storage.exchange.formats.chummer_save.skills import exotic_name
from qdr_desktop.storage.exchange.formats.chummer_save.tree import (
    is_on,
    is_set,
    item_id,
    items,
    key,
    number,
    text,
    within_limits,
)

_PLAIN_LIMB_STRENGTH = 3
_BURNING = re.compile("flamethrower|incendiary|white phosphorus")


class WeaponReader:
    """Reads a save's weapons, for a `character` that has its attributes and skills already."""

    def __init__(
        self, root: Element, character: Character, improvements: Improvements, notes: list[str]
    ) -> None:
        self._root, self._improvements, self._notes = root, improvements, notes
        self._strength = character.strength
        self._elements = items(root, "weapons//weapon")  # with those under a barrel
        for part in ("accessory", "weaponmod"):
            items(root, f"weapons//{part}")  # the limit holds for all weapons together
        self._specialisations = {name_key(one.name): name_key(one.specialisation) for one in character.skills}
        self._limbs = _limb_strengths(root)
        self._has_smartlink = _has_smartlink(root, improvements)
        self._loader = Loader(root, self._elements, notes)

    def read(self) -> tuple[Weapon, ...]:
        ids = {UNARMED.id}
        weapons = [self._weapon(element, item_id(element, ids)) for element in self._elements]
        weapons += [
            natural_weapon(power, item_id(power, ids), self._improvements.bonus("Reach"))
            for power in items(self._root, "critterpowers/critterpower")
            if plain_name(power) == NATURAL_WEAPON
        ]
        place = next((n for n, weapon in enumerate(weapons) if weapon.name == UNARMED.name), None)
        if place is None:
            bonuses = within_limits(
                Weapon,
                dv_bonus=self._category_dv("unarmed", UNARMED.skill),
                reach=self._improvements.bonus("Reach"),
            )
            weapons.append(self._bare_hands(replace(UNARMED, **bonuses)))
        else:
            weapons[place] = self._bare_hands(weapons[place])
        foci = (focus for focus in bonded_foci(self._root) if plain_name(focus) == WEAPON_FOCUS)
        focused = {weapon.id for focus in foci if (weapon := focused_weapon(focus, weapons))}
        return tuple(replace(each, magical=True) if each.id in focused else each for each in weapons)

    def mounted(self, elements: list[Element]) -> tuple[Weapon, ...]:
        """Reads the weapons of one vehicle."""
        ids = {UNARMED.id}
        return tuple(self._weapon(element, item_id(element, ids)) for element in elements)

    def _category_dv(self, category: str, skill: str) -> int:
        names = {category, category.removeprefix("cyberware "), name_key(skill)} - {""}
        return sum(self._improvements.bonus("WeaponCategoryDV", name) for name in names)

    def _throwing_dv(self, code: str) -> int:
        """Returns what more Strength for throwing adds to this damage."""
        plain = read_damage(code, self._strength)
        stronger = read_damage(code, self._strength + self._improvements.bonus("ThrowSTR"))
        return stronger.value - plain.value if plain and stronger else 0

    def _bare_hands(self, weapon: Weapon) -> Weapon:
        bonus = self._improvements.bonus
        powers = {key(power, "name"): power for power in items(self._root, "powers/power")}
        killing, critical = "killing hands" in powers, powers.get("critical strike")
        physical = killing or self._improvements.of_type("UnarmedDVPhysical")
        dv = bonus("UnarmedDV")
        sources = {key(one, "improvementsource") for one in self._improvements.of_type("UnarmedDV")}
        if critical is not None and "power" not in sources:  # old saves lack its improvement
            dv += number(critical, "rating")
        return replace(
            weapon,
            id=UNARMED.id,
            magical=killing,
            damage=re.sub(r"S$", "P", weapon.damage) if physical else weapon.damage,
            ap=_raised(weapon.ap, bonus("UnarmedAP")),
            **within_limits(Weapon, dv_bonus=weapon.dv_bonus + dv),
        )

    def _weapon(self, element: Element, weapon_id: str) -> Weapon:
        name, category, melee = (
            text(element, "name"),
            key(element, "category"),
            key(element, "type") == "melee",
        )
        parts = items(element, "accessories/accessory") + items(element, "weaponmods/weaponmod")
        parts = [part for part in parts if is_on(part, "installed")]
        range_name = key(element, "range") or category
        range_class = "melee" if melee else categories.range_class_of(range_name, name.casefold())
        usual_skill = categories.skill_of(category, range_class)
        skill = self._skill(element, usual_skill, melee=melee)
        scatter = SCATTER_OF_RANGE.get(range_class)
        if scatter and any(key(part, "name").startswith("airburst") for part in parts):
            scatter = "airburst"
        modes = "/".join([text(element, "mode"), *(text(part, "addmode") for part in parts)]).upper()
        # A launcher's AP is its round's, as its damage is.
        unloaded = key(element, "damage") in ("grenade", "missile")
        ap = None if unloaded else read_penetration(text(element, "ap"))
        bonus = self._improvements.bonus
        covered = {key(element, tag) for tag in ("name", "category", "spec", "spec2")} - {""}
        dv = self._total(parts, "dvbonus") + self._category_dv(category, "" if scatter else skill)
        if skill == "Throwing Weapons":
            dv += self._throwing_dv(text(element, "damage"))
        weapon = Weapon(
            id=weapon_id,
            name=name,
            skill=skill,
            specialised=self._specialisations.get(name_key(skill)) in covered,
            damage=text(element, "damage")[:80],
            strength=self._limbs.get(weapon_id) if category.startswith("cyberware") else None,
            ap=_raised(ap, self._total(parts, "apbonus")),
            range_class=range_class,
            modes=tuple(mode for mode in MODES if mode in modes),
            heavy=usual_skill == "Heavy Weapons",
            sight=self._sight(parts),
            scatter=scatter,
            fire=bool(_BURNING.search(f"{category} {name.casefold()}")),
            **within_limits(
                Weapon,
                dv_bonus=dv,
                range_percent=self._total(parts, "rangebonus"),
                recoil_compensation=_recoil_compensation(element, parts),
                reach=number(element, "reach") + bonus("Reach") if melee else 0,
                extra_dice=self._total([part for part in parts if not _is_sight(part)], "dicepool"),
                capacity=self._capacity(element, parts),
            ),
        )
        return self._loader.loaded(weapon, element)

    def _capacity(self, element: Element, parts: list[Element]) -> int:
        codes = [*(key(part, "ammoreplace") for part in parts), key(element, "ammo")]
        rounds = capacity_of(next(filter(None, codes), ""))
        return math.ceil(rounds * (100 + self._total(parts, "ammobonus")) / 100)

    def _skill(self, element: Element, usual: str, *, melee: bool) -> str:
        named = text(element, "useskill")
        if named and not named.casefold().startswith("exotic"):
            return named
        if not named and not categories.is_exotic(key(element, "category"), melee=melee):
            return usual
        kinds = ["Exotic Melee Weapon", "Exotic Ranged Weapon"]
        names = [exotic_name(kind, text(element, "name")) for kind in (kinds if melee else kinds[::-1])]
        if key(element, "category") in categories.EXOTIC_CATEGORIES:
            names.insert(0, exotic_name("Exotic Ranged Weapon", text(element, "category")))
        return next((name for name in names if name_key(name) in self._specialisations), names[0])

    def _sight(self, parts: list[Element]) -> Sight:
        names = [key(part, "name") for part in parts]
        if self._has_smartlink and any(name.startswith("smartgun system") for name in names):
            return "smartlink"
        return "laser" if any(name.startswith("laser sight") for name in names) else "none"

    def _total(self, parts: list[Element], tag: str) -> int:
        total = 0
        for part in parts:
            value = key(part, tag).replace("rating", text(part, "rating") or "0")
            if re.fullmatch(r"[+-]?[0-9]{1,3}", value):
                total += int(value)
            elif value not in ("", "-"):
                note = _("The bonus {bonus} of {part} is not a number, and is left out.")
                self._notes.append(
                    note.format(bonus=quoted(text(part, tag)), part=quoted(text(part, "name")))
                )
        return total


def _is_sight(part: Element) -> bool:
    return key(part, "name").startswith(("smartgun system", "laser sight"))


def _raised(ap: Penetration | None, by: int) -> Penetration | None:
    return min(99, max(-99, ap + by)) if isinstance(ap, int) else ap


def _with_stock_out(code: str) -> int:
    """The last number of "2", "(1)" or "2(3)"."""
    numbers = re.findall(r"-?[0-9]{1,3}", code)
    return int(numbers[-1]) if numbers else 0


def _recoil_compensation(weapon: Element, parts: list[Element]) -> int:
    groups: dict[int, list[int]] = defaultdict(list)
    for part in parts:
        if is_set(part, "included") and part.find("rcgroup") is None:
            continue  # it is in the weapon's own figure
        groups[number(part, "rcgroup")].append(_with_stock_out(text(part, "rc")))
    added = sum(max(values) if group > 0 else sum(values) for group, values in groups.items())
    return _with_stock_out(text(weapon, "rc")) + added


def _has_smartlink(root: Element, improvements: Improvements) -> bool:
    if improvements.lists("Smartlink"):
        return bool(improvements.of_type("Smartlink"))
    owned = (item for tag in ("gear", "cyberware") for item in root.iter(tag))
    return any(key(item, "name") == "smartlink" and is_on(item, "equipped") for item in owned)


def _limb_strengths(root: Element) -> dict[str, int]:
    """Returns the Strength of each cyberlimb, by the guid of each weapon that is built into it."""
    strengths = {}
    for limb in items(root, "cyberwares/cyberware"):
        if not text(limb, "limbslot"):
            continue
        inside = {key(part, "name"): part for part in items(limb, "children/cyberware")}
        customized, enhanced = inside.get("customized strength"), inside.get("enhanced strength")
        strength = _PLAIN_LIMB_STRENGTH if customized is None else number(customized, "rating")
        if enhanced is not None:
            strength += number(enhanced, "rating")
        strength = within_limits(Weapon, strength=strength)["strength"]
        for link in limb.iter("weaponguid"):
            strengths[(link.text or "").strip().casefold()] = strength
    return strengths
