"""The library's rows: groups and presets."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted, sentences
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.contents import Contents

MAX_NAME = 200
FAVOURITES = range(1, 10)
LOOSE = 0  # the id of the unlisted group that holds the character and the variables of no group


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(_("Its settings cannot be read: {cause}.").format(cause=error)) from None


def clean_name(name: str) -> str:
    name = " ".join(name.encode(errors="replace").decode().replace("\0", "").splitlines()).strip()
    if not name:
        raise InputError(_("A name cannot be empty."), "name")
    if len(name) > MAX_NAME:
        message = _("{name} passes the limit of {most} characters in a name.")
        raise InputError(message.format(name=quoted(name), most=MAX_NAME), "name")
    return name


@lru_cache(maxsize=8)  # a tab compares its value with its preset after every keystroke, and a scene is large
def _state_of(kind: str, data: str) -> Any:
    return from_json(data, kind_named(kind).state_type)


class Group(Struct, frozen=True):
    """A group of presets, as it is stored.

    `data` stays text until it is needed, so one that cannot be read harms nothing and is kept.
    """

    id: int
    name: str
    position: float
    data: str

    @property
    def contents(self) -> Contents:
        try:
            contents: Contents = from_json(self.data, Contents)
        except InputError as error:
            message = _("The character and variables of {name} are kept, but cannot be used.")
            raise InputError(sentences(message.format(name=quoted(self.name)), str(error))) from None
        return contents

    @property
    def readable_contents(self) -> Contents | None:
        try:
            return self.contents
        except InputError:
            return None


class Preset(Struct, frozen=True):
    """A saved roll or document.

    `data` is kept as a group's is. `chummer_skill` names the rated skill that it was made for, if any.
    """

    id: int
    group_id: int
    name: str
    position: float
    kind: str
    data: str
    favourite: int | None = None
    note: str = ""
    chummer_skill: str = ""

    @property
    def state(self) -> Any:
        """The preset's state as it is stored. `Kind.resolved` adds what follows from the group."""
        try:
            return _state_of(self.kind, self.data)
        except InputError as error:
            message = _("The preset {name} is kept, but cannot be used.")
            raise InputError(sentences(message.format(name=quoted(self.name)), str(error))) from None

    @property
    def readable_state(self) -> Any | None:
        try:
            return self.state
        except InputError:
            return None
