"""An action's pools and single rolls, in words."""

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import number, sentences, term
from qdr_desktop.rules.report import DiceRow
from qdr_desktop.rules.sr4.characters.codes import damage_code, penetration_words
from qdr_desktop.rules.sr4.fight import damage
from qdr_desktop.rules.sr4.fight.action import Action, ActionKind, Blow, Pool, Role
from qdr_desktop.rules.sr4.fight.steps import SUMMED, Step
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.rules.sr4.pools.words import count_of_dice, count_of_hits

TERMS = {
    "aim": N_("aim"),
    "area": N_("area attack"),
    "armor": N_("armor"),
    "better_position": N_("better position"),
    "blind": N_("blind fire"),
    "block": N_("block"),
    "called_shot": N_("called shot"),
    "charging": N_("charging"),
    "cover": N_("cover"),
    "defended": N_("earlier defences"),
    "dodge": N_("dodge"),
    "friends": N_("friends"),
    "from_cover": N_("from cover"),
    "full_defence": N_("full defence"),
    "further_target": N_("further target"),
    "gear": N_("gear"),
    "in_melee": N_("in melee"),
    "in_vehicle": N_("in a vehicle"),
    "laser": N_("laser sight"),
    "modifier": N_("modifier"),
    "off_hand": N_("off hand"),
    "parry": N_("parry"),
    "point_blank": N_("point-blank"),
    "prone": N_("prone"),
    "range": N_("range"),
    "reach": N_("Reach"),
    "recoil": N_("recoil"),
    "running": N_("running"),
    "shock": N_("shock"),
    "smartlink": N_("smartlink"),
    "specialisation": N_("specialisation"),
    "spread": N_("spread"),
    "sustaining": N_("sustaining"),
    "target_prone": N_("target prone"),
    "touch_only": N_("touch only"),
    "visibility": N_("visibility"),
    "wide_burst": N_("wide burst"),
    "wounds": N_("wounds"),
}
_STEP_TITLES: dict[Role, str] = {
    "initiative": N_("{name}"),
    "attack": N_("{name} attacks"),
    "counter": N_("{name} counters"),
    "defence": N_("{name} defends"),
    "scatter": N_("Scatter"),
    "direction": N_("Direction"),
    "resist": N_("{name} resists"),
    "shock": N_("{name} resists the shock"),
    "spirit": N_("The spirit resists"),
    "drain": N_("{name} resists drain"),
}
_ATTACK_TITLES: dict[ActionKind, str] = {
    "direct": N_("{name} casts"),
    "indirect": N_("{name} casts"),
    "spell": N_("{name} casts"),
    "summon": N_("{name} summons"),
    "bind": N_("{name} binds"),
}
_EDGE_SPENT: dict[EdgeUse, str] = {
    "before": N_("Edge before the roll."),
    "after": N_("Edge dice added."),
    "reroll": N_("Edge: misses rerolled."),
    "long_shot": N_("Edge: long shot."),
    "negate": N_("Edge: glitch negated."),
}


def dice_words(size: int) -> str:
    return count_of_dice(size) if size > 0 else _("no dice")


def box_words(boxes: int, *, stun: bool) -> str:
    return (_("{n} Stun") if stun else _("{n} Physical")).format(n=boxes)


def pool_working(pool: Pool) -> str:
    """'13 + 2 smartlink − 1 wounds = 14 dice'."""
    if not pool.terms:
        return dice_words(pool.base)
    steps = [
        f"{term(dice)} {_(TERMS.get(name, name))}".replace(" ", "\u00a0", 2) for name, dice in pool.terms
    ]
    return " ".join([number(pool.base), *steps, "=", dice_words(pool.size)])


def blow_words(blow: Blow) -> str:
    ap = penetration_words(blow.ap)
    text = _("{code}, AP {ap}, burst +{burst}") if blow.burst else _("{code}, AP {ap}")
    return text.format(code=damage_code(blow.dv, stun=blow.stun), ap=ap, burst=blow.burst)


def step_title(step: Step, kind: ActionKind | None = None) -> str:
    text = _STEP_TITLES[step.role]
    if step.role == "attack" and kind in _ATTACK_TITLES:
        text = _ATTACK_TITLES[kind]
    elif step.role == "defence" and kind in ("direct", "spell"):
        text = _STEP_TITLES["resist"]
    return _(text).format(name=step.who.name)


def glitch_words(step: Step) -> str:
    rolled = step.rolled
    if not rolled or not rolled.glitch:
        return ""
    return _("Critical glitch!") if rolled.critical else _("Glitch!")


def step_working(step: Step, kind: ActionKind | None, pool: Pool | None = None) -> str:
    rolled, summed = step.rolled, step.role in SUMMED
    thrown = number(step.hits) if summed else count_of_hits(step.hits)
    if not rolled:
        thrown = _("{hits}, as typed").format(hits=thrown)
    elif rolled.hits > step.hits:
        thrown = _("{dice} = {hits} ({rolled} rolled)").format(
            dice=rolled.tally.text, hits=thrown, rolled=rolled.hits
        )
    else:
        thrown = f"{rolled.tally.text} = {thrown}"
    size = pool_working(pool) if pool and pool.size == step.size else dice_words(step.size)
    line = _("{step}: {pool}; {thrown}.").format(step=step_title(step, kind), pool=size, thrown=thrown)
    edge = _(_EDGE_SPENT[rolled.edge_use]) if rolled and rolled.edge_use else ""
    return sentences(line, _("Edge spent at the table.") if step.edge_at_table else edge, glitch_words(step))


def pool_of(action: Action, step: Step) -> Pool | None:
    target = next((each for each in action.targets if each.who.id == step.who.id), None)
    if step.role == "defence" and target:
        return target.defence
    if step.role == "resist" and target and action.blow:
        return Pool.of(target.body, armor=damage.armor_against(action.blow, target))
    if step.role == "drain" and action.drain:
        return action.drain.pool
    return action.pool if step.role == "attack" else None


def dice_row(step: Step, label: str = "") -> DiceRow:
    """Dice that typed hits have overruled are struck out."""
    throws = step.attempt.tally.throws if step.attempt else ()
    return DiceRow(label, tuple(replace(each, dropped=True) for each in throws) if step.given else throws)
