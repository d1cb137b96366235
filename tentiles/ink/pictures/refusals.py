"""Why a picture is refused, in words that follow the file's name, and the limits on its size."""

from ...errors import quoted

MOST_BYTES = 20_000_000
MOST_PIXELS = 60_000_000
MOST_ELEMENTS = 20_000
DEEPEST = 64  # elements within elements
MOST_SECONDS = 10  # for one drawing of an SVG file
MOST_OUTLINES = 3_000  # of one colour, once it is traced

SAVE_AGAIN = "Open it in a drawing program such as Inkscape, and save it as Plain SVG or as PNG."
USE_A_PICTURE = "Use an SVG, PNG, JPEG or WebP file."
LIVE_TEXT = (
    "has live text, which looks different on every computer. Turn the text into shapes (in "
    "Inkscape: Path > Object to Path; in Illustrator: Type > Create Outlines), or save it as PNG."
)
SHOWS_NOTHING = (
    "shows nothing: it is blank, or its shapes are hidden or off the page. "
    "Check that a web browser shows the drawing, or use another picture."
)


class PictureError(Exception):
    """The picture cannot be used. The message goes on from the name of its file."""


def require_at_most(count: float, limit: int, things: str) -> None:
    """Refuse a picture that passes one of the limits."""
    if count > limit:
        raise PictureError(f"has over {limit:,} {things}. Use a simpler or smaller picture.")


def unreadable(name: str, value: str) -> PictureError:
    """For a value that is wrong, or that resvg would pass over."""
    return PictureError(
        f"has a setting that tentiles cannot read ({name} is {quoted(value, 40)}). {SAVE_AGAIN}"
    )


def outside(address: str) -> PictureError:
    """For a reference to another file."""
    return PictureError(
        f"needs something from outside the file ({quoted(address)}), and tentiles fetches "
        "nothing. Put the whole drawing into one file, or use another picture."
    )
