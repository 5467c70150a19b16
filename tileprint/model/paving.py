"""A site's tiling: whole tiles in the field, and cut ones along its edges."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tileprint.model.contour import Point
from tileprint.model.site import Site
from tileprint.model.tile import Piece, Placement, Tile, TileShape
from tileprint.model.tiling import Tiling, touching
from tileprint.model.yard import Box, Yard

Rings = tuple[tuple[Point, ...], ...]
"""A cut piece: its outer ring and then any holes, in the site's millimeters, along the middles of
its joints. A ring does not repeat its first point."""


class Laid(NamedTuple):
    """A tile with no number yet."""

    placement: Placement
    cut: Rings | None = None
    """What is left of it, or None if it is whole."""


class Paving(Tiling):
    """Tiles in laying order. A cut tile's `cells` are those of the whole tile that it is cut from.

    So they may lie beyond the paving, where other tiles' cells may lie too. The yard's `statues`
    are those that take one square; its `blocked` and `outside` squares have no paving in them.
    """

    def __init__(
        self,
        site: Site,
        origin: Point,
        yard: Yard,
        piece: Piece,
        laid: Iterable[Laid],
        start: int = 1,
    ):
        super().__init__(yard, piece, "rows", start, None)
        self.site = site
        self.origin = origin
        """The x and y of the top left corner of square 0,0."""
        numbered = list(enumerate(laid, start))
        self._tiles = tuple(Tile(number, *each.placement) for number, each in numbered)
        self.cuts = {number: each.cut for number, each in numbered if each.cut}
        """The piece of each cut tile, by its number."""

    def counts(self) -> Mapping[TileShape, int]:
        return Counter(tile.shape for tile in self._tiles)

    def tiles_in(self, box: Box) -> Sequence[Tile]:
        return self._tiles if box == self.yard.box else touching(self._tiles, box)

    def tile(self, number: int) -> Tile:
        return self._tiles[number - self.start]

    @property
    def laid(self) -> list[Laid]:
        return [Laid(tile[1:], self.cuts.get(tile.number)) for tile in self._tiles]

    def renumbered(self, start: int) -> "Paving":
        """The same paving, numbered from `start`."""
        return Paving(self.site, self.origin, self.yard, self.piece, self.laid, start)

    def share(self, number: int) -> float:
        """The part of a whole tile that is left, from 0 to 1."""
        from shapely import Polygon

        if number not in self.cuts:
            return 1.0
        shell, *holes = self.cuts[number]
        return Polygon(shell, holes).area / (self.piece.size * float(self.site.cell.mm) ** 2)

    @property
    def small_pieces(self) -> tuple[int, ...]:
        """The numbers of the pieces under a third of a tile."""
        return tuple(number for number in self.cuts if self.share(number) < 0.333)

    @property
    def fragile_pieces(self) -> tuple[int, ...]:
        """The numbers of the pieces with a thin neck or nib."""
        from shapely import Polygon

        reach = float(self.site.cell.mm) / 8
        pieces = {number: Polygon(rings[0], rings[1:]) for number, rings in self.cuts.items()}
        return tuple(
            number
            for number, piece in pieces.items()
            if piece.area - piece.buffer(-reach).buffer(reach, join_style="mitre").area > reach**2
        )

    def point(self, corner: tuple[float, float]) -> Point:
        """The x and y of a ``(row, col)`` of the grid."""
        cell = float(self.site.cell.mm)
        return self.origin[0] + corner[1] * cell, self.origin[1] + corner[0] * cell

    def corner(self, point: Point) -> tuple[float, float]:
        """The ``(row, col)``, with fractions, of an x and y."""
        cell = float(self.site.cell.mm)
        return (point[1] - self.origin[1]) / cell, (point[0] - self.origin[0]) / cell


def yard_of(site: Site, origin: Point, rows: int, cols: int) -> Yard:
    """A site's squares. One with no paving in it is a statue, blocked, or outside."""
    import shapely

    cell = float(site.cell.mm)
    paving, outline = site.paving, shapely.Polygon(site.outline.points)
    shapely.prepare([paving, outline])
    centers = [each.contour.center for each in site.obstacles if each.takes_square]
    taken = [(int((y - origin[1]) // cell), int((x - origin[0]) // cell)) for x, y in centers]
    bare = {}
    for row, col in Box(0, 0, rows, cols).squares():
        x, y = origin[0] + col * cell, origin[1] + row * cell
        if not paving.intersects(shapely.box(x + 0.01, y + 0.01, x + cell - 0.01, y + cell - 0.01)):
            bare[row, col] = shapely.contains_xy(outline, x + cell / 2, y + cell / 2)
    statues = tuple(square for square in taken if square in bare)
    blocked = frozenset(square for square in bare if bare[square]).difference(statues)
    return Yard(rows, cols, statues, blocked, frozenset(bare).difference(blocked, statues))
