"""The commands as a typer app: help pages, shell completion, and errors of usage."""

from collections.abc import Callable, Iterable
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

from tileprint.cli import console
from tileprint.cli.commands import NAMES, Command, load
from tileprint.cli.exits import reported
from tileprint.cli.params import Param
from tileprint.version import VERSION

_EXAMPLES = (
    "tileprint make --k 5 --statue 10,3 -o yard.pdf",
    "tileprint handouts --k 3 --pupils 30 -o class.pdf --key answers.pdf",
    "tileprint make --help",
)


def build_app() -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="rich",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(epilog=_epilog(_EXAMPLES))(_root)
    for name in NAMES:
        command = load(name)
        app.command(name, help=command.run.__doc__, epilog=_epilog(command.examples))(
            _callback(command)
        )
    return app


def _show_version(asked: bool) -> None:
    if asked:
        with reported():
            console.result(f"tileprint {VERSION}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Tile a courtyard with L-shaped trominoes around a statue, and draw the plan.

    Squares are row,col, from 0 at the top left. Yard sizes are ROWSxCOLS.
    """


def _epilog(examples: Iterable[str]) -> str:
    return "\n\n".join(["Examples:", *examples])


def _callback(command: Command) -> Callable[..., None]:
    """A function whose signature declares the command's parameters, as typer wants them."""

    def callback(**values: Any) -> None:
        command.execute({name: v for name, v in values.items() if v not in (None, False, [])})

    parameters = [_parameter(param) for param in command.params]
    callback.__annotations__ = {each.name: each.annotation for each in parameters}
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return callback


def _parameter(param: Param) -> Parameter:
    if not param.flags:
        argument = typer.Argument(help=param.help, metavar=param.metavar)
        annotation: Any = Annotated[list[str] if param.repeats else str, argument]
        return Parameter(param.name, Parameter.KEYWORD_ONLY, annotation=annotation)
    info = typer.Option(
        *param.flags,
        help=param.help,
        metavar=param.metavar or " ",  # Or a switch would seem to take a <bool>.
        rich_help_panel=param.panel,
        show_default=False,
    )
    kind = bool if not param.metavar else list[str] | None if param.repeats else str | None
    default = None if param.metavar else False
    return Parameter(
        param.name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, info]
    )
