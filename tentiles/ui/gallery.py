"""The examples that a user can start from."""

import io
import re
from pathlib import Path
from typing import TypeVar

from PIL import Image

from ..design.design import Design
from ..errors import DesignError, quoted
from ..output.plan import Plan
from ..output.preview import TABLE
from ..output.render import sprite
from .draft import Draft, entries_of
from .form import Json
from .opening import opened_with_files
from .store import Store

T = TypeVar("T")
_CLASSIC = {"name": "classic", "title": "Classic", "caption": "TEN in black and white."}
_PACKAGE = Path(__file__).parents[1]
_PICTURE_SIZE = (560, 240)
_PIECES_SHOWN = 3
_PIECE_WIDTH = 132  # pixels


def _files() -> dict[str, Path]:
    """A wheel has them in the package, and a checkout beside it."""
    folder = _PACKAGE / "examples"
    if not folder.is_dir():
        folder = _PACKAGE.parent / "examples"
    files = {path.stem: path for path in folder.glob("*.toml")}
    files |= {path.parent.name: path for path in folder.glob("*/*.toml")}
    return dict(sorted(files.items()))


def examples() -> list[Json]:
    """Each example's name and title, and the sentence with which its file begins."""
    listed = [_CLASSIC]
    for name, file in _files().items():
        first_line = file.read_text(encoding="utf-8").partition("\n")[0]
        first_sentence = re.split(r"(?<=\.) ", first_line.lstrip("# "))[0]
        title = name.replace("-", " ").capitalize()
        listed.append({"name": name, "title": title, "caption": first_sentence})
    return listed


def example(name: str, store: Store) -> Draft:
    """An example's draft. It is saved as a new file, without the example's comments."""
    if name == _CLASSIC["name"]:
        return Draft(entries_of(Design()))
    file = _files().get(name)
    if file is None:
        raise DesignError(f"There is no example called {quoted(name)}. Reload the page.")
    draft = opened_with_files(file, store)
    return Draft(draft.entries, draft.files)


def example_files(paths: list[str], store: Store) -> dict[str, str]:
    """Uploads for those paths that an example has too. Release 1.1 saved them without the files."""
    wanted = set(paths)
    found = (example(name, store).files for name in _files())
    return {path: key for files in found for path, key in files.items() if path in wanted}


def picture(plan: Plan) -> bytes:
    """A few of a set's pieces, taken evenly from its values and its players, as a PNG."""
    singles = [spare.placements[0] for spare in plan.spares]
    pieces = _spread([single.piece for single in singles])
    colours = _spread([single.colours for single in singles])
    width, height = _PICTURE_SIZE
    image = Image.new("RGB", _PICTURE_SIZE, TABLE)
    for number, (piece, own) in enumerate(zip(pieces, colours, strict=True)):
        scale = _PIECE_WIDTH / piece.footprint.width
        drawn = sprite(piece, own, scale, piece.stack.is_face_down)
        x = round(width * (number + 0.5) / _PIECES_SHOWN) + drawn.corner[0]
        y = round(0.55 * height) + drawn.corner[1]
        image.paste("black", (x, y), drawn.shadow)
        image.paste(drawn.image, (x, y), drawn.image)
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


def _spread(things: list[T]) -> list[T]:
    """One for each piece shown, from the middle of as many equal runs of the distinct things."""
    distinct = list(dict.fromkeys(things))
    run = len(distinct) / _PIECES_SHOWN
    return [distinct[int((number + 0.5) * run)] for number in range(_PIECES_SHOWN)]
