"""Finds the examples in a library, in whichever language they were given, to move or to remove them."""

from collections.abc import Container, Iterator
from gettext import GNUTranslations, NullTranslations

from qdr_desktop.assets import resource
from qdr_desktop.i18n import speaking
from qdr_desktop.storage.exchange.importing import is_same_preset
from qdr_desktop.storage.exchange.transfer import ExportedGroup
from qdr_desktop.storage.library import arranging
from qdr_desktop.storage.library.examples import examples
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.records import Group


def _shipped_catalogues() -> Iterator[NullTranslations]:
    yield NullTranslations()  # English
    for path in sorted(resource("languages").glob("*.mo")):
        with path.open("rb") as file:
            yield GNUTranslations(file)


def _found(library: Library) -> Iterator[tuple[Group, ExportedGroup, NullTranslations]]:
    for catalogue in _shipped_catalogues():
        with speaking(catalogue):
            given = examples().groups
        for example in given:
            if group := library.group_named(example.name):
                yield group, example, catalogue


def move_examples_last(library: Library) -> None:
    with library.editing():
        ids = {group.id for group, _example, _catalogue in _found(library)}
        groups = library.groups()
        for group in groups:
            if group.id in ids:
                arranging.move(library, group, None, len(groups))


def remove_examples(library: Library, being_edited: Container[int]) -> tuple[bool, list[str]]:
    """What the user has changed or added stays, as do the presets with unsaved changes.

    Returns whether anything was removed, and the names of the groups that stay.
    """
    with library.editing() as removed:
        kept = {}
        for group, example, catalogue in _found(library):
            contents, names = group.readable_contents, library.names()
            for exported in example.presets:
                preset = library.preset_named(group.id, exported.name)
                if not preset or preset.id in being_edited:
                    continue
                with speaking(catalogue):  # a scene names its tokens as it is read
                    is_same = is_same_preset(preset, exported, example.contents, names)
                if is_same:
                    library.delete(preset)
            unchanged = contents and (contents.character, contents.bag, contents.note) == (
                example.contents.character,
                example.contents.bag,
                example.contents.note,
            )
            if unchanged and not library.presets(group.id):
                library.delete(group)
            else:
                kept[group.id] = group.name
        return bool(removed), list(kept.values())
