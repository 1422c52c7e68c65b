"""After a fight: who can give which care to whom, and the chores that take no dice."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.phrases import listed
from qdr_desktop.rules.sr4.characters.modifiers import Bonus
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions import arms
from qdr_desktop.rules.sr4.fight.actions.care import medic
from qdr_desktop.rules.sr4.fight.actions.care.first_aid import FirstAid
from qdr_desktop.rules.sr4.fight.actions.care.medicine import Medicine
from qdr_desktop.rules.sr4.fight.actions.care.spells import HealSpell, StabilizeSpell
from qdr_desktop.rules.sr4.fight.actions.care.stabilise import Stabilise
from qdr_desktop.rules.sr4.fight.actions.care.treatment import Treatment, is_flesh
from qdr_desktop.rules.sr4.fight.actions.registry import AnyAction
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.party.gathering import runners
from qdr_desktop.rules.sr4.fight.plan import ActionKey, Plan
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, odds_of

CareKind = Literal["stabilise", "first_aid", "heal", "medicine"]
Chore = Literal["reload", "edge", "end"]
# In the order in which they are best given.
CARE_TITLES: dict[CareKind, str] = {
    "stabilise": N_("Stabilise"),
    "first_aid": N_("First Aid"),
    "heal": N_("Heal"),
    "medicine": N_("Medicine"),
}
CHORE_TITLES: dict[Chore, str] = {
    "reload": N_("Reload all"),
    "edge": N_("Refresh Edge"),
    "end": N_("End what lasts"),
}
_WAYS: dict[CareKind, tuple[type[Treatment], ...]] = {
    "stabilise": (Stabilise, StabilizeSpell),
    "first_aid": (FirstAid,),
    "heal": (HealSpell,),
    "medicine": (Medicine,),
}


class CareSetup(Struct, frozen=True):
    """Without a `giver`, whoever is best gives each care. Without a `medkit`, it is their best one."""

    giver: str = ""
    medkit: Annotated[int, Meta(ge=medic.MEDKIT.low, le=medic.MEDKIT.high)] | None = None
    force: Annotated[int, Meta(ge=1, le=100)] | None = None
    modifier: Bonus = 0
    options: dict[str, int | str] = field(default_factory=lambda: {medic.PLACE.key: "street"})


class Offer(NamedTuple):
    """One kind of care for one patient. Without an `action`, `why_not` says why.

    It is `given` if they have had it. `lacking` is somebody who could give it, but for a figure.
    """

    action: AnyAction | None = None
    odds: ActionOdds | None = None
    why_not: str = ""
    given: bool = False
    lacking: Combatant | None = None


def patients(fight: Sr4Fight) -> list[Combatant]:
    return [each for each in runners(fight) if is_flesh(each)]


def best_medkit(fight: Sr4Fight) -> int:
    return min(medic.MEDKIT.high, max((each.character.medkit for each in patients(fight)), default=0))


def _ways(fight: Sr4Fight, setup: CareSetup, kind: CareKind) -> Iterator[tuple[Combatant, ActionKey]]:
    able = [each for each in patients(fight) if each.can_act]
    for giver in [each for each in able if each.name == setup.giver] or able:
        for way in _WAYS[kind]:
            yield from ((giver, key) for key in way.keys(giver) if way.takes(giver, key))


def _worth(found: Offer) -> tuple[float, int]:
    assert found.action and found.odds
    return round(found.odds.outcomes.mean, 6), found.action.pool.size


def offer(fight: Sr4Fight, setup: CareSetup, kind: CareKind, patient: Combatant) -> Offer:
    """Returns the way of giving that care from which the most is to be expected."""
    usual = _WAYS[kind][0]
    if reason := usual.why_not(patient):
        return Offer(why_not=reason, given=usual.was_given(patient))
    options = {
        **setup.options,
        medic.MEDKIT.key: best_medkit(fight) if setup.medkit is None else setup.medkit,
    }
    offers, refusal = [], Offer(why_not=_("Nobody who is chosen under “Given by” can do that now."))
    for giver, key in _ways(fight, setup, kind):
        plan = Plan(
            action=key, patient=patient.id, force=setup.force, modifier=setup.modifier, options=options
        )
        try:
            action = fight.planned(giver.changed(plan=plan))
        except InputError as error:
            reason = _("{name}: {working}").format(name=giver.name, working=error)
            refusal = Offer(why_not=reason, lacking=giver)
        else:
            offers.append(Offer(action, odds_of(action)))
    return max(offers, key=_worth, default=refusal)


def chore_for(combatant: Combatant, chore: Chore) -> list[commands.CombatantChange]:
    """Returns the commands that do it. There are none if nothing is to be done."""
    who = combatant.id
    if chore == "edge":
        return [commands.SetEdge(who, combatant.edge)] if combatant.edge_left < combatant.edge else []
    if chore == "end":
        return [commands.EndStatus(who, status.id) for status in combatant.statuses]
    guns = (arms.loaded_weapon(combatant, each.id) for each in combatant.character.weapons)
    return [commands.Reload(who, gun.id) for gun in guns if gun and gun.can_be_reloaded]


def refuse_rest_while_dying(fight: Sr4Fight) -> None:
    """An hour is longer than anybody who is bleeding has."""
    if dying := [each.name for each in patients(fight) if each.health == "dying" and not each.is_stabilised]:
        message = _("Rest must wait for the dying: {names}. Stabilise them first.")
        raise InputError(message.format(names=listed(dying)))
