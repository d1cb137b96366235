"""A table's file as sheets. What a file is goes by its bytes, and not by its name."""

import csv
import io
import zipfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.etree import ElementTree

from ...disk import ZIP
from ...errors import WrongValue
from ..sheets import TOO_LARGE, UNREADABLE, Sheet
from .archive import Archive
from .ods import HAS_PASSWORD, read_ods
from .text_file import read_csv

_MOST_BYTES = 20 * 10**6
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # the first bytes of an XLS file, and of a locked XLSX file
_LOCKED = "EncryptedPackage".encode("utf-16-le")
_SAVE_IT = "In your spreadsheet, use Save As or Export, and choose XLSX, ODS or CSV."
_MARKUP = (b"<?xml", b"<html", b"<!doctype", b"<table")  # some programs call these files .xls
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, ElementTree.ParseError, csv.Error),
    *(LookupError, ValueError, ArithmeticError, RuntimeError, EOFError, OSError),
)


def bytes_of(path: Path) -> bytes:
    """A table's bytes, up to one past the limit. Raises WrongValue."""
    try:
        if not path.is_file():
            raise WrongValue("is not a file. Check the path.")
        with path.open("rb") as file:
            return file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise WrongValue(
            f"cannot be read: {error.strerror}. Check the path, and close programs that hold it."
        ) from None


def read_sheets(
    data: bytes, merit: Callable[[Sheet], int], code_pages: Sequence[str]
) -> list[Sheet]:
    """The sheets that hold anything. Raises WrongValue, whose text follows the file's name.

    A CSV file is read as Unicode or in one of `code_pages`, and split so as to have most `merit`.
    """
    if len(data) > _MOST_BYTES:
        raise WrongValue(TOO_LARGE)
    if data.startswith(_OLD_OFFICE):
        old_format = f"is in Excel's old XLS format, which tentiles does not read. {_SAVE_IT}"
        raise WrongValue(HAS_PASSWORD if _LOCKED in data else old_format)
    if data[:100].lstrip(b"\xef\xbb\xbf \r\n").lower().startswith(_MARKUP):
        raise WrongValue(f"is a web page or an XML file. {_SAVE_IT}")
    try:
        sheets = _workbook(data) if data.startswith(ZIP) else [read_csv(data, merit, code_pages)]
    except WrongValue:
        raise
    except _DAMAGE:
        raise WrongValue(UNREADABLE) from None
    return [sheet for sheet in sheets if sheet.rows]


def _workbook(data: bytes) -> list[Sheet]:
    from .xlsx import WORKBOOK, read_xlsx

    with zipfile.ZipFile(io.BytesIO(data)) as file:
        archive = Archive(file)
        if WORKBOOK in archive:
            return read_xlsx(archive)
        if "mimetype" in archive or "content.xml" in archive:
            return read_ods(archive)
    raise WrongValue(f"is in a format that tentiles does not read. {_SAVE_IT}")
