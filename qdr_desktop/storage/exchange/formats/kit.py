"""A group's contents as an export holds them: under `kit`, with every key that format 1 wrote."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from qdr_desktop.formula.bag import Modifier, Variable
from qdr_desktop.formula.dice_bag import DiceBag
from qdr_desktop.i18n import in_english
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTES
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.storage.exchange.formats.files import shaped
from qdr_desktop.storage.kinds import Document
from qdr_desktop.storage.library.contents import Contents, Origin

_FORMAT_1_FIGURES = ("edge", "edge_spent", "body", "willpower", "physical", "stun")


class SparePool(Struct, frozen=True, forbid_unknown_fields=True):
    """A pool that is at hand without being a preset. Format 2 derives them from the character."""

    name: str
    pool: Annotated[int, Meta(ge=-100, le=10_000)]
    use: Literal["untrained", "attribute", "initiative", "resistance"] = "untrained"


class Kit(Struct, forbid_unknown_fields=True):
    """A group's contents, as an export holds them.

    `character` holds the fields of a Character and of its Condition, side by side.
    """

    note: str = ""
    character: Document | None = None
    chummer_name: str = ""
    chummer_character: Document | None = None
    spare_pools: tuple[SparePool, ...] = ()
    variables: tuple[Variable, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    origin: Origin | None = None
    in_party: bool = False


def _side_by_side(character: Character, condition: Condition) -> Document:
    return {**msgspec.to_builtins(condition), **msgspec.to_builtins(character)}


def apart(figures: Document) -> tuple[Character, Condition]:
    condition = {key: value for key, value in figures.items() if key in Condition.__struct_fields__}
    character = {key: value for key, value in figures.items() if key not in condition}
    return shaped(character, Character), shaped(condition, Condition)


def _spare_pools(character: Character) -> tuple[SparePool, ...]:
    pools = [SparePool("Resist damage (add armor)", character.resist_pool, "resistance")]
    if character.knows("reaction", "intuition"):
        pools.insert(0, SparePool("Initiative", character.initiative, "initiative"))
    with in_english():
        for source in sources.sources_of(character):
            test = sources.plain_test(source, character)
            if source.name in ATTRIBUTES and source.kind == "attribute" and source.name != "edge":
                pools.append(SparePool(sources.title_of(source), test.pool, "attribute"))
            elif source.kind == "skill" and not test.leader_skill:
                pools.append(SparePool(source.name, test.pool))
    return tuple(pools)


def kit_of(contents: Contents) -> Kit:
    kit = Kit(contents.note, variables=contents.bag.variables, modifiers=contents.bag.modifiers)
    kit.in_party = contents.in_party
    if contents.character or contents.condition != Condition():
        kit.character = _side_by_side(contents.roller, contents.condition)
    if contents.character:
        kit.spare_pools = _spare_pools(contents.character)
    if origin := contents.origin:
        figures = _side_by_side(origin.character, origin.condition)
        kit.chummer_name, kit.origin = origin.identity.name, origin
        kit.chummer_character = {key: figures[key] for key in _FORMAT_1_FIGURES}
    return kit


def contents_of(kit: Kit) -> Contents:
    character, condition = (None, Condition()) if kit.character is None else apart(kit.character)
    bag = DiceBag(kit.variables, kit.modifiers)
    return Contents(
        note=kit.note,
        character=character,
        condition=condition,
        bag=bag,
        origin=kit.origin,
        in_party=kit.in_party,
    )
