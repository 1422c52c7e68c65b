"""PySide is not told when Qt deletes a layout's item. A wrapper that outlives one crashes the program."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget, QWidgetItem
from shiboken6 import Shiboken

from qdr_desktop.widgets.common.parts import column, follow_in_tab_order, row
from qdr_desktop.widgets.common.stacking import Flow
from qdr_desktop.widgets.tabs import MODEL_MAKERS


def wrapped_items():
    return sum(isinstance(wrapper, QWidgetItem) for wrapper in Shiboken.getAllValidWrappers())


@pytest.mark.parametrize("line", [row, Flow])
def test_no_wrapper_outlives_the_item_of_a_deleted_widget(qtbot, line):
    qtbot.addWidget(page := QWidget())
    before = wrapped_items()
    first, third, second = QLineEdit(page), QLineEdit(page), QLineEdit(page)
    page.setLayout(column(line(first, second), None, third))
    follow_in_tab_order(first, page)
    assert (first.nextInFocusChain(), second.nextInFocusChain()) == (second, third)
    for field in (first, second, third):
        field.deleteLater()
        QApplication.sendPostedEvents(field, QEvent.Type.DeferredDelete)
    assert wrapped_items() <= before


def test_the_window_wraps_only_the_items_that_its_own_layouts_hold(request):
    def held_by_nobody():
        flows = [one for one in Shiboken.getAllValidWrappers() if isinstance(one, Flow)]
        return wrapped_items() - sum(flow.count() for flow in flows)

    before = held_by_nobody()
    window = request.getfixturevalue("window")
    for kind in MODEL_MAKERS:
        window.go_to(kind)
        window.view().roll()
    assert held_by_nobody() <= before
