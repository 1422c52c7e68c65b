"""Under the formula: how it reads, what is doubtful or wrong in it, and the fixes as buttons."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from qdr_desktop.errors import InputError
from qdr_desktop.formula import assist, language
from qdr_desktop.formula.doubts import Fix, FormulaError, MissingVariableError
from qdr_desktop.formula.reading import reading
from qdr_desktop.formula.source import UnclosedError
from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.formula import FormulaModel
from qdr_desktop.phrases import sentences, shortened
from qdr_desktop.widgets.common.parts import column, row, set_flag, styled, tooltip
from qdr_desktop.widgets.common.stacking import Arranged, is_narrow
from qdr_desktop.widgets.common.theme import colours
from qdr_desktop.widgets.formula.button_row import ButtonRow, Offer
from qdr_desktop.widgets.formula.line import FormulaLine

_LONGEST = 400  # characters: more than two lines can hold
_FIXES = 12


class _FewLines(QLabel):
    """Always two lines high, or three on a narrow page, so that nothing jumps while a formula is typed."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, (3 if is_narrow(self) else 2) * (self.fontMetrics().lineSpacing() + 1))

    minimumSizeHint = sizeHint

    def hasHeightForWidth(self) -> bool:
        return False


class Hint(QWidget):
    variable_wanted = Signal(str)  # the name of one that the formula lacks

    def __init__(self, model: FormulaModel, line: FormulaLine, after: QWidget) -> None:
        super().__init__()
        self._model, self._line = model, line
        self._fixes: Sequence[Fix] = ()
        self._missing: list[str] = []  # the variable that the first button would add, if any
        self._label = styled(_FewLines(), "muted")
        self.fixes = ButtonRow(3, after)
        self.fixes.chosen.connect(self._take)
        self.setLayout(
            column(
                Arranged(
                    lambda: row((self._label, 1), self.fixes),
                    lambda: column(self._label, self.fixes, spacing=2),
                )
            )
        )

    def _take(self, index: int) -> None:
        if index < len(self._missing):
            self.variable_wanted.emit(self._missing[index])
        else:
            self._line.replace_text(self._fixes[index - len(self._missing)].formula)

    def follow_width(self) -> None:
        self._label.updateGeometry()

    def text(self) -> str:
        return self._label.text()

    def refresh(self, *, finished: bool = False) -> None:
        """`finished` says that a roll was asked for, so that no error is just a step on the way."""
        line, formula, error = self._line, self._model.formula, self._model.error
        call = assist.argument_at(line.before_cursor)
        typing = not finished and line.hasFocus() and line.before_cursor == line.text()
        # While a call is being typed its bracket is bound to be open, which is no news.
        is_no_news = isinstance(error, UnclosedError) and call and typing
        is_empty = not line.text().strip() and not finished
        fault = None if not error or error.field == "dice" or is_no_news or is_empty else error
        notes = formula.notes if formula else ()
        if isinstance(fault, FormulaError):
            words, fixes = fault.message, list(fault.fixes)
        else:
            words = str(fault) if fault else sentences(*(note.message for note in notes))
            fixes = [] if fault else [fix for note in notes for fix in note.fixes]
        if formula and not fault:
            about = reading(formula)
        elif call:
            about = call[0].plain_help
        else:
            about = (
                "" if fault else _("Try 3d6+2, 4d6kh3 or 1d20+5 >= 15. ↑ and ↓ bring back earlier formulas.")
            )
        parts = [escape(shortened(words, _LONGEST))]
        if words and not fault:
            parts = [f'<span style="color: {colours().warning}">⚠ {parts[0]}</span>']
        if call and not words:
            pieces = enumerate(assist.words_of(call[0]))
            parts.append("".join(f"<b><u>{w}</u></b>" if n and w == call[1] else w for n, w in pieces))
        if words and not fault:
            parts[0] += f"<br>{escape(shortened(about, _LONGEST))}"
        elif not words:
            parts.append(escape(shortened(about, _LONGEST)))
        self._label.setText(" &nbsp; ".join(filter(None, parts)))
        self._label.setToolTip(tooltip("\n".join(filter(None, [words, about]))[:2000]))
        set_flag(self._label, "role", "error" if fault else "muted")
        line.setAccessibleDescription(shortened(words or about, _LONGEST))
        line.underline(error.span if isinstance(error, FormulaError) else None)
        self._fixes = fixes[:_FIXES]
        self._missing = [fault.name] if isinstance(fault, MissingVariableError) else []
        offers = [Offer(_("Add the variable {name}").format(name=shortened(n, 16))) for n in self._missing]
        offers += [Offer(shortened(fix.spelling, 30), self._tip(fix)) for fix in self._fixes]
        self.fixes.show_offers(offers)

    def _tip(self, fix: Fix) -> str:
        tip = _("Change the formula to {formula}").format(formula=shortened(fix.formula, 80))
        if len(fix.formula) > 200:  # reading each of many long ones would hold up the typing
            return tip
        try:
            return f"{tip}\n{reading(language.read(fix.formula, self._model.bag.values))}"
        except InputError:
            return tip
