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

    def point(self, corner: tuple[float, float]) -> Point:
        """The x and y of a ``(row, col)`` of the grid."""
        cell = float(self.site.cell.mm)
        return self.origin[0] + corner[1] * cell, self.origin[1] + corner[0] * cell

    def corner(self, point: Point) -> tuple[float, float]:
        """The ``(row, col)``, with fractions, of an x and y."""
        cell = float(self.site.cell.mm)
        return (point[1] - self.origin[1]) / cell, (point[0] - self.origin[0]) / cell
