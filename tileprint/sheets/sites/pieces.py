"""Cut tiles, and a readable place for the label of each."""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.drawing.color import readable
from tileprint.drawing.pen import Pen
from tileprint.drawing.shapes import Point, Polygon, Shape, Text, line
from tileprint.model.outline import LABEL_SPOTS
from tileprint.model.tile import Tile, TileShape
from tileprint.sheets.picture.look import FINE, Look
from tileprint.sheets.picture.tiles import TileStyle
from tileprint.sheets.sites.obstacles import fill_of
from tileprint.sheets.sites.shapes import fills, points_of, roomiest, text_box
from tileprint.sheets.sites.view import SiteView

_INSIDE = 0.35
"""The least room between a label and the edge of its piece."""
_EASY = 0.8
"""With this much room, a label need look no further."""
_DIRECTIONS = 16
_STEPS = (0.8, 1.2, 2.0, 3.0, 4.5, 6.5, 9.0, 13.0, 18.0)


class CutTile(NamedTuple):
    tile: Tile
    style: TileStyle
    area: shapely.Polygon


def draw_piece(look: Look, view: SiteView, piece: CutTile) -> Iterator[Shape]:
    style = piece.style
    width = view.outline_width if style.heavy else view.line_width
    yield Polygon(points_of(piece.area.exterior)[:-1], style.fill_of(piece.tile), style.line, width)
    for hole in piece.area.interiors:
        yield Polygon(points_of(hole)[:-1], look.theme.background, style.line, width)


class Labeler:
    """Puts each label inside its piece, or else nearby with a leader, and never on another."""

    def __init__(self, look: Look, view: SiteView, taken: Sequence[BaseGeometry]):
        self._look, self._view = look, view
        self._taken = shapely.STRtree(taken)
        self.boxes: list[BaseGeometry] = []
        self.texts: list[Shape] = []
        self.leaders: list[Shape] = []

    def label(self, pieces: Sequence[CutTile]) -> None:
        tight = [piece for piece in pieces if not self._inside(piece)]
        for piece in tight:
            pen, words = self._label_of(piece)
            self.beside(piece.area, pen.sized(0), words, piece.style.fill_of(piece.tile))

    def beside(self, area: BaseGeometry, pen: Pen, words: str, plate: str) -> None:
        """Off the paving if that is near. Failing that, over it, on a plate of that color."""
        start, font = roomiest(area)[0], self._look.font
        nearest = None
        for text in filter(self._is_free, self._around(start, area, pen, words)):
            nearest = nearest or text
            box = text_box(text, font)
            if (ground := self._ground_under(box)) and not self._is_taken(_leader(start, box)):
                theme = self._look.theme
                ink = readable(theme.ink if ground == theme.background else theme.label, ground)
                self._add(
                    Text(text.x, text.y, words, text.size, ink, text.bold, "middle", text.turned)
                )
                self._lead(start, box)
                return
        on_it = pen.text(*start, words, "middle")
        may_cover = area.area > text_box(on_it, font).area / 2 and self._is_free(on_it)
        text = on_it if may_cover else nearest or on_it
        box = text_box(text, font)
        self.texts += fills(box, plate)
        self._add(text)
        self._lead(start, box)

    def _inside(self, piece: CutTile) -> bool:
        pen, words = self._label_of(piece)
        edge, font = piece.area.boundary, self._look.font
        spots = self._spots(piece)
        for size in dict.fromkeys([pen.size, pen.sized(0).size]):
            for turned in _turns(words):
                texts = [pen.sized(size).text(x, y, words, "middle", turned) for x, y in spots]
                boxes = [text_box(text, font, 0) for text in texts]
                rooms = shapely.distance(edge, boxes) * shapely.contains(piece.area, boxes)
                best = int(rooms.clip(0, _EASY).argmax())
                if rooms[best] >= _INSIDE:
                    self._add(texts[best])
                    return True
        return False

    def _spots(self, piece: CutTile) -> list[Point]:
        """Its middle, the middles of its arms and of its squares, and its roomiest point."""
        area, pitch = piece.area, self._view.pitch
        x, y = self._view.point((piece.tile.top, piece.tile.left))
        spans = ((0, 2), (0, 1), (1, 2))
        boxes = [
            shapely.box(x + left * pitch, y + top * pitch, x + right * pitch, y + bottom * pitch)
            for left, right in spans
            for top, bottom in spans
        ]
        parts = sorted(shapely.intersection(area, boxes), key=lambda part: -round(part.area, 3))
        middles = [
            part.centroid.coords[0] for part in parts if part.area > part.envelope.area / 1.2
        ]
        middles += [part.centroid.coords[0] for part in parts if part.area]
        middles.append(roomiest(area)[0])
        return [(x, y) for x, y in middles]

    def _label_of(self, piece: CutTile) -> tuple[Pen, str]:
        labels = piece.style.labels
        assert labels is not None
        pen = labels.pen(self._view.pitch)
        color = readable(pen.color, piece.style.fill_of(piece.tile))
        return pen.colored(color), labels.text(piece.tile.number)

    def _around(self, start: Point, area: BaseGeometry, pen: Pen, words: str) -> Iterator[Text]:
        """Places round an area, the nearest first."""
        half = pen.font.width(words, pen.size, pen.bold) / 2, pen.cap_height / 2
        rim = area.boundary.distance(shapely.Point(start))
        spots = []
        for index in range(_DIRECTIONS):
            way = cmath.rect(1, math.tau * index / _DIRECTIONS)
            for turned in _turns(words):
                wide, tall = half[::-1] if turned else half
                for step in _STEPS:
                    at = (
                        complex(*start)
                        + way * (rim + step)
                        + complex(way.real * wide, way.imag * tall)
                    )
                    slant = abs(way.real * way.imag)
                    spots.append((step + slant + turned, at.real, at.imag, turned))
        return (pen.text(x, y, words, "middle", turned) for _, x, y, turned in sorted(spots))

    def _is_free(self, text: Text) -> bool:
        box, view = text_box(text, self._look.font), self._view
        return (view.is_whole or view.window.contains(box)) and not self._is_taken(box)

    def _is_taken(self, area: BaseGeometry) -> bool:
        return bool(
            len(self._taken.query(area, "intersects")) or shapely.intersects(area, self.boxes).any()
        )

    def _ground_under(self, box: BaseGeometry) -> str | None:
        """The one color under a box that is off the paving, or None if there are several."""
        view, look = self._view, self._look
        box = box.buffer(view.outline_width / 2, join_style="mitre")
        pairs = zip(view.paving.site.obstacles, view.obstacles, strict=True)
        under = [(obstacle, area) for obstacle, area in pairs if area.intersects(box)]
        if view.outline.exterior.intersects(box):
            return None
        if under:
            return fill_of(under[-1][0], look) if under[-1][1].contains(box) else None
        return None if view.outline.intersects(box) else look.theme.background

    def _add(self, text: Text) -> None:
        self.texts.append(text)
        self.boxes.append(text_box(text, self._look.font))

    def _lead(self, start: Point, box: BaseGeometry) -> None:
        if not box.contains(shapely.Point(start)):
            end = points_of(_leader(start, box))[1]
            self.leaders.append(line(start, end, self._look.theme.ink, FINE))


def _turns(words: str) -> tuple[bool, ...]:
    """One character gains nothing by turning, and a 6 would look like a 9."""
    return (False, True) if len(words) > 1 else (False,)


def _leader(start: Point, box: BaseGeometry) -> shapely.LineString:
    return shapely.shortest_line(shapely.Point(start), box)


def whole_label_boxes(
    view: SiteView, style: TileStyle, tiles: Sequence[Tile]
) -> list[BaseGeometry]:
    """Where `draw_tiles` puts the labels of whole tiles."""
    if not (style.labels and tiles):
        return []
    pen, bounds = style.labels.pen(view.pitch), []
    height = pen.size if style.labels.look.labels == "letters" else pen.cap_height  # Q has a tail.
    for number, top, left, shape in tiles:
        x, y = view.point((top + LABEL_SPOTS[shape][0], left + LABEL_SPOTS[shape][1]))
        half = pen.font.width(style.labels.text(number), pen.size) / 2, height / 2
        wide, tall = (
            side + _INSIDE for side in (half[::-1] if shape is TileShape.VERTICAL else half)
        )
        bounds.append((x - wide, y - tall, x + wide, y + tall))
    lefts, tops, rights, bottoms = map(list[float], zip(*bounds, strict=True))
    return list(shapely.box(lefts, tops, rights, bottoms))
