"""Whether a sustaining focus holds a spell, so that it costs its caster no dice."""

from qdr_desktop.i18n import N_
from qdr_desktop.rules.sr4.characters.spells import Spell
from qdr_desktop.rules.sr4.fight.actions import magic
from qdr_desktop.rules.sr4.fight.actions.options import Switch
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant

_NOT_ON_THE_SHEET = "other"


def _free_focus(caster: Combatant, spell: Spell) -> str:
    """Names the weakest of the caster's foci that is free and can hold the spell, if there is one."""
    taken, force = {status.focus for status in caster.statuses}, magic.force_of(caster)
    fitting = [
        (focus.force, str(place))
        for place, focus in enumerate(caster.character.sustaining_foci)
        if focus.category == spell.category and focus.force >= force and str(place) not in taken
    ]
    return min(fitting)[1] if fitting else ""


def focus_option(caster: Combatant, spell: Spell) -> Switch:
    """Returns the option to sustain with a focus. It starts on if the sheet has a free one."""
    has_one = bool(_free_focus(caster, spell))
    return Switch(
        f"focus/{int(has_one)}/{spell.id[:60]}",
        N_("A sustaining focus holds it"),
        usual=has_one,
        tip=N_("It then costs no dice. The focus needs the spell's category, and at least its Force."),
    )


def chosen_focus(caster: Combatant, spell: Spell) -> str:
    """Returns what goes into `Status.focus`."""
    if not spell.sustained or not focus_option(caster, spell).of(caster):
        return ""
    return _free_focus(caster, spell) or _NOT_ON_THE_SHEET
