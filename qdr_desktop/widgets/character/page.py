"""One page with all of a character. It shows a value and reports changes, and stores nothing itself."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QSizePolicy, QWidget

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.limits import range_of
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_TITLES
from qdr_desktop.rules.sr4.characters.character import Character, WoundRule
from qdr_desktop.rules.sr4.characters.gaps import Gap, gaps_of
from qdr_desktop.rules.sr4.characters.modifiers import modified
from qdr_desktop.rules.sr4.pools.terms import Pool
from qdr_desktop.widgets.character.binder import Binder, grid
from qdr_desktop.widgets.character.matrix import MatrixCard
from qdr_desktop.widgets.character.modifiers import ModifierCard
from qdr_desktop.widgets.character.rows import ItemCard
from qdr_desktop.widgets.character.skills import SkillCard
from qdr_desktop.widgets.character.spells import SpellCard
from qdr_desktop.widgets.character.weapons import WeaponCard
from qdr_desktop.widgets.common.fields import NumberField
from qdr_desktop.widgets.common.parts import (
    Button,
    Fold,
    Scroller,
    box,
    card,
    column,
    follow_in_tab_order,
    heading,
    label,
    row,
    tooltip,
)


def _derived_figures(character: Character) -> str:
    initiative = modified(Pool(character.initiative), character.modifiers, "initiative").size
    resist = modified(Pool(character.resist_pool), character.modifiers, "resist").size
    return sentences(
        ngettext("Initiative: {n} die.", "Initiative: {n} dice.", initiative).format(n=initiative),
        ngettext("Resists with {n} die and armor.", "Resists with {n} dice and armor.", resist).format(
            n=resist
        ),
        _("Boxes: {physical} Physical, {stun} Stun, {overflow} overflow.").format(
            physical=character.physical_boxes, stun=character.stun_boxes, overflow=character.overflow_boxes
        ),
    )


class CharacterPage(QWidget):
    """`edited` gives the changed character, and names the field: typing in one is one undo step."""

    edited = Signal(object, str)

    def __init__(self, character: Character, parent: QWidget | None = None) -> None:
        super().__init__(parent)  # to be moved into it later would style every field again
        self.form = Binder(character, self._take_figure)
        self.skills, self.weapons, self.spells = (
            SkillCard(character),
            WeaponCard(character),
            SpellCard(character),
        )
        self.modifiers = ModifierCard(character)
        self.matrix = MatrixCard(character)
        self._cards: list[ItemCard[Any]] = [
            self.skills,
            self.weapons,
            self.spells,
            self.modifiers,
            self.matrix,
        ]
        self.not_counted = label(wrap=True)
        advice = label(
            _("These are in the Chummer save, and in no pool. Where one applies, add it as a modifier."),
            "muted",
            wrap=True,
        )
        self._not_counted_card = card(heading(_("Not counted")), self.not_counted, advice)
        self.figures = label(role="strong", wrap=True)
        self.rare = Fold(_("Boxes, wounds and more"), self._rare_fields)
        self._gaps: list[Gap] = []
        self.gap_text = label(wrap=True)
        self.next_gap = Button(_("Go to the next gap"), self._go_to_next_gap, "offer", "F8")
        self.confirm = Button(_("They are right"), self._confirm_guesses, "offer")
        self.gap_banner = box(row((self.gap_text, 1), self.confirm, self.next_gap, margin=6), "banner")
        left = box(column(self._figures_card(), self.modifiers, self.skills, None))
        right = box(column(self.weapons, self.spells, self.matrix, self._not_counted_card, None))
        for side in (left, right):
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._scroller = Scroller(row((left, 48), (right, 52)))
        self.setLayout(column((self._scroller, 1), self.gap_banner))  # below, so that no field moves
        for number, part in enumerate(self._cards, start=1):
            keys = QKeySequence(f"Ctrl+{number}")
            QShortcut(keys, self, part.add.setFocus)
            part.add.setToolTip(tooltip(keys.toString(QKeySequence.SequenceFormat.NativeText)))
            part.edited.connect(self.edited)
        QShortcut(QKeySequence("F8"), self, self._go_to_next_gap)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._keep_in_sight)
        self.show_character(character)
        follow_in_tab_order(self.form.fields["body"], self)

    def _take_figure(self, character: Character, key: str) -> None:
        guessed = tuple(figure for figure in character.guessed if figure != key)
        self.edited.emit(replace(character, guessed=guessed), key)

    def _confirm_guesses(self) -> None:
        self.edited.emit(replace(self.form.value, guessed=()), "")

    def _figures_card(self) -> QFrame:
        form = self.form
        attributes = grid(
            *(form.number(name, _(title)) for name, title in ATTRIBUTE_TITLES.items()), columns=4
        )
        combat = grid(
            form.number("ballistic", _("Ballistic armor")),
            form.number("impact", _("Impact armor")),
            form.number("initiative_bonus", _("Initiative bonus")),
            form.number("passes", _("Passes")),
            columns=4,
        )
        return card(
            heading(_("Attributes and armor")), attributes, combat, self.figures, self.rare, form.errors
        )

    def _rare_fields(self) -> QLayout:
        form = self.form
        return grid(
            form.number("extra_physical_boxes", _("Extra Physical boxes")),
            form.number("extra_stun_boxes", _("Extra Stun boxes")),
            form.number("extra_overflow", _("Extra overflow boxes")),
            form.number("resist_bonus", _("Extra dice against damage")),
            self._wound_field("step", _("Boxes for each −1")),
            self._wound_field("ignored", _("Boxes that do not hurt")),
            form.number("hardened_armor", _("Hardened armor")),
            form.number("throw_range_bonus", _("Extra Strength for throwing range")),
            form.number("medkit", _("Medkit's rating")),
            form.number("essence_lost", _("Essence lost, in full points")),
            form.number("running_rate", _("Running, in metres a turn")),
            form.tick("ambidextrous", _("Ambidextrous")),
            columns=2,
        )

    def _wound_field(self, key: str, name: str) -> NumberField:
        return self.form.bind(
            key,
            NumberField(range_of(WoundRule, key), name),
            name,
            get=lambda character: getattr(character.wound_rule, key),
            changed=lambda character, new: replace(
                character, wound_rule=replace(character.wound_rule, **{key: new})
            ),
        )

    def show_character(self, character: Character) -> None:
        self.form.show_value(character)
        for part in self._cards:
            part.show_character(character)
        self.figures.setText(_derived_figures(character))
        self.not_counted.setText(" · ".join(character.not_counted))
        self._not_counted_card.setVisible(bool(character.not_counted))
        in_use = {
            _("extra boxes"): character.extra_physical_boxes or character.extra_stun_boxes,
            _("extra overflow"): character.extra_overflow,
            _("own wound rule"): character.wound_rule != WoundRule(),
            _("extra dice against damage"): character.resist_bonus,
            _("hardened armor"): character.hardened_armor,
        }
        self.rare.set_in_use([name for name, used in in_use.items() if used])
        self._show_gaps(gaps_of(character))

    def _show_gaps(self, gaps: list[Gap]) -> None:
        self._gaps = gaps
        self.form.mark_gaps(self.form.value.guessed)
        self.confirm.setVisible(bool(self.form.value.guessed))
        self.spells.form.mark_gaps(gap.field for gap in gaps if gap.item is None)
        for part in (self.weapons, self.spells, self.modifiers):
            for key, line in part.rows.items():
                line.mark_gaps([gap.field for gap in gaps if gap.item and gap.item.id == key])
        self.gap_banner.setVisible(bool(gaps))
        if gaps:
            self._describe(gaps[0])

    def _describe(self, gap: Gap) -> None:
        count = ngettext("⚠ {n} gap to fill.", "⚠ {n} gaps to fill.", len(self._gaps))
        self.gap_text.setText(sentences(count.format(n=len(self._gaps)), gap.sentence))

    def _field_of(self, gap: Gap, *, unfold: bool) -> QWidget | None:
        if gap.field == "guessed":
            return self.form.fields[self.form.value.guessed[0]]
        if gap.item is None:
            return self.spells.form.fields[gap.field]
        line = next(part for part in self._cards if gap.item in part.items).rows[gap.item.id]
        return line.reveal(gap.field) if unfold else line.form.fields.get(gap.field)

    def _go_to_next_gap(self) -> None:
        if not self._gaps:
            return
        focused = self.window().focusWidget()
        places = (n for n, gap in enumerate(self._gaps) if self._field_of(gap, unfold=False) is focused)
        gap = self._gaps[(next(places, -1) + 1) % len(self._gaps)]
        if field := self._field_of(gap, unfold=True):
            field.setFocus(Qt.FocusReason.TabFocusReason)
        self._describe(gap)

    def _keep_in_sight(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and self._scroller.isAncestorOf(new):
            # Once a row that was just added or unfolded has its place.
            QTimer.singleShot(30, new, lambda: self._scroller.ensureWidgetVisible(new))
