"""TOML as people really save it: any Unicode encoding, and values without their quotes."""

import codecs
import json
import re
import tomllib
from typing import Any

from ..errors import DesignError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ASSIGNMENT = re.compile(r"\s*([A-Za-z_][\w -]{0,60}?)\s*=\s*(\S.*)")
_COMMENT = re.compile(r"\s#(?![0-9A-Fa-f]{6}\b|[0-9A-Fa-f]{3}\s*(?:[,/]|$)).*")
_QUOTED = re.compile(r"""["“”„'‘’](.*?)["“”'‘’]\s*(?:#.*)?""")


def parse(data: bytes) -> dict[str, Any]:
    lines = re.split(r"\r\n|\r|\n", _decode(data).rstrip("\x1a"))
    mended, inside = [], False
    for line in lines:
        toggles = (line.count('"""') + line.count("'''")) % 2 == 1 and not line.lstrip().startswith(
            "#"
        )
        mended.append(line if inside or toggles else _mend(line))
        inside ^= toggles
    try:
        return tomllib.loads("\n".join(mended))
    except (ValueError, RecursionError) as error:
        why = str(error).replace("Cannot overwrite a value", "A key is given twice")
        why = "Its lists nest too deeply" if isinstance(error, RecursionError) else why[:200]
        raise DesignError(f'{why}. Write each key once, as in: size = "25mm"') from None


def _decode(data: bytes) -> str:
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    text = data.decode(encoding, errors="replace").lstrip("\ufeff")
    # A legacy code page cannot be told from another, but in a comment it does no harm.
    for number, line in enumerate(text.splitlines(), 1):
        if "\ufffd" in _COMMENT.sub("", " " + line):
            raise DesignError(f"line {number} is not Unicode text. Save the file as UTF-8.")
    return text


def _mend(line: str) -> str:
    """Quote a value that TOML would refuse (25mm, 0,15, “raised”) or misread ("C:\\fonts\\new.ttf")."""
    match = _ASSIGNMENT.fullmatch(line)
    if not match:
        return line.strip()
    key, value = match[1].replace(" ", "_"), match[2].strip()
    windows_path = key.lower() == "font" and "\\" in re.sub(r'\\[\\"]', "", value)
    if value[0] in "[{" or (not windows_path and _is_toml(value)):
        return f"{key} = {value}"
    if quoted := _QUOTED.fullmatch(value):
        return f"{key} = {json.dumps(quoted[1], ensure_ascii=False)}"
    bare = _COMMENT.sub("", " " + value).strip()
    return (
        line if value[0] in "\"'" or not bare else f"{key} = {json.dumps(bare, ensure_ascii=False)}"
    )


def _is_toml(value: str) -> bool:
    try:
        tomllib.loads(f"key = {value}")
    except ValueError:
        return False
    return True
