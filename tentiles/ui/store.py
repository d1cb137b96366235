"""Where the page keeps a user's work: designs, uploads, spools and the last port."""

import contextlib
import hashlib
import json
import os
import re
import shutil
import time
from collections.abc import Iterable, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from ..disk import write_whole
from ..errors import TentilesError

_UNUSED_FOR = 7 * 24 * 3600  # seconds after which an upload that no design names is deleted
_UPLOAD_KEY = re.compile(r"[0-9a-f]{32}/[^/\\]+")
_WORK_ID = re.compile(r"[0-9a-f]{32}")
_LONGEST_STEM = 150  # bytes


def base_name(path: str) -> str:
    """The last part of a path from any system."""
    return PureWindowsPath(path).name


def safe_name(path: str) -> str:
    """A name that any file system takes, and that can stand in a design's lists."""
    printable = "".join(c for c in base_name(path) if c.isprintable())
    name = PureWindowsPath(re.sub(r'[<>:"|?*,=]', "_", printable).strip(" .") or "file")
    stem = name.stem.encode()[:_LONGEST_STEM].decode(errors="ignore")
    return stem + name.suffix[:10]


class StoredWork(NamedTuple):
    """One tab's work, as its file has it."""

    id: str
    changed: float  # seconds since 1970
    data: bytes  # JSON


class Store:
    """One folder. An upload is filed under its content's digest, so that none replaces another."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._uploads = folder / "uploads"
        self._works = folder / "designs"

    def add_upload(self, name: str, data: bytes) -> str:
        """Keep a file, and give its key."""
        key = f"{hashlib.sha256(data).hexdigest()[:32]}/{safe_name(name)}"
        if self.upload(key):
            with contextlib.suppress(OSError):  # so that it counts as new
                (self._uploads / key).parent.touch()
        else:
            self._write(self._uploads / key, data)
        return key

    def key_for(self, name: str, checksum: str) -> str:
        """That of the upload with this SHA-256, under any name; or the one that it would get."""
        kept = next((self._uploads / checksum[:32]).glob("[!.]*"), None)
        return f"{checksum[:32]}/{kept.name if kept else safe_name(name)}"

    def with_names(self, text: str, names: Mapping[str, str]) -> str:
        """A text in which each upload is called as in `names`, by key, or by its own name."""
        for key, name in names.items():
            text = text.replace(str(self._uploads / key), name)
        return re.sub(re.escape(f"{self._uploads}{os.sep}") + "[0-9a-f]{32}.", "", text)

    def upload(self, key: str) -> Path | None:
        """The file of a key; None if it is not kept here."""
        if not _UPLOAD_KEY.fullmatch(key) or key[33:] != safe_name(key):
            return None
        path = self._uploads / key
        return path if path.is_file() else None

    def keep_work(self, work_id: str, work: dict[str, Any]) -> None:
        """Keep one tab's design, with the steps that led to it."""
        if not _WORK_ID.fullmatch(work_id):
            raise TentilesError("The design could not be kept. Reload the page.")
        self._write(self._works / f"{work_id}.json", json.dumps(work).encode())

    def works(self) -> list[StoredWork]:
        """Every tab's work. The newest is first."""
        works = []
        for path in self._works.glob("*.json"):
            with contextlib.suppress(OSError):  # another server has just tidied it away
                works.append(StoredWork(path.stem, path.stat().st_mtime, path.read_bytes()))
        return sorted(works, key=lambda work: work.changed, reverse=True)

    def tidy(self, copies: Iterable[str]) -> None:
        """Delete the works whose ids are `copies`, and the old uploads that no other work names."""
        with contextlib.suppress(OSError):  # it only saves space
            for work_id in copies:
                (self._works / f"{work_id}.json").unlink()
            named = b"".join(work.data for work in self.works())
            for folder in self._uploads.glob("*"):
                is_old = time.time() - folder.stat().st_mtime > _UNUSED_FOR
                if is_old and folder.name.encode() not in named:
                    shutil.rmtree(folder)

    def spools(self) -> str | None:
        """The colours that the user owns, as the parameter `palette`. None until they have said."""
        try:
            return (self.folder / "spools").read_text(encoding="utf-8")
        except (OSError, ValueError):
            return None

    def keep_spools(self, spools: str) -> None:
        """Note them for new designs."""
        self._write(self.folder / "spools", spools.encode())

    def absent_upload(self, name: str) -> Path:
        """A path among the uploads at which there is no file."""
        return self._uploads / ("0" * 32) / safe_name(name).replace("{", "_").replace("}", "_")

    def last_port(self) -> int:
        """The port of the last start, or 0."""
        try:
            return int((self.folder / "port").read_text(encoding="ascii")) % 65536
        except (OSError, ValueError):
            return 0

    def keep_port(self, port: int) -> None:
        """Note the port, so that a tab left open finds the next start."""
        self._write(self.folder / "port", str(port).encode())

    def _write(self, path: Path, data: bytes) -> None:
        """All or nothing, so that a kill leaves the earlier file."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, data)
        except OSError as error:
            raise TentilesError(
                f"The page cannot keep your work in {self.folder}: {error.strerror}. "
                "Check that folder's permissions and the free space."
            ) from None
