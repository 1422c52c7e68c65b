"""Increase Reflexes, Armor, Combat Sense and Increase Attribute: spells that help while sustained."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from msgspec.structs import replace

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.book_names import name_key
from qdr_desktop.rules.sr4.characters.attributes import (
    ATTRIBUTE_CODES,
    ATTRIBUTE_TITLES,
    ATTRIBUTES,
    AttributeName,
)
from qdr_desktop.rules.sr4.characters.boosts import Boost, augmented_maximum
from qdr_desktop.rules.sr4.characters.condition import Status
from qdr_desktop.rules.sr4.characters.gaps import Gap, GapError
from qdr_desktop.rules.sr4.characters.modifiers import Modifier
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.fight.actions import magic, sustaining
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.options import OneOf, Option, Switch
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.effects import (
    AddStatus,
    Effects,
    Sustain,
)
from qdr_desktop.rules.sr4.fight.plan import ActionKey
from qdr_desktop.rules.sr4.fight.rolls.odds import ActionOdds, Chances
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, Cost, Role, Target
from qdr_desktop.rules.sr4.fight.rolls.result import Play, Result
from qdr_desktop.rules.sr4.fight.rolls.steps import PlannedRoll

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight

Benefit = Literal["reflexes", "armor", "sense", "attribute"]
_ORDINARY: tuple[AttributeName, ...] = ATTRIBUTES[:8]
# What players type is kept as typed, so these have the German and French names too.
_NAMES: dict[Benefit, str] = {
    "reflexes": "increased? reflexes|reflexe steigern|gesteigerte reflexe|augmentation des r[eé]flexes",
    "armor": "armou?r|panzerung|armure",
    "sense": "combat sense|kampfsinn|sens du combat",
    "attribute": rf"increase \[?(attribute|{'|'.join(_ORDINARY)})\]?"
    r"|\[?attribut\]? steigern|augmentation d'attribut",
}
_HITS_TITLES: dict[Benefit, str] = {
    "reflexes": N_("More passes"),
    "armor": N_("More armor"),
    "sense": N_("More dice"),
    "attribute": N_("More points"),
}
FOR_A_STRANGER = Switch(
    "for_a_stranger",
    N_("It is for somebody who is not here"),
    tip=N_("The caster sustains it, and nobody here gets its benefit."),
)


def benefit_of(spell: Spell) -> Benefit | None:
    name = name_key(spell.name.partition("(")[0])
    return next((benefit for benefit, names in _NAMES.items() if re.fullmatch(names, name)), None)


def _attribute_option(spell: Spell) -> OneOf:
    """The attribute that the spell's name has, in full or as its code, comes first."""
    words = set(re.findall(r"\w+", spell.name.casefold()))
    in_order = sorted(_ORDINARY, key=lambda name: words.isdisjoint((name, ATTRIBUTE_CODES[name].casefold())))
    choices = tuple((name, ATTRIBUTE_TITLES[name]) for name in in_order)
    return OneOf(f"attribute/{spell.id[:60]}", N_("Attribute"), choices)


class BoostSpell(Action, frozen=True, kw_only=True, tag="boost"):
    """Each hit past the `idle_hits` gives `per_hit`, up to `most`. Without a target, it is only sustained."""

    helps = True
    roll_titles: ClassVar[Mapping[Role, str]] = {OWN_ROLL: N_("{name} casts")}

    benefit: Benefit
    attribute: AttributeName = "body"
    idle_hits: int = 0
    per_hit: int = 1
    most: int = 100
    focus: str = ""

    @classmethod
    def _spell(cls, actor: Combatant, key: ActionKey) -> Spell:
        return replace(magic.listed_spell(actor, key), sustained=True)

    @classmethod
    def keys(cls, actor: Combatant) -> list[ActionKey]:
        return []  # the other kinds of casting list every spell, in the sheet's order

    @classmethod
    def takes(cls, actor: Combatant, key: ActionKey) -> bool:
        spell = magic.spell_for(actor, key)
        return spell is not None and spell.category != "combat" and benefit_of(spell) is not None

    @classmethod
    def title_of(cls, actor: Combatant, key: ActionKey) -> str:
        return cls._spell(actor, key).name

    @classmethod
    def when_chosen(cls, actor: Combatant, key: ActionKey) -> Combatant:
        return actor.planning(patient=actor.id, at_spot=False)

    @classmethod
    def options(cls, actor: Combatant, key: ActionKey) -> list[Option]:
        spell = cls._spell(actor, key)
        which = [_attribute_option(spell)] if benefit_of(spell) == "attribute" else []
        return ["modifier", "magic", *which, sustaining.focus_option(actor, spell), FOR_A_STRANGER]

    @classmethod
    def planned(cls, fight: Sr4Fight, actor: Combatant, key: ActionKey) -> Self:
        spell, rulebook = cls._spell(actor, key), fight.rulebook
        if spell.drain is None:
            raise GapError(Gap("drain_code", spell), actor.id)
        benefit, force = benefit_of(spell), magic.checked_force(actor)
        assert benefit
        subject = None if FOR_A_STRANGER.of(actor) else fight.patient_of(actor).present()
        pool = magic.casting_pool(actor, spell)
        casting = cls(
            actor=actor.ref,
            pool=pool.plus(modifier=actor.plan.modifier),
            title=spell.name,
            targets=(Target(subject.ref),) if subject else (),
            force=force,
            edge_escapes_force=rulebook.holds("edge_escapes_force"),
            drain=magic.casting_drain(actor, force, spell.drain),
            cost=Cost(sustains=True),
            table_rules=fight.table_rules,
            benefit=benefit,
            focus=sustaining.chosen_focus(actor, spell),
        )
        if benefit == "reflexes":
            return replace(
                casting,
                idle_hits=rulebook.number("reflexes_free_hits"),
                most=rulebook.number("most_reflexes"),
            )
        if benefit != "attribute":
            per_hit = rulebook.number("armor_per_hit" if benefit == "armor" else "combat_sense_per_hit")
            return replace(casting, per_hit=per_hit)
        chosen = _attribute_option(spell).of(actor)
        attribute = next(name for name in _ORDINARY if name == chosen)
        if subject is None:
            return replace(casting, attribute=attribute)
        room = augmented_maximum(subject.sheet, attribute) - subject.character.attribute(attribute)
        return replace(
            casting, attribute=attribute, most=0 if force < subject.character.attribute(attribute) else room
        )

    def cautions(self, fight: Sr4Fight, actor: Combatant) -> list[str]:
        lines = super().cautions(fight, actor)
        if self.benefit == "attribute" and self.targets and not self.most:
            present = fight.combatants[self.targets[0].who.id].character.attribute(self.attribute)
            message = _("It gives nothing: {attribute} is {n}, and the Force must reach that.")
            if (self.force or 0) >= present:
                message = _("It gives nothing: {attribute} is {n}, which is the augmented maximum.")
            lines.append(message.format(attribute=_(ATTRIBUTE_TITLES[self.attribute]), n=present))
        return lines

    def rolls(self) -> list[PlannedRoll]:
        return [PlannedRoll(OWN_ROLL, self.actor, self.pool, self.force)]

    def resolve(self, play: Play) -> Result[Self]:
        play.hits(OWN_ROLL, self.actor)
        return Result(self)

    def _amount(self, hits: int) -> int:
        return min(self.most, max(0, hits - self.idle_hits) * self.per_hit)

    def gain(self, result: Result[Action]) -> int:
        return self._amount(result.hits)

    def gain_title(self) -> str:
        return _(_HITS_TITLES[self.benefit])

    def odds(self, chances: Chances) -> ActionOdds:
        amount = chances.hits(OWN_ROLL, self.actor).mapped(self._amount)
        return ActionOdds(amount.at_least(1), gain=amount)

    def _status(self, amount: int) -> Status:
        """The same spell again takes the place of the earlier one."""
        name = f"{self.title.partition('(')[0].strip()[:60]} +{amount}"
        if self.benefit == "attribute":
            name = f"{_(ATTRIBUTE_TITLES[self.attribute])} +{amount}"
            return Status(
                f"boost {self.attribute}", name, boost=Boost(attributes=((self.attribute, amount),))
            )
        if self.benefit == "sense":
            modifiers = tuple(Modifier(self.title, amount, (tag,)) for tag in ("defence", "surprise"))
            return Status("boost sense", name, modifiers)
        boost = Boost(reflexes=amount) if self.benefit == "reflexes" else Boost(armor=amount)
        return Status(f"boost {self.benefit}", name, boost=boost)

    def effects(self, result: Result[Action]) -> Effects:
        if not (amount := self.gain(result)):
            return
        status, caster = self._status(amount), self.actor.id
        if not self.targets:
            yield Sustain(caster, self.title, self.focus)
        elif (subject := self.targets[0].who).id == caster:
            yield Sustain(caster, self.title, self.focus, benefit=status)
        else:
            link = result.id or f"{caster} {subject.id} {status.id}"
            yield AddStatus(subject.id, replace(status, link=link))
            yield Sustain(caster, f"{self.title[:60]} → {subject.name[:60]}", self.focus, link)

    def caption(self) -> str:
        return magic.casting_caption(self.title, self.force)

    def headline(self, result: Result[Action]) -> str:
        if not (n := self.gain(result)):
            return _("No effect")
        if self.benefit == "attribute":
            return f"{_(ATTRIBUTE_TITLES[self.attribute])} +{n}"
        texts = {
            "reflexes": _("Initiative and passes +{n}"),
            "armor": _("Armor +{n}"),
            "sense": _("Defence and surprise +{n}"),
        }
        return texts[self.benefit].format(n=n)

    def detail(self, result: Result[Action]) -> list[str]:
        lines = super().detail(result)
        if self.gain(result):
            lines.append(_("A focus sustains it.") if self.focus else _("The spell is now sustained."))
        return lines
