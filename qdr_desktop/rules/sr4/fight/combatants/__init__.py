"""The kinds of combatant. Each is declared once: as `KIND`, in a module here that is named `kind_…`."""

from __future__ import annotations

import importlib
import pkgutil
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.combatants.base import Combatant


@cache
def kinds() -> dict[str, type[Combatant]]:
    """Returns every kind of combatant, by the name that a `CombatantState` stores."""
    modules = [each.name for each in pkgutil.iter_modules(__path__) if each.name.startswith("kind_")]
    return {
        name.removeprefix("kind_"): importlib.import_module(f"{__name__}.{name}").KIND for name in modules
    }
