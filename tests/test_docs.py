import re
import shlex

import pytest

from qdr_desktop.cli import main
from qdr_desktop.formula import catalogue
from qdr_desktop.formula.functions.registry import FUNCTIONS
from qdr_desktop.rules.sr2d6.codes import read_drain
from tests.support import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def text_of(page):
    return (DOCS / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


def rows_under(page, header):
    table = text_of(page).split(f"| {header} |")[1].split("\n\n")[0]
    return re.findall(r"^\| `(.+?)` \| (.+) \|$", table, re.MULTILINE)


EXAMPLES = [
    example.partition("\n")[::2]
    for page in PAGES
    for block in blocks(page, "console")
    for example in block.split("$ qdr ")[1:]
]


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_a_command_prints_what_the_manual_shows(command, shown, capsys):
    main(shlex.split(command))
    assert "".join(capsys.readouterr()) == shown


def test_the_formulas_roll(qdr):
    rows = rows_under("formulas.md", "Formula") + rows_under("reference/formulas.md", "Formula")
    assert len(rows) >= 10
    for formula, _ in rows:
        assert " = " in qdr("roll", "--var", "lvl=2", formula)


def test_the_drain_codes_read_as_shown():
    rows = rows_under("reference/sheet.md", "Drain code")
    assert (
        [read_drain(code, 5, "M", 0).code for code, _ in rows] == [meaning[:2] for _, meaning in rows] != []
    )


def test_the_example_export_imports(qdr, tmp_path):
    (example,) = blocks("reference/file-formats.md", "json")
    (tmp_path / "example").write_text(example, encoding="utf-8")
    qdr("import", tmp_path / "example")
    assert [preset["kind"] for preset in qdr("presets", "--json")] == ["sr4", "2d6", "shot", "formula"]


def test_the_example_function_joins_the_language(qdr):
    example = blocks("architecture.md", "python")[0]
    try:
        exec(example, {})
        assert qdr("roll", "--dice", "3", "squared(1d4)+1") == "[3²]+1 = 10"
        assert qdr("odds", "--json", "squared(1d2)")["odds"] == {"1": 0.5, "4": 0.5}
        assert "| Squared | `squared(roll)` | One throw of `roll`, times itself." in catalogue.manual()
    finally:
        FUNCTIONS.pop("squared", None)


def test_the_list_of_functions_is_current():
    assert text_of("functions.md") == catalogue.manual(), "run: python packaging/bootstrap.py pictures"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([\w./-]+)\)", text_of(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_contents_list_every_page():
    pages = {page.name for page in DOCS.glob("*.md")} - {"README.md"}
    assert set(re.findall(r"\((\w+\.md)\)", text_of("README.md"))) == pages


def test_a_page_of_the_manual_leads_to_each_reference_page():
    manual = "".join(map(text_of, DOCS.glob("*.md")))
    assert [
        page.name for page in DOCS.glob("reference/*.md") if f"(reference/{page.name}" not in manual
    ] == []
