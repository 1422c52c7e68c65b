"""Games whose rolls end in a named grade. The rules are from memory of the games.

Savage Worlds is by Shane Lacy Hensley (Pinnacle), and Call of Cthulhu by Sandy Petersen (Chaosium).
"""

from typing import Literal

from qdr_desktop.i18n import N_, _, ngettext, pgettext

Game = Literal["savage", "coc", "vampire"]
FUMBLE, FAILURE, SUCCESS, HARD, EXTREME, CRITICAL = range(-1, 5)
_RAISE = 4
_CTHULHU = {
    FUMBLE: N_("Fumble"),
    FAILURE: N_("Failure"),
    SUCCESS: N_("Regular success"),
    HARD: N_("Hard success"),
    EXTREME: N_("Extreme success"),
    CRITICAL: N_("Critical success"),
}


def savage_grade(total: int, target: int) -> int:
    """Grades a total: 0 is a failure, 1 a success, and each raise one more."""
    return FAILURE if total < target else SUCCESS + (total - target) // _RAISE


def cthulhu_success(roll: int, skill: int) -> int:
    """The grade of a roll that is neither a critical success nor a fumble."""
    for grade, most in ((EXTREME, skill // 5), (HARD, skill // 2), (SUCCESS, skill)):
        if roll <= most:
            return grade
    return FAILURE


def cthulhu_grade(roll: int, skill: int) -> int:
    if roll == 1:
        return CRITICAL
    if roll >= (96 if skill < 50 else 100):
        return FUMBLE
    return cthulhu_success(roll, skill)


def grade_name(game: Game, grade: int) -> str:
    if game == "vampire":
        return ngettext("{n} success", "{n} successes", grade).format(n=grade)
    if game == "coc":
        return _(_CTHULHU[grade])
    if grade > SUCCESS:
        raises = grade - SUCCESS
        return ngettext("Success with {n} raise", "Success with {n} raises", raises).format(n=raises)
    return {FUMBLE: _("Critical failure"), FAILURE: _("Failure"), SUCCESS: _("Success")}[grade]


def chart_names(game: Game) -> list[str]:
    """Short names for the grades from a fumble up, the last one standing for all better ones too."""
    if game == "savage":
        return [_("Two 1s"), _("Failure"), _("Success"), _("1 raise"), _("2+ raises")]
    if game == "coc":
        return [
            pgettext("grade of success", "Fumble"),
            pgettext("grade of success", "Failure"),
            pgettext("grade of success", "Regular"),
            pgettext("grade of success", "Hard"),
            pgettext("grade of success", "Extreme"),
            pgettext("grade of success", "Critical"),
        ]
    return []
