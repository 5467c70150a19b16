"""The ground to be tiled."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple

Square = tuple[int, int]
"""A square's ``(row, col)``, counted from 0 at the top left."""


def square_name(square: Square) -> str:
    """Return a square as users type it: ``10,3``."""
    return f"{square[0]},{square[1]}"


class Box(NamedTuple):
    """A rectangle of squares."""

    top: int
    left: int
    rows: int
    cols: int

    @property
    def bottom(self) -> int:
        """The first row below the box."""
        return self.top + self.rows

    @property
    def right(self) -> int:
        """The first column to the right of the box."""
        return self.left + self.cols

    @property
    def area(self) -> int:
        return self.rows * self.cols

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] - self.top < self.rows and 0 <= square[1] - self.left < self.cols

    def squares(self) -> Iterator[Square]:
        """Return every square, in reading order."""
        return product(range(self.top, self.bottom), range(self.left, self.right))

    def select(self, squares: Collection[Square]) -> list[Square]:
        """Return the `squares` that lie in the box, in reading order."""
        if len(squares) > self.area:
            return [square for square in self.squares() if square in squares]
        return sorted(filter(self.holds, squares))

    def trimmed(self, squares: Collection[Square]) -> "Box":
        """Return the least box round this box's squares other than `squares`. It may be empty."""
        all_rows, all_cols = range(self.top, self.bottom), range(self.left, self.right)
        rows = [row for row in all_rows if not all((row, col) in squares for col in all_cols)]
        cols = [col for col in all_cols if not all((row, col) in squares for row in all_rows)]
        if not rows:
            return Box(0, 0, 0, 0)
        return Box(rows[0], cols[0], rows[-1] - rows[0] + 1, cols[-1] - cols[0] + 1)

    def close_up(self, square: Square, side: int) -> "Box":
        """Return the part of the box, at most `side` squares each way, that centers on `square`.

        Near an edge, the part is shifted to stay within the box.
        """
        rows, cols = min(self.rows, side), min(self.cols, side)
        top = min(max(square[0] - rows // 2, self.top), self.bottom - rows)
        return Box(top, min(max(square[1] - cols // 2, self.left), self.right - cols), rows, cols)

    def grown(self, margin: int) -> "Box":
        top, left, rows, cols = self
        return Box(top - margin, left - margin, rows + 2 * margin, cols + 2 * margin)

    def overlap(self, other: "Box") -> "Box":
        """Return the squares in both boxes. Its area is 0 if there are none."""
        top, left = max(self.top, other.top), max(self.left, other.left)
        bottom, right = min(self.bottom, other.bottom), min(self.right, other.right)
        return Box(top, left, max(0, bottom - top), max(0, right - left))

    def __str__(self) -> str:
        return f"{self.top},{self.left},{self.rows}x{self.cols}"


@dataclass(frozen=True)
class Yard:
    """A rectangle of squares, less its holes. No square is a hole of two kinds."""

    rows: int
    cols: int
    statues: tuple[Square, ...] = ()
    blocked: frozenset[Square] = frozenset()
    """The squares of beds, ponds and steps, which are inside the yard but not tiled."""
    outside: frozenset[Square] = frozenset()
    """Squares of the rectangle beyond the yard's outline."""

    @property
    def box(self) -> Box:
        return Box(0, 0, self.rows, self.cols)

    @property
    def area(self) -> int:
        """The number of squares to tile."""
        return self.rows * self.cols - self.hole_count

    @property
    def hole_count(self) -> int:
        return len(self.statues) + len(self.blocked) + len(self.outside)

    @property
    def k(self) -> int | None:
        """The k of a square yard of side 2^k, and None for any other."""
        if self.rows == self.cols and self.rows.bit_count() == 1:
            return self.rows.bit_length() - 1
        return None

    @cached_property
    def bounds(self) -> Box:
        """The least box round the outline. A map may have a margin of outside squares."""
        inner = self.box.trimmed(self.outside) if self.outside else self.box
        return inner if inner.area else self.box

    def reaches_into(self, box: Box) -> bool:
        """Return whether any square of `box` is inside the outline."""
        return any(square not in self.outside for square in box.squares())

    def holes(self) -> Iterator[Square]:
        """Return every square of the rectangle that takes no tile."""
        return chain(self.statues, self.blocked, self.outside)

    def open_mask(self, box: Box) -> bytearray:
        """Return a byte for each square of `box`, by rows: 1 if it is to be tiled, and else 0."""
        mask = bytearray(box.area)
        inner = box.overlap(self.box)
        for row in range(inner.top, inner.bottom):
            start = (row - box.top) * box.cols + inner.left - box.left
            mask[start : start + inner.cols] = b"\x01" * inner.cols
        for row, col in filter(inner.holds, self.holes()):
            mask[(row - box.top) * box.cols + col - box.left] = 0
        return mask
