"""Draw and hatch cut tiles, and find a readable place for the label of each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, product
from math import ceil, floor
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.drawing.color import label_color, mixed, readable
from tileprint.drawing.pen import Pen
from tileprint.drawing.shapes import Point, Polygon, Shape, Text
from tileprint.model.outline import LABEL_SPOTS
from tileprint.model.tile import Tile, TileShape
from tileprint.sheets.picture.look import FINE, Look
from tileprint.sheets.picture.scene import Scene
from tileprint.sheets.picture.swatches import CUT_HATCH_SPACING
from tileprint.sheets.picture.tiles import TileStyle
from tileprint.sheets.sites.placer import Placer, around
from tileprint.sheets.sites.shapes import points_of, roomiest, strokes, text_box
from tileprint.sheets.sites.view import SiteView

_ROOMS = (0.8, 0.55, 0.35)
"""The room to leave between a label and the edge of its piece: ample, fair, and the least."""
_BESIDE_LABEL = 0.9
"""A label on a plate has a leader, so it may stand this near to another label's end."""


_SPANS = ((0, 2), (0, 1), (1, 2))
_BOXES = np.array([(left, top, right, low) for left, right in _SPANS for top, low in _SPANS])
"""A tile's whole box, its halves and its quarters, in squares."""
_HATCH_STRENGTH = 0.55
"""How far the hatching's color is from a tile's fill toward that of its label."""


class CutTile(NamedTuple):
    tile: Tile
    style: TileStyle
    area: shapely.Polygon


def draw_piece(look: Look, view: SiteView, piece: CutTile) -> Iterator[Shape]:
    style = piece.style
    width = view.outline_width if style.heavy else view.line_width
    fill = style.fill_of(piece.tile)
    yield Polygon(points_of(piece.area.exterior)[:-1], fill, style.line_on(fill), width)
    for hole in piece.area.interiors:
        yield Polygon(points_of(hole)[:-1], look.theme.background, style.line, width)


class Labeler:
    """Puts each label inside its piece, or else nearby with a leader, but never on a statue."""

    def __init__(self, look: Look, view: SiteView, placer: Placer):
        self._look, self._view, self._placer = look, view, placer
        pairs = zip(view.paving.site.obstacles, view.obstacles, strict=True)
        placer.avoid(*(area for obstacle, area in pairs if obstacle.kind == "statue"))

    def label(self, pieces: Sequence[CutTile]) -> None:
        tight = [piece for piece in pieces if not self._inside(piece)]
        for piece in tight:
            pen, words = self._label_of(piece)
            self.beside(piece.area, pen.sized(0), words, piece.style.fill_of(piece.tile))

    def beside(self, area: BaseGeometry, pen: Pen, words: str, plate: str) -> None:
        """Write words off the paving near `area`, or else over the paving on a colored `plate`."""
        placer, theme = self._placer, self._look.theme
        pole, rim = roomiest(area)
        start = complex(*pole)
        way = start - complex(*self._view.outline.centroid.coords[0])
        places = partial(around, pen, words, start, way, rim - 0.4, len(words) > 1)

        def has_clear_leader(box: BaseGeometry) -> bool:
            return self._is_shown(box) and placer.can_lead(start, box)

        def is_off_paving(box: BaseGeometry) -> bool:
            return bool(self._ground_under(box)) and has_clear_leader(box)

        # A text's own point is in its box, and is much quicker to test.
        likely = (at for at in places() if not shapely.contains_xy(self._view.paved, at.x, at.y))
        if text := placer.find(likely, is_off_paving):
            assert isinstance(text, Text)
            ground = self._ground_under(placer.box_of(text)) or theme.background
            ink = theme.ink if ground == theme.background else theme.label
            placer.put(replace(text, color=readable(ink, ground)))
        else:
            on_it = [pen.text(*pole, words, "middle", turned) for turned in _turns(words)]
            covering = on_it if area.area > placer.box_of(on_it[0]).area / 2 else []
            text = (
                placer.find(chain(covering, places()), has_clear_leader, _BESIDE_LABEL)
                or placer.find(chain(on_it, places()), self._is_shown, apart=0)
                or on_it[0]
            )
            placer.put(text, plate)
        placer.lead(start, text, theme.ink)

    def _inside(self, piece: CutTile) -> bool:
        """Write a label inside its piece, with all the room possible, and return whether it fit."""
        pen, words = self._label_of(piece)
        spots = self._spots(piece)
        shapely.prepare(piece.area)
        for size, turned, room in product(
            dict.fromkeys([pen.size, pen.sized(0).size]), _turns(words), _ROOMS
        ):
            texts = map(partial(_centered, pen.sized(size), words, turned), spots)
            box_of = partial(text_box, font=pen.font, pad=room)
            if text := self._placer.first_free(texts, box_of, piece.area.contains):
                self._placer.put(text)
                return True
        return False

    def _spots(self, piece: CutTile) -> list[Point]:
        """List a piece's middle, the middles of its arms and squares, and its roomiest point."""
        area, pitch = piece.area, self._view.pitch
        x, y = self._view.point((piece.tile.top, piece.tile.left))
        parts = shapely.intersection(area, shapely.box(*(_BOXES * pitch + (x, y, x, y)).T))
        parts = parts[shapely.area(parts) > 0]
        areas = shapely.area(parts)
        is_ragged = areas < shapely.area(shapely.envelope(parts)) / 1.2
        ranked = parts[np.lexsort((-areas.round(3), is_ragged))]
        middles = [(x, y) for x, y in shapely.get_coordinates(shapely.centroid(ranked)).tolist()]
        return list(dict.fromkeys([*middles, roomiest(area)[0]]))

    def _label_of(self, piece: CutTile) -> tuple[Pen, str]:
        labels = piece.style.labels
        assert labels is not None
        pen = labels.pen(self._view.pitch)
        color = label_color(pen.color, piece.style.fill_of(piece.tile))
        return pen.colored(color), labels.text(piece.tile.number)

    def _is_shown(self, box: BaseGeometry) -> bool:
        return self._view.is_whole or self._view.window.contains(box)

    def _ground_under(self, box: BaseGeometry) -> str | None:
        """Return the one color under a box that is off the paving, or None if there are several."""
        view, theme = self._view, self._look.theme
        clearance = view.outline_width / 2
        if not shapely.dwithin(view.outline, box, clearance):
            return theme.background
        if view.paved.intersects(box):
            return None
        under = [area for area in view.obstacles if shapely.dwithin(area, box, clearance)]
        is_within = under and under[-1].contains(box.buffer(clearance, join_style="mitre"))
        return theme.blocked_fill if is_within else None


def _centered(pen: Pen, words: str, turned: bool, spot: Point) -> Text:
    return pen.text(*spot, words, "middle", turned)


def _turns(words: str) -> tuple[bool, ...]:
    """Return the values of `turned` to try for a label.

    One character is never turned: it gains nothing, and a 6 would look like a 9.
    """
    return (False, True) if len(words) > 1 else (False,)


def whole_label_boxes(
    view: SiteView, style: TileStyle, tiles: Sequence[Tile]
) -> list[BaseGeometry]:
    """Return the boxes in which `draw_tiles` puts the labels of whole tiles."""
    if not (style.labels and tiles):
        return []
    pen, bounds = style.labels.pen(view.pitch), []
    # Letters get the height of a whole em, to leave room for the tail of a Q.
    height = pen.size if style.labels.look.labels == "letters" else pen.cap_height
    for number, top, left, shape in tiles:
        x, y = view.point((top + LABEL_SPOTS[shape][0], left + LABEL_SPOTS[shape][1]))
        half = pen.font.width(style.labels.text(number), pen.size) / 2, height / 2
        wide, tall = (
            side + _ROOMS[-1] for side in (half[::-1] if shape is TileShape.VERTICAL else half)
        )
        bounds.append((x - wide, y - tall, x + wide, y + tall))
    lefts, tops, rights, bottoms = map(list[float], zip(*bounds, strict=True))
    return list(shapely.box(lefts, tops, rights, bottoms))


def hatch_cuts(view: SiteView, scene: Scene) -> Iterator[Shape]:
    """Draw lines across each cut tile, for a plan whose fills show something else.

    The lines are closer than a block's, and lean the other way.
    """
    cuts, ink = view.paving.cuts, scene.look.theme.label
    for layer in scene.layers:
        for tile in (tile for tile in layer.tiles if tile.number in cuts):
            fill = layer.style.fill_of(tile)
            color = mixed(fill, label_color(ink, fill), _HATCH_STRENGTH)
            if area := view.polygon(*cuts[tile.number]).buffer(-view.line_width / 2):
                yield from strokes(area.intersection(_lines_over(area)), color, FINE)


def _lines_over(area: shapely.Polygon) -> shapely.MultiLineString:
    """Return lines that run down to the right. They run on from one tile into the next."""
    (left, top, right, bottom), step = area.bounds, CUT_HATCH_SPACING
    indexes = range(ceil((left - bottom) / step), floor((right - top) / step) + 1)
    shifts = (index * step for index in indexes)
    return shapely.MultiLineString([[(top + x, top), (bottom + x, bottom)] for x in shifts])
