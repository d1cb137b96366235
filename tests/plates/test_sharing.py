"""Pieces share a plate whenever they can, and a set takes the fewest prints."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import affinity
from support import plan_of

from tentiles import Design, DesignError
from tentiles.design.compiler import compile_design
from tentiles.design.inventory import inventory_of
from tentiles.design.printer import settings_of
from tentiles.geometry.mesh import Mesh
from tentiles.output.loading import totals_line
from tentiles.pieces.stack import BODY
from tentiles.plates.order import swaps_by_hand
from tentiles.plates.plate import MeshedPiece
from tentiles.plates.prints import Prints
from tentiles.plates.sharing import colour_groups, fewest_loads

SETS = Path(__file__).with_name("sets")
COLOURS = ["red", "white", "blue", "black", "gold", "green"]


@st.composite
def rows(draw):
    colour = draw(st.sampled_from(COLOURS[:3]))
    return {
        "text": "A",
        "colour": colour,
        "mark colour": draw(st.sampled_from([other for other in COLOURS if other != colour])),
        "shape": draw(st.sampled_from(["square", "circle", "hexagon", "triangle"])),
        "size": draw(st.sampled_from([16, 21, 30, 47])),
        "count": draw(st.integers(1, 40)),
    }


def prints_of(design):
    """With a triangle for each mesh, since arranging goes by the outlines."""
    inventory = inventory_of(design)
    pieces = {}
    for batch in inventory:
        x, y = (side / 2 for side in batch.outline.extent)
        mesh = Mesh.welded(shapely.get_coordinates(diagonal(x, y), include_z=True)[None])
        for lot in batch.lots:
            pieces[lot.sort.name] = MeshedPiece(lot.sort.name, {BODY: mesh}, batch.stack)
    return Prints(inventory, pieces, settings_of(design))


def diagonal(x, y):
    return shapely.LineString([(-x, -y, 0), (x, -y, 0), (x, y, 1)])


def partitions(things):
    if not things:
        yield []
        return
    first, *rest = things
    for others in partitions(rest):
        yield [[first], *others]
        for index, group in enumerate(others):
            yield [*others[:index], [first, *group], *others[index + 1 :]]


def fewest(things, can_share):
    return min(len(way) for way in partitions(things) if all(map(can_share, way)))


@settings(max_examples=60)
@given(
    table=st.lists(rows(), min_size=1, max_size=7),
    spools=st.integers(1, 5),
    one_job=st.booleans(),
    printer=st.sampled_from(["prusa-mk4s", "bambu-p1s", "generic"]),
)
def test_a_small_set_has_the_fewest_groups_and_every_piece_a_clear_place(
    table, spools, one_job, printer
):
    one_job = one_job and spools > 1
    table = [row | {"name": f"p{number}"} for number, row in enumerate(table)]
    prints = prints_of(Design(table=table, spools=spools, one_job=one_job, printer=printer))

    def can_share(pairs):
        if spools == 1:
            return len(set(pairs)) == 1
        is_one_body = len({body for body, _ in pairs}) == 1
        return (one_job or is_one_body) and len(set().union(*pairs)) <= spools

    groups = colour_groups(prints.inventory, spools, is_one_job=one_job)
    assert len(groups) == fewest([(row["colour"], row["mark colour"]) for row in table], can_share)

    outlines = {lot.sort.name: batch.outline for batch in prints.inventory for lot in batch.lots}
    bed = prints.settings.printer.bed
    printed = Counter()
    for plate in prints.plates():
        assert can_share([placed.colours for placed in plate.placements])
        assert set(plate.colours) <= set(plate.spools)
        assert (plate.tower is not None) == (spools > 1)
        shapes = []
        for piece, _, x, y in plate.placements:
            printed[piece.name] += plate.copies
            shapes.append(affinity.translate(outlines[piece.name].region(), x, y))
        assert len(shapely.STRtree(shapes).query(shapes, "dwithin", 2.99)[0]) == len(shapes)
        assert shapely.box(*bed.area.grown(-4.99)).covers(shapely.MultiPolygon(shapes).envelope)
        for area in filter(None, [plate.tower, *bed.excluded, *bed.purge_lines]):
            assert shapely.distance(shapely.box(*area), shapes).min() > 1.99
    assert printed == {f"piece {row['name']}": row["count"] for row in table}


@given(
    st.lists(
        st.frozensets(st.sampled_from("abcdefg"), min_size=1, max_size=3), min_size=1, max_size=7
    ),
    st.integers(3, 5),
)
def test_pieces_of_several_colours_take_the_fewest_loads(palettes, spools):
    loads = fewest_loads(palettes, spools)
    assert all(any(palette <= load for load in loads) for palette in palettes)
    assert max(map(len, loads)) <= spools
    assert len(loads) == fewest(palettes, lambda group: len(frozenset.union(*group)) <= spools)


@pytest.mark.parametrize(
    ("name", "changes", "count"),
    [
        ("four-sizes", {}, 1),
        ("four-sizes", {"printer": "generic", "gap": 1, "margin": 1}, 1),
        ("four-sizes", {"printer": "generic"}, 2),  # five in a row, and five rows
        ("dungeon", {}, 6),
        ("dungeon", {"spools": 4}, 4),
        ("dungeon", {"spools": "several"}, 4),
        ("dungeon", {"spools": 4, "multi_material": False}, 6),
        ("dungeon", {"spools": 4, "one_job": True}, 1),
        ("insects", {"spools": 4}, 4),
        ("insects", {"spools": 4, "one_job": True}, 3),
        ("insects", {"printer": "bambu-h2d"}, 10),
    ],
    ids=str,
)
def test_real_sets_take_these_prints(name, changes, count):
    design = Design(table=str(SETS / f"{name}.csv"), **{"printer": "bambu-p1s"} | changes)
    assert sum(plate.copies for plate in prints_of(design).plates()) == count


def test_a_colour_keeps_its_slot_and_the_order_saves_swaps():
    plates = prints_of(Design(table=str(SETS / "insects.csv"), spools=4)).plates()
    assert swaps_by_hand(plates) == 4  # three colours wait at first, and one body comes back
    for one, other in combinations(plates, 2):
        for colour in set(one.loaded) & set(other.loaded):
            assert one.loaded.index(colour) == other.loaded.index(colour)


def test_mixed_outlines_fill_their_plates():
    table = [{"text": "A", "name": size, "size": size, "count": 30} for size in range(14, 44, 3)]
    plates = prints_of(Design(table=table, printer="prusa-xl")).plates()
    taken = sum(30 * (row["size"] + 3) ** 2 for row in table)
    assert 2 < taken / 353**2 < len(plates) == 3


def test_the_totals_count_every_copy_and_every_swap():
    plan = plan_of(Design(values="1:72", players="red/white", marks="pips"))
    assert [plate.copies for plate in plan.plates] == [2]
    grams = 2 * sum(plan.grams[plan.plates[0]].values())
    assert totals_line(plan).startswith("In all: 2 prints, 3 swaps of spools by hand, and about ")
    assert float(totals_line(plan).split()[-2]) == pytest.approx(grams, rel=0.01)


def test_too_many_colours_are_refused_before_anything_is_drawn(monkeypatch):
    monkeypatch.setattr("tentiles.design.compiler.draw", None)
    table = [{"name": shade, "text": "A", "colour": f"#0000{shade:02x}"} for shade in range(201)]
    with pytest.raises(DesignError, match="201 plates, and the most is 200"):
        compile_design(Design(table=table))
