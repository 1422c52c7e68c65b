"""The commlink, and the programs or complex forms, on the character's page."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.phrases import alphabetical, sentences
from qdr_desktop.rules.book_names import (
    english_name,
    in_shown_order,
    name_and_rating,
    name_key,
    translated_name,
)
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.matrix_gear import (
    DEVICE_TITLES,
    MAX_PROGRAMS,
    MODELS,
    PROGRAMS,
    MatrixGear,
    Program,
)
from qdr_desktop.rules.sr4.matrix.persona import Persona, uses_matrix
from qdr_desktop.rules.sr4.matrix.words import cap_warning, persona_words
from qdr_desktop.widgets.character.add_line import AddLine, completions
from qdr_desktop.widgets.character.binder import Binder, grid
from qdr_desktop.widgets.character.rows import ItemCard, Row
from qdr_desktop.widgets.common.parts import Note, ShortLabel, box, heading, label, row

_WIDTHS = (70, 20)


class ProgramRow(Row[Program]):
    def __init__(self, program: Program) -> None:
        super().__init__(program)
        name, title = ShortLabel(), translated_name(program.name)
        name.setText(title)
        rating = self.form.number("rating", _("Rating of {program}").format(program=title))
        self.lay_out((name, rating), _WIDTHS, folds=False)


class MatrixCard(ItemCard[Program]):
    """Edits the Matrix gear. For somebody who has none, it is only the line that adds some."""

    part = "programs"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        self.add = AddLine(
            _("Add a program or a commlink"),
            _("Add one: {program} 5, Hermes Ikon").format(program=translated_name("Exploit")),
            self._offers,
            self._add,
        )
        self.form = Binder(character.matrix, lambda gear, key: self._put_gear(gear, f"matrix/{key}"))
        figures = (self.form.number(key, _(title)) for key, title in DEVICE_TITLES.items())
        fields = grid(*figures, columns=4)
        fields.setContentsMargins(0, 0, 0, 0)
        self._commlink = box(fields)
        self.figures, self.caps = label(role="strong", wrap=True), Note("warning")
        top = (row(heading(_("Matrix")), (self.add, 1), spacing=12), self._commlink, self.form.errors)
        captions = (_("Program or complex form"), _("Rating"))
        self.lay_out(*top, self.figures, self.caps, captions=captions, widths=_WIDTHS, buttons=1)

    @property
    def items(self) -> tuple[Program, ...]:
        return self.character.matrix.programs

    @property
    def listed_items(self) -> Sequence[Program]:
        return sorted(self.items, key=lambda program: alphabetical(translated_name(program.name)))

    def key_of(self, item: Program) -> str:
        return name_key(item.name)

    def new_row(self, item: Program) -> ProgramRow:
        return ProgramRow(item)

    def _set(self, items: list[Program], gesture: str) -> None:
        if len(items) > MAX_PROGRAMS:
            raise InputError(_("A character has at most {most} programs.").format(most=MAX_PROGRAMS))
        self._put_gear(replace(self.character.matrix, programs=tuple(items)), gesture)

    def _put_gear(self, gear: MatrixGear, gesture: str) -> None:
        self.edited.emit(replace(self.character, matrix=gear), gesture)

    def show_character(self, character: Character) -> None:
        super().show_character(character)
        self.form.show_value(character.matrix)
        is_user, persona = uses_matrix(character), Persona(character, Condition())
        has_commlink = character.matrix != MatrixGear()
        self._commlink.setVisible(not persona.is_living and (is_user or has_commlink))
        self.form.mark_gaps(key for key in DEVICE_TITLES if is_user and not persona.figure(key))
        self.figures.setText(sentences(*persona_words(character)) if is_user else "")
        self.figures.setVisible(is_user)
        self.caps.say(cap_warning(character) if is_user else "")

    def _offers(self, typed: str) -> list[str]:
        name, rating = name_and_rating(typed)
        programs = completions(name, map(translated_name, in_shown_order(PROGRAMS)))
        return [f"{found} {rating}".strip() for found in programs] + completions(typed, MODELS)

    def _add(self, typed: str) -> None:
        """A model of commlink or an operating system sets its figures. Anything else is a program."""
        if model := next((each for each in MODELS if name_key(each) == name_key(typed)), None):
            figures: dict[str, Any] = {str(key): value for key, value in MODELS[model].items()}
            self._put_gear(replace(self.character.matrix, **figures), "")
            return
        name, digits = name_and_rating(typed)
        name = english_name(name, PROGRAMS)
        name = next((known for known in PROGRAMS if name_key(known) == name_key(name)), name)
        rating = int(range_of(Program, "rating").read(digits, _("Rating"))) if digits else None
        self.put(Program(name, self.character.matrix.rating(name) or 1 if rating is None else rating))
        if rating is None and (added := self.rows.get(name_key(name))):
            added.form.fields["rating"].setFocus(Qt.FocusReason.TabFocusReason)
