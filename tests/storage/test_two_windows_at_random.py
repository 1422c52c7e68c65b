"""Two windows on one library, through random edits, rolls, undos, restarts and failed writes.

Everything added has a name of its own, so the end must hold a plain set: all that was not undone.
"""

import os
import random
from contextlib import suppress
from itertools import count

import pytest
from msgspec.structs import replace

from qdr_desktop.errors import QdrError
from qdr_desktop.formula.bag import Variable
from qdr_desktop.rules.sr2d6.sheet import Skill
from qdr_desktop.storage.log.log import Log

STEPS = 60


class Evening:
    def __init__(self, open_workspace, seed):
        self.open, self.random, self.numbers = open_workspace, random.Random(seed), count()
        first = open_workspace()
        first.tab("2d6").new_sheet()
        self.sheets = [first.tab("2d6").save("Gang", name) for name in ("Boss", "Thug")]
        self.bag = first.tab("formula").save("Gang", "Bag")
        first.close()
        self.windows, self.steps = [self.start(), self.start()], [[], []]
        self.expected, self.undone, self.rolls, self.story = set(), set(), [], []

    def start(self):
        window = self.open()
        window.store.database.rows("PRAGMA synchronous = OFF")
        window.services.awake = False
        window.tab("2d6")
        window.load(self.bag)
        window.history.clear()
        return window

    def add_variable(self, window):
        tab = window.tab("formula")
        tab.put_variable(len(tab.bag.variables), Variable(label := f"var{next(self.numbers)}"))
        return label

    def add_skill(self, window):
        tab = window.tab("2d6")
        tab.set("skills", (*tab.value.skills, Skill(name := f"skill{next(self.numbers)}")))
        return name

    def save_preset(self, window):
        with suppress(QdrError):
            return window.tab("formula").save("Gang", f"preset{next(self.numbers)}").name

    def save_sheet(self, window):
        tab = window.tab("2d6")
        with suppress(QdrError):
            tab.save("Gang", tab.preset.name if tab.preset else f"Sheet {next(self.numbers)}")

    def switch_sheet(self, window):
        window.load(window.library.presets[self.random.choice(self.sheets).id])

    def new_sheet(self, window):
        window.tab("2d6").new_sheet()

    def note_on_group(self, window):
        def noted(contents):
            return replace(contents, note=f"{contents.note} {word}")

        word = f"note{next(self.numbers)}"
        window.library.change_contents(self.bag.group_id, "Note", noted)
        return word

    def roll(self, window):
        window.tab("sr4").roll()
        self.rolls.append(window.tab("sr4").entry.dice)

    def fail(self, window):
        window.store.database.rows("PRAGMA query_only = ON")

    def mend(self, window):
        window.store.database.rows("PRAGMA query_only = OFF")

    def wait(self, window):
        window.store.flush()
        window.store.poll()

    def undo(self, side):
        if self.steps[side]:
            window, name = self.windows[side], self.steps[side].pop()
            window.messages.clear()
            window.history.undo()
            if name and not any("cannot be undone" in message for message in window.messages):
                self.expected.discard(name)
                self.undone.add(name)

    def restart(self, side):
        self.mend(self.windows[side])
        self.windows[side].close()
        self.windows[side], self.steps[side] = self.start(), []

    def step(self):
        edits = [self.add_variable, self.add_skill, self.add_skill, self.save_preset, self.save_sheet]
        edits += [self.switch_sheet, self.switch_sheet, self.new_sheet, self.note_on_group, self.roll]
        others = [self.fail, self.mend, self.mend, self.wait, self.wait, self.undo, self.undo, self.restart]
        side, action = self.random.randrange(2), self.random.choice(edits + others)
        self.story.append(f"{'AB'[side]}.{action.__name__}")
        if action in (self.undo, self.restart):
            action(side)
            return
        window = self.windows[side]
        before, name = window.history.index(), action(window)
        self.steps[side] += [name] * (window.history.index() - before)
        if name:
            self.expected.add(name)
            self.story.append(name)

    def found_afterwards(self):
        """As a user would look: in the bag, the list, the tab, and each sheet when it is clicked."""
        for window in self.windows:
            self.mend(window)
            window.close()
        window = self.open()
        contents, tab = window.library.contents(self.bag.group_id), window.tab("2d6")
        found = {one.label for one in contents.bag.variables} | set(contents.note.split())
        found |= {skill.name for skill in tab.value.skills}
        seen = set()
        while unseen := [preset for preset in window.library.presets.values() if preset.id not in seen]:
            seen.add((preset := unseen[0]).id)
            found.add(preset.name)
            if preset.kind == "2d6":
                window.load(preset)
                found |= {skill.name for skill in (*tab.value.skills, *preset.state.skills)}
                tab.new_sheet()
                window.store.flush()
        return found, [entry.dice for entry in Log(window.store.database).oldest_first()]


@pytest.mark.parametrize("seed", range(int(os.environ.get("QDR_SEEDS", "12"))))
def test_all_that_was_acknowledged_is_there(open_workspace, seed):
    evening = Evening(open_workspace, seed)
    for _ in range(STEPS):
        evening.step()
    found, rolls = evening.found_afterwards()
    story = " ".join(evening.story)
    assert evening.expected - found == set(), story
    assert sorted(rolls) == sorted(evening.rolls), story
    # Another window may have taken a skill up, and a note's undo may be refused later, when it is stored.
    assert {name for name in evening.undone & found if name.startswith(("var", "preset"))} == set(), story
