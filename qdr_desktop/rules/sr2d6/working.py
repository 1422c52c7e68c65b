"""The sums behind a modifier and a test, written out."""

from qdr_desktop.i18n import _
from qdr_desktop.phrases import signed, term
from qdr_desktop.rules.sr2d6.codes import Harm
from qdr_desktop.rules.sr2d6.labels import ATTRIBUTE_NAMES, ROLE_NAMES, boxes_filled, level_name
from qdr_desktop.rules.sr2d6.modifiers import Check, Modifier, SkillModifier, attribute_modifier, half_up


def attribute_working(score: int) -> str:
    return _("({score} − 4) ÷ 2, rounded down = {modifier}").format(
        score=score, modifier=signed(attribute_modifier(score))
    )


def modifier_steps(written: Modifier) -> str:
    """'2 (half of skill 3) + 0 (Quickness) − 7'."""
    name = _(ATTRIBUTE_NAMES[written.attribute]) if written.attribute else ""
    unnamed = _("attribute {score}").format(score=written.score)
    if isinstance(written, SkillModifier):
        if written.score is None:
            steps = _("{half} (half of skill {skill}) − 7")
            return steps.format(half=half_up(written.skill), skill=written.skill)
        return _("{half} (half of skill {skill}) {linked} ({attribute}) − 7").format(
            half=half_up(written.skill),
            skill=written.skill,
            linked=term(attribute_modifier(written.score)),
            attribute=name or unnamed,
        )
    return _("{half} (half of {attribute}) + {half_armor} (half of armor {armor}) − 7").format(
        half=half_up(written.score),
        attribute=f"{name} {written.score}" if name else unnamed,
        half_armor=half_up(written.armor),
        armor=written.armor,
    )


def modifier_working(written: Modifier) -> str:
    return f"{modifier_steps(written)} = {signed(written.value)}"


def check_steps(check: Check, dice: str = "") -> str:
    """'2d6 − 4 − 1 (wounds)'."""
    power = _("Drain {power}") if check.role == "drain" else _("Power {power}")
    extras = (
        (check.power_modifier, power.format(power=check.power)),
        (check.wounds, _("wounds")),
        (check.situation, _("situation")),
    )
    named = (f"{term(value)} ({name})" for value, name in extras if value)
    return " ".join([dice or _("2d6"), term(check.written.value), *named])


def check_working(check: Check, dice: str = "", roller: str = "") -> str:
    """'Attack: 2d6 − 4 − 1 (wounds)'. Where several make the same test, the `roller` names it."""
    return _("{test}: {steps}").format(
        test=roller or _(ROLE_NAMES[check.role]), steps=check_steps(check, dice)
    )


def harm_meaning(harm: Harm) -> str:
    """'Power 9, Moderate: 3 boxes of Physical before it is resisted.'"""
    return _("Power {power}, {level}: {boxes} before it is resisted.").format(
        power=harm.power, level=level_name(harm.level), boxes=boxes_filled(harm.level, stun=harm.stun)
    )
