"""The lines round a yard and round its blocked squares, along the corners of the grid."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from tileprint.model.tile import OFFSETS, TileShape
from tileprint.model.yard import Box, Square, Yard

Corner = tuple[int, int]
"""The top left corner of the square with the same ``(row, col)``."""
Line = list[Corner]
"""A line, as the corners where it turns. A closed line ends where it starts."""
_Edge = tuple[Corner, Corner]

# For each side of a square, clockwise: the step to the neighbor, and the side's two ends.
_SIDES = (
    ((-1, 0), (0, 0), (0, 1)),
    ((0, 1), (0, 1), (1, 1)),
    ((1, 0), (1, 1), (1, 0)),
    ((0, -1), (1, 0), (0, 0)),
)


def yard_outline(yard: Yard, box: Box) -> list[Line]:
    """Return the parts of the yard's outline that run along squares of `box`."""
    if box == yard.box and not yard.outside:
        return [[(0, 0), (0, yard.cols), (yard.rows, yard.cols), (yard.rows, 0), (0, 0)]]
    beside_outside = (
        (row + down, col + right)
        for row, col in box.grown(1).select(yard.outside)
        for (down, right), _, _ in _SIDES
    )
    rows, cols = range(box.top, box.bottom), range(box.left, box.right)
    rim = chain(
        ((row, col) for row in (0, yard.rows - 1) if row in rows for col in cols),
        ((row, col) for col in (0, yard.cols - 1) if col in cols for row in rows),
    )
    candidates = {square for square in chain(rim, beside_outside) if square not in yard.outside}
    whole = yard.box
    return _trace(
        edge
        for neighbor, edge in _sides(box.select(candidates))
        if neighbor in yard.outside or not whole.holds(neighbor)
    )


def outline_of(squares: Iterable[Square]) -> list[Line]:
    """Return the closed lines round a set of squares."""
    inside = dict.fromkeys(squares)
    return _trace(edge for neighbor, edge in _sides(inside) if neighbor not in inside)


def _sides(squares: Iterable[Square]) -> Iterator[tuple[Square, _Edge]]:
    for row, col in squares:
        for (down, right), start, end in _SIDES:
            edge = (row + start[0], col + start[1]), (row + end[0], col + end[1])
            yield (row + down, col + right), edge


def _trace(edges: Iterable[_Edge]) -> list[Line]:
    """Return the lines that edges make when they are joined end to start.

    Open lines are traced first, so that each is followed from its start and not from its middle.
    """
    onward: defaultdict[Corner, list[Corner]] = defaultdict(list)
    ends = set()
    for start, end in edges:
        onward[start].append(end)
        ends.add(end)
    lines = []
    for start in sorted(onward, key=lambda corner: (corner in ends, corner)):
        while onward[start]:
            line = [start]
            while onward[line[-1]]:
                corner = onward[line[-1]].pop()
                if len(line) > 1 and (corner[0] == line[-2][0] or corner[1] == line[-2][1]):
                    line.pop()
                line.append(corner)
            lines.append(line)
    return lines


TILE_OUTLINES: dict[TileShape, Line] = {
    shape: outline_of(squares)[0][:-1] for shape, squares in OFFSETS.items()
}
"""Each shape's corners, clockwise, from the top left of its box."""

LABEL_SPOTS: dict[TileShape, tuple[float, float]] = {
    TileShape.NOTCH_TOP_LEFT: (1.5, 1),
    TileShape.NOTCH_TOP_RIGHT: (1.5, 1),
    TileShape.NOTCH_BOTTOM_LEFT: (0.5, 1),
    TileShape.NOTCH_BOTTOM_RIGHT: (0.5, 1),
    TileShape.HORIZONTAL: (0.5, 1),
    TileShape.VERTICAL: (1, 0.5),
    TileShape.FILLER: (0.5, 0.5),
}
"""The middle of each shape's label, down and across. An L's label is on its horizontal arm."""

STATUE_MARK = ((0.22, 0.5), (0.74, 0.79), (0.74, 0.21))
"""The corners of a statue's triangle, down and across in its square."""
