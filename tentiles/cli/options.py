"""Flags made from the declared parameters, and the little output that commands share."""

import inspect
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from ..design.declare import Parameter
from ..design.parameters import PARAMETERS, Design
from ..errors import one_line
from ..inputs.kinds import Length, Several, Switch, Whole

DesignFile = Annotated[
    Path | None,
    typer.Argument(metavar="FILE", help="A design file. Flags override it.", show_default=False),
]
Command = Callable[..., None]


def _option(declared: Parameter) -> inspect.Parameter:
    kind, flag = declared.kind, declared.flag
    text = f"{declared.help} Use {kind.allowed}. Default: {declared.auto or declared.write(declared.default)}."
    value_type: Any = list[str] | None if isinstance(kind, Several) else str | None
    metavar = "MM" if isinstance(kind, Length) else "N" if isinstance(kind, Whole) else "TEXT"
    if isinstance(kind, Switch):
        text = f"{declared.help} Default: {'on' if declared.default else 'off'}."
        flag, value_type, metavar = f"{flag}/{declared.off_flag}", bool | None, ""
    option = typer.Option(
        None, flag, help=text, metavar=metavar, show_default=False, rich_help_panel=declared.group
    )
    return inspect.Parameter(
        declared.name, inspect.Parameter.KEYWORD_ONLY, default=option, annotation=value_type
    )


def design_flags(*only: str) -> Callable[[Command], Command]:
    """Turn a command's `**flags` into one option for each parameter, or for those of some groups or names."""

    def decorate(command: Command) -> Command:
        signature = inspect.signature(command)
        own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
        added = [
            _option(p) for p in PARAMETERS.values() if not only or p.group in only or p.name in only
        ]
        command.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
        command.__annotations__ = {p.name: p.annotation for p in own + added}
        return command

    return decorate


def design_from(file: Path | None, flags: dict[str, Any]) -> Design:
    from ..design.file import load_design

    given = {
        name: ",".join(v) if isinstance(v, list) else v
        for name, v in flags.items()
        if v not in (None, [])
    }
    return load_design(file, **given) if file else Design().replace(**given)


def progress(text: str) -> None:
    print(f"{one_line(text)} ...", file=sys.stderr, flush=True)


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"Note: {one_line(notice)}", file=sys.stderr)
