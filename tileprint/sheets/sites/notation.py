"""Room round a site for words and dimension lines, handed out first come, first served."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.drawing.pen import Pen
from tileprint.drawing.shapes import Point, Polygon, Shape, SlantedText, Text
from tileprint.sheets.sites.scene import SiteScene
from tileprint.sheets.sites.shapes import broken, geometry_of, text_box

Words = Text | SlantedText

_AWAY = (1.2, 2.5, 4.5, 7.0, 10.0, 13.0)
_TURNS = (0, 1, -1, 2, -2, 3, -3, 4)
"""In eighths of a circle, from the direction that is wanted."""
_BETWEEN = 2.0
"""More room at the ends of a text, or two figures in a row would read as one."""
_GAP = 1.0


class Notation:
    def __init__(self, scene: SiteScene, given: Iterable[Shape] = ()):
        self._font, view = scene.look.font, scene.view
        drawn = shapely.union_all([view.outline, *view.obstacles]).intersection(view.window)
        self._picture = drawn.buffer(view.outline_width, join_style="mitre")
        shapely.prepare(self._picture)
        self._texts = list(scene.outer_boxes)
        self._lines: list[BaseGeometry] = []
        self._shapes: list[Shape] = []
        self._given = list(given)
        plain = [each for shape in self._given for each in shape.expand()]
        self._texts += [text_box(each, self._font) for each in plain if isinstance(each, Text)]
        for polygon in (each for each in plain if isinstance(each, Polygon)):
            (self._texts if polygon.fill else self._lines).append(geometry_of(polygon))

    def shapes(self) -> list[Shape]:
        """All that was added. A line that came after a text has a gap for it."""
        return [*self._given, *broken(self._shapes, self._texts, _GAP)]

    @property
    def bounds(self) -> Sequence[float]:
        return list(shapely.total_bounds([self._picture, *self._texts, *self._lines]))

    def is_free(self, area: BaseGeometry) -> bool:
        others = self._texts + self._lines
        return not (self._picture.intersects(area) or shapely.intersects(area, others).any())

    def add(self, *shapes: Polygon) -> None:
        self._shapes += shapes
        self._lines += map(geometry_of, shapes)

    def avoid(self, line: BaseGeometry) -> None:
        """Keep off a line that the scene draws."""
        self._lines.append(line)

    def write(self, choices: Iterable[Words]) -> Words | None:
        """Add the first of these for which there is room."""
        for words in choices:
            box, longer = (text_box(words, self._font, ends=ends) for ends in (0, _BETWEEN))
            if self.is_free(box) and not shapely.intersects(longer, self._texts).any():
                self._shapes.append(words)
                self._texts.append(box)
                return words
        return None


def along(pen: Pen, words: str, at: complex, way: complex) -> Words:
    """Words centered on a point, in the direction `way` or against it: never upside down."""
    degrees = 90 - (round(math.degrees(cmath.phase(way)), 6) + 90) % 180
    if degrees in (0, 90):
        return pen.text(at.real, at.imag, words, "middle", degrees == 90)
    start = at + cmath.rect(pen.cap_height / 2, math.radians(90 - degrees))
    level = pen.text(start.real, start.imag - pen.cap_height / 2, words, "middle")
    return SlantedText(level, degrees)


def near(pen: Pen, words: str, point: Point, way: complex) -> Iterator[Words]:
    """Places for level words beside a point, the first of them in the direction `way`."""
    wide, tall = pen.font.width(words, pen.size, pen.bold) / 2, pen.cap_height / 2
    for away in _AWAY:
        for eighths in _TURNS:
            unit = cmath.rect(1, cmath.phase(way) + eighths * math.tau / 8)
            side = unit / max(abs(unit.real), abs(unit.imag))
            at = complex(*point) + unit * away + complex(side.real * wide, side.imag * tall)
            yield pen.text(at.real, at.imag, words, "middle")
