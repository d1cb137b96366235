"""The conditions by which PrusaSlicer and its descendants say which printers a preset suits.

For example: printer_notes=~/.*MK4S.*/ and nozzle_diameter[0]==0.4 and ! nozzle_high_flow[0]
"""

import operator
import re
from collections.abc import Callable
from typing import Any

Lookup = Callable[[str, int | None], str]  # a setting's name and index give its value

_TOKEN = re.compile(r'/(?:\\.|[^/\\])*/|"[^"]*"|[=!][=~]|[<>]=?|&&|\|\||[\w.]+|\S')
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def is_met(condition: str, lookup: Lookup) -> bool | None:
    """None if the condition cannot be understood."""
    parser = _Parser(_TOKEN.findall(condition), lookup)
    try:
        result = parser.either()
    except (ValueError, IndexError, RecursionError, re.error):
        return None
    return None if parser.tokens else result


class _Parser:
    def __init__(self, tokens: list[str], lookup: Lookup) -> None:
        self.tokens = tokens
        self.lookup = lookup

    def either(self) -> bool:
        results = [self._both()]
        while self._take("or", "||"):
            results.append(self._both())
        return any(results)

    def _both(self) -> bool:
        results = [self._single()]
        while self._take("and", "&&"):
            results.append(self._single())
        return all(results)

    def _single(self) -> bool:
        if self._take("!", "not"):
            return not self._single()
        if not self._take("("):
            return self._comparison()
        result = self.either()
        self._expect(")")
        return result

    def _comparison(self) -> bool:
        left = self._value()
        sign = self._take("=~", "!~", *_COMPARISONS)
        if not sign:
            return left not in ("", "0", "false")
        if sign in ("=~", "!~"):
            matches = re.fullmatch(self.tokens.pop(0)[1:-1], left, re.DOTALL)
            return bool(matches) == (sign == "=~")
        right = self._value()
        try:
            return _COMPARISONS[sign](float(left), float(right))
        except ValueError:
            return _COMPARISONS[sign](left, right)

    def _value(self) -> str:
        token = self.tokens.pop(0)
        if token.startswith('"'):
            return token[1:-1]
        if re.fullmatch(r"[\d.]+|true|false", token):
            return token
        if not token.isidentifier():
            raise ValueError(token)
        if not self._take("["):
            return self.lookup(token, None)
        index = int(self.tokens.pop(0))
        self._expect("]")
        return self.lookup(token, index)

    def _take(self, *choices: str) -> str:
        if self.tokens and self.tokens[0] in choices:
            return self.tokens.pop(0)
        return ""

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise ValueError(token)
