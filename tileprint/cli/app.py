"""Choose the command, and read its line."""

import os
from collections.abc import Sequence
from typing import Any

from tileprint.cli import console
from tileprint.cli.commands import NAMES, load
from tileprint.cli.params import Param


def run(words: list[str]) -> None:
    """A plain, correct line runs at once. Help, completion and mistakes go to typer.

    Importing typer takes as long as drawing a small plan does.
    """
    console.tolerate_any_encoding()
    if words and words[0] in NAMES and "_TILEPRINT_COMPLETE" not in os.environ:
        command = load(words[0])
        if (given := read_plain(command.params, words[1:])) is not None:
            command.execute(given)
            return
    from tileprint.cli.typer_app import build_app

    # Passing the words also keeps them from being expanded as wildcards on Windows.
    build_app()(words, prog_name="tileprint")


def read_plain(params: Sequence[Param], words: Sequence[str]) -> dict[str, Any] | None:
    """The values in a line of whole flags and their values, or None for any other line."""
    by_flag = {flag: param for param in params for flag in param.flags}
    positional = [param for param in params if not param.flags]
    if any(param.repeats for param in positional):
        return None
    given: dict[str, Any] = {}
    remaining = iter(words)
    for word in remaining:
        if positional and not word.startswith("-"):
            given[positional.pop(0).name] = word
        elif (param := by_flag.get(word)) is None:
            return None
        elif not param.metavar:
            given[param.name] = True
        elif (value := next(remaining, None)) is None:
            return None
        else:
            given[param.name] = [*given.get(param.name, ()), value] if param.repeats else value
    return None if positional else given
