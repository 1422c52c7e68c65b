"""Every function by its name. Importing a module is what registers those in it."""

from qdr_desktop.formula import choices
from qdr_desktop.formula.functions import arithmetic, exploding, games, successes, sums
from qdr_desktop.formula.functions.base import FUNCTIONS

__all__ = ["FUNCTIONS", "arithmetic", "choices", "exploding", "games", "successes", "sums"]
