"""A Chummer save into the library: as a new character, or as the next state of one that is there."""

from msgspec.structs import replace

from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted, sentences
from qdr_desktop.storage.contents import Contents, Origin
from qdr_desktop.storage.formats.chummer_save.reader import Save
from qdr_desktop.storage.importing import Imported
from qdr_desktop.storage.library import Library
from qdr_desktop.storage.merging import merged
from qdr_desktop.storage.records import Group
from qdr_desktop.storage.skill_presets import store_contents


def _earlier_import(library: Library, save: Save) -> Group | None:
    for group in library.groups():
        contents = group.readable_contents
        if contents and contents.origin and save.identity.updates(contents.origin.identity):
            return group
    return None


def _updated(contents: Contents, save: Save) -> Contents:
    """Only what changed in Chummer is taken over, so wounds that were ticked here stay."""
    character, condition = save.character, save.condition
    if last := contents.origin:
        character = merged(last.character, character, contents.roller, mine_wins=True)
        condition = merged(last.condition, condition, contents.condition, mine_wins=True)
    origin = Origin(save.identity, save.character, save.condition)
    return replace(contents, character=character, condition=condition, origin=origin)


def import_save(library: Library, save: Save) -> Imported:
    with library.editing():
        known = _earlier_import(library, save)
        group = known or library.add_group(save.identity.name)
        old = group.contents
        group = store_contents(library, group, _updated(old, save))
    opening = _("Updated the character {name}.") if known else _("Imported the character {name}.")
    changed = known and group.contents.standing != old.standing
    remark = _("Its Edge or wounds changed too.") if changed else ""
    return Imported([group], sentences(opening.format(name=quoted(group.name)), remark, *save.notes))
