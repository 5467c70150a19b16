"""One module for each command, with its ``PARAMS``, its ``EXAMPLES`` and a function ``run``."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from tileprint.cli import console
from tileprint.cli.exits import reported
from tileprint.cli.params import QUIET, Param
from tileprint.cli.progress_bar import progress_bar

NAMES = ("make", "check", "steps", "handouts", "batch", "verify", "list", "template")


class Command(NamedTuple):
    run: Callable[..., None]
    params: Sequence[Param]
    examples: Sequence[str]

    def execute(self, given: Mapping[str, Any]) -> None:
        console.quiet = QUIET.name in given
        with reported(), progress_bar():
            self.run(**{name: value for name, value in given.items() if name != QUIET.name})


def load(name: str) -> Command:
    module = import_module(f"{__name__}.{name}")
    return Command(module.run, (*module.PARAMS, QUIET), module.EXAMPLES)
