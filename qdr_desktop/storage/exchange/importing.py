"""From what a file holds into the library. Nothing that is there is overwritten."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from qdr_desktop.formula.dice_bag import DiceBag
from qdr_desktop.i18n import _, ngettext
from qdr_desktop.phrases import listed, quoted, sentences
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.storage.exchange.copies import Substitution, has_namesake
from qdr_desktop.storage.exchange.transfer import Export, ExportedGroup, ExportedPreset
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.library import Library, numbered
from qdr_desktop.storage.library.links import Copy, Links, Names
from qdr_desktop.storage.library.records import Group, Preset, clean_name, to_json

Fate = Literal["added", "renamed", "skipped"]


class Namesake(NamedTuple):
    """A character that was added beside an earlier one of its name."""

    added_id: int
    earlier_id: int


@dataclass
class Imported:
    """The groups that an import made or added to, and what it has to say."""

    groups: list[Group] = field(default_factory=list)
    text: str = ""
    namesakes: list[Namesake] = field(default_factory=list)
    to_open: int | None = None  # the id of a preset
    substitutions: list[Substitution] = field(default_factory=list)


def _fate_words(fate: Fate, n: int) -> str:
    return {
        "added": ngettext("{n} preset added", "{n} presets added", n),
        "renamed": ngettext(
            "{n} preset kept beside the old under a numbered name",
            "{n} presets kept beside the old under a numbered name",
            n,
        ),
        "skipped": ngettext("{n} preset skipped as identical", "{n} presets skipped as identical", n),
    }[fate].format(n=n)


def _joined_bags(first: DiceBag, second: DiceBag) -> DiceBag:
    taken = first.values
    return DiceBag(
        first.variables + tuple(one for one in second.variables if one.label.casefold() not in taken),
        first.modifiers + tuple(one for one in second.modifiers if one not in first.modifiers),
    )


def _has_character(contents: Contents) -> bool:
    return contents.character is not None or contents.condition != Condition()


def joined(first: Contents, second: Contents) -> Contents:
    """Where both have a value, `first` wins."""
    owner = first if _has_character(first) else second
    return replace(
        owner,
        character=owner.character or second.character,
        note=first.note or second.note,
        bag=_joined_bags(first.bag, second.bag),
    )


def _keeps_character(old: Contents, new: Contents) -> bool:
    differs = (old.roller, old.condition) != (new.roller, new.condition)
    return _has_character(old) and _has_character(new) and differs


def _what_it_keeps(name: str, old: Contents, new: Contents) -> list[str]:
    remarks, values = [], old.bag.values
    if labels := [v.label for v in new.bag.variables if values.get(v.label.casefold(), v.value) != v.value]:
        message = _("{group} keeps its own {variables}.")
        remarks.append(message.format(group=quoted(name), variables=listed(labels)))
    if _keeps_character(old, new):
        remarks.append(_("{group} keeps its own character, Edge and wounds.").format(group=quoted(name)))
    return remarks


class _Importer:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.fates = Counter[Fate]()
        self.remarks: list[str] = []
        self.substitutions: list[Substitution] = []
        self._brought: set[Copy] = set()  # what the library now has just as the file has it
        self._group_ids: dict[str, int] = {}
        self._preset_ids: dict[tuple[str, str], int] = {}
        self._added: list[tuple[Preset, ExportedPreset, Contents]] = []

    @property
    def first_preset_id(self) -> int | None:
        return next(iter(self._preset_ids.values()), None)

    def names(self) -> Names:
        """The file's names lead to where its rows have gone; any other, to the library's own."""
        own = self._library.names()
        return Names({**own.group_ids, **self._group_ids}, {**own.preset_ids, **self._preset_ids})

    def add_group(self, new: ExportedGroup) -> Group:
        data = to_json(new.contents) if new.unreadable is None else new.unreadable
        group = self._library.group_named(clean_name(new.name))
        old = group.readable_contents if group else None
        if group and old and new.unreadable is None:
            contents = joined(old, new.contents)
            self.remarks += _what_it_keeps(group.name, old, new.contents)
            if contents != old:
                group = self._library.update(group, data=to_json(contents))
        elif not group or group.data != data:  # what cannot be read cannot be joined: it stands beside
            group = self._library.add_group(new.name, data)
        self._group_ids[new.name] = group.id
        if new.contents.character and not (old and _keeps_character(old, new.contents)):
            self._brought.add(Copy(new.name))
        return group

    def add_presets(self, group: Group, new: ExportedGroup, names: Names) -> None:
        held = {preset.name: preset for preset in self._library.presets(group.id)}
        contents = group.readable_contents or Contents()
        # Each name's numbered row is walked once, however many presets of that name the file holds.
        walks: dict[str, tuple[Iterator[str], dict[tuple[str, str], int]]] = {}
        for exported in new.presets:
            name = clean_name(exported.name)
            _namesakes, usable = self._namesakes_for(exported, names)
            preset = _as_preset(exported, group.id, Links(new.contents, usable))
            content = _content(preset, contents)
            candidates, seen = walks.setdefault(name, (numbered(name), {}))
            while content not in seen and (candidate := next(candidates)) in held:
                seen.setdefault(_content(held[candidate], contents), held[candidate].id)
            if content in seen:
                self.fates["skipped"] += 1
            else:
                if preset.favourite and self._library.favourite(preset.favourite):
                    preset = replace(preset, favourite=None)
                held[candidate] = added = self._library.add_preset(replace(preset, name=candidate))
                seen[content] = added.id
                self._added.append((added, exported, new.contents))
                self.fates["added" if candidate == name else "renamed"] += 1
            self._preset_ids[new.name, exported.name] = seen[content]
            self._brought.add(Copy(new.name, exported.name, exported.kind))

    def _namesakes_for(self, exported: ExportedPreset, names: Names) -> tuple[set[Copy], Names]:
        """Finds the preset's copies that give way to a namesake, and the names that it may be linked by."""
        if exported.state is None:
            return set(), names
        copies = kind_named(exported.kind).copies(exported.state) - self._brought
        namesakes = {copy for copy in copies if has_namesake(self._library, names, copy)}
        return namesakes, names.without(copies - namesakes)

    def link_presets(self) -> None:
        """Links presets to one another. It runs last, when every preset has its id."""
        names = self.names()
        for added, exported, contents in self._added:
            namesakes, usable = self._namesakes_for(exported, names)
            linked = _as_preset(exported, added.group_id, Links(contents, usable))
            if linked.data != added.data:
                self._library.update(added, data=linked.data)
            if namesakes:
                own = [copy.preset or copy.group for copy in sorted(namesakes)]
                with_copies = exported.read_state(Links(contents, usable.without(namesakes)))
                self.substitutions.append(Substitution(added.id, own, linked.state, with_copies))
                message = _("{preset} uses your own {names}, in place of what the file holds.")
                self.remarks.append(message.format(preset=quoted(added.name), names=listed(map(quoted, own))))


def _as_preset(exported: ExportedPreset, group_id: int, links: Links) -> Preset:
    data = to_json(exported.read_state(links)) if exported.unreadable is None else exported.unreadable
    extras = (exported.favourite, exported.note, exported.chummer_skill)
    return Preset(0, group_id, exported.name, 0, exported.kind, data, *extras)


def _content(preset: Preset, contents: Contents) -> tuple[str, str]:
    """The same for two presets that roll the same."""
    if (state := preset.readable_state) is None:
        return preset.kind, preset.data
    return preset.kind, to_json(kind_named(preset.kind).resolved(state, contents))


def is_same_preset(preset: Preset, exported: ExportedPreset, contents: Contents, names: Names) -> bool:
    """Says whether a stored preset rolls the same as one of a file, in a group with these contents."""
    other = _as_preset(exported, preset.group_id, Links(contents, names))
    return _content(preset, contents) == _content(other, contents)


def _faulty_variables(export: Export) -> str:
    names = [quoted(v.label) for group in export.groups for v in group.contents.bag.variables if v.fault]
    message = ngettext(
        "{n} variable has a wrong name or range, kept and marked ⚠: {names}.",
        "{n} variables have a wrong name or range, kept and marked ⚠: {names}.",
        len(names),
    )
    return message.format(n=len(names), names=listed(names)) if names else ""


def import_into(library: Library, export: Export) -> Imported:
    """Imports an export in one transaction."""
    importer = _Importer(library)
    with library.editing():
        for picture in export.pictures:
            library.pictures.put(picture)
        groups = [importer.add_group(group) for group in export.groups]
        names = importer.names()
        for group, exported in zip(groups, export.groups, strict=True):
            importer.add_presets(group, exported, names)
        importer.link_presets()
    counts = ", ".join(_fate_words(fate, n) for fate, n in importer.fates.items()) or _("no presets")
    if len(groups) == 1:
        text = _("Imported {name}: {counts}.").format(name=quoted(groups[0].name), counts=counts)
    else:
        text = ngettext("Imported {n} group: {counts}.", "Imported {n} groups: {counts}.", len(groups))
        text = text.format(n=len(groups), counts=counts)
    text = sentences(text, *export.remarks, _faulty_variables(export), *importer.remarks)
    to_open = importer.first_preset_id if export.opens else None
    return Imported(groups, text, to_open=to_open, substitutions=importer.substitutions)
