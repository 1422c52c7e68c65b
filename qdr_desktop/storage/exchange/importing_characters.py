"""Chummer saves into the library: each as a new character, or as the next state of one that is there."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.phrases import listed, quoted, sentences
from qdr_desktop.rules.sr4.characters.gaps import gaps_of
from qdr_desktop.storage.exchange.formats.chummer_save.identity import READING, Identity
from qdr_desktop.storage.exchange.formats.chummer_save.reader import Save
from qdr_desktop.storage.exchange.importing import Imported, Namesake
from qdr_desktop.storage.library.contents import Contents, Origin
from qdr_desktop.storage.library.library import Library, free_name
from qdr_desktop.storage.library.merging import merged
from qdr_desktop.storage.library.records import MAX_NAME, Group
from qdr_desktop.storage.library.skill_presets import store_contents

_LONGEST_MARK = 60


def _updated(contents: Contents, save: Save) -> Contents:
    """Takes over only what changed in Chummer, so that ticked wounds and filled gaps stay."""
    character, condition = save.character, save.condition
    if last := contents.origin:
        character = merged(last.character, character, contents.roller, mine_wins=True)
        condition = merged(last.condition, condition, contents.condition, mine_wins=True)
    origin = Origin(save.identity, save.character, save.condition, READING)
    return replace(contents, character=character, condition=condition, origin=origin)


def _edge_and_wounds(contents: Contents) -> tuple[int, int, int]:
    standing = contents.standing
    return standing.edge, standing.edge_left, standing.wound_modifier


def _marked_name(identity: Identity, namesakes: Sequence[Identity]) -> str:
    """With its metatype, or with its file's name where that does not tell it from the others."""
    mark = identity.metavariant or identity.metatype
    if not mark or any(mark == (other.metavariant or other.metatype) for other in namesakes):
        mark = PurePath(identity.file_name).stem
    if not mark or mark.casefold() == identity.name.casefold():
        return identity.name
    ending = f" ({mark[:_LONGEST_MARK]})"
    return identity.name[: MAX_NAME - len(ending)] + ending


class _Receiver:
    """Adds or updates the characters of saves. It reads the library once, however many come."""

    def __init__(self, library: Library) -> None:
        self._library = library
        groups = library.groups()
        self._before = {group.id for group in groups}
        self._by_name = {group.name: group for group in groups}
        self._imported: dict[str, dict[int, Identity]] = defaultdict(dict)  # by the name in Chummer
        for group in groups:
            contents = group.readable_contents
            if contents and contents.origin:
                self._imported[contents.origin.identity.name][group.id] = contents.origin.identity
        self.groups: dict[int, Group] = {}
        self.namesakes: list[Namesake] = []
        self.standing_changed = False

    def is_new(self, group: Group) -> bool:
        return group.id not in self._before

    def receive(self, save: Save) -> None:
        group = self._earlier_import(save.identity) or self._add(save.identity)
        old = group.contents
        new = _updated(old, save)
        self.groups[group.id] = store_contents(self._library, group, new)
        self._imported[save.identity.name][group.id] = save.identity
        if not self.is_new(group) and _edge_and_wounds(new) != _edge_and_wounds(old):
            self.standing_changed = True

    def _earlier_import(self, identity: Identity) -> Group | None:
        known = self._imported[identity.name]
        fitting = [group_id for group_id, other in known.items() if identity.updates(other)]
        if not fitting:
            return None
        best = min(fitting, key=lambda group_id: known[group_id].file_name != identity.file_name)
        return self._library.get(Group, best)

    def _add(self, identity: Identity) -> Group:
        known, holder = self._imported[identity.name], self._by_name.get(identity.name)
        name = _marked_name(identity, list(known.values())) if holder else identity.name
        group = self._library.add_group(free_name(name, self._by_name))
        self._by_name[group.name] = group
        candidates = [holder.id] if holder and holder.readable_contents else []
        # Two that come together are both wanted, so only one from before may be replaced.
        if earlier := next((one for one in (*candidates, *known) if one in self._before), None):
            self.namesakes.append(Namesake(added_id=group.id, earlier_id=earlier))
        return group


def _counts(added: list[Group], updated: list[Group]) -> str:
    if len(added) + len(updated) == 1:
        text = _("Imported the character {name}.") if added else _("Updated the character {name}.")
        return text.format(name=quoted((added or updated)[0].name, 70))
    imported = ngettext("Imported {n} character.", "Imported {n} characters.", len(added))
    renewed = ngettext("Updated {n} character.", "Updated {n} characters.", len(updated))
    return sentences(
        imported.format(n=len(added)) if added else "", renewed.format(n=len(updated)) if updated else ""
    )


def _gaps_remark(groups: list[Group]) -> str:
    names = [quoted(group.name) for group in groups if gaps_of(group.contents.roller)]
    if not names:
        return ""
    remark = ngettext(
        "{names} has gaps to fill on its page.", "{names} have gaps to fill on their pages.", len(names)
    )
    return remark.format(names=listed(names, 3))


def _not_counted_remark(groups: list[Group]) -> str:
    if not any(group.contents.roller.not_counted for group in groups):
        return ""
    return ngettext(
        "Its page lists what is not counted.", "Their pages list what is not counted.", len(groups)
    )


def import_saves(library: Library, saves: Sequence[Save]) -> Imported:
    """Imports Chummer saves in one transaction."""
    with library.editing():
        receiver = _Receiver(library)
        for save in saves:
            receiver.receive(save)
    groups = list(receiver.groups.values())
    added = [group for group in groups if receiver.is_new(group)]
    updated = [group for group in groups if not receiver.is_new(group)]
    text = sentences(
        _counts(added, updated),
        _("Edge or wounds changed too.") if receiver.standing_changed else "",
        _gaps_remark(groups),
        _not_counted_remark(groups),
        *dict.fromkeys(note for save in saves for note in save.notes),
    )
    return Imported(groups, text, receiver.namesakes)


def replace_namesake(library: Library, namesake: Namesake) -> Group:
    """The earlier group takes the added one's character. It keeps its name, its variables and its presets."""
    with library.editing():
        added, earlier = library.get(Group, namesake.added_id), library.get(Group, namesake.earlier_id)
        if not added or not earlier:
            raise InputError(_("One of the two characters has been deleted."))
        new = added.contents
        contents = replace(
            earlier.contents, character=new.character, condition=new.condition, origin=new.origin
        )
        for preset in library.presets(added.id):
            if not preset.chummer_skill:  # saved there since the import
                library.update(preset, group_id=earlier.id)
        library.delete(added)
        return store_contents(library, earlier, contents)
