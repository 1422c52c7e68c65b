"""What every tab has: the preset that it holds, a roll button with typed dice, and a result."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLayout, QLineEdit, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.session.odds import Odds
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.tab import TabModel
from qdr_desktop.phrases import sentences
from qdr_desktop.widgets.common.fields import Choice, NumberField, TextField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.menu_parts import menu_button
from qdr_desktop.widgets.common.parts import (
    ENTER_KEYS,
    Button,
    Item,
    Note,
    ShortLabel,
    box,
    column,
    follow_in_tab_order,
    row,
)
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.stacking import Arranged, is_narrow

M = TypeVar("M", bound=TabModel[Any, Any])


def copy_text(text: str) -> None:
    if text:
        QApplication.clipboard().setText(text.replace("\u00a0", " "))


def odds_status(odds: Odds[Any]) -> str:
    if odds.busy:
        return _("Working out the odds…")
    return sentences(odds.refusal, _("It still rolls.")) if odds.refusal else ""


class TabView(QWidget, Generic[M]):
    """A subclass lays its page out, calls `finish`, and follows the model in the `show_…` methods."""

    def __init__(self, workspace: Workspace, kind: str, result: ResultParts, verb: str = "") -> None:
        super().__init__()
        # Set at once, or `is_narrow` would climb to Qt's own widgets, for which PySide loads many classes.
        self.setProperty("narrow", False)
        model: Any = workspace.tab(kind)
        self.model: M = model
        self.workspace, self.result, self.form = workspace, result, Form(model)
        self.held, self.held_state, self.error = ShortLabel("strong"), ShortLabel("muted"), Note()
        self.roll_button = Button(verb or _("Roll"), self.roll, "primary", _("Ctrl+R, or Enter in a field"))
        self.revert = Button(
            _("Drop the changes"), model.revert, "quiet", _("Back to the preset as it is saved")
        )
        self.first_field: QWidget = self.roll_button

    def hasHeightForWidth(self) -> bool:
        # A wide page would scroll as soon as it is under its preferred height. A stacked one should.
        return self.narrow

    @property
    def narrow(self) -> bool:
        return is_narrow(self)

    def set_narrow(self, narrow: bool) -> None:
        if narrow != self.narrow:
            self.setProperty("narrow", narrow)
            for part in self.findChildren(Arranged):
                part.arrange()
            self.show_width()
            self.updateGeometry()

    def show_width(self) -> None:
        """Follows `narrow` in whatever `Arranged` does not, such as a column that is left out."""

    def take_keyboard(self) -> None:
        """What is typed next replaces the first field's text."""
        self.first_field.setFocus(Qt.FocusReason.ShortcutFocusReason)
        if isinstance(self.first_field, QLineEdit):
            self.first_field.selectAll()

    def header(self, *extras: Item) -> QHBoxLayout:
        save = Button(_("Save…"), self.ask_to_save, "quiet", _("Save as a preset (Ctrl+S)"))
        return row(self.held, self.held_state, self.revert, None, *extras, save)

    def typed_dice(self, tip: str, key: str = "dice") -> TextField:
        field = TextField(hint=_("Dice from the table"), letters=16)
        return self.form.bind(
            key,
            field,
            _("Dice from the table"),
            lambda: self.model.typed_dice,
            self.model.set_typed_dice,
            tip,
        )

    def group_choice(self, name: str, none: str) -> Choice:
        """Makes the list of groups. `none` is the caption for no group."""
        choice, library = Choice(), self.model.library

        def list_groups() -> None:
            choice.set_options([(None, none), *((g.id, g.name) for g in library.groups.values())])
            choice.show_value(self.model.group_id)

        list_groups()
        library.changed.connect(list_groups)
        return self.form.bind("group", choice, name, lambda: self.model.group_id, self.model.choose_group)

    def copy_button(self, extras: Mapping[str, Callable[[], object]] | None = None) -> Button:
        actions = {
            _("Result as text"): self.copy_result,
            _("Result as Markdown"): lambda: self.copy_result(markdown=True),
        }
        return menu_button(_("Copy"), {**actions, **(extras or {})})

    def copy_result(self, markdown: bool = False) -> None:
        copy_text(self.model.result_text(markdown))

    def finish(self, page: QLayout) -> None:
        self.setLayout(column((body := box(page), 1), margin=6))
        follow_in_tab_order(self.first_field, body)
        self.model.changed.connect(self._follow_value)
        self.model.replaced.connect(self._follow_replacement)
        self.model.result_changed.connect(self.show_result)
        self.model.rolled.connect(self._mark_new)
        self.model.refused.connect(self._mark_refused)
        self._follow_value()
        self.show_result()

    def _follow_value(self) -> None:
        self.show_value()
        self.form.refresh()
        self.form.show_errors()
        self.show_error()
        preset, modified = self.model.preset, self.model.modified
        if preset:
            group = self.model.library.groups[preset.group_id].name
            self.held.setText(f"{group} › {self.workspace.preset_name(preset)}")
            self.held_state.setText(_("● changed") if modified else "")
        else:
            self.held.setText(title := self.unsaved_title())
            self.held_state.setText("" if title else _("Not saved as a preset"))
        self.revert.setVisible(modified and self.model.kind.is_document)

    def unsaved_title(self) -> str:
        """Names what the tab holds, where that is no preset."""
        return ""

    def show_error(self) -> None:
        """Shows the tab's error, unless it stands beside a field in view."""
        error = self.model.error
        self.error.say(str(error) if error and not self.form.shows_error_of(error.field, self) else "")

    def _follow_replacement(self) -> None:
        self.form.refresh(force=True)

    def _mark_new(self) -> None:
        self.result.mark_new(self.workspace.look.animation)
        if isinstance(focused := self.focusWidget(), NumberField):
            focused.selectAll()  # the next roll is one number and Enter again

    def _mark_refused(self) -> None:
        self.result.mark_stale()
        about_dice = self.model.error and self.model.error.field == "dice"
        if about_dice and "dice" in self.form and self.form["dice"].isVisible():
            self.form["dice"].setFocus()
            self.form["dice"].selectAll()

    def show_value(self) -> None:
        """Whatever the bound fields do not show by themselves."""

    def show_result(self) -> None:
        self.result.show_report(self.model.report)
        self.result.name.setText(self.model.result_name)

    def _refuses(self) -> bool:
        if field := self.form.first_fault(self):
            field.setFocus()
            field.selectAll()
        return field is not None

    def roll(self) -> None:
        if not self._refuses():
            self.model.roll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.roll()
        else:
            super().keyPressEvent(event)

    def start_modifier(self, typed: str) -> None:
        """Goes on with a modifier whose first sign or digit was typed in the list of presets."""
        self.workspace.told.emit(_("This tab takes no modifier from the list."), False)

    def suggested_name(self) -> str:
        return self.workspace.preset_name(self.model.preset) if self.model.preset else ""

    def ask_to_save(self) -> None:
        from qdr_desktop.widgets.common.save_dialog import ask_to_save  # not needed for the first paint

        if not self._refuses():
            ask_to_save(self, self.model, self.suggested_name())
