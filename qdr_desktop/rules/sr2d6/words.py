"""A 2D6 result in words, each line with its working."""

from qdr_desktop.phrases import counted, number, signed, term
from qdr_desktop.rules.report import Report, Tone, plain_row
from qdr_desktop.rules.sr2d6.actions import Check, Resolution, Rolled
from qdr_desktop.rules.sr2d6.codes import BOXES, LEVEL_NAMES


def successes(count: int) -> str:
    return counted(count, "success", "successes") if count else "no successes"


def check_working(check: Check) -> str:
    """'2d6 − 4 − 1 (wounds)'."""
    return f"2d6 {term(check.written.value)}" + "".join(f" {term(v)} ({name})" for v, name in check.extras)


def _special_rule(rolled: Rolled) -> str:
    """Named only where it changed the result."""
    on_dice = sum(rolled.faces)
    return f"Rule of {on_dice}" if rolled.successes != max(0, on_dice + rolled.check.modifier) else ""


def _line(rolled: Rolled) -> str:
    check, rule = rolled.check, _special_rule(rolled)
    steps = check_working(check).replace("2d6", "[{} + {}]".format(*rolled.faces), 1)
    result = number(sum(rolled.faces) + check.modifier)
    return f"{check.label}: {steps} = {result} → {successes(rolled.successes)}" + (
        rule and f", by the {rule}"
    )


def _verdict(resolution: Resolution) -> tuple[str, str, Tone]:
    action, level = resolution.action, resolution.level
    effort, resisted = resolution.successes
    if not action.harm:
        return successes(effort).capitalize(), "", "good" if effort else "plain"
    if action.misses(effort):
        return "Miss", "The attack has no successes, so it does no damage", "plain"
    track = "Stun" if action.harm.stun else "Physical"
    boxes = f"{counted(BOXES[level], 'box', 'boxes')} of {track}" if level else ""
    tone: Tone = "good" if not level else "bad" if level == "D" else "warning"
    if action.kind == "drain":
        drain = f"{LEVEL_NAMES[level]} drain" if level else "No drain"
        if resolution.effort is None:
            return drain, boxes, tone
        return (
            successes(effort).capitalize(),
            drain + (boxes and f": {boxes}"),
            tone if effort or level else "plain",
        )
    if action.kind == "attack":
        tone = "good" if level else "plain"
    headline = f"{LEVEL_NAMES[level]} {'Stun' if action.harm.stun else 'wound'}" if level else "No damage"
    return headline, f"{successes(effort).capitalize()} against {resisted}" + (boxes and f": {boxes}"), tone


def report(resolution: Resolution) -> Report:
    action = resolution.action
    headline, detail, tone = _verdict(resolution)
    rolls = [half for half in (resolution.effort, resolution.resistance) if isinstance(half, Rolled)]
    working = [_line(rolled) for rolled in rolls]
    effort, resisted = resolution.successes
    if action.harm and not action.misses(effort):
        net = f"Net {effort} − {resisted} = {signed(action.net(effort, resisted))}"
        cause = successes(resisted).capitalize() if action.kind == "drain" else net
        working.append(f"{cause}: {action.harm.code} stages to {resolution.level or 'nothing'}")
    rules = [f"{_special_rule(r)} decided the {r.check.label.lower()}" for r in rolls if _special_rule(r)]
    rows = tuple(plain_row(rolled.check.label if len(rolls) > 1 else "", rolled.faces) for rolled in rolls)
    return Report(headline, ". ".join(filter(None, [detail, *rules])), tuple(working), rows, tone)
