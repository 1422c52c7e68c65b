"""Each kind of roll is declared once below Qt: as `KIND`, in a module here that is named after it."""

import importlib
import importlib.util
from functools import cache
from typing import Any, ClassVar, Generic, Literal

import msgspec
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.report import Report
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.held import Held
from qdr_desktop.storage.library.links import Copy, Links
from qdr_desktop.storage.log.roll import R, Roll, S

Document = dict[str, Any]  # a state as JSON has it
# Who, beside the roller, gets to see a roll: a player at the GM's screen, or the chat in its two settings.
Viewer = Literal["player_view", "chat", "chat_without_opposition"]


class Kind(Generic[S, R]):
    """A subclass gives the name, the two types and `report`. The rest is optional."""

    name: ClassVar[str]
    state_type: ClassVar[Any]
    outcome_type: ClassVar[Any]
    is_document: ClassVar[bool] = False  # worked on for long, so its unsaved changes are kept as a draft
    is_secret: ClassVar[bool] = False  # the player view hides its presets' names, and masks its rolls
    masked_name: ClassVar[str] = N_("Hidden")  # what the player view calls such a roll
    passing_fields: ClassVar[tuple[str, ...]] = ()  # such as a selection: changing them is no change to save

    @property
    def held_type(self) -> Any:
        return Held[self.state_type]  # type: ignore[name-defined]

    def report(self, roll: Roll[S, R]) -> Report:
        raise NotImplementedError

    def caption(self, roll: Roll[S, R]) -> str:
        """Who rolled what, as the log names it."""
        return " · ".join(name for name in (roll.group_name, roll.preset_name) if name) or _("Roll")

    def view(self, roll: Roll[S, R], viewer: Viewer) -> Report | None:
        """Returns as much of the `report` as this viewer may see, or None if the roll is kept from them."""
        return self.report(roll)

    def resolved(self, state: S, contents: Contents) -> S:
        """Returns the state with whatever it derives from its group's character."""
        return state

    def summary(self, state: S, contents: Contents) -> str:
        """A few characters to stand beside a preset's name."""
        return ""

    def fault(self, state: S, contents: Contents) -> str:
        """Why a preset should be marked as broken, or empty."""
        return ""

    def listing(self, state: S) -> dict[str, object]:
        """What `qdr presets` tells beside the name."""
        return {}

    def pictures(self, state: S) -> set[str]:
        """The keys of the stored pictures that it shows, which travel with it."""
        return set()

    def to_file(self, state: S, links: Links) -> Document:
        """Returns the state as an export holds it: with every key of format 1, and names in place of ids."""
        document: Document = msgspec.to_builtins(state)
        return document

    def from_file(self, document: Document, links: Links) -> Document:
        """The reverse of `to_file`. It also upgrades what format 1 stored. `document` is not yet checked."""
        return document

    def copies(self, document: Document) -> set[Copy]:
        """Names the characters and presets of which a file's `document`, not yet checked, carries a copy."""
        return set()

    def from_old_log(self, document: Document, caption: str) -> Document:
        """Completes a log entry of format 1 with whatever only its caption tells."""
        return document

    def read_document(self, document: object, links: Links) -> S:
        try:
            plain = msgspec.convert(document, Document)
            state: S = msgspec.convert(self.from_file(plain, links), self.state_type, str_keys=True)
        except msgspec.ValidationError as error:
            raise InputError(_("It holds a wrong value. {cause}.").format(cause=str(error)[:300])) from None
        return state

    def with_passing_fields(self, state: Any, of: S) -> S:
        alike: S = replace(state, **{name: getattr(of, name) for name in self.passing_fields})
        return alike


@cache
def kind_named(name: str) -> Kind[Any, Any]:
    """Imported at its first use, so a tab that is never opened costs the start nothing."""
    module = f"{__name__}.kind_{name}"
    if not (name.isascii() and name.replace("_", "").isalnum() and importlib.util.find_spec(module)):
        raise InputError(_("{kind} is not a kind of roll that this version knows.").format(kind=quoted(name)))
    kind: Kind[Any, Any] = importlib.import_module(module).KIND
    return kind
