"""A weapon with its projectile, to be taken into any scene."""

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.ballistic.engagement import Damage, Engagement
from qdr_desktop.rules.ballistic.scenario import Radius, Scenario, Value, precision_for
from qdr_desktop.rules.scene.scene import Name


class Weapon(Struct, frozen=True):
    name: Name
    pb: Value
    lb: Value
    radius: Radius
    damage: Damage | None = None
    loss: Damage = 0

    @staticmethod
    def used_in(engagement: Engagement) -> "Weapon":
        e = engagement
        return Weapon(e.projectile_name, e.pb, e.lb, e.radius, e.damage, e.loss)

    def taken_into(self, engagement: Engagement) -> Engagement:
        figures = {name: getattr(self, name) for name in self.__struct_fields__ if name != "name"}
        return replace(engagement, projectile_name=self.name, **figures)


# Ours, since the book gives none. Each Pb follows from a longest reach in metres, at Level 2.
_GRENADE = Weapon(N_("Grenade"), precision_for(60, 2), 8, 5, 10, 1)
_EXAMPLES = (
    Weapon(N_("Thrown rock"), precision_for(30, 2), 7, 1, 2),
    _GRENADE,
    Weapon(N_("Lobbed arrow"), precision_for(250, 2), 11, 2, 4),
    Weapon(N_("Catapult"), precision_for(800, 2), 10, 10, 20, 2),
    Weapon(N_("Mortar"), precision_for(3000, 2), 12, 20, 24, 1),
)


def example_weapons() -> list[Weapon]:
    return [replace(weapon, name=_(weapon.name)) for weapon in _EXAMPLES]


def first_engagement() -> Engagement:
    """Returns what the tab starts with: one shooter with a grenade, and one target."""
    return replace(_GRENADE, name=_(_GRENADE.name)).taken_into(Engagement.of(Scenario()))
