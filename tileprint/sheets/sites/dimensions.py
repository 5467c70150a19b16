"""A site's dimensions: each side, the places of its obstacles, and its overall size.

Points are complex numbers here, so that one piece of code serves every direction.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise, product, tee

import shapely

from tileprint.drawing.pen import Pen
from tileprint.drawing.shapes import Point
from tileprint.model.sites.contour import Side
from tileprint.sheets.picture.dimensions import CLEAR, TEXT_RISE, dimension_line
from tileprint.sheets.sites.lengths import Span, write_row
from tileprint.sheets.sites.notation import Notation, Words, along, near
from tileprint.sheets.sites.scene import SiteScene
from tileprint.sheets.sites.shapes import fills, text_box

_OFFSETS = (7.5, 10.0, 13.0, 16.0)
"""From a side to its dimension line."""
_DOT = 0.9
_TIER = 5.5
_SHORTEST_SIDE = 1.5
_MOST_IN_CHAIN = 5
_MOST_CORNERS = 16
_SAME = 0.01


class Dimensions:
    def __init__(self, scene: SiteScene, notation: Notation):
        self._view, self._notation, self._look = scene.view, notation, scene.look
        self._site = scene.view.paving.site
        self._pen, self._tape = scene.look.body_pen, self._site.sizes.tape
        self._near_outline = self._view.outline.buffer(0.05)  # An arc's chords fall short of it.
        self._clockwise = 1 if self._view.outline.exterior.is_ccw else -1

    def draw(self) -> None:
        """Short dimensions go first, so that they lie nearest and no two cross."""
        outline = self._site.outline
        sides = () if outline.is_circle else outline.sides
        tied = None if self._view.datum else self._tie()
        spanning = [side for side in sides if self._spans(side)]
        for side in sorted(set(sides).difference(spanning), key=lambda side: (side.length, side)):
            if side.length * self._view.shrink >= _SHORTEST_SIDE:
                self._side(side)
        self._corners(sides, tied)
        for axis in (0, 1):
            ends = outline.bounds[axis], outline.bounds[axis + 2]
            if len(stops := self._stops(axis)) > 2:
                self._chain(axis, stops)
            own = [side for side in spanning if abs(side.start[axis] - side.end[axis]) > _SAME]
            is_far = own and all(side.start[1 - axis] > outline.center[1 - axis] for side in own)
            if not (outline.is_circle and axis):
                self._chain(axis, ends, "Ø " if outline.is_circle else "", far=bool(is_far))

    def _spans(self, side: Side) -> bool:
        """Whether a side lies along the whole of one edge of the bounds."""
        left, top, right, bottom = self._site.outline.bounds
        corners = list(product((left, right), (top, bottom)))
        at_corners = all(any(math.dist(end, c) < _SAME for c in corners) for end in side[:2])
        return at_corners and side.is_upright

    def _side(self, side: Side) -> None:
        """With no room for a line, as at an inside corner, the length stands beside it."""
        start, end = self._at(side.start), self._at(side.end)
        way = (end - start) / abs(end - start)
        out, words = -1j * way * self._clockwise, self._tape(side.length)
        for offset in () if side.bulge else _OFFSETS:
            ends = start + out * offset, end + out * offset
            if self._notation.is_free(shapely.LineString(map(_xy, ends)).buffer(CLEAR / 2)):
                self._line(ends, [start, end], out)
                self._write(Span(self._pen, words, *ends).places())
                return
        if side.bulge:
            words = f"R {self._tape(side.radius)}"
        spots = (
            self._at(side.at(share)) + out * (TEXT_RISE + away)
            for away in (0.3, 2, 4, 6)
            for share in ((0.5,) if side.bulge else (0.5, 0.35, 0.65))
        )
        if not self._write(along(self._pen, words, spot, way) for spot in spots):
            self._write(near(self._pen, words, self._view.place(side.at(0.5)), out))

    def _tie(self) -> Point:
        """With no datum in the picture, the nearest corner that has room gives its x and y."""
        accent = self._look.theme.accent
        corners = sorted(self._site.outline.corners, key=lambda corner: math.hypot(*corner))
        pen = self._look.small_pen.colored(accent)
        tied = next((at for at in corners if self._locate(at, pen)), corners[0])
        self._notation.add(*fills(shapely.Point(self._view.place(tied)).buffer(_DOT, 4), accent))
        return tied

    def _corners(self, sides: Sequence[Side], tied: Point | None) -> None:
        """Lengths alone do not fix a corner where a slanted side or an arc ends."""
        for before, after in pairwise([*sides[-1:], *sides]) if len(sides) <= _MOST_CORNERS else ():
            if not (before.is_upright and after.is_upright) and after.start not in ((0, 0), tied):
                self._locate(after.start, self._look.caption_pen)

    def _locate(self, corner: Point, pen: Pen) -> Words | None:
        x, y = map(self._tape, corner)
        out = self._at(corner) - self._at(self._site.outline.center)
        words = self._look.say("site.place", x=x, y=y)
        return self._write(near(pen, words, self._view.place(corner), out))

    def _stops(self, axis: int) -> list[float]:
        """Along one axis: the outline's ends, the obstacles' centers between, and the datum."""
        low, high = self._site.outline.bounds[axis::2]
        regular = [o for o in self._site.obstacles if o.contour.is_circle or o.contour.is_rectangle]
        if len(regular) > _MOST_IN_CHAIN:
            regular = [each for each in regular if each.kind == "statue"][:_MOST_IN_CHAIN]
        centers = {round(each.contour.center[axis], 1) for each in regular}
        stops = {low, high, *(at for at in centers if low + 1 < at < high - 1)}
        # The lengths of the sides are enough to fix a datum that is a corner.
        is_needed = centers or (0, 0) not in self._site.outline.corners
        if self._view.datum and is_needed and min(map(abs, stops)) > 1:
            stops.add(0)
        return sorted(stops)

    def _chain(self, axis: int, stops: Sequence[float], sign: str = "", far: bool = False) -> None:
        """Lengths in a row, beyond all else: above or to the left, unless on the `far` side."""
        across = 2 * far + 1 - axis
        out = (1j, 1)[axis] * (1 if far else -1)
        edge = self._view.outline.bounds[across]
        reach = max(abs(self._notation.bounds[across] - edge) + _TIER - 1, _OFFSETS[0])
        places = [self._view.place((stop, stop))[axis] for stop in stops]
        feet = [complex(edge, at) if axis else complex(at, edge) for at in places]
        points = [foot + out * reach for foot in feet]
        feet = [self._on_outline(point, foot) for point, foot in zip(points, feet, strict=True)]
        self._line(points, feet, out)
        lengths = [sign + self._tape(high - low) for low, high in pairwise(stops)]
        write_row(self._notation, self._pen, lengths, points)

    def _on_outline(self, point: complex, foot: complex) -> complex:
        """Where an extension line from `point` through `foot` meets the outline, or the datum."""
        far = foot + (foot - point) / abs(foot - point) * self._view.outline.length
        ray = shapely.LineString([_xy(point), _xy(far)])
        met = shapely.get_coordinates(ray.intersection(self._near_outline))
        if not len(met) and (datum := self._view.datum) and ray.distance(datum) < _SAME:
            return self._at((0, 0))
        return min((complex(x, y) for x, y in met), key=lambda at: abs(at - point), default=foot)

    def _line(self, points: Sequence[complex], feet: Sequence[complex], out: complex) -> None:
        self._notation.add(*dimension_line(points, feet, out, self._look.theme.ink))

    def _write(self, choices: Iterable[Words]) -> Words | None:
        """Off the extension lines that are yet to come, if there is such a place."""
        first, again = tee(choices)
        font = self._look.font
        clear = (words for words in first if not self._reserved.intersects(text_box(words, font)))
        return self._notation.write(clear) or self._notation.write(again)

    @cached_property
    def _reserved(self) -> shapely.MultiLineString:
        """Where the extension lines of the chains will run, above the site and to its left."""
        lines = []
        for axis in (0, 1):
            for stop in self._stops(axis):
                far = self._view.outline.bounds[1 - axis] - 2 * _OFFSETS[-1]
                at = self._view.place((stop, stop))[axis]
                point = complex(far, at) if axis else complex(at, far)
                lines.append([_xy(point), _xy(self._on_outline(point, point + (1j, 1)[axis]))])
        return shapely.MultiLineString(lines)

    def _at(self, point: Point) -> complex:
        return complex(*self._view.place(point))


def _xy(point: complex) -> Point:
    return point.real, point.imag
