"""A 3MF package: its limits, its model files, and the parts that its build items come to."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import numpy as np

from ..errors import UnreadableError
from ..plates.mesh import Array, Mesh
from .contents import MOST_PARTS, MOST_TRIANGLES, Contents, Part, require_at_most
from .safe_xml import broken, tree
from .threemf_model import ModelFile, Reference, Tally
from .threemf_write import MODEL_RELATION

LARGEST_UNPACKED = 1 << 30
LARGEST_RATIO = 100  # for members over LARGEST_SMALL; meshes pack about tenfold
LARGEST_SMALL = 8 << 20
MOST_MEMBERS = 10_000
DEEPEST = 32
PRUSA_MODEL = "Metadata/Slic3r_PE_model.config"
_SLICER_FILES = (
    PRUSA_MODEL,
    "Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml",
    "Metadata/model_settings.config",
    "Metadata/project_settings.config",
    "Metadata/custom_gcode_per_layer.xml",
)


def read(path: Path) -> Contents:
    try:
        with zipfile.ZipFile(path) as archive, np.errstate(all="ignore"):
            contents = _Reader(archive).contents()
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError) as error:
        raise broken(f"it is not a whole ZIP archive: {str(error)[:80]}") from None
    if contents.lacks_thumbnail:
        return replace(contents, left_out=("broken-package in part: lib3mf stops at the missing thumbnail",))
    try:
        import lib3mf
    except ImportError:
        return replace(contents, left_out=("broken-package in part: lib3mf is not installed",))
    try:
        lib3mf.get_wrapper().CreateModel().QueryReader("3mf").ReadFromFile(str(path))
    except lib3mf.ELib3MFException as error:
        return replace(
            contents, package_fault=f"the reference reader, lib3mf, refuses it: {error.get_error_message()}"[:200]
        )
    return contents


def _key(name: str) -> str:
    return unquote(name).lstrip("/").casefold()


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        members = archive.infolist()
        require_at_most(len(members), MOST_MEMBERS, "members")
        require_at_most(sum(member.file_size for member in members), LARGEST_UNPACKED, "bytes unpacked")
        packed = Path(archive.filename or "").stat().st_size
        if sum(member.file_size for member in members) > max(LARGEST_SMALL, LARGEST_RATIO * packed):
            raise UnreadableError("too-large", f"it unpacks to over {LARGEST_RATIO} times its size")
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise broken("it uses a compression that 3MF forbids")
        self.archive, self.members = archive, {_key(member.filename): member for member in members}
        self.metadata = {name: self._small(name) for name in _SLICER_FILES if _key(name) in self.members}
        self.volumes = _prusa_volumes(self.metadata.get(PRUSA_MODEL))
        self.tally = Tally()
        self.files: dict[str, ModelFile] = {}
        self.meshes: dict[tuple[str, int], list[Mesh]] = {}
        self.sizes: dict[tuple[str, int], tuple[int, int]] = {}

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
        targets = [relation.get("Target", "") for relation in relations if relation.get("Type") == MODEL_RELATION]
        if not targets:
            raise broken("_rels/.rels names no model")
        build = self._file(targets[0]).build
        if build is None:
            raise broken("its model has no build element")
        sizes = [self._size(item, ()) for item in build]
        require_at_most(sum(parts for parts, _ in sizes), MOST_PARTS, "placed parts")
        require_at_most(sum(triangles for _, triangles in sizes), MOST_TRIANGLES, "placed triangles")
        parts = [part for number, item in enumerate(build) for part in self._parts(item, np.eye(4), number)]
        pictures = [r.get("Target", "") for r in relations if "thumbnail" in r.get("Type", "")]
        lacks_thumbnail = any(_key(name) not in self.members for name in pictures)
        return Contents(tuple(parts), self.metadata, lacks_thumbnail=lacks_thumbnail)

    def _size(self, reference: Reference, above: tuple[tuple[str, int], ...]) -> tuple[int, int]:
        """The parts and triangles that an object comes to, counted before any is placed."""
        key, file = (_key(reference.file), reference.id), self._file(reference.file)
        if key in above:
            raise broken(f"object {reference.id} contains itself")
        require_at_most(len(above), DEEPEST, "levels of components")
        if key not in self.sizes:
            if reference.id not in file.objects:
                raise broken(f"object {reference.id} is used, and {file.name} does not define it")
            found = file.objects[reference.id]
            whole = found.mesh(file.scale)
            # Supports, surfaces and a slicer's modifiers need not be solid, and are not printed as such.
            meshes = [whole] if found.kind in ("model", "solidsupport") and not found.components else []
            if meshes and reference.id in self.volumes:
                ranges = self.volumes[reference.id]
                if sum(len(whole.faces[faces]) for faces in ranges) > len(whole.faces):
                    raise broken(f"the volumes of object {reference.id} share triangles")
                meshes = [whole.only(faces) for faces in ranges]
            self.meshes[key] = meshes
            inside = [self._size(component, (*above, key)) for component in found.components]
            inside.append((len(meshes) or not inside, len(whole.faces)))
            self.sizes[key] = sum(parts for parts, _ in inside), sum(triangles for _, triangles in inside)
        return self.sizes[key]

    def _parts(self, reference: Reference, outer: Array, item: int, depth: int = 0) -> Iterator[Part]:
        require_at_most(depth, DEEPEST, "levels of components")
        matrix = outer @ reference.matrix
        for mesh in self.meshes[_key(reference.file), reference.id]:
            yield Part(mesh, matrix, item)
        for component in self._file(reference.file).objects[reference.id].components:
            yield from self._parts(component, matrix, item, depth + 1)


def _prusa_volumes(config: bytes | None) -> dict[int, list[slice]]:
    """PrusaSlicer keeps an object's parts and modifiers in one mesh, as ranges of triangles."""
    try:
        return {
            int(found.attrib["id"]): [
                slice(int(volume.attrib["firstid"]), int(volume.attrib["lastid"]) + 1)
                for volume in found.iterfind("volume")
                if all(m.get("value") == "ModelPart" for m in volume.iterfind("metadata[@key='volume_type']"))
            ]
            for found in tree(config, PRUSA_MODEL).iterfind("object[volume]")
        }
    except (KeyError, ValueError):
        raise broken(f"{PRUSA_MODEL} has a volume without a range of triangles") from None
