"""Pictures of two views: a mesh's faults, whole and from close by; or a mesh before and after."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..errors import one_line
from ..geometry.mesh import Array, Mesh
from ..geometry.raster import nearest_labels
from .findings import Finding, MarkedFinding, figures
from .report import where

_Colour = tuple[int, int, int]
Marked = tuple[Mesh, Array]  # and the corners of the triangles to tint
BED_RULES = ("off-bed", "excluded-area")  # drawn from above, in a picture of their own
_SIDE = 600  # pixels, of each of the two views
_FINER = 2  # samples along each side of a pixel
_MOST_SAMPLES = 20_000_000  # that all triangles cover together
_MOST_OUTLINED = 300  # marked triangles; the sides of more would hide the shape
_MARGIN = 16
_LINE = 24
_CHARACTERS = 135  # in a line of text
_PAPER = (255, 255, 255)
_INK = (30, 30, 30)
_OUTSIDE = np.array([200, 206, 214])
_INSIDE = np.array([226, 196, 140])  # the backs of triangles, as seen through a hole
_MARK_COLOURS = ((220, 20, 30), (0, 90, 220), (160, 30, 190), (0, 130, 70))
_REMOVED = _MARK_COLOURS[0]
_ADDED = _MARK_COLOURS[3]
_FROM_ABOVE = np.array([0.08, -0.5, 0.86])
_SLANTS = ((0.42, 0.68, 0.6), (0.1, 0.17, 0.98), (0.2, 0.95, 0.25), (0.95, 0.2, 0.25))
_LIGHT = np.array([-0.35, -0.55, 0.76])  # right, down, towards the eye


@dataclass(frozen=True)
class _View:
    axes: Array  # right, down and towards the eye
    centre: Array
    width: float  # mm

    def projected(self, points: Array, side: int) -> Array:
        middle = np.array([side / 2, side / 2, 0])
        return (points - self.centre) @ self.axes.T * (side / self.width) + middle


def draw(mesh: Mesh, findings: Sequence[Finding], title: str) -> Image.Image:
    """Every finding has a place. Marks show through the mesh, so that none is hidden."""
    place = np.array(findings[0].place)
    on_bed = findings[0].rule in BED_RULES
    axes = _axes(_FROM_ABOVE if on_bed else _clearest_side(mesh, place))
    marked = [_marks(finding).reshape(-1, 3) for finding in findings]
    whole = _view_of(np.concatenate([mesh.vertices, *marked, [place]]), axes)
    close = _View(axes, place, _close_width(marked[0], whole.width))
    overview = "The whole, with the outline of the bed" if on_bed else "The whole"
    panels = [
        (f"{name}, {_across(view)}", _picture(mesh, findings, view))
        for view, name in ((whole, overview), (close, "Close to 1"))
    ]
    return _page(title, panels, _captions(findings))


def draw_change(old: Marked, new: Marked, title: str, captions: Sequence[str]) -> Image.Image:
    """Two versions from one side: what was removed in the old, and what was added in the new."""
    (old_mesh, removed), (new_mesh, added) = old, new
    mesh, marks = new if _areas(added).sum() > _areas(removed).sum() or not len(removed) else old
    place = marks[_areas(marks).argmax()].mean(axis=0)
    axes = _axes(_clearest_side(mesh, place))
    view = _view_of(np.concatenate([old_mesh.vertices, new_mesh.vertices]), axes)
    panels = []
    for name, (mesh, marks), colour in (
        ("Before, with what was removed in red", old, _REMOVED),
        ("After, with what was added in green", new, _ADDED),
    ):
        image = _tinted(mesh, [(marks, colour)], view).reduce(_FINER)
        panels.append((f"{name}, {_across(view)}", image))
    return _page(title, panels, [(text, _INK) for text in captions])


def _areas(corners: Array) -> Array:
    return Mesh(corners.reshape(-1, 3), np.arange(3 * len(corners)).reshape(-1, 3)).areas


def _across(view: _View) -> str:
    return f"{figures([view.width], digits=3)} mm across"


def _page(
    title: str, panels: Sequence[tuple[str, Image.Image]], captions: Iterable[tuple[str, _Colour]]
) -> Image.Image:
    lines = [
        (line, colour)
        for text, colour in captions
        for line in textwrap.wrap(_legible(text), _CHARACTERS)
    ]
    top = 2 * _LINE + _MARGIN
    size = (2 * _SIDE + 3 * _MARGIN, top + _SIDE + 2 * _MARGIN + _LINE * len(lines))
    page = Image.new("RGB", size, _PAPER)
    pen = ImageDraw.Draw(page)
    font = ImageFont.load_default(17)
    pen.text((_MARGIN, 12), _legible(title)[-_CHARACTERS:], _INK, font)
    for column, (name, image) in enumerate(panels):
        left = _MARGIN + column * (_SIDE + _MARGIN)
        page.paste(image, (left, top))
        pen.rectangle((left, top, left + _SIDE, top + _SIDE), outline=(190, 190, 190))
        pen.text((left, top - _LINE), name, (100, 100, 100), font)
    for row, (text, colour) in enumerate(lines):
        pen.text((_MARGIN, top + _SIDE + _MARGIN + row * _LINE), text, colour, font)
    return page


def _marks(finding: Finding) -> Array:
    return finding.marks if isinstance(finding, MarkedFinding) else np.zeros((0, 3, 3))


def _colour(position: int) -> _Colour:
    return _MARK_COLOURS[position % len(_MARK_COLOURS)]


def _legible(text: str) -> str:
    """Pillow's own font has little more than ASCII, so other letters are spelled out."""
    return one_line(text).replace("mm³", "cubic mm").encode("ascii", "backslashreplace").decode()


def _captions(findings: Sequence[Finding]) -> Iterator[tuple[str, _Colour]]:
    for position, own in enumerate(findings):
        yield (
            f"{position + 1}. {own.rule}: {own.count} {where(own)}. {own.message}",
            _colour(position),
        )


def _clearest_side(mesh: Mesh, place: Array) -> Array:
    """The direction from which the fewest triangles hide a place; the nearer corners first."""
    outwards = place - mesh.bounds.mean(axis=0)
    corners = np.array(list(product((1, -1), (-1, 1), (1, -1))))
    corners = corners[np.argsort(-corners @ outwards, kind="stable")]
    hidden = {}
    for towards in (corner * slant for slant in _SLANTS for corner in corners):
        count = _triangles_before(mesh, place, _axes(towards))
        if not count:
            return towards
        hidden[tuple(towards)] = count
    return np.array(min(hidden, key=hidden.__getitem__))


def _triangles_before(mesh: Mesh, place: Array, axes: Array) -> int:
    seen = (mesh.vertices - place) @ axes.T
    faces = mesh.faces
    for axis in (0, 1):  # only a triangle with corners on both sides can cover it
        sides = (seen[:, axis] > 0)[faces]
        faces = faces[(sides[:, 0] != sides[:, 1]) | (sides[:, 0] != sides[:, 2])]
    x, y, depth = seen[faces].T
    weights = np.roll(x, 1, 0) * np.roll(y, 2, 0) - np.roll(x, 2, 0) * np.roll(y, 1, 0)
    covers = (weights > 0).all(axis=0) | (weights < 0).all(axis=0)
    depths = (weights * depth).sum(axis=0)[covers] / weights.sum(axis=0)[covers]
    return int((depths > 0.01).sum())


def _axes(towards: Array) -> Array:
    """Those of a view from a direction, with Z up."""
    towards = towards / np.linalg.norm(towards)
    right = np.cross((0, 0, 1), towards)
    right /= np.linalg.norm(right)
    return np.array([right, np.cross(right, towards), towards])


def _view_of(points: Array, axes: Array) -> _View:
    seen = points @ axes.T
    middle = (seen.min(axis=0) + seen.max(axis=0)) / 2
    return _View(axes, middle @ axes, max(1.15 * np.ptp(seen[:, :2], axis=0).max(), 1e-3))


def _close_width(marked: Array, whole_width: float) -> float:
    size = np.linalg.norm(np.ptp(marked, axis=0)) if len(marked) else whole_width
    return float(np.clip(3 * size, whole_width / 40, whole_width / 3))


def _tinted(mesh: Mesh, tints: Sequence[tuple[Array, _Colour]], view: _View) -> Image.Image:
    """With each set of marks in its colour, the first on top."""
    side = _SIDE * _FINER
    image = _shaded(mesh, view).resize((side, side), Image.Resampling.BILINEAR)
    for marks, colour in reversed(tints):
        image.paste(colour, mask=_stencil(view.projected(marks, side)[:, :, :2], side))
    return image


def _picture(mesh: Mesh, findings: Sequence[Finding], view: _View) -> Image.Image:
    side = _SIDE * _FINER
    tints = [(_marks(finding), _colour(position)) for position, finding in enumerate(findings)]
    image = _tinted(mesh, tints, view)
    pen = ImageDraw.Draw(image)
    font = ImageFont.load_default(20 * _FINER)
    for position, finding in enumerate(findings):
        x, y, _ = view.projected(np.array(finding.place), side).clip(-side, 2 * side)
        radius = (14 + 5 * position) * _FINER
        pen.circle((x, y), radius + _FINER, outline=_PAPER, width=4 * _FINER)
        pen.circle((x, y), radius, outline=_colour(position), width=2 * _FINER)
        beside = (x + radius + 4 * _FINER + 8 * _FINER * position, y - radius)
        label = str(position + 1)
        pen.text(beside, label, _colour(position), font, stroke_width=4, stroke_fill=_PAPER)
    return image.reduce(_FINER)


def _stencil(marks: Array, side: int) -> Image.Image:
    """Triangles as a tint with thin sides, and edges as bold lines."""
    stencil = Image.new("L", (side, side))
    pen = ImageDraw.Draw(stencil)
    is_in_view = ((marks.max(axis=1) > 0) & (marks.min(axis=1) < side)).all(axis=1)
    marks = marks[is_in_view].clip(-1e6, 1e6)
    is_edge = (marks[:, 1] == marks[:, 2]).all(axis=1)
    triangles = marks[~is_edge].reshape(-1, 6).tolist()
    for corners in triangles:
        pen.polygon(corners, fill=120)
    if len(triangles) <= _MOST_OUTLINED:
        for corners in triangles:
            pen.polygon(corners, outline=200)
    for ends in marks[is_edge, :2].reshape(-1, 4).tolist():
        pen.line(ends, fill=255, width=3 * _FINER)
    return stencil


def _shaded(mesh: Mesh, view: _View) -> Image.Image:
    """Coarser than usual if very many triangles lie behind each other."""
    normals = mesh.normals @ view.axes.T
    shares = np.abs(mesh.area_vectors @ view.axes[2]) / view.width**2  # of the view
    corners = view.projected(mesh.vertices, 1)[mesh.faces]
    is_in_view = ((corners.max(axis=1) > 0) & (corners.min(axis=1) < 1))[:, :2].all(axis=1)
    shown = np.flatnonzero(is_in_view & (np.abs(normals[:, 2]) > 1e-4) & (shares > 1e-14))
    layers = max(np.minimum(shares[shown], 1).sum(), 1)
    side = min(_SIDE * _FINER, int(np.sqrt(_MOST_SAMPLES / layers)) + 1)
    corners = corners[shown] * side
    corners[:, :, 2] += 1 - corners[:, :, 2].min(initial=0)  # the buffer takes no negative depth
    labels = nearest_labels(corners, shown + 1, side, side)
    is_back = normals[:, 2:] < 0
    light = 0.55 + 0.45 * np.clip(np.where(is_back, -normals, normals) @ _LIGHT, 0, 1)
    palette = np.vstack([_PAPER, np.where(is_back, _INSIDE, _OUTSIDE) * light[:, None]])
    return Image.fromarray(palette.astype(np.uint8)[labels])
