"""A weapon, and the damage that it does in given hands with given ammunition."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.sr4.characters.ammunition import AMMUNITION, Ammunition, AmmunitionKind, Change
from qdr_desktop.rules.sr4.characters.attributes import Rating
from qdr_desktop.rules.sr4.characters.codes import Code, Damage, Penetration, read_damage
from qdr_desktop.rules.sr4.characters.skills import Name

AmmunitionTable = Mapping[AmmunitionKind, Ammunition]
Id = Annotated[str, Meta(min_length=1, max_length=80)]
Rounds = Annotated[int, Meta(ge=0, le=9999)]
Mode = Literal["SS", "SA", "BF", "FA"]
MODES: tuple[Mode, ...] = ("SS", "SA", "BF", "FA")
Sight = Literal["none", "laser", "smartlink"]
SIGHT_DICE: dict[Sight, int] = {"none": 0, "laser": 1, "smartlink": 2}
Scatter = Literal["standard", "aerodynamic", "launcher", "rocket", "airburst"]
RangeClass = Literal[
    "melee",
    "taser",
    "light_pistol",
    "heavy_pistol",
    "smg",
    "shotgun",
    "shot",
    "assault_rifle",
    "sport_rifle",
    "sniper_rifle",
    "light_mg",
    "heavy_mg",
    "cannon",
    "grenade_launcher",
    "missile",
    "light_crossbow",
    "medium_crossbow",
    "heavy_crossbow",
    "bow",
    "knife",
    "shuriken",
    "grenade",
    "aerodynamic_grenade",
    "elemental",
]
RANGE_TITLES: dict[RangeClass, str] = {
    "melee": N_("Melee"),
    "taser": N_("Taser"),
    "light_pistol": N_("Hold-out, light or machine pistol"),
    "heavy_pistol": N_("Heavy pistol"),
    "smg": N_("Submachine gun"),
    "shotgun": N_("Shotgun, slugs"),
    "shot": N_("Shotgun, shot"),
    "assault_rifle": N_("Assault rifle"),
    "sport_rifle": N_("Sport rifle"),
    "sniper_rifle": N_("Sniper rifle"),
    "light_mg": N_("Light machine gun"),
    "heavy_mg": N_("Medium or heavy machine gun"),
    "cannon": N_("Assault cannon"),
    "grenade_launcher": N_("Grenade launcher"),
    "missile": N_("Missile launcher"),
    "light_crossbow": N_("Light crossbow"),
    "medium_crossbow": N_("Medium crossbow"),
    "heavy_crossbow": N_("Heavy crossbow"),
    "bow": N_("Bow"),
    "knife": N_("Throwing knife"),
    "shuriken": N_("Shuriken"),
    "grenade": N_("Grenade"),
    "aerodynamic_grenade": N_("Aerodynamic grenade"),
    "elemental": N_("Elemental Attack"),
}
_TAKE_BULLETS: set[RangeClass] = {
    "light_pistol",
    "heavy_pistol",
    "smg",
    "shotgun",
    "shot",
    "assault_rifle",
    "sport_rifle",
    "sniper_rifle",
    "light_mg",
    "heavy_mg",
}
SCATTER_OF_RANGE: dict[RangeClass | None, Scatter] = {
    "grenade": "standard",
    "aerodynamic_grenade": "aerodynamic",
    "grenade_launcher": "launcher",
    "missile": "rocket",
}
Element = Literal["fire", "electricity"]
UNARMED_ID = "unarmed"
UNARMED_NAME = N_("Unarmed Attack")


class Strike(NamedTuple):
    """What one hit does, before net hits and bursts. A blast has a `falloff` a metre, or a flat `radius`."""

    dv: int
    stun: bool
    ap: Penetration
    against_impact: bool
    electric: bool = False
    flechette: bool = False
    falloff: int = 0
    radius: int = 0


class Weapon(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    """With its accessories and mods, and without its ammunition. None is a gap for the user to fill."""

    known_by = ("id",)

    id: Id
    name: Name
    skill: Name = "Pistols"
    specialised: bool = False  # the skill's specialisation covers it
    damage: Code = ""
    dv_bonus: Change = 0
    strength: Rating | None = None  # a cyberlimb's own; None is the wielder's, and no gap
    ap: Penetration | None = 0
    range_class: RangeClass | None = None
    modes: tuple[Mode, ...] = ()  # empty for all that is swung or thrown
    recoil_compensation: Change = 0
    reach: Change = 0
    heavy: bool = False
    sight: Sight = "none"
    extra_dice: Change = 0
    capacity: Rounds = 0  # 0 where rounds are not counted
    rounds: Rounds | None = None  # None is a full load, and no gap
    ammunition: AmmunitionKind = "regular"
    own_ammunition: Ammunition | None = None  # a load that is not in the table; it goes before `ammunition`
    own_ammunition_name: Name = ""
    scatter: Scatter | None = None  # None for all but grenades, rockets and their launchers
    range_percent: Change = 0  # by which each band is longer
    magical: bool = False  # it passes a spirit's Immunity
    fire: bool = False

    @property
    def title(self) -> str:
        return _(UNARMED_NAME) if self.name == UNARMED_NAME else self.name

    @property
    def melee(self) -> bool:
        return self.range_class == "melee"

    @property
    def is_thrown(self) -> bool:
        """Whether it is thrown.

        Its `capacity` is then the number that the character owns, which no reloading brings back.
        """
        return self.range_class in ("knife", "shuriken", "grenade", "aerodynamic_grenade")

    @property
    def can_be_reloaded(self) -> bool:
        return not self.is_thrown and self.rounds_loaded < self.capacity

    @property
    def rounds_loaded(self) -> int:
        return self.capacity if self.rounds is None else self.rounds

    @property
    def ammunition_kinds(self) -> tuple[AmmunitionKind, ...]:
        """What it can be loaded with. A weapon marked (f) or (e) has its own rounds, in its code already."""
        damage = read_damage(self.damage, 0)
        if self.range_class not in _TAKE_BULLETS or not damage or damage.flechette or damage.electric:
            return ("regular",)
        return tuple(AMMUNITION)

    def loaded_with(self, kind: AmmunitionKind) -> "Weapon":
        return replace(self, ammunition=kind, own_ammunition=None, own_ammunition_name="")

    def load(self, table: AmmunitionTable = AMMUNITION) -> Ammunition:
        return self.own_ammunition or table[self.ammunition]

    def _added_load(self, table: AmmunitionTable) -> Ammunition:
        """A weapon marked (f) includes its flechettes, so that they add nothing."""
        load, own = self.load(table), read_damage(self.damage, 0)
        return Ammunition() if own and own.flechette and load.flechette else load

    def loaded_damage(self, strength: int, table: AmmunitionTable = AMMUNITION) -> Damage | None:
        load = self._added_load(table)
        damage = read_damage(load.damage or self.damage, strength if self.strength is None else self.strength)
        if damage is None:
            return None
        return damage._replace(
            value=max(0, damage.value + load.dv + (0 if load.damage else self.dv_bonus)),
            stun=damage.stun if load.stun is None else load.stun,
            flechette=damage.flechette or load.flechette,
            electric=damage.electric or load.electric,
        )

    def loaded_ap(self, table: AmmunitionTable = AMMUNITION) -> Penetration | None:
        load = self._added_load(table)
        ap = self.ap if load.fixed_ap is None else load.fixed_ap
        return ap + load.ap if isinstance(ap, int) else ap

    def strike(self, strength: int, table: AmmunitionTable = AMMUNITION) -> Strike | None:
        """Returns what a hit does with the loaded ammunition; None while the DV or the AP is a gap."""
        damage, ap = self.loaded_damage(strength, table), self.loaded_ap(table)
        if damage is None or ap is None:
            return None
        blast = bool(self.scatter or damage.falloff or damage.radius)
        soft = damage.flechette or self.load(table).against_impact
        return Strike(
            dv=damage.value,
            stun=damage.stun,
            ap=ap,
            against_impact=self.melee or blast or soft or ap == "half",
            electric=damage.electric,
            flechette=damage.flechette,
            falloff=damage.falloff,
            radius=damage.radius,
        )


UNARMED = Weapon(
    id=UNARMED_ID, name=UNARMED_NAME, skill="Unarmed Combat", damage="(STR/2)S", range_class="melee"
)
