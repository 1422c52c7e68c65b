"""A character's spirits and vehicles on the SR4 Pool tab: a button each, which opens its card."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import shortened
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.characters.spirits import Spirit, count_of_services
from qdr_desktop.rules.sr4.companions import owned
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import Button, column, empty, follow_in_tab_order, literal, row
from qdr_desktop.widgets.common.stacking import Flow

if TYPE_CHECKING:
    from qdr_desktop.widgets.companions.card import CompanionCard

_LONGEST_CAPTION = 24
_MOST_BUTTONS = 4  # more are in a menu, and only the open one has its button


def _tip(companion: owned.Owned) -> str:
    if isinstance(companion, Spirit):
        return f"{_('Force {force}').format(force=companion.force)}, {count_of_services(companion.services)}"
    return companion.name


class CompanionChips(QWidget):
    """The buttons for a character's spirits and drones.

    It is hidden for a character who has none. `on_load` is called once something is loaded.
    """

    def __init__(self, model: Sr4Model, form: Form, after: QWidget, on_load: Callable[[], None]) -> None:
        super().__init__()
        self._model, self._form, self._on_load = model, form, on_load
        self._after = after
        self._shown: dict[str, tuple[str, str]] = {}
        self.buttons: dict[str, Button] = {}
        self.card: CompanionCard | None = None
        self._flow = Flow(spacing=3)
        self.more = Button("", role="offer")
        self.menu = QMenu(self.more)
        self.menu.aboutToShow.connect(self._list_all)
        self.more.setMenu(self.menu)
        self._layout = column(row(self.more, None), self._flow, spacing=3)
        self._layout.setContentsMargins(0, 3, 0, 3)
        self.setLayout(self._layout)

    @property
    def open_title(self) -> str:
        """The name of the one whose card is open, who is also the one that is attacked."""
        return self._shown.get(sources.companion_of(self._model.value.source), ("", ""))[0]

    def _toggle(self, companion_id: str) -> None:
        model = self._model
        if companion_id == sources.companion_of(model.value.source):
            model.load_source(sources.INITIATIVE, model.group_id)
        else:
            model.load_source(model.solo.usual_action_of(companion_id), model.group_id)
        self._on_load()

    def _list_all(self) -> None:
        self.menu.clear()
        for key, (title, _about) in self._shown.items():
            action = add_action(self.menu, literal(title), partial(self._toggle, key))
            action.setCheckable(True)
            action.setChecked(self.buttons[key].isChecked())

    def show_companions(self) -> None:
        model = self._model
        every = owned.owned_by(model.character, model.condition)
        titles = owned.titles_of(model.character, model.condition)
        shown = {key: (titles[key], _tip(each)) for key, each in every.items()}
        if list(shown.items()) != list(self._shown.items()):
            self._shown, self.buttons = shown, {}
            empty(self._flow)
            for key, (title, tip) in shown.items():
                button = Button(shortened(title, _LONGEST_CAPTION), partial(self._toggle, key), "offer", tip)
                button.setCheckable(True)
                self.buttons[key] = button
                self._flow.addWidget(button)
            follow_in_tab_order(self._after, self)
        self.setVisible(bool(shown))
        opened = sources.companion_of(model.value.source)
        are_many = len(shown) > _MOST_BUTTONS
        self.more.setVisible(are_many)
        self.more.set_caption(
            (_("Spirits and drones") if model.condition.spirits else _("Drones and vehicles")) + " ▾"
        )
        for key, button in self.buttons.items():
            button.setChecked(key == opened)
            button.setVisible(key == opened or not are_many)
        if opened in shown and model.plays_solo and not self.card:
            from qdr_desktop.widgets.companions.card import CompanionCard  # it brings in the fight's rules

            self.card = CompanionCard(model, self._form, self._on_load)
            self._layout.addWidget(self.card)
        if self.card:
            self.card.show_companion()
