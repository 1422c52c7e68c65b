"""The choices of an action, in words."""

from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import shortened
from qdr_desktop.rules.sr4.characters.ammunition import AMMUNITION_TITLES
from qdr_desktop.rules.sr4.characters.codes import damage_code
from qdr_desktop.rules.sr4.characters.weapons import Weapon
from qdr_desktop.rules.sr4.fight import arms, roll_words
from qdr_desktop.rules.sr4.fight.action import Action
from qdr_desktop.rules.sr4.fight.advice import Option
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.state import Fire, Means

BANDS = (N_("Metres (short)"), N_("Metres (medium)"), N_("Metres (long)"), N_("Metres (extreme)"))
_FIRE: dict[tuple[Fire, bool], str] = {
    ("single", False): N_("One shot"),
    ("short", False): N_("Short burst"),
    ("short", True): N_("Short, wide"),
    ("long", False): N_("Long burst"),
    ("long", True): N_("Long, wide"),
    ("full", False): N_("Full burst"),
    ("full", True): N_("Full, wide"),
}


def means_title(person: Person, means: Means) -> str:
    sort, item = means
    if weapon := arms.weapon_for(person, means):
        return _(weapon.name) if sort == "grenade" else weapon.title
    if spell := person.character.spell(item):
        return spell.name
    return _("Bind a spirit") if sort == "bind" else _("Summon a spirit")


def fire_options(weapon: Weapon) -> list[tuple[tuple[Fire, bool], str]]:
    modes = arms.fire_modes(weapon)
    return [(option, _(title)) for option, title in _FIRE.items() if option[0] in modes]


def option_title(option: Option) -> str:
    parts = [shortened(option.weapon.title, 40)]
    if len(fire_options(option.weapon)) > 1:
        parts.append(_(_FIRE[option.fire, option.wide]))
    if option.ammunition:
        parts.append(_(AMMUNITION_TITLES[option.ammunition]))
    return " · ".join(parts)


def opposition(action: Action) -> list[str]:
    """A line each for what the action does, and for what stands against it."""
    lines = []
    if action.blow and action.kind != "direct":
        lines.append(roll_words.blow_words(action.blow))
    if action.drain and not action.conjures:
        code = damage_code(action.drain.value, stun=not action.drain.physical)
        lines.append(
            _("Drain {code}, resisted with {dice}").format(
                code=code, dice=roll_words.dice_words(action.drain.pool.size)
            )
        )
    if action.conjures:
        lines.append(_("The spirit: {dice}").format(dice=roll_words.dice_words(action.spirit_dice)))
    elif action.targets and (defence := action.targets[0].defence):
        lines.append(_("Against: {pool}").format(pool=roll_words.pool_working(defence)))
    return lines
