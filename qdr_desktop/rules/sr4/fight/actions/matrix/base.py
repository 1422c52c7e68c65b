"""What the actions of the Matrix share: their entries in the list, their pools, and dumpshock."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, ClassVar

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.book_names import name_key, translated_name
from qdr_desktop.rules.sr4.characters.attributes import MAX_RATING
from qdr_desktop.rules.sr4.characters.gaps import Gap, GapError
from qdr_desktop.rules.sr4.characters.matrix_gear import DEVICE_TITLES, DeviceFigure
from qdr_desktop.rules.sr4.characters.modifiers import TEST, skill_tag
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.groups import Group
from qdr_desktop.rules.sr4.fight.actions.options import Number, Option, Switch
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import AddStatus, Damage, Effect, Effects
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.records import CombatantRef
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll, Step
from qdr_desktop.rules.sr4.fight.rolls.words import box_words
from qdr_desktop.rules.sr4.matrix import tasks
from qdr_desktop.rules.sr4.matrix.persona import DUMPSHOCKED, HELD_ID, MATRIX, Dumpshock, program_tag
from qdr_desktop.rules.sr4.pools.terms import SPECIALISATION_DICE, Pool

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

# Whoever the other side's dice belong to, where that is a node or somebody who is not in the fight.
NODE = CombatantRef(id=-1)
DUMPSHOCK = "dumpshock"
DUMPSHOCK_ROLL_TITLE = N_("{name} resists dumpshock")
DUMPSHOCK_FIGURE_TITLE = N_("Boxes of dumpshock")


def _typed_rating(program: str) -> Number:
    title = _("Rating of {program}").format(program=translated_name(program))
    tip = N_("The character lacks this program. To keep a rating, add it on the character's page.")
    return Number(f"program/{name_key(program)}", title, 0, MAX_RATING, tip=tip)


def program_options(actor: Combatant, program: str) -> list[Option]:
    """A program that the character lacks gets a field for its rating."""
    return [] if actor.persona.program(program) else [_typed_rating(program)]


def rating_of(actor: Combatant, program: str) -> int:
    return actor.persona.program(program) or _typed_rating(program).of(actor)


def needed_rating(actor: Combatant, program: str) -> int:
    if rating := rating_of(actor, program):
        return rating
    raise InputError(_("{program} is missing. Type its rating.").format(program=translated_name(program)))


def needed_figure(who: Combatant, name: DeviceFigure) -> int:
    if figure := who.persona.figure(name):
        return figure
    message = _("The commlink of {name} lacks its {figure}. Type it on the character's page.")
    raise InputError(message.format(name=who.name, figure=_(DEVICE_TITLES[name])))


def needed_skill(actor: Combatant, skill: str) -> int:
    dice = tasks.skill_dice(actor.character, skill)
    if dice is None:
        raise GapError(Gap("skill", name=skill), actor.id)
    return dice


def specialisation_options(actor: Combatant, skill: str) -> list[Switch]:
    found = actor.character.skill(skill)
    if not found or not found.specialisation:
        return []
    return [Switch(f"specialised/{name_key(skill)}", f"{found.specialisation} +{SPECIALISATION_DICE}")]


def with_choices(pool: Pool, actor: Combatant, skill: str, *tags: str) -> Pool:
    """Adds the specialisation if it is ticked, the actor's modifiers, and the one that is typed."""
    if any(tick.of(actor) for tick in specialisation_options(actor, skill)):
        pool = pool.plus(specialisation=SPECIALISATION_DICE)
    return actor.modified(pool, TEST, skill_tag(skill), *tags).plus(modifier=actor.plan.modifier)


def task_options(actor: Combatant, task: tasks.Task) -> list[Option]:
    own = (*program_options(actor, task.program), *specialisation_options(actor, task.skill))
    return ["modifier", "sim", *own]


def task_pool(actor: Combatant, task: tasks.Task) -> Pool:
    """A Matrix pool is the skill and the program, with no attribute."""
    pool = Pool(needed_skill(actor, task.skill))
    pool = pool.plus(**{translated_name(task.program): needed_rating(actor, task.program)})
    return with_choices(pool, actor, task.skill, MATRIX, program_tag(task.program))


class IconDamage(Damage, frozen=True):
    """Boxes on the icon, whatever kind of combatant is behind it. A minus mends."""

    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        return combatant.with_condition(combatant.persona.with_icon_damage(self.boxes))


class LeaveVr(Effect, frozen=True):
    def on(self, combatant: Combatant, fight: Sr4Fight) -> Combatant:
        free = combatant.without_status(HELD_ID)
        return free.with_condition(free.persona.in_sim("ar"))


def dumpshock_roll(shock: Dumpshock, who: CombatantRef) -> PlannedRoll:
    return PlannedRoll(DUMPSHOCK, who, Pool(shock.dice))


def resolve_dumpshock(play: Play, shock: Dumpshock, who: CombatantRef) -> None:
    play.figure(DUMPSHOCK, who.id, max(0, shock.dv - play.hits(DUMPSHOCK, who)))


def dumpshock_effects(result: Result[Action], shock: Dumpshock, who: int) -> Effects:
    yield LeaveVr(who)
    yield Damage(who, "stun" if shock.stun else "physical", result.figure(DUMPSHOCK, who))
    if shock.minutes:
        yield AddStatus(who, DUMPSHOCKED)


def dumpshock_words(result: Result[Action], shock: Dumpshock, who: int) -> str:
    boxes = result.figure(DUMPSHOCK, who)
    damage = box_words(boxes, stun=shock.stun) if boxes else _("no damage")
    lasting = ngettext("−2 dice for {n} minute.", "−2 dice for {n} minutes.", shock.minutes)
    return sentences(
        _("Dumpshock: {boxes}.").format(boxes=damage),
        lasting.format(n=shock.minutes) if shock.minutes else "",
    )


class MatrixAction(Action, frozen=True, kw_only=True):
    """An action in the Matrix. It stands for each of its `names` in `tasks`; `task` is the chosen one."""

    group: ClassVar[Group | None] = "matrix"
    needs_body: ClassVar[bool] = False
    names: ClassVar[Collection[str]] = ()

    task: str = ""

    def __post_init__(self) -> None:
        if self.task not in self.names:
            raise ValueError(f"no such task: {self.task}")

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        return [(tasks.SORT, name) for name in cls.names]

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        return key[0] == tasks.SORT and key[1] in cls.names and actor.does_in_matrix(key[1])

    @classmethod
    def title_of(cls, actor: Combatant, key: ActionKey) -> str:
        return tasks.title_of(key[1])

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        lines = super().cautions(fight, actor)
        if actor.persona.has_crashed:
            lines.append(
                _("The icon of {name} has crashed. Empty its track to reboot.").format(name=actor.name)
            )
        return lines

    def is_better(self, now: Result[Action], then: Result[Action], step: Step) -> float:
        """Against damage to the one who rolls, fewer boxes are better."""
        if step.role in ("resist", "fading", DUMPSHOCK):
            return float(self.boxes_taken(then, step.who.id) < self.boxes_taken(now, step.who.id))
        return super().is_better(now, then, step)

    def caption(self) -> str:
        return tasks.title_of(self.task)

    def detail(self, result: Result[Action]) -> list[str]:
        return []
