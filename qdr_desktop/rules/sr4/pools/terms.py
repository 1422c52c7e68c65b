"""A dice pool as a sum of named terms, and that sum in words."""

from msgspec import Struct

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import number, term

SPECIALISATION_DICE = 2
Term = tuple[str, int]  # a key of TERMS, or a name as it stands; and its dice

TERMS = {
    "aim": N_("aim"),
    "area": N_("area attack"),
    "armor": N_("armor"),
    "autosoft": N_("autosoft"),
    "awakened": N_("Awakened patient"),
    "better_position": N_("better position"),
    "blind": N_("blind fire"),
    "block": N_("block"),
    "called_shot": N_("called shot"),
    "charging": N_("charging"),
    "conditions": N_("conditions"),
    "control_rig": N_("control rig"),
    "cover": N_("cover"),
    "damage": N_("damage"),
    "defended": N_("earlier defences"),
    "dodge": N_("dodge"),
    "dumpshock": N_("dumpshock"),
    "earlier_tries": N_("earlier tries"),
    "essence": N_("lost Essence"),
    "friends": N_("friends"),
    "from_cover": N_("from cover"),
    "full_defence": N_("full defence"),
    "further_target": N_("further target"),
    "gear": N_("gear"),
    "group": N_("for the group"),
    "handling": N_("Handling"),
    "helpers": N_("helpers"),
    "hot_sim": N_("hot sim"),
    "in_melee": N_("in melee"),
    "in_vehicle": N_("in a vehicle"),
    "in_vr": N_("in VR"),
    "laser": N_("laser sight"),
    "medicine": N_("medical care"),
    "medkit": N_("medkit"),
    "modifier": N_("modifier"),
    "no_supplies": N_("no supplies"),
    "off_hand": N_("off hand"),
    "parry": N_("parry"),
    "point_blank": N_("point-blank"),
    "prone": N_("prone"),
    "range": N_("range"),
    "reach": N_("Reach"),
    "recoil": N_("recoil"),
    "remote": N_("by remote"),
    "running": N_("running"),
    "shock": N_("shock"),
    "skill": N_("skill"),
    "smartlink": N_("smartlink"),
    "specialisation": N_("specialisation"),
    "spread": N_("spread"),
    "struggling": N_("struggling"),
    "sustaining": N_("sustaining"),
    "target_prone": N_("target prone"),
    "threading": N_("threading"),
    "touch_only": N_("touch only"),
    "visibility": N_("visibility"),
    "wide_burst": N_("wide burst"),
    "wounds": N_("wounds"),
}


class Pool(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The dice of a roll: a `base`, and all that adds to it or takes from it."""

    base: int = 0
    terms: tuple[Term, ...] = ()

    @staticmethod
    def of(base: int, **terms: int) -> "Pool":
        return Pool(base).plus(**terms)

    def plus(self, /, **terms: int) -> "Pool":
        """Terms of 0 dice are left out."""
        if not any(terms.values()):
            return self
        return Pool(self.base, (*self.terms, *[each for each in terms.items() if each[1]]))

    @property
    def size(self) -> int:
        """The dice with all terms added, which may be 0 or less."""
        size = self.base
        for _name, dice in self.terms:
            size += dice
        return size


def count_of_dice(n: int) -> str:
    return ngettext("{n} die", "{n} dice", n).format(n=number(n))


def dice_words(size: int) -> str:
    return count_of_dice(size) if size > 0 else _("no dice")


def pool_working(pool: Pool) -> str:
    """Returns the sum in words: '13 + 2 smartlink − 1 wounds = 14 dice'."""
    if not pool.terms:
        return dice_words(pool.base)
    return " ".join([number(pool.base), *term_steps(pool), "=", dice_words(pool.size)])


def term_steps(pool: Pool) -> list[str]:
    """Returns each term in words: '+ 2 smartlink'."""
    return [f"{term(dice)} {_(TERMS.get(name, name))}".replace(" ", "\u00a0", 2) for name, dice in pool.terms]
