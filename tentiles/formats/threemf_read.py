"""A 3MF package: its limits, its model files, and the meshes that its build items come to."""

import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from ..errors import UnreadableError
from ..geometry.mesh import Array, Mesh
from .contents import MOST_PLACED_MESHES, MOST_TRIANGLES_READ, Contents, PlacedMesh, require_at_most
from .dialect import Dialect, Project
from .safe_xml import broken, tree
from .threemf_model import ModelFile, Reference, Tally
from .threemf_write import MODEL_RELATION

LARGEST_UNPACKED = 1 << 30
LARGEST_RATIO = 100  # for members over LARGEST_SMALL; meshes pack about tenfold
LARGEST_SMALL = 8 << 20
MOST_MEMBERS = 10_000
DEEPEST = 32
_STILL = np.eye(4)
_SLICER_FILE = re.compile(r"metadata/[^/]+\.(config|xml)")


def read(path: Path, dialects: Sequence[Dialect]) -> Contents:
    """Raises UnreadableError."""
    try:
        with zipfile.ZipFile(path) as archive, np.errstate(all="ignore"):
            contents = _Reader(archive, dialects).contents()
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise broken(f"it is not a whole ZIP archive: {str(error)[:80]}") from None
    if contents.lacks_thumbnail:
        return replace(
            contents, left_out=("broken-package in part: lib3mf stops at the missing thumbnail",)
        )
    return _with_second_opinion(contents, path)


def _with_second_opinion(contents: Contents, path: Path) -> Contents:
    """lib3mf knows the rest of the specification. It has no limits, so it goes second."""
    try:
        import lib3mf
    except ImportError:
        return replace(contents, left_out=("broken-package in part: lib3mf is not installed",))
    reader = lib3mf.get_wrapper().CreateModel().QueryReader("3mf")
    try:
        try:
            reader.ReadFromFile(str(path))
        except UnicodeEncodeError:  # it takes only paths that are UTF-8
            with tempfile.TemporaryDirectory() as folder:
                reader.ReadFromFile(shutil.copyfile(path, f"{folder}/copy.3mf"))
    except lib3mf.ELib3MFException as error:
        fault = f"the reference reader, lib3mf, refuses it: {error.get_error_message()}"
        return replace(contents, package_fault=fault[:200])
    return contents


def _key(name: str) -> str:
    return unquote(name).lstrip("/").casefold()


class _Size(NamedTuple):
    parts: int
    triangles: int
    levels: int


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, dialects: Sequence[Dialect]) -> None:
        members = archive.infolist()
        require_at_most(len(members), MOST_MEMBERS, "members")
        require_at_most(
            sum(member.file_size for member in members), LARGEST_UNPACKED, "bytes unpacked"
        )
        packed = Path(archive.filename or "").stat().st_size
        if sum(member.file_size for member in members) > max(LARGEST_SMALL, LARGEST_RATIO * packed):
            raise UnreadableError("too-large", f"it unpacks to over {LARGEST_RATIO} times its size")
        if any(
            member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            for member in members
        ):
            raise broken("it uses a compression that 3MF forbids")
        self.archive = archive
        self.members = {_key(member.filename): member for member in members}
        self.metadata = {
            member.filename: self._small(member.filename)
            for key, member in self.members.items()
            if _SLICER_FILE.fullmatch(key) and member.file_size <= LARGEST_SMALL
        }
        self.volumes = self._project(dialects).printed_ranges
        self.tally = Tally()
        self.files: dict[str, ModelFile] = {}
        self.meshes: dict[tuple[str, int], list[Mesh]] = {}
        self.sizes: dict[tuple[str, int], _Size] = {}

    def _project(self, dialects: Sequence[Dialect]) -> Project:
        for dialect in dialects:
            names = [name for name in dialect.files if _key(name) in self.members]
            if dialect.files[0] in names:
                return dialect.read({name: self._small(name) for name in names})
        return Project()

    def _member(self, name: str) -> zipfile.ZipInfo:
        if _key(name) not in self.members:
            raise broken(f"{name[:200]} is missing from it")
        return self.members[_key(name)]

    def _small(self, name: str) -> bytes:
        require_at_most(self._member(name).file_size, LARGEST_SMALL, f"bytes in {name}")
        with self.archive.open(self._member(name)) as stream:
            return stream.read(LARGEST_SMALL)

    def _file(self, name: str) -> ModelFile:
        if _key(name) not in self.files:
            with self.archive.open(self._member(name)) as stream:
                self.files[_key(name)] = ModelFile(stream, name, self.tally)
        return self.files[_key(name)]

    def contents(self) -> Contents:
        tree(self._small("[Content_Types].xml"), "[Content_Types].xml")
        relations = tree(self._small("_rels/.rels"), "_rels/.rels")
        targets = [
            relation.get("Target", "")
            for relation in relations
            if relation.get("Type") == MODEL_RELATION
        ]
        if not targets:
            raise broken("_rels/.rels names no model")
        build = self._file(targets[0]).build
        if build is None:
            raise broken("its model has no build element")
        for name in (
            member.filename for key, member in self.members.items() if key.endswith(".model")
        ):
            for number in self._file(name).objects:  # lib3mf will follow the unused ones too
                self._size(Reference(name, number, _STILL), ())
        sizes = [self._size(item, ()) for item in build]
        require_at_most(sum(size.parts for size in sizes), MOST_PLACED_MESHES, "placed parts")
        require_at_most(
            sum(size.triangles for size in sizes), MOST_TRIANGLES_READ, "placed triangles"
        )
        parts = [
            part for number, item in enumerate(build) for part in self._parts(item, _STILL, number)
        ]
        pictures = [r.get("Target", "") for r in relations if "thumbnail" in r.get("Type", "")]
        lacks_thumbnail = any(_key(name) not in self.members for name in pictures)
        return Contents(tuple(parts), self.metadata, lacks_thumbnail=lacks_thumbnail)

    def _size(self, reference: Reference, above: tuple[tuple[str, int], ...]) -> _Size:
        """The parts and triangles that an object comes to, counted before any is placed."""
        key = (_key(reference.file), reference.id)
        file = self._file(reference.file)
        if key in above:
            raise broken(f"object {reference.id} contains itself")
        require_at_most(len(above), DEEPEST, "levels of components")
        if key not in self.sizes:
            if reference.id not in file.objects:
                raise broken(f"object {reference.id} is used, and {file.name} does not define it")
            found = file.objects[reference.id]
            whole = found.mesh(file.scale)
            # Supports, surfaces and a slicer's modifiers need not be solid.
            meshes = (
                [whole] if found.kind in ("model", "solidsupport") and not found.components else []
            )
            if meshes and reference.id in self.volumes:
                ranges = self.volumes[reference.id]
                if sum(len(whole.faces[faces]) for faces in ranges) > len(whole.faces):
                    raise broken(f"the volumes of object {reference.id} share triangles")
                meshes = [whole.only(faces) for faces in ranges]
            self.meshes[key] = meshes
            inside = [self._size(component, (*above, key)) for component in found.components]
            self.sizes[key] = _Size(
                max(1, len(meshes) + sum(size.parts for size in inside)),
                len(whole.faces) + sum(size.triangles for size in inside),
                1 + max((size.levels for size in inside), default=0),
            )
            require_at_most(self.sizes[key].levels, DEEPEST, "levels of components")
        return self.sizes[key]

    def _parts(self, reference: Reference, outer: Array, item: int) -> Iterator[PlacedMesh]:
        matrix = outer @ reference.matrix
        for mesh in self.meshes[_key(reference.file), reference.id]:
            yield PlacedMesh(mesh, matrix, item)
        for component in self._file(reference.file).objects[reference.id].components:
            yield from self._parts(component, matrix, item)
