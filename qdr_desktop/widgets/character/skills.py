"""The skills on the character's page."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt

from qdr_desktop.i18n import _
from qdr_desktop.limits import range_of
from qdr_desktop.phrases import alphabetical, number
from qdr_desktop.rules.book_names import (
    english_name,
    in_shown_order,
    name_and_rating,
    name_key,
    translated_name,
)
from qdr_desktop.rules.sr4.characters.attributes import ATTRIBUTE_CODES
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.dice_pools import pool_of_skill
from qdr_desktop.rules.sr4.characters.skills import KNOWN_SKILLS, Skill, new_skill
from qdr_desktop.rules.sr4.pools.terms import pool_working
from qdr_desktop.widgets.character.add_line import AddLine, completions
from qdr_desktop.widgets.character.rows import ItemCard, Row
from qdr_desktop.widgets.common.parts import ShortLabel, heading, label, row, tooltip

_WIDTHS = (29, 8, 14, 8, 25, 8)


class SkillRow(Row[Skill]):
    def __init__(self, skill: Skill) -> None:
        super().__init__(skill)
        name, title = ShortLabel(), translated_name(skill.name)
        name.setText(title)
        name.setToolTip(tooltip(title))
        self.pool = label(role="strong")
        self.pool.setAlignment(Qt.AlignmentFlag.AlignCenter)
        form = self.form
        cells = (
            name,
            form.number("rating", _("Rating of {skill}").format(skill=title)),
            form.choice(
                "attribute",
                _("Attribute of {skill}").format(skill=title),
                {None: "–", **ATTRIBUTE_CODES},
            ),
            form.number("bonus", _("Bonus dice for {skill}").format(skill=title)),
            form.text("specialisation", _("Specialisation of {skill}").format(skill=title)),
            self.pool,
        )
        self.lay_out(cells, _WIDTHS, folds=False)

    def show_item(self, item: Skill, character: Character) -> None:
        super().show_item(item, character)
        pool = pool_of_skill(character, character.modifiers, item)
        self.pool.setText(number(max(0, pool.size)))
        self.pool.setToolTip(tooltip(pool_working(pool)))


class SkillCard(ItemCard[Skill]):
    part = "skills"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        # They come last. The set is fixed, so that no row moves while its rating is typed.
        self._unrated = {skill.name for skill in character.skills if not skill.rating}
        self.add = AddLine(_("Add a skill"), _("Add a skill: Pistols 4"), self._offers, self._add)
        captions = (_("Skill"), _("Rating"), _("Attribute"), _("Bonus"), _("Specialisation"), _("Dice"))
        top = row(heading(_("Skills")), (self.add, 1), spacing=12)
        self.lay_out(top, captions=captions, widths=_WIDTHS, buttons=1)

    def key_of(self, item: Skill) -> str:
        return name_key(item.name)

    @property
    def listed_items(self) -> Sequence[Skill]:
        return sorted(
            self.items,
            key=lambda skill: (skill.name in self._unrated, alphabetical(translated_name(skill.name))),
        )

    def new_row(self, item: Skill) -> SkillRow:
        return SkillRow(item)

    def _offers(self, typed: str) -> list[str]:
        name, rating = name_and_rating(typed)
        names = {skill.name for skill in KNOWN_SKILLS.values()} | {skill.name for skill in self.items}
        names |= {weapon.skill for weapon in self.character.weapons if weapon.skill}
        titles = map(translated_name, in_shown_order(names))
        return [f"{found} {rating}".strip() for found in completions(name, titles)]

    def _add(self, typed: str) -> None:
        """A skill that is there already gets the rating. Without a rating, the cursor goes to ask for it."""
        name, digits = name_and_rating(typed)
        name = english_name(name, (known.name for known in KNOWN_SKILLS.values()))
        rating = int(range_of(Skill, "rating").read(digits, _("Rating"))) if digits else None
        skill = next((one for one in self.items if self.key_of(one) == name_key(name)), new_skill(name, 1))
        self.put(skill if rating is None else replace(skill, rating=rating))
        if rating is None and (added := self.rows.get(name_key(name))):
            added.form.fields["rating"].setFocus(Qt.FocusReason.TabFocusReason)
