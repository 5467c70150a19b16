"""Find text that is too small, leaves its frame, or has other text or a line through it."""

import shapely
from shapely.affinity import rotate

from tileprint.drawing.shapes import SlantedText
from tileprint.plugin import Polygon, Text

_TOUCH = 0.02
"""Ink boxes are a little generous, so a line must come this far into one."""


def layout_faults(page):
    shapes = [
        each
        for shape in page.shapes
        for each in ([shape] if isinstance(shape, SlantedText) else shape.expand())
    ]
    frame = shapely.box(*_frame(page, shapes)).buffer(0.01, join_style="mitre")
    texts = [(i, s) for i, s in enumerate(shapes) if not isinstance(s, Polygon) and _flat(s).text]
    inks = [_ink(text, page.font) for _, text in texts]
    names = [repr(_flat(text).text) for _, text in texts]
    for (_, text), ink, name in zip(texts, inks, names, strict=True):
        if _flat(text).size * page.font.cap_height < 1.8:
            yield f"{name} is too small"
        if not frame.contains(ink):
            yield f"{name} leaves the frame"
    polygons = [(i, s) for i, s in enumerate(shapes) if isinstance(s, Polygon) and s.points]
    left, top, right, bottom = frame.bounds
    for _, polygon in polygons:
        if not all(left <= x <= right and top <= y <= bottom for x, y in polygon.points):
            yield f"a polygon at {polygon.points[0]} leaves the frame"
    if inks:
        tree = shapely.STRtree(shapely.buffer(inks, -_TOUCH, join_style="mitre"))
        for later, earlier in tree.query(tree.geometries, "intersects").T:
            if later > earlier:
                yield f"{names[later]} overlaps {names[earlier]}"
        yield from (f"a line crosses {names[text]}" for text in _crossed(tree, polygons))


def _crossed(inks, polygons):
    """The texts with a line through them that nothing drawn later covers."""
    lines = [
        (i, shapely.LineString([*p.points, *p.points[: p.closed]])) for i, p in polygons if p.stroke
    ]
    fills = [(i, shapely.Polygon(p.points)) for i, p in polygons if p.fill and len(p.points) > 2]
    covers = shapely.STRtree([area for _, area in fills])
    for line, text in inks.query([line for _, line in lines], "intersects").T if lines else ():
        depth, whole = lines[line]
        crossing = whole.intersection(inks.geometries[text])
        if not any(fills[cover][0] > depth for cover in covers.query(crossing, "within")):
            yield text


def _frame(page, shapes):
    """The frame is a rectangle with the same margin all round. A figure has only its page."""
    for shape in shapes:
        if isinstance(shape, Polygon) and len(shape.points) == 4 and not shape.fill:
            (left, top), _, (right, bottom), _ = shape.points
            margins = (top, page.width - right, page.height - bottom)
            if left >= 10 and all(abs(margin - left) < 1e-6 for margin in margins):
                return left, top, right, bottom
    return 0, 0, page.width, page.height


def _flat(shape):
    return shape if isinstance(shape, Text) else shape.text


def _ink(shape, font):
    text = _flat(shape)
    length = font.width(text.text, text.size, text.bold)
    left = text.x - length * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    above = text.size * (0.66 if text.text.isdigit() else 0.72)
    below = text.size * 0.21 if set(text.text) & set("gjpqyQ,;()/") else 0
    box = shapely.box(left, text.y - above, left + length, text.y + below)
    degrees = 90 * text.turned if shape is text else shape.degrees
    return rotate(box, -degrees, (text.x, text.y)) if degrees else box
