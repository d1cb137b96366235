"""The order of printing that saves swapping spools."""

import re
from itertools import pairwise, permutations

from hypothesis import given
from hypothesis import strategies as st

from tentiles.plates.order import with_fewest_swaps

COLOURS = st.sampled_from(["red", "white", "blue", "black"])


def swaps(plates):
    return sum(before[-1] != after[0] for before, after in pairwise(plates))


@given(st.lists(st.lists(COLOURS, min_size=1, max_size=2), min_size=1, max_size=6))
def test_no_other_order_has_fewer_swaps(plates):
    order = with_fewest_swaps(plates, lambda plate: plate)
    assert sorted(order) == sorted(plates)
    assert swaps(order) == min(map(swaps, permutations(plates)))


def test_the_card_gives_the_order(built):
    folder = built(values="1:1", players="red/white,blue/gold,white/blue")
    _, listed = (folder / "PRINT.md").read_text().split("in this order")
    assert re.findall(r"^- `plates/(\w+)", listed, re.M) == ["red", "white", "blue"]


def test_no_order_is_given_where_none_saves_a_swap(built):
    assert "in this order" not in (built(values="1:1", players="red,blue") / "PRINT.md").read_text()
