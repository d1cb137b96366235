"""A 3MF package: its model files, and the meshes that its build items come to."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from ..area import Point
from ..mesh import Array, Mesh
from .contents import (
    MOST_PLACED_MESHES,
    MOST_TRIANGLES_READ,
    Contents,
    Dialect,
    Flaw,
    Notes,
    PlacedMesh,
    Project,
    Use,
    require_at_most,
)
from .threemf_archive import Archive, broken, key_of, tree
from .threemf_model import ModelFile, Object, Reference, Tally
from .threemf_reference import with_second_opinion
from .threemf_write import MODEL_RELATION

DEEPEST = 32  # levels of components
_STILL = np.eye(4)
_SOLID_KINDS = ("model", "solidsupport")  # supports and surfaces need not be closed
_Key = tuple[str, int]  # of an object: its file and its id


def read(path: Path, dialects: Sequence[Dialect]) -> Contents:
    """Raises UnreadableError."""
    try:
        with zipfile.ZipFile(path) as opened, np.errstate(all="ignore"):
            contents = _Reader(Archive(opened), dialects).contents()
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise broken(f"it is damaged or not a 3MF: {str(error)[:80]}") from None
    return contents if contents.is_gcode else with_second_opinion(contents, path)


class _Size(NamedTuple):
    meshes: int
    triangles: int
    levels: int


class _Reader:
    def __init__(self, archive: Archive, dialects: Sequence[Dialect]) -> None:
        self.archive = archive
        self.tally = Tally()
        self.files: dict[str, ModelFile] = {}
        self.meshes: dict[_Key, list[tuple[Mesh, Use]]] = {}
        self.sizes: dict[_Key, _Size] = {}
        tree(archive.small("[Content_Types].xml"), "[Content_Types].xml")
        self.relations = tree(archive.small("_rels/.rels"), "_rels/.rels")
        models = _targets(self.relations, MODEL_RELATION)
        if not models:
            raise broken("_rels/.rels names no model")
        self.root = self._file(models[0])
        self.project = self._project(dialects)

    def contents(self) -> Contents:
        build = self.root.build
        if build is None:
            raise broken("its model has no build element")
        if not build and self.archive.ending_in(".gcode"):
            return Contents((), is_gcode=True)
        self._require_within_limits(build)
        placed = list(self._placed_items(build))
        left_out = []
        unprinted = sum(not item.is_printable for item in build)
        if unprinted:
            left_out.append(f"all rules, for objects that are set not to print ({unprinted})")
        return Contents(
            parts=tuple(mesh for mesh, use in placed if use is Use.PRINTED),
            negatives=tuple(mesh for mesh, use in placed if use is Use.NEGATIVE),
            metadata=self.archive.slicer_files(),
            flaws=tuple(dict.fromkeys(self._flaws())),
            left_out=tuple(left_out),
            is_project=self.project.is_laid_out,
            is_welded_by_slicer=False,
        )

    def _file(self, name: str) -> ModelFile:
        if key_of(name) not in self.files:
            with self.archive.open(name) as stream:
                self.files[key_of(name)] = ModelFile(stream, name, self.tally)
        return self.files[key_of(name)]

    def _project(self, dialects: Sequence[Dialect]) -> Project:
        by_object = {number: defined.metadata for number, defined in self.root.objects.items()}
        notes = Notes(self.archive.small_if_there, self.root.metadata, by_object)
        projects = (dialect(notes) for dialect in dialects)
        return next(filter(None, projects), Project())

    def _project_for(self, file: ModelFile) -> Project:
        """A slicer's notes are about the objects of the root model."""
        return self.project if file is self.root else Project()

    def _flaws(self) -> Iterator[Flaw]:
        models = _targets(self.relations, MODEL_RELATION)
        if len(models) > 1:
            detail = f"_rels/.rels names {len(models)} models, and programs differ in their choice"
            yield Flaw("broken-package", detail, is_harmless=False)
        for name in self.archive.repeated_names()[:1]:
            yield Flaw("broken-package", f"it holds {name[:200]} twice", is_harmless=False)
        for file in self.files.values():
            yield from (Flaw("broken-package", detail) for detail in file.faults)
        if any(name not in self.archive for name in _targets(self.relations, "thumbnail")):
            yield Flaw("missing-thumbnail")
        for number in self._unused_meshes()[:1]:
            detail = f"object {number} is not on the plate, so PrusaSlicer cannot load the file"
            yield Flaw("unloadable", detail, is_harmless=False)

    def _unused_meshes(self) -> list[int]:
        """The root model's objects that have triangles, and that no item of the build leads to."""
        used = set()
        references = list(self.root.build or ())
        for reference in references:
            key = (key_of(reference.file), reference.id)
            if key not in used:
                used.add(key)
                references += self._object(reference).components
        root = key_of(self.root.name)
        objects = self.root.objects.items()
        return [
            number for number, defined in objects if defined.indices and (root, number) not in used
        ]

    def _require_within_limits(self, build: list[Reference]) -> None:
        for name in self.archive.ending_in(".model"):
            for number in self._file(name).objects:  # lib3mf will follow the unused ones too
                self._size(Reference(name, number, _STILL), ())
        sizes = [self._size(item, ()) for item in build]
        require_at_most(sum(size.meshes for size in sizes), MOST_PLACED_MESHES, "placed meshes")
        triangles = sum(size.triangles for size in sizes)
        require_at_most(triangles, MOST_TRIANGLES_READ, "placed triangles")

    def _size(self, reference: Reference, above: tuple[_Key, ...]) -> _Size:
        """The meshes and triangles that an object comes to, counted before any is placed."""
        key = (key_of(reference.file), reference.id)
        if key in above:
            raise broken(f"object {reference.id} contains itself")
        require_at_most(len(above), DEEPEST, "levels of components")
        if key not in self.sizes:
            defined = self._object(reference)
            self.meshes[key] = self._meshes_of(reference)
            inside = [self._size(component, (*above, key)) for component in defined.components]
            self.sizes[key] = _Size(
                max(1, len(self.meshes[key]) + sum(size.meshes for size in inside)),
                len(defined.indices) // 3 + sum(size.triangles for size in inside),
                1 + max((size.levels for size in inside), default=0),
            )
            require_at_most(self.sizes[key].levels, DEEPEST, "levels of components")
        return self.sizes[key]

    def _object(self, reference: Reference) -> Object:
        file = self._file(reference.file)
        if reference.id not in file.objects:
            raise broken(f"object {reference.id} is used, and {file.name} does not define it")
        return file.objects[reference.id]

    def _meshes_of(self, reference: Reference) -> list[tuple[Mesh, Use]]:
        file = self._file(reference.file)
        defined = self._object(reference)
        whole = defined.mesh(file.scale)
        if defined.components:
            return []
        ranges = self._project_for(file).ranges_of(reference.id)
        if ranges is None:
            return [(whole, Use.PRINTED)]
        if sum(len(whole.faces[faces]) for faces, _ in ranges) > len(whole.faces):
            raise broken(f"the volumes of object {reference.id} share triangles")
        return [(whole.only(faces), use) for faces, use in ranges]

    def _placed_items(self, build: list[Reference]) -> Iterator[tuple[PlacedMesh, Use]]:
        copies: Counter[int] = Counter()
        for number, item in enumerate(build):
            copy = copies[item.id]
            copies[item.id] += 1
            if not item.is_printable:
                continue
            placed = list(self._placed(item, (), Use.PRINTED))
            printed = [mesh for mesh, use in placed if use is Use.PRINTED]
            plate = self.project.plate_of(item.id, copy, _centre(printed))
            name = self._name(item) or f"object {item.id}"
            for mesh, use in placed:
                yield replace(mesh, item=number, name=name[:200], plate=plate), use

    def _placed(
        self, reference: Reference, above: tuple[Reference, ...], use: Use
    ) -> Iterator[tuple[PlacedMesh, Use]]:
        """`use` is what the objects above have made of this one."""
        defined = self._object(reference)
        if use is Use.SETTING or (use is Use.PRINTED and defined.kind not in _SOLID_KINDS):
            return
        chain = (*above, reference)
        matrix = _product(chain)
        heeded = [link for link in chain if not link.is_padded]  # PrusaSlicer skips the others
        in_slicer = _product(heeded) if len(heeded) < len(chain) else None
        for mesh, inner_use in self.meshes[key_of(reference.file), reference.id]:
            placed = PlacedMesh(mesh, matrix, matrix_in_slicer=in_slicer)
            yield placed, inner_use if use is Use.PRINTED else use
        project = self._project_for(self._file(reference.file))
        for position, component in enumerate(defined.components):
            inner_use = project.use_of(reference.id, position, component.id)
            yield from self._placed(component, chain, inner_use if use is Use.PRINTED else use)

    def _name(self, reference: Reference) -> str:
        """A copy that is only a component, as PrusaSlicer writes them, has the original's name."""
        defined = self._object(reference)
        name = self._project_for(self._file(reference.file)).name_of(reference.id) or defined.name
        if not name and len(defined.components) == 1:
            return self._name(defined.components[0])
        return name


def _product(chain: Sequence[Reference]) -> Array:
    """The transforms of an item and of the components below it, as one."""
    return reduce(np.matmul, (link.matrix for link in chain), _STILL)


def _targets(relations: Element, kind: str) -> list[str]:
    return [link.get("Target", "") for link in relations if kind in link.get("Type", "")]


def _centre(meshes: list[PlacedMesh]) -> Point:
    """Roughly the middle of an item, seen from above."""
    middles = [
        part.matrix @ [*part.mesh.bounds.mean(axis=0), 1] for part in meshes if len(part.mesh.faces)
    ]
    if not middles:
        return 0, 0
    x, y = np.mean(middles, axis=0)[:2]
    return x, y
