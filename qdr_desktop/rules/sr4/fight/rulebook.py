"""The edition, and the numbers that a table can change: above all those that we could not confirm."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from qdr_desktop.i18n import N_
from qdr_desktop.rules.sr4.characters.ammunition import (
    AMMUNITION,
    AMMUNITION_TITLES,
    OLD_AMMUNITION,
    Ammunition,
    AmmunitionKind,
    ammunition_table,
)
from qdr_desktop.rules.sr4.characters.weapons import RANGE_TITLES, RangeClass

Numbers = tuple[int, ...]


class Entry(NamedTuple):
    """One rule's numbers. `old` is the first book's, where that differs. A range of 0 to 1 makes a switch."""

    title: str
    usual: Numbers
    old: Numbers | None = None
    low: int = 0
    high: int = 20


class Section(NamedTuple):
    title: str
    columns: tuple[str, ...]
    entries: dict[str, Entry]


def _switch(title: str, *, on: bool, old: bool | None = None) -> Entry:
    return Entry(title, (int(on),), None if old is None else (int(old),), high=1)


def _ammunition(kind: AmmunitionKind) -> Entry:
    usual, old = AMMUNITION[kind], OLD_AMMUNITION[kind]
    return Entry(AMMUNITION_TITLES[kind], (usual.dv, usual.ap), (old.dv, old.ap), low=-20)


_ADDING_AMMUNITION: tuple[AmmunitionKind, ...] = ("apds", "explosive", "ex_explosive", "gel", "flechette")
_METRES: dict[RangeClass, Numbers] = {
    "taser": (5, 10, 15, 20),
    "light_pistol": (5, 15, 30, 50),
    "heavy_pistol": (5, 20, 40, 60),
    "smg": (10, 40, 80, 150),
    "shotgun": (10, 40, 80, 150),
    "shot": (10, 25, 40, 60),
    "assault_rifle": (50, 150, 350, 550),
    "sport_rifle": (100, 250, 500, 750),
    "sniper_rifle": (150, 350, 800, 1500),
    "light_mg": (75, 200, 400, 800),
    "heavy_mg": (80, 250, 750, 1200),
    "cannon": (100, 300, 750, 1500),
    "grenade_launcher": (50, 100, 150, 500),
    "missile": (70, 150, 450, 1500),
    "light_crossbow": (6, 24, 60, 120),
    "medium_crossbow": (9, 36, 90, 150),
    "heavy_crossbow": (15, 45, 120, 180),
}
LEAST_METRES: dict[RangeClass | None, int] = {"grenade_launcher": 5, "missile": 20}
TIMES_STRENGTH: dict[RangeClass, Numbers] = {
    "bow": (1, 10, 30, 60),
    "knife": (1, 2, 3, 5),
    "shuriken": (1, 2, 5, 7),
    "grenade": (2, 4, 6, 10),
    "aerodynamic_grenade": (2, 4, 8, 15),
    "elemental": (1, 2, 3, 5),  # ours; a spirit has its Force in place of Strength
}
_BANDS = (N_("Short range"), N_("Medium range"), N_("Long range"), N_("Extreme range"))


def _ranges(table: dict[RangeClass, Numbers]) -> dict[str, Entry]:
    return {f"range/{kind}": Entry(RANGE_TITLES[kind], ends, high=9999) for kind, ends in table.items()}


SECTIONS = (
    Section(
        N_("Switches"),
        (),
        {
            "wounds_cost_initiative_dice": _switch(N_("Wounds take dice off initiative too"), on=True),
            "reach_hinders": _switch(N_("The longer Reach takes dice from the other side"), on=False),
            "net_hits_add_to_blast": _switch(N_("Net hits add to a grenade's DV"), on=False),
            "edge_escapes_force": _switch(N_("Force does not cap the hits of Edge dice"), on=True),
            "counterspelling_resists": _switch(
                N_("Against indirect spells, Counterspelling adds to resisting"), on=False, old=True
            ),
            "light_hinders_melee": _switch(N_("Light and smoke count in melee"), on=True),
            "light_hinders_direct": _switch(N_("Light and smoke count for direct spells"), on=True),
            "cover_against_direct": _switch(N_("Cover counts against direct spells"), on=True),
            "counterspells_self": _switch(N_("Magicians counterspell for themselves"), on=True),
            "wounds_hinder_drain": _switch(N_("Wounds take dice off resisting drain"), on=False),
            "net_hits_add_drain": _switch(N_("Net hits on a direct spell add to its drain"), on=False),
        },
    ),
    Section(
        N_("Single numbers"),
        (),
        {
            "most_passes": Entry(N_("Most passes from gear and magic"), (4,), low=1, high=9),
            "critical_glitch_passes": Entry(N_("Passes lost to a critical glitch"), (1,)),
            "skill_per_aim": Entry(N_("Points of skill for each die of aiming"), (2,), low=1),
            "point_blank": Entry(N_("Dice for point-blank"), (2,)),
            "shotgun_recoil": Entry(N_("Factor on the recoil of a shotgun's burst"), (2,), low=1),
            "charging": Entry(N_("Dice for charging"), (2,)),
            "better_position": Entry(N_("Dice for the better position"), (2,)),
            "touch_only": Entry(N_("Dice for a touch only"), (2,)),
            "target_prone": Entry(N_("Dice in melee against a prone target"), (3,)),
            "most_friends": Entry(N_("Most dice for friends in melee"), (4,)),
            "stick_n_shock": Entry(N_("DV of stick-n-shock"), (6,)),
            "sure_knockdown": Entry(N_("Boxes that knock anyone down"), (10,), low=1, high=99),
            "gel_knockdown": Entry(N_("Boxes less that gel needs for a knockdown"), (2,)),
            "bleeding": Entry(N_("Turns for each point of Body until the dying lose a box"), (1,), low=1),
            "spirit_armor": Entry(N_("A spirit's hardened armor for each point of Force"), (2,)),
            "grunt_boxes": Entry(N_("A grunt's boxes, before Body or Willpower"), (8,), low=1),
            "grunt_wound_step": Entry(N_("Boxes for each die that a grunt loses"), (3,), low=1),
            "least_drain": Entry(N_("Least drain of a spell"), (1,)),
            "most_group_dice": Entry(N_("Most dice that a group's further members add"), (5,)),
            "binding_dice": Entry(N_("A spirit's dice against binding, for each point of Force"), (2,)),
        },
    ),
    Section(
        N_("Spirits and drones"),
        (),
        {
            "spirit/least_attribute": Entry(N_("A spirit's lowest attribute"), (1,), low=1),
            "spirit/force_per_power": Entry(N_("Force for each optional power"), (3,), low=1),
            "spirit/attack_actions": Entry(N_("Simple Actions for an Elemental Attack"), (2,), low=1, high=2),
            "vehicle/attack_actions": Entry(N_("Simple Actions to fire a mounted gun"), (2,), low=1, high=2),
            "vehicle/wound_step": Entry(N_("Boxes for each die that a vehicle loses"), (3,), low=1),
            "vehicle/spell_hits": Entry(N_("A vehicle's hits against a direct physical spell"), (5,)),
            "vehicle/feedback_share": Entry(N_("A vehicle's boxes for each point of feedback"), (2,)),
            "vehicle/cold_feedback": _switch(N_("Feedback hurts on cold sim too"), on=False),
            "vehicle/dumpshock": _switch(N_("A wreck gives its rigger dumpshock"), on=True),
            "vehicle/recoil": _switch(N_("Mounted guns have recoil"), on=False),
            "vehicle/handling": _switch(N_("Handling adds to a manoeuvre"), on=True),
        },
    ),
    Section(
        N_("Healing"),
        (),
        {
            "care/no_supplies": Entry(N_("Dice less without supplies"), (3,)),
            "care/remote": Entry(N_("Dice less by remote"), (2,)),
            "care/struggling": Entry(N_("Dice less if the patient struggles"), (2,)),
            "care/awakened": Entry(N_("Dice less for a patient with Magic or Resonance"), (2,)),
            "care/essence": Entry(N_("Lost Essence for each die less on First Aid"), (2,), low=1),
            "care/heal_essence": Entry(N_("Lost Essence for each die less on Heal"), (1,), low=1),
            "care/helpers": Entry(N_("Most dice for a medic's helpers"), (3,)),
            "care/full_armor": Entry(N_("Full body armor divides First Aid by"), (2,), low=1),
            "care/mishap": Entry(N_("Most boxes that a critical glitch adds"), (3,), low=2, high=6),
            "care/heal_turns": Entry(N_("Turns that Heal is held for each point of drain"), (2,)),
            "care/rest_hits": Entry(N_("Hits for each box that rest heals"), (1,), low=1),
        },
    ),
    Section(
        N_("Dice less for a medic"),
        (N_("Clinic"), N_("Indoors"), N_("Street"), N_("Combat"), N_("Storm")),
        {"care/places": Entry(N_("Conditions"), (0, 1, 2, 3, 4))},
    ),
    Section(
        N_("The rest of a turn"),
        (),
        {
            "stand_up": Entry(N_("Hits that the wounded need to stand up"), (2,)),
            "take_cover": Entry(N_("Simple Actions to take cover"), (1,), high=2),
            "suppressing_recoil": _switch(N_("Recoil hinders suppressive fire"), on=False),
            "suppressing_friends": _switch(N_("Suppressive fire hits friends too"), on=True),
            "two_guns_recoil": _switch(N_("Each of two guns suffers the other's recoil too"), on=True),
            "reflexes_free_hits": Entry(N_("Hits of Increase Reflexes that add nothing"), (1,)),
            "most_reflexes": Entry(N_("Most Initiative and passes from Increase Reflexes"), (3,), high=8),
            "armor_per_hit": Entry(N_("Points of the Armor spell for each hit"), (1,), high=5),
            "combat_sense_per_hit": Entry(N_("Dice of Combat Sense for each hit"), (1,), high=5),
        },
    ),
    Section(
        N_("Drugs add to the body"),
        (N_("Body"), N_("Agility"), N_("Reaction"), N_("Strength")),
        {
            "drug_body/jazz": Entry(N_("Jazz"), (0, 0, 1, 0)),
            "drug_body/cram": Entry(N_("Cram"), (0, 0, 1, 0)),
            "drug_body/kamikaze": Entry(N_("Kamikaze"), (1, 1, 0, 2)),
            "drug_body/nitro": Entry(N_("Nitro"), (0, 0, 0, 2)),
            "drug_body/novacoke": Entry(N_("Novacoke"), (0, 0, 1, 0)),
            "drug_body/psyche": Entry(N_("Psyche"), (0, 0, 0, 0)),
        },
    ),
    Section(
        N_("Drugs add to the mind"),
        (N_("Charisma"), N_("Intuition"), N_("Logic"), N_("Willpower")),
        {
            "drug_mind/jazz": Entry(N_("Jazz"), (0, 0, 0, 0)),
            "drug_mind/cram": Entry(N_("Cram"), (0, 0, 0, 0)),
            "drug_mind/kamikaze": Entry(N_("Kamikaze"), (0, 0, 0, 1)),
            "drug_mind/nitro": Entry(N_("Nitro"), (0, 0, 0, 2)),
            "drug_mind/novacoke": Entry(N_("Novacoke"), (1, 0, 0, 0)),
            "drug_mind/psyche": Entry(N_("Psyche"), (0, 1, 1, 0)),
        },
    ),
    Section(
        N_("Drugs"),
        (N_("More passes"), N_("Boxes ignored"), N_("Stun afterwards")),
        {
            "drug/jazz": Entry(N_("Jazz"), (1, 0, 0)),
            "drug/cram": Entry(N_("Cram"), (1, 0, 6)),
            "drug/kamikaze": Entry(N_("Kamikaze"), (1, 3, 6)),
            "drug/nitro": Entry(N_("Nitro"), (0, 6, 9)),
            "drug/novacoke": Entry(N_("Novacoke"), (0, 1, 0)),
            "drug/psyche": Entry(N_("Psyche"), (0, 0, 0)),
        },
    ),
    Section(
        N_("Matrix"),
        (),
        {
            "matrix/attack_actions": Entry(N_("Simple Actions that an attack takes"), (2,), low=1, high=2),
            "matrix/radio": Entry(N_("Threshold to listen in by radio"), (3,)),
            "matrix/hidden_node": Entry(N_("Threshold to find a hidden node"), (4,)),
            "matrix/decrypt": Entry(N_("Hits to decrypt, for each point of Encrypt"), (2,), low=1),
            "matrix/jack_out_shocks": _switch(N_("Jacking out from Black IC brings dumpshock"), on=True),
        },
    ),
    Section(
        N_("Dice by range"),
        _BANDS,
        {"range_dice": Entry(N_("All weapons"), (0, -1, -3, -6), (0, -1, -2, -3), low=-20)},
    ),
    Section(N_("Ranges end at, in metres"), _BANDS, _ranges(_METRES)),
    Section(N_("Ranges end at, times Strength"), _BANDS, _ranges(TIMES_STRENGTH)),
    Section(
        N_("Ammunition adds"),
        (N_("DV"), N_("AP")),
        {f"ammunition/{kind}": _ammunition(kind) for kind in _ADDING_AMMUNITION},
    ),
    Section(
        N_("Scatter"),
        (N_("Dice"), N_("Less for each net hit")),
        {
            "scatter/standard": Entry(N_("Standard grenade"), (1, 1), (1, 2)),
            "scatter/aerodynamic": Entry(N_("Aerodynamic grenade"), (2, 2), (2, 4)),
            "scatter/launcher": Entry(N_("Grenade launcher"), (3, 2), (3, 4)),
            "scatter/rocket": Entry(N_("Rocket or missile"), (4, 1), (2, 1)),
            "scatter/airburst": Entry(N_("Airburst"), (2, 1), (1, 1)),
        },
    ),
    Section(
        N_("Grenades"),
        (N_("DV"), N_("AP"), N_("DV less a metre"), N_("Flat radius")),
        {
            "grenade/fragmentation": Entry(N_("Fragmentation grenade"), (12, 5, 1, 0), low=-20, high=99),
            "grenade/high_explosive": Entry(N_("High-explosive grenade"), (10, -2, 2, 0), low=-20, high=99),
            "grenade/flash_bang": Entry(N_("Flash-bang"), (6, -3, 0, 10), low=-20, high=99),
        },
    ),
)
ENTRIES = {key: entry for section in SECTIONS for key, entry in section.entries.items()}


class Rulebook(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The 20th Anniversary rules or the `old` first book, with whatever the table has `changed`."""

    old: bool = False
    changed: Annotated[dict[str, Numbers], Meta(max_length=len(ENTRIES))] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, numbers in self.changed.items():
            entry = ENTRIES.get(key)
            if not entry or len(numbers) != len(entry.usual):
                raise ValueError(f"no such rule: {key}")
            if not all(entry.low <= number <= entry.high for number in numbers):
                raise ValueError(f"out of range: {key}")

    def printed(self, key: str) -> Numbers:
        entry = ENTRIES[key]
        return entry.old if self.old and entry.old else entry.usual

    def numbers(self, key: str) -> Numbers:
        return self.changed.get(key) or self.printed(key)

    def number(self, key: str) -> int:
        return self.numbers(key)[0]

    def holds(self, key: str) -> bool:
        return bool(self.number(key))

    def with_numbers(self, key: str, numbers: Numbers) -> "Rulebook":
        changed = {**self.changed, key: numbers}
        if numbers == self.printed(key):
            del changed[key]
        return replace(self, changed=changed)

    def ammunition(self) -> dict[AmmunitionKind, Ammunition]:
        if not self.changed:
            return ammunition_table(old_rules=self.old)
        table = dict(ammunition_table(old_rules=self.old))
        for kind in _ADDING_AMMUNITION:
            if numbers := self.changed.get(f"ammunition/{kind}"):
                table[kind] = replace(table[kind], dv=numbers[0], ap=numbers[1])
        if numbers := self.changed.get("stick_n_shock"):
            table["stick_n_shock"] = replace(table["stick_n_shock"], damage=f"{numbers[0]}S(e)")
        return table
