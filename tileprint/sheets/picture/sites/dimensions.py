"""A site's dimensions: each side, the places of its obstacles, and its overall size.

Points are complex numbers here, so that one piece of code serves every direction.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product, starmap

import shapely

from tileprint.drawing.shapes import Point
from tileprint.model.contour import Side
from tileprint.sheets.picture.dimensions import CLEAR, SLASH, TEXT_RISE, dimension_line
from tileprint.sheets.picture.sites.geometry import text_box
from tileprint.sheets.picture.sites.notation import Notation, Words, along, near
from tileprint.sheets.picture.sites.scene import SiteScene

_OFFSETS = (7.5, 10.0, 13.0, 16.0)
"""From a side to its dimension line."""
_RISES = (1, -1, 2.4, 3.8, 5.2)
"""From a dimension line to its text, in multiples of the usual distance."""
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
        spanning = [side for side in sides if self._spans(side)]
        for side in sorted(set(sides).difference(spanning), key=lambda side: (side.length, side)):
            if side.length * self._view.shrink >= _SHORTEST_SIDE:
                self._side(side)
        self._corners(sides)
        for axis in (0, 1):
            ends = outline.bounds[axis], outline.bounds[axis + 2]
            if len(stops := self._stops(axis, ends)) > 2:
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
                self._notation.write(self._places(words, *ends, of_side=True))
                return
        if side.bulge:
            words = f"R {self._tape(side.radius)}"
        spots = (
            self._at(side.at(share)) + out * (TEXT_RISE + away)
            for away in (0.3, 2, 4, 6)
            for share in ((0.5,) if side.bulge else (0.5, 0.35, 0.65))
        )
        if not self._notation.write(along(self._pen, words, spot, way) for spot in spots):
            self._notation.write(near(self._pen, words, self._view.place(side.at(0.5)), out))

    def _corners(self, sides: Sequence[Side]) -> None:
        """Lengths alone do not fix a corner where a slanted side or an arc ends."""
        for before, after in pairwise([*sides[-1:], *sides]) if len(sides) <= _MOST_CORNERS else ():
            if not (before.is_upright and after.is_upright) and any(after.start):
                x, y = map(self._tape, after.start)
                out = self._at(after.start) - self._at(self._site.outline.center)
                words = self._look.say("site.place", x=x, y=y)
                corner = self._view.place(after.start)
                self._notation.write(near(self._look.caption_pen, words, corner, out))

    def _stops(self, axis: int, ends: Point) -> list[float]:
        """Along one axis: the outline's ends, and the datum and obstacles' centers between."""
        regular = [o for o in self._site.obstacles if o.contour.is_circle or o.contour.is_rectangle]
        if len(regular) > _MOST_IN_CHAIN:
            regular = [each for each in regular if each.kind == "statue"][:_MOST_IN_CHAIN]
        centers = sorted({round(each.contour.center[axis], 1) for each in regular})
        if centers:  # So that the first length is the x or the y that the user gave.
            centers = sorted({0.0, *centers})
        return [ends[0], *(at for at in centers if ends[0] + 1 < at < ends[1] - 1), ends[1]]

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
        for (low, high), ends in zip(pairwise(stops), pairwise(points), strict=True):
            self._notation.write(self._places(sign + self._tape(high - low), *ends))

    def _on_outline(self, point: complex, foot: complex) -> complex:
        """Where an extension line from `point` through `foot` meets the outline."""
        far = foot + (foot - point) / abs(foot - point) * self._view.outline.length
        ray = shapely.LineString([_xy(point), _xy(far)])
        met = shapely.get_coordinates(ray.intersection(self._near_outline))
        return min((complex(x, y) for x, y in met), key=lambda at: abs(at - point), default=foot)

    def _line(self, points: Sequence[complex], feet: Sequence[complex], out: complex) -> None:
        self._notation.add(*dimension_line(points, feet, out, self._look.theme.ink))

    def _places(
        self, words: str, start: complex, end: complex, of_side: bool = False
    ) -> Iterator[Words]:
        """Above the line as it is read, else below it, and for a short one past its ends."""
        way, pen = (end - start) / abs(end - start), self._pen
        up = way * (-1j if (round(way.real, 6), -way.imag) > (0, 0) else 1j)
        half = pen.font.width(words, pen.size) / 2
        slack, past = abs(end - start) / 2 - half, abs(end - start) / 2 + half + CLEAR

        def placed(rise: float, shift: float) -> Words:
            return along(pen, words, (start + end) / 2 + way * shift + up * TEXT_RISE * rise, way)

        shifts = [0, slack / 2, -slack / 2] if slack > SLASH else [0, -past, past]
        if of_side and slack > SLASH:
            shifts.sort(key=lambda by: self._reserved.intersects(text_box(placed(1, by), pen.font)))
        return starmap(placed, product(_RISES, shifts))

    @cached_property
    def _reserved(self) -> shapely.MultiLineString:
        """Where the extension lines of the chains will run, above the site and to its left."""
        outline, lines = self._site.outline, []
        for axis in (0, 1):
            for stop in self._stops(axis, (outline.bounds[axis], outline.bounds[axis + 2])):
                far = self._view.outline.bounds[1 - axis] - 2 * _OFFSETS[-1]
                at = self._view.place((stop, stop))[axis]
                point = complex(far, at) if axis else complex(at, far)
                lines.append([_xy(point), _xy(self._on_outline(point, point + (1j, 1)[axis]))])
        return shapely.MultiLineString(lines)

    def _at(self, point: Point) -> complex:
        return complex(*self._view.place(point))


def _xy(point: complex) -> Point:
    return point.real, point.imag
