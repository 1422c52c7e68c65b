"""A blast in words."""

from qdr_desktop.i18n import _
from qdr_desktop.phrases import metres, number
from qdr_desktop.rules.scene.blast import Blast, Effect


def _effect(effect: Effect) -> str:
    if effect.fate == "sheltered":
        return _("{name} is sheltered by a wall").format(name=effect.name)
    distance = metres(round(effect.distance, 1))
    # 1.96 m loses one metre's damage, so it must not read as 2 m.
    if int(round(effect.distance, 1)) > int(effect.distance):
        distance = metres(int(effect.distance) + 0.9)
    if effect.damage is None:
        return _("{name} is caught, {distance} from the blast").format(name=effect.name, distance=distance)
    text = _("{name} takes {damage} damage, {distance} from the blast")
    return text.format(name=effect.name, distance=distance, damage=number(effect.damage))


def consequence(blast: Blast) -> str:
    """One sentence, which names whoever was within the radius: first the caught, and then the sheltered."""
    if blast.place is not None and not blast.radius:
        return _("It lands in {place}: a dud.").format(place=blast.place)
    parts = [_effect(each) for fate in ("caught", "sheltered") for each in blast.effects if each.fate == fate]
    if blast.place is None:
        return _("{effects}.").format(effects="; ".join(parts)) if parts else ""
    if not parts:
        return _("It lands on {place}.").format(place=blast.place)
    return _("It lands on {place}: {effects}.").format(place=blast.place, effects="; ".join(parts))
