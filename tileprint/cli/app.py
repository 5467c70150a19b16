"""Put the commands together. Only the one that is asked for is imported."""

from importlib import import_module
from typing import Annotated

import typer

from tileprint.cli import console
from tileprint.version import VERSION

_COMMANDS = ("make", "check", "steps", "handouts", "batch", "verify", "list", "template")
_EXAMPLES = (
    "tileprint make --k 5 --statue 10,3 -o yard.pdf",
    "tileprint handouts --k 3 --pupils 30 -o class.pdf --key answers.pdf",
    "tileprint make --help",
)


def run(arguments: list[str]) -> None:
    console.tolerate_any_encoding()
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="rich",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(epilog=console.examples(_EXAMPLES))(_root)
    for name in arguments[:1] if set(arguments[:1]) & set(_COMMANDS) else _COMMANDS:
        module = import_module(f"tileprint.cli.{name}")
        app.command(name, epilog=console.examples(module.EXAMPLES))(module.run)
    # Naming the arguments also stops them from being expanded as wildcards on Windows.
    app(arguments, prog_name="tileprint")


def _show_version(asked: bool) -> None:
    if asked:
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
