"""``tileprint template``"""

from pathlib import PurePath

from tileprint import builtin
from tileprint.cli import console
from tileprint.cli.params import argument
from tileprint.errors import InputError, listed, quoted

PARAMS = (argument("name", "As in 'tileprint list'."),)
EXAMPLES = ("tileprint template light > mine.toml", "tileprint template pond > yard.txt")


def run(name: str) -> None:
    """Print a built-in template, to copy and edit."""
    templates = builtin.templates()
    path = templates.get(PurePath(name.lower()).stem)
    if path is None:
        raise InputError(f"{quoted(name)} is not a template. Use {listed(templates)}.")
    console.result(path.read_bytes())
