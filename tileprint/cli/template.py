"""``tileprint template``"""

from pathlib import PurePath
from typing import Annotated

import typer

from tileprint import builtin
from tileprint.cli import console
from tileprint.cli.command import command
from tileprint.errors import InputError, listed, quoted

EXAMPLES = ("tileprint template light > mine.toml", "tileprint template pond > yard.txt")


@command()
def run(
    name: Annotated[str, typer.Argument(help="As in 'tileprint list'.", show_default=False)],
) -> None:
    """Print a built-in template, to copy and edit."""
    templates = builtin.templates()
    path = templates.get(PurePath(name.lower()).stem)
    if path is None:
        raise InputError(f"{quoted(name)} is not a template. Use {listed(templates)}.")
    console.result(path.read_bytes())
