"""The sheet of a CSV file, in any encoding and with any separator that spreadsheets write."""

import csv
import io
import re
from collections.abc import Callable, Sequence

from ...errors import Message, WrongValue, quoted
from ..columns import stands_as_written
from ..sheets import MOST_TEXT, TOO_LARGE, UNREADABLE, Sheet, SheetFiller, only, tidied

# The encodings other than Unicode in which Excel saves a CSV file, by Python's names for them.
CODE_PAGES = {
    "cp1252": "Western European text (Windows-1252)",
    "cp1250": "Central European text (Windows-1250)",
    "cp1251": "Cyrillic text (Windows-1251)",
    "cp1253": "Greek text (Windows-1253)",
    "cp1254": "Turkish text (Windows-1254)",
    "cp1255": "Hebrew text (Windows-1255)",
    "cp1256": "Arabic text (Windows-1256)",
    "cp1257": "Baltic text (Windows-1257)",
    "cp874": "Thai text (Windows-874)",
    "cp932": "Japanese text (Shift JIS)",
    "cp949": "Korean text (Windows-949)",
    "gb18030": "Chinese text (GB 18030)",
    "big5hkscs": "Chinese text (Big5)",
    "mac-roman": "a Mac's Western text (Mac Roman)",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_MOST_WORDS_SHOWN = 8
_SAMPLE = 50_000  # characters, in which the header shows the separator
_SEPARATORS = "\t,;|"  # the first wins a tie, so that a single column keeps its commas
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_LAST_LINE = "end of the table"  # added to a CSV: a quotation mark that is left open swallows it
_DOS_END_OF_FILE = b"\x1a"
_CODE_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # round a table from a chat or a README
_RULE = re.compile(r"\s*:?-{3,}:?\s*|")  # a cell of the line under a Markdown table's header


def read_csv(data: bytes, merit: Callable[[Sheet], int], code_pages: Sequence[str]) -> Sheet:
    """Split a file at the separator that gives the sheet of most `merit`."""
    if len(data) > MOST_TEXT:
        raise WrongValue(TOO_LARGE)
    text, notices = _decoded(data.removesuffix(_DOS_END_OF_FILE), code_pages)
    if "\0" in text:
        raise WrongValue(UNREADABLE)
    if _CODE_FENCE.match(text):
        text = _CODE_FENCE.sub("", text)
    if declared := _DECLARED_SEPARATOR.match(text):
        separator = declared[1]
        text = text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda tried: merit(_split(text[:_SAMPLE], tried)))
    sheet = _split(f"{text}\n{_LAST_LINE}", separator)
    number, last = sheet.rows.popitem()
    if last != {0: _LAST_LINE}:
        raise WrongValue(f"has a quotation mark in row {number} that is never closed. Close it.")
    sheet.is_ours = stands_as_written(text)
    sheet.notices = notices
    return sheet


def _decoded(data: bytes, code_pages: Sequence[str]) -> tuple[str, tuple[Message, ...]]:
    """A file's text, with a notice if its encoding had to be guessed."""
    import chardet

    found = chardet.detect(
        data, include_encodings=[*_UNICODE, *code_pages], compat_names=False, max_bytes=MOST_TEXT
    )
    encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    if encoding in _UNICODE or text.isascii():
        return text, ()
    words = [word for word in re.split(r'[\s,;|"]+', text) if not word.isascii()]
    doubtful = [quoted(word, 30) for word in dict.fromkeys(words)]
    more = len(doubtful) - _MOST_WORDS_SHOWN
    shown = ", ".join(doubtful[:_MOST_WORDS_SHOWN]) + (f" and {more} more" if more > 0 else "")
    notice = Message(
        f"The table is not Unicode, and was read as {CODE_PAGES[encoding]}. Check these words: "
        f"{shown}. If a letter is wrong, save the table as CSV UTF-8, XLSX or ODS.",
        field="table",
    )
    return text, (notice,) if doubtful else ()


def _split(text: str, separator: str) -> Sheet:
    lines = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    widths: dict[int, int] = {}
    sheet = Sheet(widths=widths, is_open=True)
    filler = SheetFiller()
    for number, line in enumerate(lines, 1):
        if not any(line) or (separator == "|" and all(map(_RULE.fullmatch, line))):
            continue
        widths[number] = len(line)
        for column, cell in enumerate(line):
            filler.put(sheet, only(number), only(column), tidied(cell))
    return sheet
