"""What the tests of the 2D6 sheet and of its fights do with the keyboard and the mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qdr_desktop.widgets.sheet.rows import REMOVE, ROLL

_KEYS = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return, "↓": Qt.Key.Key_Down, "↑": Qt.Key.Key_Up}

# Name, initiative dice, ten scores and two monitors; then the skills, the weapons and the spells.
SAMURAI = (
    "Kai\t3\t6\t6\t6\t2\t4\t3\t9\t\t5\t3\t\t\t"
    "pis\t6\t\tunar\t4\t\t\t"
    "Heavy pistol\t\t9M\t\tShock gloves\tun\t(STR+2)M Stun\t\t"
)
MAGE = (
    "Wisp\t\t3\t4\t2\t4\t5\t6\t\t6\t3\t2\t\t\t"
    "sor\t6\t\t\t\t"
    "stunb\t\t6\ts s\t(DL-1)\tmanab\t\t6\ts\t(DL)\theal\t\t4\t\t(DL)\t"
)


def write(text):
    """Types wherever the focus is."""
    for key in text:
        QTest.keyClick(QApplication.focusWidget(), _KEYS.get(key, key))
        QApplication.processEvents()


def type_in(player, keys):
    """A new sheet, saved in the group Fight."""
    view = player.tab(2)
    view.new_button.setFocus()
    write("\n" + keys)
    player.keys("Ctrl+S")
    player.answer(name=view.model.value.name, group="Fight")
    return view


def click_cell(player, view, kind, line, column, double=False):
    """A negative column counts from the row's end."""
    table = view.page.tables[kind]
    index = table.rows.index(line, column % table.rows.columnCount())
    player.click(table.viewport(), table.visualRect(index).center(), double)


def shown(view, kind, line):
    """A row's cells and figures, without its two buttons."""
    rows = view.page.tables[kind].rows
    columns = (column for column in range(rows.columnCount()) if rows.extra(column) not in (ROLL, REMOVE))
    return [rows.data(rows.index(line, column)) for column in columns]


def in_sight(widget, rect=None):
    return widget.visibleRegion().boundingRect().contains(rect or widget.rect())
