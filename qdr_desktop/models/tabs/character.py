"""One group's character, as its page edits it."""

from collections.abc import Callable

from msgspec.structs import replace

from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.spirits import Spirit
from qdr_desktop.rules.sr4.companions.owned import with_spirits
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.merging import merged
from qdr_desktop.storage.library.records import Group
from qdr_desktop.storage.library.skill_presets import store_contents


def add_character(services: Services, name: str, character: Character) -> Group:
    """Adds a character, numbered if the name is taken. Each rated skill gets its preset."""

    def add(library: Library) -> Group:
        return store_contents(library, library.add_group(name), Contents(character=character))

    return services.library.perform(_("New character"), add)


class CharacterModel:
    def __init__(self, services: Services, group_id: int) -> None:
        self._library, self._history = services.library, services.history
        self.group_id = group_id
        self._field = ""

    @property
    def group(self) -> Group | None:
        """The character's group, or None once it is deleted."""
        return self._library.groups.get(self.group_id)

    @property
    def character(self) -> Character:
        return self._library.contents(self.group_id).roller

    def change(self, character: Character, field: str = "") -> None:
        """Changes in a row to one `field` are one step to undo."""
        before = self.character

        def apply(contents: Contents) -> Contents:
            return replace(contents, character=merged(before, character, contents.roller, mine_wins=True))

        self._change(apply, field)

    @property
    def spirits(self) -> tuple[Spirit, ...]:
        return self._library.contents(self.group_id).condition.spirits

    def change_spirits(self, spirits: tuple[Spirit, ...], field: str = "") -> None:
        before = self.spirits

        def apply(contents: Contents) -> Contents:
            now = merged(before, spirits, contents.condition.spirits, mine_wins=True)
            return replace(contents, condition=with_spirits(contents.condition, now))

        self._change(apply, field)

    def _change(self, apply: Callable[[Contents], Contents], field: str) -> None:
        if field != self._field:
            self._history.end_gesture()
        self._field = field
        self._library.change_contents(self.group_id, _("Edit the character"), apply, merge=bool(field))
