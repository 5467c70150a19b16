"""Between shapely's geometry and the shapes of a page."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import shapely
from shapely.affinity import rotate
from shapely.geometry.base import BaseGeometry

from tileprint.drawing.font import Font
from tileprint.drawing.shapes import (
    ANCHOR_SHARE,
    Point,
    Polygon,
    Shape,
    SlantedText,
    Stamps,
    Text,
)
from tileprint.model.sites.geometry import area_of, lines_in, polygons_in

_CLEARANCE = 0.3
"""Millimeters that lines and other text keep from a text."""
_DESCENT = 0.22
_SHORTEST_LINE = 0.3


def text_box(
    shape: Text | SlantedText, font: Font, pad: float = _CLEARANCE, ends: float = 0
) -> BaseGeometry:
    """The ink of a text, with `pad` all round it and more at its `ends`."""
    text = shape if isinstance(shape, Text) else shape.text
    degrees = 90 * text.turned if isinstance(shape, Text) else shape.degrees
    width = font.width(text.text, text.size, text.bold)
    left = text.x - width * ANCHOR_SHARE[text.anchor]
    top = text.y - font.cap_height * text.size
    bottom = text.y + (0 if text.text.replace(" ", "").isdigit() else _DESCENT * text.size)
    box = shapely.box(left - pad - ends, top - pad, left + width + pad + ends, bottom + pad)
    return rotate(box, -degrees, (text.x, text.y)) if degrees else box


def geometry_of(polygon: Polygon) -> BaseGeometry:
    """Its area if it is filled, and else its line."""
    if polygon.fill:
        return shapely.Polygon(polygon.points)
    return shapely.LineString([*polygon.points, *polygon.points[: polygon.closed]])


def points_of(line: shapely.LineString) -> list[Point]:
    return [(x, y) for x, y in line.coords]


def roomiest(area: BaseGeometry) -> tuple[Point, float]:
    """The center and the radius of the largest circle in an area."""
    tolerance = math.sqrt(area.area) / 50
    center, rim = points_of(shapely.maximum_inscribed_circle(area_of(area), tolerance))
    return center, math.dist(center, rim)


def strokes(
    lines: BaseGeometry, color: str, width: float, dash: tuple[float, ...] = ()
) -> Iterator[Polygon]:
    for part in lines_in(lines):
        if part.length >= _SHORTEST_LINE:
            points = points_of(part)[: -1 if part.is_closed else None]
            yield Polygon(points, None, color, width, part.is_closed, dash)


def fills(area: BaseGeometry, color: str) -> Iterator[Polygon]:
    """Holes are filled too: an obstacle is drawn over each."""
    for part in polygons_in(area):
        yield Polygon(points_of(part.exterior)[:-1], color)


def clipped(shapes: Iterable[Shape], area: BaseGeometry) -> Iterator[Shape]:
    """What lies in `area` of some lines and fills."""
    for shape in shapes:
        for polygon in shape.expand():
            assert isinstance(polygon, Polygon)
            whole = geometry_of(polygon)
            if area.contains(whole):
                yield polygon
            elif polygon.fill:
                yield from fills(whole.intersection(area), polygon.fill)
            else:
                yield from _like(polygon, whole.intersection(area))


def broken(
    shapes: Iterable[Shape], boxes: Sequence[BaseGeometry], gap: float = _CLEARANCE
) -> Iterator[Shape]:
    """The shapes, with a `gap` in each line where it would run through one of `boxes`."""
    tree = shapely.STRtree(boxes)
    for shape in shapes:
        for each in shape.expand() if isinstance(shape, Stamps) else [shape]:
            if isinstance(each, Polygon) and not each.fill:
                line = geometry_of(each)
                if len(crossed := tree.query(line, "intersects")):
                    gaps = shapely.union_all(tree.geometries[crossed]).buffer(gap, 2)
                    yield from _like(each, line.difference(gaps))
                    continue
            yield each


def _like(polygon: Polygon, lines: BaseGeometry) -> Iterator[Polygon]:
    for part in strokes(lines, "", 0):
        yield replace(polygon, points=part.points, closed=part.closed)
