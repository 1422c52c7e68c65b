"""Groups and presets on their way into or out of a library: they have names, and no ids."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta, Struct

from qdr_desktop.storage.kinds import Document, kind_named
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.links import Links


class ExportedPreset(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A preset in an export.

    It has either a `state`, in the form of `Kind.to_file`, or the stored text that is `unreadable`.
    """

    name: str
    kind: str
    state: Document | None = None
    unreadable: str | None = None
    favourite: Annotated[int, Meta(ge=1, le=9)] | None = None
    note: str = ""
    chummer_skill: str = ""

    def read_state(self, links: Links) -> Any | None:
        if self.unreadable is not None:
            return None
        return kind_named(self.kind).read_document(self.state, links)


@dataclass
class ExportedGroup:
    """A group in an export. `unreadable` is the stored text of contents that cannot be read."""

    name: str
    contents: Contents
    presets: list[ExportedPreset]
    unreadable: str | None = None


@dataclass
class Export:
    """What one file holds. `remarks` say what was left out of it or is wrong with it.

    One that `opens` is a single preset, which the window shows at once.
    """

    groups: list[ExportedGroup]
    pictures: list[bytes] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    opens: bool = False
