"""A medic's dice: the skill, the medkit, the conditions and the patient."""

from typing import NamedTuple

from msgspec.structs import replace

from qdr_desktop.i18n import N_
from qdr_desktop.rules.sr4.fight.actions.options import Number, OneOf, OwnOption, Switch
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.pools.terms import Pool

THRESHOLD = 2
_PLACES = ("clinic", "indoors", "street", "combat", "fire")  # in the order of the rulebook's numbers
PLACE = OneOf(
    "care_place",
    N_("Conditions"),
    (
        ("combat", N_("Combat, bad weather")),
        ("street", N_("Street")),
        ("indoors", N_("Indoors")),
        ("clinic", N_("Clinic")),
        ("fire", N_("Fire, storm")),
    ),
)
MEDKIT = Number("medkit", N_("Medkit"), low=0, high=20, tip=N_("Its rating. 0 is none."))
MANNER = OneOf(
    "care_manner",
    N_("Treated"),
    (("hand", N_("By hand")), ("remote", N_("By remote")), ("alone", N_("By the medkit alone"))),
)
HELPERS = Number("care_helpers", N_("Trained helpers"), low=0, high=20)
NO_SUPPLIES = Switch("no_supplies", N_("No supplies"))
STRUGGLES = Switch("patient_struggles", N_("The patient struggles"))
RARE_OPTIONS: tuple[OwnOption, ...] = (MANNER, HELPERS, NO_SUPPLIES, STRUGGLES)


class Skilled(NamedTuple):
    """A medic's pool. `rating` is the skill's, or the medkit's where that stands in for it."""

    pool: Pool
    rating: int


def _medkit(medic: Combatant) -> Number:
    return replace(MEDKIT, usual=min(MEDKIT.high, medic.character.medkit))


def options(medic: Combatant) -> list[OwnOption]:
    return [_medkit(medic), PLACE, *RARE_OPTIONS]


def _own_dice(medic: Combatant, skill: str) -> Skilled:
    medkit, rating = _medkit(medic).of(medic), medic.rating(skill)
    if MANNER.of(medic) == "alone":
        return Skilled(Pool.of(0, medkit=medkit), medkit)
    pool = medic.skill_pool(skill)
    if medkit and not rating:
        pool = replace(pool, base=pool.base + 1)  # with the medkit as their skill, they do not default
    return Skilled(pool.plus(medkit=medkit), rating or medkit)


def dice_of(medic: Combatant, patient: Combatant, skill: str) -> Skilled:
    rulebook, own, body = medic.rulebook, _own_dice(medic, skill), patient.character

    def penalty(key: str, holds: object) -> int:
        return -rulebook.number(f"care/{key}") if holds else 0

    pool = own.pool.plus(
        conditions=-rulebook.numbers("care/places")[_PLACES.index(PLACE.of(medic))],
        no_supplies=penalty("no_supplies", NO_SUPPLIES.of(medic)),
        remote=penalty("remote", MANNER.of(medic) == "remote"),
        struggling=penalty("struggling", STRUGGLES.of(medic)),
        awakened=penalty("awakened", body.magic or body.resonance),
        essence=-(body.essence_lost // rulebook.number("care/essence")),
        helpers=min(HELPERS.of(medic), rulebook.number("care/helpers")),
        modifier=medic.plan.modifier,
    )
    return Skilled(pool, own.rating)
