"""The SR4 Pool tab's page."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.limits import range_of
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import percent, shortened
from qdr_desktop.rules.sr4.characters.sources import title_of
from qdr_desktop.rules.sr4.pools.play import EdgeUse
from qdr_desktop.rules.sr4.pools.setup import Sr4Test
from qdr_desktop.widgets.common.fields import Choice, TextField, translated
from qdr_desktop.widgets.common.parts import (
    Button,
    Fold,
    Scroller,
    ShortLabel,
    box,
    card,
    column,
    follow_in_tab_order,
    label,
    literal,
    row,
    styled,
)
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.sum_field import SumField
from qdr_desktop.widgets.common.tab_view import TabView, copy_text
from qdr_desktop.widgets.sr4.character_panel import CharacterPanel
from qdr_desktop.widgets.sr4.odds_panel import OddsPanel

_KINDS = [
    ("simple", N_("Simple")),
    ("opposed", N_("Opposed")),
    ("extended", N_("Extended")),
    ("teamwork", N_("Teamwork")),
    ("initiative", N_("Initiative")),
]
_GLITCH_RULES = [
    ("all_dice", N_("All failures, against all dice thrown")),
    ("starting_pool", N_("All failures, against the starting pool")),
    ("first_throws", N_("First throws only")),
]
_EDGE_BUTTONS: dict[EdgeUse, str] = {
    "reroll": N_("Reroll misses"),
    "after": N_("Add Edge dice"),
    "long_shot": N_("Long shot"),
    "negate": N_("Negate glitch"),
}
_OPTIONS = {
    "hit_cap": N_("hit cap"),
    "gremlins": N_("Gremlins"),
    "rushed": N_("rushed"),
    "resists_damage": N_("resists damage"),
}
_DICE_RULES = {
    "die": N_("other die"),
    "target": N_("other hit target"),
    "fail": N_("other failure target"),
    "roll_again": N_("rolls again"),
    "glitch_rule": N_("other glitch rule"),
    "reroll_clears_glitch": N_("rerolls clear glitches"),
}
_INPUTS_WIDTH = 254


class Sr4View(TabView[Sr4Model]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "sr4", ResultParts(_("Type the pool and press Enter.")))
        model = self.model
        self.character = CharacterPanel(
            workspace, model, self.form, self.group_choice(_("Character"), _("No character"))
        )
        self.options, self.dice_rules = (
            Fold(_("More options"), self._options),
            Fold(_("Dice and glitches"), self._dice_rules),
        )
        inputs = column(
            self._test(), self.options, self.dice_rules, self.character.attributes, None, spacing=6
        )
        inputs.setContentsMargins(0, 0, 4, 0)
        self.buy = Button("", self._buy, tip=_("Four dice buy one hit, with no roll"))
        typed = self.typed_dice(
            _("Faces rolled on the table, such as 5 3 6 6 4. They serve the next roll or use of Edge.")
        )
        footer = column(
            self.error, self.form.line(typed, captions=False), row((self.roll_button, 1), self.buy)
        )
        self.edge_buttons = {
            use: Button(
                _(text),
                partial(model.spend_edge, use),
                "offer",
                _("Costs a point of Edge. A figure is the chance that it rescues the test."),
            )
            for use, text in _EDGE_BUTTONS.items()
        }
        self.roll_on = Button(_("Next roll"), model.roll_on, "offer")
        self.restart = Button(_("Start again"), model.roll, "quiet")
        self.roll_to_end = Button(_("To the end"), lambda: model.roll_on(to_the_end=True), "offer")
        self._edge_caption, self.formula = label(_("Edge:"), "muted"), ShortLabel("small")
        copy = self.copy_button(
            {
                _("Dice only, as Quick Dice Roller shows them"): lambda: copy_text(model.dice_text),
                _("Formula"): lambda: copy_text(model.formula),
            }
        )
        result = self.result
        result_card = card(
            result.headline,
            result.detail,
            (result.dice, 1),
            row(self.roll_on, self.roll_to_end, self.restart, None, spacing=4),
            row(self._edge_caption, *self.edge_buttons.values(), None, spacing=4),
            result.working,
            row(result.name, self.formula, None, copy),
            spacing=3,
        )
        self.odds = OddsPanel(model)
        right = column((result_card, 6), (card(self.odds), 5))
        self.finish(
            column(
                self.header(),
                (row(card((Scroller(inputs, _INPUTS_WIDTH), 1), self.character, footer), (right, 1)), 1),
                spacing=4,
            )
        )
        model.rescue.changed.connect(self._show_offers)

    def start_modifier(self, typed: str) -> None:
        """It adds to a modifier that the preset has already."""
        field, present = self.form["modifier"], self.model.value.modifier
        if present:
            typed = f"{present}{typed}" if typed in "+-" else f"{present}+{typed}"
        field.start_typing(typed)

    def ask_for_character(self) -> None:
        self.character.ask_for_character()

    def open_character(self) -> None:
        self.character.open_page()

    def _test(self) -> QLayout:
        form = self.form
        self.first_field = pool = styled(form.number("pool", _("Dice pool")), "large")
        modifier = styled(SumField(range_of(Sr4Test, "modifier"), _("Modifier")), "large")
        tip = _("Situational dice, apart from the base pool. A sum such as 2-1-2 works too.")
        form.bind("modifier", modifier, _("Modifier"), tip=tip)
        self.pool_working = label(role="muted", wrap=True)
        self._kind_panels: dict[str, QWidget] = {}
        self._kind_area = column()
        return column(
            form.line(pool, modifier),
            self.pool_working,
            form.tick("specialised", _("Specialisation +2")),
            form.tick(
                "edge_before",
                _("Edge before the roll"),
                _("Adds the Edge dice, with the Rule of Six. With no dice left, it is a long shot."),
            ),
            form.line(
                form.bind("kind", Choice(translated(_KINDS)), _("Test")),
                form.number("threshold", _("Threshold"), tip=_("0 for none")),
            ),
            self._kind_area,
            spacing=4,
        )

    def _kind_panel(self, kind: str) -> QLayout:
        form = self.form
        if kind == "opposed":
            return form.line(
                form.number("opponent_pool", _("Their pool")),
                form.number("opponent_hits", _("Or their hits"), _("roll")),
            )
        if kind == "extended":
            return column(
                form.tick("shrinking", _("One die less for each roll")),
                form.tick("glitch_costs_hits", _("A glitch takes off hits")),
                form.line(
                    form.number("max_rolls", _("Most rolls"), _("any")),
                    form.number("glitch_die", _("Hits lost: 1 to")),
                ),
                spacing=4,
            )
        helpers = TextField(self.model.read_helpers, lambda pools: " ".join(map(str, pools)), "6 4")
        form.bind("helpers", helpers, _("Helpers' pools"), tip=_("One pool for each helper, such as 6 4"))
        return form.line(
            helpers,
            form.number("leader_skill", _("Leader's skill"), tip=_("The most dice that helpers can add")),
        )

    def _options(self) -> QLayout:
        form = self.form
        return column(
            form.line(
                form.number("hit_cap", _("Hit cap (Force)"), _("none")),
                form.number("gremlins", _("Gremlins")),
            ),
            form.tick("rushed", _("Rushed job: 2s fail too")),
            form.tick(
                "resists_damage",
                _("Resists damage: no wounds"),
                _("Wound modifiers never apply to this pool"),
            ),
            spacing=4,
        )

    def _dice_rules(self) -> QLayout:
        form, die = self.form, TextField(letters=5)
        die.setMaxLength(2000)
        form.bind("die", die, _("Die"), tip=_("Any formula, such as 1d6, d10 or 2d6"))
        return column(
            form.line(die, form.number("target", _("Hit from")), form.number("fail", _("Fails up to"))),
            form.line(
                form.tick("roll_again", _("Roll again from")),
                form.number("again", _("Roll again from"), _("highest")),
                captions=False,
            ),
            form.line(form.bind("glitch_rule", Choice(translated(_GLITCH_RULES)), _("A glitch counts"))),
            form.tick("reroll_clears_glitch", _("A reroll can clear a glitch")),
            spacing=4,
        )

    def unsaved_title(self) -> str:
        source, group = self.model.value.source, self.model.library.groups.get(self.model.group_id or 0)
        return f"{group.name} › {title_of(source)}" if source and group else ""

    def roll(self) -> None:
        if not self.model.continues:
            super().roll()
        elif not self._refuses():
            self.model.roll_on()

    def _buy(self) -> None:
        if not self._refuses():
            self.model.buy_hits()

    def show_value(self) -> None:
        model, test, usual = self.model, self.model.value, Sr4Test()
        if test.kind in ("opposed", "extended", "teamwork") and test.kind not in self._kind_panels:
            self._kind_panels[test.kind] = panel = box(self._kind_panel(test.kind))
            self._kind_area.addWidget(panel)
            follow_in_tab_order(self.form["threshold"], panel)
        for kind, shown in self._kind_panels.items():
            shown.setVisible(kind == test.kind)
        self.form["threshold"].setEnabled(test.kind not in ("opposed", "initiative"))
        if "again" in self.form:
            self.form["again"].setEnabled(test.roll_again)
        speciality = literal(shortened(test.specialisation, 22)) or _("Specialisation")
        self.form["specialised"].setText(f"{speciality} +2")
        self.pool_working.setText(model.pool_working)
        for_sale = model.hits_for_sale
        self.buy.set_caption(ngettext("Buy {n} hit", "Buy {n} hits", for_sale).format(n=for_sale))
        self.buy.setEnabled(for_sale > 0 and test.kind == "simple")
        for fold, names in ((self.options, _OPTIONS), (self.dice_rules, _DICE_RULES)):
            fold.set_in_use(
                [_(name) for key, name in names.items() if getattr(test, key) != getattr(usual, key)]
            )
        self.character.show_character()
        self.character.attributes.setVisible(model.group_id is None)  # a group has its page
        self._show_offers()

    def show_error(self) -> None:
        super().show_error()
        if self.model.error:  # the odds were cleared before it was known
            self.odds.show_odds()

    def show_result(self) -> None:
        super().show_result()
        # The helpers' dice need the room more than their sums do.
        working, outcome = self.result.working, self.model.outcome
        crowded = outcome and outcome.helpers
        working.setMaximumHeight(working.minimumSizeHint().height() if crowded else self.maximumHeight())
        self._show_offers()

    def _show_offers(self) -> None:
        model = self.model
        uses, rescue = model.edge_uses, model.rescue.fresh or {}
        self._edge_caption.setVisible(bool(uses))
        for use, button in self.edge_buttons.items():
            button.setVisible(use in uses)
            button.set_caption(_(_EDGE_BUTTONS[use]) + (f" {percent(rescue[use])}" if use in rescue else ""))
        for button in (self.roll_on, self.roll_to_end):
            button.setVisible(bool(model.outcome and model.outcome.can_continue))
        self.restart.setVisible(model.continues)
        self.roll_button.set_caption(_("Next roll") if model.continues else _("Roll"))
        self.formula.setText(model.formula)
