"""The tradition and the spells on the character's page."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from qdr_desktop.i18n import N_, _, ngettext
from qdr_desktop.phrases import sentences
from qdr_desktop.rules.book_names import in_shown_order, translated_name
from qdr_desktop.rules.sr4.characters import editing
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_TITLES
from qdr_desktop.rules.sr4.characters.catalogue import SPELLS, new_spell
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.codes import shown_drain
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.dice_pools import casting_roll, modifiers_of, skill_pool
from qdr_desktop.rules.sr4.characters.modifiers import modified
from qdr_desktop.rules.sr4.characters.spells import CATEGORY_TITLES, TRADITIONS, Spell
from qdr_desktop.rules.sr4.pools.terms import Pool
from qdr_desktop.widgets.character.add_line import AddLine, completions
from qdr_desktop.widgets.character.binder import Binder, grid
from qdr_desktop.widgets.character.rows import ItemCard, Row, hide_in_place
from qdr_desktop.widgets.common.fields import Choice
from qdr_desktop.widgets.common.parts import box, column, heading, label, row

_WIDTHS = (27, 25, 34, 17)
_EFFECTS = {
    ("direct", "physical"): N_("Direct, Physical"),
    ("direct", "stun"): N_("Direct, Stun"),
    ("indirect", "physical"): N_("Indirect, Physical"),
    ("indirect", "stun"): N_("Indirect, Stun"),
}

_ELEMENTS = {
    None: N_("No element, or another"),
    "fire": N_("Fire damage"),
    "electricity": N_("Electricity damage"),
}


class SpellRow(Row[Spell]):
    def __init__(self, spell: Spell) -> None:
        super().__init__(spell)
        form = self.form
        cells = (
            form.text("name", _("Spell")),
            form.choice("category", _("Category"), CATEGORY_TITLES),
            form.choice(
                "effect",
                _("Damage"),
                _EFFECTS,
                get=lambda spell: (spell.delivery, spell.damage),
                changed=lambda spell, effect: replace(spell, delivery=effect[0], damage=effect[1]),
            ),
            form.text(
                "drain_code",
                _("Drain"),
                hint="?",
                tip=_("Such as (F/2)+1"),
                get=lambda spell: shown_drain(spell.drain_code),
            ),
        )
        self.lay_out(cells, _WIDTHS)

    def details(self) -> QLayout:
        form = self.form
        mana = form.tick(
            "mana", _("Mana spell"), tip=_("Willpower resists it; Body resists a physical spell")
        )
        element = form.choice("element", _("Element"), _ELEMENTS, get=lambda spell: spell.damage_element)
        ticks = (mana, form.tick("area", _("Area")), form.tick("sustained", _("Sustained")))
        return row(*ticks, (element, 1), spacing=14)

    def show_item(self, item: Spell, character: Character) -> None:
        super().show_item(item, character)
        hide_in_place(self.form.fields["effect"], hidden=item.category != "combat")


def _pools(character: Character) -> str:
    modifiers, drain = modifiers_of(character, Condition()), character.drain_pool
    casting_pool = skill_pool(character, modifiers, *casting_roll())
    if not casting_pool or not character.magic:
        return _("Casting needs Magic and the Spellcasting skill.")
    pool = casting_pool.size
    casting = ngettext("Casts with {n} die.", "Casts with {n} dice.", pool).format(n=pool)
    for category, title in CATEGORY_TITLES.items():
        own = skill_pool(character, modifiers, *casting_roll(category))
        if own and own.size != pool:
            better = ngettext("{category} spells: {n} die.", "{category} spells: {n} dice.", own.size)
            casting = sentences(casting, better.format(category=_(title), n=own.size))
    if drain is None:
        return casting
    drain = modified(Pool(drain), modifiers, "drain").size
    resisting = ngettext("Resists drain with {n} die.", "Resists drain with {n} dice.", drain)
    return sentences(casting, resisting.format(n=drain))


class SpellCard(ItemCard[Spell]):
    part = "spells"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        names = [translated_name(spell.name) for spell in SPELLS]
        hint = _("Add a spell: type its name, or ↓ for a list")
        self.add = AddLine(_("Add a spell"), hint, lambda typed: completions(typed, names), self._add)
        self.form = form = Binder(character, self.edited.emit)
        self._tradition = Choice()
        self._tradition.setPlaceholderText("?")
        fields = grid(
            form.bind("tradition", self._tradition, _("Tradition"), changed=editing.with_tradition),
            form.choice("drain_attribute", _("Drain: Willpower and"), ATTRIBUTE_TITLES),
            form.number("drain_bonus", _("Extra dice against drain")),
            form.number(
                "magician_magic",
                _("Magic for spells"),
                hint=_("all"),
                tip=_("A mystic adept casts with only a part of their Magic"),
            ),
            columns=2,
        )
        self.pools = label(role="strong", wrap=True)
        self._casting = box(column(fields, form.errors, self.pools))
        top = row(heading(_("Spells")), (self.add, 1), spacing=12)
        captions = (_("Spell"), _("Category"), _("Damage"), _("Drain"))
        self.lay_out(top, self._casting, captions=captions, widths=_WIDTHS)

    def key_of(self, item: Spell) -> str:
        return item.id

    def new_row(self, item: Spell) -> SpellRow:
        return SpellRow(item)

    def show_character(self, character: Character) -> None:
        super().show_character(character)
        names = dict.fromkeys(["Hermetic", "Shamanic", *in_shown_order(TRADITIONS), character.tradition])
        self._tradition.set_options([(name, translated_name(name)) for name in names if name])
        self.form.show_value(character)
        self.pools.setText(_pools(character))
        self._casting.setVisible(bool(character.magic or character.spells))

    def _add(self, name: str) -> None:
        spell = new_spell(name)
        self.put(spell)
        if not spell.drain_code and (added := self.rows.get(spell.id)):
            added.toggle_details()
            added.form.fields["effect"].setFocus(Qt.FocusReason.TabFocusReason)
