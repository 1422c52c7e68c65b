"""An action's result in words, with all its working."""

from collections.abc import Collection

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import metres, sentences
from qdr_desktop.rules.report import Report, Tone
from qdr_desktop.rules.sr4.characters.codes import damage_code
from qdr_desktop.rules.sr4.characters.weapons import UNARMED_NAME
from qdr_desktop.rules.sr4.fight import damage
from qdr_desktop.rules.sr4.fight.action import Action, Figure, Target, key_of
from qdr_desktop.rules.sr4.fight.arms import GRENADES, grenade_title
from qdr_desktop.rules.sr4.fight.resolve import Harm, Result
from qdr_desktop.rules.sr4.fight.roll_words import (
    box_words,
    dice_row,
    glitch_words,
    pool_of,
    pool_working,
    step_title,
    step_working,
)
from qdr_desktop.rules.sr4.pools.words import count_of_hits

_DIRECTIONS = (
    N_("It lands {distance} beyond the aim."),
    N_("It lands {distance} off, beyond and to the right."),
    N_("It lands {distance} off, short and to the right."),
    N_("It lands {distance} short of the aim."),
    N_("It lands {distance} off, short and to the left."),
    N_("It lands {distance} off, beyond and to the left."),
)


def title(action: Action) -> str:
    """The weapon, or the magic with its Force."""
    if action.conjures:
        text = _("Binding, Force {force}") if action.kind == "bind" else _("Summoning, Force {force}")
        return text.format(force=action.force)
    if action.force is not None:
        return _("{spell}, Force {force}").format(spell=action.title, force=action.force)
    ours = action.title in (UNARMED_NAME, *map(grenade_title, GRENADES))
    return _(action.title) if ours else action.title


def harm_words(action: Action, target: Target, harm: Harm) -> str:
    """'5 Physical, knocked down'."""
    if harm.boxes:
        boxes = box_words(harm.boxes, stun=harm.stun)
        if 0 < (target.dropped_by_stun if harm.stun else target.dropped_by_physical) <= harm.boxes:
            return _("{boxes}, out of the fight").format(boxes=boxes)
        return _("{boxes}, knocked down").format(boxes=boxes) if harm.knocked_down else boxes
    if harm.dv is not None:
        return _("All resisted")
    if action.scatter:
        return _("Behind a wall") if harm.metres is None else _("Unharmed")
    if harm.net_hits <= 0:
        return _("Resisted") if action.kind in ("direct", "spell") else _("Miss")
    if action.blow:
        return _("The armor holds")
    return ngettext("{n} net hit", "{n} net hits", harm.net_hits).format(n=harm.net_hits)


def harm_working(result: Result, target: Target, harm: Harm) -> str:
    action, blow = result.action, result.action.blow
    if not blow or harm.dv is None or harm.modified_dv is None:
        grazes = action.kind == "ranged" and harm.net_hits == 0 and result.hits > 0
        return _("A tie: the game master may call it a graze.") if grazes else ""
    armor, lines = damage.armor_against(blow, target), []
    names = {"base": blow.dv, "net": harm.net_hits, "dv": harm.modified_dv, "armor": armor}
    if action.scatter:
        lines.append(_("DV {base} is {dv} at {distance}.").format(distance=metres(harm.metres or 0), **names))
    else:
        text = ngettext(
            "DV {base} + {net} net hit = {dv}.", "DV {base} + {net} net hits = {dv}.", harm.net_hits
        )
        lines.append(text.format(**names))
    if action.kind != "direct" and not blow.stun:
        text = _("That is over armor {armor}: Physical.")
        lines.append(
            (text if harm.modified_dv > armor else _("That is not over armor {armor}: Stun.")).format(**names)
        )
    if blow.burst:
        lines.append(_("The burst adds {n}.").format(n=blow.burst))
    if resist := result.step("resist", harm.who):
        counter = action.counterspelling
        countered = (
            result.step("counter", counter.who.id) if counter and counter.resists and target.guarded else None
        )
        resisted = resist.hits + (countered.hits if countered else 0)
        text = _("{dv} − {resisted} resisted leaves {boxes}.")
        lines.append(text.format(dv=harm.dv, resisted=resisted, boxes=max(0, harm.dv - resisted)))
    if harm.shock_turns:
        n = harm.shock_turns
        if harm.shocked_down:
            text = ngettext("Shocked: down for {n} turn.", "Shocked: down for {n} turns.", n)
        else:
            text = ngettext("Shocked: −2 dice for {n} turn.", "Shocked: −2 dice for {n} turns.", n)
        lines.append(text.format(n=n))
    return sentences(*lines)


def drain_words(result: Result) -> str:
    drain = result.action.drain
    if not drain:
        return ""
    if not result.drain:
        return _("No drain gets through.")
    return _("Drain: {boxes}.").format(boxes=box_words(result.drain, stun=not drain.physical))


def drain_working(result: Result) -> str:
    action, step = result.action, result.step("drain", result.action.actor.id)
    if not action.drain or not step:
        return ""
    code, left = (
        damage_code(result.drain_value, stun=not action.drain.physical),
        result.drain_value - step.hits,
    )
    return _("Drain {code} − {resisted} resisted leaves {boxes}.").format(
        code=code, resisted=step.hits, boxes=max(0, left)
    )


def blast_words(result: Result) -> str:
    if not result.blast:
        return ""
    distance, direction = result.blast
    return (
        _(_DIRECTIONS[direction - 1]).format(distance=metres(distance))
        if distance
        else _("It lands on the spot.")
    )


def headline(result: Result) -> str:
    action = result.action
    if action.conjures:
        if result.net_hits <= 0:
            return _("Not bound") if action.kind == "bind" else _("No spirit")
        count = damage.services(action, result.net_hits)
        if action.kind == "bind":
            return ngettext("Bound, {n} more service", "Bound, {n} more services", count).format(n=count)
        return ngettext("{n} service", "{n} services", count).format(n=count)
    if len(result.harms) == 1:
        return harm_words(action, action.targets[0], result.harms[0])
    if not action.blow:
        return count_of_hits(result.hits)
    hurt = sum(1 for harm in result.harms if harm.boxes)
    return ngettext("{n} is hurt", "{n} are hurt", hurt).format(n=hurt) if hurt else _("Nobody is hurt")


def _detail(result: Result) -> str:
    action, pairs = result.action, list(zip(result.action.targets, result.harms, strict=True))
    opening = _("{means}.").format(means=title(action)) if action.title or action.conjures else ""
    if len(pairs) == 1 and action.title:
        opening = _("{means} against {name}.").format(means=title(action), name=pairs[0][0].who.name)
    each = [
        _("{name}: {outcome}.").format(name=target.who.name, outcome=harm_words(action, target, harm))
        for target, harm in pairs
        if len(pairs) > 1 and (harm.boxes or not action.scatter)
    ]
    return sentences(opening, blast_words(result), *each, drain_words(result), *glitches(result))


def glitches(result: Result) -> list[str]:
    glitching = (step for step in result.steps if step.rolled and step.rolled.glitch)
    return [
        _("{step}: {glitch}").format(step=step_title(step, result.action.kind), glitch=glitch_words(step))
        for step in glitching
    ]


def _tone(result: Result) -> Tone:
    attack = result.steps[0].rolled
    if attack and attack.glitch:
        return "bad" if attack.critical else "warning"
    return "good" if result.net_hits > 0 or any(harm.boxes for harm in result.harms) else "plain"


def _scatter_working(result: Result) -> list[str]:
    scatter, step = result.action.scatter, result.step("scatter", result.action.actor.id)
    if not (scatter and step and result.blast):
        return []
    text = _("A scatter of {rolled}, less {each} for each net hit, leaves {left}.")
    return [
        text.format(rolled=metres(step.hits), each=metres(scatter.less_per_hit), left=metres(result.blast[0]))
    ]


def _outcomes(result: Result) -> list[str]:
    lines = _scatter_working(result)
    for target, harm in zip(result.action.targets, result.harms, strict=True):
        figures: tuple[Figure, ...] = ("dv", "stun", "boxes", "knockdown")
        ruled = any(key_of(name, harm.who) in result.overrides.figures for name in figures)
        if text := sentences(
            harm_working(result, target, harm), _("Overruled by the game master.") if ruled else ""
        ):
            lines.append(_("{name}: {working}").format(name=target.who.name, working=text))
    return [*lines, drain_working(result)] if result.action.drain else lines


def reckoning(result: Result) -> list[str]:
    """The working without the dice, for where those are in sight."""
    pools = ((step, pool_of(result.action, step)) for step in result.steps)
    sums = [
        _("{step}: {pool}.").format(step=step_title(step, result.action.kind), pool=pool_working(pool))
        for step, pool in pools
        if pool and pool.terms and pool.size == step.size
    ]
    return [*_outcomes(result), *sums]


def report(result: Result, hidden: Collection[int] = ()) -> Report:
    """The rolls of those who are `hidden` are left out, and with them the sums that would give them away."""
    action = result.action
    attack, *others = result.steps
    if any(step.who.id in hidden for step in others):
        open_steps = (attack, *(step for step in others if step.who.id not in hidden))
        return replace(report(replace(result, steps=open_steps)), working=())
    working = [step_working(step, action.kind, pool_of(action, step)) for step in result.steps]
    rows = (dice_row(step, step_title(step, action.kind)) for step in result.steps)
    return Report(
        headline(result),
        _detail(result),
        (*working, *_outcomes(result)),
        tuple(row for row in rows if row.throws),
        _tone(result),
    )
