"""The ticks of an action: cover, light, aim and the like. The common ones stand in the open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QWidget

from qdr_desktop.i18n import N_, _, pgettext
from qdr_desktop.limits import range_of
from qdr_desktop.rules.fight.commands import Command
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.combatants.state import Stance
from qdr_desktop.rules.sr4.fight.plan import Light, Plan, Tactic
from qdr_desktop.rules.sr4.fight.rolls.records import OWN_ROLL, key_of
from qdr_desktop.rules.sr4.fight.sight_titles import LIGHT_TITLES, VISION_TITLES
from qdr_desktop.widgets.common.fields import Choice, NumberField, Tick, translated
from qdr_desktop.widgets.common.parts import Fold, box, column, heading, row, under_name
from qdr_desktop.widgets.common.sum_field import SumField
from qdr_desktop.widgets.fight.sr4.situation import Situation

Cell = tuple[str, QWidget]  # the option of the actions that it counts for, and the widget

_TACTICS: dict[Tactic, tuple[str, str]] = {
    "charging": ("melee", N_("Charging")),
    "better_position": ("melee", N_("Better position")),
    "point_blank": ("shot", N_("Point-blank")),
    "off_hand": ("weapon", N_("Off hand")),
    "from_cover": ("ranged", N_("From cover")),
    "blind": ("ranged", N_("Blind fire")),
    "magnification": ("shot", N_("Magnification")),
    "past_armor": ("called", N_("Past the armor")),
    "touch_only": ("melee", N_("Touch only")),
}
_STANCES: dict[Stance, tuple[str, str]] = {
    "partial_cover": ("cover", N_("Partial cover")),
    "good_cover": ("cover", N_("Good cover")),
    "prone": ("dodged", N_("Prone")),
    "unaware": ("dodged", N_("Unaware")),
    "running": ("ranged", N_("Running")),
    "in_melee": ("ranged", N_("In melee")),
    "in_vehicle": ("dodged", N_("In a vehicle")),
}
_MELEE_DEFENCES = [
    ("best", N_("Best defence")),
    ("parry", N_("Parries")),
    ("block", N_("Blocks")),
    ("dodge", N_("Dodges")),
]


class _Cells(QWidget):
    """Lays options out two abreast, with no holes where some are hidden."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        super().__init__()
        self._cells, self._shown = cells, [widget for _option, widget in cells]
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        for side in (0, 1):
            self._grid.setColumnStretch(side, 1)
        self._place()

    def _place(self) -> None:
        for _option, widget in self._cells:
            self._grid.removeWidget(widget)
        for index, widget in enumerate(self._shown):
            self._grid.addWidget(widget, *divmod(index, 2))
        for _option, widget in self._cells:
            widget.setVisible(widget in self._shown)

    @property
    def is_empty(self) -> bool:
        return not self._shown

    def show_options(self, options: set[str]) -> None:
        if (shown := [widget for option, widget in self._cells if option in options]) != self._shown:
            self._shown = shown
            self._place()


class Ticks(QWidget):
    def __init__(self, now: Situation) -> None:
        super().__init__()
        self._now = now
        self._counts: dict[str, NumberField] = {}
        self._headings: list[tuple[QWidget, _Cells]] = []
        common = _Cells(
            [
                *(self._stance("target", stance) for stance in ("partial_cover", "good_cover")),
                *(self._light(light) for light in ("partial_light", "dark")),
                *(self._tactic(tactic) for tactic in ("charging", "better_position")),
                (
                    "shot",
                    self._counted(
                        "aim", pgettext("to take aim", "Aim"), _("Actions spent aiming: a die for each")
                    ),
                ),
                ("called", self._counted("called_dv", _("Called shot"), _("Dice given up, for as much DV"))),
                ("melee", self._counted("friends", _("Friends"), _("Friends in the melee: a die for each"))),
                ("dodged", self._full_defence()),
                ("modifier", self._edge_first()),
            ]
        )
        self._grids = [common]
        self.more = Fold(_("More modifiers"), self._rare)
        self.more.button.clicked.connect(self.show_value)
        self.setLayout(column(common, now.form.noted(*self._counts.values()), self.more, spacing=3))

    def _stance(self, whose: str, stance: Stance) -> Cell:
        option, caption = _STANCES[stance]
        return option, self._now.bind_stance(
            f"{whose}/{stance}", _(caption), lambda: getattr(self._now, whose), stance
        )

    def _tactic(self, tactic: Tactic) -> Cell:
        option, caption = _TACTICS[tactic]
        tick = self._now.bind(
            tactic,
            Tick(_(caption)),
            _(caption),
            lambda: tactic in self._now.plan.tactics,
            lambda on: commands.SetTactic(self._now.actor.id, tactic, on),
        )
        return option, tick

    def _light(self, light: Light) -> Cell:
        now, caption = self._now, _(LIGHT_TITLES[light])

        tip = _("For the whole fight. Each attacker's vision counts.")
        return "sight", now.bind(
            light,
            Tick(caption),
            caption,
            lambda: light in now.fight.own.light,
            partial(commands.SetLight, light),
            tip,
        )

    def _counted(self, key: str, caption: str, tip: str) -> QWidget:
        """A tick for the first, and a number for more."""
        now = self._now
        tick = now.bind(
            f"{key}/tick",
            Tick(caption),
            caption,
            lambda: getattr(now.plan, key) > 0,
            lambda on: now.declare(**{key: int(on)}),
            tip,
        )
        self._counts[key] = count = now.bind_plan(
            key, NumberField(range_of(Plan, key), tip, letters=1), tip, tip
        )
        count.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        return box(row((tick, 1), count, spacing=0))

    def _full_defence(self) -> Tick:
        return self._now.bind(
            "full_defence",
            Tick(_("Full defence")),
            _("Full defence"),
            lambda: self._now.target.state.full_defence is not None,
            lambda on: commands.FullDefence(self._now.target.id, on),
            _("The target's. It uses up their next action."),
        )

    def _edge_first(self) -> Tick:
        now, caption = self._now, _("Edge before")

        def command(on: bool) -> Command:
            key = key_of(OWN_ROLL, now.actor.id)
            return commands.PrepareRolls(now.fight.own.overrides.with_edge_first(key, on=on))

        def get() -> bool:
            return key_of(OWN_ROLL, now.actor.id) in now.fight.own.overrides.edge_first

        tip = _("Adds the Edge dice, with the Rule of Six")
        return now.bind("edge_first", Tick(caption), caption, get, command, tip)

    def _of_state(
        self, key: Literal["vision", "melee_defence"], field: Choice, name: str, whom: Callable[[], Combatant]
    ) -> QWidget:
        return self._now.bind(
            key,
            field,
            name,
            lambda: getattr(whom().state, key),
            lambda value: commands.Adjust(whom().id, key, value),
        )

    def _rare(self) -> QLayout:
        now = self._now

        def captioned(field: QWidget) -> QWidget:
            return box(under_name(field))

        numbers = (
            now.plan_number("extra_dv", _("More DV")),
            now.plan_number("extra_ap", _("More AP")),
            now.plan_number("defence_modifier", _("Defence modifier"), sort=SumField),
        )
        tactics = (each for each in _TACTICS if each not in ("charging", "better_position"))
        moving: tuple[Stance, ...] = ("running", "in_melee", "in_vehicle")
        sections: dict[str, list[Cell]] = {
            _("Attacker"): [
                *map(self._tactic, tactics),
                *(("ranged", self._stance("actor", stance)[1]) for stance in moving),
                (
                    "sight",
                    self._of_state(
                        "vision", Choice(translated(VISION_TITLES.items())), _("Vision"), lambda: now.actor
                    ),
                ),
            ],
            _("Target"): [
                *(self._stance("target", stance) for stance in ("prone", "unaware", *moving)),
                (
                    "melee",
                    self._of_state(
                        "melee_defence",
                        Choice(translated(_MELEE_DEFENCES)),
                        _("Defence in melee"),
                        lambda: now.target,
                    ),
                ),
            ],
            _("Visibility"): [self._light(light) for light in list(LIGHT_TITLES)[2:]],
        }
        self._grids.append(
            _Cells(list(zip(("aimed", "weapon", "aimed"), map(captioned, numbers), strict=True)))
        )
        layout = column(self._grids[-1], now.form.noted(*numbers), spacing=3)
        for title, cells in sections.items():
            self._grids.append(_Cells(cells))
            self._headings.append((heading(title), self._grids[-1]))
            layout.addWidget(self._headings[-1][0])
            layout.addWidget(self._grids[-1])
        return layout

    def _rare_in_use(self) -> list[str]:
        """Names the rare options that are set, and that the pool's working does not name already."""
        now = self._now
        names = [_("More DV")] if now.plan.extra_dv else []
        names += [_("More AP")] if now.plan.extra_ap else []
        return [*names, _("Unaware")] if "unaware" in now.target.state.stance else names

    def show_value(self) -> None:
        now = self._now
        for grid in self._grids:
            grid.show_options(now.options)
        for title, grid in self._headings:
            title.setHidden(grid.is_empty)
        for key, count in self._counts.items():
            count.setVisible(getattr(now.plan, key) > 0 or count.hasFocus())
        now.form["edge_first"].setEnabled(now.actor.edge_left > 0 or now.form["edge_first"].isChecked())
        self.more.setVisible("aimed" in now.options)
        self.more.set_in_use(self._rare_in_use())
