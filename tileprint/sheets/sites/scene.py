"""The scene of a site: tiles cut to a true outline, where no line runs through a label."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.drawing.color import readable
from tileprint.drawing.panel import Deferred, Panel, layered
from tileprint.drawing.shapes import Point, Polygon, Shape
from tileprint.model.sites.geometry import area_of
from tileprint.model.tile import Tile
from tileprint.sheets.picture.scene import Layer, Scene
from tileprint.sheets.picture.tiles import draw_tiles
from tileprint.sheets.sites.obstacle_names import named_obstacles
from tileprint.sheets.sites.obstacles import Lettering, draw_obstacles, letterings
from tileprint.sheets.sites.pieces import CutTile, Labeler, draw_piece, whole_label_boxes
from tileprint.sheets.sites.placer import Placer
from tileprint.sheets.sites.shapes import broken, clipped
from tileprint.sheets.sites.view import SiteView


@dataclass(frozen=True)
class SiteScene(Scene):
    view: SiteView
    notation_boxes: Sequence[BaseGeometry] = ()
    """The boxes of the rulers and other notation, which no cut tile's label may stand on."""

    def __iter__(self) -> Iterator[Shape]:
        look, view, boxes = self.look, self.view, self.text_boxes
        for mark in self.under:
            yield from self.on_ground(mark(self))
        for layer in self.layers:
            yield from draw_tiles(view, layer.style, self._whole(layer))
            for piece in self._pieces(layer):
                yield from draw_piece(look, view, piece)
        yield from draw_obstacles(look, view, [*self.name_boxes, *self.outer_boxes])
        for mark in self.over:
            yield from broken(mark(self), boxes)
        for lettering in self._letterings:
            yield from lettering.shapes

    def panel(
        self, notation: Sequence[Shape], guides: Callable[[], Iterable[Shape]] = tuple
    ) -> Panel:
        """Return the scene with its notation, and with the lines that `guides` draws over it.

        `guides` is not called until the panel is drawn. The labels of cut tiles count as notation,
        since they may stand outside the yard.
        """
        picture = layered(self, Deferred(guides))
        return self.view.panel(picture, [*self._labels.shapes(), *notation], self.look.font)

    def tile_outlines(self, tiles: Iterable[Tile], color: str, width: float) -> Iterator[Shape]:
        cuts, whole = self.view.paving.cuts, []
        for tile in tiles:
            if tile.number in cuts:
                yield Polygon(list(map(self.view.place, cuts[tile.number][0])), None, color, width)
            else:
                whole.append(tile)
        yield from super().tile_outlines(whole, color, width)

    def on_ground(self, shapes: Iterable[Shape]) -> Iterable[Shape]:
        return clipped(shapes, self.view.paved)

    def best_spot(self, spots: Sequence[Point], width: float, height: float) -> Point | None:
        """Return the best of `spots` for a plate that hides no wall and no text, or None.

        A spot on the paving is best, and then one near the paving.
        """
        view, placer = self.view, Placer(self.look.font, self.text_boxes)
        placer.avoid(view.outline.exterior.buffer(view.outline_width))

        def plate(spot: Point) -> BaseGeometry:
            x, y = spot
            return shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

        def rank(spot: Point) -> tuple[bool, bool, float]:
            area = plate(spot)
            hides_an_edge = bool(shapely.overlaps(area, view.obstacles).any())
            return not view.paved.contains(area), hides_an_edge, view.paved.distance(area)

        return placer.first_free(sorted(spots, key=rank), plate)

    @cached_property
    def text_boxes(self) -> list[BaseGeometry]:
        """The boxes round all the tiles' labels and the obstacles' names."""
        return [*self._fixed_boxes, *self.outer_boxes]

    @property
    def outer_boxes(self) -> list[BaseGeometry]:
        """The boxes of the labels that had to find a place, which may be outside the yard."""
        return self._labels.boxes

    @property
    def leaders(self) -> list[Polygon]:
        """The thin lines from those labels to their pieces."""
        return [each for each in self._labels.shapes() if isinstance(each, Polygon) and each.stroke]

    @cached_property
    def name_boxes(self) -> list[BaseGeometry]:
        return [box for lettering in self._letterings for box in lettering.boxes(self.look)]

    @cached_property
    def _letterings(self) -> list[Lettering]:
        return letterings(self.look, self.view)

    @cached_property
    def _fixed_boxes(self) -> list[BaseGeometry]:
        labels = (
            whole_label_boxes(self.view, each.style, self._whole(each)) for each in self.layers
        )
        return [*self.name_boxes, *(box for boxes in labels for box in boxes)]

    @cached_property
    def _labels(self) -> Placer:
        """The labels of the cut tiles, and the letters that do not fit in their obstacles."""
        look, view = self.look, self.view
        placer = Placer(look.font, [*self._fixed_boxes, *self.notation_boxes])
        labeler = Labeler(look, view, placer)
        labeled = [layer for layer in self.layers if layer.style.labels]
        labeler.label([piece for layer in labeled for piece in self._pieces(layer)])
        names = named_obstacles(look, view.paving.site)
        for named, area, lettering in zip(names, view.obstacles, self._letterings, strict=True):
            if not lettering.is_named:
                seen, pen = area_of(area & view.window), look.strong_pen.sized(0)
                pen = pen.colored(readable(look.theme.ink, look.theme.background))
                labeler.beside(seen, pen, named.letter, look.theme.background)
        return placer

    def _whole(self, layer: Layer) -> list[Tile]:
        return [tile for tile in layer.tiles if tile.number not in self.view.paving.cuts]

    def _pieces(self, layer: Layer) -> list[CutTile]:
        cuts = self.view.paving.cuts
        return [
            CutTile(tile, layer.style, self.view.polygon(*cuts[tile.number]))
            for tile in layer.tiles
            if tile.number in cuts
        ]
