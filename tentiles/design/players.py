"""Who plays, and in which colours."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from ..colours import mark_colour_for, read_colour
from ..errors import WrongValue, in_row, quoted
from ..kinds import Kind, OneLine, Written, from_table, listed, require_none_of
from ..text import file_stem
from .kinds import TextOrPicture

MOST_PLAYERS = 24
_BACK = TextOrPicture(may_be_empty=True)
_NAME = OneLine(40, "a name")
# Windows devices, and the plates that are not a player's.
_TAKEN = re.compile(r"con|prn|aux|nul|com\d|lpt\d|box|lid|sample|counters|bowl")


@dataclass(frozen=True)
class Player:
    """The colour of a player's tiles. A design fills in an empty mark colour and name.

    `back` is a text or an SVG file for this player's backs, in the place of the design's.
    """

    colour: str
    mark_colour: str = ""
    name: str = ""
    back: str = ""


def default_name(colour: str) -> str:
    """The name of a player who was given none."""
    return colour.lstrip("#")


def stems_of(players: Sequence[Player]) -> dict[Player, str]:
    """What each player's files are called."""
    stems = stems_of_names([player.name for player in players])
    return {player: stems[player.name] for player in players}


def stems_of_names(names: Sequence[str]) -> dict[str, str]:
    """What the files of players with these names are called.

    Vowel signs are kept only in a set that needs them to tell two names apart, so that a stored
    design keeps its files' names.
    """
    stems = {name: file_stem(name) for name in names}
    if len(set(stems.values())) == len(stems):
        return stems
    return {name: file_stem(name, with_signs=True) for name in names}


class Players(Kind):
    """Written as black, red/gold or Ann=red/gold."""

    plain = ""

    def read(self, raw: object) -> tuple[Player, ...]:
        entries = listed(raw, ",")
        if not 1 <= len(entries) <= MOST_PLAYERS:
            raise self.refusal(raw, f"has {len(entries)} players")
        players = []
        for row, entry in enumerate(entries):
            with in_row(row):
                players.append(_read_player(entry))
                _require_named_apart(players)
        return tuple(players)

    @property
    def allowed(self) -> str:
        return (
            "COLOUR, COLOUR/MARK or NAME=COLOUR/MARK with commas between; "
            f"up to {MOST_PLAYERS} players, colours by CSS name or hex"
        )

    def write(self, value: tuple[Player, ...]) -> Written:
        if any(player.back for player in value):  # no flag can hold that
            return [asdict(player) for player in value]
        return ",".join(map(_written, value))


def _require_named_apart(players: Sequence[Player]) -> None:
    if len(set(stems_of(players).values())) < len(players):
        raise WrongValue(
            "two players would get the same file name.",
            typed="Name them apart, as Ann=red,Bo=blue.",
            plain="Give them different names.",
        )


def _read_player(entry: object) -> Player:
    if isinstance(entry, Player):
        entry = asdict(entry)
    if isinstance(entry, Mapping):
        name, colour, mark, back = from_table(entry, ("name", "colour", "mark_colour", "back"))
    else:
        name, _, colours = str(entry).rpartition("=")
        colour, _, mark = colours.replace(":", "/").partition("/")
        back = ""
    colour = read_colour(colour)
    mark = read_colour(mark) if mark else mark_colour_for(colour)
    return Player(colour, mark, _read_name(name, colour), _BACK.read(back))


def _read_name(raw: object, colour: str) -> str:
    name = default_name(colour) if raw == "" else _NAME.read(raw)
    require_none_of(",=", name)
    stem = file_stem(name)
    if not stem or _TAKEN.fullmatch(stem):
        raise WrongValue(f"{quoted(name)} cannot name a player's files. Choose another name.")
    return name


def _written(player: Player) -> str:
    text = player.colour
    if player.name != default_name(player.colour):
        text = f"{player.name}={text}"
    if player.mark_colour != mark_colour_for(player.colour):
        text += f"/{player.mark_colour}"
    return text
