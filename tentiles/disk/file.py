"""Write one file whole, or not at all."""

import secrets
import shutil
from pathlib import Path

_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"))


def write_whole(path: Path, data: bytes) -> None:
    """Make or replace a file, and its folders. After an OSError, an earlier file is as it was."""
    try:
        if path.parent in _STREAM_FOLDERS or path.is_fifo() or path.is_char_device():
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f".tentiles-{secrets.token_hex(8)}")
    try:
        aside.write_bytes(data)
        if path.exists():
            shutil.copymode(path, aside)
        aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)
