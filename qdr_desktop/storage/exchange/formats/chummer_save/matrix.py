"""The commlink, and the programs or complex forms."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from qdr_desktop.i18n import _
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.matrix_gear import DEVICE_TITLES, MAX_PROGRAMS, MatrixGear, Program
from qdr_desktop.storage.exchange.formats.chummer_save.improvements import Improvements
from qdr_desktop.storage.exchange.formats.chummer_save.tree import (
    is_set,
    items,
    key,
    number,
    text,
    within_limits,
)

_AUTOSOFT = "autosoft"  # a drone's skill, which its owner cannot use


def _figures(commlink: Element, holder: Element) -> dict[str, int]:
    """Reads a commlink's ratings, each the highest among its parts. In armor, those lie beside it."""
    parts = list(commlink.iter("gear"))
    if holder.tag == "armor":
        parts += [each for each in holder.iter("gear") if key(each, "category") != "commlink"]
    return {name: max(number(part, name) for part in parts) for name in DEVICE_TITLES}


def _commlink(root: Element) -> dict[str, int]:
    """Returns the figures of the active one, or else of the best."""
    found = [
        (is_set(gear, "active"), _figures(gear, holder))
        for holder in root.iter()
        for gear in (*holder.iterfind("gears/gear"), *holder.iterfind("children/gear"))
        if key(gear, "category") == "commlink"
    ]
    return max(found, key=lambda each: (each[0], sum(each[1].values())), default=(False, {}))[1]


def _best_of_each(listed: Iterable[Element]) -> tuple[Program, ...]:
    best: dict[str, Program] = {}
    for element in listed:
        program = Program(text(element, "name"), **within_limits(Program, rating=number(element, "rating")))
        name = name_key(program.name)
        if name and name != _AUTOSOFT and (name not in best or program.rating > best[name].rating):
            best[name] = program
    return tuple(best.values())[:MAX_PROGRAMS]


def read_matrix(root: Element, improvements: Improvements, notes: list[str]) -> MatrixGear:
    """A technomancer's complex forms take the place of programs."""
    programs = _best_of_each(gear for gear in root.iter("gear") if key(gear, "category") == "matrix programs")
    if is_set(root, "resenabled"):
        if programs:
            notes.append(_("A technomancer uses complex forms, so the commlink's programs are not counted."))
        programs = _best_of_each(items(root, "techprograms/techprogram"))
    filter_bonus = improvements.bonus("LivingPersonaBiofeedback")
    return MatrixGear(
        programs=programs, **within_limits(MatrixGear, filter_bonus=filter_bonus, **_commlink(root))
    )
