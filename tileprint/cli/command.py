"""What all commands share: their options, and turning errors into messages and exit codes."""

import inspect
import sys
import warnings
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Annotated, Any

import typer

from tileprint.cli import console
from tileprint.cli.progress_bar import progress_bar
from tileprint.errors import (
    InputError,
    NoTilingError,
    TileprintError,
    TileprintWarning,
    UndecidedError,
)
from tileprint.options.table import SPECS, dashed

Command = Callable[..., None]
OUTPUT = "Output"


class ExitCode(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    NO_TILING = 3
    UNDECIDED = 4
    INTERRUPTED = 130


_EXIT_CODES = {
    InputError: ExitCode.BAD_INPUT,
    NoTilingError: ExitCode.NO_TILING,
    UndecidedError: ExitCode.UNDECIDED,
}


def option(*names: str, help: str, panel: str, metavar: str | None = None) -> Any:
    return typer.Option(
        *names, help=help, rich_help_panel=panel, metavar=metavar, show_default=False
    )


Outputs = Annotated[
    list[str] | None,
    option(
        "-o",
        "--output",
        metavar="FILE",
        help="A file to write; its suffix picks the format. {page} in it gives a file a sheet, "
        "and - is standard output. Repeatable.",
        panel=OUTPUT,
    ),
]
FormatName = Annotated[
    str | None,
    option("--format", metavar="NAME", help="The format, whatever the suffix.", panel=OUTPUT),
]
AsJson = Annotated[bool, option("--json", help="Answer in JSON.", panel=OUTPUT)]
_Quiet = Annotated[
    bool, option("-q", "--quiet", help="Show only errors and warnings.", panel=OUTPUT)
]


def command(names: Iterable[str] = ()) -> Callable[[Command], Command]:
    """Give a command the shared options `names`, which it receives as ``**options``.

    They arrive as the user typed them, so that the library's one parser judges them.
    """

    def decorate(function: Command) -> Command:
        def run(*, quiet: bool, **arguments: Any) -> None:
            console.quiet = quiet
            given = {k: v for k, v in arguments.items() if k not in SPECS or v not in _NOT_GIVEN}
            _guarded(lambda: function(**given))

        own = inspect.signature(function).parameters.values()
        parameters = [
            *map(_shared_parameter, names),
            *(
                each.replace(kind=each.KEYWORD_ONLY)
                for each in own
                if each.kind != each.VAR_KEYWORD
            ),
            _parameter("quiet", _Quiet, False),
        ]
        run.__doc__ = function.__doc__
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return run

    return decorate


_NOT_GIVEN: tuple[object, ...] = (None, False, [])


def _shared_parameter(name: str) -> inspect.Parameter:
    spec = SPECS[name]
    info = option(dashed(name), help=spec.help, panel=spec.group, metavar=spec.metavar or None)
    kind = bool if spec.is_flag else list[str] | None if spec.repeats else str | None
    return _parameter(name, Annotated[kind, info], False if spec.is_flag else None)


def _parameter(name: str, annotation: object, default: object) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=default, annotation=annotation)


def _guarded(work: Callable[[], None]) -> None:
    try:
        with warnings.catch_warnings(), progress_bar():
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", TileprintWarning)
            warnings.showwarning = lambda message, *_, **__: console.alert(f"Warning: {message}")
            work()
    except TileprintError as error:
        console.alert(f"Error: {error}")
        sys.exit(_EXIT_CODES.get(type(error), ExitCode.FAILED))
    except MemoryError:
        console.alert("Error: There is not enough memory. Draw a --window, or lower --dpi.")
        sys.exit(ExitCode.FAILED)
    except KeyboardInterrupt:
        console.alert("Interrupted.")
        sys.exit(ExitCode.INTERRUPTED)
