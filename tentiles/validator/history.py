"""Which files a branch has changed, and what they held before. git is only ever read."""

import os
import subprocess
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from ..disk import checksum_of
from ..errors import quoted
from ..geometry.files.contents import LARGEST_FILE
from ..geometry.files.mesh_file import SUFFIXES, is_lfs_pointer
from .changes import Kind

_LONGEST_POINTER = 1024  # bytes, by the specification of Git LFS


class GitError(Exception):
    """Why git gave no answer, as part of a sentence."""


class Blob(NamedTuple):
    """A file's content in a repository."""

    top: Path
    id: str

    def copy_to(self, file: IO[bytes]) -> None:
        """As it is stored, so a Git LFS pointer stays one. Raises GitError."""
        _git(self.top, "cat-file", "blob", self.id, output=file)


class Difference(NamedTuple):
    """How a mesh file stands to the commit."""

    kind: Kind
    earlier: Blob | None = None  # None if there was no such file, or its bytes are the same
    earlier_path: Path | None = None  # if it was renamed


@dataclass
class Comparison:
    """A file that is in neither collection could not be compared, and is to be checked."""

    unchanged: set[Path] = field(default_factory=set)
    differences: dict[Path, Difference] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    is_made: bool = False  # whether any repository had the commit


def compare(
    ref: str, given: Sequence[Path], files: Iterable[Path], wholes: Collection[Path]
) -> Comparison:
    """For the `files` that were found in the `given` paths, and any that have gone from there.

    They are compared with the last commit that the checked-out branch shares with `ref`.
    In a folder of `wholes`, a file counts as unchanged only if everything in it is.
    """
    top_of = cache(_top_of)
    by_top: dict[Path | None, list[Path]] = {top_of(_real(path)): [] for path in given}
    for path in files:
        by_top.setdefault(top_of(_real(path).parent), []).append(path)
    comparison = Comparison()
    for top, paths in by_top.items():
        cause = "they are not in a git repository"
        if top:
            try:
                _Commit(top, ref).add_to(comparison, given, paths, wholes)
                comparison.is_made = True
                continue
            except GitError as error:
                cause = str(error)
        if paths:
            which = f"All files in {top.as_posix()}" if top else f"Files like {paths[0].as_posix()}"
            notice = f"{which} are checked, and not compared with {quoted(ref)}: {cause}."
            comparison.notices.append(notice)
    return comparison


def _real(path: Path) -> Path:
    """Unlike `resolve`, this takes a link that leads in a circle."""
    return Path(os.path.realpath(path))


def _top_of(path: Path) -> Path | None:
    """The folder of the repository, or submodule, that a resolved path lies in."""
    folders = (path, *path.parents)
    return next((folder for folder in folders if os.path.lexists(folder / ".git")), None)


def _git(top: Path, *words: str, given: bytes = b"", output: IO[bytes] | None = None) -> bytes:
    try:
        run = subprocess.run(
            ["git", *words],
            cwd=top,
            input=given,
            stdout=output or subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
    except OSError as error:
        raise GitError(f"git cannot be run ({error.strerror}). Install it") from None
    if run.returncode:
        said = run.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise GitError(f"git says: {said[:200].rstrip('.')}")
    return run.stdout


class _Commit:
    """The files as they were where the branch left a ref. A name is a path from the top."""

    def __init__(self, top: Path, ref: str) -> None:
        self._top = top
        self._notices: list[str] = []
        self._id = self._shared_with(ref)
        self._blobs: dict[str, str] = {}
        for row in _git(top, "ls-tree", "-r", "-z", self._id).split(b"\0")[:-1]:
            facts, _, name = row.partition(b"\t")
            _, kind, blob = facts.decode().split()
            if kind == "blob":
                self._blobs[os.fsdecode(name)] = blob

    def _shared_with(self, ref: str) -> str:
        """The last commit that the work tree has in common with a ref."""
        commit = self._id_of(ref)
        merging = _git(self._top, "rev-parse", "--revs-only", "MERGE_HEAD").decode().split()
        try:
            return _git(self._top, "merge-base", commit, "HEAD", *merging).decode().strip()
        except GitError:
            self._notices.append(
                f"This clone has no commit that its branch shares with {quoted(ref)}, so what "
                "changed there counts too. If the clone is shallow, run: git fetch --unshallow"
            )
            return commit

    def _id_of(self, ref: str) -> str:
        is_shallow = _git(self._top, "rev-parse", "--is-shallow-repository").strip() == b"true"
        try:
            found = _git(self._top, "rev-parse", "--verify", "--end-of-options", ref + "^{commit}")
        except GitError:
            if is_shallow:
                raise GitError("this shallow clone lacks that commit. Fetch it first") from None
            raise GitError("the repository has no such commit. Check it, or fetch it") from None
        return found.decode().strip()

    def add_to(
        self,
        comparison: Comparison,
        given: Sequence[Path],
        files: Sequence[Path],
        wholes: Collection[Path],
    ) -> None:
        """Raises GitError, and has then added nothing."""
        names = {path: self._name_of(path) for path in files}
        members = {whole: [name for name, _ in self._within(whole)] for whole in wholes}
        today = self._blobs_today({*names.values()}.union(*members.values()))
        same = {name for name in today if self._is_same(name, today[name])}
        absent = dict(pair for path in given for pair in self._absent_from(path))
        sparse = self._not_checked_out() if absent else {}
        gone = {name: path for name, path in absent.items() if name not in sparse}
        new = {name: today[name] for name in names.values() if name in today}
        new = {name: blob for name, blob in new.items() if name not in self._blobs}
        old_names = self._renames(new, gone)
        comparison.notices += self._notices
        comparison.notices += [
            f"{path.as_posix()} has changed, and is not checked: the sparse checkout leaves it out."
            for name, path in absent.items()
            if name in sparse and sparse[name] != self._blobs[name]
        ]
        for path, name in names.items():
            if name in same:
                comparison.unchanged.add(path)
            elif name in today and path.suffix.lower() in SUFFIXES:
                old_name = old_names.get(name, name)
                difference = self._difference(old_name, today[name], gone.pop(old_name, None))
                comparison.differences[path] = difference
        for name, path in gone.items():
            comparison.differences[path] = Difference("deleted", Blob(self._top, self._blobs[name]))
        for whole, stored in members.items():
            inside = {path for path in files if path.is_relative_to(whole)}
            if not same.issuperset([*stored, *map(names.__getitem__, inside)]):
                comparison.unchanged -= inside

    def _difference(self, old_name: str, blob: str, earlier_path: Path | None) -> Difference:
        if old_name not in self._blobs:
            return Difference("new")
        earlier = None if self._blobs[old_name] == blob else Blob(self._top, self._blobs[old_name])
        return Difference("renamed" if earlier_path else "changed", earlier, earlier_path)

    def _name_of(self, path: Path) -> str:
        return _real(path).relative_to(self._top).as_posix()

    def _within(self, path: Path) -> Iterator[tuple[str, PurePosixPath]]:
        """The commit's files at or below a path: each one's name, and its path from there."""
        if not _real(path).is_relative_to(self._top):
            return
        start = self._name_of(path)
        if start in self._blobs:
            yield start, PurePosixPath()
        elif not path.is_file():
            prefix = f"{start}/".removeprefix("./")
            names = (name for name in self._blobs if name.startswith(prefix))
            yield from ((name, PurePosixPath(name.removeprefix(prefix))) for name in names)

    def _absent_from(self, given: Path) -> Iterator[tuple[str, Path]]:
        for name, below in self._within(given):
            is_hidden = any(folder.startswith(".") for folder in below.parts[:-1])
            is_mesh = name.lower().endswith(SUFFIXES)
            if is_mesh and not is_hidden and not os.path.lexists(self._top / name):
                yield name, given / below

    def _not_checked_out(self) -> dict[str, str]:
        """The ids of the files that git tracks, and a sparse checkout keeps off the disk."""
        rows = _git(self._top, "ls-files", "-t", "--stage", "-z").split(b"\0")
        skipped = (row.split(b"\t", 1) for row in rows if row.startswith(b"S "))
        return {os.fsdecode(name): facts.split()[2].decode() for facts, name in skipped}

    def _blobs_today(self, names: Iterable[str]) -> dict[str, str]:
        """The ids that the files would get now, after git's own care for line ends and LFS.

        A file whose very bytes are in the commit keeps that id, as one committed with CRLF does.
        """
        stored = set(self._blobs.values())
        blobs = self._hashed([name for name in names if _can_be_hashed(self._top / name)])
        unknown = [name for name, blob in blobs.items() if blob != self._blobs.get(name)]
        unfiltered = self._hashed(unknown, "--no-filters")
        return blobs | {name: blob for name, blob in unfiltered.items() if blob in stored}

    def _hashed(self, names: Sequence[str], *options: str) -> dict[str, str]:
        lines = "".join(f'"{_escaped(name)}"\n' for name in names)
        blobs = _git(self._top, "hash-object", *options, "--stdin-paths", given=lines.encode())
        return dict(zip(names, blobs.decode().split(), strict=True))

    def _is_same(self, name: str, blob: str) -> bool:
        """Also if the commit has a Git LFS pointer to just these bytes."""
        earlier = self._blobs.get(name)
        if earlier in (None, blob):
            return earlier == blob
        assert earlier
        if int(_git(self._top, "cat-file", "-s", earlier)) > _LONGEST_POINTER:
            return False
        stored = _git(self._top, "cat-file", "blob", earlier)
        return is_lfs_pointer(stored) and f"sha256:{checksum_of(self._top / name)}" in str(stored)

    def _renames(self, new: dict[str, str], gone: Collection[str]) -> dict[str, str]:
        """The old name of each new file that has one: by git's likeness, or by equal bytes."""
        if not (new and gone):
            return {}
        options = ("--name-status", "-z", "--find-renames", "--diff-filter=R")
        words = os.fsdecode(_git(self._top, "diff-index", *options, self._id, "--")).split("\0")
        pairs = zip(words[2::3], words[1::3], strict=False)
        old_names = {name: old for name, old in pairs if name in new and old in gone}
        by_blob = defaultdict(list)
        for name in sorted(set(gone) - set(old_names.values())):
            by_blob[self._blobs[name]].append(name)
        for name, blob in sorted(new.items()):
            if name not in old_names and by_blob[blob]:
                old_names[name] = by_blob[blob].pop(0)
        return old_names


def _can_be_hashed(path: Path) -> bool:
    return os.access(path, os.R_OK) and path.is_file() and path.stat().st_size <= LARGEST_FILE


def _escaped(name: str) -> str:
    """As git reads a name in quotes, whatever is in it."""
    return "".join(f"\\{byte:03o}" for byte in os.fsencode(name))
