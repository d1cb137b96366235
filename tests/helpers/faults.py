"""One way to damage a good plate for each rule about meshes. Each gives a tile's triangles."""

import manifold3d
import numpy as np
import trimesh
from support import mesh_of, solid


def write_stl(path, triangles, normal=(0, 0, 1)):
    """With some normal: PrusaSlicer takes a binary STL for text if its first bytes are low."""
    records = np.zeros(
        len(triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")]
    )
    records["corners"] = triangles
    records["normal"] = normal
    path.write_bytes(bytes(80) + np.uint32(len(records)).tobytes() + records.tobytes())
    return path


def cube(low, high, inward=False):
    bounds = [np.broadcast_to(low, 3), np.broadcast_to(high, 3)]
    triangles = trimesh.creation.box(bounds=bounds).triangles
    return triangles[:, ::-1] if inward else triangles


def damaged(rule, tiles):
    first, *rest = sorted(tiles, key=lambda tile: tuple(tile.bounds[0].round(2)))
    return np.concatenate([FAULTS[rule](first), *(tile.triangles for tile in rest)])


def _with(tile, size, at):
    """The tile with a block joined on, placed from its lowest corner."""
    return mesh_of(
        solid(tile) + manifold3d.Manifold.cube(size).translate(tile.bounds[0] + at)
    ).triangles


def _nan(tile):
    triangles = tile.triangles.copy()
    triangles[0, 0, 0] = np.nan
    return triangles


def _cracked(tile):
    """One corner of one triangle, moved by less than the reach of welding."""
    triangles = tile.triangles.copy()
    triangles[0, 0, 0] += 5e-5
    return triangles


def _with_scraps(tile):
    """Two triangles that share an edge, 0.075 mm wide, in front of the tile."""
    points = np.array([(0, 0, 1), (0.075, 0, 1), (0, 0, 3), (0.075, 0.02, 3)])
    scraps = points[[(0, 1, 2), (2, 1, 3)]] + tile.bounds[0] - (0, 0.5, 0)
    return np.concatenate([tile.triangles, scraps])


def _edge_to_edge(tile):
    x, y, _ = tile.bounds[0]
    blocks = [
        trimesh.creation.box(bounds=[(x - n - 4, y - n - 4, 0), (x - n, y - n, 4)]) for n in (2, 6)
    ]
    return np.concatenate([tile.triangles, *(block.triangles for block in blocks)])


def _pierced(tile):
    """One corner of the face, pushed down through the side wall."""
    tile = tile.copy()
    rim = np.flatnonzero(tile.vertices[:, 2] > 4)
    tile.vertices[rim[np.argmin(tile.vertices[rim, 0])]] -= (3, 0, 2)
    return tile.triangles


FAULTS = {
    "unwelded-vertices": _cracked,
    "stray-triangles": _with_scraps,
    "open-edges": lambda tile: tile.triangles[1:],
    "non-manifold-edges": _edge_to_edge,
    "inconsistent-winding": lambda tile: np.concatenate(
        [tile.triangles[:1, ::-1], tile.triangles[1:]]
    ),
    "inside-out": lambda tile: tile.triangles[:, ::-1],
    "non-finite": _nan,
    "overlapping-bodies": lambda tile: tile.triangles + np.array([7.3, 0.4, 0]),
    "duplicate-triangles": lambda tile: np.concatenate([tile.triangles, tile.triangles[:1]]),
    "degenerate-triangles": lambda tile: np.concatenate(
        [tile.triangles, tile.triangles[:1, [0, 0, 1]]]
    ),
    "self-intersection": _pierced,
    "off-bed": lambda tile: tile.triangles - np.array([tile.bounds[0, 0] + 5, 0, 0]),
    "excluded-area": lambda tile: tile.triangles - tile.bounds[0] + np.array([10, 10, 0]),
    "floating": lambda tile: tile.triangles + np.array([0, 0, 1]),
    "overhang": lambda tile: _with(tile, (8, 6, 1), (-6, 7, 2)),
    "thin-feature": lambda tile: _with(tile, (8, 0.2, 3), (-6, 10, 0)),
}
ON_A_CORNER = cube(0, 5) @ trimesh.transformations.rotation_matrix(0.955, (1, 1, 0))[:3, :3].T


def write_unshared(path, triangles):
    """An OBJ in which each triangle has three vertices to itself."""
    rows = ("".join(f"v {x} {y} {z}\n" for x, y, z in corners) for corners in triangles)
    path.write_text("".join(f"{row}f -3 -2 -1\n" for row in rows))
    return path


def disc(radius, sides):
    return trimesh.creation.cylinder(radius, 2, sections=sides).triangles


UNSLICEABLE = {  # each writes a file that is right at the exact level
    "open-seams": lambda path: write_unshared(path.with_suffix(".obj"), disc(10, 48)),
    "too-small": lambda path: write_stl(path, cube(0, 0.1)),
    "no-first-layer": lambda path: write_stl(path, ON_A_CORNER),
    "unloadable": lambda path: write_stl(path, cube(0, 10), normal=0),
}
NEED_A_PRINTER = ("off-bed", "excluded-area", "floating", "overhang", "thin-feature")
