"""The one way to draw a yard: some or none of its tiles, and marks under and over them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Point, Shape, Stamps
from tileprint.model.tile import Tile, TileShape
from tileprint.sheets.picture.look import Look
from tileprint.sheets.picture.tiles import TileStyle, draw_tiles, tile_polygon
from tileprint.sheets.picture.view import View
from tileprint.sheets.picture.yard import RING_RADIUS, draw_yard

_STATUES_AVOIDED = 50

Mark = Callable[["Scene"], Iterable[Shape]]
"""A function that draws anything besides the tiles and the yard, such as a grid or shading."""


@dataclass(frozen=True)
class Layer:
    """Tiles that are drawn in one style."""

    style: TileStyle
    find_tiles: Callable[[], Sequence[Tile]]
    """A function that is called only to draw. Most scenes are made just to learn their size."""

    @cached_property
    def tiles(self) -> Sequence[Tile]:
        return self.find_tiles()


@dataclass(frozen=True)
class Scene:
    """A picture of a yard. Iterating over a scene gives its shapes, from back to front."""

    look: Look
    view: View
    layers: Sequence[Layer] = ()
    under: Sequence[Mark] = ()
    over: Sequence[Mark] = ()

    def __iter__(self) -> Iterator[Shape]:
        for mark in self.under:
            yield from mark(self)
        for layer in self.layers:
            yield from draw_tiles(self.view, layer.style, layer.tiles)
        yield from draw_yard(self.look, self.view)
        for mark in self.over:
            yield from mark(self)

    def tiles(self) -> Iterator[Tile]:
        return chain.from_iterable(layer.tiles for layer in self.layers)

    def labeled_tiles(self) -> Iterator[Tile]:
        """Yield the tiles that have labels, which marks must keep clear of."""
        return chain.from_iterable(layer.tiles for layer in self.layers if layer.style.labels)

    def tile_outlines(self, tiles: Iterable[Tile], color: str, width: float) -> Iterator[Shape]:
        """Draw a line round each of `tiles`."""
        offsets: defaultdict[TileShape, list[Point]] = defaultdict(list)
        for tile in tiles:
            offsets[tile.shape].append(self.view.point(tile[1:3]))
        for shape, places in offsets.items():
            outline = tile_polygon(shape, self.view.pitch, color, color, width)
            yield Stamps(replace(outline, fill=None), places)

    def on_ground(self, shapes: Iterable[Shape]) -> Iterable[Shape]:
        """Return `shapes` cut off where the tiled ground ends. Only a site's scene cuts any."""
        return shapes

    def best_spot(self, spots: Sequence[Point], width: float, height: float) -> Point | None:
        """Return the first of `spots` where a plate of this size hides no statue, or None."""
        across, down = (width + RING_RADIUS) / 2, (height + RING_RADIUS) / 2
        for x, y in spots:
            if all(abs(x - at[0]) > across or abs(y - at[1]) > down for at in self._statues):
                return x, y
        return None

    @cached_property
    def _statues(self) -> list[Point]:
        statues = self.view.box.select(self.view.yard.statues[:_STATUES_AVOIDED])
        return [self.view.point((row + 0.5, col + 0.5)) for row, col in statues]

    def panel(self, notation: Sequence[Shape]) -> Panel:
        """Return the scene and its `notation`, such as rulers, in a panel that just holds both."""
        return self.view.panel(self, notation, self.look.font)
