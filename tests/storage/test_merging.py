import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import inspect

from qdr_desktop.formula.bag import Variable
from qdr_desktop.formula.dice_bag import DiceBag
from qdr_desktop.storage.kinds import kind_named
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.merging import ConflictError, merged


def bag(**values):
    return DiceBag(tuple(Variable(label, value) for label, value in values.items()))


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        (bag(aa=1, bb=2, cc=3), bag(aa=1, bb=2, dd=4), bag(aa=1, bb=2, dd=4, cc=3)),
        (bag(aa=5, bb=2), bag(aa=1, bb=6), bag(aa=5, bb=6)),
        (bag(bb=2), bag(aa=1, bb=6), bag(bb=6)),
        (bag(bb=2, aa=1), bag(aa=7, bb=2), bag(bb=2, aa=7)),
        (bag(aa=7, bb=2), bag(bb=2, aa=1), bag(bb=2, aa=7)),
    ],
)
def test_changes_to_different_items_are_both_kept(mine, theirs, both):
    assert merged(bag(aa=1, bb=2), mine, theirs) == both


@pytest.mark.parametrize("mine", [bag(aa=5), bag()])
def test_two_changes_to_one_item_conflict(mine):
    with pytest.raises(ConflictError):
        merged(bag(aa=1), mine, bag(aa=6))
    assert merged(bag(aa=1), mine, bag(aa=6), mine_wins=True) == mine


VALUES = st.dictionaries(st.sampled_from(["aa", "bb", "cc", "dd"]), st.integers(0, 2))


@given(VALUES, VALUES, VALUES)
def test_each_item_takes_the_side_that_changed_it(base, mine, theirs):
    expected = {
        label: theirs.get(label) if mine.get(label) == base.get(label) else mine.get(label)
        for label in {*base, *mine, *theirs}
    }
    result = merged(bag(**base), bag(**mine), bag(**theirs), mine_wins=True)
    assert result.values == {label: value for label, value in expected.items() if value is not None}


def listed_structs(described, seen, in_list=False):
    """Yields the struct types that stand in a list anywhere inside a type that msgspec has described."""
    if isinstance(described, inspect.StructType):
        if in_list:
            yield described.cls
        if described.cls not in seen:
            seen.add(described.cls)
            for field in described.fields:
                yield from listed_structs(field.type, seen)
    elif isinstance(described, inspect.UnionType):
        for each in described.types:
            yield from listed_structs(each, seen, in_list)
    elif isinstance(described, inspect.VarTupleType):
        yield from listed_structs(described.item_type, seen, in_list=True)
    elif isinstance(described, inspect.DictType):
        yield from listed_structs(described.value_type, seen)


def test_every_stored_item_with_an_id_or_a_name_says_what_it_is_known_by():
    stored = [Contents, *(kind_named(name).state_type for name in ("sr4", "2d6", "fight", "formula", "shot"))]
    items = {cls for each in stored for cls in listed_structs(inspect.type_info(each), set())}
    named = [cls for cls in items if any(hasattr(cls, field) for field in ("id", "label", "name"))]
    assert Variable in named
    assert [cls for cls in named if not hasattr(cls, "known_by")] == []
    assert all(hasattr(cls, field) for cls in named for field in cls.known_by)
