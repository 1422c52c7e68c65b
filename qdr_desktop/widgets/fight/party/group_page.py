"""Setting up a test that everybody rolls."""

from functools import partial

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.models.tabs.fight.party import PartyModel
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.fight.actions.group_test import pool_for
from qdr_desktop.rules.sr4.fight.party import gathering, group_setup
from qdr_desktop.rules.sr4.fight.party.group_setup import GroupSetup
from qdr_desktop.widgets.common.fields import Choice, NumberField, Tick
from qdr_desktop.widgets.common.parts import (
    Scroller,
    box,
    column,
    empty,
    follow_in_tab_order,
    heading,
    literal,
    row,
    under_name,
)
from qdr_desktop.widgets.common.sum_field import SumField
from qdr_desktop.widgets.fight.party.fields import SetupFields


class GroupTestPage(QWidget):
    def __init__(self, model: PartyModel) -> None:
        super().__init__()
        self._model, self._names = model, list[str]()
        self.form = form = SetupFields(lambda: model.test, model.set_test)

        def number(key: str, name: str, sort: type[NumberField] = NumberField) -> NumberField:
            return form.bind(key, sort(range_of(GroupSetup, key), name, letters=2), name)

        form.bind("test", Choice(), _("Test"), put=lambda test: model.set_test(test=test, their_test=None))
        form.bind("against", Choice(), _("Against"), get=self._against)
        form.bind("their_test", Choice(), _("They roll"), get=lambda: model.test.answer)
        numbers = [
            number("modifier", _("Modifier"), SumField),
            number("threshold", _("Threshold")),
            number("how_many", _("How many")),
            number("their_modifier", _("Their modifier"), SumField),
        ]
        buys, secret = _("They buy their hits"), _("Secret")
        form.bind("they_buy_hits", Tick(buys), buys, _("One hit for every four dice, with no roll"))
        form.bind(
            "secret", Tick(secret), secret, _("It goes into your log, and not to the chat or the players")
        )
        self._parts = {
            key: box(under_name(form[key])) for key in form.fields if not isinstance(form[key], Tick)
        }
        parts, self._who = self._parts, column(spacing=2)
        layout = column(
            row((parts["test"], 3), (parts["modifier"], 1)),
            row((parts["against"], 3), (parts["threshold"], 1), (parts["how_many"], 1)),
            row((parts["their_test"], 3), (parts["their_modifier"], 1)),
            form.noted(*numbers),
            row(form["secret"], form["they_buy_hits"], None, spacing=18),
            heading(_("Who rolls")),
            self._who,
            None,
            spacing=8,
            margin=8,
        )
        self.setLayout(column(Scroller(layout)))

    def _against(self) -> group_setup.Against | None:
        """An opponent who has left, or fallen, is none."""
        model = self._model
        return (
            model.test.against
            if model.test.against in group_setup.opponents(model.fight, model.library)
            else None
        )

    def _let_roll(self, name: str, rolls: bool) -> None:
        others = tuple(each for each in self._model.test.left_out if each != name and each in self._names)
        self._model.set_test(left_out=others if rolls else (*others, name))

    def _list_rollers(self, names: list[str]) -> None:
        self._names = names
        self.form.forget("who/")
        empty(self._who)

        def rolls(name: str) -> bool:
            return name not in self._model.test.left_out

        for name in names:
            get, put = partial(rolls, name), partial(self._let_roll, name)
            self._who.addWidget(self.form.bind(f"who/{name}", Tick(""), name, get=get, put=put))
        follow_in_tab_order(self.form["test"], self)

    def show_value(self) -> None:
        model, form, against = self._model, self.form, self._against()
        tests = [(each, sources.title_of(each)) for each in group_setup.tests_for(model.fight)]
        form["test"].set_options(tests)
        form["their_test"].set_options(tests)
        opponents = group_setup.opponents(model.fight, model.library)
        form["against"].set_options([(None, _("A threshold")), *opponents.items()])
        self._parts["threshold"].setVisible(not against)
        self._parts["how_many"].setVisible(bool(against and against[0] == "library"))
        for part in (self._parts["their_test"], self._parts["their_modifier"], form["they_buy_hits"]):
            part.setVisible(bool(against))
        runners = gathering.runners(model.fight)
        if (names := [each.name for each in runners]) != self._names:
            self._list_rollers(names)
        for each in runners:
            able = pool_for(each, model.test.test) is not None
            tick = form[f"who/{each.name}"]
            tick.setText(literal(each.name if able else _("{name} (cannot roll it)").format(name=each.name)))
            tick.setEnabled(able)
        form.refresh()
