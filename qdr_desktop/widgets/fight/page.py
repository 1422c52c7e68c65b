"""The seam between the Fight tab's view and a game's widgets."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.rules.fight.roster import NewCombatant
from qdr_desktop.rules.scene.geometry import Point
from qdr_desktop.widgets.common.fields import TextField
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.scene.overlay import Overlay


class JoiningOptions(QWidget):
    """A game's own part of the dialog that adds combatants."""

    changed = Signal()

    def show_size(self, size: int) -> None:
        """How many of each are to be added."""

    def show_chosen(self, chosen: Sequence[NewCombatant]) -> None:
        """Who is clicked in the list."""

    def completed(self, newcomer: NewCombatant) -> NewCombatant:
        """Returns the newcomer with what these options say of them. An InputError refuses it."""
        return newcomer

    @property
    def hint(self) -> str:
        """Stands above the list."""
        return _("Click one or several.")

    @property
    def squad(self) -> int | None:
        """The squad in the fight that the newcomer is to join, if any."""
        return None

    @property
    def options(self) -> Any:
        """What the game's `Fight.enlisted` gets as its options."""
        return None


class GamePage(QObject):
    """A subclass makes these widgets, and binds their fields with `form`. The tab lays them out.

    The tab itself has the roster, the choice of actor and target, the map, Roll, the report of a
    result, Apply and Next.
    """

    setup: QWidget  # the action, under the actor and the target
    summary: QWidget  # stays in sight, above Roll
    rolls: QWidget  # stands in for the report's dice and working while `shows_rolls`
    odds: QWidget
    figures: QWidget  # of `model.selected`, beside their score
    switches: QWidget  # of `model.selected`, under those

    character_wanted = Signal(object)  # the id of a group whose character page should open
    overlay_changed = Signal()  # with no change of the fight, as when odds arrive

    def __init__(self, model: FightModel) -> None:
        super().__init__()
        self.model, self.form = model, Form(model)
        self.opening = QWidget()  # under the list, for what comes before initiative

    def show_value(self) -> None:
        """Called at every change, before the bound fields are refreshed."""

    @property
    def shows_rolls(self) -> bool:
        return False

    @property
    def roll_caption(self) -> str:
        return _("Roll")

    @property
    def is_outdated(self) -> bool:
        """Whether the set-up has changed since the waiting result was rolled."""
        return False

    def shows_error(self) -> bool:
        """Whether `model.error` stands somewhere on the page already."""
        return False

    def first_fault(self) -> TextField | None:
        """A field that shows something other than what would be rolled."""
        return self.form.first_fault(self.setup.window())

    def finish_typing(self) -> None:
        """Called before Apply and Next, for fields that do not report each key."""

    def overlay(self) -> Overlay:
        """What the action shows on the map. The tab marks the actor."""
        return Overlay()

    def aim_at_spot(self, at: Point) -> None:
        """Bare ground was clicked, or a marker of the overlay was moved there."""

    def fill_row_menu(self, menu: QMenu, who: int) -> None:
        """Adds to a combatant's menu."""

    def fill_fight_menu(self, menu: QMenu) -> None:
        """Adds to the menu of the whole fight."""

    def joining_options(self) -> JoiningOptions:
        return JoiningOptions()
