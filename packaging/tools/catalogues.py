"""Brings each catalogue in resources/languages up to date with the source, and compiles it."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from qdr_desktop import APP_NAME
from qdr_desktop.assets import resource
from qdr_desktop.rules import book_names
from qdr_desktop.rules.sr2d6 import skills as sr3_skills
from qdr_desktop.rules.sr2d6 import spells as sr3_spells
from qdr_desktop.rules.sr4.characters import catalogue as sr4
from qdr_desktop.rules.sr4.characters.matrix_gear import PROGRAMS
from qdr_desktop.rules.sr4.characters.skills import KNOWN_SKILLS
from qdr_desktop.rules.sr4.characters.spells import TRADITIONS
from qdr_desktop.rules.sr4.companions import spirit_figures
from qdr_desktop.storage.library.examples import example_texts
from shell import ROOT

_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def _book_names() -> list[str]:
    items = [known.name for known in KNOWN_SKILLS.values()]
    items += [weapon.name for weapon in sr4.WEAPONS] + [spell.name for spell in sr4.SPELLS]
    items += spirit_figures.book_names()
    return [*items, *TRADITIONS, *PROGRAMS, *sr3_skills.SKILLS, *sr3_spells.SPELLS]


def template() -> Catalog:
    """Every text of the program, with no translation."""
    texts = Catalog(project=APP_NAME)
    for file, _line, text, notes, context in extract_from_dir(
        ROOT / "qdr_desktop", keywords=_KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    ):
        texts.add(text, locations=[(Path(file).as_posix(), 0)], auto_comments=notes, context=context)
    for text in example_texts():
        texts.add(text, locations=[("examples.qdrpresets", 0)])
    for name in _book_names():
        texts.add(name, locations=[("rules/book_names.py", 0)], context=book_names.CONTEXT)
    for message in texts:
        message.flags.discard("python-format")  # a % is only ever a per cent sign here
    return texts


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def main() -> None:
    texts = template()
    for path in sorted(resource("languages").glob("*.po")):
        catalogue = read(path)
        catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
        path.with_suffix(".mo").write_bytes(compiled(read(path)))
        missing = sum(
            not (m.string if isinstance(m.string, str) else all(m.string or [""])) for m in catalogue
        )
        print(f"{path.name}: {len(catalogue)} texts, {missing} still to translate")


if __name__ == "__main__":
    main()
