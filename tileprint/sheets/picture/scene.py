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
"""Anything else in the picture: a grid, shading, match lines, an outline round a block."""


@dataclass(frozen=True)
class Layer:
    """Tiles that are drawn in one style."""

    style: TileStyle
    find_tiles: Callable[[], Sequence[Tile]]
    """Not called until the scene is drawn: most scenes are made only to learn their size."""

    @cached_property
    def tiles(self) -> Sequence[Tile]:
        return self.find_tiles()


@dataclass(frozen=True)
class Scene:
    """Iterating gives its shapes, from back to front."""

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
        """Those whose labels a mark must keep clear of."""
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
        """Cut marks off where the tiled ground ends, for a ground that ends between squares."""
        return shapes

    def best_spot(self, spots: Sequence[Point], width: float, height: float) -> Point | None:
        """Of these centers for a plate, the first where it hides nothing that matters."""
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
        """The scene with its rulers and dimensions, in a panel just large enough for them."""
        return self.view.panel(self, notation, self.look.font)
