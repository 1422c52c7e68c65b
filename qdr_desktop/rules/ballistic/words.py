"""A shot, an estimate and a plan in words: for the GM, and for a player who must not learn the distance."""

from qdr_desktop.i18n import _
from qdr_desktop.phrases import about_metres, metres, number, percent, sentences, signed, term
from qdr_desktop.rules.ballistic.aiming import Aiming
from qdr_desktop.rules.ballistic.best_aim import BestAim
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.ballistic.shot import Luck, Shot, lateral_cap
from qdr_desktop.rules.ballistic.spotting import Estimate, call
from qdr_desktop.rules.report import DiceRow, Report, Throw


def _luck(luck: Luck) -> str:
    return f"[{'»'.join(map(str, luck.good))} − {'»'.join(map(str, luck.bad))}]"


def _row(label: str, luck: Luck) -> DiceRow:
    throws = (Throw(face, extra=index > 0) for die in luck for index, face in enumerate(die))
    return DiceRow(label, tuple(throws), pips=False)


def side_of(shot: Shot) -> str:
    return f"{metres(abs(shot.local.x))} {'left' if shot.local.x < 0 else 'right'}"


def landing(shot: Shot) -> str:
    behind = f": out of reach, {metres(-shot.local.y)} behind the shooter" if shot.out_of_reach else ""
    return f"{metres(shot.short)} short of the aim, {side_of(shot)}{behind}"


def working(shot: Shot) -> tuple[str, ...]:
    scenario, sideways = shot.scenario, shot.lateral_roll
    d, cap, spread = value_of(scenario.aim), lateral_cap(scenario), abs(sideways.value)
    ds = f"DS = {number(shot.ds)}, as typed"
    if shot.manipulation:
        difficulty = f" {term(scenario.difficulty)}" if scenario.difficulty else ""
        ds = f"DS = {number(scenario.level)}{difficulty} + {_luck(shot.manipulation)} = {number(shot.ds)}"
    stopped = f", stopped at {metres(shot.short)}" if shot.short < measure(shot.eb) else ""
    value = f"{number(min(shot.eb, cap))} {term(-scenario.lb)}"
    lateral = f"Measure({value}) + {spread}" if scenario.lateral_in_metres else f"Measure({value} + {spread})"
    return (
        f"D = Value({metres(scenario.aim)}) = {number(d)}",
        ds,
        f"Eb = 2×{number(d)} {term(-scenario.pb)} {term(-shot.ds)} = {number(shot.eb)}",
        f"Short: Measure({number(shot.eb)}) = {metres(measure(shot.eb))}{stopped}",
        f"Lateral roll {_luck(sideways)} = {signed(sideways.value)}",
        f"Cap on Eb: {number(cap)}, {'applied' if shot.eb > cap else 'not reached'}",
        f"Side: {lateral} = {side_of(shot)}",
    )


def report(shot: Shot) -> Report:
    headline = (
        "Hit" if shot.hit else "Out of reach" if shot.out_of_reach else f"Miss by {about_metres(shot.miss)}"
    )
    where = f"{about_metres(shot.miss)} from the target" if shot.hit else call(shot).words
    detail = f"{where}. {landing(shot)}"
    rows = [_row("DS", shot.manipulation)] if shot.manipulation else []
    rows.append(_row("Side", shot.lateral_roll))
    return Report(headline, detail, working(shot), tuple(rows), "good" if shot.hit else "plain")


def player_report(shot: Shot) -> Report:
    return Report(call(shot).words, tone="good" if shot.hit else "plain")


def player_estimate(estimate: Estimate) -> Report:
    return Report(f"About {metres(estimate.spoken)}")


def estimate_report(estimate: Estimate) -> Report:
    direction = "under" if estimate.direction.side < 0 else "over"
    value, level = value_of(estimate.true_distance), estimate.ds - estimate.perception.value
    steps = (
        f"DS = {number(level)} + {_luck(estimate.perception)} = {number(estimate.ds)}",
        f"Off by Measure({number(value)} − 7 {term(-estimate.ds)}), at most half: {metres(estimate.error)}",
        f"{_luck(estimate.direction)} says {direction}: {metres(estimate.distance)}",
    )
    rows = (_row("DS", estimate.perception), _row("Side", estimate.direction))
    detail = f"The truth is {metres(estimate.true_distance)}"
    return Report(player_estimate(estimate).headline, detail, steps, rows)


def advice(scenario: Scenario, chance: float, aiming: Aiming) -> str:
    """'Aim 3 m behind the target: 84 % instead of 72 %'."""
    if not aiming.best_chance:
        return "Unreachable: no aim can hit this target."
    if aiming.best_chance <= chance + 1e-12:
        return f"No aim is better than this one: {percent(chance)}."
    gap = round(aiming.best_aim - scenario.target, 2)
    place = f"{metres(abs(gap))} {'behind' if gap > 0 else 'before'} the target" if gap else "at the target"
    return f"Aim {place}: {percent(aiming.best_chance)} instead of {percent(chance)}."


def reach_warning(scenario: Scenario) -> str:
    return (
        f"Beyond the average reach of {metres(scenario.reach)}." if scenario.target > scenario.reach else ""
    )


def aim_of(distance: float, bearing: float) -> str:
    return _("{distance}, {bearing}°").format(distance=metres(distance), bearing=number(round(bearing, 1)))


def score(value: float) -> str:
    return number(round(value, 2))


def scene_advice(present_score: float, best: BestAim) -> str:
    if best.score <= 0:
        text = _("No aim is expected to catch more enemies than friends.")
    elif best.score <= present_score + 1e-9:
        text = _("No aim is better than this one.")
    else:
        text = _("Aim at {aim}: score {best} instead of {present}.").format(
            aim=aim_of(best.distance, best.bearing), best=score(best.score), present=score(present_score)
        )
    return sentences(text, "" if best.proven else _("The scene is too crowded to try every aim."))
