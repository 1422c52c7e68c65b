"""Running, two guns, sustaining foci, drugs and grenades, from a save."""

import pytest

from qdr_desktop.rules.sr4.characters.spells import SustainingFocus
from qdr_desktop.storage.exchange.formats.chummer_save.reader import read_save
from tests.support.common import shared

ATTRIBUTES = "".join(
    f"<attribute><name>{code}</name><totalvalue>3</totalvalue><metatypeaugmax>12</metatypeaugmax></attribute>"
    for code in ("BOD", "AGI", "REA", "STR", "CHA", "INT", "LOG", "WIL", "EDG")
)
SAVE = f"""<character><movement>8/20, Swim 4</movement><attributes>{ATTRIBUTES}</attributes>
<qualities><quality><name>Ambidextrous</name></quality></qualities>
<weapons><weapon><guid>AB-1</guid><name>Grenade: Fragmentation</name><category>Gear</category>
<type>Ranged</type><damage>12P(f)</damage><ap>+5</ap><ammo>0</ammo></weapon></weapons>
<gears><gear><name>Grenade: Fragmentation</name><qty>3</qty><weaponguid>AB-1</weaponguid></gear>
<gear><name>Jazz</name><category>Drugs</category></gear>
<gear><name>Sustaining Focus (Health)</name><rating>3</rating><bonded>True</bonded></gear>
<gear><name>Sustaining Focus (Illusion)</name><rating>5</rating><bonded>False</bonded></gear>
</gears></character>"""


def test_a_save_gives_all_that_a_turn_needs():
    character = read_save(SAVE, "a.chum").character
    assert (character.running_rate, character.ambidextrous, character.drugs) == (20, True, ("Jazz",))
    assert character.sustaining_foci == (SustainingFocus("health", 3),)
    assert (character.weapons[0].capacity, dict(character.augmented_maxima)["body"]) == (3, 12)
    assert character.not_counted == ()


@pytest.mark.parametrize(
    ("name", "grenades", "rate"), [("dwarf_samurai", [10], 20), ("adept_operator", [2, 2], 25)]
)
def test_the_samples_grenades_are_counted(name, grenades, rate):
    character = read_save(shared(f"samples/chummer-team/{name}.chum").read_text("utf-16"), name).character
    stock = [weapon.capacity for weapon in character.weapons if weapon.name.startswith("Grenade:")]
    assert (stock, character.running_rate) == (grenades, rate)
