"""One spirit or vehicle on the SR4 Pool tab: its switch or its services, its actions and its boxes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _, pgettext
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import distinct_captions, sentences, signed
from qdr_desktop.rules.fight.vitals import Track
from qdr_desktop.rules.sr4.characters.condition import MAX_BOXES
from qdr_desktop.rules.sr4.characters.spirits import count_of_services
from qdr_desktop.rules.sr4.characters.vehicles import CONTROL_TITLES, Control
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.actions.companions.commands import Dismiss, SetControl, UseService
from qdr_desktop.rules.sr4.fight.combatants.companion import Companion
from qdr_desktop.rules.sr4.fight.combatants.kind_spirit import SpiritCombatant
from qdr_desktop.rules.sr4.fight.combatants.kind_vehicle import VehicleCombatant
from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.rules.sr4.solo.player import ME
from qdr_desktop.widgets.common.fields import Choice, translated
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.monitor import Monitor
from qdr_desktop.widgets.common.parts import Button, Note, ShortLabel, box, column, empty, label, row, styled
from qdr_desktop.widgets.common.stacking import Flow

_LONGEST_CAPTION = 19
_TONES = ("bad", "warning")


class CompanionCard(QFrame):
    def __init__(self, model: Sr4Model, form: Form, on_load: Callable[[], None]) -> None:
        super().__init__()
        self._model, self._solo, self._on_load = model, model.solo, on_load
        self._me: Companion | None = None
        self._titles: dict[Source, str] = {}
        self.buttons: dict[Source, Button] = {}
        self.state, self.error = ShortLabel("strong"), Note()
        self.control = form.bind(
            "control",
            Choice(translated(CONTROL_TITLES.items())),
            _("Control"),
            lambda: self._me.control if isinstance(self._me, VehicleCombatant) else "pilot",
            self._set_control,
            _("Pools and initiative follow. Jumping in from AR goes to hot sim."),
        )
        self.control.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.use_service = Button(
            _("−1 service"), lambda: self._solo.send(UseService(ME)), "chip", _("Use a service")
        )
        self.dismiss = Button(
            pgettext("a spirit", "Dismiss"), self._dismiss, "quiet", _("Dismiss the spirit")
        )
        self.monitors = [
            form.bind(
                f"companion_track/{place}",
                Monitor(tone, MAX_BOXES),
                _("Boxes"),
                partial(self._filled, place),
                partial(self._set_boxes, place),
            )
            for place, tone in enumerate(_TONES)
        ]
        self._track_titles = [label(role="small") for _monitor in self.monitors]
        self.figures = label(role="muted", wrap=True)
        self._flow = Flow(spacing=3)
        top = row((self.state, 1), self.control, self.use_service, self.dismiss, spacing=3)
        tracks = QGridLayout()
        tracks.setSpacing(3)
        tracks.setColumnStretch(1, 1)
        for place, monitor in enumerate(self.monitors):
            tracks.addWidget(self._track_titles[place], place, 0)
            tracks.addWidget(monitor, place, 1)
        styled(self, "card").setLayout(
            column(top, self.error, box(self._flow), tracks, self.figures, spacing=3, margin=6)
        )

    def _track(self, place: int) -> Track:
        tracks = self._me.tracks if self._me else ()
        return tracks[place] if place < len(tracks) else Track("", 0, 1)

    def _filled(self, place: int) -> int:
        return self._track(place).filled

    def _set_boxes(self, place: int, filled: int) -> None:
        self._solo.send(commands.SetBoxes(ME, self._track(place).name, filled), _("Change wounds"))

    def _set_control(self, control: Control) -> None:
        try:
            self._solo.send(SetControl(ME, control))
        except InputError as error:
            self._model.refresh()
            self.error.say(str(error))

    def _dismiss(self) -> None:
        model = self._model
        with model.services.history.step(_("Dismiss the spirit")):
            self._solo.send(Dismiss(ME))
            model.edit(_("Dismiss the spirit"), source=None, attacked=None)

    def _load(self, source: Source) -> None:
        self._model.load_source(source, self._model.group_id)
        self.show_companion()  # a click on the loaded one has unchecked it
        self._on_load()

    def show_companion(self) -> None:
        self._me = me = self._solo.companion
        self.setVisible(me is not None)
        self.error.say("")
        if me is None:
            return
        is_spirit = isinstance(me, SpiritCombatant)
        self.control.setVisible(not is_spirit)
        for button in (self.use_service, self.dismiss):
            button.setVisible(is_spirit)
        state = [signed(me.wound_modifier)] if me.wound_modifier else []
        state += [_(status.name) for status in me.statuses]
        if isinstance(me, SpiritCombatant):
            self.use_service.setEnabled(me.spirit.services > 0)
            state.insert(0, count_of_services(me.spirit.services))
        self.state.setText(", ".join(state if me.health == "standing" else me.notes()) or me.name)
        for place, monitor in enumerate(self.monitors):
            monitor.setVisible(place < len(me.tracks))
            self._track_titles[place].setVisible(place < len(me.tracks))
            self._track_titles[place].setText(_(self._track(place).title))
            monitor.set_track(self._track(place).boxes, {})
            monitor.setAccessibleName(f"{me.name}: {_(self._track(place).title)}")
        edge = _("Edge: {left} of {all}.").format(left=me.edge_left, all=me.edge) if is_spirit else ""
        self.figures.setText(sentences(*me.description(), edge))
        self._show_actions()

    def _show_actions(self) -> None:
        titles = self._solo.companions_actions
        if titles != self._titles:
            self._titles, self.buttons = titles, {}
            empty(self._flow)
            captions = distinct_captions(titles.values(), _LONGEST_CAPTION)
            for source, caption in zip(titles, captions, strict=True):
                self.buttons[source] = button = Button(caption, partial(self._load, source), "chip")
                button.setCheckable(True)
                self._flow.addWidget(button)
        value = self._model.value
        for source, button in self.buttons.items():
            button.setChecked(source == value.source and not value.attacked)
