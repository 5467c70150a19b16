"""Pictures as data for a canvas. ``templates/html/types.d.ts`` describes the data."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tileprint.drawing.font import Font
from tileprint.drawing.panel import Panel
from tileprint.drawing.pen import printable
from tileprint.drawing.shapes import (
    Labels,
    Point,
    Polygon,
    Shape,
    SlantedText,
    Stamps,
    Text,
    expanded,
)
from tileprint.errors import InputError
from tileprint.limits import MAX_SCREEN_BYTES
from tileprint.renderers.numbers import short

Json = dict[str, Any]

_RUN = 64
"""The most copies in one shape. The script skips a run that is out of sight; steps share runs."""


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def rounded(points: Iterable[Point]) -> list[float]:
    """Return the points as one flat list, x, y, x, y and so on, to a hundredth of a millimeter."""
    return [round(value, 2) for point in points for value in point]


def path_of(rings: Iterable[Sequence[Point]], closed: bool = True) -> str:
    """Return the rings as a path in SVG's notation."""
    end = "z" if closed else ""
    return "".join(
        f"M{' '.join(short(value) for point in ring for value in point)}{end}" for ring in rings
    )


def bounds_of(points: Sequence[Point], margin: float = 0) -> list[float]:
    xs, ys = zip(*points, strict=True)
    return rounded([(min(xs) - margin, min(ys) - margin), (max(xs) + margin, max(ys) + margin)])


class Pictures:
    """Gathers the shapes of every picture of a file, and keeps each different one once."""

    def __init__(self) -> None:
        self.shapes: list[Json] = []
        self._indexes: dict[object, int] = {}
        self._bytes = 0

    def add(self, panel: Panel, font: Font) -> Json:
        """Return a panel as a picture that names its shapes by their indexes in `shapes`."""
        shapes = list(expanded(panel.shapes, (SlantedText, Stamps, Labels)))
        texts = (shape.text if isinstance(shape, SlantedText) else shape for shape in shapes)
        return {
            "width": round(panel.width, 2),
            "height": round(panel.height, 2),
            "shapes": [self._index(run, font) for shape in shapes for run in _runs(shape)],
            "text": " ".join(printable(text.text) for text in texts if isinstance(text, Text)),
        }

    def _index(self, run: "_CanvasRun", font: Font) -> int:
        style, offsets, texts = run
        key = repr(style), offsets, texts
        if key not in self._indexes:
            self._indexes[key] = len(self.shapes)
            if isinstance(style, Polygon):
                self._keep(_outlines(style, offsets))
            else:
                self._keep(_lettering(style, texts, offsets, font))
        return self._indexes[key]

    def _keep(self, shape: Json) -> None:
        self.shapes.append(shape)
        self._bytes += len(as_json(shape))
        if self._bytes > MAX_SCREEN_BYTES:
            raise InputError(
                f"These pages are past the limit of {MAX_SCREEN_BYTES // 10**6} MB of shapes in "
                "one HTML file. Draw a --window, put {page} in the name for a file a page, or "
                "write a PDF."
            )


class _CanvasRun(NamedTuple):
    style: Polygon | SlantedText
    offsets: tuple[Point, ...] = ((0, 0),)
    texts: tuple[str, ...] = ()


def _runs(shape: Shape) -> Iterator[_CanvasRun]:
    if isinstance(shape, Polygon) and shape.points:
        yield _CanvasRun(shape)
    elif isinstance(shape, Text):
        yield from _runs(_slanted(shape))
    elif isinstance(shape, SlantedText):
        yield _CanvasRun(shape, texts=(shape.text.text,))
    elif isinstance(shape, Labels):
        for run in _slices(len(shape.offsets)):
            yield _CanvasRun(
                _slanted(shape.style), tuple(shape.offsets[run]), tuple(shape.texts[run])
            )
    elif isinstance(shape, Stamps) and shape.polygon.points:
        for run in _slices(len(shape.offsets)):
            yield _CanvasRun(shape.polygon, tuple(shape.offsets[run]))


def _slices(count: int) -> Iterator[slice]:
    return (slice(start, start + _RUN) for start in range(0, count, _RUN))


def _slanted(text: Text) -> SlantedText:
    return SlantedText(text, 90 if text.turned else 0)


def _outlines(polygon: Polygon, offsets: Sequence[Point]) -> Json:
    return {
        "path": path_of([polygon.points], polygon.closed),
        "fill": polygon.fill,
        "stroke": polygon.stroke,
        "width": round(polygon.stroke_width, 3),
        "dash": polygon.dash,
        "reach": bounds_of(polygon.points, polygon.stroke_width),
        "at": rounded(offsets),
    }


def _lettering(
    slanted: SlantedText, texts: Sequence[str], offsets: Sequence[Point], font: Font
) -> Json:
    style, texts = slanted.text, list(map(printable, texts))
    room = max(font.width(text, style.size, style.bold) for text in texts)
    return {
        "texts": texts,
        "size": round(style.size, 3),
        "color": style.color,
        "bold": style.bold,
        "anchor": style.anchor,
        "degrees": round(slanted.degrees, 2),
        "room": round(room, 2),
        "reach": bounds_of([(0, 0)], room + style.size),
        "at": rounded((style.x + x, style.y + y) for x, y in offsets),
    }
