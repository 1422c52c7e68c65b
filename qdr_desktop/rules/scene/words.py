"""A blast in words."""

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.phrases import metres, number, sentences
from qdr_desktop.rules.scene.blast import Blast, Effect


def _effect(effect: Effect) -> str:
    if effect.fate == "sheltered":
        return _("{name} sheltered").format(name=effect.name)
    if effect.fate == "clear":
        return _("{name} clear").format(name=effect.name)
    distance = metres(round(effect.distance, 1))
    # 1.96 m loses one metre's damage, so it must not read as 2 m.
    if int(round(effect.distance, 1)) > int(effect.distance):
        distance = metres(int(effect.distance) + 0.9)
    if effect.damage is None:
        return _("{name} caught at {distance}").format(name=effect.name, distance=distance)
    text = _("{name} at {distance}: {damage}")
    return text.format(name=effect.name, distance=distance, damage=number(effect.damage))


def landing_place(blast: Blast) -> str:
    if blast.place is None:
        return ""
    text = _("Lands on {place}.") if blast.radius else _("Lands in {place}: a dud.")
    return text.format(place=blast.place)


def consequence(blast: Blast) -> str:
    """'Lands on the roof. Ganger 1 at 1.2 m: 9; Ganger 2 sheltered; Kestrel clear'"""
    fates = ("caught", "sheltered", "clear")
    parts = [_effect(effect) for fate in fates for effect in blast.effects if effect.fate == fate]
    if n := blast.others_clear:
        others = ngettext("{n} other clear", "{n} others clear", n).format(n=n)
        parts.append(others if parts else _("Everyone is clear"))
    return sentences(landing_place(blast), "; ".join(parts))
