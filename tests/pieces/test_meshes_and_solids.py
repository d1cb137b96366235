"""A mesh gets its marks without the kernel. It must be the solid that the kernel makes."""

import io

import pytest
import shapely
import trimesh
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from support import ROOT, plan_of, solid

from tentiles import (
    Circle,
    Corner,
    Design,
    DesignError,
    Figure,
    Hexagon,
    Picture,
    Piece,
    Pips,
    Rectangle,
    Silhouette,
    Text,
    Triangle,
)
from tentiles.pieces.models import kernel

CAT, OWL = (ROOT / f"examples/animals/{name}.svg" for name in ("cat", "owl"))
FLAG = {
    "gold": shapely.box(0, 0, 9, 6),
    "red": shapely.Point(9, 3).buffer(2.5),
    "navy": shapely.Polygon([(0, 0), (4, 3), (0, 6)]),
}
SHAPES = [Rectangle(34), Rectangle(50, 30), Circle(40), Hexagon(38), Triangle(70)]
ONE_COLOUR = [[], [Text("8")], [Picture(OWL), Text("B")], [Pips(5), Text("4", at=Corner())]]
SEVERAL_COLOURS = [[Figure(FLAG)], [Text("O", colour="red"), Pips(2)]]
WAYS = [
    {},
    {"multi_material": True},
    {"style": "cutout"},
    {"style": "cutout", "multi_material": True},
    {"style": "inlay"},
    {"style": "inlay", "face_down": True},
    {"two_sided": True, "back": "R"},
    {"two_sided": True, "back": "R", "style": "inlay"},
    {"back": "R"},
    {"magnet": "6x1", "style": "inlay", "face_down": True},
    {"box": True, "title": "Go"},
]


@st.composite
def designs(draw, way):
    is_cut_out = Design().replace(**way).style == "cutout"
    piece = Piece(
        "piece",
        draw(st.sampled_from([*SHAPES, Silhouette(70, CAT)])),
        front=draw(st.sampled_from(ONE_COLOUR + SEVERAL_COLOURS * (not is_cut_out))),
        colour="ivory",
        rim=draw(st.sampled_from([True, False, "quarters"])),
        hole=draw(st.sampled_from([0, 3])),
    )
    return Design().replace(pieces=[piece], mark_layers=draw(st.integers(1, 3)), **way)


def as_manifold(shape):
    return solid(trimesh.load_mesh(io.BytesIO(kernel.triangles(shape)), "stl"))


@pytest.mark.parametrize("way", WAYS, ids=str)
@settings(max_examples=5)
@given(st.data())
def test_each_part_of_a_mesh_is_its_solid(way, data):
    try:
        plan = plan_of(data.draw(designs(way)))
    except DesignError as error:
        assert "please report" not in str(error)
        reject()
    assert_meshes_are_solids(plan)


def test_a_label_joins_the_colours_that_it_prints_as_one():
    piece = Piece("flag", Rectangle(34), front=[Figure(FLAG)], colour="ivory")
    assert_meshes_are_solids(plan_of(Design().replace(pieces=[piece], box=True)))


def assert_meshes_are_solids(plan):
    for name, piece in plan.pieces.items():
        solids = plan.kit.drawn[name].solids()
        assert solids.keys() == piece.parts.keys()
        for part, mesh in piece.parts.items():
            assert solids[part].isValid()
            ours = solid(trimesh.Trimesh(mesh.vertices, mesh.faces, process=False))
            kernels = as_manifold(solids[part])
            apart = (ours - kernels).volume() + (kernels - ours).volume()
            assert apart < 2e-4 * ours.surface_area(), (name, part)
