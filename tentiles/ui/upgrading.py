"""A draft that an earlier release kept, as today's release would hold the same design.

It is migrated once, as it comes in. What it keeps of earlier ways is then an entry like any other,
which outlasts edits, a change of game and saving.
"""

from dataclasses import replace

from ..design.legacy.versions import VERSION, migrate
from ..design.parameters import PARAMETERS
from .draft import PIECES, Draft, Entries, entry_of, parameters_in, version_of
from .games import LEFT_GAMES, default_entries, game_fields, game_in

_SHARING_TILES = ("ten", "tiles")  # up to version 3 these two had one set of choices


def up_to_date(draft: Draft) -> Draft:
    """The draft with all of today's entries, giving the same pieces in each of its games."""
    entries = _migrated(draft.entries)
    for game, left in _left_games(draft.entries).items():
        whole = _migrated(draft.entries | left["entries"])
        choices = {name: whole[name] for name in game_fields()}
        entries.setdefault(LEFT_GAMES, {})[game] = left | {"entries": choices}
    return replace(draft, entries=entries)


def _migrated(entries: Entries) -> Entries:
    """The entries of one game."""
    before = parameters_in(entries)
    after = dict(before)
    migrate(after, version_of(entries), {})
    dropped = {LEFT_GAMES, *(before.keys() - after.keys())}
    kept = {name: entry for name, entry in entries.items() if name not in dropped}
    changed = {
        name: entry_of(name, PARAMETERS[name].read(value))
        for name, value in after.items()
        if value != before.get(name)
    }
    return default_entries(game_in(entries)) | kept | changed | {"version": str(VERSION)}


def _left_games(entries: Entries) -> dict[str, Entries]:
    """Up to version 3 a game that was left held a few entries, and shared the rest."""
    left = entries.get(LEFT_GAMES, {})
    if version_of(entries) > 3:
        return left
    games = {}
    for family, choices in left.items():
        members = _SHARING_TILES if family in _SHARING_TILES else (family,)
        if game_in(entries) in members:
            continue
        for game in members:
            no_table: Entries = {"game": game, "table": "", PIECES: []}
            whole = choices if game == "table" else choices | no_table
            games[game] = {"entries": whole, "files": {}}
    return games
