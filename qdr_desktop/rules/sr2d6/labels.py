"""The names of things on a sheet. `_` translates each where it is shown."""

from qdr_desktop.i18n import N_, _, ngettext, pgettext
from qdr_desktop.phrases import signed
from qdr_desktop.rules.sr2d6.codes import BOXES, Level
from qdr_desktop.rules.sr2d6.sheet import Sheet

ATTRIBUTE_NAMES = {
    "body": N_("Body"),
    "quickness": N_("Quickness"),
    "strength": N_("Strength"),
    "charisma": N_("Charisma"),
    "intelligence": N_("Intelligence"),
    "willpower": N_("Willpower"),
    "reaction": N_("Reaction"),
}
LINK_NAMES = ATTRIBUTE_NAMES | {None: N_("No attribute")}
ARMOR_NAMES = {"ballistic": N_("Ballistic"), "impact": N_("Impact")}
SPELL_KIND_NAMES = {
    "mana": N_("Mana"),
    "physical": N_("Physical"),
    "elemental": N_("Elemental"),
    "healing": N_("Healing"),
    "other": N_("No target"),
}
AREA_KIND_NAMES = {
    "mana": N_("Mana, area"),
    "physical": N_("Physical, area"),
    "elemental": N_("Elemental, area"),
}
ROLE_NAMES = {
    "test": N_("Test"),
    "attack": N_("Attack"),
    "casting": N_("Casting"),
    "resistance": N_("Resistance"),
    "drain": N_("Drain"),
}
_STANDING_NAMES = {"down": N_("down"), "dying": N_("dying"), "dead": N_("dead")}

LEVEL_LEGEND = N_("Wounds: Light (L) fills 1 box, Moderate (M) 3, Serious (S) 6, Deadly (D) 10.")
DAMAGE_LEGEND = N_("Damage 9M has Power 9 and is Moderate. (STR+2)M has Strength + 2 as its Power.")
DRAIN_LEGEND = N_("Drain (DL) has the spell's damage level, and half its Force as Power.")
DRAIN_EXAMPLES = N_("(M) is always Moderate. +1(DL+2) has 1 more Power and is two levels higher.")
SITUATION_TIP = N_(
    "Bonuses and penalties for this row alone, as a number or a sum such as 2-1-2. "
    "Higher is better: Shadowrun 3's +2 to a target number is −2 here."
)
DICE_TIP = N_(
    "Type your own two dice, and the program rolls the rest. "
    "More go in the order attack or casting, resistance, drain."
)


def level_code(level: str, *, stun: bool) -> str:
    """A spell's damage level, as a damage code has it."""
    return f"{level} Stun" if stun else level


def level_name(level: str) -> str:
    names = {
        "L": pgettext("level of a wound", "Light"),
        "M": pgettext("level of a wound", "Moderate"),
        "S": pgettext("level of a wound", "Serious"),
        "D": pgettext("level of a wound", "Deadly"),
    }
    return names[level]


def kind_name(kind: str, *, area: bool) -> str:
    return _(AREA_KIND_NAMES[kind] if area else SPELL_KIND_NAMES[kind])


def boxes_filled(level: Level, *, stun: bool) -> str:
    n = BOXES[level]
    if stun:
        return ngettext("{n} box of Stun", "{n} boxes of Stun", n).format(n=n)
    return ngettext("{n} box of Physical", "{n} boxes of Physical", n).format(n=n)


def initiative_code(sheet: Sheet) -> str:
    return f"{sheet.attribute('reaction')} + {sheet.initiative_dice}d6"


def condition_word(sheet: Sheet) -> str:
    """Returns a word for a list: how a sheet that is out stands, or else its wound modifier."""
    if sheet.standing != "up":
        return _(_STANDING_NAMES[sheet.standing])
    return signed(sheet.wounds.modifier) if sheet.wounds.modifier else ""


def condition(sheet: Sheet) -> str:
    """What the wounds mean, in a word or two. Empty while there are none."""
    wounds = sheet.wounds
    if sheet.standing == "dying":
        return _("dying, overflow {boxes} of {body}").format(boxes=wounds.overflow, body=sheet.body)
    if wounds.is_out:
        return condition_word(sheet)
    return _("{modifier} to tests").format(modifier=signed(wounds.modifier)) if wounds.modifier else ""


def wounds_line(name: str, sheet: Sheet) -> str:
    if not condition(sheet):
        return _("{name} is unhurt.").format(name=name)
    return _("{name}: Stun {stun}, Physical {physical}, {condition}.").format(
        name=name, stun=sheet.stun, physical=sheet.physical, condition=condition(sheet)
    )
