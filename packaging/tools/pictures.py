"""Remakes what the manual takes from the program: pictures of the real window, and the list of functions."""

import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qdr_desktop.app import QT_ARGUMENTS
from qdr_desktop.formula import catalogue
from qdr_desktop.formula.input import Pin
from qdr_desktop.models.session.workspace import Workspace
from qdr_desktop.models.tabs.character import add_character
from qdr_desktop.rules.fight.commands import ChooseActor
from qdr_desktop.rules.sr4.characters import templates
from qdr_desktop.rules.sr4.characters.catalogue import new_spell
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.condition import Condition
from qdr_desktop.rules.sr4.characters.matrix_gear import MatrixGear, Program
from qdr_desktop.rules.sr4.characters.skills import new_skill
from qdr_desktop.rules.sr4.characters.spirits import Spirit
from qdr_desktop.rules.sr4.companions.common_vehicles import new_vehicle
from qdr_desktop.rules.sr4.fight import volleys
from qdr_desktop.rules.sr4.fight.actions.companions.commands import SetControl
from qdr_desktop.rules.sr4.fight.commands import SetOption
from qdr_desktop.rules.sr4.pools.setup import Source
from qdr_desktop.rules.sr4.solo.player import ME
from qdr_desktop.storage.library.records import LOOSE
from qdr_desktop.widgets.character.dialog import CharacterDialog
from qdr_desktop.widgets.chat.setup_dialog import ChatDialog
from qdr_desktop.widgets.tabs import MODEL_MAKERS
from qdr_desktop.widgets.window import MainWindow
from shell import ROOT

_DOCS = ROOT / "docs"


def _load(window: MainWindow, name: str) -> Any:
    workspace = window.workspace
    preset = next(preset for preset in workspace.library.presets.values() if preset.name == name)
    workspace.load(preset)
    workspace.revealed.emit(preset.id)
    window.go_to(preset.kind)
    return window.view().model


def _roll(model: Any, faces: str) -> None:
    model.set_typed_dice(faces)
    model.roll()
    if model.error:
        raise model.error


def _photograph(window: MainWindow, name: str) -> None:
    window.workspace.services.worker.waitForDone()
    QTest.qWait(500)
    window.grab().save(str(_DOCS / "pictures" / f"{name}.png"))


def _photograph_damage(window: MainWindow) -> None:
    """The top of the window, with the banner that follows a recovery."""
    workspace = window.workspace
    workspace.store.database.set_setting("damage", ("", "library-kept.sqlite3"))
    workspace.damage_changed.emit()
    QTest.qWait(500)
    top = window.tabs.geometry()
    top.setHeight(window.tabs.tabBar().height() + 4)
    window.grab(top).save(str(_DOCS / "pictures" / "files.png"))
    workspace.answer_damage(restore=False)


def _photograph_twice(window: MainWindow, name: str, change: Callable[[], object]) -> None:
    """The window before and after the change, side by side."""
    picture = QPixmap(2 * window.width() + 10, window.height())
    picture.fill(Qt.GlobalColor.white)
    for left in (0, window.width() + 10):
        if left:
            change()
        window.workspace.services.worker.waitForDone()
        QTest.qWait(500)
        with QPainter(picture) as painter:
            painter.drawPixmap(left, 0, window.grab())
    picture.save(str(_DOCS / "pictures" / f"{name}.png"))


def _photograph_roller(window: MainWindow) -> None:
    """A plain pool, in a window that is too small for the docks."""
    usual_size = window.size()
    window.resize(880, 640)
    window.go_to("sr4")
    model = window.view().model
    model.choose_group(LOOSE)
    model.edit("", pool=12, threshold=0)
    _roll(model, "5 2 6 1 4 3 5 2 4 3 6 2")
    _photograph(window, "roller")
    window.resize(usual_size)


def _photograph_presets(window: MainWindow) -> None:
    """The search of the presets, beside a log that has a few rolls."""
    _roll(_load(window, "Perception"), "5 2 6 1 4 3 5")
    window.presets.search.setText("res")
    _photograph(window, "presets")
    window.presets.search.clear()


def _photograph_strip(window: MainWindow) -> None:
    """Two strips side by side: after a shot, and under attack."""
    usual_size = window.size()
    model = _load(window, "Pistols")
    window.resize(400, 700)
    model.load_source(Source("action", "weapon/pistol"), model.group_id)
    _roll(model, "5 2 6 1 4 3 5 2 4 3 6 2 4")
    _photograph_twice(window, "sr4-strip", partial(model.type_attack, "8P AP-1 3 hits"))
    model.type_attack("")
    window.resize(usual_size)


def _photograph_matrix(window: MainWindow) -> None:
    """Two strips side by side: a hacker halfway into a node, and inside it."""
    workspace, usual_size = window.workspace, window.size()
    ratings = {"Exploit": 5, "Stealth": 5, "Attack": 4, "Browse": 4}
    gear = MatrixGear(5, 4, 5, 4, tuple(Program(name, rating) for name, rating in ratings.items()))
    hacker = replace(templates.guard(), skills=(new_skill("Hacking", 5),), weapons=(), matrix=gear)
    group = add_character(workspace.services, "Lantern", hacker)
    workspace.library.change_contents(group.id, "", partial(replace, condition=Condition(sim="hot")))
    window.go_to("sr4")
    window.resize(400, 620)
    model = window.view().model
    model.load_source(Source("action", "matrix/hack"), group.id)
    model.solo.choose("", options=(("node/account", "security"),))
    node = " 2 5 1 4 3 6"
    _roll(model, "5 2 6 1 4 3 5 2 4 3 6 2" + node)
    _photograph_twice(window, "matrix", partial(_roll, model, "3 5 4 2 6 4 1 5 2 3 4 2" + node))
    window.resize(usual_size)


def _photograph_forecast(window: MainWindow) -> None:
    window.view().show_forecast()
    page, loop = window.view().forecast, QEventLoop()
    page.resize(480, 540)
    page.model.changed.connect(lambda: None if page.model.is_running else loop.quit())
    loop.exec()
    QTest.qWait(500)
    page.grab().save(str(_DOCS / "pictures" / "forecast.png"))
    page.reject()


def _photograph_companions(window: MainWindow) -> None:
    """Two strips each: a summoning and its spirit at work, and a drone that shoots and is shot at."""
    workspace, usual_size = window.workspace, window.size()
    window.go_to("sr4")
    window.resize(400, 780)
    model = window.view().model
    mage = Character(magic=5, logic=5, drain_attribute="logic", skills=(new_skill("Summoning", 4),))
    group = add_character(workspace.services, "Cinder", mage)
    bound = Condition(spirits=(Spirit("bound", "air", 4, services=3, bound=True),))
    workspace.library.change_contents(group.id, "", partial(replace, condition=bound))
    model.load_source(Source("action", "summon/"), group.id)
    model.solo.choose("", options=(("spirit_type", "fire"),))
    _roll(model, "5 2 6 1 4 6 5 2 4  3 5 2 4 1  5 6 2 3 4 2 1 3")

    def send_spirit() -> None:
        model.load_source(model.solo.usual_action_of(model.condition.spirits[-1].id), group.id)
        _roll(model, "5 2 6 1 4 3 5 2 4 3 6 2")

    _photograph_twice(window, "spirits", send_spirit)

    drones = (new_vehicle("Doberman"), new_vehicle("Fly-Spy"))
    skills, gear = (new_skill("Gunnery", 4),), MatrixGear(4, 4, 4, 4, (Program("Command", 4),))
    rigger = Character(skills=skills, matrix=gear, vehicles=drones, control_rig=True)
    group = add_character(workspace.services, "Spanner", rigger)
    model.load_source(Source("initiative"), group.id)
    model.load_source(model.solo.usual_action_of(drones[0].id), group.id)
    model.solo.send(SetControl(ME, "jumped"))
    _roll(model, "5 2 6 1 4 3 5 2 4 3 6")

    def shoot_back() -> None:
        model.type_attack("6P AP-1 4 hits")
        _roll(model, "5 2 6 1 4 3 2  5 2 6 1 4 3 5 2  5 2 3")

    _photograph_twice(window, "drones", shoot_back)
    model.type_attack("")
    window.resize(usual_size)


def _photograph_party(window: MainWindow) -> None:
    """The page for afterwards, with three hurt runners, of whom one has just had First Aid."""
    workspace, fight = window.workspace, window.view("fight")
    medic = replace(
        templates.guard(), logic=4, medkit=6, skills=(new_skill("First Aid", 4), new_skill("Medicine", 2))
    )
    healer = replace(
        medic,
        magic=5,
        medkit=0,
        drain_attribute="logic",
        skills=(new_skill("Spellcasting", 5),),
        spells=(new_spell("Heal"),),
    )
    party = {"Stitch": (medic, 0, 4), "Wisp": (healer, 3, 0), "Slab": (templates.guard(), 7, 2)}
    for name, (character, physical, stun) in party.items():
        group = add_character(workspace.services, name, character)
        condition = Condition(physical, stun, edge_spent=1)
        workspace.library.change_contents(group.id, "", partial(replace, condition=condition, in_party=True))
    fight.model.new_fight("sr4")
    fight.party.open("afterwards")
    page = fight.party.party_window
    page.model.set_up(("first_aid", "Slab"))
    page.card.lines[0].roll.hits.start_typing("5 2 6 1 4 5 3 6 2 5 4")
    page.card.roll()
    QTest.qWait(500)
    page.grab().save(str(_DOCS / "pictures" / "party.png"))
    page.close()


def _tour(window: MainWindow) -> None:
    model = _load(window, "Pistols")
    model.edit("", threshold=4)
    _roll(model, "5 2 6 1 4 3 5 2 4")
    _photograph(window, "sr4")

    window.go_to("2d6")
    model = window.view().model
    model.select(("weapons", 0))
    _roll(model, "5 4 3 5")
    _photograph(window, "sheet")

    model = _load(window, "Grenade at the docks")
    for faces in ("2 9 8 3", "6 6 2 6"):
        _roll(model, faces)
    model.odds.search_now()
    _photograph(window, "shot")
    model.revert()
    window.workspace.set_player_view(in_tab=True, in_window=False)
    for faces in ("5 5 3 3 2 2", "4 6 2 6"):
        _roll(model, faces)
    _photograph(window, "shot-player")
    window.workspace.set_player_view(in_tab=False, in_window=False)

    window.go_to("fight")
    _photograph_forecast(window)
    window.view().roll_initiative()
    fight = window.view().model
    ganger = next(each.id for each in fight.value.roster if each.squad)
    fight.send(ChooseActor(ganger))
    for option in (volleys.TOGETHER, volleys.TWICE):
        fight.send(SetOption(ganger, option.key, 1))
    fight.roll()
    _photograph(window, "fight")

    page = CharacterDialog(window, window.workspace, window.view("sr4").model.group_id)
    page.show()
    QTest.qWait(500)
    page.grab().save(str(_DOCS / "pictures" / "character.png"))
    page.close()

    set_up = ChatDialog(window, window.workspace.chat.setup)
    set_up.show()
    QTest.qWait(500)
    set_up.grab().save(str(_DOCS / "pictures" / "chat.png"))
    set_up.close()

    _photograph_damage(window)

    window.workspace.set_look(theme="dark")
    model = _load(window, "Ability scores")
    model.edit("", pins=(Pin("3d6"),), at_least=15, times=1)
    _roll(model, "6 2 5 4")
    _photograph(window, "formula")


def main() -> None:
    (_DOCS / "reference" / "functions.md").write_text(catalogue.manual(), encoding="utf-8")
    (_DOCS / "pictures").mkdir(exist_ok=True)
    QApplication(QT_ARGUMENTS)
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder), MODEL_MAKERS, random.Random(0))
        workspace.set_look(theme="light", animation=False)
        window = MainWindow(workspace)
        window.show()
        _tour(window)
        workspace.set_look(theme="light")
        _photograph_presets(window)
        _photograph_roller(window)
        _photograph_strip(window)
        _photograph_matrix(window)
        _photograph_companions(window)
        _photograph_party(window)
        window.close()
        workspace.close()


if __name__ == "__main__":
    main()
