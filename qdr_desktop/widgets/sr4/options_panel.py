"""The kind of test, and the options that most rolls leave alone."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.rules.sr4.pools.setup import Sr4Test
from qdr_desktop.widgets.common.fields import Choice, TextField, translated
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import Button, Fold, box, column, follow_in_tab_order, row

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


class OptionsPanel(QWidget):
    def __init__(self, model: Sr4Model, form: Form, typed_dice: QWidget, buy: Callable[[], None]) -> None:
        super().__init__()
        self._model, self._form = model, form
        self._kind_panels: dict[str, QWidget] = {}
        self._kind_area = column()
        self.more = Fold(_("More options"), self._options)
        self.dice_rules = Fold(_("Dice and glitches"), self._dice_rules)
        self.buy = Button("", buy, tip=_("Four dice buy one hit, with no roll"))
        test = form.line(
            form.bind("kind", Choice(translated(_KINDS)), _("Test")),
            form.number("threshold", _("Threshold"), tip=_("0 for none")),
        )
        without_rolling = column(row((typed_dice, 1), self.buy), form.noted(typed_dice), spacing=2)
        self._test = box(test)
        self.setLayout(column(self._test, self._kind_area, without_rolling, self.more, self.dice_rules, None))

    def _kind_panel(self, kind: str) -> QLayout:
        form = self._form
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
        helpers = TextField(self._model.read_helpers, lambda pools: " ".join(map(str, pools)), "6 4")
        form.bind("helpers", helpers, _("Helpers' pools"), tip=_("One pool for each helper, such as 6 4"))
        return form.line(
            helpers,
            form.number("leader_skill", _("Leader's skill"), tip=_("The most dice that helpers can add")),
        )

    def _options(self) -> QLayout:
        form = self._form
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
        form, die = self._form, TextField(letters=5)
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

    def show_value(self) -> None:
        test, usual = self._model.value, Sr4Test()
        if test.kind in ("opposed", "extended", "teamwork") and test.kind not in self._kind_panels:
            self._kind_panels[test.kind] = panel = box(self._kind_panel(test.kind))
            self._kind_area.addWidget(panel)
            follow_in_tab_order(self._form["threshold"], panel)
        for kind, shown in self._kind_panels.items():
            shown.setVisible(kind == test.kind and not self._model.plays_solo)
        for part in (self._test, self.buy, self.more, self.dice_rules):
            part.setVisible(not self._model.plays_solo)  # an action of the fight has its own rules
        self._form["threshold"].setEnabled(test.kind not in ("opposed", "initiative"))
        for_sale = self._model.hits_for_sale
        self.buy.set_caption(ngettext("Buy {n} hit", "Buy {n} hits", for_sale).format(n=for_sale))
        self.buy.setEnabled(for_sale > 0 and test.kind == "simple")
        for fold, names in ((self.more, _OPTIONS), (self.dice_rules, _DICE_RULES)):
            fold.set_in_use(
                [_(name) for key, name in names.items() if getattr(test, key) != getattr(usual, key)]
            )
