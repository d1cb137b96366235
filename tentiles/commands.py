"""Commands for a user to paste: into sh, or on Windows into PowerShell and cmd alike."""

import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path, PurePath

Word = str | PurePath
_IS_WINDOWS = os.name == "nt"
_LAUNCHER = "TENTILES_LAUNCHER"  # run.py gives its Python and its own path, as a JSON list
# PowerShell splits a bare word at a comma, and one that begins with a dash at a dot or a colon.
_BARE_ON_WINDOWS = re.compile(r"--?[a-z][a-z-]*|[\w./\\][\w.:/\\-]*")
# No quoting hides these from both of Windows' shells. PowerShell 5 also drops an empty word.
_SPECIAL_ON_WINDOWS = re.compile(r'[$`%!"“”„]|\\$|^$')


def tentiles_command(*words: Word) -> str:
    """A command that runs tentiles from any folder, in the way that this user starts it."""
    program, *arguments = _launcher()
    return f"{_program_word(program)} {pasteable(*arguments, *words)}"


def pasteable(*words: Word) -> str:
    """Part of a command, which this system's terminal reads back as these words."""
    return " ".join(map(_argument, words))


def can_be_pasted(*words: Word) -> bool:
    """Whether `pasteable` can spell them. If not, they belong in a design file."""
    texts = list(map(str, words))
    if _IS_WINDOWS and any(map(_SPECIAL_ON_WINDOWS.search, texts)):
        return False
    return all(text.isprintable() for text in texts)


def _launcher() -> list[str]:
    if _LAUNCHER in os.environ:
        return json.loads(os.environ[_LAUNCHER])
    return ["tentiles"] if shutil.which("tentiles") else [sys.executable, "-m", "tentiles"]


def _program_word(program: str) -> str:
    """By its name alone, where that finds it."""
    name = Path(program).name
    found = shutil.which(name)
    if found and Path(found) == Path(program):
        return name.removesuffix(".exe")
    if _IS_WINDOWS and not _BARE_ON_WINDOWS.fullmatch(program):
        # PowerShell takes a line that begins with a quote for a text.
        drive = Path(program).anchor
        return f'{drive}"{program.removeprefix(drive)}"'
    return _argument(program)


def _argument(word: Word) -> str:
    text = str(word)
    if isinstance(word, PurePath) and text.startswith("-"):  # it would be taken for a flag
        text = f".{os.sep}{text}"
    if not _IS_WINDOWS:
        return shlex.quote(text)
    return text if _BARE_ON_WINDOWS.fullmatch(text) else '"' + text.replace('"', '""') + '"'
