"""All that the language offers, to browse and search: its notation and its functions."""

from typing import NamedTuple

from qdr_desktop.formula.functions.base import Described
from qdr_desktop.formula.functions.registry import FUNCTIONS
from qdr_desktop.i18n import N_, _


class Entry(NamedTuple):
    """One entry of the help on formulas.

    `name` is a function's, and empty for notation. `is_operand` says that it can be part of a sum.
    """

    title: str
    signature: str
    example: str
    game: str
    help: str
    keywords: str
    name: str = ""
    is_operand: bool = True

    @property
    def plain_help(self) -> str:
        """The help text, without the manual's Markdown."""
        return self.help.replace("`", "")


# fmt: off
_NOTATION = (
    Entry(N_("Advantage"), "adv", "1d20+5 adv", "D&D",
          N_("As the last word: rolls the first d20 twice, and keeps the higher."),
          N_("best of two boon 5e fortune"), is_operand=False),
    Entry(N_("Disadvantage"), "dis", "1d20+5 dis", "D&D",
          N_("As the last word: rolls the first d20 twice, and keeps the lower."),
          N_("worst of two bane 5e misfortune"), is_operand=False),
    Entry(N_("Critical damage"), "crit", "2d6+4 crit", "D&D",
          N_("As the last word: rolls twice the dice, and adds the numbers once."),
          N_("double natural 20 5e"), is_operand=False),
    Entry(N_("Keep the highest"), "khN", "4d6kh3", "D&D",
          N_("Sums the highest N dice. `k` is the same."), N_("best ability scores stats advantage")),
    Entry(N_("Keep the lowest"), "klN", "2d20kl1", "D&D",
          N_("Sums the lowest N dice."), N_("worst disadvantage")),
    Entry(N_("Drop dice"), "dlN dhN", "5d10dh1dl1", "",
          N_("Leaves out the lowest N, the highest N, or both. `pl` and `ph` are the same."),
          N_("discard middle median remove")),
    Entry(N_("Hit or miss"), "a >= b", "1d20+5 >= 15", "D&D",
          N_("Compares totals, and gives 1 or 0. Also `<=`, `>`, `<`, `=` and `<>`."),
          N_("check save DC AC target difficulty under compare versus"), is_operand=False),
    Entry(N_("Count successes"), ">=N csP", "6d6>=5", "Shadowrun, World of Darkness",
          N_("With no space, counts the dice that reach N. Also `<=` and `=`, or `cs` before any of them."),
          N_("hits pool target number Year Zero"), is_operand=False),
    Entry(N_("Failures cancel successes"), "fP", "5d10>=6f1", "World of Darkness",
          N_("After a count, takes 1 away for each die that meets P. `df` is the same."),
          N_("ones botch subtract deduct"), is_operand=False),
    Entry(N_("Explode"), "!P xP eP", "3d6!", "Savage Worlds",
          N_("The highest face, or any that meets P, brings another die, which can explode too."),
          N_("exploding ace open-ended rule of six again")),
    Entry(N_("Explode once"), "xoP", "1d10xo", "Cyberpunk RED",
          N_("As `x`, but the new die cannot explode."), N_("exploding critical")),
    Entry(N_("Explode into one die"), "!!P", "5d10!!kh2", "Legend of the Five Rings",
          N_("Adds the extra throws to the die that brought them."),
          N_("exploding compounding L5R roll and keep Shadowrun 3")),
    Entry(N_("Penetrating dice"), "!pP !!pP", "2d6!p", "HackMaster",
          N_("Explodes, and each extra throw is worth 1 less."), N_("exploding penetrate")),
    Entry(N_("Reroll once"), "roP", "2d6ro<=2", "D&D",
          N_("Throws a die again if it meets P, or shows its lowest face. The new face stands."),
          N_("great weapon fighting halfling luck")),
    Entry(N_("Reroll until it sticks"), "rrP", "4d6rr1", "",
          N_("Throws a die again for as long as it meets P, or shows its lowest face."),
          N_("ones recursive brutal")),
    Entry(N_("A least or a most for each die"), "minN maxN", "8d6min2", "D&D",
          N_("A lower face counts as N, or with `max` a higher one. `mi` and `ma` are the same."),
          N_("minimum maximum clamp cap elemental adept reliable talent")),
    Entry(N_("The best of different dice"), "{a,b}", "{1d8!,1d6!}kh1", "Savage Worlds",
          N_("Sums its parts. A keep, a drop or a count treats each part as one die."),
          N_("group wild die trait Cortex")),
    Entry(N_("Several times"), "Nx", "6x 4d6kh3", "D&D",
          N_("At the start: rolls the rest N times."),
          N_("repeat ability scores stats array"), is_operand=False),
    Entry(N_("Several rolls at once"), "a; b", "1d20+5; 1d8+3", "",
          N_("Rolls each, and shows them side by side."),
          N_("attack and damage multiple separate"), is_operand=False),
    Entry(N_("Labels"), "[text]", "1d8[cold]+2d6[fire]", "",
          N_("Names a part, which gets its own subtotal."), N_("damage type flavour tag")),
    Entry(N_("A comment"), "# text", "2d6+3 # Longsword", "",
          N_("The rest of the line is shown, and never rolled."), N_("note remark name"), is_operand=False),
    Entry(N_("Ask at each roll"), "?{…}", "1d20+?{Bonus|0}", "Roll20",
          N_("Asks for a value, or offers a list: `?{Range|Short,0|Long,-3}`. The odds take the first."),
          N_("macro query prompt question"), is_operand=False),
    Entry(N_("Percentile die"), "d%", "1d%", "Call of Cthulhu", N_("From 1 to 100."), N_("d100 hundred")),
    Entry(N_("Fudge dice"), "dF", "4dF", "Fate", N_("Each shows −1, 0 or +1."), N_("plus minus blank")),
    Entry(N_("A die with your own faces"), "d{…}", "2d{0,1,1,3..5}", "",
          N_("Each listed face is as likely as the others."), N_("custom special averaging")),
)
# fmt: on


def _translated(entry: Entry) -> Entry:
    game = entry.game or _("Any game")
    return entry._replace(game=game, title=_(entry.title), help=_(entry.help), keywords=_(entry.keywords))


def entry_of(name: str, function: type[Described]) -> Entry:
    f = function
    return _translated(Entry(f.title, f.signature, f.example, f.game, f.help, f.keywords, name))


def entries() -> list[Entry]:
    functions = (entry_of(name, function) for name, function in sorted(FUNCTIONS.items()))
    return [*map(_translated, _NOTATION), *functions]


def search(text: str) -> list[Entry]:
    """Returns the entries that hold all the words. A name or title that starts so comes first."""
    words, start = text.casefold().split(), text.casefold().strip()
    found = []
    for entry in entries():
        about = " ".join(part for part in entry if isinstance(part, str)).casefold()
        if all(word in about for word in words):
            found.append(entry)
    return sorted(
        found,
        key=lambda e: (
            not start or e.name != start,
            not any(t.casefold().startswith(start) for t in (e.title, e.name)),
        ),
    )


def _table(listed: list[Entry]) -> str:
    cells = ((e.title, f"`{e.signature}`", e.help, f"`{e.example}`", e.game) for e in listed)
    rows = ("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in cells)
    return "| What | Written | Value | Example | Game |\n|---|---|---|---|---|\n" + "".join(rows)


def manual() -> str:
    """The text of docs/reference/functions.md."""
    return (
        "# Notation and functions\n\nSee [Formulas](../formulas.md) for how they fit together.\n\n"
        "## Notation\n\nN is a whole number. P is a point: `6`, `=6`, `>=5`, `<=2` or `<>1`.\n\n"
        f"{_table([entry for entry in entries() if not entry.name])}\n## Functions\n\n"
        "Arguments in square brackets may be left out. `roll` and `next` are formulas, thrown afresh for "
        f"each die.\n\n{_table([entry for entry in entries() if entry.name])}"
    )
