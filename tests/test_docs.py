import re
import shlex

import pytest

from qdr_desktop.cli import main, parser
from qdr_desktop.formula import catalogue
from qdr_desktop.formula.functions.registry import FUNCTIONS
from qdr_desktop.rules.sr2d6.codes import read_drain
from qdr_desktop.widgets.help import anchor_of
from tests.support.common import ROOT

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
    assert text_of("reference/functions.md") == catalogue.manual(), (
        "run: python packaging/bootstrap.py pictures"
    )


def anchors_of(page):
    return {anchor_of(heading) for heading in re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), (file, anchor)


def test_the_contents_list_every_page():
    pages = {page.relative_to(DOCS).as_posix() for page in DOCS.rglob("*.md")} - {"README.md"}
    assert set(re.findall(r"\(([\w/-]+\.md)\)", text_of("README.md"))) == pages


def test_the_page_of_each_job_is_short_and_has_a_picture():
    jobs = re.findall(r"\((\w+\.md)\)", text_of("README.md").split("## For everybody")[0])
    assert len(jobs) >= 10
    for page in [*jobs, "presets.md", "files.md"]:
        assert "](pictures/" in text_of(page), page
        assert len(re.findall(r"\S*\w\S*", text_of(page))) <= 700, page


@pytest.mark.parametrize("page", ["architecture.md", "reference/fight-engine.md"])
def test_the_paths_named_for_developers_exist(page):
    prose = re.sub(r"```.*?```", "", text_of(page), flags=re.DOTALL)
    paths = set(re.findall(r"`([\w/]+(?:\.py|/))`", prose)) - {"storage/database/migrations/format_N.py"}
    real = [
        path.as_posix() + "/" * path.is_dir()
        for folder in ("qdr_desktop", "tests", "docs")
        for path in (ROOT / folder, *(ROOT / folder).rglob("*"))
    ]
    assert len(paths) > 10
    assert [path for path in paths if not any(each.endswith(f"/{path}") for each in real)] == []


def flags_of(command):
    for action in command._actions:
        yield from action.option_strings
        if isinstance(action.choices, dict) and not action.option_strings:
            for subcommand in action.choices.values():
                yield from flags_of(subcommand)


def test_the_reference_names_every_flag_of_the_command():
    named = set(re.findall(r"--[\w-]+", text_of("reference/command.md")))
    assert set(flags_of(parser())) - named == {"-h", "--help", "--version"}
