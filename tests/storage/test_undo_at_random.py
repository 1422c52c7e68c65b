"""After random edits, undoing them all leads back to the start, and redoing them all to the end."""

import os
import random
from contextlib import suppress
from itertools import count

import pytest
from msgspec.structs import replace

from qdr_desktop.errors import QdrError
from qdr_desktop.formula.bag import Variable
from qdr_desktop.models.session.preset_actions import PresetActions
from qdr_desktop.models.tabs.character import CharacterModel, add_character
from qdr_desktop.rules.sr2d6 import sheet
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.storage.library.library import value_of

STEPS = 40
SKILLS = ("Pistols", "Dodge", "Hacking")
KINDS = ("sr4", "formula", "2d6", "shot")


def stored(window):
    """Every row of the library, with its id and its place."""
    window.store.flush()
    library = window.library.stored
    return [(replace(row, data=""), value_of(row)) for row in (*library.groups(), *library.presets())]


def in_tabs(window):
    return [(tab.value, tab.preset and tab.preset.id, tab.group_id) for tab in map(window.tab, KINDS)]


class Editor:
    """Works mostly on one character and its presets, so that the steps depend on each other."""

    def __init__(self, window, group_id, generator):
        self.window, self.group_id, self.random = window, group_id, generator
        self.actions, self.numbers = PresetActions(window), count()
        window.store.database.rows("PRAGMA synchronous = OFF")
        window.services.awake = False
        in_tabs(window)
        window.history.clear()

    def name(self):
        return f"Name{self.random.randrange(1000)}x{next(self.numbers)}"

    def with_preset(self, action):
        if presets := [one for one in self.window.library.presets.values() if one.group_id == self.group_id]:
            action(self.random.choice(presets))

    def change_skill(self):
        """Adds it, removes it, or gives it another rating, which may be 0."""
        model, name = CharacterModel(self.window.services, self.group_id), self.random.choice(SKILLS)
        for _keystroke in range(self.random.randint(1, 2)):
            skills = tuple(skill for skill in model.character.skills if skill.name != name)
            if self.random.random() < 0.6:
                skills += (Skill(name, self.random.randrange(3), "agility"),)
            model.change(replace(model.character, skills=skills), name)

    def rename(self):
        self.with_preset(lambda preset: self.actions.rename(preset, self.name()))

    def delete(self):
        self.with_preset(self.actions.delete)

    def duplicate(self):
        self.with_preset(self.actions.duplicate)

    def shift(self):
        self.with_preset(lambda preset: self.actions.shift(preset, self.random.choice((-1, 1))))

    def favourite(self):
        self.with_preset(lambda preset: self.actions.set_favourite(preset, self.random.choice((None, 1, 2))))

    def wound(self):
        def wounded(contents):
            return replace(contents, condition=contents.condition.damaged(contents.roller, 1, stun=True))

        self.window.library.change_contents(self.group_id, "Wound", wounded)

    def load(self):
        self.with_preset(self.window.load)

    def save(self):
        tab = self.window.tab(self.random.choice(KINDS))
        tab.save("Wren", tab.preset.name if tab.preset and self.random.random() < 0.6 else self.name())

    def type_pool(self):
        self.window.tab("sr4").set("pool", self.random.randint(1, 20), merge=True)

    def add_variable(self):
        tab = self.window.tab("formula")
        tab.put_variable(len(tab.bag.variables), Variable(self.name()))

    def add_sheet_skill(self):
        tab = self.window.tab("2d6")
        tab.set("skills", (*tab.value.skills, sheet.Skill(self.name())))

    def new_sheet(self):
        self.window.tab("2d6").new_sheet()

    def aim(self):
        self.window.tab("shot").aim_at(self.random.randint(10, 99), 0)

    def wait(self):
        self.window.store.flush()

    def undo_and_redo(self):
        if self.window.history.canUndo():
            self.window.history.undo()
            self.window.history.redo()

    def step(self):
        actions = [self.change_skill] * 5 + [self.rename, self.delete, self.duplicate, self.shift]
        actions += [self.favourite, self.wound, self.wait, self.wait, self.undo_and_redo]
        actions += [self.load, self.load, self.save, self.save, self.type_pool, self.add_variable]
        actions += [self.add_sheet_skill, self.new_sheet, self.aim]
        action = self.random.choice(actions)
        with suppress(QdrError):
            action()
        return action.__name__


def wren(window):
    skills = tuple(Skill(name, 3, "agility") for name in SKILLS[:2])
    return add_character(window.services, "Wren", Character(skills=skills)).id


def refusals(*windows):
    return [text for window in windows for text in window.messages if "cannot" in text or "Not saved" in text]


SEEDS = range(int(os.environ.get("QDR_SEEDS", "8")))


@pytest.mark.parametrize("seed", SEEDS)
def test_one_window_goes_back_to_the_start_and_on_to_the_end(workspace, seed):
    editor, history = Editor(workspace, wren(workspace), random.Random(seed)), workspace.history
    start = stored(workspace), in_tabs(workspace)
    story = " ".join(editor.step() for _step in range(STEPS))
    end = stored(workspace), in_tabs(workspace)
    assert end != start
    for _round in range(2):
        for can_move, move, goal in (
            (history.canUndo, history.undo, start),
            (history.canRedo, history.redo, end),
        ):
            while can_move():
                move()
            assert refusals(workspace) == [], story
            assert (stored(workspace), in_tabs(workspace)) == goal, story


@pytest.mark.parametrize("seed", SEEDS)
def test_two_windows_that_undo_in_turn_do_too(workspace, open_workspace, seed):
    generator, group_id = random.Random(seed), wren(workspace)
    editors = [Editor(window, group_id, generator) for window in (workspace, open_workspace())]
    windows, start, turns = [editor.window for editor in editors], stored(workspace), []

    def go_to(window):
        for each in windows:
            each.store.flush()
        window.store.poll()
        window.history.end_gesture()
        return window.history

    for _step in range(STEPS):
        editor = generator.choice(editors)
        before = go_to(editor.window).index()
        if generator.random() < 0.5:
            editor.change_skill()
        else:
            generator.choice([editor.rename, editor.delete, editor.shift, editor.favourite, editor.wound])()
        turns += [editor.window] * (editor.window.history.index() - before)
    go_to(workspace)
    end = stored(workspace)
    for window in reversed(turns):
        go_to(window).undo()
    go_to(workspace)
    assert (refusals(*windows), stored(workspace)) == ([], start)
    for window in turns:
        go_to(window).redo()
    go_to(workspace)
    assert (refusals(*windows), stored(workspace)) == ([], end)


def without_skills(workspace, group_id):
    model = CharacterModel(workspace.services, group_id)
    model.change(replace(model.character, skills=()))
    return [row.name for row, _value in stored(workspace) if getattr(row, "group_id", None) == group_id]


def test_a_preset_with_a_name_of_the_users_outlasts_its_skill(workspace):
    group_id = wren(workspace)
    PresetActions(workspace).rename(
        workspace.library.stored.preset_named(group_id, "Pistols"), "Old faithful"
    )
    assert without_skills(workspace, group_id) == ["Old faithful"]


def test_undoing_a_removal_brings_back_the_same_presets_and_no_deleted_one(workspace):
    group_id = wren(workspace)
    PresetActions(workspace).delete(workspace.library.stored.preset_named(group_id, "Dodge"))
    before = stored(workspace)
    assert without_skills(workspace, group_id) == []
    workspace.history.undo()
    assert stored(workspace) == before
