"""A character's weapons, spells and usual rolls, each one click away, and a menu of all the rest."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.sr4 import Sr4Model
from qdr_desktop.phrases import distinct_captions
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.widgets.common.menu_parts import add_action
from qdr_desktop.widgets.common.parts import Button, empty, follow_in_tab_order, literal
from qdr_desktop.widgets.common.stacking import Flow

_LONGEST_CAPTION = 18


class ActionButtons(QWidget):
    """The buttons of a character's usual actions.

    `on_load` is called once something is loaded, which Enter then rolls.
    """

    def __init__(self, model: Sr4Model, after: QWidget, on_load: Callable[[], None]) -> None:
        super().__init__()
        self._model, self._after, self._on_load = model, after, on_load
        self._titles: dict[Source, str] = {}
        self.buttons: dict[Source, Button] = {}
        self._flow = Flow(spacing=3)
        self.setLayout(self._flow)
        self.more = Button(_("More") + " ▾", role="quiet", tip=_("Skills, attributes and other actions"))
        self._menu = QMenu(self.more)
        self._menu.aboutToShow.connect(self._list_the_rest)
        self.more.setMenu(self._menu)

    def load(self, source: Source) -> None:
        self._model.load_source(source, self._model.group_id)
        self.show_character()  # a click on the loaded one has unchecked it
        self._on_load()

    def show_character(self) -> None:
        model = self._model
        titles = sources.at_hand(model.character) if model.has_character else {}
        if list(titles.items()) != list(self._titles.items()):
            self._titles, self.buttons = titles, {}
            empty(self._flow)
            captions = distinct_captions(titles.values(), _LONGEST_CAPTION)
            for (source, title), caption in zip(titles.items(), captions, strict=True):
                button = Button(
                    caption, partial(self.load, source), "chip", "" if caption == title else title
                )
                button.setCheckable(True)
                self.buttons[source] = button
                self._flow.addWidget(button)
            follow_in_tab_order(self._after, self)
        for source, button in self.buttons.items():
            button.setChecked(source == model.value.source and not model.value.attacked)

    def _list_the_rest(self) -> None:
        menu, model = self._menu, self._model
        menu.clear()
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        actions, attributes, rated, untrained = (
            menu.addMenu(title)
            for title in (_("Other actions"), _("Attributes"), _("Skills"), _("Untrained skills"))
        )
        listed_elsewhere = self._titles | sources.matrix_actions(model.character)
        for source, title in model.solo.every_action.items():
            if source not in listed_elsewhere:
                add_action(actions, literal(title), partial(self.load, source))
        for source in sources.sources_of(model.character):
            test = sources.plain_test(source, model.character)
            folders = {"attribute": attributes, "skill": rated if test.leader_skill else untrained}
            caption = f"{literal(sources.title_of(source))}\t{model.kind.summary(test, model.contents)}"
            add_action(folders.get(source.kind, menu), caption, partial(self.load, source))
        for folder in (actions, rated, untrained):
            folder.setEnabled(not folder.isEmpty())
