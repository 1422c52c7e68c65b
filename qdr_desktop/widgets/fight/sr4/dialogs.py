"""The grunt rules for a new squad, and the table's own numbers."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import Range, range_of
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.sr4.characters.spirits import Spirit
from qdr_desktop.rules.sr4.fight import commands
from qdr_desktop.rules.sr4.fight.combatants.kind_spirit import USUAL_FORCE, at_force, is_free_spirit
from qdr_desktop.rules.sr4.fight.combatants.state import Squad
from qdr_desktop.rules.sr4.fight.fight import SquadOptions
from qdr_desktop.rules.sr4.fight.rulebook import SECTIONS, Rulebook, Section
from qdr_desktop.widgets.common.fields import Choice, NumberField, Tick
from qdr_desktop.widgets.common.manual_key import add_manual_key
from qdr_desktop.widgets.common.parts import (
    Button,
    Note,
    Scroller,
    box,
    column,
    fit_screen,
    heading,
    label,
    row,
    tooltip,
)
from qdr_desktop.widgets.common.theme import scaled
from qdr_desktop.widgets.fight.page import JoiningOptions


class SquadRules(JoiningOptions):
    def __init__(self, model: FightModel) -> None:
        super().__init__()
        self._size, allowed = 1, range_of(Squad, "rating")
        self.grunts = Tick(_("Grunt rules"))
        self.grunts.setToolTip(
            tooltip(_("One initiative roll and one pool of Edge for the squad, and one track each"))
        )
        ratings = range(int(allowed.low), int(allowed.high) + 1)
        self.rating = Choice([(n, _("Professional Rating {n}").format(n=n)) for n in ratings], letters=18)
        self.rating.setAccessibleName(_("Professional Rating"))
        self.rating.show_value(Squad().rating)
        fight = model.value
        members = () if fight.example else fight.roster.members  # the example's are about to make way
        self._squads = {each.squad: each.name for each in reversed(members) if each.squad}
        leading = (
            (squad, _("Lieutenant of the squad of {name}").format(name=name))
            for squad, name in self._squads.items()
        )
        none = _("Not a lieutenant") if self._squads else _("A lieutenant is added after the squad")
        self.leads = Choice([(None, none), *leading])
        self.leads.setAccessibleName(_("Lieutenant"))
        self.force = NumberField(range_of(Spirit, "force"), _("Force"))
        self.force.show_value(USUAL_FORCE)
        self._force_line = box(row(label(_("Force")), self.force, None))
        self.setLayout(column(self._force_line, row(self.grunts, self.rating, None), self.leads))
        self.leads.edited.connect(lambda: self.changed.emit())
        self.grunts.edited.connect(lambda: self.show_size(self._size))

    def show_size(self, size: int) -> None:
        self._size = size
        self.grunts.setEnabled(size > 1)
        self.rating.setEnabled(size > 1 and self.grunts.isChecked())
        self.leads.setEnabled(size == 1 and bool(self._squads))

    def show_chosen(self, chosen: Sequence[NewCombatant]) -> None:
        self._force_line.setVisible(any(map(is_free_spirit, chosen)))

    def completed(self, newcomer: NewCombatant) -> NewCombatant:
        if not is_free_spirit(newcomer):
            return newcomer
        return at_force(newcomer, int(range_of(Spirit, "force").read(self.force.text(), _("Force"))))

    @property
    def hint(self) -> str:
        return sentences(
            _("Click one or several. To bring in Chummer saves, import them first (Ctrl+O)."),
            _("For 2D6 sheets, start a 2D6 fight from the Fight menu."),
        )

    @property
    def squad(self) -> int | None:
        return [None, *self._squads][self.leads.currentIndex()] if self._size == 1 else None

    @property
    def options(self) -> SquadOptions:
        grunts = self._size > 1 and self.grunts.isChecked()
        return SquadOptions(self.rating.currentIndex() if grunts else None, lieutenant=self.squad is not None)


class RulesDialog(QDialog):
    """Edits the table's own numbers. Each change counts at once, and can be undone."""

    def __init__(self, parent: QWidget, model: FightModel) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Rules and numbers"))
        add_manual_key(self, "reference/fight-rules.md")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._model = model
        self.fields: dict[tuple[str, int], Tick | NumberField] = {}
        self.old, self.fault = Tick(_("The first SR4 book, not the 20th Anniversary rules")), Note()
        self.old.edited.connect(lambda old: self._set(replace(self._rulebook, old=old)))
        about = _(
            "We could not confirm all of these rules in the book. Change what your copy says otherwise. "
            "They are saved with this fight, and a new fight takes them over."
        )
        sections = column(*(self._section(section) for section in SECTIONS), None, spacing=12)
        sections.setContentsMargins(0, 0, 8, 0)
        restore = Button(_("Back to our numbers"), lambda: self._set(Rulebook(old=self._rulebook.old)))
        buttons = row(restore, None, Button(_("Close"), self.accept))
        self.setLayout(
            column(
                self.old,
                label(about, "muted", wrap=True),
                (Scroller(sections), 1),
                self.fault,
                buttons,
                margin=12,
            )
        )
        fit_screen(self, QSize(scaled(600), scaled(520)))
        self._show()

    @property
    def _rulebook(self) -> Rulebook:
        return self._model.value.sr4.rulebook

    def _section(self, section: Section) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(3)
        grid.setColumnStretch(0, 1)
        grid.addWidget(heading(_(section.title)), 0, 0)
        for place, title in enumerate(section.columns, 1):
            grid.addWidget(label(_(title), "small"), 0, place)
        for line, (key, entry) in enumerate(section.entries.items(), 1):
            if entry.high == 1:
                self.fields[key, 0] = Tick(_(entry.title))
                grid.addWidget(self.fields[key, 0], line, 0)
                continue
            grid.addWidget(label(_(entry.title), wrap=True), line, 0)
            for place in range(len(entry.usual)):
                name = f"{_(entry.title)}, {_(section.columns[place])}" if section.columns else _(entry.title)
                self.fields[key, place] = field = NumberField(Range(entry.low, entry.high), name, letters=4)
                field.fault_changed.connect(partial(self._show_fault, field))
                grid.addWidget(field, line, place + 1)
        for (key, place), each in self.fields.items():
            if key in section.entries:
                each.edited.connect(partial(self._set_number, key, place))
        return grid

    def _show_fault(self, field: NumberField) -> None:
        self.fault.say(field.fault)

    def _set_number(self, key: str, place: int, value: int) -> None:
        numbers = list(self._rulebook.numbers(key))
        numbers[place] = int(value)
        self._set(self._rulebook.with_numbers(key, tuple(numbers)))

    def _set(self, rulebook: Rulebook) -> None:
        self._model.send(commands.ChangeRules(rulebook), typed=True)
        self._show()

    def _show(self) -> None:
        rulebook = self._rulebook
        self.old.setChecked(rulebook.old)
        for (key, place), field in self.fields.items():
            value = rulebook.numbers(key)[place]
            field.show_value(bool(value) if isinstance(field, Tick) else value)  # type: ignore[arg-type]
