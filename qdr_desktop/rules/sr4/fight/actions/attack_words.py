"""What an attack did to one target, in words."""

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.rules.sr4.fight.rolls.records import Blow, Target
from qdr_desktop.rules.sr4.fight.rolls.result import Harm
from qdr_desktop.rules.sr4.fight.rolls.words import box_words


def harm_words(target: Target, harm: Harm) -> str:
    """Says what a blow did that got through: '5 Physical, knocked down'."""
    if not harm.boxes:
        return _("All resisted")
    boxes = box_words(harm.boxes, stun=harm.stun)
    if target.is_dropped_by(harm.boxes, stun=harm.stun):
        return _("{boxes}, out of the fight").format(boxes=boxes)
    return _("{boxes}, knocked down").format(boxes=boxes) if harm.knocked_down else boxes


def net_hits_working(blow: Blow, harm: Harm) -> str:
    if not blow.net_hits_add:
        return ""
    text = ngettext("DV {base} + {net} net hit = {dv}.", "DV {base} + {net} net hits = {dv}.", harm.net_hits)
    return text.format(base=blow.dv, net=harm.net_hits, dv=harm.modified_dv)


def armor_working(modified_dv: int, armor: int) -> str:
    if modified_dv > armor:
        return _("That is over armor {armor}: Physical.").format(armor=armor)
    return _("That is not over armor {armor}: Stun.").format(armor=armor)


def resisting_working(dv: int, resisted: int) -> str:
    text = _("{dv} − {resisted} resisted leaves {boxes}.")
    return text.format(dv=dv, resisted=resisted, boxes=max(0, dv - resisted))


def shock_working(harm: Harm) -> str:
    n = harm.shock_turns
    if not n:
        return ""
    if harm.shocked_down:
        return ngettext("Shocked: down for {n} turn.", "Shocked: down for {n} turns.", n).format(n=n)
    return ngettext("Shocked: −2 dice for {n} turn.", "Shocked: −2 dice for {n} turns.", n).format(n=n)
