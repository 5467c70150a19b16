"""Find text that is too small, overlaps other text, or leaves its frame."""

from collections import defaultdict
from itertools import product

from tileprint.plugin import Polygon, Text

_BUCKET = 12


def layout_faults(page):
    shapes = list(page.plain_shapes())
    left, top, right, bottom = _frame(page, shapes)
    nearby = defaultdict(list)
    for text in (shape for shape in shapes if isinstance(shape, Text) and shape.text):
        box = _ink(text, page.font)
        if text.size * page.font.cap_height < 1.8:
            yield f"{text.text!r} is too small"
        if box[0] < left or box[1] < top or box[2] > right or box[3] > bottom:
            yield f"{text.text!r} leaves the frame"
        spans = (range(int(box[i] // _BUCKET), int(box[i + 2] // _BUCKET) + 1) for i in (0, 1))
        for bucket in product(*spans):
            for other, its in nearby[bucket]:
                if box[0] < its[2] and its[0] < box[2] and box[1] < its[3] and its[1] < box[3]:
                    yield f"{text.text!r} overlaps {other!r}"
            nearby[bucket].append((text.text, box))
    for shape in shapes:
        points = shape.points if isinstance(shape, Polygon) else ()
        if not all(
            left - 0.01 <= x <= right + 0.01 and top - 0.01 <= y <= bottom + 0.01 for x, y in points
        ):
            yield f"a polygon at {points[0]} leaves the frame"


def _frame(page, shapes):
    """The frame is a rectangle with the same margin all round. A figure has only its page."""
    for shape in shapes:
        if isinstance(shape, Polygon) and len(shape.points) == 4 and not shape.fill:
            (left, top), _, (right, bottom), _ = shape.points
            margins = (top, page.width - right, page.height - bottom)
            if left >= 10 and all(abs(margin - left) < 1e-6 for margin in margins):
                return left, top, right, bottom
    return 0, 0, page.width, page.height


def _ink(text, font):
    length = font.width(text.text, text.size, text.bold)
    start = -length * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    above, below = text.size * 0.72, 0 if text.text.isdigit() else text.size * 0.21
    if text.turned:
        return text.x - above, text.y - start - length, text.x + below, text.y - start
    return text.x + start, text.y - above, text.x + start + length, text.y + below
