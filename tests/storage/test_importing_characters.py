import pytest
from msgspec.structs import replace

from qdr_desktop.models.session.preset_actions import PresetActions
from qdr_desktop.models.tabs.character import CharacterModel
from qdr_desktop.rules.sr4.characters.gaps import gaps_of
from tests.support.chummer_saves import save, skill, tag, weapon
from tests.support.common import shared

PISTOLS = [skill("Pistols", 4, 9)]


@pytest.fixture
def chum(tmp_path):
    def write(file="wren", **sections):
        path = tmp_path / "saves" / f"{file}.chum"
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_text(save(**{"skills": PISTOLS} | sections), encoding="utf-16")
        return path

    return write


def names(qdr):
    return [one["name"] for one in qdr("characters", "--json") if "example" not in one["name"]]


def test_the_real_saves_are_six_characters_however_often_they_come(qdr):
    for _round in range(2):
        qdr("import", shared("samples/chummer"))
    found = {one["name"]: one for one in qdr("characters", "--json")}
    assert len(found) == 6
    assert found["Halloweeners Street Gang"]["physical_boxes"] == 10
    assert found["Halloweeners Street Gang (Troll)"]["physical_boxes"] == 12
    assert found["Street Samurai"]["skills"]["Archery"] == 7
    assert {"name": "Shock Hand", "dv": 6, "type": "S", "ap": "half"} in found["Street Samurai"]["weapons"]


def test_the_command_lists_a_character(qdr, chum):
    assert (qdr("characters"), qdr("characters", "--json")) == ("There are no characters yet.", [])
    launcher = weapon(name="Tube", category="Grenade Launchers", damage="Grenade")
    spells = [tag("spell", name="Zap", dv="(F/2)+1"), tag("spell", name="Heal", dv="(Damage Value)-2")]
    qdr("import", chum(weapons=[weapon(), launcher], spells=spells, stuncmfilled=4))
    [wren] = qdr("characters", "--json")
    skills, gaps = wren.pop("skills"), wren.pop("gaps")
    assert (skills["Pistols"], skills["Con"], "Medicine" in skills, len(gaps)) == (9, 1, False, 2)
    codes = ["BOD", "AGI", "REA", "STR", "CHA", "INT", "LOG", "WIL", "EDG", "MAG", "RES"]
    assert wren == {
        "name": "Wren",
        "programs": {},
        "spirits": [],
        "vehicles": [],
        "attributes": dict(zip(codes, [4, 5, 4, 5, 2, 3, 3, 3, 3, 0, 0], strict=True)),
        "initiative": 7,
        "passes": 1,
        "ballistic": 0,
        "impact": 0,
        "physical_boxes": 10,
        "stun_boxes": 10,
        "resist": 4,
        "wound_modifier": -1,
        "weapons": [
            {"name": "Gun", "dv": 5, "type": "P", "ap": -1},
            {"name": "Tube", "dv": None, "type": None, "ap": None},
            {"name": "Unarmed Attack", "dv": 3, "type": "S", "ap": 0},
        ],
        "spells": [{"name": "Zap", "drain": 1}, {"name": "Heal", "drain": None}],
        "not_counted": [],
    }
    assert "weapons: Gun 5P AP -1, Tube ? AP ?" in qdr("characters")


def test_namesakes_stand_side_by_side_and_each_is_updated(qdr, chum):
    knife = [weapon(guid="knife")]
    files = [chum("a", weapons=knife), chum("b", metatype="Troll", weapons=knife), chum("c")]
    qdr("import", *files)
    assert names(qdr) == ["Wren", "Wren (Troll)", "Wren (c)"]
    moved = chum("elsewhere", weapons=knife, scores={"BOD": 6})
    said = qdr("import", moved, chum("c", scores={"BOD": 1}))
    assert said.startswith("Updated 2 characters.")
    assert [one["resist"] for one in qdr("characters", "--json")] == [6, 4, 1]


def test_a_bad_file_keeps_no_other_out(qdr, chum, tmp_path):
    chum("deep/er")
    folder = chum("five", gameedition="SR5").parent
    complaint = qdr("import", folder, fails=True)
    assert "five.chum was not imported" in complaint and "Imported the character “Wren”" in complaint
    (tmp_path / "empty").mkdir()
    assert "holds no Chummer saves" in qdr("import", tmp_path / "empty", fails=True)


def format_1(tmp_path, kit):
    path = tmp_path / "old.qdrpresets"
    path.write_text(
        f'{{"format": "qdr-desktop", "version": 1, "groups": [{{"name": "Wren", "kit": {kit}}}]}}'
    )
    return path


def test_what_format_1_never_knew_is_null(qdr, tmp_path):
    qdr("import", format_1(tmp_path, '{"character": {"body": 5}}'))
    [wren] = qdr("characters", "--json")
    assert (wren["attributes"]["BOD"], wren["attributes"]["AGI"], wren["resist"]) == (5, None, 5)
    assert (wren["initiative"], wren["ballistic"], wren["weapons"][0]["dv"]) == (None, None, None)
    assert "Pistols" not in wren["skills"]


def test_a_character_of_format_1_is_updated_once(qdr, chum, tmp_path):
    qdr("import", format_1(tmp_path, '{"character": {"body": 5}, "chummer_name": "Wren"}'))
    qdr("import", chum("a"), chum("b", metatype="Elf"))
    first, second = qdr("characters", "--json")
    assert (first["initiative"], first["ballistic"], first["gaps"], second["name"]) == (
        7,
        0,
        [],
        "Wren (Elf)",
    )


def test_a_filled_gap_outlives_the_next_save(workspace, chum):
    tube = [weapon(guid="t", category="Grenade Launchers", damage="Grenade")]
    workspace.import_files([chum(weapons=tube)])
    assert "gaps to fill" in workspace.messages[-1]
    model = CharacterModel(workspace.services, workspace.tab("sr4").group_id)
    launcher, fists = model.character.weapons
    model.change(replace(model.character, weapons=(replace(launcher, damage="10P (-2/m)", ap=-2), fists)))
    workspace.import_files([chum(weapons=tube, scores={"BOD": 7})])
    assert (model.character.body, gaps_of(model.character)) == (7, [])


def test_a_folder_comes_with_progress_as_one_step(workspace, chum, qdr, qtbot):
    for n in range(14):
        folder = chum(f"n{n:02}", name=f"Runner {n}").parent
    progress = []
    workspace.importer.changed.connect(
        lambda: progress.append(getattr(workspace.importer.batch, "done", None))
    )
    workspace.import_files([folder])
    workspace.importer.cancel()
    qtbot.wait(20)
    assert names(qdr) == []
    workspace.import_files([folder])
    qtbot.waitUntil(lambda: workspace.importer.batch is None)
    assert {6, 12} <= set(progress) and workspace.messages[-1] == "Imported 14 characters."
    workspace.history.undo()
    assert names(qdr) == []


def test_a_namesake_can_be_replaced_instead(workspace, chum, qdr):
    workspace.import_files([chum("a", skills=[skill("Clubs", 2, 7)]), chum("b", metatype="Elf")])
    assert workspace.importer.offers == []
    workspace.tab("sr4").save("Wren", "My own")
    workspace.import_files([chum("c", metatype="Troll", scores={"BOD": 9})])
    workspace.importer.replace_first()
    assert (names(qdr), workspace.importer.offers) == (["Wren", "Wren (Elf)"], [])
    assert [one["name"] for one in qdr("presets", "--json") if one["group"] == "Wren"] == [
        "My own",
        "Pistols",
    ]
    assert workspace.tab("sr4").character.body == 9
    workspace.history.undo()
    assert names(qdr) == ["Wren", "Wren (Elf)", "Wren (Troll)"]
    assert workspace.library.stored.group_named("Wren").contents.character.body == 4


def test_duplicate_counts_on(workspace, chum, qdr):
    workspace.import_files([chum(), chum("x", name="Agent (2070)")])
    actions, stored = PresetActions(workspace), workspace.library.stored
    for name in ("Wren", "Wren (2)", "Wren (3)", "Wren (2)", "Agent (2070)"):
        actions.duplicate(stored.group_named(name))
    assert names(qdr)[2:] == ["Wren (2)", "Wren (3)", "Wren (4)", "Wren (5)", "Agent (2070) (2)"]
    wren = stored.group_named("Wren").id
    for name in ("Pistols", "Pistols (2)"):
        actions.duplicate(stored.preset_named(wren, name))
    assert [preset.name for preset in stored.presets(wren)] == ["Pistols", "Pistols (2)", "Pistols (3)"]


def test_new_powers_are_no_change_of_wounds_and_what_is_not_counted_is_told(qdr, chum):
    qdr("import", chum())
    powers = [tag("power", name=name, rating=2) for name in ("Combat Sense", "Rooting")]
    told = qdr("import", chum(powers=powers))
    assert told == "Updated the character “Wren”. Its page lists what is not counted."
    assert qdr("characters", "--json")[0]["not_counted"] == ["Rooting 2"]
