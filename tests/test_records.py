"""The base of the nodes and of a dialect's records."""

import pytest

from basic.records import Record


class Place(Record):
    row: int
    column: int = 0


class Mark(Place):
    text: str = ""


def test_fields_are_given_in_order_by_name_or_by_default():
    assert Mark(1, text="A").parts() == {"row": 1, "column": 0, "text": "A"}
    assert repr(Place(1, 2)) == "Place(row=1, column=2)"


def test_a_changed_copy_leaves_the_original_alone():
    place = Place(1, 2)
    assert (place.but(row=3).parts(), place.row) == ({"row": 3, "column": 2}, 1)


@pytest.mark.parametrize(("named", "field"), [({}, "row"), ({"row": 1, "colour": 2}, "colour")])
def test_a_missing_or_unknown_field_is_refused(named, field):
    with pytest.raises(TypeError, match=field):
        Place(**named)
