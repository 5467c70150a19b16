"""Paint a page's shapes. Upright lines snap to whole pixels, so that a grid is crisp and even."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import cycle, pairwise
from math import floor, hypot

from PIL import Image, ImageDraw

from tileprint.drawing.page import Page
from tileprint.drawing.pen import printable
from tileprint.drawing.shapes import (
    ANCHOR_SHARE,
    Labels,
    Point,
    Polygon,
    Shape,
    SlantedText,
    Stamps,
    Text,
)
from tileprint.renderers.raster.masks import (
    Mask,
    polygons_mask,
    rotated,
    stroke_polygons,
    text_mask,
)
from tileprint.renderers.raster.surfaces import Ink, Pixel, Surface

PAINTED = (SlantedText, Stamps, Labels)
"""The shapes that a painter knows, beside the plain ones."""

_HALF_UP = 0.500001
"""Rounds the same way when two sums that should be equal differ in their last bit."""
_LARGEST_SPRITE = 200
_TAIL = 2
"""A long label is painted as its last two characters and the rest: each recurs often."""


class Painter:
    def __init__(self, surface: Surface, page: Page, pixels_per_mm: float):
        self._surface = surface
        self._font = page.font
        self._scale = pixels_per_mm

    def paint(self, shape: Shape) -> None:
        if isinstance(shape, Stamps):
            self._stamps(shape)
        elif isinstance(shape, Labels):
            self._labels(shape)
        elif isinstance(shape, Polygon):
            self._stamps(Stamps(shape, [(0, 0)]))
        elif isinstance(shape, Text):
            self._text(shape)
        elif isinstance(shape, SlantedText):
            self._text(shape.text, shape.degrees)

    def _snap(self, mm: float) -> int:
        return floor(mm * self._scale + _HALF_UP)

    def _stamps(self, stamps: Stamps) -> None:
        polygon = stamps.polygon
        if len(polygon.points) < 2 or not stamps.offsets:
            return
        if polygon.dash:
            self._stamps(Stamps(replace(polygon, stroke=None, dash=()), stamps.offsets))
            for dash in _dashes(polygon):
                self._stamps(Stamps(dash, stamps.offsets))
        elif not all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(_path(polygon))):
            self._slanted(stamps)
        elif len(stamps.offsets) > 1 and _span(polygon) * self._scale <= _LARGEST_SPRITE:
            self._sprites(stamps)
        else:
            draw, ink = ImageDraw.Draw(self._surface.image), self._surface.ink
            for dx, dy in stamps.offsets:
                corners = [(self._snap(x + dx), self._snap(y + dy)) for x, y in polygon.points]
                inks = (ink(color) if color else None for color in (polygon.fill, polygon.stroke))
                _upright(draw, corners, polygon.closed, self._weight(polygon), *inks)

    def _sprites(self, stamps: Stamps) -> None:
        """Squares differ by a pixel as they snap, so a polygon has a few variants to paste."""
        polygon, paster = stamps.polygon, self._surface.paster
        point_xs, point_ys = zip(*polygon.points, strict=True)
        offset_xs, offset_ys = (set(axis) for axis in zip(*stamps.offsets, strict=True))
        margin = self._weight(polygon)
        columns = {x: self._snapped(point_xs, x, margin) for x in offset_xs}
        rows = {y: self._snapped(point_ys, y, margin) for y in offset_ys}
        pasters = {
            (xs, ys): paster(*self._sprite(polygon, list(zip(xs, ys, strict=True)), margin))
            for xs in {variant for _, variant in columns.values()}
            for ys in {variant for _, variant in rows.values()}
        }
        for x, y in stamps.offsets:
            (left, xs), (top, ys) = columns[x], rows[y]
            pasters[xs, ys]((left, top))

    def _snapped(
        self, values: Sequence[float], offset: float, margin: int
    ) -> tuple[int, tuple[int, ...]]:
        """Along one axis: where a sprite starts, and where each point is within it."""
        pixels = [self._snap(value + offset) for value in values]
        start = min(pixels) - margin
        return start, tuple(pixel - start for pixel in pixels)

    def _sprite(
        self, polygon: Polygon, corners: list[Pixel], weight: int
    ) -> tuple[Image.Image, Image.Image]:
        width, height = (max(axis) + weight + 1 for axis in zip(*corners, strict=True))
        sprite = Image.new(self._surface.image.mode, (width, height))
        cover = Image.new("1", (width, height))
        for image, ink in ((sprite, self._surface.ink), (cover, lambda color: 1)):
            inks = (ink(color) if color else None for color in (polygon.fill, polygon.stroke))
            _upright(ImageDraw.Draw(image), corners, polygon.closed, weight, *inks)
        return sprite, cover

    def _slanted(self, stamps: Stamps) -> None:
        polygon, scale = stamps.polygon, self._scale
        start_x, start_y = stamps.offsets[0]
        points = [((x + start_x) * scale, (y + start_y) * scale) for x, y in _path(polygon)]
        layers: list[tuple[str, Mask]] = []
        if polygon.fill and len(points) > 2:
            layers.append((polygon.fill, polygons_mask([points])))
        if polygon.stroke:
            joined = points + points[1:2] if polygon.closed else points
            outline = list(stroke_polygons(joined, polygon.stroke_width * scale))
            layers.append((polygon.stroke, polygons_mask(outline)))
        for color, mask in layers:
            for x, y in stamps.offsets:
                at = mask.left + self._snap(x - start_x), mask.top + self._snap(y - start_y)
                self._surface.blend(color, mask.image, at)

    def _text(self, text: Text, degrees: float = 0) -> None:
        mask, width = self._piece(text, printable(text.text))
        if mask and degrees:
            mask = rotated(mask, degrees, width * ANCHOR_SHARE[text.anchor] * self._scale)
            width = 0
        if mask:
            at = self._corner(text, mask, text.x, text.y, -width * ANCHOR_SHARE[text.anchor])
            self._surface.blend(text.color, mask.image, at)

    def _labels(self, labels: Labels) -> None:
        style, corner = labels.style, self._corner
        blend, piece = self._surface.blender(style.color), cache(partial(self._piece, style))
        share = ANCHOR_SHARE[style.anchor]
        for words, (x, y) in zip(labels.texts, labels.offsets, strict=True):
            cut = -_TAIL if len(words) > _TAIL + 1 else 0
            (head, head_width), (tail, tail_width) = piece(words[:cut]), piece(words[cut:])
            x, y, start = x + style.x, y + style.y, -(head_width + tail_width) * share
            if head:
                blend(head.image, corner(style, head, x, y, start))
            if tail:
                blend(tail.image, corner(style, tail, x, y, start + head_width))

    def _piece(self, style: Text, words: str) -> tuple[Mask | None, float]:
        """Some words as a mask, and their width in millimeters."""
        mask = text_mask(words, self._font, style.size * self._scale, style.bold, style.turned)
        return mask, self._font.width(words, style.size, style.bold)

    def _corner(self, style: Text, mask: Mask, x: float, y: float, along: float) -> Pixel:
        """Where a mask goes, for words that start `along` the baseline from `x`, `y`."""
        x, y = (x, y - along) if style.turned else (x + along, y)
        return floor(x * self._scale + _HALF_UP) + mask.left, floor(
            y * self._scale + _HALF_UP
        ) + mask.top

    def _weight(self, polygon: Polygon) -> int:
        return max(1, round(polygon.stroke_width * self._scale)) if polygon.stroke else 0


def _upright(
    draw: ImageDraw.ImageDraw,
    corners: list[Pixel],
    closed: bool,
    weight: int,
    fill: Ink | None,
    stroke: Ink | None,
) -> None:
    """A polygon whose sides all run across or down, with its corners between pixels."""
    if fill is not None:
        for box in _bands(corners):
            draw.rectangle(box, fill)
    if stroke is None:
        return
    before, after = (weight + 1) // 2, weight // 2 - 1
    flat_ends = () if closed else (corners[0], corners[-1])
    for ends in pairwise([*corners, corners[0]] if closed else corners):
        (x0, y0), (x1, y1) = first, last = sorted(ends)
        lead, trail = before * (first not in flat_ends), after if last not in flat_ends else -1
        if first == last:
            draw.rectangle((x0 - before, y0 - before, x1 + after, y1 + after), stroke)
        elif y0 == y1:
            draw.rectangle((x0 - lead, y0 - before, x1 + trail, y1 + after), stroke)
        else:
            draw.rectangle((x0 - before, y0 - lead, x1 + after, y1 + trail), stroke)


def _bands(corners: list[Pixel]) -> Iterator[tuple[int, int, int, int]]:
    """An upright polygon's inside as rectangles. Pillow's own fill spills over by a pixel."""
    sides = [sorted(ends) for ends in pairwise([*corners, corners[0]])]
    for top, bottom in pairwise(sorted({y for _, y in corners})):
        crossings = sorted(x for (x, y0), (_, y1) in sides if y0 <= top < y1)
        for left, right in zip(crossings[::2], crossings[1::2], strict=False):
            if left < right:
                yield left, top, right - 1, bottom - 1


def _path(polygon: Polygon) -> list[Point]:
    return [*polygon.points, *polygon.points[: polygon.closed]]


def _span(polygon: Polygon) -> float:
    return float(max(max(axis) - min(axis) for axis in zip(*polygon.points, strict=True)))


def _dashes(polygon: Polygon) -> Iterator[Polygon]:
    """A dashed outline as short solid lines. The pattern starts again on each side."""
    for (x0, y0), (x1, y1) in pairwise(_path(polygon)):
        length, done = hypot(x1 - x0, y1 - y0), 0.0
        for index, step in enumerate(cycle(polygon.dash)):
            if done >= length or not any(polygon.dash):
                break
            if index % 2 == 0:
                shares = done / length, min(1, (done + step) / length)
                ends = [(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in shares]
                yield Polygon(ends, None, polygon.stroke, polygon.stroke_width, closed=False)
            done += step
