"""A typed grid: a label on each square, and the marks that stand for no tile."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from tileprint.errors import InputError
from tileprint.limits import MAX_SQUARES
from tileprint.model.yard import Box, Square

Patch = Sequence[Square]
"""Squares with one label, joined by their edges, in reading order."""

MAX_TEXT_LENGTH = 24 * MAX_SQUARES

BLANK = ""
NO_VALUE = frozenset(("None", "null", "nil", "nan", "NaN", "NA", "<NA>"))
"""The words that programs print for an empty value, each read as a blank square."""
NOT_TILED = "#"
UNFILLED = frozenset("._?")
"""The marks for a square that still needs a tile, in a map or in an unfinished answer."""
STATUE_ONLY = frozenset((BLANK, "-1"))
STATUE_OR_LABEL = frozenset("SsXx0*")
NEVER_LABELS = STATUE_ONLY | UNFILLED | {NOT_TILED}


class Spacing(Enum):
    """How a grid's squares are set apart."""

    PACKED = auto()
    SPACED = auto()
    SEPARATED = auto()
    """Commas, tabs or the like part the squares, so a blank square is an empty cell."""
    SPELLED = auto()
    """Each blank square is spelled out, as ``None`` or the like, so no blank is mere margin."""


@dataclass(frozen=True)
class Grid:
    """A rectangle of labels. A square with none holds `BLANK`."""

    labels: list[list[str]]
    spacing: Spacing
    widths: Sequence[int] = ()
    """How many squares each row had as it was typed, before short ones were filled with blanks."""

    @property
    def box(self) -> Box:
        return Box(0, 0, len(self.labels), len(self.labels[0]) if self.labels else 0)

    def written_box(self) -> Box:
        """Return the smallest box around the squares that are not blank."""
        rows = [row for row, labels in enumerate(self.labels) if any(labels)]
        if not rows:
            return Box(0, 0, 0, 0)
        cols = [col for col, labels in enumerate(zip(*self.labels, strict=True)) if any(labels)]
        return Box(rows[0], cols[0], rows[-1] - rows[0] + 1, cols[-1] - cols[0] + 1)

    def cropped(self, box: Box) -> "Grid":
        """Return the part in `box`, with blanks where `box` reaches beyond the grid."""
        if box == self.box:
            return self
        inner = box.overlap(self.box)
        labels = [[BLANK] * box.cols for _ in range(box.rows)]
        start = inner.left - box.left
        for row in range(inner.top, inner.bottom):
            part = self.labels[row][inner.left : inner.right]
            labels[row - box.top][start : start + inner.cols] = part
        return Grid(labels, self.spacing)

    def squares_with(self, wanted: frozenset[str]) -> Iterator[Square]:
        """Yield the squares that hold one of the `wanted` labels, in reading order."""
        for row, labels in enumerate(self.labels):
            if not wanted.isdisjoint(labels):
                yield from ((row, col) for col, label in enumerate(labels) if label in wanted)

    def patches(self, skipped: Collection[str]) -> Iterator[tuple[str, Patch]]:
        """Yield each patch of touching equal labels, except those of the `skipped` labels."""
        width = self.box.cols + 1
        flat: list[str | None] = []
        for row in self.labels:
            flat += row
            flat.append(None)
        # This row below the last also serves, by negative indexes, as the row above the first.
        flat += [None] * width
        for start, label in enumerate(flat):
            if label is None or label in skipped:
                continue
            flat[start] = None
            patch = [start]
            for index in patch:  # The list grows as the flood spreads.
                for neighbor in (index + 1, index + width, index - 1, index - width):
                    if flat[neighbor] == label:
                        flat[neighbor] = None
                        patch.append(neighbor)
            patch.sort()
            yield label, [divmod(index, width) for index in patch]

    def distinct(self) -> set[str]:
        """Return every label and mark in use."""
        return set(chain.from_iterable(self.labels))

    def blanked(self, squares: Iterable[Square]) -> "Grid":
        """Return a copy of the grid with nothing on `squares`."""
        labels = [row.copy() for row in self.labels]
        for row, col in squares:
            labels[row][col] = BLANK
        return Grid(labels, self.spacing)

    def __getitem__(self, square: Square) -> str:
        return self.labels[square[0]][square[1]]


def padded_grid(rows: Sequence[list[str]], spacing: Spacing, name: str) -> Grid:
    """Return a grid in which the short rows end in blanks."""
    cols = max(map(len, rows), default=0)
    if len(rows) * cols > 2 * MAX_SQUARES:  # Blanks may surround the largest yard.
        raise too_many_squares(name)
    labels = [row if len(row) == cols else row + [BLANK] * (cols - len(row)) for row in rows]
    return Grid(labels, spacing, list(map(len, rows)))


def check_area(box: Box, name: str) -> None:
    """Refuse a grid if `box`, the box round its labels, is empty or past the limit."""
    if not 0 < box.area <= MAX_SQUARES:
        raise too_many_squares(name) if box.area else not_a_grid(name, "it is empty of labels")


def too_many_squares(name: str) -> InputError:
    return InputError(
        f"{name} is past the limit of {MAX_SQUARES:,} squares. Check the tiling in parts."
    )


def not_a_grid(name: str, cause: str = "") -> InputError:
    return InputError(
        f"{name} is not a grid{cause and f': {cause}'}. Write a line for each row, and for each "
        "square the number or letter of its tile, as in the two lines '1 1' and '1 S'."
    )
