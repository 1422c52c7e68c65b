"""Undo and redo in a window that has no menu."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from qdr_desktop.models.session.workspace import Workspace


def add_undo_keys(window: QWidget, workspace: Workspace) -> None:
    QShortcut(QKeySequence("Ctrl+Z"), window, workspace.undo)
    for keys in ("Ctrl+Y", "Ctrl+Shift+Z"):
        QShortcut(QKeySequence(keys), window, workspace.redo)
