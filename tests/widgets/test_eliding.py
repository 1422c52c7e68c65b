import pytest
from PySide6.QtGui import QFontMetrics

from qdr_desktop.widgets.common.eliding import Namesakes
from qdr_desktop.widgets.common.theme import font

GANG = "Halloweeners Street Gang"
NAMES = [
    GANG,
    f"{GANG} (Troll)",
    f"{GANG} (Troll) (2)",
    f"{GANG} Lieutenant (Troll)",
    f"{GANG} Lieutenant (Ork)",
    "Corporate_security_guard_01",
    "Corporate_security_guard_02",
    "A name that no other starts with",
]


@pytest.mark.parametrize("letters", [14, 18, 24, 60])
def test_shortened_names_fit_and_still_differ(qapp, letters):
    metrics, namesakes = QFontMetrics(font()), Namesakes(NAMES)
    width = letters * metrics.horizontalAdvance("n")
    shown = [namesakes.elided(name, metrics, width) for name in NAMES]
    assert len(set(shown)) == len(NAMES)
    assert all(metrics.horizontalAdvance(text) <= width for text in shown)
    assert shown[1].endswith("(Troll)") and shown[6].endswith("02") and shown[7].startswith("A name that")
    assert (shown == NAMES) == (letters == 60)
