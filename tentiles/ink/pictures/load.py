"""Open a picture by its path or its name, or say why it cannot be a mark."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from ...errors import WrongValue, one_line, refusal
from ...text import expand_home
from ..paths import is_packaged
from .packaged import packaged
from .refusals import MOST_BYTES, PictureError


@contextmanager
def refusing(picture: str, field: str) -> Iterator[None]:
    """A picture's fault within becomes a refusal of the design's parameter `field`."""
    try:
        yield
    except PictureError as error:
        raise refusal(field, one_line(f"{expand_home(picture)} {error}")) from None
    except WrongValue as error:
        raise refusal(field, str(error)) from None


def source_of(picture: str) -> bytes:
    """The file of a path, an emoji or icon:NAME."""
    if is_packaged(picture):
        return packaged(picture).svg
    path = Path(expand_home(picture))
    try:
        if path.stat().st_size > MOST_BYTES:
            raise PictureError(f"is over {MOST_BYTES // 10**6} MB. Use a smaller picture.")
        if not path.is_file():
            raise PictureError("is not a file. Give the path of one picture.")
        return path.read_bytes()
    except OSError as error:
        raise PictureError(f"cannot be read: {error.strerror}. Check the path.") from None
    except ValueError:
        raise PictureError("is not a name that a file can have. Check the path.") from None


def file_name_of(picture: str) -> str:
    """The name of a picture's file. A packaged one has that of its copy, if it exists."""
    try:
        return packaged(picture).file_name if is_packaged(picture) else PurePath(picture).name
    except WrongValue:
        return picture
