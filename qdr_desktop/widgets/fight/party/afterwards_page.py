"""Afterwards: everybody's wounds, the care that each has had or could have, and the chores."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.fight.party import Job, PartyModel
from qdr_desktop.phrases import listed, number, percent, tenths
from qdr_desktop.rules.sr4.fight.actions.care import first_aid, medic
from qdr_desktop.rules.sr4.fight.actions.options import OwnOption
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant
from qdr_desktop.rules.sr4.fight.party import afterwards
from qdr_desktop.rules.sr4.fight.party.afterwards import CARE_TITLES, CHORE_TITLES, CareKind, CareSetup, Offer
from qdr_desktop.rules.sr4.fight.rolls.odds import odds_of
from qdr_desktop.rules.sr4.fight.rolls.words import box_words
from qdr_desktop.rules.sr4.pools.terms import pool_working
from qdr_desktop.widgets.common.fields import Choice, NumberField, Tick
from qdr_desktop.widgets.common.parts import (
    Fold,
    Note,
    Scroller,
    ShortLabel,
    box,
    column,
    follow_in_tab_order,
    heading,
    label,
    row,
    set_flag,
    tooltip,
    under_name,
)
from qdr_desktop.widgets.common.sum_field import SumField
from qdr_desktop.widgets.fight.party.card import about_boxes
from qdr_desktop.widgets.fight.party.fields import SetupFields
from qdr_desktop.widgets.fight.party.two_lines import TwoLineButton
from qdr_desktop.widgets.fight.sr4.own_options import field_for

_RARE_OPTIONS = (*medic.RARE_OPTIONS, first_aid.FULL_ARMOR, first_aid.TRACK)
_NAME_SHARE, _CARE_SHARE = 8, 5


def _state_of(patient: Combatant) -> str:
    condition, words = patient.condition, []
    if condition.physical:
        words.append(box_words(condition.physical, stun=False))
    if condition.stun:
        words.append(box_words(condition.stun, stun=True))
    if patient.health != "standing":
        words.insert(0, patient.notes()[-1])
    return ", ".join(words) or _("unhurt")


def _expected(kind: CareKind, offer: Offer) -> str:
    assert offer.odds
    if kind == "stabilise":
        return percent(offer.odds.success)
    if kind == "medicine":
        return _("≈ {n} dice").format(n=tenths(offer.odds.outcomes.mean))
    return about_boxes(offer.odds.outcomes.mean)


def _show_offer(button: TwoLineButton, kind: CareKind, offer: Offer) -> None:
    """A spell's button says first what its caster will pay."""
    action, tip = offer.action, offer.why_not
    if action and offer.odds:
        drain = round(offer.odds.drain.mean, 1) if offer.odds.drain else 0
        paying = _("drain {n} · {name}").format(n=number(drain), name=action.actor.name)
        button.show_lines(
            _expected(kind, offer), paying if drain else action.actor.name, enabled=True, warns=drain >= 1
        )
        pool = _("{step}: {pool}.").format(step=action.actor.name, pool=pool_working(action.pool))
        tip = "\n".join([action.caption(), pool, *action.preview()])
    elif offer.lacking:
        button.show_lines(_("Fill a gap") + "…", offer.lacking.name, enabled=True)
    elif offer.given:
        button.show_lines("✓", _("had it"), enabled=False)
    else:
        button.show_lines("–", "", enabled=False)
    button.setToolTip(tooltip(tip))


def _sharing(widget: QWidget) -> QWidget:
    """It takes its share of the width, whatever its text, so that nothing moves under the mouse."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


class _PatientLine(QWidget):
    chosen = Signal(object)  # a CareKind

    def __init__(self) -> None:
        super().__init__()
        self.patient = ""
        self.offers: dict[CareKind, Offer] = {}
        self.name, self.state = ShortLabel("strong"), ShortLabel()
        self.buttons = {kind: TwoLineButton(partial(self.chosen.emit, kind)) for kind in CARE_TITLES}
        who = _sharing(box(column(self.name, self.state, spacing=0)))
        cells = ((button, _CARE_SHARE) for button in self.buttons.values())
        self.setLayout(row((who, _NAME_SHARE), *cells, spacing=4))

    def show_patient(self, patient: Combatant, offers: dict[CareKind, Offer]) -> None:
        self.patient, self.offers = patient.name, offers
        self.name.setText(patient.name)
        self.state.setText(_state_of(patient))
        self.state.setToolTip(tooltip(_state_of(patient)))
        set_flag(self.state, "role", "muted" if patient.health == "standing" else "alarm")
        for kind, offer in offers.items():
            name = _("{action} on {name}.").format(action=_(CARE_TITLES[kind]), name=patient.name)
            self.buttons[kind].setAccessibleName(name)
            _show_offer(self.buttons[kind], kind, offer)


class AfterwardsPage(QWidget):
    character_wanted = Signal(object)  # the combatant whose figures lack something
    roll_wanted = Signal()

    def __init__(self, model: PartyModel) -> None:
        super().__init__()
        self._model = model
        self.form = form = SetupFields(lambda: model.care, model.set_care)
        self.lines: list[_PatientLine] = []
        form.bind("giver", Choice(), _("Given by"), get=self._giver)
        medkit = NumberField(range_of(CareSetup, "medkit"), _("Medkit"), letters=2)
        form.bind(
            "medkit", medkit, _("Medkit"), _("Its rating. Left empty, it is the best one that they own.")
        )
        force = NumberField(range_of(CareSetup, "force"), _("Force"), hint=_("Magic"), letters=5)
        form.bind("force", force, _("Force"), _("Of a healing spell. Left empty, it is the caster's Magic."))
        shares = {form["giver"]: 3, self._option(medic.PLACE): 3, medkit: 1, force: 2}
        self.more = Fold(_("More"), self._rare_options)
        self.real_dice = Tick(_("Type real dice, or add Edge first"))
        self.gaps, self._list = Note("warning"), column(spacing=4)
        self.rests = {
            stun: TwoLineButton(partial(self._start, "hour" if stun else "day")) for stun in (True, False)
        }
        self.chores = {chore: TwoLineButton(partial(model.do, chore)) for chore in CHORE_TITLES}
        titles = ((_sharing(label(_(title), "strong")), _CARE_SHARE) for title in CARE_TITLES.values())
        layout = column(
            row(*((under_name(field), share) for field, share in shares.items())),
            form.noted(medkit, force),
            self.more,
            row(
                (_sharing(label(_("Best from left to right"), "small", wrap=True)), _NAME_SHARE),
                *titles,
                spacing=4,
            ),
            self._list,
            self.gaps,
            None,
            margin=8,
        )
        for_all = column(
            row(heading(_("For all of them")), None, self.real_dice),
            row(*((each, 1) for each in self.rests.values()), spacing=4),
            row(*((each, 1) for each in self.chores.values()), spacing=4),
            spacing=4,
            margin=8,
        )
        self.setLayout(column((Scroller(layout), 1), for_all, spacing=0))

    def _giver(self) -> str:
        names = (each.name for each in afterwards.patients(self._model.fight) if each.can_act)
        return self._model.care.giver if self._model.care.giver in names else ""

    def _option(self, option: OwnOption) -> QWidget:
        model = self._model

        def put(value: int | str) -> None:
            model.set_care(
                options={**model.care.options, option.key: value if isinstance(value, str) else int(value)}
            )

        field = field_for(option)
        return self.form.bind(
            option.key, field, _(option.title), get=lambda: option.among(model.care.options), put=put
        )

    def _rare_options(self) -> QLayout:
        fields = [self._option(each) for each in _RARE_OPTIONS]
        fields.append(
            self.form.bind(
                "modifier", SumField(range_of(CareSetup, "modifier"), _("Modifier")), _("Modifier")
            )
        )
        ticks = [each for each in fields if isinstance(each, Tick)]
        return column(
            self.form.line(*(each for each in fields if each not in ticks)), row(*ticks, None, spacing=12)
        )

    def _start(self, job: Job) -> None:
        self._model.set_up(job)
        if not self.real_dice.isChecked():
            self.roll_wanted.emit()

    def _choose(self, line: _PatientLine, kind: CareKind) -> None:
        if lacking := line.offers[kind].lacking:
            self.character_wanted.emit(lacking)
        else:
            self._start((kind, line.patient))

    def _show_patients(self, patients: list[Combatant]) -> None:
        model, gaps = self._model, []
        for _index in range(len(self.lines), len(patients)):
            self.lines.append(line := _PatientLine())
            line.chosen.connect(partial(self._choose, line))
            self._list.addWidget(line)
            follow_in_tab_order(self.form["giver"], self)
        for line, patient in zip(self.lines, patients, strict=False):
            offers = {kind: afterwards.offer(model.fight, model.care, kind, patient) for kind in CARE_TITLES}
            line.show_patient(patient, offers)
            gaps += [each.why_not for each in offers.values() if each.lacking]
        for index, line in enumerate(self.lines):
            line.setVisible(index < len(patients))
        self.gaps.say("\n".join(dict.fromkeys(gaps)))

    def _show_for_all(self, patients: list[Combatant]) -> None:
        for stun, button in self.rests.items():
            rest = self._model.rest(stun=stun)
            title = _("Rest an hour, for Stun") if stun else _("Rest a day, for Physical")
            idle = _("nobody needs it")
            if not stun and any(each.condition.physical and each.condition.stun for each in patients):
                idle = _("once the Stun is gone")
            button.show_lines(
                title, about_boxes(odds_of(rest).outcomes.mean) if rest else idle, enabled=bool(rest)
            )
            button.setAccessibleName(title)
        for chore, button in self.chores.items():
            needy = [each for each in patients if afterwards.chore_for(each, chore)]
            names = [each.name for each in needy]
            if chore == "end":
                names = [_(status.name) for each in needy for status in each.statuses]
            title = _(CHORE_TITLES[chore])
            button.show_lines(title, listed(names) if needy else _("nobody needs it"), enabled=bool(needy))
            button.setAccessibleName(title)
            button.setToolTip(tooltip("\n".join(names)))

    def show_value(self) -> None:
        model, care = self._model, self._model.care
        patients = afterwards.patients(model.fight)
        givers = [(each.name, each.name) for each in patients if each.can_act]
        self.form["giver"].set_options([("", _("Whoever is best")), *givers])
        self.form["medkit"].setPlaceholderText(number(afterwards.best_medkit(model.fight)))
        in_use = [_(each.title) for each in _RARE_OPTIONS if each.among(care.options) != each.among({})]
        self.more.set_in_use([*in_use, _("Modifier")] if care.modifier else in_use)
        self._show_patients(patients)
        self._show_for_all(patients)
        self.form.refresh()
