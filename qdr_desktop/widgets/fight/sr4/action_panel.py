"""Setting an action up: with what, how, and how far away."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import Range, range_of
from qdr_desktop.phrases import percent, tenths
from qdr_desktop.rules.fight.commands import Command
from qdr_desktop.rules.sr4.characters.condition import MAX_SUSTAINED, Load
from qdr_desktop.rules.sr4.characters.matrix_gear import SIM_TITLES
from qdr_desktop.rules.sr4.fight import advice, commands
from qdr_desktop.rules.sr4.fight.actions import arms, cast, magic, registry
from qdr_desktop.rules.sr4.fight.actions.weapon import distance_to_aim
from qdr_desktop.rules.sr4.fight.plan import Fire, Plan
from qdr_desktop.widgets.common.fields import Choice, NumberField, Tick, translated
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import Button, ShortLabel, box, column, label, literal, row, under_name
from qdr_desktop.widgets.common.sum_field import SumField
from qdr_desktop.widgets.fight.sr4.action_choice import ActionChoice
from qdr_desktop.widgets.fight.sr4.gap_banner import GapBanner
from qdr_desktop.widgets.fight.sr4.others import Others
from qdr_desktop.widgets.fight.sr4.own_options import OwnOptions
from qdr_desktop.widgets.fight.sr4.situation import Situation
from qdr_desktop.widgets.fight.sr4.ticks import Ticks

_BEST_SHOWN = 6
_BANDS = (N_("Metres (short)"), N_("Metres (medium)"), N_("Metres (long)"), N_("Metres (extreme)"))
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
        self.gap = GapBanner(
            lambda error, value: now.model.send(commands.FillGap(error.who, error.gap, value)),
            now.game.characters,
        )
        self.others, self.ticks = Others(now), Ticks(now)
        self.own_options = OwnOptions(now)
        self._band, self._capacity = ShortLabel("small"), label(role="muted")
        self._make_weapon_fields()
        self._make_magic_fields()
        form = now.form
        now.bind(
            "action",
            ActionChoice(),
            _("Action"),
            lambda: now.key,
            lambda key: commands.Choose(now.actor.id, key),
        )
        now.plan_number(
            "modifier", _("Modifier"), _("Any other dice, as a number or a sum such as 2-1-2"), SumField
        )
        now.bind(
            "sim",
            Choice(),
            _("Sim mode"),
            lambda: now.actor.persona.sim,
            lambda sim: commands.SwitchSim(now.actor.id, sim),
        )
        now.bind_plan("at_spot", Tick(_("At a spot, not a person")), _("At a spot, not a person"))
        QShortcut(QKeySequence("Ctrl+U"), self, self._choose_action)
        self._parts: dict[str, QWidget] = {
            "distance": _captioned(form["distance"], self._band),
            "modifier": _captioned(form["modifier"]),
            "force": _captioned(form["force"]),
            "sustained": _captioned(form["sustained"]),
            "rounds": box(
                row(label(_("Rounds"), "small"), form["rounds"], self._capacity, None, self.reload, spacing=4)
            ),
            **{
                key: form[key] for key in ("fire", "ammunition", "spread", "counterspeller", "at_spot", "sim")
            },
        }
        parts = self._parts
        self.setLayout(
            column(
                row((form["action"], 1), self.best, spacing=4),
                self.gap,
                row((form["fire"], 1), (form["ammunition"], 1), spacing=4),
                form["spread"],
                form["sim"],
                parts["rounds"],
                row(
                    (parts["distance"], 3),
                    (parts["force"], 2),
                    (parts["modifier"], 2),
                    (parts["sustained"], 2),
                    spacing=4,
                ),
                form.noted(*(form[key] for key in ("distance", "force", "modifier", "rounds", "sustained"))),
                form["counterspeller"],
                form["at_spot"],
                self.own_options,
                self.others,
                self.ticks,
                spacing=4,
            )
        )

    def _choose_action(self) -> None:
        self._now.form["action"].setFocus()
        self._now.form["action"].showPopup()

    def _make_weapon_fields(self) -> None:
        now = self._now

        def fire() -> tuple[Fire, bool]:
            mode = arms.fire_of(now.actor, now.weapon) if now.weapon else "single"
            return mode, mode != "single" and now.plan.wide

        def set_distance(metres: float) -> Command:
            at_nobody = now.target.missing or (now.plan.at_spot and "spot" in now.options)
            return commands.SetDistance(now.actor.id, None if at_nobody else now.target.id, metres)

        now.bind("fire", Choice(), _("Fire mode"), fire, lambda mode: now.declare(fire=mode[0], wide=mode[1]))
        now.bind(
            "ammunition",
            Choice(),
            _("Ammunition"),
            lambda: now.weapon and arms.chosen_ammunition(now.actor, now.weapon),
            lambda kind: commands.ChangeAmmunition(now.actor.id, now.key[1], kind),
        )
        now.bind_plan("spread", Choice(translated(_SPREADS)), _("Spread"))
        now.bind(
            "rounds",
            NumberField(range_of(Load, "rounds")._replace(optional=False), _("Rounds left")),
            _("Rounds left"),
            lambda: now.weapon.rounds_loaded if now.weapon else 0,
            lambda rounds: commands.Reload(now.actor.id, now.key[1], rounds),
        )
        name = _("Distance in metres")
        now.bind(
            "distance", NumberField(range_of(Plan, "distance"), name), name, self._distance, set_distance
        )

    def _make_magic_fields(self) -> None:
        now = self._now

        def guard() -> int | None:
            chosen = cast.counterspeller(now.fight, now.actor)
            return chosen.id if chosen else None

        now.bind(
            "force",
            NumberField(range_of(Plan, "force")._replace(optional=False), _("Force"), letters=2),
            _("Force"),
            lambda: magic.force_of(now.actor),
            lambda force: now.declare(force=force),
        )
        now.bind(
            "sustained",
            NumberField(Range(0, MAX_SUSTAINED), _("Sustains"), letters=2),
            _("Sustains"),
            lambda: now.actor.condition.sustained,
            lambda count: commands.SetSustained(now.actor.id, count),
            _("Spells that are sustained: two dice less for each"),
        )
        now.bind(
            "counterspeller",
            Choice(),
            _("Counterspelling"),
            guard,
            lambda who: now.declare(counterspeller=who),
            _("Guards the targets who are on the same side"),
        )

    def _distance(self) -> float:
        return distance_to_aim(self._now.fight, self._now.actor, may_be_spot="spot" in self._now.options)

    def _reload(self) -> None:
        """Reloads the gun. That costs an action only while it is the actor's own turn to act."""
        now, model = self._now, self._now.model
        who, key = now.actor.id, ("reload", now.key[1])
        is_open = any(entry.key == key for entry in registry.entries(now.actor))
        if now.fight.acting != who or now.fight.result or not is_open:
            model.send(commands.Reload(who, key[1]))
            return
        with model.step(_("Reload")):
            model.send(commands.Choose(who, key))
            model.roll()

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
        return _("Metres") if band is None else _(_BANDS[band])

    def show_value(self) -> None:
        now, form, weapon = self._now, self._now.form, self._now.weapon
        form["action"].show_actions_of(now.actor)
        fires = arms.fire_choices(weapon) if weapon else []
        form["fire"].set_options(fires)
        own = now.actor.character.weapon(weapon.id) if weapon and now.key[0] == "weapon" else None
        form["ammunition"].set_options(ammunition := arms.ammunition_choices(own) if own else [])
        guards = cast.counterspellers(now.fight, now.actor) if "spell" in now.options else []
        captions = ((each.id, _("{name} counterspells").format(name=each.name)) for each in guards)
        form["counterspeller"].set_options([(None, _("No Counterspelling")), *captions])
        form["sim"].set_options([(sim, _(SIM_TITLES[sim])) for sim in now.actor.persona.sim_modes])
        shown = {
            "sim": "sim" in now.options and now.actor.has_body,
            "fire": len(fires) > 1,
            "ammunition": len(ammunition) > 1,
            "spread": bool(weapon and arms.fires_shot(weapon)),
            "rounds": bool(weapon and weapon.capacity),
            "distance": "shot" in now.options,
            "force": "magic" in now.options,
            "sustained": "spell" in now.options or bool(now.actor.condition.sustained),
            "modifier": "modifier" in now.options,
            "counterspeller": bool(guards),
            "at_spot": "spot" in now.options,
        }
        for key, part in self._parts.items():
            part.setVisible(shown[key])
        form["at_spot"].setText(
            _("At a spot, not a person") if "area" in now.options else _("Nobody resists it")
        )
        form["at_spot"].setAccessibleName(form["at_spot"].text())
        self.best.setVisible("aimed" in now.options)
        form["distance"].setEnabled(not now.fight.ground.in_use)
        self._band.setText(self._band_words())
        self.reload.setVisible(not (weapon and weapon.is_thrown))
        self._capacity.setText(f"/ {weapon.capacity}" if weapon else "")
        self.gap.show_error(self._now.model.error)
        self.own_options.show_value()
        self.others.show_value()
        self.ticks.show_value()

    def _fill_best(self, menu: QMenu) -> None:
        menu.clear()
        ranked = advice.best_attacks(self._now.fight, self._now.actor)
        loaded = [each for each in ranked if not each.choice.ammunition]
        other = [each for each in ranked if each.choice.ammunition]
        for title, found in ((_("As loaded"), loaded), (_("With other ammunition"), other)):
            if found:
                menu.addAction(title).setEnabled(False)
            for each in found[:_BEST_SHOWN]:
                odds = _("drop {drop} · {boxes} boxes").format(
                    drop=percent(each.odds.drop), boxes=tenths(each.odds.mean)
                )
                add_action(
                    menu,
                    f"{literal(each.choice.title)}\t{odds}",
                    partial(self._now.model.try_to, commands.TakeAttack(self._now.actor.id, each.choice)),
                )
        if not ranked:
            menu.addAction(_("No weapon can reach this target.")).setEnabled(False)
