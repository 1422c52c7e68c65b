"""The variables and quick modifiers that a group's formulas share."""

from msgspec import Struct

from qdr_desktop.formula.bag import Modifier, Variable


class DiceBag(Struct, frozen=True, forbid_unknown_fields=True):
    variables: tuple[Variable, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    @property
    def values(self) -> dict[str, int]:
        return {variable.label.casefold(): variable.value for variable in self.variables}
