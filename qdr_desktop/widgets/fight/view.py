"""The Fight tab's page: the order on the left, the action in the middle, and its result on the right."""

import pkgutil
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QFormLayout, QLayout, QMenu

from qdr_desktop.i18n import _
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.fight.game import GAMES
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.phrases import isolated
from qdr_desktop.rules.fight import commands
from qdr_desktop.rules.fight.view import roll_view
from qdr_desktop.rules.report import Report
from qdr_desktop.widgets.common.fields import Choice
from qdr_desktop.widgets.common.menu_parts import add_action, with_keys
from qdr_desktop.widgets.common.parts import (
    ENTER_KEYS,
    Button,
    Scroller,
    ShortLabel,
    box,
    column,
    empty,
    follow_in_tab_order,
    label,
    row,
)
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.stacking import Arranged, Unroller
from qdr_desktop.widgets.common.tab_view import TabView
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.fight.add_dialog import AddDialog
from qdr_desktop.widgets.fight.forecast_window import ForecastWindow
from qdr_desktop.widgets.fight.map_panel import MapPanel
from qdr_desktop.widgets.fight.next_step import NextStep
from qdr_desktop.widgets.fight.order_panel import OrderPanel
from qdr_desktop.widgets.fight.page import GamePage
from qdr_desktop.widgets.fight.party.button import PartyButton
from qdr_desktop.widgets.fight.players_window import PlayersWindow


class FightView(TabView[FightModel]):
    def __init__(self, workspace: Workspace) -> None:
        invitation = _("Click a target in the list, and press Enter.")
        super().__init__(workspace, "fight", ResultParts(invitation, height=44))
        model = self.model
        self.order = OrderPanel(model)
        self.first_field = self.order.roster
        self.order.next.clicked.connect(self.next)
        self.add_button = Button(
            _("+ Add…"), self.ask_to_add, "offer", _("Add characters or a squad (Ctrl+J)")
        )
        self.step = NextStep(model, self.roll_button)
        self.apply_button = self.step.buttons["apply"]
        self.apply_button.clicked.connect(self.apply)
        self.step.buttons["next"].clicked.connect(self.next)
        self.redo = Button(
            _("Redo the roll"),
            self.roll,
            "quiet",
            _("Drops this result, and rolls what is set up now (Ctrl+R)"),
        )
        self.discard = Button(
            _("Discard"),
            partial(model.try_to, commands.Discard()),
            "quiet",
            _("Nothing of this roll takes effect"),
        )
        self.map_button = Button(
            _("Map"),
            self._flip_map,
            "quiet",
            _("Puts the combatants on a map, and measures distances there (Ctrl+M)"),
        )
        self.map_button.setCheckable(True)
        self.large_map = Button(
            _("Whole tab"), self._arrange, "quiet", _("The map takes the whole tab, or gives it back")
        )
        self.large_map.setCheckable(True)
        self.players_window: PlayersWindow | None = None
        self.map: MapPanel | None = None
        self.forecast: ForecastWindow | None = None
        self.menu_button = Button(_("Fight") + " ▾", role="quiet")
        self.menu_button.setMenu(menu := QMenu(self.menu_button))
        menu.aboutToShow.connect(lambda: self._fill_menu(menu))
        self._areas = {name: column() for name in ("setup", "summary", "rolls", "odds")}
        self._areas |= {"figures": self.order.figures_area, "switches": self.order.switches_area}
        self._game, self._shows_form = "", False
        self.page: GamePage
        self._build_action_cards()
        self._build_result_cards()
        self._cards = Arranged(self._side_by_side, self._stacked)
        self.party = PartyButton(self, workspace, model)
        header = self.header(self.add_button, self.party, self.map_button, self.menu_button)
        self._body = column(header, (self._cards, 1), spacing=4)
        self.finish(self._body)
        keys: dict[str, Callable[[], object]] = {
            "Ctrl+Shift+I": self.roll_initiative,
            "Ctrl+Return": self.order.next.click,
            "Ctrl+Enter": self.order.next.click,
            "Ctrl+Shift+F": self.show_forecast,
            "Ctrl+M": self._flip_map,
            "Ctrl+J": self.ask_to_add,
            "Ctrl+Down": partial(model.step_target, 1),
            "Ctrl+Up": partial(model.step_target, -1),
        }
        for chord, action in keys.items():
            QShortcut(QKeySequence(chord), self, action)

    def _build_action_cards(self) -> None:
        model, pair = self.model, QFormLayout()
        self.actor = self.form.bind(
            "actor",
            Choice(),
            _("Who acts"),
            lambda: model.fight.actor_id,
            lambda who: model.try_to(commands.ChooseActor(who)),
        )
        self.target = self.form.bind(
            "target",
            Choice(),
            _("Target"),
            lambda: model.fight.target_id,
            model.aim_at,
            _("Or click in the list (Ctrl+↑, Ctrl+↓)"),
        )
        pair.setSpacing(4)
        pair.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for choice in (self.actor, self.target):
            pair.addRow(label(choice.accessibleName(), "small"), choice)
        inputs = column(pair, self._areas["setup"], None, spacing=4)
        inputs.setContentsMargins(0, 0, 2, 0)
        self._inputs = Scroller(inputs)
        self._inputs.setMinimumWidth(scaled(215))
        self._action_card = box(column(self._inputs, margin=7), "card")
        self._pairing = ShortLabel("strong")  # for where the choice of actor and target is out of sight
        self._summary = box(self._areas["summary"])
        self._step_card = box(
            column(self._pairing, self._summary, self.error, self.step, spacing=4, margin=7), "card"
        )

    def _build_result_cards(self) -> None:
        result = self.result
        result.detail.setProperty("role", "")
        result.dice.keep_small()
        self._report = box(column((result.dice, 1), (result.working, 1), spacing=3))
        self._rolls = box(self._areas["rolls"])
        footer = row((result.name, 1), self.redo, self.discard, self.copy_button(), spacing=4)
        self._result_card = box(
            column(
                result.headline,
                result.detail,
                (self._report, 1),
                (self._rolls, 1),
                footer,
                spacing=3,
                margin=7,
            ),
            "card",
        )
        self._odds = box(self._areas["odds"], "card")
        self._areas["odds"].setContentsMargins(7, 5, 7, 5)
        self._map_area = column(margin=5)
        self._map_card = box(self._map_area, "card")

    @property
    def _map_fills_tab(self) -> bool:
        return self.model.value.ground.in_use and self.large_map.isChecked()

    def _side_by_side(self) -> QLayout:
        if self._map_fills_tab:
            hidden = (self.order, self.order.chosen, self._action_card, self._odds)
            strip = row((self._step_card, 2), (self._result_card, 3), *hidden, spacing=5)
            return column((self._map_card, 1), strip, spacing=5)
        self._right = column((self._result_card, 7), (self._map_card, 6), (self._odds, 3), spacing=5)
        return row(
            (column((self.order, 1), self.order.chosen, spacing=5), 29),
            (column((self._action_card, 1), self._step_card, spacing=5), 31),
            (self._right, 40),
            spacing=5,
        )

    def _stacked(self) -> QLayout:
        """The target, the button and the result are in view together."""
        first = self._map_card if self._map_fills_tab else self.order
        last = self.order if self._map_fills_tab else self._map_card
        middle = (self._step_card, self._result_card, self._action_card, self.order.chosen)
        return column((first, 1), *middle, last, self._odds, spacing=5)

    def _arrange(self) -> None:
        self._cards.rearrange()
        self.show_width()

    def show_width(self) -> None:
        self.held_state.setVisible(not self.narrow)
        self._show_revert()
        self._map_card.setMinimumHeight(scaled(300) if self.narrow else 0)
        self._unroll()
        self._show_stage()
        self._walk_in_reading_order()

    def _unroll(self) -> None:
        for scroller in self._cards.findChildren(Scroller):
            (scroller.findChild(Unroller) or Unroller(scroller)).arrange()

    def _walk_in_reading_order(self) -> None:
        if body := self._body.parentWidget():
            follow_in_tab_order(self.first_field, body)

    def _build_page(self) -> None:
        self._game = self.model.value.game
        self.page = self.order.page = pkgutil.resolve_name(f"qdr_desktop.widgets.{GAMES[self._game].page}")(
            self.model
        )
        for name, area in self._areas.items():
            empty(area)
            area.addWidget(getattr(self.page, name))
        self.page.character_wanted.connect(self._open_character)
        self.page.overlay_changed.connect(self._show_map)
        self._unroll()
        self._walk_in_reading_order()

    def show_value(self) -> None:
        model = self.model
        if self._game != model.value.game:
            self._build_page()
        if self.large_map.isChecked() and not model.value.ground.in_use:
            self.large_map.setChecked(False)
            self._cards.rearrange()
        self.order.show_value()
        names = [(each.id, each.name) for each in model.value.roster]
        self.actor.set_options(names)
        self.target.set_options([(each.id, each.name) for each in model.fight.possible_targets()])
        self._inputs.setEnabled(bool(names))
        self.page.show_value()
        self.page.form.refresh()
        self.page.form.show_errors()
        self._show_stage()

    def _follow_value(self) -> None:
        super()._follow_value()
        self._show_revert()

    def _show_revert(self) -> None:
        """Shows the button that drops the changes, unless the header is narrow: the menu has it too."""
        self.revert.setVisible(self.model.modified and not self.narrow)

    def _follow_replacement(self) -> None:
        super()._follow_replacement()
        self.page.form.refresh(force=True)

    def _show_stage(self) -> None:
        model, waiting = self.model, self.model.fight.waiting
        mapped, large = model.value.ground.in_use, self._map_fills_tab
        shown, rolls = model.shows_waiting, self.page.shows_rolls
        self.party.setVisible(not self.narrow and model.value.game == "sr4")
        self.step.show_value(self.page.roll_caption)
        self.discard.setVisible(shown)
        self.redo.setVisible(shown and self.page.is_outdated)
        self.result.name.setText("" if waiting or rolls else model.result_name)
        self._rolls.setVisible(rolls and not large)
        self._report.setVisible(not rolls and not mapped and model.report is not None)
        if not self.narrow and not large:
            self._right.setStretch(0, 0 if mapped and not rolls else 7)
            self._right.setStretch(2, 0 if mapped else 3)
        for card in (self.order, self.order.chosen, self._action_card):
            card.setVisible(not large)
        self._odds.setVisible(not large and not (mapped and rolls))
        self._map_card.setVisible(mapped)
        self.map_button.setChecked(mapped)
        self.large_map.set_caption(_("Back to the list") if large else _("Whole tab"))
        self._pairing.setVisible(large or self.narrow)
        self._pairing.setText(self._who_against_whom())
        self._show_map()
        if rolls and not waiting:
            self.result.show_report(Report(_("Ready to roll")))  # the lines under it are the next roll's
            self.result.mark_stale()
            self._shows_form = True
        elif self._shows_form:
            self._shows_form = False
            self.show_result()
        elif waiting and model.entry is None:
            self.result.show_report(roll_view(waiting, model.value))
        elif model.report and not model.error:
            self.result.headline.show_text(model.report.headline, model.report.tone)

    def _who_against_whom(self) -> str:
        fight = self.model.fight
        pair = (fight.roster.get(fight.actor_id), fight.roster.get(fight.target_id))
        return " → ".join(isolated(each.name) for each in pair if each)

    def _open_character(self, group_id: int) -> None:
        from qdr_desktop.widgets.character.dialog import open_character  # not needed for the first paint

        open_character(self, self.workspace, group_id)

    def _flip_map(self) -> None:
        self.model.send(commands.UseMap(not self.model.value.ground.in_use))

    def _show_map(self) -> None:
        if not self.model.value.ground.in_use or not self.model.settled:
            return
        if self.map is None:
            self.map = MapPanel(self.model, self.large_map)
            self._map_area.addWidget(self.map)
            follow_in_tab_order(self.discard, self.map)
        self.map.show_page(self.page)

    def show_result(self) -> None:
        super().show_result()
        if self.model.settled:
            self.show_value()

    def show_error(self) -> None:
        error = self.model.error
        self.error.say(str(error) if error and not self.page.shows_error() else "")

    def _refuses(self) -> bool:
        if field := self.page.first_fault():
            field.setFocus()
            field.selectAll()
        return field is not None

    def _finish_typing(self) -> bool:
        """Whether all that was typed could be taken."""
        before = self.model.error
        self.order.score.commit()
        self.page.finish_typing()
        return not self._refuses() and (self.model.error is None or self.model.error is before)

    def apply(self) -> None:
        if self._finish_typing():
            command = commands.Next(past_idle=True) if self.step.ends_action else commands.Apply()
            self.model.send(command, _("Apply"))
            self.order.roster.setFocus()

    def roll_initiative(self) -> None:
        if self._finish_typing():
            self.model.send(commands.RollInitiative())

    def next(self) -> None:
        if self.model.fight.waiting and not self.model.shows_waiting:
            self.model.show_waiting()  # nothing is applied unseen
        elif self._finish_typing():
            self.model.send(commands.Next(past_idle=True))

    def showEvent(self, event: QShowEvent) -> None:
        if self.model.settled and not event.spontaneous():
            self.page.show_value()  # a sheet may have been edited on its own tab meanwhile

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.step.buttons[self.step.stage].click()
        else:
            super().keyPressEvent(event)

    def show_players_window(self) -> None:
        self.players_window = self.players_window or PlayersWindow(self, self.model)
        self.players_window.show()
        self.players_window.raise_()

    def show_forecast(self) -> None:
        self.forecast = self.forecast or ForecastWindow(self, self.model)
        self.forecast.begin()

    def ask_to_add(self) -> None:
        watched = self.players_window is not None and self.players_window.isVisible()
        dialog = AddDialog(self, self.model, self.page.joining_options(), watched=watched)
        dialog.accepted.connect(self.order.roster.setFocus)
        dialog.open()

    def _fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        add_action(menu, with_keys(_("Roll initiative"), "Ctrl+Shift+I"), self.roll_initiative)
        add_action(menu, with_keys(_("Forecast"), "Ctrl+Shift+F"), self.show_forecast)
        add_action(menu, _("A window for the players"), self.show_players_window)
        menu.addSeparator()
        for name, game in GAMES.items():
            add_action(
                menu, _("New {game} fight").format(game=_(game.title)), partial(self.model.new_fight, name)
            )
        add_action(menu, _("Reset to before the first shot"), self.model.reset)
        if self.model.modified and self.narrow:
            add_action(menu, _("Drop the changes"), self.model.revert)
        self.page.fill_fight_menu(menu)
        if self.party.isHidden():
            menu.addSeparator()
            self.party.fill(menu)
