"""Finds the examples in a library, in whichever language they are, to move, translate or remove them."""

from collections.abc import Container, Iterator
from gettext import GNUTranslations, NullTranslations

from msgspec.structs import replace

from qdr_desktop.assets import resource
from qdr_desktop.i18n import speaking
from qdr_desktop.storage.exchange.importing import is_same_preset
from qdr_desktop.storage.exchange.transfer import ExportedGroup
from qdr_desktop.storage.library import arranging
from qdr_desktop.storage.library.examples import examples
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.links import Links
from qdr_desktop.storage.library.records import Group, Preset, to_json


def _shipped_catalogues() -> dict[str, NullTranslations]:
    """Returns the translations that come with the program, by language code."""
    catalogues = {"en": NullTranslations()}
    for path in sorted(resource("languages").glob("*.mo")):
        with path.open("rb") as file:
            catalogues[path.stem] = GNUTranslations(file)
    return catalogues


def _found(library: Library) -> Iterator[tuple[Group, ExportedGroup, NullTranslations]]:
    for catalogue in _shipped_catalogues().values():
        with speaking(catalogue):
            given = examples().groups
        for example in given:
            if group := library.group_named(example.name):
                yield group, example, catalogue


def _is_unedited(group: Group, example: ExportedGroup) -> bool:
    """Wounds and spent Edge are no edit."""
    own, given = group.readable_contents, example.contents
    return own is not None and (own.character, own.bag, own.note) == (given.character, given.bag, given.note)


def _unedited_presets(
    library: Library, group: Group, example: ExportedGroup, catalogue: NullTranslations
) -> dict[int, Preset]:
    """Returns the example's presets that nobody has edited, by their place in the example."""
    found, names = {}, library.names()
    with speaking(catalogue):  # a scene names its tokens as it is read
        for place, exported in enumerate(example.presets):
            preset = library.preset_named(group.id, exported.name)
            if preset and is_same_preset(preset, exported, example.contents, names):
                found[place] = preset
    return found


def translate_examples(library: Library, language: str, being_edited: Container[int]) -> None:
    """Puts the examples that nobody has edited into the language, if it is one that we ship.

    They keep their ids, places, favourites and wounds.
    """
    if (wanted := _shipped_catalogues().get(language)) is None:
        return
    with library.editing(), speaking(wanted):
        translations = examples().groups
        for group, example, catalogue in list(_found(library)):
            with speaking(catalogue):
                translation = translations[[each.name for each in examples().groups].index(example.name)]
            if library.group_named(translation.name) or not _is_unedited(group, example):
                continue
            links = Links(translation.contents, library.names())
            for place, preset in _unedited_presets(library, group, example, catalogue).items():
                exported = translation.presets[place]
                holder = library.preset_named(group.id, exported.name)
                if preset.id not in being_edited and holder in (None, preset):
                    library.update(preset, name=exported.name, data=to_json(exported.read_state(links)))
            contents = replace(group.contents, character=translation.contents.character)
            library.update(group, name=translation.name, data=to_json(contents))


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
            for preset in _unedited_presets(library, group, example, catalogue).values():
                if preset.id not in being_edited:
                    library.delete(preset)
            if _is_unedited(group, example) and not library.presets(group.id):
                library.delete(group)
            else:
                kept[group.id] = group.name
        return bool(removed), list(kept.values())
