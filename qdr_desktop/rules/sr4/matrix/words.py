"""What a character's page says about their persona."""

from qdr_desktop.i18n import _
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.matrix_gear import DEVICE_TITLES
from qdr_desktop.rules.sr4.matrix.persona import Persona


def persona_words(character: Character) -> list[str]:
    """Returns the figures that follow from the character, a sentence at a time."""
    persona = Persona(character, Condition())
    cold, hot = (Persona(character, Condition(sim=sim)).initiative for sim in ("cold", "hot"))
    if persona.is_living:
        figures = ", ".join(f"{_(title)} {persona.figure(key)}" for key, title in DEVICE_TITLES.items())
        return [
            _("Living persona: {figures}.").format(figures=figures),
            _("Initiative in VR: {n}.").format(n=hot),
        ]
    if not persona.figure("response"):
        return [_("Type the commlink's figures, or add it by its name.")]
    return [_("Initiative: {cold} in cold sim, {hot} in hot sim.").format(cold=cold, hot=hot)]


def cap_warning(character: Character) -> str:
    """Response caps System, and System each program. Saves often break that, so it changes no pool."""
    gear = character.matrix
    if character.resonance or not (gear.response and gear.system):
        return ""
    most = min(gear.response, gear.system)
    if gear.system == most and all(program.rating <= most for program in gear.programs):
        return ""
    text = _("By the book, System and programs run at no more than {most} here. They are counted in full.")
    return text.format(most=most)
