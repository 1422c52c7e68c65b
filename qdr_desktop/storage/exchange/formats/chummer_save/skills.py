"""Skills. A save gives each one's whole pool; what is not rating or attribute becomes its bonus."""

from xml.etree.ElementTree import Element

from msgspec.structs import replace

from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_CODES
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.storage.exchange.formats.chummer_save import tree
from qdr_desktop.storage.exchange.formats.chummer_save.improvements import Improvements

_ATTRIBUTES = {code.casefold(): name for name, code in ATTRIBUTE_CODES.items()}

# The categories of skills that a quality forbids to use untrained.
_BARRED = {
    "uncouth": ("social active",),
    "uneducated": ("technical active", "academic", "professional"),
    "infirm": ("physical active",),
}


def _barred(root: Element, improvements: Improvements) -> set[str]:
    """Returns the categories and the names of skills that this character cannot use untrained."""
    qualities = [
        (tree.key(one, "name"), tree.key(one, "extra")) for one in tree.items(root, "qualities/quality")
    ]
    had = (name for name in _BARRED if name in dict(qualities) or improvements.of_type(name))
    incompetent = {skill for name, skill in qualities if name == "incompetent" and skill}
    return incompetent | {category for name in had for category in _BARRED[name]}


def exotic_name(skill: str, weapon: str) -> str:
    return f"{skill} ({weapon})"[: tree.MAX_TEXT]


def read_skills(root: Element, character: Character, improvements: Improvements) -> tuple[Skill, ...]:
    """Reads the skills, for a `character` that has its attributes already."""
    # Chummer's pools have the wounds in them already, and here the condition applies them.
    wounds = sum(tree.number(one, "val") for one in improvements.from_source("ConditionMonitor"))
    skills: dict[str, Skill] = {}
    barred = _barred(root, improvements)
    for element in tree.items(root, "skills/skill"):
        skill = _skill(element, character, wounds)
        is_barred = not barred.isdisjoint((tree.key(element, "skillcategory"), tree.key(element, "name")))
        if is_barred and skill and not skill.rating and skill.bonus <= 0:  # a skillsoft still works
            skill = replace(skill, bonus=skill.bonus - max(0, character.skill_pool(skill)))
        if skill is None or skill == character.skill(skill.name):
            continue  # the book's untrained skills need no storing
        name, count = skill.name, 1
        while name_key(name) in skills:
            count += 1
            name = f"{skill.name[:190]} ({count})"
        skills[name_key(name)] = replace(skill, name=name)
    return tuple(sorted(skills.values(), key=lambda skill: not skill.rating))  # the rated ones first


def _skill(element: Element, character: Character, wounds: int) -> Skill | None:
    name, specialisation = tree.text(element, "name"), tree.text(element, "spec")
    if tree.is_set(element, "exotic") and specialisation:  # here it names the weapon, and gives no bonus
        name, specialisation = exotic_name(name, specialisation), ""
    skill = Skill(
        name or "Unnamed skill",
        attribute=_ATTRIBUTES.get(tree.key(element, "attribute")),
        specialisation=specialisation,
        **tree.within_limits(Skill, rating=tree.number(element, "rating")),
    )
    plain, total = character.skill_pool(skill), tree.number(element, "totalvalue")
    if not skill.rating and not name:
        return None
    if not skill.rating and total <= 0 and not _allows_untrained(element, skill, character):
        if character.skill(name) is None or tree.is_set(element, "knowledge"):
            return None
        pool = 0  # a quality bars what the book allows
    elif not tree.text(element, "totalvalue"):
        pool = plain
    elif total <= 0:
        pool = min(plain, -wounds)  # a total stops at 0, so it is only an upper bound
    else:
        pool = total - wounds
    return replace(skill, **tree.within_limits(Skill, bonus=pool - plain))


def _allows_untrained(element: Element, skill: Skill, character: Character) -> bool:
    if skill.attribute in ("magic", "resonance") and not character.attribute(skill.attribute):
        return False
    return tree.is_on(element, "default") and not tree.is_set(element, "knowledge")
