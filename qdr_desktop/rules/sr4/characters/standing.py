"""What a character brings to every test: Edge, wounds and lasting modifiers."""

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition, Status
from qdr_desktop.rules.sr4.characters.dice_pools import modifiers_of
from qdr_desktop.rules.sr4.characters.modifiers import Modifier


class Standing(Struct, frozen=True):
    edge: int = 3
    edge_left: int = 3
    wound_modifier: int = 0
    modifiers: tuple[Modifier, ...] = ()  # all but the wounds

    @staticmethod
    def of(character: Character, condition: Condition, passing: tuple[Status, ...] = ()) -> "Standing":
        """`passing` are the statuses that are counted in turns, which no condition holds."""
        modifiers = modifiers_of(
            character, replace(condition, statuses=condition.statuses + passing), wounds=0
        )
        edge_left, wounds = condition.edge_left(character), condition.wound_modifier(character)
        return Standing(character.edge, edge_left, wounds, tuple(modifiers))
