"""What a group holds beside its presets."""

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.formula.dice_bag import DiceBag
from qdr_desktop.rules.sr4.characters.character import SKETCH, Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.solo.inputs import Situation
from qdr_desktop.storage.exchange.formats.chummer_save.identity import Identity


class Origin(Struct, frozen=True, forbid_unknown_fields=True):
    """The Chummer save that a character came from, as it was at the last import."""

    identity: Identity
    character: Character
    condition: Condition
    reading: int = 0  # the version of the reader; a later one takes more from the same save


class Contents(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    note: str = ""
    character: Character | None = None
    condition: Condition = Condition()
    bag: DiceBag = DiceBag()
    origin: Origin | None = None
    in_party: bool = False
    situation: Situation = Situation()

    @property
    def roller(self) -> Character:
        """A group that is no character rolls as an average person."""
        return self.character or SKETCH

    @property
    def boosted(self) -> Character:
        """The roller with what spells and drugs now add. Roll with this one, and never store it."""
        return self.condition.boosted(self.roller)

    @property
    def is_character(self) -> bool:
        """Whether the group is a character. One of plain rolls is not, even if its Edge has a rating."""
        return replace(self.roller, edge=SKETCH.edge) != SKETCH

    @property
    def standing(self) -> Standing:
        return Standing.of(self.boosted, self.condition, self.situation.statuses)

    def after_spending_edge(self) -> "Contents":
        return replace(self, condition=self.condition.spending_edge(self.roller))
