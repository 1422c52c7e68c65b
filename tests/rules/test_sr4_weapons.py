import pytest
from msgspec.structs import replace

from qdr_desktop.rules.sr4.characters.ammunition import OLD_AMMUNITION
from qdr_desktop.rules.sr4.characters.character import Character
from qdr_desktop.rules.sr4.characters.codes import Damage, read_damage, read_drain, read_penetration
from qdr_desktop.rules.sr4.characters.dice_pools import weapon_pool
from qdr_desktop.rules.sr4.characters.skills import Skill
from qdr_desktop.rules.sr4.characters.spells import drain_attribute_of
from qdr_desktop.rules.sr4.characters.weapons import Weapon

PISTOL = Weapon(id="a", name="Pistol", damage="5P", ap=-1, range_class="heavy_pistol")


@pytest.mark.parametrize(
    ("code", "damage"),
    [
        ("5P", Damage(5, stun=False)),
        (" 7 s ", Damage(7, stun=True)),
        ("(STR/2+3)P", Damage(6, stun=False)),
        ("(STR/2)S", Damage(3, stun=True)),
        ("(STR/2)+1P", Damage(4, stun=False)),
        ("(STR ÷ 2 − 1)P", Damage(2, stun=False)),
        ("str/2+1p", Damage(4, stun=False)),
        ("(min(STR,4)+2)P", Damage(6, stun=False)),
        ("(min(STR,8)+2)P", Damage(7, stun=False)),
        ("6S(e)", Damage(6, stun=True, electric=True)),
        ("9P(f)", Damage(9, stun=False, flechette=True)),
        ("12P(f) (-1/m)", Damage(12, stun=False, flechette=True, falloff=1)),
        ("10P (-2/m)", Damage(10, stun=False, falloff=2)),
        ("6S (10m Radius)", Damage(6, stun=True, radius=10)),
    ],
)
def test_damage_codes_at_strength_5(code, damage):
    assert read_damage(code, 5) == damage


@pytest.mark.parametrize(
    "code", ["", "5", "Grenade", "Chemical (10m Radius)", "(10m Radius)", "Special", "8P/12S(e) (0/-4/m)"]
)
def test_a_code_without_a_dv_is_a_gap(code):
    assert read_damage(code, 5) is None
    assert replace(PISTOL, damage=code).strike(5) is None


def test_penetration_and_drain_codes():
    codes = ["-", "-2", "+5", "1", "-half", "0/-half", "Missile"]
    assert [read_penetration(code) for code in codes] == [0, -2, 5, 1, "half", None, None]
    codes = ["(F/2)", "(F/2)+3", "(f ÷ 2) − 1", "F/2+1", "(F/2+2)", "(Damage Value)-2", ""]
    assert [read_drain(code) for code in codes] == [0, 3, -1, 1, 2, None, None]


@pytest.mark.parametrize(
    ("kind", "now", "old"),
    [
        ("regular", (5, False, -1, False), (5, False, -1, False)),
        ("apds", (5, False, -5, False), (5, False, -5, False)),
        ("explosive", (6, False, -1, False), (6, False, -2, False)),
        ("ex_explosive", (6, False, -2, False), (7, False, -3, False)),
        ("gel", (4, True, 1, True), (7, True, 1, True)),
        ("flechette", (7, False, 4, True), (7, False, 1, True)),
        ("stick_n_shock", (6, True, "half", True), (6, True, "half", True)),
    ],
)
def test_ammunition(kind, now, old):
    assert PISTOL.loaded_with(kind).strike(3)[:4] == now
    assert PISTOL.loaded_with(kind).strike(3, OLD_AMMUNITION)[:4] == old


def test_flechettes_are_not_counted_twice():
    sliver = replace(PISTOL, damage="8P(f)", ap=5)
    assert sliver.loaded_with("flechette").strike(3)[:3] == (8, False, 5)
    assert sliver.ammunition_kinds == ("regular",)


def test_everyone_can_punch_and_a_weapons_pool_follows_its_skill():
    character = Character(agility=4, strength=5, skills=(Skill("Pistols", 3, "agility"),))
    [fists] = character.attacks
    assert fists.strike(character.strength)[:4] == (3, True, 0, True)
    assert weapon_pool(character, (), fists).size == 3
    assert (
        weapon_pool(character, (), replace(PISTOL, sight="smartlink", specialised=True, extra_dice=1)).size
        == 12
    )
    assert weapon_pool(character, (), replace(PISTOL, skill="Exotic Ranged Weapon")) is None


def test_traditions():
    names = ["Hermetic", " shamanic", "Druidic", "My own", ""]
    assert [drain_attribute_of(name) for name in names] == ["logic", "charisma", "intuition", None, None]


@pytest.mark.parametrize(
    ("code", "value", "stun"),
    [("5K", 5, False), ("6g(e)", 6, True), ("6E(e)", 6, True), ("(FOR/2+3)P", 6, False)],
)
def test_the_german_and_french_letters_read_alike_in_english(code, value, stun):
    assert read_damage(code, 5)[:2] == (value, stun)
    assert read_drain("(K/2)+1") == read_drain("(P/2)+1") == 1
