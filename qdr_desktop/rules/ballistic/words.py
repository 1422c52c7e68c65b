"""A shot and an estimate in words: for the GM, and for a player who must not learn the distance."""

from qdr_desktop.i18n import N_, _, ngettext, pgettext
from qdr_desktop.phrases import about_metres, listed, metres, number, sentences, signed, term
from qdr_desktop.rules.ballistic.engagement import Engagement, Landing
from qdr_desktop.rules.ballistic.scale import measure, value_of
from qdr_desktop.rules.ballistic.shot import Luck, Shot, lateral_cap
from qdr_desktop.rules.ballistic.spotting import Call, Estimate, call, spoken
from qdr_desktop.rules.report import DiceRow, Report, Throw, Tone
from qdr_desktop.rules.scene.words import consequence

_ALONG = {
    -2: N_("It fell well short"),
    -1: N_("It fell a little short"),
    1: N_("It flew a little too far"),
    2: N_("It flew much too far"),
}
_ACROSS = {
    -2: N_("It fell well to the left"),
    -1: N_("It fell to the left"),
    1: N_("It fell to the right"),
    2: N_("It fell well to the right"),
}
_AND_ACROSS = {
    -2: N_("{depth}, and well to the left"),
    -1: N_("{depth}, and to the left"),
    1: N_("{depth}, and to the right"),
    2: N_("{depth}, and well to the right"),
}
# A call tells what the shot did, and a correction what to do, so that neither passes for the other.
CORRECTIONS_ALONG = {
    2: N_("Aim much farther"),
    1: N_("Aim farther"),
    -1: N_("Aim nearer"),
    -2: N_("Aim much nearer"),
}
CORRECTIONS_ACROSS = {
    -2: N_("Aim much further left"),
    -1: N_("Aim further left"),
    1: N_("Aim further right"),
    2: N_("Aim much further right"),
}
BEHIND = {0: N_("Aim at it"), 1: N_("Aim a little behind it"), 2: N_("Aim well behind it")}


def _luck(luck: Luck) -> str:
    return f"[{'»'.join(map(str, luck.good))} − {'»'.join(map(str, luck.bad))}]"


def _row(label: str, luck: Luck) -> DiceRow:
    throws = (Throw(face, extra=index > 0) for die in luck for index, face in enumerate(die))
    return DiceRow(label, tuple(throws), pips=False)


def to_the_side(x: float) -> str:
    return (_("{distance} left") if x < 0 else _("{distance} right")).format(distance=metres(abs(x)))


def side_of(shot: Shot) -> str:
    return to_the_side(shot.local.x)


def landing(shot: Shot) -> str:
    """The words of the command, which are stable."""
    text = _("{short} short of the aim, {side}")
    if shot.is_behind_shooter:
        text = _("{short} short of the aim, {side}: out of reach, {behind} behind the shooter")
    return text.format(short=metres(shot.short), side=side_of(shot), behind=metres(-shot.local.y))


def _explained_working(shot: Shot) -> list[str]:
    """The command's steps, with the book's symbols named where they first stand."""
    distance, success, error, *rest = working(shot)
    return [
        _place_of(shot),
        _("The distance as a Value: {step}").format(step=distance),
        _("Degrees of success: {step}").format(step=success),
        _("Error in range: {step}").format(step=error),
        *rest,
    ]


def _place_of(shot: Shot) -> str:
    text = _("{short} short of the aim, {side}")
    if shot.is_behind_shooter:
        text = _("{short} short of the aim, {side}: {behind} behind the shooter")
    return text.format(short=metres(shot.short), side=side_of(shot), behind=metres(-shot.local.y))


def _ds(level: int, difficulty: int, luck: Luck, ds: int) -> str:
    added = f" {term(difficulty)}" if difficulty else ""
    return _("DS = {sum} = {ds}").format(sum=f"{number(level)}{added} + {_luck(luck)}", ds=number(ds))


def working(shot: Shot) -> tuple[str, ...]:
    scenario, sideways = shot.scenario, shot.lateral_roll
    d, cap, eb = number(value_of(scenario.aim)), lateral_cap(scenario), number(shot.eb)
    ds = _("DS = {ds}, as typed").format(ds=number(shot.ds))
    if shot.manipulation:
        ds = _ds(scenario.level, scenario.difficulty, shot.manipulation, shot.ds)
    short = _("Short: Measure({eb}) = {distance}")
    if shot.short < measure(shot.eb):
        short = _("Short: Measure({eb}) = {distance}, stopped at {stopped}")
    capped = _("Cap on Eb: {cap}, applied") if shot.eb > cap else _("Cap on Eb: {cap}, not reached")
    side = _("Side: Measure({value} + {roll}) = {side}")
    if scenario.lateral_in_metres:
        side = _("Side: Measure({value}) + {roll} = {side}")
    value = f"{number(min(shot.eb, cap))} {term(-scenario.lb)}"
    return (
        _("D = Value({aim}) = {d}").format(aim=metres(scenario.aim), d=d),
        ds,
        _("Eb = {sum} = {eb}").format(sum=f"2×{d} {term(-scenario.pb)} {term(-shot.ds)}", eb=eb),
        short.format(eb=eb, distance=metres(measure(shot.eb)), stopped=metres(shot.short)),
        _("Lateral roll {dice} = {roll}").format(dice=_luck(sideways), roll=signed(sideways.value)),
        capped.format(cap=number(cap)),
        side.format(value=value, roll=abs(sideways.value), side=side_of(shot)),
    )


def call_words(heard: Call) -> str:
    if heard.along and heard.across:
        return _(_AND_ACROSS[heard.across]).format(depth=_(_ALONG[heard.along]))
    if heard.along or heard.across:
        return _(_ALONG[heard.along] if heard.along else _ACROSS[heard.across])
    return _("Close, but to no effect")


def _who_is_hit(landed: Landing) -> str:
    enemies, friends = len(landed.blast.caught("enemy")), len(landed.blast.caught("friend"))
    if enemies and friends:
        return ngettext("Hit, and {n} friend too", "Hit, and {n} friends too", friends).format(n=friends)
    if friends:
        return ngettext("{n} friend hit", "{n} friends hit", friends).format(n=friends)
    if enemies and landed.enemies > 1:
        return ngettext("{n} enemy hit", "{n} enemies hit", enemies).format(n=enemies)
    return pgettext("a shot's result", "Hit") if enemies else ""


def _why_nobody_is_hit(landed: Landing) -> str:
    if not landed.blast.radius:
        return _("A dud")
    if any(effect.fate == "sheltered" and effect.side == "enemy" for effect in landed.blast.effects):
        return _("Stopped by a wall")
    if landed.shot.is_behind_shooter:
        scenario = landed.shot.scenario
        return _("Out of reach") if scenario.target > scenario.reach else _("It lands behind the shooter")
    if landed.enemies == 1:
        return _("Miss by {distance}").format(distance=about_metres(round(landed.shot.miss, 1)))
    return _("Nobody hit")


def _tone(landed: Landing) -> Tone:
    return "bad" if landed.blast.caught("friend") else "good" if landed.hit else "plain"


def report(landed: Landing) -> Report:
    shot = landed.shot
    rows = [_row(pgettext("the roll for how far", "Range"), shot.manipulation)] if shot.manipulation else []
    rows.append(_row(pgettext("left or right", "Side"), shot.lateral_roll))
    headline, detail = _who_is_hit(landed) or _why_nobody_is_hit(landed), consequence(landed.blast)
    if landed.enemies and not landed.hit:
        detail = sentences(_("{call}.").format(call=call_words(call(shot))), detail)
    typed = () if shot.manipulation else (_("The DS was typed in, not rolled by the program."),)
    return Report(
        headline, detail, tuple(_explained_working(shot)), tuple(rows), _tone(landed), for_chat=typed
    )


def player_report(landed: Landing) -> Report:
    """No distance and no damage, from which a distance would follow."""
    names = [effect.name for effect in landed.blast.caught()]
    caught = _("Caught: {names}.").format(names=listed(names, 8)) if names else ""
    headline = _who_is_hit(landed) if landed.hit else call_words(call(landed.shot))
    return Report(
        headline, sentences("" if landed.blast.radius else _("It is a dud."), caught), tone=_tone(landed)
    )


def player_advice(engagement: Engagement) -> str:
    """The source's advice. It follows from the belief alone, and so gives nothing away."""
    reach = _("You can reach about {reach}.").format(reach=metres(spoken(engagement.reach)))
    if (belief := engagement.belief) is None:
        return sentences(reach, _("Estimate where the target is, then fire."))
    if belief > engagement.reach:
        text = _("You think it is about {distance} away: probably out of reach.")
    elif belief > engagement.near_range:
        text = _("You think it is about {distance} away. That is far: aim a little behind it.")
    else:
        text = _("You think it is about {distance} away. That is near: aim at it.")
    return sentences(reach, text.format(distance=metres(spoken(belief))))


def player_estimate(estimate: Estimate) -> Report:
    return Report(_("About {distance}").format(distance=metres(estimate.distance)))


def estimate_report(estimate: Estimate) -> Report:
    value, ds = number(value_of(estimate.true_distance)), term(-estimate.ds)
    depth = (
        _("{dice} says under: {distance}") if estimate.depth.side < 0 else _("{dice} says over: {distance}")
    )
    aside = to_the_side(estimate.side.side * estimate.side_error)
    steps = [
        _ds(estimate.ds - estimate.perception.value, 0, estimate.perception, estimate.ds),
        _("Off by Measure({sum}), at most half: {error}").format(
            sum=f"{value} − 7 {ds}", error=metres(estimate.error)
        ),
        depth.format(dice=_luck(estimate.depth), distance=metres(estimate.believed_distance)),
        _("Aside by Measure({sum}), at most a quarter: {error}").format(
            sum=f"{value} − 12 {ds}", error=metres(estimate.side_error)
        ),
        _("{dice} says {side}").format(dice=_luck(estimate.side), side=aside),
    ]
    if estimate.illusion:
        text = _("With an illusion of {bias} %, it looks like {distance}")
        steps.insert(0, text.format(bias=signed(estimate.illusion), distance=metres(estimate.apparent)))
    rows = (
        _row(_("Perception"), estimate.perception),
        _row(_("Distance"), estimate.depth),
        _row(pgettext("left or right", "Side"), estimate.side),
    )
    detail = _("The truth is {distance}. The belief lies {side} of it.").format(
        distance=metres(estimate.true_distance), side=aside
    )
    return Report(player_estimate(estimate).headline, detail, tuple(steps), rows)
