"""Each catalogue has every text of the program, with its placeholders, and is compiled."""

import gettext
import io
import re
from string import Formatter

import pytest

from qdr_desktop.assets import resource
from qdr_desktop.rules import book_names
from tools import catalogues

CODES = sorted({"de", "fr", *(path.stem for path in resource("languages").glob("*.po"))})


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return {(name, spec) for _words, name, spec, _conversion in Formatter().parse(text) if name is not None}


def faults(template, catalogue):
    for wanted in filter(lambda message: message.id, template):
        found = catalogue.get(wanted.id, wanted.context)
        if not found or found.fuzzy or not all(forms(found.string)):
            yield "missing", wanted.id
            continue
        # "One hit" may leave out its number, but no form may ask for more than the program gives.
        needed, given = placeholders(forms(wanted.id)[0]), placeholders(forms(wanted.id)[-1])
        *others, last = map(placeholders, forms(found.string))
        if last != given or not all(needed <= each <= given for each in others):
            yield "placeholders", wanted.id


@pytest.fixture(scope="module")
def template():
    return catalogues.template()


def catalogue_of(code):
    return catalogues.read(resource(f"languages/{code}.po"))


@pytest.mark.parametrize("code", CODES)
def test_no_text_is_missing_or_left_over_and_no_placeholder_has_changed(template, code):
    catalogue = catalogue_of(code)
    assert list(faults(template, catalogue)) == []
    assert len(catalogue) == len(template), "run: python packaging/bootstrap.py catalogues"


def test_the_check_sees_each_fault(template):
    catalogue = catalogue_of("de")
    catalogue.delete("&Quit")
    catalogue["&About"].string = ""
    catalogue["The details are in {path}."].string = "Mehr steht in {Pfad}."
    assert set(faults(template, catalogue)) == {
        ("missing", "&Quit"),
        ("missing", "&About"),
        ("placeholders", "The details are in {path}."),
    }


@pytest.mark.parametrize("code", CODES)
def test_the_compiled_file_says_what_the_catalogue_says(code):
    compiled = gettext.GNUTranslations(io.BytesIO(resource(f"languages/{code}.mo").read_bytes()))
    for message in filter(lambda message: message.id, catalogue_of(code)):
        prefix = f"{message.context}\x04" if message.context else ""
        if message.pluralizable:
            said = tuple(compiled.ngettext(prefix + message.id[0], "", n) for n in (1, 2))
        else:
            said = (compiled.gettext(prefix + message.id),)
        assert said == forms(message.string)[:2], "run: python packaging/bootstrap.py catalogues"


@pytest.mark.parametrize("code", CODES)
def test_a_translated_name_leads_back_to_one_name_in_the_books(code):
    names = [each.string.casefold() for each in catalogue_of(code) if each.context == book_names.CONTEXT]
    assert [name for name in names if names.count(name) > 1] == []


def test_no_sentence_of_one_language_stands_in_the_other():
    """A single word may be the same in both, such as "Magie"."""
    french = catalogue_of("fr")
    shared = [
        each.string
        for each in catalogue_of("de")
        if each.id and each.id != each.string == french.get(each.id, each.context).string
    ]
    assert [
        text for text in shared if len(re.findall(r"[^\W\d]{2,}", re.sub("{.*?}", "", str(text)))) > 1
    ] == []
