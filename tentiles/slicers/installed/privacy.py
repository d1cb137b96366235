"""What of a user's presets stays on their computer: addresses, keys, accounts and programs."""

import re
from collections.abc import Iterable, Mapping
from itertools import filterfalse

from ...errors import quoted, refusal
from ...plates.printer import Setting

SCRIPT = "post_process"  # a program that the slicer runs
_CREDENTIALS = (
    r"print_host|api_?key|password|token|secret|serial|(access|check)_?code|user"
    r"|address|cloud|cookie|(^|_)(mac|sn)(_|$)"
)
_PRIVATE_KEY = re.compile(
    rf"{_CREDENTIALS}|host|agent|{SCRIPT}|notes$|(?<!extruder)_id$"
    r"|^bed_(custom_)?(model|texture)$|(^|_)(ip|url|path|file|email|uuid|account|key)(_|$)",
    re.IGNORECASE,
)
_ADDRESSES = (
    r"\b[a-z]{2,9}://[^\s\"\\]+",
    r"(?<![\w.])\d{1,3}(\.\d{1,3}){3}(:\d+)?(?![\w.])",
    r"\b[\w.+-]{1,64}@[\w-]{1,64}\.[a-z]{2,9}\b",
    r"\b[0-9A-Fa-f]{2}(:[0-9A-Fa-f]{2}){5}\b",
    r"\b[\w-]{1,64}\.(local|lan)\b",
)
_LINE_BREAK = re.compile(r"\n|\\n")
HIDDEN = "..."  # what stands in for an address
_LEAST_SECRET = 5  # characters: a shorter value is a switch or a port


def is_private(key: str) -> bool:
    """Whether a setting of this name may never be written out."""
    return bool(_PRIVATE_KEY.search(key))


def public_name(name: str, preset: Mapping[str, Setting]) -> str:
    """A preset's name, less any address that its owner put in it."""
    return _secrets(preset).sub(HIDDEN, name)


def without_addresses(text: str) -> str:
    """For a message that quotes a preset's name or file, when the preset cannot be read."""
    return public_name(text, {})


def public_settings(
    name: str, preset: Mapping[str, Setting], keys: Iterable[str]
) -> dict[str, Setting]:
    """These keys of a preset but the private ones, with no address in the comments of G-code."""
    secrets = _secrets(preset)
    public: dict[str, Setting] = {}
    for key in filterfalse(is_private, keys):
        value = preset[key]
        where = f"{key} of your preset {quoted(name)}"
        if isinstance(value, str):
            public[key] = _hide(value, secrets, where)
        else:
            public[key] = tuple(_hide(item, secrets, where) for item in value)
    return public


def _secrets(preset: Mapping[str, Setting]) -> re.Pattern[str]:
    """Matches any address, and this preset's own credentials unless they are plain words."""
    patterns = list(_ADDRESSES)
    for key, value in preset.items():
        if isinstance(value, str) and re.search(_CREDENTIALS, key):
            is_plain_word = re.fullmatch(r"[A-Za-z]{0,11}", value)
            if len(value) >= _LEAST_SECRET and not is_plain_word:
                patterns.append(re.escape(value))
    return re.compile("|".join(patterns))


def _hide(text: str, secrets: re.Pattern[str], where: str) -> str:
    for secret in secrets.finditer(text):
        line_so_far = _LINE_BREAK.split(text[: secret.start()])[-1]
        if ";" not in line_so_far:
            raise refusal(
                "printer",
                f"{where} holds an address or a key, which would be copied into the "
                "plates. Move it to a macro on the printer, or choose the maker's preset.",
            )
    return secrets.sub(HIDDEN, text)
