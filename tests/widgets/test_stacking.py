from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from qdr_desktop.widgets.common.parts import box, card, column, label, row
from qdr_desktop.widgets.common.stacking import Arranged, Flow


def stacking(*cards):
    return Arranged(lambda: row(*cards), lambda: column(*cards))


def settle():
    for _ in range(3):
        QApplication.processEvents()


def test_cards_stack_in_a_narrow_window_and_part_again(window):
    first, second = card(label("one")), card(label("two"))
    window.view().layout().addWidget(stacking(first, (second, 1)))
    for width, stacked in ((1280, False), (360, True), (1280, False), (500, True)):
        window.resize(width, 560)
        settle()
        assert window.width() == width
        assert (second.y() > first.y(), second.x() > first.x()) == (stacked, not stacked)


def test_cards_that_are_built_later_stack_too(window):
    window.resize(360, 560)
    settle()
    first, second = card(label("one")), card(label("two"))
    window.view().layout().addWidget(stacking(first, second))
    settle()
    assert second.y() > first.y()


def test_a_flow_wraps_and_skips_what_is_hidden(qtbot):
    buttons = [QPushButton() for _ in range(4)]
    for button in buttons:
        button.setFixedSize(100, 20)
    qtbot.addWidget(holder := QWidget())
    holder.setLayout(column(box(Flow(*buttons)), None))
    buttons[1].hide()
    holder.resize(250, 100)
    holder.show()
    assert [(buttons[n].x(), buttons[n].y()) for n in (0, 2, 3)] == [(0, 0), (104, 0), (0, 24)]


def test_typing_replaces_the_number_whenever_a_tab_gets_the_keyboard(player, window):
    player.keys("9", "Return", "Ctrl+4", "Ctrl+1", "7", "Return")
    assert window.view().model.value.pool == 7
