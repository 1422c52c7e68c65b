"""Groups on their way into or out of the library."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.phrases import counted, quoted
from qdr_desktop.rules.sr4.setup import Sr4Test
from qdr_desktop.storage.library import Library, numbered
from qdr_desktop.storage.records import Group, Kit, Preset, clean_name, to_json, with_changes

_FROM_CHUMMER = ("pool", "specialisation", "leader_skill")


@dataclass
class Bundle:
    """A group and its presets, with no ids yet."""

    name: str
    kit: Kit
    presets: list[Preset]


@dataclass
class Delivery:
    """What one file holds. `remarks` say what was left out of it or is wrong with it."""

    bundles: list[Bundle]
    remarks: list[str] = field(default_factory=list)
    from_chummer: bool = False
    is_newer: bool = False  # its Edge, wounds and variables win over the library's


@dataclass
class Receipt:
    groups: list[Group] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)
    opening: str = ""

    @property
    def text(self) -> str:
        words = {"renamed": "kept beside the old under a numbered name", "skipped": "skipped as identical"}
        counts = [
            f"{counted(count, 'preset')} {words.get(what, what)}" for what, count in self.counts.items()
        ]
        return " ".join([f"{self.opening}: {', '.join(counts) or 'no presets'}.", *self.remarks])


def bundles_of(library: Library, group_name: str | None = None) -> list[Bundle]:
    groups = library.groups()
    if group_name is not None:
        alike = [group for group in groups if group.name.casefold() == group_name.strip().casefold()]
        groups = [group for group in alike if group.name == group_name] or alike[:1]
        if not groups:
            raise InputError(f"There is no group {quoted(group_name)}.")
    return [Bundle(group.name, group.kit, library.presets(group.id)) for group in groups]


def _merged_kit(name: str, old: Kit, new: Kit, remarks: list[str]) -> Kit:
    """Where both have a value, `old` wins."""
    kept = [v.label for v in new.variables if old.values.get(v.label.casefold(), v.value) != v.value]
    if old.character and new.character and old.character != new.character:
        kept.append("Edge and wounds")
    if kept:
        remarks.append(f"{quoted(name)} keeps its own {', '.join(kept)}.")
    return Kit(
        old.note or new.note,
        old.character or new.character,
        old.chummer_name or new.chummer_name,
        old.chummer_character or new.chummer_character,
        old.spare_pools or new.spare_pools,
        old.variables + tuple(v for v in new.variables if v.label.casefold() not in old.values),
        old.modifiers + tuple(modifier for modifier in new.modifiers if modifier not in old.modifiers),
    )


def _add_presets(library: Library, group: Group, presets: list[Preset], receipt: Receipt) -> None:
    held = {preset.name: preset for preset in library.presets(group.id)}
    contents: dict[str, set[tuple[str, str]]] = {}
    free_names: dict[str, Iterator[str]] = {}
    for preset in presets:
        name = clean_name(preset.name)
        # Each name's numbered row is walked once, however many presets of that name the file holds.
        names, seen = free_names.setdefault(name, numbered(name)), contents.setdefault(name, set())
        while _content(preset) not in seen and (candidate := next(names)) in held:
            seen.add(_content(held[candidate]))
        if _content(preset) in seen:
            receipt.counts["skipped"] += 1
            continue
        seen.add(_content(preset))
        favourite = preset.favourite if preset.favourite and not library.favourite(preset.favourite) else None
        held[candidate] = library.add_preset(
            replace(preset, group_id=group.id, name=candidate, favourite=favourite)
        )
        receipt.counts["added" if candidate == name else "renamed"] += 1


def _content(preset: Preset) -> tuple[str, str]:
    state = preset.readable_state
    return preset.kind, to_json(state) if state else preset.data


def _receive_character(library: Library, bundle: Bundle, receipt: Receipt) -> None:
    known = next((group for group in library.groups() if group.kit.chummer_name == bundle.name), None)
    known = known or library.group_named(bundle.name)
    group, new = known or library.add_group(bundle.name), bundle.kit
    # Only what changed in Chummer is taken over, so wounds that were ticked here stay.
    old = group.kit
    character = with_changes(old.character, old.chummer_character or old.character, new.character)
    if old.character not in (None, character):
        receipt.remarks.append("Its Edge, attributes or wounds changed too.")
    kit = replace(new, character=character, note=old.note, variables=old.variables, modifiers=old.modifiers)
    receipt.groups.append(library.update(group, data=to_json(kit)))
    receipt.opening = f"{'Updated' if known else 'Imported'} the character {quoted(group.name)}"
    fresh = {preset.chummer_skill: preset for preset in bundle.presets}
    for preset in library.presets(group.id):
        state = preset.readable_state
        if not preset.chummer_skill or not isinstance(state, Sr4Test):
            continue
        if newer := fresh.pop(preset.chummer_skill, None):
            skill = newer.state
            assert isinstance(skill, Sr4Test)
            ticked = state.specialised and bool(skill.specialisation)
            updated = replace(state, specialised=ticked, **{n: getattr(skill, n) for n in _FROM_CHUMMER})
            library.update(preset, data=to_json(updated))
            receipt.counts["unchanged" if updated == state else "updated"] += 1
        elif state == Sr4Test(**{name: getattr(state, name) for name in _FROM_CHUMMER}):
            library.delete(preset)
            receipt.counts["removed, as the skill is gone"] += 1
    _add_presets(library, group, list(fresh.values()), receipt)


def receive(library: Library, delivery: Delivery) -> Receipt:
    """All or nothing."""
    receipt = Receipt(remarks=list(delivery.remarks))
    with library.editing():
        if delivery.from_chummer:
            _receive_character(library, delivery.bundles[0], receipt)
            return receipt
        for bundle in delivery.bundles:
            group = library.group_named(clean_name(bundle.name)) or library.add_group(bundle.name, bundle.kit)
            kits = (bundle.kit, group.kit) if delivery.is_newer else (group.kit, bundle.kit)
            if (kit := _merged_kit(group.name, *kits, receipt.remarks)) != group.kit:
                group = library.update(group, data=to_json(kit))
            receipt.groups.append(group)
            _add_presets(library, group, bundle.presets, receipt)
    lone = receipt.groups[0].name if len(receipt.groups) == 1 else ""
    receipt.opening = f"Imported {quoted(lone) if lone else counted(len(receipt.groups), 'group')}"
    return receipt
