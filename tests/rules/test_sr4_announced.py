import pytest
from hypothesis import given
from hypothesis import strategies as st

from qdr_desktop.errors import InputError
from qdr_desktop.rules.sr4.solo.announced import Announced, read_announced


@pytest.mark.parametrize(
    "typed",
    [
        "8P AP-1 3 hits",
        "8K PB -1 3 Erfolge",
        "8P PA −1, 3 succès",
        "\ufeff 8p,  ap –1,  3 HITS.",
        "3 hits, 8P, -1 AP",
        "8P/-1 3",
        "8p-1 3h",
        "8 physical -1 AP 3",
        "DV 8P, AP: -1, hits: 3",
        "8P (AP -1) with 3 hits",
        "8P AP - 1 3hits",
    ],
)
def test_one_shot_as_people_type_it(typed):
    assert read_announced(typed) == Announced(dv=8, ap=-1, hits=3)


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        ("6s(e) -half, 4", {"dv": 6, "stun": True, "electric": True, "ap": "half", "hits": 4}),
        ("6G(e) PB -½ 4 Erfolge", {"dv": 6, "stun": True, "electric": True, "ap": "half", "hits": 4}),
        ("6E PA moitié", {"dv": 6, "stun": True, "ap": "half"}),
        ("melee 5P 2 hits", {"dv": 5, "manner": "melee", "hits": 2}),
        ("9P", {"dv": 9}),
        ("9P AP 2", {"dv": 9, "ap": 2}),
        ("9P(f) AP+5 0 hits", {"dv": 9, "flechette": True, "ap": 5, "hits": 0}),
        ("5P -1 2 net hits", {"dv": 7, "ap": -1}),
        ("grenade 7P -2", {"dv": 7, "ap": -2, "manner": "blast"}),
        ("6P long burst 4", {"dv": 6, "burst": "long", "hits": 4}),
        ("6P long wide burst 4", {"dv": 6, "burst": "long", "wide": True, "hits": 4}),
        ("6P 4 hits, good cover", {"dv": 6, "hits": 4, "cover": "good"}),
        ("6P 4 hits surprised", {"dv": 6, "hits": 4, "unaware": True}),
    ],
)
def test_the_kinds_of_attack(typed, fields):
    assert read_announced(typed) == Announced(**fields)


@pytest.mark.parametrize(
    "typed", ["manabolt force 5, 4 hits", "Mana bolt F5 4", "4 hits force 5 manabolt", "manabolt 5 4"]
)
def test_a_spell(typed):
    read = read_announced(typed)
    assert (read.spell.name, read.dv, read.hits, read.stun) == ("Manabolt", 5, 4, False)


def test_an_indirect_spell_halves_armor():
    assert read_announced("lightning bolt force 6 3 hits").ap == "half"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("8 AP-1 3 hits", "damage is missing"),
        ("8P AP 3 hits", "“ap” is not understood"),
        ("8P 3 hits twice", "“twice” is not understood"),
        ("8P 4S 3 hits", "“4s” is not understood"),
        ("8P 3 4", "“4” is not understood"),
        ("8P -1 -2", "“-2” is not understood"),
        ("800P", "from 0 to 99"),
        ("manabolt 4 hits", "needs its Force"),
        ("manabolt force 5", "caster's hits"),
        ("8P wide 3", "burst"),
        ("grenade 8P 3 hits", "no hits"),
    ],
)
def test_what_cannot_be_read_gets_its_cause_and_an_example(typed, cause):
    with pytest.raises(InputError, match=f"{cause}.*8P AP-1 3 hits"):
        read_announced(typed)


@given(st.lists(st.sampled_from([*"s-+,()½²3 ", "8P", "ap", "hits", "net", "force", "clout"]), max_size=9))
def test_any_text_is_read_or_refused_in_words(parts):
    try:
        assert 0 <= read_announced("".join(parts)).dv <= 198
    except InputError as error:
        assert "8P AP-1 3 hits" in str(error)
