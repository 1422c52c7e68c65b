"""How a combatant has set up their next action."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.modifiers import Bonus
from qdr_desktop.rules.sr4.fight.rolls.records import Record

T = TypeVar("T", bound=str)
MAX_METRES = 9999.0
Metres = Annotated[float, Meta(ge=0, le=MAX_METRES)]
Fire = Literal["single", "short", "long", "full"]
Spread = Literal["narrow", "medium", "wide"]
Light = Literal["partial_light", "dark", "glare", "light_smoke", "heavy_smoke", "thermal_smoke"]
Tactic = Literal[
    "point_blank",
    "off_hand",
    "from_cover",
    "blind",
    "magnification",
    "past_armor",
    "charging",
    "better_position",
    "touch_only",
]
# One entry of the list of actions: its sort, and which of that sort, as in ("weapon", the weapon's id).
ActionKey = tuple[str, str]
_RIVALS = (
    ("partial_cover", "good_cover"),
    ("partial_light", "dark"),
    ("light_smoke", "heavy_smoke", "thermal_smoke"),
)


class Plan(Record, frozen=True):
    """It stays after the action, so that doing it again takes no setting up.

    The named fields are those that several actions share. An action's own options are in `options`.
    """

    action: ActionKey | None = field(default=None, name="means")
    main_action: ActionKey | None = None  # what to go back to after a small action, such as reloading
    target: int | None = None
    patient: int | None = None  # the target of an action that helps
    # Who else is caught, and how many metres they stand beside the aim.
    others: dict[int, Annotated[float, Meta(ge=-9999, le=9999)]] = field(default_factory=dict)
    at_spot: bool = False
    distance: Metres = 10.0
    fire: Fire | None = None
    wide: bool = False
    spread: Spread = "narrow"
    tactics: tuple[Tactic, ...] = ()
    aim: Annotated[int, Meta(ge=0, le=50)] = 0
    called_dv: Annotated[int, Meta(ge=0, le=4)] = 0
    friends: Annotated[int, Meta(ge=0, le=20)] = 0
    modifier: Bonus = 0
    defence_modifier: Bonus = 0
    extra_dv: Bonus = 0
    extra_ap: Bonus = 0
    force: Annotated[int, Meta(ge=1, le=100)] | None = None  # None is the caster's Magic
    counterspeller: int | None = None
    options: dict[str, int | str] = field(default_factory=dict)

    def after_action(self) -> "Plan":
        """Aim, a called shot and a charge last for one action."""
        if not (self.aim or self.called_dv or self.tactics):
            return self
        lasting = tuple(tactic for tactic in self.tactics if tactic not in ("past_armor", "charging"))
        return replace(self, aim=0, called_dv=0, tactics=lasting)


def ticked(ticks: tuple[T, ...], tick: T, *, on: bool) -> tuple[T, ...]:
    """Sets or clears a tick.

    A tick takes the place of any that cannot hold together with it. Sorted, so that equal is equal.
    """
    rivals = next((group for group in _RIVALS if on and tick in group), (tick,))
    others = [each for each in ticks if each not in rivals]
    return tuple(sorted([*others, tick] if on else others))
