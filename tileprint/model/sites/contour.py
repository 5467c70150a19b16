"""Closed lines of straight sides and arcs, in millimeters, with x to the right and y downward."""

import cmath
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

Point = tuple[float, float]

_SAG = 0.1
"""The chords that stand for an arc stay within this many millimeters of it."""
_LONGEST_STEP = math.tau / 48
_SAME = 1e-3
"""Points this many millimeters apart are one."""


class Side(NamedTuple):
    """A straight side, or an arc."""

    start: Point
    end: Point
    bulge: float = 0.0
    """As in CAD: the tangent of a quarter of the arc's angle. It is positive clockwise, as seen."""

    @property
    def angle(self) -> float:
        return 4 * math.atan(self.bulge)

    @property
    def center(self) -> Point:
        """Of an arc."""
        start, end = complex(*self.start), complex(*self.end)
        center = (start + end) / 2 + 1j * (end - start) * (1 / self.bulge - self.bulge) / 4
        return center.real, center.imag

    @property
    def radius(self) -> float:
        """Of an arc."""
        return math.dist(self.center, self.start)

    @property
    def rise(self) -> float:
        """From the middle of its chord to the middle of the arc, with the sign of the bulge."""
        return self.bulge * math.dist(self.start, self.end) / 2

    @property
    def is_upright(self) -> bool:
        """Whether it runs straight across or straight down."""
        (x0, y0), (x1, y1), bulge = self
        return not bulge and min(abs(x1 - x0), abs(y1 - y0)) < _SAME

    @property
    def length(self) -> float:
        return abs(self.angle) * self.radius if self.bulge else math.dist(self.start, self.end)

    def at(self, share: float) -> Point:
        """The point that far along, from 0 to 1."""
        start, end = complex(*self.start), complex(*self.end)
        if self.bulge:
            center = complex(*self.center)
            point = center + (start - center) * cmath.rect(1, self.angle * share)
        else:
            point = start + (end - start) * share
        return point.real, point.imag

    def reversed(self) -> "Side":
        return Side(self.end, self.start, -self.bulge + 0)

    def extremes(self) -> Iterator[Point]:
        """Its ends, and the points where an arc reaches farthest left, right, up or down."""
        yield from (self.start, self.end)
        if self.bulge:
            center, radius = complex(*self.center), self.radius
            first = cmath.phase(complex(*self.start) - center)
            for way in (1, 1j, -1, -1j):
                turn = (cmath.phase(way) - first) * math.copysign(1, self.bulge) % math.tau
                if turn < abs(self.angle):
                    point = center + radius * way
                    yield point.real, point.imag

    def straightened(self) -> "Side":
        """An arc too flat to tell from a straight side has no center worth the name."""
        return self if abs(self.rise) > _SAME else Side(self.start, self.end)

    @property
    def chords(self) -> int:
        """How many straight lines stand for it."""
        if not self.bulge:
            return 1
        step = min(math.sqrt(8 * _SAG / self.radius), _LONGEST_STEP)
        return 2 * math.ceil(abs(self.angle) / step / 2)

    def points(self) -> Iterator[Point]:
        """Its start, and the corners of an arc's chords. A half circle's middle is among them."""
        yield self.start
        chords = self.chords
        yield from (self.at(index / chords) for index in range(1, chords))


def bounds_of(sides: Iterable[Side]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*(point for side in sides for point in side.extremes()), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@dataclass(frozen=True)
class Contour:
    """Each side runs from its corner to the next, and the last one back to the first."""

    corners: tuple[Point, ...]
    bulges: tuple[float, ...] = ()
    """One for each side, or none if all are straight."""

    @classmethod
    def rectangle(cls, center: Point, width: float, height: float) -> "Contour":
        left, top = center[0] - width / 2, center[1] - height / 2
        right, bottom = left + width, top + height
        return cls(((left, top), (right, top), (right, bottom), (left, bottom)))

    @classmethod
    def circle(cls, center: Point, diameter: float) -> "Contour":
        x, y = center
        return cls(((x - diameter / 2, y), (x + diameter / 2, y)), (1.0, 1.0))

    @classmethod
    def of_sides(cls, sides: Iterable[Side]) -> "Contour":
        """From sides that run end to end, less those of no length, which a repeated point makes."""
        kept = [side.straightened() for side in sides if math.dist(side.start, side.end) > _SAME]
        bulges = tuple(side.bulge for side in kept)
        return cls(tuple(side.start for side in kept), bulges if any(bulges) else ())

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        ends = (*self.corners[1:], self.corners[0])
        return tuple(map(Side, self.corners, ends, self.bulges or [0.0] * len(ends)))

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """The same line as a polygon."""
        return tuple(point for side in self.sides for point in side.points())

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        return bounds_of(self.sides)

    @property
    def center(self) -> Point:
        """The middle of its bounds."""
        left, top, right, bottom = self.bounds
        return (left + right) / 2, (top + bottom) / 2

    @property
    def size(self) -> Point:
        """The width and the height of its bounds."""
        left, top, right, bottom = self.bounds
        return right - left, bottom - top

    @property
    def is_circle(self) -> bool:
        first = self.sides[0]
        return all(
            side.bulge * first.bulge > 0 and math.dist(side.center, first.center) < _SAME
            for side in self.sides
        )

    @property
    def is_rectangle(self) -> bool:
        """Whether it is one with upright sides."""
        return len(self.sides) == 4 and all(side.is_upright for side in self.sides)

    def moved(self, dx: float, dy: float) -> "Contour":
        return Contour(tuple((x + dx, y + dy) for x, y in self.corners), self.bulges)
