"""Crisp polygons whose sides all run across or down."""

from collections.abc import Iterator
from itertools import pairwise

from PIL import ImageDraw

from tileprint.renderers.raster.surfaces import Ink, Pixel


def draw_upright(
    draw: ImageDraw.ImageDraw,
    corners: list[Pixel],
    closed: bool,
    weight: int,
    fill: Ink | None,
    stroke: Ink | None,
) -> None:
    """Fill and stroke a polygon whose `corners` lie between pixels."""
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
    """Yield a polygon's inside as rectangles, since Pillow's own fill spills over by a pixel."""
    sides = [sorted(ends) for ends in pairwise([*corners, corners[0]])]
    for top, bottom in pairwise(sorted({y for _, y in corners})):
        crossings = sorted(x for (x, y0), (_, y1) in sides if y0 <= top < y1)
        for left, right in zip(crossings[::2], crossings[1::2], strict=False):
            if left < right:
                yield left, top, right - 1, bottom - 1
