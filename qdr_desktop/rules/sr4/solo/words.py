"""A player's action, and an attack on them, in the words that they say to the game master."""

import re

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import number, percent, sentences, tenths
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.report import DiceRow, Report, Tone
from qdr_desktop.rules.sr4.characters.codes import damage_code
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.actions.attack import Attack
from qdr_desktop.rules.sr4.fight.actions.attack_words import shock_working
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.rolls import words as fight_words
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, Blow, key_of
from qdr_desktop.rules.sr4.fight.rolls.steps import Step
from qdr_desktop.rules.sr4.pools.chat_words import edge_sentence
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.rules.sr4.pools.terms import pool_working
from qdr_desktop.rules.sr4.pools.words import count_of_hits, with_glitch
from qdr_desktop.rules.sr4.solo.announced import Announced
from qdr_desktop.rules.sr4.solo.odds import EdgeOffer, SoloOdds
from qdr_desktop.rules.sr4.solo.planning import Planned
from qdr_desktop.rules.sr4.solo.played import Played
from qdr_desktop.rules.sr4.solo.player import ME

_ROLES = {
    "defence": N_("Defence"),
    "resist": N_("Soak"),
    "shock": N_("Shock"),
    "counter": N_("Counterspelling"),
    "drain": N_("Drain"),
    "feedback": N_("Feedback"),
    "fading": N_("Fading"),
    "dumpshock": N_("Dumpshock"),
    "node": N_("Node"),
    "grip": N_("IC"),
    "opposition": N_("Opposition"),
}
_MANNERS = {"ranged": N_("Shot: {attack}"), "melee": N_("Melee: {attack}"), "blast": N_("Blast: {attack}")}
_COVERS = {"partial": N_("cover"), "good": N_("good cover")}
_EDGE_USES: dict[EdgeUse, str] = {
    "reroll": N_("Edge: reroll"),
    "after": N_("Edge: add dice"),
    "long_shot": N_("Edge: long shot"),
    "negate": N_("Edge: negate the glitch"),
}


def _blow_words(blow: Blow) -> str:
    text = fight_words.blow_words(blow)
    return _("{blow}, electric").format(blow=text) if blow.electric else text


def _role_title(action: Action, step: Step) -> str:
    return _(_ROLES[step.role]) if step.role in _ROLES else action.roll_title(step)


def reading(told: Announced) -> str:
    """Says how the game master's words were understood."""
    hits = _("final damage") if told.hits is None else count_of_hits(told.hits)
    extras = [_(_COVERS[told.cover])] if told.cover else []
    if told.unaware:
        extras.append(_("unaware"))
    if told.spell:
        spell = _("{spell}, Force {force}").format(spell=translated_name(told.spell.name), force=told.dv)
        return ", ".join([spell, hits, *extras])
    parts = [_blow_words(Blow(told.dv, told.stun, told.ap, electric=told.electric))]
    if told.fire:
        parts.append(_("Fire damage"))
    if told.flechette:
        parts.append(_("against Impact armor"))
    if told.burst:
        parts.append(_(arms.FIRE_TITLES[told.burst, told.wide]))
    return _(_MANNERS[told.manner]).format(attack=", ".join([*parts, hits, *extras]))


def _pool_words(planned: Planned, key: str) -> str:
    roll = planned.action.planned_rolls.get(key)
    if roll is None:
        return ""
    working = pool_working(roll.pool)
    if key in planned.overrides.edge_first:
        return _("{roll} + {n} Edge").format(roll=working, n=roll.who.edge)
    return working


def preview(planned: Planned) -> list[str]:
    """Before the roll: the player's pools with their terms, and what their own action does."""
    action = planned.action
    if action.actor.id == ME:
        whole = (re.sub(r" (?=[−+]\d)", "\u00a0", line) for line in action.preview())  # "AP −1" on one line
        pool = _pool_words(planned, key_of(OWN_ROLL, ME))
        return [pool, *whole] if pool else list(whole)
    return [
        _("{step}: {pool}").format(step=_(_ROLES[roll.role]), pool=_pool_words(planned, key))
        for key, roll in action.planned_rolls.items()
        if roll.who.id == ME
    ]


def saves_words(boxes: float) -> str:
    return _("saves {mean} boxes").format(mean=tenths(boxes))


def odds_line(odds: SoloOdds, action: Action) -> str:
    mean = tenths(odds.outcomes.mean)
    if odds.rigger:
        text = _("{mean} boxes on average, and {rigger} to the rigger")
        return text.format(mean=mean, rigger=tenths(odds.rigger.mean))
    if odds.harm:
        return _("{chance} unhurt, {mean} boxes on average").format(
            chance=percent(1 - odds.harm.wound), mean=mean
        )
    gain = _("{what}: {mean} on average").format(what=action.gain_title(), mean=mean)
    if odds.drain:
        no_drain = percent(odds.drain.totals.exactly(0))
        return f"{gain}; " + _("{what}: {chance}").format(what=action.drain_words().none, chance=no_drain)
    if odds.success is not None:
        return _("{what}: {chance}").format(what=action.success_title(), chance=percent(odds.success))
    return gain


def odds_figures(odds: SoloOdds, action: Action) -> dict[str, str]:
    if harm := odds.harm:
        chances = {_("it misses"): harm.miss, _("unhurt"): 1 - harm.wound, _("out of the fight"): harm.drop}
        means = {_("mean boxes"): odds.outcomes, _("to the rigger"): odds.rigger}
        return {name: percent(chance) for name, chance in chances.items()} | {
            name: number(boxes.mean) for name, boxes in means.items() if boxes
        }
    figures = {
        _("at least 1"): percent(odds.outcomes.totals.at_least(1)),
        _("mean"): number(odds.outcomes.mean),
    }
    if odds.success is not None:
        figures = {action.success_title(): percent(odds.success), _("mean"): number(odds.outcomes.mean)}
    if odds.drain:
        figures[action.drain_words().none] = percent(odds.drain.totals.exactly(0))
        figures[action.drain_words().mean] = number(odds.drain.mean)
    return figures


def offer_words(offer: EdgeOffer, action: Action) -> str:
    use = _(_EDGE_USES[offer.use])
    if offer.step.role != OWN_ROLL:
        use = f"{use} ({_role_title(action, offer.step)})"
    if round(offer.worth, 1) <= 0:
        return use
    gain = _("+{mean} hits").format(mean=tenths(offer.worth))
    return f"{use}, {gain if offer.step.role == OWN_ROLL else saves_words(offer.worth)}"


def marking_words(played: Played) -> str:
    """The caption of the button that ends an attack on the player."""
    harm = played.result.harms[0]
    if harm.boxes:
        return _("Mark {boxes}").format(boxes=fight_words.box_words(harm.boxes, stun=harm.stun))
    return _("Mark the shock") if played.harms else _("Done")


def caption(played: Played) -> str:
    """A roll of the character's spirit or vehicle starts with its name."""
    action = played.result.action
    if not played.companion:
        return _what_was_rolled(played)
    companion = action.targets[0].who if played.is_attack_on_me else action.actor
    return f"{companion.name} · {_what_was_rolled(played)}"


def _what_was_rolled(played: Played) -> str:
    action = played.result.action
    if not played.is_attack_on_me:
        return action.caption()
    blow = action.blow if isinstance(action, Attack) else None
    if action.force or not blow:
        what = _("{spell}, Force {force}").format(spell=translated_name(action.title), force=action.force)
    else:
        what = _blow_words(blow)
    return _("Attacked: {attack}").format(attack=what)


def _own_attack(played: Played, action: Attack, *, wide: bool) -> tuple[str, str]:
    """Returns the headline and the line under it."""
    result, blow = played.result, action.blow
    parts, lines = [count_of_hits(result.hits)], []
    if action.drain:
        code = damage_code(result.drain, stun=not action.drain.physical)
        parts.append(_("drain {code}").format(code=code) if result.drain else _("no drain"))
        if blow:
            damage = _blow_words(blow) if action.is_resisted else damage_code(blow.dv, stun=blow.stun)
            lines.append(_("It does {damage}, plus net hits.").format(damage=damage))
    elif blow:
        parts.append(_blow_words(blow))
    if result.blast:
        lines += action.detail(result)[1:]
    if wide and (n := action.cost.rounds - 1) > 0:
        text = ngettext("Wide burst: {n} die less to defend.", "Wide burst: {n} dice less to defend.", n)
        lines.append(text.format(n=n))
    if action.cost.sustains and result.hits:
        lines.append(_("The spell is now sustained."))
    own = result.steps[0].rolled
    headline = with_glitch(
        ", ".join(parts), glitch=bool(own and own.glitch), critical=bool(own and own.critical)
    )
    return headline, sentences(*lines)


def _attack_on_me(played: Played, action: Attack) -> tuple[str, str]:
    result, harm = played.result, played.result.harms[0]
    lines = []
    if action.blow and action.blow.net_hits_add:
        text = _("{hits} against {own}.")
        lines.append(text.format(hits=count_of_hits(result.hits), own=result.hits - harm.net_hits))
    if harm.dv is not None and action.is_resisted:
        text = _("You soak {n} of {code}.")
        lines.append(text.format(code=damage_code(harm.dv, stun=harm.stun), n=harm.dv - harm.boxes))
    if harm.shock_turns:
        lines.append(shock_working(harm))
    return action.headline(result), sentences(*lines, *action.feedback_words(result))


def _rows(action: Action, own: list[Step]) -> tuple[DiceRow, ...]:
    rows = (
        fight_words.dice_row(step, "" if step.role == OWN_ROLL else _role_title(action, step)) for step in own
    )
    return tuple(row for row in rows if row.throws)


def _for_chat(action: Action, own: list[Step]) -> tuple[str, ...]:
    lines = []
    for step in own:
        if not step.summed:
            pool = pool_working(action.planned_rolls[key_of(step.role, step.who.id)].pool)
            lines.append(_("{step}: {pool}.").format(step=action.roll_title(step), pool=pool))
        if step.attempt and step.attempt.edge_use:
            lines.append(edge_sentence(step.attempt.edge_use))
    return tuple(lines)


def report(played: Played, *, wide: bool = False) -> Report:
    """`wide` says that a burst was fired wide, which only its target would notice."""
    result, action = played.result, played.result.action
    own = [step for step in result.steps if not step.given]
    usual = replace(fight_words.report(result), rows=_rows(action, own), for_chat=_for_chat(action, own))
    if not isinstance(action, Attack):
        return usual
    glitches = (
        _("{step}: {glitch}").format(step=_role_title(action, step), glitch=fight_words.glitch_words(step))
        for step in own
        if step.role != OWN_ROLL and fight_words.glitch_words(step)
    )
    tone: Tone = usual.tone
    if played.is_attack_on_me:
        headline, detail = _attack_on_me(played, action)
        tone, working = "bad" if played.harms else "good", usual.working[1:]  # less the attacker's own roll
    else:
        headline, detail = _own_attack(played, action, wide=wide)
        working = usual.working
        if tone == "plain" and result.hits:
            tone = "good"
        if tone == "good" and result.drain:
            tone = "warning"
    return replace(usual, headline=headline, detail=sentences(detail, *glitches), working=working, tone=tone)
