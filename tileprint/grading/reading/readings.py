"""From an answer, as text or as rows in Python, to the grids that it may be."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from tileprint.errors import InputError, quoted
from tileprint.grading.reading.excerpts import excerpts, left_out, spans_heading
from tileprint.grading.reading.grid import NEVER_LABELS, STATUE_OR_LABEL, Grid, Spacing
from tileprint.grading.reading.parse import grid_of_cells, parse_grids
from tileprint.grading.reading.printout import PrintedLine, stripped_lines, without_bars

Rows = Iterable[str] | Iterable[Iterable[object]]
"""A grid in Python: its lines, or its rows of labels. A numpy array is such rows."""


@dataclass(frozen=True)
class Reading:
    """One choice of an answer's lines."""

    likeliest: Grid
    others: Iterator[Grid]
    """The other ways to split those lines into squares."""
    remarks: tuple[str, ...] = ()
    lines: Sequence[PrintedLine] = ()
    """The lines that were read. Rows of labels in Python have none."""
    spans_heading: bool = False

    def grids(self) -> Iterator[Grid]:
        return chain([self.likeliest], self.others)


def readings(answer: str | Rows, name: str, *, size_known: bool) -> Iterator[Reading]:
    """Each choice of lines that makes a grid, the fullest first, or an error if none does."""
    content = answer if isinstance(answer, str) else _text_or_cells(answer, name)
    if not isinstance(content, str):
        yield Reading(grid_of_cells(content, Spacing.SEPARATED, name), iter(()))
        return
    lines = stripped_lines(content, name)
    errors, found = [], False
    for excerpt in excerpts(lines, size_known=size_known):
        grids = parse_grids(without_bars([line.text for line in excerpt] or [""]), name)
        try:
            _refuse_prose(likeliest := next(grids), name)
        except InputError as error:
            errors.append(error)
            continue
        found = True
        remarks = left_out(content, lines, excerpt)
        yield Reading(likeliest, grids, remarks, excerpt, spans_heading(lines, excerpt))
    if not found:
        raise errors[-1]


def empty(name: str) -> InputError:
    return InputError(
        f"{name} is empty of labels. Write a line for each row, and a label for each square."
    )


def _text_or_cells(answer: Rows, name: str) -> str | list[list[str]]:
    table = getattr(answer, "values", answer)  # A DataFrame would give its column names.
    rows = list(table) if isinstance(table, Iterable) else [table]
    if all(isinstance(row, str) for row in rows):
        return "\n".join(str(row).rstrip("\r\n") for row in rows)
    for number, row in enumerate(rows):
        if not isinstance(row, Iterable) or isinstance(row, bytes | dict | set):
            raise InputError(
                f"{name} has {quoted(row)} for row {number}. Give a string or a list for each row."
            )
    return [list(map(str, row)) for row in rows]


def _refuse_prose(grid: Grid, name: str) -> None:
    """Words read as squares have small letters, and most of them have no equal beside them."""
    if all(
        label == label.upper() and label.isprintable()
        for label in grid.distinct() - STATUE_OR_LABEL
    ):
        return
    sizes = [len(patch) for _, patch in grid.patches(NEVER_LABELS)]
    if 2 * sizes.count(1) > sum(sizes):
        raise InputError(
            f"{name} is not a grid. Write a line for each row, and for each square "
            "the number or the letter of its tile."
        )
