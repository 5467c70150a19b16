"""Cut tiles as a cutter sees them: finished pieces, and the groups of equal ones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from math import floor
from typing import TYPE_CHECKING

from tileprint.model.arcs import Arcs, rise
from tileprint.model.contour import Contour, Point
from tileprint.model.paving import Paving
from tileprint.model.tile import OFFSETS, TileShape
from tileprint.model.yard import Box, Square
from tileprint.units import INCH

if TYPE_CHECKING:
    from shapely import Polygon

_UNDER_A_THIRD = 1 / 3 - 1e-4
_CRUMB = 5.0
"""Millimeters. A loose bit that is narrower goes into the gap."""
_STRAIGHT = 0.02
"""A corner that is this near the line between its neighbors is no corner."""
_TURNS: dict[TileShape, complex] = {
    TileShape.NOTCH_TOP_RIGHT: 1,
    TileShape.NOTCH_TOP_LEFT: 1j,
    TileShape.NOTCH_BOTTOM_LEFT: -1,
    TileShape.NOTCH_BOTTOM_RIGHT: -1j,
    TileShape.HORIZONTAL: 1,
    TileShape.VERTICAL: 1j,
}
"""What stands each tile as an L, or lays it flat: 1j is a quarter turn clockwise."""


@dataclass(frozen=True)
class FinishedPiece:
    """What is left of a tile, less the joints, in millimeters from the tile's top left.

    The tile lies face up as the letter L, or flat if it is a domino. So its left and bottom edges
    are whole, and any point of it can be measured from them.
    """

    tile: Contour
    parts: tuple[Contour, ...]
    """Clockwise. There is one, unless a joint takes all of a thin neck."""
    holes: tuple[Contour, ...]
    share: float
    """Of a whole tile's area, joints included."""

    @property
    def is_small(self) -> bool:
        """Whether it is under a third of a tile."""
        return self.share < _UNDER_A_THIRD

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        return Contour(tuple(point for part in self.parts for point in part.points)).bounds

    @property
    def size(self) -> Point:
        """Its width and its height."""
        left, top, right, bottom = self.bounds
        return right - left, bottom - top


@dataclass(frozen=True)
class PieceGroup:
    """Pieces that a tape cannot tell apart, once they are turned. None is turned over."""

    mark: str
    """Its name on sheets and in schedules: ``C1``, ``C2`` and so on."""
    piece: FinishedPiece
    numbers: tuple[int, ...]


def piece_groups(paving: Paving, window: Box | None = None) -> list[PieceGroup]:
    """Each different piece once, in laying order. In a window, pieces keep their marks."""
    arcs, step = Arcs(paving.site), tape_step(paving.site.cell.imperial)
    found: dict[object, tuple[FinishedPiece, list[int]]] = {}
    for number in sorted(paving.cuts):
        piece = _finished(paving, number, arcs)
        found.setdefault(_form(piece, step), (piece, []))[1].append(number)
    groups = [
        PieceGroup(f"C{index}", piece, tuple(numbers))
        for index, (piece, numbers) in enumerate(found.values(), 1)
    ]
    if window is None or window == paving.yard.box:
        return groups
    shown = {tile.number for tile in paving.tiles_in(window)}
    groups = [replace(g, numbers=tuple(n for n in g.numbers if n in shown)) for g in groups]
    return [group for group in groups if group.numbers]


def finished_piece(paving: Paving, number: int) -> FinishedPiece:
    """The piece of one cut tile."""
    return _finished(paving, number, Arcs(paving.site))


def cut_polygon(paving: Paving, number: int) -> "Polygon":
    """A cut tile where it lies, along the middles of its joints."""
    import shapely

    outer, *holes = paving.cuts[number]
    return shapely.Polygon(outer, holes)


def tape_step(imperial: bool) -> float:
    """The least division of a tape, in millimeters."""
    return float(INCH / 16) if imperial else 1.0


def number_runs(numbers: Iterable[int]) -> str:
    """Rising numbers, with three or more in a row as a run: ``1–6, 9, 10``."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] + 1 == number:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{r[0]}–{r[-1]}" if len(r) > 2 else ", ".join(map(str, r)) for r in runs)


def _finished(paving: Paving, number: int, arcs: Arcs) -> FinishedPiece:
    import shapely

    _, top, left, shape = paving.tile(number)
    cell, joint = float(paving.site.cell.mm), float(paving.site.joint)
    x, y = paving.point((top, left))
    cut = shapely.transform(cut_polygon(paving, number), lambda points: points - (x, y))
    polygons = _less_joints(cut, OFFSETS[shape], cell, joint)

    turn, whole = _TURNS[shape], _blank(OFFSETS[shape], cell, joint)
    tile = Contour(tuple(whole.exterior.coords[:-1]))  # type: ignore[arg-type]
    dx, dy = (-mm for mm in _turned(tile, turn).bounds[:2])

    def placed(ring: "shapely.LinearRing") -> Contour:
        on_site = arcs.contour([(point[0] + x, point[1] + y) for point in ring.coords[:-1]])
        return _turned(on_site.moved(-x, -y), turn).moved(dx, dy)

    return FinishedPiece(
        _turned(tile, turn).moved(dx, dy),
        tuple(placed(polygon.exterior) for polygon in polygons),
        tuple(placed(hole) for polygon in polygons for hole in polygon.interiors),
        cut.area / (paving.piece.size * cell**2),
    )


def _less_joints(
    cut: "Polygon", squares: tuple[Square, ...], cell: float, joint: float
) -> list["Polygon"]:
    import shapely

    def is_cut_off(square: Square) -> bool:
        """A cut along a joint's line goes on straight from the tile's edge, and leaves no step."""
        if cut.intersects(_blank((square,), cell, joint + _STRAIGHT)):
            return False
        return cut.intersection(_blank((square,), cell, -joint)).length > 10 * joint

    kept = tuple(square for square in squares if not is_cut_off(square)) or squares
    left = shapely.get_parts(cut.intersection(_blank(kept, cell, joint)))
    largest, *others = sorted((p for p in left if p.area), key=lambda p: -p.area) or [cut]
    parts = [largest, *(part for part in others if not part.buffer(-_CRUMB / 2).is_empty)]
    return [shapely.orient_polygons(part.simplify(_STRAIGHT)) for part in parts]


@cache
def _blank(squares: tuple[Square, ...], cell: float, joint: float) -> "Polygon":
    """Those squares as one tile, less half a joint all round."""
    import shapely

    boxes = [shapely.box(c * cell, r * cell, (c + 1) * cell, (r + 1) * cell) for r, c in squares]
    return shapely.union_all(boxes).simplify(0).buffer(-joint / 2, join_style="mitre")


def _turned(contour: Contour, turn: complex) -> Contour:
    corners = (complex(*corner) * turn for corner in contour.corners)
    return Contour(tuple((corner.real, corner.imag) for corner in corners), contour.bulges)


def _form(piece: FinishedPiece, step: float) -> object:
    """A value that equal pieces share, however they lie."""

    def read(mm: float) -> int:
        return floor(mm / step + 0.513)  # Half joints make many ties, which must all fall one way.

    def rings(turn: complex) -> Iterator[tuple[tuple[int, int, int], ...]]:
        contours = [_turned(contour, turn) for contour in (*piece.parts, *piece.holes)]
        left, top = (min(axis) for axis in zip(*contours[0].corners, strict=True))
        for contour in contours:
            if contour.is_circle:
                (x, y), diameter = contour.center, contour.size[0]
                yield ((read(x - left), read(y - top), read(diameter)),)
                continue
            sides = [
                (read(side.start[0] - left), read(side.start[1] - top), read(rise(side)))
                for side in contour.sides
            ]
            first = sides.index(min(sides))
            yield (*sides[first:], *sides[:first])

    return min(tuple(sorted(rings(turn))) for turn in (1, 1j, -1, -1j))
