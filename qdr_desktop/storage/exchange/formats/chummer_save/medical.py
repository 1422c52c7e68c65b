"""What matters for healing: the best medkit, and the Essence that implants have taken."""

from xml.etree.ElementTree import Element

from qdr_desktop.limits import Range
from qdr_desktop.rules.sr4.characters.care import FULL_ESSENCE
from qdr_desktop.storage.exchange.formats.chummer_save.tree import key, number, text

_ESSENCE = Range(-1000, 1000, whole=False)


def medical_figures(root: Element) -> dict[str, int]:
    """Returns the `medkit` and the `essence_lost` of a Character."""
    medkits = (
        number(gear, "rating")
        for gear in root.iter("gear")
        if key(gear, "category") == "biotech" and key(gear, "name") == "medkit"
    )
    # Without implants, a low Essence is a spirit's or a critter's own, and not a loss.
    essence = text(root, "totaless") if root.find("cyberwares/cyberware") is not None else ""
    lost = int(FULL_ESSENCE - _ESSENCE.read(essence, "<totaless>")) if essence else 0
    return {"medkit": max(medkits, default=0), "essence_lost": max(0, lost)}
