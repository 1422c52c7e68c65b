"""A save's XML, and the plain values in it."""

import re
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from msgspec import Struct

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import Range, range_of
from qdr_desktop.phrases import grouped, quoted

# A large real save has about 10,000. Its picture is one long text, and adds none.
MAX_MARKUP = 500_000
MAX_ITEMS = 1000
MAX_TEXT = 200
NO_GUID = "00000000-0000-0000-0000-000000000000"
_PIECE = 2**20
_ANY = Range(-1000, 1000, whole=False)
# .NET writes and reads these in notes, though XML 1.0 forbids them.
_FORBIDDEN = re.compile(
    r"&#(?:x0{0,3}(?:[0-8bcef]|1[0-9a-f]|fff[ef])|0{0,3}(?:[0-8]|1[124-9]|2[0-9]|3[01]));", re.I
)
_CUT_SHORT = {
    expat.errors.codes[message]
    for message in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)
}


def _refuse_document_type(*declaration: object) -> None:
    raise InputError(_("It declares XML entities or a document type, which are refused."))


def _feed(parser: expat.XMLParserType, data: bytes) -> None:
    """Piece by piece, because expat reads an unfinished tag again and again, which takes seconds."""
    for start in range(0, len(data), _PIECE):
        if start - parser.CurrentByteIndex > _PIECE:
            raise InputError(_("It passes the limit of 1 MB in one XML tag."))
        parser.Parse(data[start : start + _PIECE], False)
    parser.Parse(b"", True)


def parse(xml: str) -> Element:
    if sum(xml.count(mark) for mark in "<&=") > MAX_MARKUP:
        message = _("It passes the limit of {limit} XML tags, attributes and escapes in a Chummer save.")
        raise InputError(message.format(limit=grouped(MAX_MARKUP)))
    builder = TreeBuilder()
    # The text is decoded already, whatever its declaration claims.
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_document_type
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        _feed(parser, _FORBIDDEN.sub(" ", xml).encode(errors="replace"))
    except expat.ExpatError as error:
        if error.code in _CUT_SHORT:
            raise InputError(_("It is cut short.")) from None
        message = _("Its XML is broken at line {line}, column {column}.")
        raise InputError(message.format(line=error.lineno, column=error.offset + 1)) from None
    return builder.close()


def text(element: Element, tag: str) -> str:
    """Returns a tag's text on one line, and no longer than a name may be."""
    return " ".join((element.findtext(tag) or "").strip()[:MAX_TEXT].split())


def key(element: Element, tag: str) -> str:
    return text(element, tag).casefold()


def is_set(element: Element, tag: str) -> bool:
    return key(element, tag) == "true"


def is_on(element: Element, tag: str) -> bool:
    """Reads a switch that old saves lack, and that is then true."""
    return key(element, tag) != "false"


def number(element: Element, *tags: str) -> int:
    """Reads a number from the first of these tags that has a value; 0 if none has."""
    for tag in tags:
        if value := text(element, tag):
            owner = quoted(text(element, "name") or element.tag)
            return int(_ANY.read(value, _("<{tag}> of {name}").format(tag=tag, name=owner)))
    return 0


def items(element: Element, path: str) -> list[Element]:
    return limited(element.findall(path))


def limited(found: list[Element]) -> list[Element]:
    if len(found) > MAX_ITEMS:
        message = _("It passes the limit of {limit} <{tag}> elements.")
        raise InputError(message.format(limit=grouped(MAX_ITEMS), tag=found[0].tag))
    return found


def item_id(element: Element, taken: set[str]) -> str:
    """Returns an item's guid, which stays the same in the next save, and adds it to `taken`."""
    guid = key(element, "guid")[:60]
    if not guid or guid in taken:
        guid = f"{element.tag}-{len(taken)}"
    taken.add(guid)
    return guid


def within_limits(struct: type[Struct], **values: int) -> dict[str, Any]:
    return {name: int(range_of(struct, name).clamp(value)) for name, value in values.items()}
