import json

from qdr_desktop.cli import main


def test_notes_go_to_standard_error_or_into_the_json(capsys):
    assert main(["roll", "--dice", "1,1,1,1", "2d6d1"]) == 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("[1,1] = 2\n", 1)
    assert "2d6dl1" in err
    for command in ("roll", "odds"):
        main([command, "--json", "3d+2"])
        out, err = capsys.readouterr()
        assert ["3d6+2" in note for note in json.loads(out)["notes"]] == [True]
        assert not err


def test_a_refusal_is_one_line_with_no_note_beside_it(capsys):
    for arguments in (["roll", "--dice", "1", "3d+2"], ["odds", "3d+2; 1d6"]):
        assert main(arguments) == 2
        assert capsys.readouterr().err.count("\n") == 1


def test_several_rolls(qdr):
    assert qdr("roll", "--json", "--dice", "3,4", "2x 1d6+1 # twice") == {
        "total": 9,
        "text": "[3]+1; [4]+1 # twice",
        "dice": [3, 4],
        "totals": [4, 5],
        "notes": [],
    }
    assert qdr("roll", "--dice", "3,4", "1d6; 1d8").splitlines() == ["[3] = 3", "[4] = 4"]


def test_a_long_table_of_odds_is_whole(qdr):
    odds = qdr("odds", "--json", "d60000")["odds"]
    assert list(odds) == [str(total) for total in range(1, 60001)]
    assert abs(odds["60000"] * 60000 - 1) < 1e-9
