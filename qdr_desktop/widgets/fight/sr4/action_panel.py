"""Setting an action up: with what, how, and how far away."""

from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import range_of
from qdr_desktop.phrases import number, percent
from qdr_desktop.rules.sr4.characters.ammunition import AMMUNITION_TITLES
from qdr_desktop.rules.sr4.fight import advice, arms, attacks, magic, plan_words
from qdr_desktop.rules.sr4.fight.person import Person
from qdr_desktop.rules.sr4.fight.state import Fighter, Load, Plan
from qdr_desktop.widgets.common.fields import Choice, NumberField, Tick, translated
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import Button, ShortLabel, box, column, label, literal, row, under_name
from qdr_desktop.widgets.common.sum_field import SumField
from qdr_desktop.widgets.fight.sr4.gap_field import GapField
from qdr_desktop.widgets.fight.sr4.others import Others
from qdr_desktop.widgets.fight.sr4.situation import Situation
from qdr_desktop.widgets.fight.sr4.ticks import Ticks

_BEST_SHOWN = 6
_SPREADS = [("narrow", N_("Narrow spread")), ("medium", N_("Medium spread")), ("wide", N_("Wide spread"))]


def _captioned(field: QWidget, caption: QWidget | None = None) -> QWidget:
    return box(under_name(field, caption))


class ActionPanel(QWidget):
    def __init__(self, now: Situation) -> None:
        super().__init__()
        self._now = now
        self.best = Button(
            _("Best") + " ▾",
            role="offer",
            tip=_("Best attack: ranks weapons, fire modes and ammunition against this target (Ctrl+B)"),
        )
        self.best.setAccessibleName(_("Best attack"))
        self.best.setMenu(menu := QMenu(self.best))
        menu.aboutToShow.connect(lambda: self._fill_best(menu))
        QShortcut(QKeySequence("Ctrl+B"), self, self.best.showMenu)
        self.reload = Button(_("Reload"), self._reload, "quiet")
        self.gap, self.others, self.ticks = GapField(now.game), Others(now), Ticks(now)
        self._band, self._capacity = ShortLabel("small"), label(role="muted")
        self._make_weapon_fields()
        self._make_magic_fields()
        form = now.form
        now.bind(
            "means",
            Choice(),
            _("Weapon or spell"),
            self._actor,
            lambda _person: now.means,
            arms.choosing,
        )
        now.plan_number(
            "modifier", _("Modifier"), _("Any other dice, as a number or a sum such as 2-1-2"), SumField
        )
        now.bind_plan("at_spot", Tick(_("At a spot, not a person")), _("At a spot, not a person"))
        QShortcut(QKeySequence("Ctrl+U"), self, self._choose_means)
        self._parts: dict[str, QWidget] = {
            "distance": _captioned(form["distance"], self._band),
            "force": _captioned(form["force"]),
            "sustained": _captioned(form["sustained"]),
            "rounds": box(
                row(label(_("Rounds"), "small"), form["rounds"], self._capacity, None, self.reload, spacing=4)
            ),
            **{key: form[key] for key in ("fire", "ammunition", "spread", "counterspeller", "at_spot")},
        }
        parts = self._parts
        self.setLayout(
            column(
                row((form["means"], 1), self.best, spacing=4),
                self.gap,
                row((form["fire"], 1), (form["ammunition"], 1), spacing=4),
                form["spread"],
                parts["rounds"],
                row(
                    (parts["distance"], 3),
                    (parts["force"], 2),
                    (_captioned(form["modifier"]), 2),
                    (parts["sustained"], 2),
                    spacing=4,
                ),
                form.noted(*(form[key] for key in ("distance", "force", "modifier", "rounds", "sustained"))),
                form["counterspeller"],
                form["at_spot"],
                self.others,
                self.ticks,
                spacing=4,
            )
        )

    def _choose_means(self) -> None:
        self._now.form["means"].setFocus()
        self._now.form["means"].showPopup()

    def _actor(self) -> Person:
        return self._now.actor

    def _make_weapon_fields(self) -> None:
        now = self._now

        def fire(person: Person) -> Any:
            mode = arms.fire_of(person, now.weapon) if now.weapon else "single"
            return mode, mode != "single" and person.fighter.plan.wide

        def loaded(person: Person) -> Any:
            if now.weapon and now.weapon.scatter:
                return person.fighter.loads.get(now.weapon.id, Load()).grenade
            return now.weapon.ammunition if now.weapon and not now.weapon.own_ammunition else None

        def load(person: Person, kind: Any) -> Person:
            launcher = now.weapon and now.weapon.scatter
            return arms.loading(person, now.means[1], **{"grenade" if launcher else "ammunition": kind})

        def set_distance(metres: float) -> None:
            other = None if now.target.missing or (now.plan.at_spot and "spot" in now.traits) else now.target
            now.game.change(
                _("Change the distance"),
                lambda battle: battle.with_distance(now.actor, other, metres),
                typed=True,
            )

        now.bind(
            "fire",
            Choice(),
            _("Fire mode"),
            self._actor,
            fire,
            lambda person, mode: person.planning(fire=mode[0], wide=mode[1]),
        )
        now.bind("ammunition", Choice(), _("Ammunition"), self._actor, loaded, load)
        now.bind_plan("spread", Choice(translated(_SPREADS)), _("Spread"))
        now.bind(
            "rounds",
            NumberField(range_of(Load, "rounds")._replace(optional=False), _("Rounds left")),
            _("Rounds left"),
            self._actor,
            lambda _person: now.weapon.rounds_loaded if now.weapon else 0,
            lambda person, rounds: arms.loading(person, now.means[1], rounds=rounds),
        )
        name = _("Distance in metres")
        now.form.bind(
            "distance", NumberField(range_of(Plan, "distance"), name), name, self._distance, set_distance
        )

    def _make_magic_fields(self) -> None:
        now = self._now
        now.bind(
            "force",
            NumberField(range_of(Plan, "force")._replace(optional=False), _("Force"), letters=2),
            _("Force"),
            self._actor,
            magic.force_of,
            lambda person, force: person.planning(force=force),
        )
        now.bind(
            "sustained",
            NumberField(range_of(Fighter, "sustained"), _("Sustains"), letters=2),
            _("Sustains"),
            self._actor,
            lambda person: person.fighter.sustained,
            lambda person, count: person.changed(sustained=count),
            _("Spells that are sustained: two dice less for each"),
        )
        now.bind(
            "counterspeller",
            Choice(),
            _("Counterspelling"),
            self._actor,
            lambda person: getattr(magic.counterspeller(now.battle, person), "id", None),
            lambda person, who: person.planning(counterspeller=who),
            _("Guards the targets who are on the same side"),
        )

    def _distance(self) -> float:
        return attacks.distance_to_aim(
            self._now.battle, self._now.actor, may_be_spot="spot" in self._now.traits
        )

    def _reload(self) -> None:
        if weapon := self._now.weapon:
            self._now.game.change_person(
                self._now.actor.id,
                _("Reload"),
                lambda person: arms.loading(person, weapon.id, rounds=weapon.capacity),
            )

    def _ammunition(self) -> list[tuple[Any, str]]:
        now = self._now
        own = now.actor.character.weapon(now.means[1]) if now.means[0] == "weapon" else None
        if own is None:
            return []
        if own.scatter:
            return [
                (None, _("As on the sheet")),
                *((kind, _(arms.grenade_title(kind))) for kind in arms.GRENADES),
            ]
        kinds = [(kind, _(AMMUNITION_TITLES[kind])) for kind in own.ammunition_kinds]
        return (
            [(None, own.own_ammunition_name or _("As on the sheet")), *kinds]
            if own.own_ammunition
            else [*kinds]
        )

    def _band_words(self) -> str:
        now = self._now
        try:
            band = (
                arms.range_band(now.actor, now.weapon, self._distance())
                if now.weapon and not now.weapon.melee
                else None
            )
        except InputError:
            band = None
        return _("Metres") if band is None else _(plan_words.BANDS[band])

    def show_value(self) -> None:
        now, form, weapon = self._now, self._now.form, self._now.weapon
        form["means"].set_options(
            [(means, plan_words.means_title(now.actor, means)) for means in arms.choices(now.actor)]
        )
        fires = plan_words.fire_options(weapon) if weapon and not weapon.melee else []
        form["fire"].set_options(fires)
        form["ammunition"].set_options(ammunition := self._ammunition())
        guards = magic.counterspellers(now.battle, now.actor) if now.spell else []
        captions = ((each.id, _("{name} counterspells").format(name=each.name)) for each in guards)
        form["counterspeller"].set_options([(None, _("No Counterspelling")), *captions])
        shown = {
            "fire": len(fires) > 1,
            "ammunition": len(ammunition) > 1,
            "spread": bool(weapon and arms.fires_shot(weapon)),
            "rounds": bool(weapon and weapon.capacity),
            "distance": "shot" in now.traits,
            "force": "magic" in now.traits,
            "sustained": "caster" in now.traits,
            "counterspeller": bool(guards),
            "at_spot": "spot" in now.traits,
        }
        for key, part in self._parts.items():
            part.setVisible(shown[key])
        form["at_spot"].setText(
            _("At a spot, not a person") if "area" in now.traits else _("Nobody resists it")
        )
        form["at_spot"].setAccessibleName(form["at_spot"].text())
        form["distance"].setEnabled(not now.battle.ground.in_use)
        self._band.setText(self._band_words())
        self._capacity.setText(f"/ {weapon.capacity}" if weapon else "")
        self.gap.show_value()
        self.others.show_value()
        self.ticks.show_value()

    def _fill_best(self, menu: QMenu) -> None:
        menu.clear()
        ranked = self._now.game.best_attacks()
        loaded = [each for each in ranked if not each.option.ammunition]
        other = [each for each in ranked if each.option.ammunition]
        for title, found in ((_("As loaded"), loaded), (_("With other ammunition"), other)):
            if found:
                menu.addAction(title).setEnabled(False)
            for each in found[:_BEST_SHOWN]:
                odds = _("drop {drop} · {boxes} boxes").format(
                    drop=percent(each.odds.drop), boxes=number(round(each.odds.mean, 1))
                )
                add_action(
                    menu,
                    f"{literal(plan_words.option_title(each.option))}\t{odds}",
                    partial(self._take, each.option),
                )
        if not ranked:
            menu.addAction(_("No weapon can reach this target.")).setEnabled(False)

    def _take(self, option: advice.Option) -> None:
        self._now.game.change_person(
            self._now.actor.id, _("Take the best attack"), lambda person: advice.taking(person, option)
        )
