"""What to measure to mark out a piece: chains of sizes along the sides of its tile.

Each end of a cut is on a factory edge or at a stop of a chain, both across and down. A factory
edge's own length is never given, since it locates nothing.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import copysign
from typing import NamedTuple

import shapely

from tileprint.model.sites.contour import Contour, Point, Side
from tileprint.model.sites.finished import FinishedPiece
from tileprint.model.sites.geometry import lines_in

_KERF = 3.0
"""A saw makes no step, and follows no wave, that is smaller than this many millimeters."""
_KERF_SHARE = 1 / 100
"""On a very small tile, the kerf is taken as this share of the tile's width."""
_SAME = 0.06
"""Two places that are less than this many millimeters apart count as the same."""
_TIE = 0.01
"""A length this near to half a division of the tape could be rounded either way."""


class Stop(NamedTuple):
    at: float
    """The place along the chain, rounded as a tape reads it."""
    point: Point | None
    """The corner that the stop locates. The tile's own ends may locate none."""


class ChainPart(NamedTuple):
    """The part of a chain between two stops, which gets one written size."""

    start: float
    end: float
    is_finished: bool
    """Whether the size runs along the piece or right across it, and not over what is cut off."""


@dataclass(frozen=True)
class Chain:
    axis: int
    """0 if the chain runs across, and 1 if it runs down."""
    is_far: bool
    """Whether the chain is at the bottom or the right."""
    stops: tuple[Stop, ...]
    sizes: tuple[ChainPart, ...]


_Place = tuple[int, bool]
"""A chain's `axis` and `is_far`."""


def chains_for(piece: FinishedPiece, step: float) -> list[Chain]:
    """List a chain for each side of the tile with a cut to locate. `step` is a tape's division."""
    faces: dict[_Place, list[Side]] = {(axis, far): [] for axis in (0, 1) for far in (False, True)}
    for side in (side for part in piece.parts for side in part.sides):
        for axis in (0, 1):
            if runs_along(side, axis):
                # Sides go clockwise, so those that run left or down face the bottom or the right.
                faces[axis, (side.end[axis] > side.start[axis]) == bool(axis)].append(side)
    points: dict[_Place, list[Point]] = {place: [] for place in faces}
    for axis in (0, 1):
        for point in sorted(corners_of(piece), key=partial(_handiness, piece, axis)):
            if not _is_located(piece, point, axis, points[axis, False] + points[axis, True]):
                points[axis, _is_nearer_far_side(piece, point, axis)].append(point)
    chains = (_chain(piece, at, points[at], faces[at], step) for at in faces if points[at])
    return [chain for chain in chains if chain.sizes]


def kerf_of(piece: FinishedPiece) -> float:
    """Return the size of the smallest detail that can be sawn in a piece."""
    return min(_KERF, _KERF_SHARE * piece.tile.size[0])


def corners_of(piece: FinishedPiece) -> Iterator[Point]:
    """Yield the points to mark, in order round each contour. A circle has only its center."""
    for contour in (*piece.parts, *piece.holes):
        yield from [contour.center] if contour.is_circle else contour.corners


def is_sawn(side: Side, tile: Contour) -> bool:
    """Return whether any of a side is off the tile's own edges."""
    return bool(side.bulge) or not any(
        _is_on(side.start, edge) and _is_on(side.end, edge) for edge in tile.sides
    )


def saw_lines(contour: Contour, tile: Contour) -> list[shapely.LineString]:
    """Return the stretches of a contour that are off the tile's own edges.

    A side that starts on a factory edge and runs on into the tile is sawn only from there.
    """
    factory = shapely.LinearRing(tile.points).buffer(_SAME, join_style="mitre")
    return lines_in(shapely.line_merge(shapely.LinearRing(contour.points).difference(factory)))


def runs_along(side: Side, axis: int) -> bool:
    return not side.bulge and abs(side.start[1 - axis] - side.end[1 - axis]) < _SAME


def _is_on(point: Point, edge: Side) -> bool:
    """Return whether a point is on a level or upright edge."""
    (x, y), ((x0, y0), (x1, y1), _) = point, edge
    is_between = min(x0, x1) - _SAME <= x <= max(x0, x1) + _SAME
    return is_between and min(y0, y1) - _SAME <= y <= max(y0, y1) + _SAME


def _handiness(piece: FinishedPiece, axis: int, point: Point) -> tuple[bool, float]:
    """Return a sort key for the ends of a square cut: on a factory edge first, then left or low."""
    is_on_edge = any(runs_along(edge, axis) and _is_on(point, edge) for edge in piece.tile.sides)
    return not is_on_edge, point[0] if axis else -point[1]


def _is_located(piece: FinishedPiece, point: Point, axis: int, known: list[Point]) -> bool:
    """Return whether the point is known along `axis`, or is joined squarely to a known point."""
    if point in known:
        return True
    if any(runs_along(edge, 1 - axis) and _is_on(point, edge) for edge in piece.tile.sides):
        return True
    return any(
        point in side[:2]
        and abs(side.start[axis] - side.end[axis]) < kerf_of(piece) / 2
        and any(end in known for end in side[:2])
        for contour in (*piece.parts, *piece.holes)
        for side in contour.sides
    )


def _is_nearer_far_side(piece: FinishedPiece, point: Point, axis: int) -> bool:
    """Return whether a point is measured from the bottom or the right, and not the other side.

    A point is measured from the side of the piece that it is on, so that it does not split the
    size of the opposite edge. The edges of an L's notch are measured from the top and the right,
    which they face.
    """
    across, size = point[1 - axis], piece.tile.size[1 - axis]
    on_edge = any(runs_along(edge, axis) and _is_on(point, edge) for edge in piece.tile.sides)
    if on_edge and _SAME < across < size - _SAME:
        return bool(axis)
    return across > sum(piece.bounds[1 - axis :: 2]) / 2


def _reader(piece: FinishedPiece, axis: int, step: float) -> Callable[[float], float]:
    """Return a function that rounds a coordinate to a tape's `step`.

    The tape starts at the tile's left edge, or at its bottom if `axis` is 1. Half a joint often
    puts a corner exactly between two steps. All such corners of a piece are rounded in the same
    direction, so that a notch keeps its width. That direction is away from the piece's middle, so
    that mirrored pieces get the same sizes.
    """
    length = piece.tile.size[axis]

    def ticks(mm: float) -> float:
        return (length - mm if axis else mm) / step

    middle = ticks(sum(piece.bounds[axis::2]) / 2)
    places = (ticks(corner[axis]) for corner in corners_of(piece))
    lean = copysign(_TIE, sum(at - middle for at in places if abs(at % 1 - 0.5) < _TIE))

    def read(mm: float) -> float:
        is_at_end = abs(ticks(mm) - length / step) < _TIE
        rounded = step * round(length / step if is_at_end else min(ticks(mm) + lean, length / step))
        return length - rounded if axis else rounded

    return read


def _is_in_notch(piece: FinishedPiece, face: Side, place: _Place) -> bool:
    """Return whether a side is sawn, and set back from the piece's edge nearest to the chain."""
    axis, is_far = place
    nearest = piece.bounds[1 - axis + 2 * is_far]
    return is_sawn(face, piece.tile) and abs(face.start[1 - axis] - nearest) > _SAME


def _chain(
    piece: FinishedPiece, place: _Place, points: list[Point], faces: list[Side], step: float
) -> Chain:
    axis, is_far = place
    read = _reader(piece, axis, step)
    # Several corners may share a stop. The one farthest from the chain is kept, because its
    # extension line passes through the others.
    ordered = sorted(points, key=lambda point: point[1 - axis], reverse=is_far)
    stops: dict[float, Point | None] = {read(0): None, read(piece.tile.size[axis]): None}
    stops |= {read(point[axis]): point for point in ordered}
    # An L's top and right are only one arm long, so a chain there may stop at the arm's end,
    # unless a side of the piece runs on past that end.
    if is_far == bool(axis):
        edges = sorted({read(corner[axis]) for corner in piece.tile.corners}, reverse=is_far)
        ends = sorted(stops, reverse=is_far)[-2:]
        spans = (sorted(read(point[axis]) for point in side[:2]) for side in faces)
        is_passed = any(low < edges[1] < high for low, high in spans)
        is_on_arm = len(edges) > 2 and sorted([ends[0], edges[1]], reverse=is_far)[1] == edges[1]
        if is_on_arm and not is_passed:
            del stops[ends[1]]
            stops.setdefault(edges[1], None)
    holes = [
        sorted(map(read, hole.bounds[axis::2]))
        for hole in piece.holes
        if not hole.is_circle and any(corner in points for corner in hole.corners)
    ]
    sizes = []
    for start, end in pairwise(sorted(stops)):
        shared = {side: _shared(side, axis, read, start, end) for side in faces}
        along = [side for side in faces if shared[side] > 0]
        is_cut_out = any(_is_in_notch(piece, side, place) for side in along) or any(
            low <= start and end <= high for low, high in holes
        )
        is_on_piece = sum(shared.values()) >= end - start - _SAME
        is_overall = [start, end] == sorted(map(read, piece.bounds[axis::2]))
        sizes.append(ChainPart(start, end, is_overall or (is_on_piece and not is_cut_out)))
    return Chain(axis, is_far, tuple(map(Stop._make, sorted(stops.items()))), tuple(sizes))


def _shared(
    side: Side, axis: int, read: Callable[[float], float], start: float, end: float
) -> float:
    """Return the length of a side that lies between two stops of a chain."""
    low, high = sorted(read(point[axis]) for point in side[:2])
    return max(0, min(high, end) - max(low, start))
