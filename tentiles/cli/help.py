"""The examples with which help begins. The manual's test runs each of them."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

EXAMPLES = {  # by command, with "" for tentiles itself: what to type, and what that gives
    "": {
        "ui": "make your set on a page",
        "build": "the usual set of TEN, in output/",
        "validate output": "check mesh files",
        "build --help": "more examples, and the main choices",
    },
    "build": {
        "build": "the usual set of TEN",
        "build --printer bambu-a1 --sample": "one test tile",
        "build --size 25 --marks pips --box": "larger, with a box",
        "build --game dominoes --out dominoes": "another game",
        "build examples/tile-rummy.csv": "from a spreadsheet",
        "build output/design.toml --mark-layers 3": "change the last set",
    },
    "init": {"init my-set.toml --size 25": "a design file for larger tiles"},
    "rules": {
        "rules output/design.toml": "for a set that you have built",
        "rules --language de --large-print": "in German, in large print",
    },
    "slice": {
        "slice --printer prusa-mk3s": "the set in output/",
        "slice --printer installed": "with your PrusaSlicer's presets",
    },
    "validate": {
        "validate output": "every mesh in a folder",
        "validate output --level printable": "fail only what will not slice",
    },
    "icons": {"icons sword": "emoji and icons with that word"},
    "printers": {"printers prusa mk": "search by a few letters"},
}


def with_examples(command: str, text: str) -> str:
    """A command's help, with its examples in two columns under it."""
    examples = EXAMPLES.get(command)
    if not examples:
        return text
    width = max(map(len, examples))
    lines = [f"tentiles {typed:{width}}  # {gives}" for typed, gives in examples.items()]
    return "\n".join([text, "", *lines])


class _PlainSwitches:
    """Typer would show a switch, such as --help, as taking a <bool>."""

    def get_params(self, ctx: Any) -> Any:
        parameters = super().get_params(ctx)  # type: ignore[misc]
        for parameter in parameters:
            if getattr(parameter, "is_flag", False):
                parameter.metavar = ""
        return parameters


class Command(_PlainSwitches, TyperCommand):
    """Each command."""


class Group(_PlainSwitches, TyperGroup):
    """tentiles itself."""
