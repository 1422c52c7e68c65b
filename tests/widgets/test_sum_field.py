import pytest

from qdr_desktop.limits import Range
from qdr_desktop.widgets.common.sum_field import SumField


@pytest.fixture
def typed(qtbot):
    def type_in(text):
        field, values = SumField(Range(-100, 100), "Modifier"), [None]
        qtbot.addWidget(field)
        field.edited.connect(values.append)
        qtbot.keyClicks(field, text)
        assert field.text() == text
        return values[-1], field.fault

    return type_in


@pytest.mark.parametrize(("text", "total"), [("2-1-2", -1), ("-3", -3), (" +2 + 4 - 1", 5), ("2-", 2)])
def test_a_sum_is_added_up_as_it_is_typed(typed, text, total):
    assert typed(text) == (total, "")


@pytest.mark.parametrize(
    ("text", "cause"), [("2*3", "such as 2-1-2"), ("1 2", "such as"), ("90+20", "comes to 110")]
)
def test_what_is_no_sum_is_refused_in_words(typed, text, cause):
    assert cause in typed(text)[1]
