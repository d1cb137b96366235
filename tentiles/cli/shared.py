"""What commands share: flags made from the declared parameters, other options, and output."""

import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from ..design.declare import Parameter
from ..design.design import Design, remarks_of
from ..design.parameters import MAIN_FIRST
from ..design.printer import printer_notices
from ..errors import Message, one_line
from ..kinds import Length, Switch, Whole

DesignFile = Annotated[
    Path | None,
    typer.Argument(
        metavar="FILE",
        help="A design file, or a table of pieces. Flags override it.",
        show_default=False,
    ),
]
OutFolder = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")]
Cache = Annotated[
    bool, typer.Option(metavar="", help="Reuse and keep meshes in the user's cache folder.")
]
Command = Callable[..., None]
_METAVARS = {Length: "MM", Whole: "N", Switch: ""}


def design_flags(*only: str) -> Callable[[Command], Command]:
    """Turn a command's `**flags` into an option for each parameter, or for some groups or names.

    A command that takes them all lists only the main choices in its plain help.
    """

    def is_wanted(declared: Parameter) -> bool:
        is_named = not only or declared.group in only or declared.name in only
        return is_named and declared.kind.has_flag

    def decorate(command: Command) -> Command:
        signature = inspect.signature(command)
        arguments = [
            argument
            for argument in signature.parameters.values()
            if argument.kind != argument.VAR_KEYWORD
        ]
        for declared in filter(is_wanted, MAIN_FIRST):
            arguments.append(_option(declared, is_hidden=not (only or declared.rank)))
        if not only:
            arguments.append(_help_all())
        command.__signature__ = signature.replace(parameters=arguments)  # type: ignore[attr-defined]
        command.__annotations__ = {argument.name: argument.annotation for argument in arguments}
        return command

    return decorate


def design_from(file: Path | None, flags: dict[str, Any]) -> Design:
    """The design of a file, or the default one, with the flags that were given."""
    from ..design.file import load_design

    given = {}
    for name, value in flags.items():
        if value not in (None, []):
            given[name] = ",".join(value) if isinstance(value, list) else value
    design = load_design(file, **given) if file else Design().replace(**given)
    tell([*printer_notices(design), *remarks_of(design)])
    return design


def _option(declared: Parameter, is_hidden: bool) -> inspect.Parameter:
    kind = declared.kind
    flag = declared.flag
    value_type: Any = list[str] | None if kind.is_list else str | None
    default = declared.auto or declared.write(declared.default)
    text = f"{declared.help} Use {kind.allowed}. Default: {default}."
    if isinstance(kind, Switch):
        flag = f"{flag}/{declared.off_flag}"
        value_type = bool | None
        text = f"{declared.help} Default: {'on' if declared.default else 'off'}."
    option = typer.Option(
        None,
        flag,
        help=text,
        metavar=_METAVARS.get(type(kind), "TEXT"),
        show_default=False,
        hidden=is_hidden,
        rich_help_panel=declared.heading,
    )
    return inspect.Parameter(
        declared.name, inspect.Parameter.KEYWORD_ONLY, default=option, annotation=value_type
    )


def _help_all() -> inspect.Parameter:
    option = typer.Option(
        None,
        "--help-all",
        help="Show every choice, and not only the main ones.",
        is_eager=True,
        callback=_show_every_choice,
    )
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter("help_all", kind, default=option, annotation=bool | None)


def _show_every_choice(context: typer.Context, is_asked: bool | None) -> None:
    if is_asked:
        for option in context.command.params:
            option.hidden = False  # type: ignore[attr-defined]
        print(context.get_help())
        raise typer.Exit


def progress(text: str) -> None:
    """Say what is being done."""
    print(f"{one_line(text)} ...", file=sys.stderr, flush=True)


def tell(notices: Iterable[Message | str]) -> None:
    """Show notices apart from the result."""
    for notice in notices:
        print(f"Note: {one_line(str(notice))}", file=sys.stderr)


def print_table(rows: Sequence[tuple[str, ...]]) -> None:
    """Rows in aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        print("  ".join(cells).rstrip())
