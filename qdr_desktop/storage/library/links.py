"""The library refers to groups and presets by id. A file, which travels between libraries, uses names."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property

from msgspec import Struct, field

from qdr_desktop.storage.library.contents import Contents

MISSING = -1  # the id of what a file names, but the library does not have


class Copy(Struct, frozen=True, order=True):
    """Names what a file carries a copy of: a group's character, or else one `preset` of that `kind`."""

    group: str
    preset: str = ""
    kind: str = ""


class Names(Struct, frozen=True, dict=True):
    group_ids: Mapping[str, int] = field(default_factory=dict)
    preset_ids: Mapping[tuple[str, str], int] = field(default_factory=dict)  # by group and name

    @cached_property
    def groups(self) -> dict[int, str]:
        return {row_id: name for name, row_id in self.group_ids.items()}

    @cached_property
    def presets(self) -> dict[int, tuple[str, str]]:
        return {row_id: names for names, row_id in self.preset_ids.items()}

    def without(self, copies: Collection[Copy]) -> "Names":
        """A state that is read with these names keeps those copies, as nothing else is found for them."""
        if not copies:
            return self
        groups = {copy.group for copy in copies if not copy.preset}
        presets = {(copy.group, copy.preset) for copy in copies}
        return Names(
            {name: row_id for name, row_id in self.group_ids.items() if name not in groups},
            {names: row_id for names, row_id in self.preset_ids.items() if names not in presets},
        )


class Links(Struct, frozen=True):
    """All that a state may refer to. `contents` are those of its own group."""

    contents: Contents = field(default_factory=Contents)
    names: Names = field(default_factory=Names)
    contents_of: Callable[[int], Contents | None] = lambda _group_id: None  # of any group, for an export
    state: Callable[[int], object] = lambda _preset_id: None  # of any preset, likewise

    def group_id(self, name: str) -> int:
        return self.names.group_ids.get(name, MISSING)

    def preset_id(self, group: str, name: str) -> int:
        return self.names.preset_ids.get((group, name), MISSING)

    def group_name(self, group_id: int) -> str:
        """Returns a group's name, which is empty if it has been deleted."""
        return self.names.groups.get(group_id, "")

    def preset_names(self, preset_id: int) -> tuple[str, str]:
        """Returns the names of a preset's group and of itself; both are empty if it has been deleted."""
        return self.names.presets.get(preset_id, ("", ""))
