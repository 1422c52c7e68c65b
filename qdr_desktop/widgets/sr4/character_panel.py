"""The character behind the pool: Edge, wounds, and the pools that are not presets."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.sr4 import Sr4Model
from qdr_desktop.phrases import signed
from qdr_desktop.rules.sr4 import sources
from qdr_desktop.rules.sr4.attributes import ATTRIBUTE_TITLES, AttributeName
from qdr_desktop.rules.sr4.character import Character
from qdr_desktop.rules.sr4.condition import MAX_BOXES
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
        self._spare = Button(
            _("Other pools") + " ▾", role="quiet", tip=_("Untrained skills, attributes and initiative")
        )
        self._spare_menu = QMenu(self._spare)
        self._spare_menu.aboutToShow.connect(self._list_spare_pools)
        self._spare.setMenu(self._spare_menu)
        self._edge, self._wounds = ShortLabel("strong"), Note("warning")
        self.spend = Button(
            "−1",
            lambda: model.spend_edge_points(1),
            "quiet",
            _("Spend a point of Edge on something else"),
        )
        self.refresh_edge = Button(
            _("Refresh"),
            lambda: model.spend_edge_points(-model.character.edge),
            "quiet",
            _("Get all Edge back"),
        )
        grid = QGridLayout()
        grid.setSpacing(4)
        grid.addWidget(label(_("Edge"), "small"), 0, 0)
        grid.addLayout(row((self._edge, 1), self.spend, self.refresh_edge, spacing=0), 0, 1)
        physical = Monitor("bad", MAX_BOXES)
        form.bind(
            "physical",
            physical,
            _("Physical"),
            lambda: model.condition.physical,
            model.set_physical,
        )
        stun = form.bind(
            "stun", Monitor("warning", MAX_BOXES), _("Stun"), lambda: model.condition.stun, model.set_stun
        )
        for line, monitor in enumerate((physical, stun), 1):
            grid.addWidget(label(monitor.accessibleName(), "small"), line, 0)
            grid.addWidget(monitor, line, 1)
        title = row(heading(_("Character")), None, self._spare)
        self.attributes = Fold(_("Edge, Body, Willpower"), self._attribute_fields)
        self.setLayout(column(title, chooser, grid, self._wounds, self.attributes, spacing=4))

    def _attribute_fields(self) -> QLayout:
        def field(key: AttributeName) -> NumberField:
            name = _(ATTRIBUTE_TITLES[key])
            return self._form.bind(
                key,
                NumberField(range_of(Character, key), name),
                name,
                lambda: getattr(self._model.character, key),
                lambda value: self._model.change_character(key, value, name, merge=True),
            )

        return self._form.line(field("edge"), field("body"), field("willpower"))

    def _list_spare_pools(self) -> None:
        menu = self._spare_menu
        menu.clear()
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        folders = {"attribute": menu.addMenu(_("Attributes")), "skill": menu.addMenu(_("Untrained skills"))}
        model = self._model
        for source in sources.sources_of(model.character):
            caption = f"{literal(sources.title_of(source))}\t{sources.pool_of(model.character, source)}"
            add_action(
                folders.get(source.kind, menu), caption, partial(model.load_source, source, model.group_id)
            )

    def show_character(self) -> None:
        character, condition = self._model.character, self._model.condition
        left, edge = condition.edge_left(character), character.edge
        self._spare.setVisible(self._model.contents.character is not None)
        points = f"{'●' * left}{'○' * (edge - left)} " if edge <= 6 else ""
        self._edge.setText(points + _("{left} of {all}").format(left=left, all=edge))
        self.spend.setEnabled(left > 0)
        self.refresh_edge.setEnabled(left < edge)
        rule = character.wound_rule
        for key, track in (("physical", character.physical_boxes), ("stun", character.stun_boxes)):
            steps = (n for n in range(1, track + 1) if rule.modifier(n) != rule.modifier(n - 1))
            self._form[key].set_track(track, {n: signed(rule.modifier(n)) for n in steps})
        modifier, overflow = condition.wound_modifier(character), condition.overflow(character)
        wounds = (
            _("Wounds: {modifier} to pools, overflow {n}") if overflow else _("Wounds: {modifier} to pools")
        )
        self._wounds.say(wounds.format(modifier=signed(modifier), n=overflow) if modifier else "")
