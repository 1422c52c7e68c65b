"""Vision and the modifiers on the character's page."""

from functools import partial

from msgspec.structs import replace

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.phrases import signed
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.gaps import Gap, filled
from qdr_desktop.rules.sr4.characters.modifier_words import (
    example,
    new_modifier,
    roll_titles,
    rolls_for,
    typed_parts,
)
from qdr_desktop.rules.sr4.characters.modifiers import NAMELESS, Modifier
from qdr_desktop.rules.sr4.characters.senses import SENSE_TITLES
from qdr_desktop.widgets.character.add_line import AddLine, completions
from qdr_desktop.widgets.character.binder import Binder
from qdr_desktop.widgets.character.rows import ItemCard, Row
from qdr_desktop.widgets.common.fields import Choice, NumberField, Tick
from qdr_desktop.widgets.common.parts import box, column, heading, row
from qdr_desktop.widgets.common.stacking import Flow

_WIDTHS = (7, 44, 10, 39)
_USUAL_DICE = 1


def _has_sense(sense: str, character: Character) -> bool:
    return bool(getattr(character.senses, sense))


def _with_sense(sense: str, character: Character, has: bool) -> Character:
    return replace(character, senses=replace(character.senses, **{sense: has}))


class ModifierRow(Row[Modifier]):
    def __init__(self, modifier: Modifier) -> None:
        super().__init__(modifier)
        self._roll = Choice()
        self._roll.setPlaceholderText("?")
        form = self.form
        cells = (
            form.bind("on", Tick(""), _("Counts"), tip=_("Without the tick, it adds nothing")),
            form.text("name", _("Modifier"), hint=_(NAMELESS)),
            form.bind("dice", NumberField(range_of(Modifier, "dice"), _("Dice"), letters=2), _("Dice")),
            form.bind("meets", self._roll, _("On this roll")),
        )
        self.lay_out(cells, _WIDTHS, folds=False)

    def show_item(self, item: Modifier, character: Character) -> None:
        self._roll.set_options(list(rolls_for(character, item).items()))
        super().show_item(item, character)


class ModifierCard(ItemCard[Modifier]):
    part = "modifiers"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        hint = _("Add one: {example}").format(example=example())
        self.add = AddLine(_("Add a modifier"), hint, self._offers, self._add)
        self.form = Binder(character, self.edited.emit)
        senses = [
            self.form.tick(
                sense,
                _(title),
                tip=_("In a fight, the best vision for the light counts. Flare compensation cancels glare."),
                get=partial(_has_sense, sense),
                changed=partial(_with_sense, sense),
            )
            for sense, title in SENSE_TITLES.items()
        ]
        top = row(heading(_("Modifiers")), (self.add, 1), spacing=12)
        captions = ("", _("Modifier"), _("Dice"), _("On this roll"))
        vision = column(heading(_("Vision")), box(Flow(*senses, spacing=12)), spacing=4)
        vision.addSpacing(6)
        self.lay_out(vision, top, captions=captions, widths=_WIDTHS, buttons=1)

    def key_of(self, item: Modifier) -> str:
        return item.id or f"{item.name}/{item.meets}"

    def new_row(self, item: Modifier) -> ModifierRow:
        return ModifierRow(item)

    def show_character(self, character: Character) -> None:
        super().show_character(character)
        self.form.show_value(character)

    def put(self, item: Modifier, gesture: str = "") -> None:
        before = next((each for each in self.items if self.key_of(each) == self.key_of(item)), item)
        if before.is_unsettled and not item.is_unsettled:
            self.edited.emit(filled(self.character, Gap("meets", before), item.meets), gesture)
        else:
            super().put(item, gesture)

    def _offers(self, typed: str) -> list[str]:
        name, dice, roll = typed_parts(typed)
        start = f"{name}: " if name else ""
        titles = completions(roll, dict.fromkeys(roll_titles(self.character).values()))
        return [f"{start}{dice or signed(_USUAL_DICE)} {title}" for title in titles]

    def _add(self, typed: str) -> None:
        self.put(new_modifier(typed, self.character))
