"""The variables and quick modifiers that a group's formulas share."""

from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.formula.bag import Modifier, Variable


class DiceBag(Struct, frozen=True, forbid_unknown_fields=True):
    variables: tuple[Variable, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    @property
    def values(self) -> dict[str, int]:
        return {variable.label.casefold(): variable.value for variable in self.variables}

    def renamed(self, old: str, new: str) -> "DiceBag":
        """Returns the bag with the quick modifiers for the variable `old` pointing to `new`."""
        if old == new:
            return self
        modifiers = tuple(
            replace(m, label=new) if m.kind == "variable" and m.label.casefold() == old.casefold() else m
            for m in self.modifiers
        )
        return replace(self, modifiers=modifiers)
