"""`qdr characters`: every character's figures, unwounded."""

from argparse import Namespace
from typing import Any

from qdr_desktop.cli.arguments import Answer, command
from qdr_desktop.cli.library import opened_database
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_CODES
from qdr_desktop.rules.sr4.characters.character import Character, Figure
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.gaps import gaps_of
from qdr_desktop.rules.sr4.characters.sources import INITIATIVE, pool_of, sources_of
from qdr_desktop.rules.sr4.characters.spirits import type_gap
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.storage.library.library import Library


def _known(character: Character, figure: Figure) -> int | None:
    return int(getattr(character, figure)) if character.knows(figure) else None


def _weapon(character: Character, weapon: Weapon) -> dict[str, Any]:
    figures: dict[str, Any] = {"name": weapon.name, "dv": None, "type": None, "ap": weapon.loaded_ap()}
    damage = weapon.loaded_damage(character.strength)
    if damage and (character.knows("strength") or damage == weapon.loaded_damage(character.strength + 2)):
        figures |= {"dv": damage.value, "type": "S" if damage.stun else "P"}
    return figures


def _figures(name: str, character: Character, condition: Condition) -> dict[str, Any]:
    skills = (source for source in sources_of(character) if source.kind == "skill")
    return {
        "name": name,
        "attributes": {code: _known(character, key) for key, code in ATTRIBUTE_CODES.items()},
        "initiative": pool_of(character, INITIATIVE),
        "passes": _known(character, "passes"),
        "ballistic": _known(character, "ballistic"),
        "impact": _known(character, "impact"),
        "physical_boxes": character.physical_boxes,
        "stun_boxes": character.stun_boxes,
        "resist": character.resist_pool,
        "wound_modifier": condition.wound_modifier(character),
        "skills": {source.name: max(0, pool_of(character, source) or 0) for source in skills},
        "weapons": [_weapon(character, weapon) for weapon in character.attacks],
        "spells": [{"name": spell.name, "drain": spell.drain} for spell in character.spells],
        "programs": {program.name: program.rating for program in character.matrix.programs},
        "vehicles": [
            {"name": each.name, "body": each.body, "armor": each.armor, "boxes": each.boxes}
            for each in character.vehicles
        ],
        "spirits": [
            {"name": each.title, "force": each.force, "services": each.services, "bound": each.bound}
            for each in condition.spirits
        ],
        "gaps": [gap.sentence for gap in gaps_of(character)]
        + [type_gap(each) for each in condition.spirits if each.type is None],
        "not_counted": list(character.not_counted),
    }


def _weapon_text(weapon: dict[str, Any]) -> str:
    damage = "?" if weapon["dv"] is None else f"{weapon['dv']}{weapon['type']}"
    return f"{weapon['name']} {damage} AP {'?' if weapon['ap'] is None else weapon['ap']}"


def _text(character: Character, figures: dict[str, Any]) -> str:
    lists = {
        "skills": [
            f"{skill.name} {figures['skills'][skill.name]}" for skill in character.skills if skill.rating
        ],
        "weapons": [_weapon_text(weapon) for weapon in figures["weapons"]],
        "spells": [f"{spell.name} {spell.drain_code or '?'}" for spell in character.spells],
        "programs": [f"{name} {rating}" for name, rating in figures["programs"].items()],
        "vehicles": [each["name"] for each in figures["vehicles"]],
        "spirits": [
            "{name} (Force {force}, services {services})".format_map(each) for each in figures["spirits"]
        ],
        "not counted": figures["not_counted"],
    }
    marked = {key: "?" if value is None else value for key, value in figures.items()}
    lines = [
        ", ".join(f"{code} {total}" for code, total in figures["attributes"].items() if total),
        "initiative {initiative}, passes {passes}, armor {ballistic}/{impact}, resist {resist}, "
        "boxes {physical_boxes}/{stun_boxes}, wounds {wound_modifier}".format_map(marked),
        *(f"{title}: {', '.join(items)}" for title, items in lists.items() if items),
        *(f"gap: {gap}" for gap in figures["gaps"]),
    ]
    return "\n  ".join([figures["name"], *lines])


def _characters(_arguments: Namespace) -> Answer:
    texts, listed = [], []
    with opened_database() as database:
        groups = Library(database).groups()
    for group in groups:
        contents = group.readable_contents
        if contents is None:
            texts.append(f"{group.name} (cannot be read)")
        elif contents.character:
            listed.append(_figures(group.name, contents.character, contents.condition))
            texts.append(_text(contents.character, listed[-1]))
    return "\n".join(texts) or "There are no characters yet.", listed


def add_commands(commands: Any) -> None:
    command(commands, "characters", "list the characters with their pools, weapons and spells", _characters)
