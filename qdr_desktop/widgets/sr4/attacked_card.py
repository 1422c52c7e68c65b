"""How an attack on the player was read, and what they can do about it. It brings in the fight's rules."""

from functools import partial

from PySide6.QtWidgets import QFrame

from qdr_desktop.i18n import N_, _
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.sr4.solo import words
from qdr_desktop.rules.sr4.solo.inputs import Attacked
from qdr_desktop.rules.sr4.solo.odds import EDGE_ROLES, FULL_DEFENCE
from qdr_desktop.widgets.common.fields import Tick
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import (
    Button,
    Note,
    box,
    column,
    label,
    row,
    set_flag,
    styled,
    under_name,
)
from qdr_desktop.widgets.common.sum_field import SumField

_OFFERS = {FULL_DEFENCE: N_("Full defence"), "defence": N_("Edge on defence"), "resist": N_("Edge on soak")}


class AttackedCard(QFrame):
    """Shows an attack on the character, in the pool's place, while the field for attacks holds words."""

    def __init__(self, model: Sr4Model, form: Form, button: Button) -> None:
        super().__init__()
        self._model, self._solo, self.button = model, model.solo, button
        self.reading, self.pools = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self._cautions = Note("warning")
        self.ticks = {key: Tick("") for key in _OFFERS}
        form.bind(
            FULL_DEFENCE,
            self.ticks[FULL_DEFENCE],
            _("Full defence"),
            lambda: model.contents.situation.full_defence,
            lambda holds: model.change_situation(_("Full defence"), full_defence=holds),
            _("It takes your next action, and lasts until the one after."),
        )
        for role in EDGE_ROLES:
            form.bind(
                f"edge_on_{role}",
                self.ticks[role],
                _(_OFFERS[role]),
                partial(self._has_edge, role),
                partial(self._set_edge, role),
                _("Adds the Edge dice, with the Rule of Six. With no dice left, it is a long shot."),
            )
        modifier = form.bind(
            "defence_modifier",
            SumField(range_of(Attacked, "modifier"), _("Modifier")),
            _("Modifier"),
            lambda: model.value.attacked.modifier if model.value.attacked else 0,
            lambda dice: model.answer_attack(modifier=dice),
            _("Dice for your defence, such as +2 for running. A sum such as 2-1-2 works too."),
        )
        self._modifier = box(under_name(modifier))
        pools, offers = row((self.pools, 1), self._modifier), column(*self.ticks.values(), spacing=1)
        top = row((self.reading, 1), button)
        styled(self, "card").setLayout(
            column(top, pools, self._cautions, offers, form.noted(modifier), spacing=2, margin=8)
        )
        self._solo.odds.changed.connect(self.show_attack)

    def _has_edge(self, role: str) -> bool:
        attacked = self._model.value.attacked
        return bool(attacked and role in attacked.edge_on)

    def _set_edge(self, role: str, wanted: bool) -> None:
        roles = tuple(each for each in EDGE_ROLES if (wanted if each == role else self._has_edge(each)))
        self._model.answer_attack(edge_on=roles)

    def show_attack(self) -> None:
        model, solo = self._model, self._solo
        if not model.value.attacked:
            return
        told, planned, odds = solo.told, solo.planned, solo.odds.fresh
        reading = words.reading(told) if told else str(model.error or "")
        if told and (companion := solo.companion):
            reading = _("{name} is attacked. {attack}").format(name=companion.name, attack=reading)
        self.reading.setText(reading)
        set_flag(self.reading, "role", "strong" if told else "muted")
        lines = [" · ".join(words.preview(planned))] if planned else []
        if planned and odds:
            lines.append(words.odds_line(odds, planned.action))
        self._cautions.say(sentences(*planned.cautions) if planned else "")
        rolled = solo.enter_marks
        self.pools.setText("\n".join(lines))
        self.pools.setVisible(bool(lines) and not rolled)
        has_edge = solo.edge_left > 0
        for key, tick in self.ticks.items():
            saves = odds.saves.get(key, 0) if odds else 0
            offered = round(saves, 1) > 0 and (has_edge or key == FULL_DEFENCE)
            tick.setVisible(bool(planned) and not rolled and (offered or tick.isChecked()))
            offer = _(_OFFERS[key])
            with_gain = _("{name}: {figure}").format(name=offer, figure=words.saves_words(saves))
            tick.setText(with_gain if offered else offer)
        self._modifier.setVisible(bool(told and told.hits is not None) and not rolled)
        if rolled and solo.shown:
            self.button.set_caption(words.marking_words(solo.shown))
        else:
            self.button.set_caption(_("Soak") if told and told.hits is None else _("Defend"))
