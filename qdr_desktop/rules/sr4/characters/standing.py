"""What a character brings to every test: Edge and wounds."""

from msgspec import Struct

from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition


class Standing(Struct, frozen=True):
    edge: int = 3
    edge_left: int = 3
    wound_modifier: int = 0

    @staticmethod
    def of(character: Character, condition: Condition) -> "Standing":
        return Standing(character.edge, condition.edge_left(character), condition.wound_modifier(character))
