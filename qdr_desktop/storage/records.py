"""What is stored: groups, presets and log entries."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from qdr_desktop.errors import InputError
from qdr_desktop.formula.bag import Modifier, Variable
from qdr_desktop.formula.input import FormulaInput
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.sr2d6.sheet import Sheet
from qdr_desktop.rules.sr4.setup import Sr4Test
from qdr_desktop.rules.sr4.standing import Character

Kind = Literal["sr4", "2d6", "shot", "formula"]
State = Sr4Test | Sheet | Scenario | FormulaInput
STATE_TYPES: dict[str, type[State]] = {
    "sr4": Sr4Test,
    "2d6": Sheet,
    "shot": Scenario,
    "formula": FormulaInput,
}
MAX_NAME = 200
FAVOURITES = range(1, 10)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read_state(kind: str, data: str) -> State:
    if kind not in STATE_TYPES:
        raise InputError(f"{quoted(kind)} is not a kind of roll that this version knows.")
    try:
        state: State = msgspec.json.decode(data, type=STATE_TYPES[kind])
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"Its settings cannot be read: {error}.") from None
    return state


def clean_name(name: str) -> str:
    name = " ".join(name.encode(errors="replace").decode().replace("\0", "").splitlines()).strip()
    if not name:
        raise InputError("A name cannot be empty.", "name")
    if len(name) > MAX_NAME:
        raise InputError(f"{quoted(name)} passes the limit of {MAX_NAME} characters in a name.", "name")
    return name


class SparePool(Struct, frozen=True, forbid_unknown_fields=True):
    """A pool that is at hand without being a preset, such as an untrained skill."""

    name: str
    pool: Annotated[int, Meta(ge=-100, le=10_000)]
    use: Literal["untrained", "attribute", "initiative", "resistance"] = "untrained"

    @property
    def test(self) -> Sr4Test:
        kind: Literal["initiative", "simple"] = "initiative" if self.use == "initiative" else "simple"
        return Sr4Test(self.pool, kind=kind, resists_damage=self.use == "resistance")


class Kit(Struct, frozen=True, forbid_unknown_fields=True):
    """What a group holds beside its presets."""

    note: str = ""
    character: Character | None = None
    chummer_name: str = ""
    chummer_character: Character | None = None  # as the last imported save had it
    spare_pools: tuple[SparePool, ...] = ()
    variables: tuple[Variable, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    @property
    def values(self) -> dict[str, int]:
        return {variable.label.casefold(): variable.value for variable in self.variables}


def with_changes(current: Any, before: Any, after: Any) -> Any:
    """A kit or a character: `current`, with only what differs from `before` to `after`."""
    if isinstance(after, Character):
        current, before = current or Character(), before or Character()
    if not all(isinstance(value, Kit | Character) for value in (current, before, after)):
        return current if before == after else after
    names = current.__struct_fields__
    return type(current)(
        *(with_changes(*(getattr(v, name) for v in (current, before, after))) for name in names)
    )


def read_kit(data: str) -> Kit:
    try:
        return msgspec.json.decode(data, type=Kit)
    except (msgspec.DecodeError, RecursionError):
        return Kit(note="This group's character and variables cannot be read.")


class Group(Struct, frozen=True):
    id: int
    name: str
    position: float
    data: str

    @property
    def kit(self) -> Kit:
        return read_kit(self.data)


class Preset(Struct, frozen=True):
    """`data` stays text until it is needed, so one that cannot be read harms nothing and is kept."""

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
    def state(self) -> State:
        try:
            return read_state(self.kind, self.data)
        except InputError as error:
            raise InputError(f"The preset {quoted(self.name)} is kept, but cannot be used. {error}") from None

    @property
    def readable_state(self) -> State | None:
        try:
            return self.state
        except InputError:
            return None


class LogEntry(Struct, frozen=True):
    """`public` is what a player may see of it, if that is less. `data` and `kit` are its inputs."""

    id: int
    time: str
    kind: str
    name: str
    text: str
    public: str | None
    data: str
    group_id: int | None
    kit: str
    dice: str

    @property
    def headline(self) -> str:
        return self.text.partition("\n")[0]

    def masked(self) -> "LogEntry":
        if self.public is None:
            return self
        return LogEntry(self.id, self.time, self.kind, "Shot", self.public, self.public, "", None, "", "[]")
