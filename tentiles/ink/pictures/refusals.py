"""Why a picture is refused, in words that follow the file's name, and the limits on its size."""

from typing import Literal

from ...errors import in_a_sentence, quoted

Ink = Literal["auto", "dark", "light"]  # which of a picture's paint is the mark

MOST_BYTES = 10_000_000
MOST_ELEMENTS = 20_000  # in the file
MOST_DRAWN = 5_000  # shapes and groups, counting every copy that `use` makes
MOST_POINTS = 200_000  # of outlines, once curves are straight pieces
MOST_CROSSINGS = 2_000_000  # of two edges, in all the steps of drawing
MOST_CORNERS = 20_000  # of one colour's area, without those that a hair's width smooths away
MOST_DASHES = 2_000  # on one shape
MOST_RULES = 2_000  # selectors in style sheets
DEEPEST = 64  # elements within elements, also by way of `use`

SAVE_AGAIN = "Open it in a drawing program such as Inkscape, and save it as Plain SVG."
TRACE = (
    "Use a drawing saved as SVG, or turn the picture into one "
    "(in Inkscape: Path > Trace Bitmap, then delete the original)."
)
LIVE_TEXT = (
    "has live text, which looks different on every computer. Turn the text into shapes (in "
    "Inkscape: Path > Object to Path; in Illustrator: Type > Create Outlines), and save it again."
)
SHOWS_NOTHING = (
    "shows nothing: its shapes are missing, hidden, unpainted or off the page. "
    "Check that a web browser shows the drawing, or use another picture."
)
_MOST_NAMED = 5


class PictureError(Exception):
    """The picture cannot be used. The message goes on from the name of its file."""


class ColoursError(PictureError):
    """The picture would lose its meaning in one colour. Each of `cures` makes a mark of it."""

    def __init__(self, colours: list[str], cures: tuple[Ink, ...] = ()) -> None:
        super().__init__(
            f"has several colours or shades ({named(colours)}), and a mark has only one. Make "
            "what should print black and the rest white, with nothing see-through, or use a "
            "one-colour icon."
        )
        self.colours = colours
        self.cures = cures


def require_at_most(count: float, limit: int, things: str) -> None:
    """Refuse a picture that passes one of the limits."""
    if count > limit:
        raise PictureError(
            f"is too intricate: it has over {limit:,} {things}. Use a simpler picture."
        )


def unreadable(name: str, value: str) -> PictureError:
    """For a value that is wrong, or that programs do not agree on."""
    return PictureError(
        f"has a setting that tentiles cannot read ({name} is {quoted(value, 40)}). {SAVE_AGAIN}"
    )


def outside(address: str) -> PictureError:
    """For a reference to another file."""
    return PictureError(
        f"needs something from outside the file ({quoted(address)}), and tentiles fetches "
        "nothing. Put the whole drawing into one file, or use another picture."
    )


def effect(what: str, remedy: str) -> PictureError:
    """For something that a screen can show, and that has no outline to model."""
    return PictureError(
        f"uses {what}, which tentiles cannot put on a tile. {remedy}, or use another picture."
    )


def named(colours: list[str]) -> str:
    """The first few, as a list in a sentence."""
    names = list(dict.fromkeys(colours))
    if len(names) > _MOST_NAMED:
        names = [*names[:_MOST_NAMED], "more"]
    return in_a_sentence(names)
