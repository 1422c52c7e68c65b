"""What each kind of ammunition does to a gun's damage."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from qdr_desktop.i18n import N_
from qdr_desktop.rules.sr4.characters.codes import Code, Penetration

Change = Annotated[int, Meta(ge=-99, le=99)]
AmmunitionKind = Literal["regular", "apds", "explosive", "ex_explosive", "gel", "flechette", "stick_n_shock"]


class Ammunition(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The numbers add to the weapon's; `damage` and `fixed_ap` take the place of the weapon's."""

    dv: Change = 0
    ap: Change = 0
    stun: bool | None = None  # None leaves the weapon's kind of damage
    against_impact: bool = False
    flechette: bool = False
    electric: bool = False
    damage: Code = ""
    fixed_ap: Penetration | None = None
    dice: Change = 0
    recoil_compensation: Change = 0


AMMUNITION: dict[AmmunitionKind, Ammunition] = {
    "regular": Ammunition(),
    "apds": Ammunition(ap=-4),
    "explosive": Ammunition(dv=1),
    "ex_explosive": Ammunition(dv=1, ap=-1),
    "gel": Ammunition(dv=-1, ap=2, stun=True, against_impact=True),
    "flechette": Ammunition(dv=2, ap=5, flechette=True),
    "stick_n_shock": Ammunition(damage="6S(e)", fixed_ap="half"),
}
# The first SR4 book, before its errata.
OLD_AMMUNITION: dict[AmmunitionKind, Ammunition] = AMMUNITION | {
    "explosive": Ammunition(dv=1, ap=-1),
    "ex_explosive": Ammunition(dv=2, ap=-2),
    "gel": Ammunition(dv=2, ap=2, stun=True, against_impact=True),
    "flechette": Ammunition(dv=2, ap=2, flechette=True),
}
AMMUNITION_TITLES: dict[AmmunitionKind, str] = {
    "regular": N_("Regular ammo"),
    "apds": N_("APDS"),
    "explosive": N_("Explosive"),
    "ex_explosive": N_("EX-explosive"),
    "gel": N_("Gel"),
    "flechette": N_("Flechette"),
    "stick_n_shock": N_("Stick-n-shock"),
}


def ammunition_table(*, old_rules: bool) -> dict[AmmunitionKind, Ammunition]:
    return OLD_AMMUNITION if old_rules else AMMUNITION
