"""The ``-o`` options of a command: checked before the work, and written after it."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from tileprint.api.drawing import Drawing
from tileprint.api.saving import Saved, Target, save
from tileprint.cli import console
from tileprint.errors import InputError, counted
from tileprint.files import identity
from tileprint.model.yard import Square, square_name
from tileprint.renderers.registry import renderer_named

STDOUT = "-"
_READ_OPTIONS = ("map", "theme", "wording", "font", "roster")
"""A plan is not among them: it may be renumbered in place."""
_BINARY_FORMATS = ("png", "pdf", "gif", "cairo-png", "cairo-pdf")


def file_targets(
    names: Iterable[str], format: str | None, options: Mapping[str, str]
) -> list[Target]:
    """The files among `names`. None may be another, or a file that the command reads."""
    targets = [Target.of(name, format) for name in names if name != STDOUT]
    taken = {identity(Path(options[name])): "read" for name in _READ_OPTIONS if name in options}
    for target in targets:
        if use := taken.get(identity(target.path)):
            raise InputError(f"{target.path} is {use} by this command too. Write to another name.")
        taken[identity(target.path)] = "written"
    return targets


def stdout_format(names: Sequence[str], format: str | None, default: str | None) -> str | None:
    """The format to print, if any of `names` is standard output."""
    if STDOUT not in names:
        return None
    format = format or default
    if format is None:
        raise InputError("-o - has no suffix to pick a format. Add --format, as in --format pdf.")
    renderer_named(format)
    if format.lower() in _BINARY_FORMATS and console.is_terminal(sys.stdout):
        raise InputError(
            f"{format} cannot be shown in a terminal. Name a file with -o, or redirect."
        )
    return format


def write(
    outputs: Sequence[tuple[Drawing, Target]],
    printed: bytes | None,
    unit: str = "page",
    advice: Callable[[int], str] = lambda pages: "",
) -> None:
    """Write all the files or none, say so, and then print what is for standard output."""
    for saved in save([(drawing._document, target) for drawing, target in outputs]):
        _report(saved, unit, advice)
    if printed is not None:
        console.result(printed)


def report_seed(options: dict[str, object], seed: int | None, statues: Sequence[Square]) -> None:
    """Say what chance chose, so that it can be repeated."""
    if seed is not None and "seed" not in options:
        squares = " ".join(map(square_name, statues))
        console.message(f"Random statue at {squares}. Repeat it with --seed {seed}.")


def _report(saved: Saved, unit: str, advice: Callable[[int], str]) -> None:
    if console.quiet:
        return
    pages = len(saved.document.pages)
    count = f" ({counted(pages, unit)}{advice(pages)})" if pages > 1 else ""
    for path in saved.paths:
        console.message(f"Wrote {path}{count if path is saved.paths[-1] else ''}")
