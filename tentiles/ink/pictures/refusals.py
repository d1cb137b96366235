"""Why a picture is refused, in words that follow the file's name, and the limits on its size."""

from ...errors import quoted

MOST_BYTES = 10_000_000
MOST_ELEMENTS = 20_000  # in the file
MOST_DRAWN = 5_000  # shapes and groups, counting every copy that `use` makes
MOST_POINTS = 200_000  # of outlines, once curves are straight pieces
MOST_DASHES = 2_000  # on one shape
MOST_RULES = 2_000  # selectors in style sheets
DEEPEST = 64  # elements within elements, also by way of `use`

SAVE_AGAIN = "Open it in a drawing program such as Inkscape, and save it as Plain SVG."
TRACE = (
    "Use a drawing saved as SVG, or turn the picture into one "
    "(in Inkscape: Path > Trace Bitmap, then delete the original)."
)


class PictureError(Exception):
    """The picture cannot be used. The message goes on from the name of its file."""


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


def several_colours() -> PictureError:
    """For a picture that would lose its meaning in one colour."""
    return PictureError(
        "has several colours or shades, and a mark has only one. Make what should print black "
        "and the rest white, with nothing see-through, or use a one-colour icon."
    )
