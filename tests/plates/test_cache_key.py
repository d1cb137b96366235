"""The mesh cache's key spells out every field of a model, to any depth."""

from dataclasses import dataclass

import numpy as np
import pytest
import shapely

from tentiles.cache import keys_of


@dataclass(frozen=True)
class Model:
    field: object


def key_of(model):
    return keys_of(repr, [(model,)])[0]


def test_arrays_count_in_full():
    one, other = np.zeros((2, 5000))
    other[2500] = 1
    assert repr(one) == repr(other)
    assert key_of({"a": one}) != key_of({"a": other})


def test_marks_inside_a_tuple_count_in_full():
    disc = shapely.Point(0, 0).buffer(5)
    notched = disc.difference(shapely.Point(0, 5).buffer(1))
    one, other = (
        shapely.MultiPolygon([shapely.Point(20, 0).buffer(1), own]) for own in (disc, notched)
    )
    assert repr(one) == repr(other)
    assert key_of(Model((one,))) != key_of(Model((other,)))
    assert key_of(Model(Model((1, one)))) == key_of(Model(Model((1, shapely.from_wkb(one.wkb)))))


@pytest.mark.parametrize("value", [object(), [1], {1}])
def test_a_type_that_it_cannot_spell_is_an_error(value):
    with pytest.raises(TypeError, match="cannot be part of a cache key"):
        key_of(Model((value,)))
