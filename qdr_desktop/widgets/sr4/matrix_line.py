"""For a character who works in the Matrix: their sim mode, their tasks, and their icon's track."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import quoted
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.characters.condition import MAX_BOXES, Condition
from qdr_desktop.rules.sr4.characters.matrix_gear import SIM_TITLES, Sim
from qdr_desktop.rules.sr4.matrix import tasks
from qdr_desktop.rules.sr4.matrix.persona import Persona, uses_matrix
from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.widgets.common.fields import Choice
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.monitor import Monitor
from qdr_desktop.widgets.common.parts import Button, Note, box, column, label, literal, row

# The menu has a line above each of these.
_STARTS_SECTION = ("notice", "attack", "thread")


class MatrixLine(QWidget):
    """`load` puts a task into the pool's place."""

    def __init__(self, model: Sr4Model, form: Form, load: Callable[[Source], None]) -> None:
        super().__init__()
        self._model, self._load = model, load
        self.sim = form.bind(
            "sim",
            Choice(),
            _("Sim mode"),
            lambda: self._persona.sim,
            self._switch,
            _("VR has its own initiative. Hot sim adds 2 dice, and makes Black IC deadly."),
        )
        self.tasks = Button(_("Matrix") + " ▾", role="chip", tip=_("Hacking, cybercombat and other tasks"))
        self.menu = QMenu(self.tasks)
        self.menu.aboutToShow.connect(self._list_tasks)
        self.tasks.setMenu(self.menu)
        self.icon = Monitor("accent", MAX_BOXES)
        form.bind("icon", self.icon, _("Icon"), lambda: model.condition.icon, self._set_icon)
        self._icon_track = box(row(label(_("Icon"), "small"), (self.icon, 1), spacing=3))
        self.error = Note()
        self.sim.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        line = row(self.tasks, self.sim, None, spacing=4)
        self.setLayout(column(line, self.error, self._icon_track, spacing=3))

    @property
    def _persona(self) -> Persona:
        return Persona(self._model.character, self._model.condition)

    def _change(self, field: str, change: Callable[[Persona], Condition]) -> None:
        text = _("Change {field}").format(field=quoted(field))
        self._model.change_condition(text, lambda now: change(Persona(now.roller, now.condition)))

    def _switch(self, sim: Sim) -> None:
        try:
            self._change(_("Sim mode"), lambda persona: persona.in_sim(sim))
        except InputError as error:
            self.sim.show_value(self._persona.sim, force=True)
            self.error.say(str(error))

    def _set_icon(self, boxes: int) -> None:
        self._change(_("Icon"), lambda persona: persona.with_icon_damage(boxes - persona.condition.icon))

    def _list_tasks(self) -> None:
        model = self._model
        self.menu.clear()
        for name in tasks.names_for(model.character):
            if name in _STARTS_SECTION:
                self.menu.addSeparator()
            source = sources.action_source((tasks.SORT, name))
            pool = tasks.plain_pool(self._persona, name)
            caption = f"{literal(tasks.title_of(name))}\t{'' if pool is None else pool}"
            add_action(self.menu, caption, partial(self._load, source))

    def show_character(self) -> None:
        persona = self._persona
        self.setVisible(self._model.has_character and (uses_matrix(persona.character) or persona.in_vr))
        self.error.say("")
        self.sim.set_options([(sim, _(SIM_TITLES[sim])) for sim in persona.sim_modes])
        self._icon_track.setVisible(persona.icon_boxes > 0 and (persona.in_vr or persona.condition.icon > 0))
        self.icon.set_track(max(1, persona.icon_boxes), {})
