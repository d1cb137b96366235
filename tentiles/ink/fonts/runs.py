"""Cut a line of text into runs of one direction and one script, as a shaper needs them."""

import unicodedata
from dataclasses import dataclass
from itertools import groupby

# The bidirectional classes without which a whole line runs from left to right.
_RIGHT_TO_LEFT_CLASSES = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
# Common, inherited and unknown: digits, punctuation, symbols and accents.
_SHARED_SCRIPTS = {"Zyyy", "Zinh", "Zzzz"}
_SAME_SCRIPT = {"Hira": "Kana"}  # OpenType has one script for both Japanese syllabaries


@dataclass(frozen=True)
class Run:
    """The characters of a line from `start` up to `end`."""

    start: int
    end: int
    level: int  # its depth in the Unicode bidirectional algorithm
    script: str | None  # an ISO 15924 code, or None to let the shaper tell

    @property
    def is_right_to_left(self) -> bool:
        """Whether its first character is drawn furthest to the right."""
        return self.level % 2 == 1


def runs_of(text: str) -> list[Run]:
    """The runs of a line in the order that they are drawn, from left to right."""
    if text.isascii():
        return [Run(0, len(text), 0, None)]
    runs = []
    start = 0
    for (level, script), members in groupby(zip(_levels(text), _scripts(text), strict=True)):
        end = start + len(list(members))
        runs.append(Run(start, end, level, script))
        start = end
    return _in_drawing_order(runs)


def _levels(text: str) -> list[int]:
    """Each character's level. The line's first letter decides its main direction."""
    if _RIGHT_TO_LEFT_CLASSES.isdisjoint(map(unicodedata.bidirectional, text)):
        return [0] * len(text)
    from fpdf.bidi import BidiParagraph  # takes a third of a second

    paragraph = BidiParagraph(text)
    characters = paragraph.get_characters_with_embedding_level()
    known = {character.character_index: character.embedding_level for character in characters}
    levels = []
    level = paragraph.base_embedding_level
    for index in range(len(text)):
        level = known.get(index, level)  # joiners have none, and stay with the letter before
        levels.append(level)
    return levels


def _scripts(text: str) -> list[str | None]:
    """Each character's script. Shared ones take that of the letter before, or else the first."""
    from fontTools.unicodedata import script as script_of

    own = [_SAME_SCRIPT.get(script, script) for script in map(script_of, text)]
    current = next((script for script in own if script not in _SHARED_SCRIPTS), None)
    scripts = []
    for script in own:
        if script not in _SHARED_SCRIPTS:
            current = script
        scripts.append(current)
    return scripts


def _in_drawing_order(runs: list[Run]) -> list[Run]:
    """From the deepest level up, reverse each stretch of runs that are at least that deep."""
    deepest = max(run.level for run in runs)
    for level in range(deepest, 0, -1):
        runs = _reversed_from(level, runs)
    return runs


def _reversed_from(level: int, runs: list[Run]) -> list[Run]:
    ordered: list[Run] = []
    for is_deep, members in groupby(runs, key=lambda run: run.level >= level):
        stretch = list(members)
        if is_deep:
            stretch.reverse()
        ordered += stretch
    return ordered
