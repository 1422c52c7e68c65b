"""The functions of the language. Defining one in a module named here is all that it takes to add it."""

from qdr_desktop.formula.functions import arithmetic, exploding, successes, sums
from qdr_desktop.formula.functions.base import FUNCTIONS

__all__ = ["FUNCTIONS", "arithmetic", "exploding", "successes", "sums"]
