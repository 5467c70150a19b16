"""From an answer, as text or as rows in Python, to the grids that it may be."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tileprint.errors import InputError, quoted
from tileprint.grading.reading.excerpts import excerpts, joins_boards, left_out
from tileprint.grading.reading.grid import NEVER_LABELS, STATUE_OR_LABEL, Grid, Spacing, not_a_grid
from tileprint.grading.reading.parse import grid_of_cells, parse_grids
from tileprint.grading.reading.printout import PrintedLine, stripped_lines, without_bars

Rows = Iterable[str] | Iterable[Iterable[object]]
"""A grid in Python: its lines, or its rows of labels. A numpy array is such rows."""


@dataclass(frozen=True)
class Reading:
    """One way to read an answer: a choice of its lines, and the grids that they may be."""

    likeliest: Grid
    others: Iterator[Grid]
    """The less likely ways to split the same lines into squares."""
    remarks: tuple[str, ...] = ()
    lines: Sequence[PrintedLine] = ()
    """The lines that were read. Rows of labels in Python have none."""
    printout: Sequence[PrintedLine] = ()
    """All the answer's lines, those that were left out too."""

    @property
    def joins_boards(self) -> bool:
        return joins_boards(self.printout, self.lines)


def readings(answer: str | Rows, name: str, *, size_known: bool) -> Iterator[Reading]:
    """Yield each choice of lines that makes a grid, the fullest first. Raise if none does."""
    content = answer if isinstance(answer, str) else text_or_cells(answer, name)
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
        yield Reading(likeliest, grids, remarks, excerpt, lines)
    if not found:
        raise errors[-1]


def text_or_cells(answer: Rows, name: str) -> str | list[list[str]]:
    """Return rows that are strings as one text, and any other rows as lists of labels."""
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


def refuse_list(grid: Grid, name: str) -> None:
    """Refuse a faulty grid that is tall and shows no tiles, as it is likely a list of squares."""
    if grid.box.rows > 2 * grid.box.cols and lone_share(grid) > 1 / 4:
        raise not_a_grid(name)


def _refuse_prose(grid: Grid, name: str) -> None:
    """Refuse words that were read as squares: they have small letters, and few touch an equal."""
    labels = "".join(grid.distinct() - STATUE_OR_LABEL)
    if (labels != labels.upper() or not labels.isprintable()) and lone_share(grid) > 1 / 2:
        raise not_a_grid(name)


def lone_share(grid: Grid) -> float:
    """Return the share of a grid's labeled squares that have no equal beside them."""
    sizes = [len(patch) for _, patch in grid.patches(NEVER_LABELS)]
    return sizes.count(1) / max(sum(sizes), 1)
