"""An action roll by roll: to type the dice from the table, to spend Edge, and to overrule."""

from functools import partial

from PySide6.QtCore import Qt

from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions.attack import Attack
from qdr_desktop.rules.sr4.fight.actions.base import Action
from qdr_desktop.rules.sr4.fight.actions.volley import Volley
from qdr_desktop.rules.sr4.fight.rolls import steps, words
from qdr_desktop.rules.sr4.fight.rolls.records import Overrides, Target, key_of
from qdr_desktop.rules.sr4.fight.rolls.result import Harm, Result, steps_ahead
from qdr_desktop.rules.sr4.fight.rolls.steps import Step
from qdr_desktop.widgets.common.parts import (
    Button,
    Scroller,
    column,
    follow_in_tab_order,
    label,
)
from qdr_desktop.widgets.fight.sr4.roll_lines import FigureLine, HarmLine, Override, RollLine
from qdr_desktop.widgets.fight.sr4.situation import Situation
from qdr_desktop.widgets.fight.sr4.volley_parts import AttackList

_WORKING_LINES = 60


class RollsPanel(Scroller):
    def __init__(self, now: Situation) -> None:
        self._roll_area, self._harm_area = column(spacing=3), column(spacing=4)
        self._figure_area, self.working = column(spacing=3), label(role="small", wrap=True)
        self.more = Button("", self._list_all, "quiet")
        self.attacks = AttackList(now)
        layout = column(
            self.attacks,
            self._roll_area,
            self._harm_area,
            self.more,
            self._figure_area,
            self.working,
            None,
            spacing=3,
        )
        layout.setContentsMargins(0, 0, 3, 0)
        super().__init__(layout)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._now = now
        self.lines: list[RollLine] = []
        self.harms: list[HarmLine] = []
        self.figures: list[FigureLine] = []
        now.game.edge_odds.changed.connect(self._show_edge)
        self._steps: list[Step] = []

    def _overrule(self, overrides: Overrides, *, typed: bool = True) -> None:
        if self._now.fight.result:
            self._now.amend(commands.Overrule(overrides))
        else:
            self._now.model.send(commands.PrepareRolls(overrides), typed=typed)

    def _list_all(self) -> None:
        result = self._now.fight.result
        self._now.game.unfolded_result = result.id if result else ""
        self._now.model.refresh()

    def _set_figure(self, key: str, value: int | None) -> None:
        self._overrule(self._now.overrides.with_figure(key, None if value is None else int(value)))

    def _new_figure(self) -> FigureLine:
        line = FigureLine()
        line.number.overridden.connect(lambda value: self._set_figure(line.key, value))
        self._figure_area.addWidget(line)
        return line

    def _new_line(self) -> RollLine:
        line, now = RollLine(), self._now
        line.hits.overridden.connect(
            lambda typed: self._overrule(now.overrides.with_hits_or_faces(line.key, typed))
        )
        line.pool.overridden.connect(lambda size: self._overrule(now.overrides.with_pool(line.key, size)))
        line.edge_first.edited.connect(
            lambda on: self._overrule(now.overrides.with_edge_first(line.key, on=on), typed=False)
        )
        line.edge_used.connect(lambda use: now.amend(commands.EdgeOnRoll(line.key, use)))
        self._roll_area.addWidget(line)
        return line

    def _new_harm(self) -> HarmLine:
        line = HarmLine()

        def set_figure(name: str, value: int | None) -> None:
            self._set_figure(key_of(name, line.who), value)

        for name, field in line.numbers.items():
            field.patient = True
            field.overridden.connect(partial(set_figure, name))
        line.stun.edited.connect(partial(set_figure, "stun"))
        line.knockdown.edited.connect(partial(set_figure, "knockdown"))
        self._harm_area.addWidget(line)
        return line

    def _fields(self) -> list[Override]:
        return [field for field in self.findChildren(Override) if field.isVisibleTo(self)]

    def finish_typing(self) -> None:
        for field in self._fields():
            field.finish()

    def first_fault(self) -> Override | None:
        return next((field for field in self._fields() if field.fault), None)

    def _show_step(self, line: RollLine, step: Step, action: Action, *, rolled: bool) -> None:
        overrides = self._now.overrides
        line.show_step(step, action.roll_title(step), overrides, rolled=rolled)
        is_its_face = step.summed and step.size == 1
        line.dice.show_throws(() if is_its_face else words.dice_row(step).throws)
        can_spend = step.takes_edge and (step.key in overrides.edge_first or self._has_edge(step))
        line.edge_first.setVisible(can_spend and (not rolled or (step.given and not step.attempt)))

    def _has_edge(self, step: Step) -> bool:
        fight = self._now.fight
        combatant = fight.get(step.who.id)
        return combatant is not None and fight.edge_left(combatant) > 0

    def _show_edge(self) -> None:
        chances = self._now.game.edge_odds.fresh or {}
        for line, step in zip(self.lines, self._steps, strict=False):
            uses = steps.edge_uses(step)
            line.show_edge(
                {use: chances.get((step.key, use)) for use in uses} if uses and self._has_edge(step) else {}
            )

    def _show_harm(self, line: HarmLine, result: Result[Action], target: Target, harm: Harm) -> None:
        line.who = harm.who
        line.name.setText(_("{name} takes").format(name=target.who.name))
        own: dict[str, int | None] = {"distance": harm.metres, "dv": harm.dv, "boxes": harm.boxes}
        shown = {"distance": result.blast is not None, "dv": harm.dv is not None, "boxes": True}
        for name, value in own.items():
            caption = _("{name}: {figure}").format(name=target.who.name, figure=line.captions[name].text())
            line.numbers[name].show_number(
                caption, value, result.overrides.figures.get(key_of(name, harm.who))
            )
            line.numbers[name].setVisible(shown[name])
            line.captions[name].setVisible(shown[name])
        line.stun.show_value(int(harm.stun))
        line.knockdown.setChecked(harm.knocked_down)

    def _show_figures(self, result: Result[Action] | None) -> None:
        figures = result.action.figures(result) if result else []
        self.figures += [self._new_figure() for _index in range(len(self.figures), len(figures))]
        for line, (key, title, value) in zip(self.figures, figures, strict=False):
            line.key = key
            line.title.setText(title)
            line.number.show_number(title, value, self._now.overrides.figures.get(key))
        for index, line in enumerate(self.figures):
            line.setVisible(index < len(figures))

    def show_value(self) -> None:
        now, waiting = self._now, self._now.fight.result
        result, most = now.game.result_in_view(now.fight), now.game.rolls_listed(waiting)
        action = result.action if result else None if waiting else now.game.action
        rolls = list(result.steps) if result else steps_ahead(action, now.overrides) if action else []
        hurt = []
        if result and isinstance(action, Attack) and action.blow:
            hurt = list(zip(action.targets, result.harms, strict=True))
        if result and result.blast and now.fight.ground.in_use:  # most of a map is out of reach
            hurt = [(target, harm) for target, harm in hurt if harm.dv is not None or harm.boxes] or hurt[:1]
        count, caption = len(rolls), _("Show all {n} rolls")
        if waiting and isinstance(waiting.action, Volley):
            self.attacks.show_attacks(waiting.action, most)
            if not result:
                count, caption = len(waiting.action.attacks), _("Show all {n} attacks")
        self.attacks.setVisible(waiting is not None and isinstance(waiting.action, Volley))
        self.more.setVisible(most is not None and max(count, len(hurt)) > most)
        self.more.set_caption(caption.format(n=count))
        self._steps, hurt = rolls[:most], hurt[:most]
        grown = len(self.lines) < len(self._steps) or len(self.harms) < len(hurt)
        self.lines += [self._new_line() for _index in range(len(self.lines), len(self._steps))]
        self.harms += [self._new_harm() for _index in range(len(self.harms), len(hurt))]
        if grown:
            follow_in_tab_order(self.lines[0].edge_first, self)
        for index, line in enumerate(self.lines):
            if action and index < len(self._steps):
                self._show_step(line, self._steps[index], action, rolled=result is not None)
                summed = self._steps[index].summed
                is_like_last = index > 0 and self._steps[index - 1].summed == summed
                line.show_heading("" if is_like_last else _("Sum") if summed else _("Hits"))
            line.setVisible(index < len(self._steps))
        for index, harm_line in enumerate(self.harms):
            if result and index < len(hurt):
                self._show_harm(harm_line, result, *hurt[index])
            harm_line.setVisible(index < len(hurt))
        self._show_figures(result)
        invitation = _(
            "Type the hits, or the faces, of whatever was rolled at the table. Roll does the rest."
        )
        self.working.setText("\n".join(words.reckoning(result)[:_WORKING_LINES]) if result else invitation)
        self.working.setVisible(result is not None or waiting is None)
        self._show_edge()
