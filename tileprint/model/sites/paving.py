"""A site's tiling: whole tiles in the field, and cut ones along its edges.

Whatever needs shapely imports it on first use, since any tiling may be asked if it is a `Paving`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from tileprint.errors import InputError
from tileprint.model.outline import TILE_OUTLINES
from tileprint.model.sites.contour import SLACK, Point, saved_point
from tileprint.model.sizes import Sizes
from tileprint.model.tile import Piece, Placement, Tile, TileShape, reference_square
from tileprint.model.tiling import NO_TILE, Tiling
from tileprint.model.yard import Box, Square, Yard

if TYPE_CHECKING:
    from shapely import Polygon

    from tileprint.model.sites.baselines import Baselines
    from tileprint.model.sites.site import Site

Rings = tuple[tuple[Point, ...], ...]
"""A cut piece: its outer ring and then any holes, in the site's millimeters, along the middles of
its joints. A ring does not repeat its first point."""
CutShape = tuple[tuple[tuple[float, ...], ...], ...]
"""A finished piece, as a mark names it: its rings, each with the x, y and rise of every side, in
millimeters. A circle has only the x and y of its center, and its diameter."""


class Laid(NamedTuple):
    """A tile with no number yet."""

    placement: Placement
    cut: Rings | None = None
    """What is left of the tile, or None if it is whole."""


class Paving(Tiling):
    """A site's tiles, by number. A cut tile's `cells` are those of the tile that it is cut from.

    So those cells may lie beyond the paving, or under another tile. The yard's `statues` are the
    statues that take one square. Its `blocked` and `outside` squares have no paving in them.

    A paving rounds its places as a saved plan does. So every figure and picture comes from what
    would be saved, and the saved plan gives the very same ones.
    """

    is_cut_to_fit = True
    marked_shapes: tuple[CutShape, ...] = ()
    """The shapes that earlier plans gave the marks from C1 on. No other shape takes those marks."""

    def __init__(
        self,
        site: "Site",
        origin: Point,
        yard: Yard,
        piece: Piece,
        laid: Iterable[Laid],
        start: int = 1,
        numbers: Sequence[int] = (),
    ):
        super().__init__(yard, piece, "rows", numbers[0] if numbers else start, None)
        self.site = site.as_saved()
        self.origin = saved_point(origin)
        """The x and y of the top left corner of square 0,0."""
        numbered = list(zip(numbers or count(start), laid, strict=False))
        self._tiles = tuple(Tile(number, *each.placement) for number, each in numbered)
        self._by_number = {tile.number: tile for tile in self._tiles}
        self.cuts = {number: _saved_rings(each.cut) for number, each in numbered if each.cut}
        """The piece of each cut tile, by its number."""
        self._baselines: Baselines | None = None
        self._pieces: dict[int, Polygon] = {}
        """The polygons built so far. Each waits until it is asked for, as a ring may be faulty."""

    def __len__(self) -> int:
        return len(self._tiles)

    @property
    def last(self) -> int:
        return self._tiles[-1].number if self._tiles else self.start - 1

    def counts(self) -> Mapping[TileShape, int]:
        return Counter(tile.shape for tile in self._tiles)

    def tiles_in(self, box: Box) -> Sequence[Tile]:
        """Return the tiles whose pieces lie on a square of `box`, by number."""
        if box == self.yard.box:
            return self._tiles
        numbers = {number for row in self._numbers_in(box.overlap(self.yard.box)) for number in row}
        for square in box.select(self._shared):
            numbers.update(self._shared[square])
        return [self.tile(number) for number in sorted(numbers - {NO_TILE})]

    def tile_at(self, row: int, col: int) -> Tile | None:
        """Return the tile on a square, or the one with most of it if a wall splits the square."""
        return super().tile_at(row, col) and self.tile(self._numbers[row][col])

    def grid(self, window: tuple[int, int, int, int] | None = None) -> list[list[int]]:
        box = Box(*window) if window else self.yard.box
        if box.overlap(self.yard.box) != box:
            raise InputError(f"The window {box} must be on the yard.")
        return self._numbers_in(box)

    def tile(self, number: int) -> Tile:
        return self._by_number[number]

    @property
    def laid(self) -> list[Laid]:
        return [Laid(tile[1:], self.cuts.get(tile.number)) for tile in self._tiles]

    def renumbered(self, start: int, order: str | None = None) -> "Paving":
        """Return the same paving, numbered from `start`: in its own order, or by ``rows``."""
        tiles, order = self._tiles, order or self.order
        if order != self.order:
            tiles = tuple(sorted(tiles, key=lambda tile: self.squares(tile.number)[-1:]))
        laid = [Laid(tile[1:], self.cuts.get(tile.number)) for tile in tiles]
        paving = Paving(self.site, self.origin, self.yard, self.piece, laid, start)
        paving.order, paving.baselines = order, self.baselines
        paving.marked_shapes = self.marked_shapes
        return paving

    def squares(self, number: int) -> tuple[Square, ...]:
        """Return the squares that a tile's piece lies on, which may be fewer than its cells."""
        return tuple(self._parts[number]) if number in self.cuts else self.tile(number).cells

    def polygon(self, number: int) -> "Polygon":
        """Return a tile as it is laid, whole or cut, in the site's millimeters."""
        if number not in self.cuts:
            return self.uncut(self.tile(number)[1:])
        if number not in self._pieces:
            from shapely import Polygon

            shell, *holes = self.cuts[number]
            self._pieces[number] = Polygon(shell, holes)
        return self._pieces[number]

    def uncut(self, placement: Placement) -> "Polygon":
        """Return the whole tile at a place on the grid, in the site's millimeters."""
        from shapely import Polygon

        top, left, shape = placement
        return Polygon([self.point((top + row, left + col)) for row, col in TILE_OUTLINES[shape]])

    def dot(self, number: int) -> Point:
        """Return the point by which a tile is located on the ground.

        That is the top left corner of the tile's reference square. If that corner is cut off, it
        is the nearest sharp corner of the piece.
        """
        corner = self.point(reference_square(self.tile(number)))
        if number not in self.cuts:
            return corner
        from tileprint.model.sites.geometry import nearest_corner

        return nearest_corner(self.cuts[number][0], corner)

    def share(self, number: int) -> float:
        """Return the part of a whole tile that is left, from 0 to 1."""
        if number not in self.cuts:
            return 1.0
        return self.polygon(number).area / (self.piece.size * self._cell**2)

    def distances(self, sizes: Sizes, square: Square) -> tuple[float, float]:
        """Return the y and then the x of a square's top left corner, from the datum."""
        x, y = self.point(square)
        return y, x

    def paved_area(self, cell: Fraction) -> Fraction:
        return Fraction(self.site.region.area)

    def edge_length(self, cell: Fraction) -> float:
        return replace(self.site, gap=Fraction(0)).region.length

    def joint_length(self, cell: Fraction) -> float:
        whole = (len(self) - len(self.cuts)) * (2 * self.piece.size + 2) * self._cell
        cut = sum(self.polygon(number).length for number in self.cuts)
        return max(0, whole + cut - self.site.region.length) / 2

    def touching_pairs(self) -> set[tuple[int, int]]:
        """Return the numbers of every two tiles that share an edge, with the lower one first.

        Whole tiles are compared on the grid, and cut ones by their true outlines.
        """
        pairs = {pair for pair in super().touching_pairs() if self.cuts.keys().isdisjoint(pair)}
        for number in self.cuts:
            tile, reach = self.tile(number), self.polygon(number).buffer(2 * SLACK, quad_segs=1)
            for other, *_ in self.tiles_in(Box(tile.top, tile.left, 2, 2).grown(1)):
                if other != number and self.polygon(other).boundary.intersection(reach).length > 1:
                    pairs.add((min(number, other), max(number, other)))
        return pairs

    def edge_tiles(self) -> set[int]:
        import shapely

        site = self.site
        rim = shapely.MultiLineString([part.exterior for part in shapely.get_parts(site.region)])
        shapely.prepare(rim)
        reach = site.crumb + site.hair + SLACK  # A tile may stop this short of the paving's edge.
        return {n for n in self._by_number if rim.dwithin(self.polygon(n), reach)}

    @property
    def baselines(self) -> "Baselines":
        """The lines to set out from.

        A saved or revised plan keeps its earlier lines, since a crew may have marked them already.
        """
        from tileprint.model.sites.baselines import baselines_for

        if self._baselines is None:
            self.baselines = baselines_for(self.site, self.origin, self)
        assert self._baselines
        return self._baselines

    @baselines.setter
    def baselines(self, lines: "Baselines") -> None:
        legs = lines.legs and saved_point(lines.legs)
        self._baselines = replace(lines, crossing=saved_point(lines.crossing), legs=legs)

    @cached_property
    def small_pieces(self) -> tuple[int, ...]:
        """The numbers of the pieces under a third of a tile."""
        from tileprint.model.sites.pieces import is_small

        return tuple(number for number in self.cuts if is_small(self.share(number)))

    @cached_property
    def fragile_pieces(self) -> tuple[int, ...]:
        """The numbers of the pieces with a thin neck or nib. Some may be small too."""
        from tileprint.model.sites.pieces import is_fragile

        return tuple(number for number in self.cuts if is_fragile(self.polygon(number), self._cell))

    def point(self, corner: tuple[float, float]) -> Point:
        """Return the x and y of a ``(row, col)`` of the grid."""
        return self.origin[0] + corner[1] * self._cell, self.origin[1] + corner[0] * self._cell

    def corner(self, point: Point) -> tuple[float, float]:
        """Return the ``(row, col)``, with fractions, of an x and y."""
        return (point[1] - self.origin[1]) / self._cell, (point[0] - self.origin[0]) / self._cell

    @cached_property
    def _cell(self) -> float:
        return float(self.site.cell.mm)

    def _numbers_in(self, box: Box) -> list[list[int]]:
        return [row[box.left : box.right] for row in self._numbers[box.top : box.bottom]]

    @cached_property
    def _numbers(self) -> list[list[int]]:
        rows = [[NO_TILE] * self.yard.cols for _ in range(self.yard.rows)]
        for (row, col), numbers in self._shared.items():
            rows[row][col] = numbers[0]
        for tile in self._tiles:
            if tile.number not in self.cuts:
                for row, col in tile.cells:
                    rows[row][col] = tile.number
        return rows

    @cached_property
    def _shared(self) -> dict[Square, list[int]]:
        """The numbers of the cut tiles on each square, with the tile that covers most first."""
        shared: dict[Square, list[int]] = {}
        parts = [(-part, n, at) for n, each in self._parts.items() for at, part in each.items()]
        for _, number, square in sorted(parts):
            shared.setdefault(square, []).append(number)
        return shared

    @cached_property
    def _parts(self) -> dict[int, dict[Square, float]]:
        """For each cut tile's number, the rough share of each square that its piece covers."""
        from shapely import box

        parts: dict[int, dict[Square, float]] = {number: {} for number in self.cuts}
        for number in self.cuts:
            piece = self.polygon(number).buffer(0)  # Rounding may have made its ring touch itself.
            for row, col in filter(self.yard.box.holds, self.tile(number).cells):
                square = box(*self.point((row, col)), *self.point((row + 1, col + 1)))
                part = piece.intersection(square)
                if part.area > SLACK * part.length / 2:  # Rounding leaves slivers this thin.
                    parts[number][row, col] = round(part.area / square.area, 3)
        return parts


def _saved_rings(rings: Rings) -> Rings:
    """Return a piece's rings as a saved plan holds them: rounded, and not closed by a repeat."""
    saved = []
    for ring in rings:
        points = list(map(saved_point, ring))
        while len(points) > 3 and points[-1] == points[0]:
            points.pop()
        saved.append(tuple(points))
    return tuple(saved)


def yard_of(site: "Site", origin: Point, rows: int, cols: int) -> Yard:
    """Return a site's squares. A square with no paving in it is a statue, blocked, or outside."""
    from tileprint.model.sites.site_grid import SiteGrid

    return SiteGrid(site.as_saved(), saved_point(origin), rows, cols).yard()
