"""What is done in the Matrix, each with its skill and its program. It loads none of the fight's rules."""

from typing import NamedTuple

from qdr_desktop.i18n import N_, _
from qdr_desktop.rules.book_names import translated_name
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.matrix.persona import HOT_SIM_DICE, Persona, uses_matrix

SORT = "matrix"  # of every such entry in the list of actions


class Task(NamedTuple):
    """`against` names the dice that may oppose it, and `rule` is its threshold's key in the rulebook."""

    title: str
    skill: str
    program: str
    against: str = ""
    extended: bool = False
    threshold: int = 0
    rule: str = ""
    actions: int = 2


WAYS_IN = {
    "hack": Task(N_("Hack on the fly"), "Hacking", "Exploit"),
    "probe": Task(N_("Probe a node"), "Hacking", "Exploit"),
}
TESTS = {
    "notice": Task(
        N_("Notice in the Matrix"), "Computer", "Analyze", N_("Hider's Hacking + Stealth"), actions=1
    ),
    "search": Task(N_("Search the Matrix"), "Data Search", "Browse", extended=True, threshold=6),
    "edit": Task(N_("Change a file"), "Computer", "Edit"),
    "tamper": Task(N_("Change a file without the right"), "Hacking", "Edit"),
    "trace": Task(N_("Trace"), "Computer", "Track", extended=True, threshold=10),
    "redirect": Task(N_("Mislead a trace"), "Hacking", "Spoof", N_("Tracer's Computer + Track")),
    "forge": Task(N_("Forge an order"), "Hacking", "Spoof", N_("Pilot + Firewall")),
    "listen": Task(N_("Listen in"), "Hacking", "Sniffer"),
    "radio": Task(N_("Listen in by radio"), "Electronic Warfare", "Sniffer", rule="matrix/radio"),
    "scan": Task(N_("Find a hidden node"), "Electronic Warfare", "Scan", rule="matrix/hidden_node"),
    "decrypt": Task(N_("Decrypt"), "Electronic Warfare", "Decrypt", extended=True),
    "defuse": Task(N_("Disarm a data bomb"), "Hacking", "Defuse"),
    "mend": Task(N_("Mend the icon"), "Computer", "Medic"),
}
ATTACKS = {
    "attack": Task(N_("Attack an icon"), "Cybercombat", "Attack"),
    "black_hammer": Task(N_("Attack to kill"), "Cybercombat", "Black Hammer"),
    "blackout": Task(N_("Attack to stun"), "Cybercombat", "Blackout"),
}
TASKS = WAYS_IN | TESTS | ATTACKS
# These are no pool of a skill and a program.
OTHER_TITLES = {
    "defend": N_("Defend in cybercombat"),
    "jack_out": N_("Jack out, with dumpshock"),
    "thread": N_("Thread a complex form"),
}


def title_of(name: str) -> str:
    """A task is named with its skill and its program, so that a search finds it by each."""
    if name in OTHER_TITLES:
        return _(OTHER_TITLES[name])
    task = TASKS[name]
    return f"{_(task.title)} ({translated_name(task.skill)} + {translated_name(task.program)})"


def is_open_to(character: Character, name: str) -> bool:
    """A task is open without its program, whose rating is then asked for. Black programs must be owned."""
    if not uses_matrix(character):
        return False
    if name in ("black_hammer", "blackout"):
        return character.matrix.rating(TASKS[name].program) > 0
    if name == "thread":
        return character.resonance > 0
    return not (name == "mend" and character.resonance)


def names_for(character: Character) -> list[str]:
    return [name for name in (*TASKS, *OTHER_TITLES) if is_open_to(character, name)]


def skill_caution(character: Character, skill: str) -> str:
    """Returns what to say beside a plain test of that skill, which has its attribute in it."""
    if uses_matrix(character) and any(task.skill == skill for task in TASKS.values()):
        return _("In the Matrix, the pool is the skill and a program. Pick the task under Matrix.")
    return ""


def skill_dice(character: Character, name: str) -> int | None:
    """Returns the skill without its attribute, or None if the character cannot use it."""
    skill = character.skill(name)
    return skill.dice if skill else None


def plain_pool(persona: Persona, name: str) -> int | None:
    """Returns the dice before wounds and modifiers, or None without the skill or the program."""
    character = persona.character
    if name == "thread":
        software = skill_dice(character, "Software")
        return None if software is None else character.resonance + software
    if name not in TASKS:
        return None
    skill, program = skill_dice(character, TASKS[name].skill), persona.program(TASKS[name].program)
    if skill is None or not program:
        return None
    return skill + program + (HOT_SIM_DICE if persona.is_hot else 0)
