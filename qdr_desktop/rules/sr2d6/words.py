"""A 2D6 action and its outcome in words, each line with its working."""

from collections.abc import Collection
from typing import NamedTuple

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import number, signed
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.report import Report, Tone, plain_row
from qdr_desktop.rules.sr2d6.actions import Action, Faces, Outcome
from qdr_desktop.rules.sr2d6.codes import LEVELS, Harm, Level
from qdr_desktop.rules.sr2d6.labels import ROLE_NAMES, boxes_filled
from qdr_desktop.rules.sr2d6.modifiers import Check
from qdr_desktop.rules.sr2d6.working import check_working

_WOUNDS = {
    "L": N_("Light wound"),
    "M": N_("Moderate wound"),
    "S": N_("Serious wound"),
    "D": N_("Deadly wound"),
}
_STUNS = {"L": N_("Light Stun"), "M": N_("Moderate Stun"), "S": N_("Serious Stun"), "D": N_("Deadly Stun")}
_DRAINS = {
    "L": N_("Light drain"),
    "M": N_("Moderate drain"),
    "S": N_("Serious drain"),
    "D": N_("Deadly drain"),
}
_DECIDED = {
    "test": N_("Rule of {rule} decided the test"),
    "attack": N_("Rule of {rule} decided the attack"),
    "casting": N_("Rule of {rule} decided the casting"),
    "resistance": N_("Rule of {rule} decided the resistance"),
    "drain": N_("Rule of {rule} decided the drain"),
}
_UNNAMED = {"skill": N_("Skill"), "attack": N_("Attack"), "spell": N_("Spell")}


def action_name(action: Action) -> str:
    if action.kind == "resist" and action.harm:
        return _("Resist {code}").format(code=action.harm.code)
    if action.kind == "drain" and action.drain:
        return _("Drain {code}").format(code=_bare_code(action.drain.harm))
    name = translated_name(action.name) if action.kind == "skill" else action.name
    return name or _(_UNNAMED[action.kind])


def caption(roller: str, action: Action, target: str) -> str:
    """'Kai · Heavy pistol at Ganger'."""
    what = action_name(action)
    if target:
        what = (_("{spell} on {target}") if action.heals else _("{attack} at {target}")).format(
            spell=what, attack=what, target=target
        )
    return f"{roller} · {what}" if roller else what


def _bare_code(harm: Harm) -> str:
    return f"{harm.power}{harm.level}"


def drain_label(harm: Harm) -> str:
    """Writes a drain code with the word "drain", or it would read like a weapon's damage."""
    text = _("drain {code} Stun") if harm.stun else _("drain {code} Physical")
    return text.format(code=_bare_code(harm))


def _healing_label(action: Action) -> str:
    if not (n := action.healed(action.heals)):
        return _("nothing to heal")
    return ngettext("heals {n} box at most", "heals {n} boxes at most", n).format(n=n)


def action_title(action: Action) -> str:
    """'Manabolt · 6S · drain 3S Stun'."""
    parts = [action_name(action)]
    if action.has_target:
        parts.append(action.harm.code if action.harm else _healing_label(action))
    if n := len(action.area):
        parts.append(ngettext("{n} target", "{n} targets", n).format(n=n))
    if action.kind == "spell" and action.drain:
        parts.append(drain_label(action.drain.harm))
    return " · ".join(parts)


def _successes(count: int) -> str:
    """Writes a number of successes for the start of a sentence."""
    return ngettext("{n} success", "{n} successes", count).format(n=count) if count else _("No successes")


def _deciding_rule(check: Check, faces: Faces) -> int | None:
    """2 or 12, but only where that rule changed the result."""
    on_dice = sum(faces)
    return on_dice if check.successes(on_dice) != max(0, on_dice + check.modifier) else None


def _test_line(check: Check, faces: Faces, roller: str) -> str:
    count, rule = check.successes(sum(faces)), _deciding_rule(check, faces)
    line = (
        _("{sum} = {total} → {successes}, by the Rule of {rule}") if rule else "{sum} = {total} → {successes}"
    )
    return line.format(
        sum=check_working(check, "[{} + {}]".format(*faces), roller),
        total=number(sum(faces) + check.modifier),
        successes=_successes(count) if count else _("no successes"),
        rule=rule,
    )


def _staging_line(cause: str, harm: Harm, level: Level | None) -> str:
    line = _("{cause}: {code} stages to {level}") if level else _("{cause}: {code} stages to nothing")
    return line.format(cause=cause, code=harm.code, level=level)


class _Verdict(NamedTuple):
    headline: str
    detail: str = ""
    tone: Tone = "plain"
    working: str = ""


def _suffered(level: Level | None) -> Tone:
    if not level:
        return "good"
    return "bad" if level == "D" else "warning"


def _wound_verdict(outcome: Outcome, harm: Harm) -> _Verdict:
    effort, resisted, level = outcome.successes, outcome.resisted, outcome.level
    if not effort:
        return _Verdict(_("Miss"), _("The attack has no successes, so it does no damage"))
    tone = _suffered(level) if outcome.action.kind == "resist" else "good" if level else "plain"
    net = _("Net {effort} − {resisted} = {net}").format(
        effort=effort, resisted=resisted, net=signed(effort - resisted)
    )
    working = _staging_line(net, harm, level)
    if not level:
        detail = ngettext("{n} success against {resisted}", "{n} successes against {resisted}", effort)
        return _Verdict(_("No damage"), detail.format(n=effort, resisted=resisted), tone, working)
    detail = ngettext(
        "{n} success against {resisted}: {boxes}", "{n} successes against {resisted}: {boxes}", effort
    ).format(n=effort, resisted=resisted, boxes=boxes_filled(level, stun=harm.stun))
    return _Verdict(_((_STUNS if harm.stun else _WOUNDS)[level]), detail, tone, working)


def _roll_call(names: list[str]) -> str:
    """Lists names, and says those that differ only in a number once: 'Kai, Guard 1, 2, 4'."""
    parts, last_stem = [], ""
    for name in names:
        stem, _space, numeral = name.rpartition(" ")
        stem = stem if numeral.isdigit() else ""
        parts.append(numeral if stem and stem == last_stem else name)
        last_stem = stem
    return ", ".join(parts)


def _area_verdict(outcome: Outcome, harm: Harm) -> _Verdict:
    """The targets are named by their wounds, the worst first."""
    names = [each.name for each in outcome.action.area]
    singles = list(zip(names, outcome.singles, strict=True))
    groups = []
    for level in (*reversed(LEVELS), None):
        if alike := [name for name, each in singles if each.level == level]:
            wound = _((_STUNS if harm.stun else _WOUNDS)[level]) if level else _("No damage")
            groups.append(_("{wound}: {names}").format(wound=wound, names=_roll_call(alike)))
    n = sum(1 for _name, each in singles if each.level)
    headline = ngettext("{n} of {all} wounded", "{n} of {all} wounded", n).format(n=n, all=len(singles))
    working = (f"{name} · {_wound_verdict(each, harm).working}" for name, each in singles)
    return _Verdict(headline, ". ".join(groups), "good" if n else "plain", "\n".join(working))


def _healing_verdict(outcome: Outcome) -> _Verdict:
    effort, force, n = outcome.successes, outcome.action.heals, outcome.healed
    cast = ngettext("{n} success at Force {force}", "{n} successes at Force {force}", effort)
    cast = cast.format(n=effort, force=force)
    if not n:
        detail = _("{successes}, but the target has no Physical damage that can be healed")
        return _Verdict(_("Nothing to heal"), detail.format(successes=cast))
    if n == outcome.action.healable:
        cast = _("{successes}: no Physical damage is left").format(successes=cast)
    return _Verdict(ngettext("Heals {n} box", "Heals {n} boxes", n).format(n=n), cast, "good")


def _effort_verdict(outcome: Outcome) -> _Verdict:
    action, effort = outcome.action, outcome.successes
    if action.kind == "spell" and not effort:
        return _Verdict(_("Spell fails"), _("The casting has no successes"))
    if action.harm:
        return _area_verdict(outcome, action.harm) if action.area else _wound_verdict(outcome, action.harm)
    if action.heals:
        return _healing_verdict(outcome)
    return _Verdict(_successes(effort), tone="good" if effort else "plain")


def _drain_verdict(outcome: Outcome, harm: Harm) -> _Verdict:
    level = outcome.drain_level
    working = _staging_line(_successes(outcome.drain_resisted), harm, level)
    if not level:
        return _Verdict(_("No drain"), "", "good", working)
    return _Verdict(_(_DRAINS[level]), boxes_filled(level, stun=harm.stun), _suffered(level), working)


def _verdict(outcome: Outcome) -> _Verdict:
    action = outcome.action
    if not action.drain:
        return _effort_verdict(outcome)
    drain = _drain_verdict(outcome, action.drain.harm)
    if action.kind == "drain":
        return drain
    spell = _effort_verdict(outcome)
    cost = _("Drain: {boxes}").format(boxes=drain.detail) if drain.detail else ""
    return _Verdict(
        f"{spell.headline} · {drain.headline}",
        ". ".join(filter(None, [spell.detail, cost])),
        drain.tone if outcome.drain_level else spell.tone,
        "\n".join(filter(None, [spell.working, _("Drain, {staging}").format(staging=drain.working)])),
    )


class _Rolled(NamedTuple):
    check: Check
    faces: Faces
    roller: str  # named only among the targets of an area spell


def _rolled(outcome: Outcome, hide_roller: bool, hidden_targets: Collection[int]) -> list[_Rolled]:
    """The tests that are not hidden, in the order of their dice."""
    names = [each.name for each in outcome.action.area] or [""]
    own = (
        [] if hide_roller else [_Rolled(*each, "") for each in outcome.rolls if each[0].role != "resistance"]
    )
    resistances = [
        _Rolled(check, faces, names[place])
        for place, single in enumerate(outcome.singles)
        for check, faces in single.rolls
        if check.role == "resistance" and place not in hidden_targets
    ]
    effort = [each for each in own if each.check.role != "drain"]
    return [*effort, *resistances, *own[len(effort) :]]


def report(outcome: Outcome, *, hide_roller: bool = False, hidden_targets: Collection[int] = ()) -> Report:
    """The dice and the working of whoever is hidden are left out. Targets go by their place, from 0."""
    verdict, rolls = _verdict(outcome), _rolled(outcome, hide_roller, hidden_targets)
    sums = tuple(_test_line(*each) for each in rolls)
    staging = [] if hide_roller else verdict.working.splitlines()
    rules = [
        _(_DECIDED[check.role]).format(rule=rule)
        for check, faces, roller in rolls
        if not roller and (rule := _deciding_rule(check, faces))
    ]
    return Report(
        verdict.headline,
        ". ".join(filter(None, [verdict.detail, *rules])),
        (*sums, *staging),
        tuple(
            plain_row((roller or _(ROLE_NAMES[check.role])) if len(outcome.rolls) > 1 else "", faces)
            for check, faces, roller in rolls
        ),
        verdict.tone,
        for_chat=sums,
    )
