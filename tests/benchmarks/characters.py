import time

from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.sr4.characters.skills import KNOWN_SKILLS
from qdr_desktop.rules.sr4.characters.templates import samurai
from tests.benchmarks.timing import FRAME, median_time, ms, open_window, scratch_folder, settle, show
from tests.support.chummer_saves import save, skill, weapon

SAVES = 100


def _write_saves(folder, count):
    """Each with 60 skills and 8 weapons, and ten to a name."""
    folder.mkdir()
    skills = [skill(known.name, 3 if n % 4 == 0 else 0, 6) for n, known in enumerate(KNOWN_SKILLS.values())]
    for n in range(count):
        weapons = [weapon(guid=f"{n}-{each}") for each in range(8)]
        text = save(name=f"Gang {n // 10}", skills=skills, weapons=weapons)
        (folder / f"{n}.chum").write_text(text, encoding="utf-16")
    return folder


def _import(window, folder):
    start = time.perf_counter()
    window.workspace.import_files([folder])
    while window.workspace.importer.batch:
        settle(window)
    settle(window)
    return time.perf_counter() - start


def _import_time(count):
    with scratch_folder() as folder, open_window(folder) as window:
        return _import(window, _write_saves(folder / "saves", count))


def _search_time(window):
    def search(number):
        window.presets.search.setText(("init", "gang 7 resist")[number % 2])
        settle(window)

    return median_time(search, 9)


def _edit_time(window):
    from qdr_desktop.widgets.character.dialog import CharacterDialog

    group = add_character(window.workspace.services, "Runner", samurai())
    window.workspace.switch_group(group.id)
    dialog = CharacterDialog(window, window.workspace, group.id)
    dialog.show()
    settle(window)

    def step(number):
        dialog.page.form.fields["agility"].step(-1 if number % 2 else 1)
        settle(window)

    return median_time(step, 9)


def measure():
    """Chummer saves by the hundred (10 is no slower than the work), and a keystroke against a frame"""
    _import_time(1)  # loads the reader
    turns = [(_import_time(SAVES), _import_time(SAVES // 10)) for _turn in range(3)]
    many, few = (min(times) for times in zip(*turns, strict=True))
    show("import 100 saves, against 10", many / few, ms(many, few))
    with scratch_folder() as folder, open_window(folder) as window:
        _import(window, _write_saves(folder / "saves", SAVES))
        took = _search_time(window)
        show("search the pools of 100 characters", took / FRAME, ms(took, FRAME))
        window.presets.search.clear()
        took = _edit_time(window)
        show("change an attribute on the character's page", took / FRAME, ms(took, FRAME))
