"""The words of a G-code file. A plate has 100,000 motions, so those are read as arrays."""

import re

import numpy as np

from ...geometry.mesh import Array

_NUMBER = rb"[-+]?(?:\d+\.?\d*|\.\d+)"
_WORD = re.compile(rb"([XYZEIJ]) *(" + _NUMBER + rb")?")
_MOTION = re.compile(rb"G0*([0-3]|28|92)(?![\d.])")
_LEADING_ZEROS = re.compile(r"^([GMT])0+(?=\d)")
_LETTERS = b"XYZEIJ"
# The kinds of byte in a motion as slicers write it. A line with any other is read by itself.
_OTHER, _FIGURE, _LETTER, _GAP = range(4)
_KINDS = np.zeros(256, dtype=np.uint8)
_KINDS[list(b"0123456789.-")] = _FIGURE
_KINDS[list(_LETTERS + b"GF")] = _LETTER
_KINDS[list(b" \n")] = _GAP
_MAY_FOLLOW = np.zeros((4, 4), dtype=bool)
_MAY_FOLLOW[[_GAP, _LETTER, _FIGURE, _FIGURE], [_LETTER, _FIGURE, _FIGURE, _GAP]] = True
_ONLY_FIGURES = bytes(byte if _KINDS[byte] == _FIGURE else ord(" ") for byte in range(256))


class GcodeText:
    """Its lines count from 1."""

    def __init__(self, data: bytes) -> None:
        self._data = b"\n" + data.replace(b"\r\n", b"\n") + b"\n   "
        self._bytes = np.frombuffer(self._data, dtype=np.uint8)
        self._breaks = np.flatnonzero(self._bytes == ord("\n"))
        first, second, third = (self._bytes[self._breaks[:-1] + step] for step in (1, 2, 3))
        is_move = (first == ord("G")) & np.isin(second, list(b"0123")) & (third == ord(" "))
        self._is_plain = is_move & ~self._has_odd_byte()
        is_empty = np.isin(first, list(b";\n"))
        self._others = {
            index + 1: self._code_of(index)
            for index in np.flatnonzero(~self._is_plain & ~is_empty).tolist()
        }

    def _has_odd_byte(self) -> Array:
        kinds = np.frombuffer(self._data.translate(_KINDS.tobytes()), dtype=np.uint8)
        pairs = (kinds[:-1] * len(_MAY_FOLLOW) + kinds[1:]).tobytes()
        is_odd = np.frombuffer(pairs.translate((~_MAY_FOLLOW).tobytes().ljust(256)), dtype=bool)
        return np.logical_or.reduceat(is_odd, self._breaks)[:-1]

    def _code_of(self, index: int) -> bytes:
        line = self._data[self._breaks[index] + 1 : self._breaks[index + 1]]
        return line.partition(b";")[0].strip().upper()

    def comments(self, pattern: re.Pattern[bytes]) -> list[tuple[int, str]]:
        """The first group of each match of a pattern that begins with a line break."""
        matches = list(pattern.finditer(self._data))
        lines = 1 + self._breaks.searchsorted([match.start() for match in matches])
        texts = (match[1].decode(errors="replace") for match in matches)
        return list(zip(lines.tolist(), texts, strict=True))

    def other_commands(self) -> list[tuple[int, str]]:
        """All but the motions, in capitals and with single spaces."""
        return [
            (line, _LEADING_ZEROS.sub(r"\1", " ".join(code.decode(errors="replace").split())))
            for line, code in self._others.items()
            if code and not _MOTION.match(code)
        ]

    def motions(self) -> tuple[Array, Array, dict[str, Array]]:
        """The line and the number of each G0 to G3, G28 and G92, and its words; NaN if absent."""
        columns = {letter: np.full(len(self._is_plain), np.nan) for letter in b"G" + _LETTERS}
        plain = self._bytes[self._breaks[0] : self._breaks[-1]][
            np.repeat(self._is_plain, np.diff(self._breaks))
        ].tobytes()
        letters = np.frombuffer(plain.translate(None, b"0123456789.- "), dtype=np.uint8)
        is_break = letters == ord("\n")
        indices = np.flatnonzero(self._is_plain)[is_break.cumsum()[~is_break] - 1]
        letters = letters[~is_break]
        numbers = _numbers_in(plain)
        for letter, column in columns.items():
            is_own = letters == letter
            column[indices[is_own]] = numbers[is_own]
        for line, code in self._others.items():
            if motion := _MOTION.match(code):
                for name, number in [(b"G", motion[1]), *_WORD.findall(code)]:
                    columns[ord(name)][line - 1] = float(number or 0)
        rows = np.flatnonzero(~np.isnan(columns[ord("G")]))
        words = {chr(letter): column[rows] for letter, column in columns.items()}
        return rows + 1, words.pop("G"), words


def _numbers_in(plain: bytes) -> Array:
    """Whole numbers are read five times as fast as fractions, so the points are put back after."""
    digits = np.fromstring(plain.translate(_ONLY_FIGURES, b"."), dtype=np.int64, sep=" ")
    characters = np.frombuffer(plain + b" ", dtype=np.uint8)
    gaps = np.flatnonzero(characters <= ord(" "))
    points = np.flatnonzero(characters == ord("."))
    following = gaps.searchsorted(points)
    places = np.zeros(len(digits), dtype=int)
    places[following - 1] = gaps[following] - points - 1
    return digits / (10.0 ** np.arange(places.max(initial=0) + 1))[places]
