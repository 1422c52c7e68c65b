"""The modifiers that are worked out beforehand and written on the sheet."""

from typing import NamedTuple

from qdr_desktop.phrases import signed, term


class Worked(NamedTuple):
    value: int
    steps: str

    @property
    def working(self) -> str:
        return f"{self.steps} = {signed(self.value)}"


def _half_up(value: int) -> int:
    return (value + 1) // 2


def attribute_modifier(attribute: int) -> Worked:
    return Worked((attribute - 4) // 2, f"({attribute} − 4) ÷ 2, rounded down")


def skill_modifier(skill: int, attribute: int, attribute_name: str = "attribute") -> Worked:
    """Also the drain resistance modifier, from Spellcasting and Willpower."""
    half, linked = _half_up(skill), attribute_modifier(attribute).value
    return Worked(half + linked - 7, f"{half} (half of skill {skill}) {term(linked)} ({attribute_name}) − 7")


def resistance_modifier(body: int, armor: int) -> Worked:
    halves = _half_up(body), _half_up(armor)
    return Worked(
        sum(halves) - 7, f"{halves[0]} (half of Body {body}) + {halves[1]} (half of armor {armor}) − 7"
    )
