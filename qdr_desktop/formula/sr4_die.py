"""An SR4 test's die, which may be any formula."""

import re
from collections.abc import Mapping

from qdr_desktop.errors import InputError
from qdr_desktop.rules.die import PlainDie
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.pools.setup import Setup, Sr4Test


def sr4_setup(test: Sr4Test, standing: Standing, variables: Mapping[str, int] | None = None) -> Setup:
    if plain := re.fullmatch(r"1?d([1-9][0-9]{0,8})", test.die):
        return Setup(test, standing, PlainDie(int(plain[1])))
    from qdr_desktop.formula.language import read  # the usual die does without it, and so does the start

    try:
        return Setup(test, standing, read(test.die, variables).term.as_die())
    except InputError as error:
        raise InputError(str(error), "die") from None
