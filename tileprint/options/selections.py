"""Parse the options that pick out tiles and squares."""

import re
from dataclasses import dataclass

from tileprint.model.yard import Box
from tileprint.options import values

_RUN = re.compile(r"(\d{1,18})(?:\s*(?:-|–|\.\.|to)\s*(\d{1,18}))?")


@dataclass(frozen=True)
class TileNumbers:
    """A selection of tiles by their numbers."""

    runs: tuple[range, ...] | None
    """The selected ranges of numbers, or None if all tiles are selected."""

    def __contains__(self, number: object) -> bool:
        return self.runs is None or any(number in run for run in self.runs)

    def __str__(self) -> str:
        if not self.runs:
            return "all" if self.runs is None else "none"
        return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in self.runs)


def tile_numbers(value: object) -> TileNumbers:
    """Parse ``1-5,21``, ``none`` or ``all``, or from Python a number, a range or a list."""
    if isinstance(value, range | list | tuple | set | frozenset):
        parts = [values.text(part) for part in value]
    elif (words := values.text(value).strip().lower()) in ("all", "none"):
        return TileNumbers(None if words == "all" else ())
    else:
        parts = re.split(r"\s*[,;]\s*|(?<=\d)\s+(?=\d)", words)
    runs: list[range] = []
    for run in sorted(map(_run, parts), key=lambda run: run.start):
        if runs and run.start <= runs[-1].stop:
            runs[-1] = range(runs[-1].start, max(runs[-1].stop, run.stop))
        else:
            runs.append(run)
    return TileNumbers(tuple(runs))


def square_or_box(value: object) -> Box:
    try:
        square = values.statue(value)
    except values.BadValueError:
        square = ""
    if isinstance(square, tuple):
        return Box(*square, 1, 1)
    try:
        return values.box(value)
    except values.BadValueError:
        raise values.BadValueError(
            "is not a square or a block. Write ROW,COL as in 2,3, or with a size as in 2,3,4x4."
        ) from None


def _run(text: str) -> range:
    match = _RUN.fullmatch(text)
    if not match or int(match[2] or match[1]) < int(match[1]):
        raise values.BadValueError(
            "is not a list of tile numbers. Write it as in 21 or 1-5,21, or all, or none."
        )
    return range(int(match[1]), int(match[2] or match[1]) + 1)
