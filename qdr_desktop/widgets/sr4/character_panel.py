"""The character behind the pool: Edge, wounds, and the pools that are not presets."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QWidget

from qdr_desktop.limits import range_of
from qdr_desktop.models.sr4 import Sr4Model
from qdr_desktop.phrases import signed
from qdr_desktop.rules.sr4.standing import Character
from qdr_desktop.widgets.common.fields import Choice, NumberField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.monitor import Monitor
from qdr_desktop.widgets.common.parts import (
    Button,
    Fold,
    Note,
    ShortLabel,
    column,
    heading,
    label,
    literal,
    row,
)


class CharacterPanel(QWidget):
    def __init__(self, model: Sr4Model, form: Form, chooser: Choice) -> None:
        super().__init__()
        self._model, self._form = model, form
        self._spare = Button("Other pools ▾", role="quiet", tip="Untrained skills, attributes and initiative")
        self._spare_menu = QMenu(self._spare)
        self._spare_menu.aboutToShow.connect(self._list_spare_pools)
        self._spare.setMenu(self._spare_menu)
        self._edge, self._wounds = ShortLabel("strong"), Note("warning")
        self.spend = Button(
            "−1",
            lambda: model.set_edge_left(model.character.edge_left - 1),
            "quiet",
            "Spend a point of Edge on something else",
        )
        self.refresh_edge = Button(
            "Refresh", lambda: model.set_edge_left(model.character.edge), "quiet", "Get all Edge back"
        )
        most = int(range_of(Character, "physical").high)
        grid = QGridLayout()
        grid.setSpacing(4)
        grid.addWidget(label("Edge", "small"), 0, 0)
        grid.addLayout(row((self._edge, 1), self.spend, self.refresh_edge, spacing=0), 0, 1)
        physical = Monitor("bad", most)
        form.bind(
            "physical",
            physical,
            "Physical",
            lambda: model.character.physical,
            lambda boxes: model.set_character("physical", boxes),
        )
        stun = form.bind(
            "stun", Monitor("warning", most), "Stun", lambda: model.character.stun, model.set_stun
        )
        for line, monitor in enumerate((physical, stun), 1):
            grid.addWidget(label(monitor.accessibleName(), "small"), line, 0)
            grid.addWidget(monitor, line, 1)
        title = row(heading("Character"), None, self._spare)
        self.attributes = Fold("Edge, Body, Willpower", self._attribute_fields)
        self.setLayout(column(title, chooser, grid, self._wounds, self.attributes, spacing=4))

    def _attribute_fields(self) -> QLayout:
        def field(key: str) -> NumberField:
            return self._form.bind(
                key,
                NumberField(range_of(Character, key), key.title()),
                key.title(),
                lambda: getattr(self._model.character, key),
                lambda value: self._model.set_character(key, value, merge=True),
            )

        return self._form.line(*map(field, ("edge", "body", "willpower")))

    def _list_spare_pools(self) -> None:
        menu = self._spare_menu
        menu.clear()
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        folders = {"attribute": menu.addMenu("Attributes"), "untrained": menu.addMenu("Untrained skills")}
        for spare in self._model.kit.spare_pools:
            caption = f"{literal(spare.name)}\t{spare.pool}"
            add_action(folders.get(spare.use, menu), caption, partial(self._model.load_spare, spare))

    def show_character(self) -> None:
        character = self._model.character
        left, edge = character.edge_left, character.edge
        self._spare.setVisible(bool(self._model.kit.spare_pools))
        self._edge.setText(f"{'●' * left}{'○' * (edge - left)} " * (edge <= 6) + f"{left} of {edge}")
        self.spend.setEnabled(left > 0)
        self.refresh_edge.setEnabled(left < edge)
        for key, track in (("physical", character.physical_track), ("stun", character.stun_track)):
            self._form[key].set_track(
                track, {boxes: signed(n) for boxes, n in character.penalties(track).items()}
            )
        wounds = f"Wounds: {signed(character.wound_modifier)} to pools" if character.wound_modifier else ""
        overflow = character.physical - character.physical_track
        self._wounds.say(wounds + f", overflow {overflow}" * (overflow > 0))
