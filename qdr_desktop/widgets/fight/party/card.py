"""The card of the party's roll: a line for each who rolls, with the odds before and the verdict after."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.fight.party import PartyModel
from qdr_desktop.phrases import percent, sentences, tenths
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.care.rest import Rest
from qdr_desktop.rules.sr4.fight.actions.group_test import GroupTest
from qdr_desktop.rules.sr4.fight.actions.together import Together
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.rolls import steps, words
from qdr_desktop.rules.sr4.fight.rolls.odds import Chances
from qdr_desktop.rules.sr4.fight.rolls.records import MEMBER, Overrides
from qdr_desktop.rules.sr4.fight.rolls.result import Result, steps_ahead
from qdr_desktop.rules.sr4.fight.rolls.steps import Step
from qdr_desktop.rules.sr4.pools.terms import pool_working
from qdr_desktop.widgets.common.charts import Figures
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.parts import (
    Button,
    Note,
    Scroller,
    ShortLabel,
    announce,
    column,
    follow_in_tab_order,
    label,
    row,
    set_flag,
    styled,
)
from qdr_desktop.widgets.common.result_view import Headline
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.fight.sr4.roll_lines import Override, RollLine

_VERDICT_WIDTH = 118


def about_boxes(mean: float) -> str:
    return _("≈ {n} boxes").format(n=tenths(mean))


class _Line(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.roll, self.verdict = RollLine(), ShortLabel("strong")
        self.verdict.setFixedWidth(scaled(_VERDICT_WIDTH))
        self.verdict.setFixedHeight(self.roll.hits.sizeHint().height())
        self.roll.show_heading("")
        self.setLayout(row((self.roll, 1), column(self.verdict, None), spacing=8))


class RollCard(QFrame):
    def __init__(self, model: PartyModel) -> None:
        super().__init__()
        self._model, self._steps = model, list[Step]()
        self.lines: list[_Line] = []
        self.caption, self.headline, self.detail = ShortLabel("strong"), Headline(40), Note("")
        self.chances, self.working, self.error = Figures(_("Odds")), label(role="small", wrap=True), Note()
        self.button = Button(_("Roll"), self.roll, "primary", _("Enter"))
        self.set_up_next = Button(
            _("Set up the next roll"),
            lambda: model.set_up(model.job),
            "quiet",
            _("Shows the odds again, and takes real dice or Edge before the roll"),
        )
        self._list = column(spacing=4)
        self._captions = label(_("Dice") + " · " + _("Hits"), "small")
        self._captions.setAlignment(Qt.AlignmentFlag.AlignRight)
        scroller = Scroller(column(self._captions, self._list, self.working, None, spacing=3))
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        top = (self.caption, self.headline, self.chances, self.detail)
        bottom = row((self.button, 1), self.set_up_next)
        styled(self, "card").setLayout(column(*top, (scroller, 1), self.error, bottom, spacing=4, margin=10))
        model.edge_odds.changed.connect(self._show_edge)

    @property
    def _overrides(self) -> Overrides:
        return self._model.done.result.overrides if self._model.done else self._model.overrides

    def _new_line(self) -> _Line:
        made = _Line()
        line, overrule = made.roll, self._model.overrule
        line.hits.overridden.connect(
            lambda typed: overrule(self._overrides.with_hits_or_faces(line.key, typed))
        )
        line.pool.overridden.connect(lambda size: overrule(self._overrides.with_pool(line.key, size)))
        line.edge_first.edited.connect(lambda on: overrule(self._overrides.with_edge_first(line.key, on=on)))
        line.edge_used.connect(lambda use: self._model.spend_edge(line.key, use))
        self._list.addWidget(made)
        return made

    def roll(self) -> None:
        """A field that shows something other than what would be rolled gets the cursor instead."""
        for field in self.window().findChildren(TextField):
            if field.isVisible() and field.hasFocus():
                field.take_text()
            if field.isVisible() and field.fault:
                field.setFocus()
                field.selectAll()
                return
        self._model.roll()
        announce(self.headline, sentences(self.headline.text(), self.detail.text()))

    def show_value(self) -> None:
        model, error = self._model, self._model.error
        self.chances.hide()
        self._steps = []
        if model.done:
            self._show_result(model.done.result, model.done.before)
        else:
            try:
                planned = model.planned()
                if planned:
                    self._show_plan(*planned)
            except InputError as refusal:
                planned, error = None, str(refusal)
            if not planned:
                self._show_invitation()
        for index, line in enumerate(self.lines):
            line.setVisible(index < len(self._steps))
        self._captions.setVisible(bool(self._steps))
        self.error.say(error)
        is_test = model.job == "test"
        self.button.setVisible(is_test or bool(self._steps and not model.done))
        self.button.set_caption(_("Roll anew") if model.done else _("Roll"))
        set_flag(self.button, "resting", bool(model.done))
        self.set_up_next.setVisible(is_test and bool(model.done))
        self._show_edge()

    def _show_invitation(self) -> None:
        self.caption.setText("")
        self.headline.show_text(_("Ready to roll"), "muted")
        self.headline.show()
        self.detail.say(
            "" if self._model.job == "test" else _("Click a kind of care. It is rolled and marked at once.")
        )
        self.working.setText("")

    def _show_plan(self, fight: Sr4Fight, action: Action) -> None:
        overrides = self._model.overrides
        self._steps = [step for step in steps_ahead(action, overrides) if not step.summed]
        chances, verdicts = Chances(action, overrides), {}
        if isinstance(action, GroupTest):
            odds = action.group_odds(chances)
            verdicts = {who: percent(chance) for who, chance in odds.each.items()}
            figures = {_("Somebody makes it"): odds.anybody, _("Everybody makes it"): odds.everybody}
            self.chances.show_figures({caption: percent(chance) for caption, chance in figures.items()})
        else:
            mean = tenths(action.odds(chances).outcomes.mean)
            self.chances.show_figures({_("{what}, on average").format(what=action.gain_title()): mean})
        if isinstance(action, Rest):
            verdicts = {
                each.who.id: about_boxes(action.boxes_of(each, chances).mean) for each in action.sleepers
            }
        self.caption.setText(action.caption())
        self.headline.hide()
        self.chances.show()
        self.detail.say("\n".join(action.preview()))
        self._show_steps(fight, action, verdicts)
        pools = ((step, action.planned_rolls[step.key].pool) for step in self._steps)
        line = _("{step}: {pool}.")
        sums = [
            line.format(step=action.roll_title(step), pool=pool_working(pool))
            for step, pool in pools
            if pool.terms
        ]
        hint = _("Type the hits, or the faces, of whatever was rolled at the table. Roll does the rest.")
        self.working.setText("\n".join([*sums, hint]))

    def _show_result(self, result: Result[Action], fight: Sr4Fight) -> None:
        action, report, verdicts = result.action, words.report(result), {}
        self._steps = list(result.steps)
        if isinstance(action, Together):
            verdicts = {
                step.who.id: action.verdict(result, step.who.id)
                for step in result.steps
                if step.role == MEMBER
            }
        self.caption.setText(action.caption())
        self.headline.show_text(report.headline, report.tone)
        self.headline.show()
        self.detail.say(sentences(*action.remarks(result)) if isinstance(action, Together) else report.detail)
        self._show_steps(fight, action, verdicts)
        self.working.setText("\n".join(words.reckoning(result)))

    def _show_steps(self, fight: Sr4Fight, action: Action, verdicts: dict[int, str]) -> None:
        if len(self.lines) < len(self._steps):
            self.lines += [self._new_line() for _index in range(len(self.lines), len(self._steps))]
            follow_in_tab_order(self.lines[0].roll.edge_first, self)
        self._captions.setContentsMargins(0, 0, scaled(_VERDICT_WIDTH) + 16 if verdicts else 8, 0)
        amendable = not self._model.done or self._model.can_amend
        for line, step in zip(self.lines, self._steps, strict=False):
            line.verdict.setText(verdicts.get(step.who.id, "") if step.role == MEMBER else "")
            line.verdict.setVisible(bool(verdicts))
            self._show_step(line.roll, step, action, fight)
            for field in line.findChildren(Override):
                field.setReadOnly(not amendable)

    def _show_step(self, line: RollLine, step: Step, action: Action, fight: Sr4Fight) -> None:
        rolled = self._model.done is not None
        line.show_step(step, action.roll_title(step), self._overrides, rolled=rolled)
        line.dice.show_throws(() if step.summed else words.dice_row(step).throws)
        has_edge = step.takes_edge and fight.combatants[step.who.id].edge_left > 0
        line.edge_first.setVisible(has_edge and not rolled)

    def _show_edge(self) -> None:
        """Edge is offered only where it could help, so that the card stays calm."""
        model = self._model
        chances, after = (
            model.edge_odds.fresh or {},
            model.done.after if model.done and model.can_amend else None,
        )
        for line, step in zip(self.lines, self._steps, strict=False):
            has_edge = after is not None and after.combatants[step.who.id].edge_left > 0
            uses = {use: chances.get((step.key, use)) for use in steps.edge_uses(step)} if has_edge else {}
            line.roll.show_edge(uses if "negate" in uses or any(uses.values()) else {})
