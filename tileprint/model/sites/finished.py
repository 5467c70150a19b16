"""Cut tiles as a cutter sees them: finished pieces, and the groups of equal ones."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import floor
from typing import TYPE_CHECKING

from tileprint.model.sites.arcs import Arcs
from tileprint.model.sites.contour import Contour, Point
from tileprint.model.sites.paving import CutShape, Paving
from tileprint.model.tile import OFFSETS, TileShape
from tileprint.model.yard import Box
from tileprint.units import decimal, tape_step

if TYPE_CHECKING:
    from shapely import LinearRing

_TURNS: dict[TileShape, complex] = {
    TileShape.NOTCH_TOP_RIGHT: 1,
    TileShape.NOTCH_TOP_LEFT: 1j,
    TileShape.NOTCH_BOTTOM_LEFT: -1,
    TileShape.NOTCH_BOTTOM_RIGHT: -1j,
    TileShape.HORIZONTAL: 1,
    TileShape.VERTICAL: 1j,
}
"""The turn that stands each tile as an L, or lays it flat: 1j is a quarter turn clockwise."""


@dataclass(frozen=True)
class FinishedPiece:
    """What is left of a tile, less the joints, in millimeters from the tile's top left.

    The tile lies face up as the letter L, or flat if it is a domino. So its left and bottom edges
    are whole, and any point of it can be measured from them.
    """

    tile: Contour
    parts: tuple[Contour, ...]
    """The outlines, clockwise. There is one, unless a joint takes all of a thin neck."""
    holes: tuple[Contour, ...]
    share: float
    """The piece's share of a whole tile's area, joints included."""
    is_small: bool
    """Whether the piece is under a third of a tile."""
    is_fragile: bool
    """Whether the piece has a thin neck or nib."""
    is_caught: bool
    """Whether the piece closes round an obstacle, so that it cannot be slid into its place."""
    gap: float
    """The room between the piece's cut edges and the walls or obstacles that they follow."""

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The piece's left, top, right and bottom."""
        return Contour(tuple(point for part in self.parts for point in part.points)).bounds

    @property
    def size(self) -> Point:
        """The piece's width and height."""
        left, top, right, bottom = self.bounds
        return right - left, bottom - top

    def cautions(self, say: Callable[..., str]) -> Iterator[str]:
        """Yield what a cutter must know of the piece, given a wording's `say`. Small is first."""
        if self.is_small:
            yield say("cuts.small", percent=decimal(100 * self.share, 1))
        elif self.is_fragile:
            yield say("cuts.fragile")
        if self.is_caught:
            yield say("cuts.split")


@dataclass(frozen=True)
class PieceGroup:
    """A group of pieces that measure the same once they are turned, but never turned over."""

    index: int
    """The number in the group's mark, such as 2 for ``C2``."""
    piece: FinishedPiece
    numbers: tuple[int, ...]

    def mark(self, say: Callable[..., str]) -> str:
        """Return the group's name on sheets and in schedules, given a wording's `say`."""
        return say("cuts.name", number=self.index)


@lru_cache(maxsize=2)  # The groups are cached, as every output and every paper tried asks for them.
def piece_groups(paving: Paving, window: Box | None = None) -> list[PieceGroup]:
    """Return a group for each different piece, in the order of their marks.

    With a `window`, only its pieces are listed, and they keep the marks that they have in the whole
    plan.
    """
    marked = enumerate(_by_shape(paving), 1)
    groups = [
        PieceGroup(index, next(iter(pieces.values())), tuple(pieces))
        for index, (_, pieces) in marked
        if pieces
    ]
    if window is None or window == paving.yard.box:
        return groups
    shown = {tile.number for tile in paving.tiles_in(window)}
    groups = [replace(g, numbers=tuple(n for n in g.numbers if n in shown)) for g in groups]
    return [group for group in groups if group.numbers]


def marked_shapes(paving: Paving) -> tuple[CutShape, ...]:
    """Return the shapes of the marks from C1 on, with those that only earlier plans had."""
    return tuple(shape for shape, _ in _by_shape(paving))


@lru_cache(maxsize=2)
def _by_shape(paving: Paving) -> list[tuple[CutShape, dict[int, FinishedPiece]]]:
    """List each mark's shape, and its pieces by tile number. New shapes take the next marks."""
    arcs, step = Arcs(paving.site), float(tape_step(paving.site.cell.imperial))
    found: dict[CutShape, dict[int, FinishedPiece]] = {each: {} for each in paving.marked_shapes}
    for number in sorted(paving.cuts):
        piece = finished_piece(paving, number, arcs)
        found.setdefault(_shape_of(piece, step), {})[number] = piece
    return list(found.items())


def finished_piece(paving: Paving, number: int, arcs: Arcs) -> FinishedPiece:
    """Return the finished piece of one cut tile, given the `arcs` of its site."""
    from tileprint.model.sites.joints import blank, less_joints  # These need shapely.
    from tileprint.model.sites.pieces import is_caught

    _, top, left, shape = paving.tile(number)
    x, y = paving.point((top, left))
    polygons, turn = less_joints(paving, number), _TURNS[shape]
    whole = blank(OFFSETS[shape], float(paving.site.cell.mm), float(paving.site.joint))
    tile = Contour(tuple(whole.exterior.coords[:-1]))  # type: ignore[arg-type]
    dx, dy = (-mm for mm in _turned(tile, turn).bounds[:2])

    def placed(ring: "LinearRing") -> Contour:
        on_site = arcs.contour([(point[0] + x, point[1] + y) for point in ring.coords[:-1]])
        return _turned(on_site.moved(-x, -y), turn).moved(dx, dy)

    return FinishedPiece(
        _turned(tile, turn).moved(dx, dy),
        tuple(placed(polygon.exterior) for polygon in polygons),
        tuple(placed(hole) for polygon in polygons for hole in polygon.interiors),
        paving.share(number),
        number in paving.small_pieces,
        number in paving.fragile_pieces,
        is_caught(paving.polygon(number), paving.site.built),
        float(paving.site.gap),
    )


def _turned(contour: Contour, turn: complex) -> Contour:
    corners = (complex(*corner) * turn for corner in contour.corners)
    return Contour(tuple((corner.real, corner.imag) for corner in corners), contour.bulges)


def _shape_of(piece: FinishedPiece, step: float) -> CutShape:
    """Return a key for a piece's shape, rounded to a tape's `step` and equal for any turn.

    Saved plans hold these values. If they change, a revised plan's pieces get new marks.
    """

    def read(mm: float) -> float:
        # Half joints put many lengths midway between two steps. 0.513 rounds them all up.
        return round(floor(mm / step + 0.513) * step, 4)

    def rings(turn: complex) -> Iterator[tuple[tuple[float, ...], ...]]:
        contours = [_turned(contour, turn) for contour in (*piece.parts, *piece.holes)]
        left, top = (min(axis) for axis in zip(*contours[0].corners, strict=True))
        for contour in contours:
            if contour.is_circle:
                (x, y), diameter = contour.center, contour.size[0]
                yield ((read(x - left), read(y - top), read(diameter)),)
                continue
            sides = [
                (read(side.start[0] - left), read(side.start[1] - top), read(side.rise))
                for side in contour.sides
            ]
            first = sides.index(min(sides))
            yield (*sides[first:], *sides[:first])

    return min(tuple(sorted(rings(turn))) for turn in (1, 1j, -1, -1j))
