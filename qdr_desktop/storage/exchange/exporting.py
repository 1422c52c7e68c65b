"""From the library to what a file holds."""

from functools import cache

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.phrases import quoted
from qdr_desktop.storage.exchange.transfer import Export, ExportedGroup, ExportedPreset
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.library import Library
from qdr_desktop.storage.library.links import Links
from qdr_desktop.storage.library.records import Group, Preset


def _named(groups: list[Group], name: str) -> Group:
    alike = [group for group in groups if group.name.casefold() == name.strip().casefold()]
    if not alike:
        raise InputError(_("There is no group {name}.").format(name=quoted(name)))
    return next((group for group in alike if group.name == name), alike[0])


def _exported(preset: Preset, links: Links, pictures: set[str]) -> ExportedPreset:
    exported = ExportedPreset(
        preset.name,
        preset.kind,
        favourite=preset.favourite,
        note=preset.note,
        chummer_skill=preset.chummer_skill,
    )
    if (state := preset.readable_state) is None:
        exported.unreadable = preset.data
    else:
        kind = kind_named(preset.kind)
        exported.state = kind.to_file(kind.resolved(state, links.contents), links)
        pictures |= kind.pictures(state)
    return exported


def export_of(library: Library, group_name: str | None = None) -> Export:
    """Makes an export of all groups, or of the one that is named."""
    groups, names = library.groups(), library.names()
    export, keys = Export([]), set[str]()

    @cache
    def contents_of(group_id: int) -> Contents | None:
        return next((group.readable_contents for group in groups if group.id == group_id), None)

    @cache
    def state_of(preset_id: int) -> object:
        preset = library.get(Preset, preset_id)
        return preset.readable_state if preset else None

    for group in groups if group_name is None else [_named(groups, group_name)]:
        contents = group.readable_contents
        links = Links(contents or Contents(), names, contents_of, state_of)
        presets = [_exported(preset, links, keys) for preset in library.presets(group.id)]
        export.groups.append(
            ExportedGroup(group.name, links.contents, presets, None if contents else group.data)
        )
    export.pictures = [data for key in sorted(keys) if (data := library.pictures.get(key))]
    return export
