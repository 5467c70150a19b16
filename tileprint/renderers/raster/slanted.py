"""Paint smooth polygons at any slant, in a time that grows with their outline, not their area."""

from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise
from math import ceil, dist, floor

from PIL import Image, ImageDraw

from tileprint.drawing.shapes import MITER_LIMIT, Point
from tileprint.renderers.raster.masks import Mask

Box = tuple[int, int, int, int]
"""A box in pixels: its left, its top, and just past its right and its bottom."""

_OVERSAMPLE = 6
_LARGEST_PATCH = 96
_Sides = list[tuple[Point, Point]]


def patches(polygons: Sequence[Sequence[Point]], within: Box) -> Iterator[Mask | Box]:
    """Yield the union of filled polygons as masks along its edges, and solid boxes inside."""
    if not polygons:
        return
    xs, ys = zip(*(point for polygon in polygons for point in polygon), strict=True)
    left, top = max(floor(min(xs)), within[0]), max(floor(min(ys)), within[1])
    right, bottom = min(ceil(max(xs)), within[2]), min(ceil(max(ys)), within[3])
    if left < right and top < bottom:
        outlines = [(polygon, _sides(polygon)) for polygon in polygons]
        yield from _divided(outlines, (left, top, right, bottom))


def stroke_polygons(points: Sequence[Point], width: float, closed: bool) -> Iterator[list[Point]]:
    """Yield a line of some width as polygons: one for each side, and one in each joint."""
    half = width / 2 - 0.5 / _OVERSAMPLE  # Pillow fills the pixels on a polygon's edge too.
    sides = [(a, b) for a, b in (_sides(points) if closed else pairwise(points)) if a != b]
    normals = [((b[1] - a[1]) / dist(a, b), (a[0] - b[0]) / dist(a, b)) for a, b in sides]
    for index, (((x0, y0), (x1, y1)), (nx, ny)) in enumerate(zip(sides, normals, strict=True)):
        dx, dy = nx * half, ny * half
        yield [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
        if index or closed:
            px, py = normals[index - 1]
            outward, agreement = half if px * ny > py * nx else -half, 1 + px * nx + py * ny
            joint = [(0.0, 0.0), (px, py), (nx, ny)]
            if agreement > 2 / MITER_LIMIT**2:
                joint.insert(2, ((px + nx) / agreement, (py + ny) / agreement))
            yield [(x0 + x * outward, y0 + y * outward) for x, y in joint]


def dashes(path: Sequence[Point], pattern: Sequence[float]) -> Iterator[list[Point]]:
    """Yield a dashed line as solid lines. The pattern runs on round corners."""
    steps = zip(cycle((True, False)), cycle(pattern))
    (is_dash, left), points = next(steps), [path[0]]
    for (x0, y0), (x1, y1) in pairwise(path):
        length, done = dist((x0, y0), (x1, y1)), 0.0
        while done + left < length:
            done += left
            end = x0 + (x1 - x0) * done / length, y0 + (y1 - y0) * done / length
            if is_dash:
                yield [*points, end]
            (is_dash, left), points = next(steps), [end]
        left -= length - done
        points.append((x1, y1))
    if is_dash:
        yield points


def _divided(outlines: list[tuple[Sequence[Point], _Sides]], box: Box) -> Iterator[Mask | Box]:
    """Halve the box until it is small or no side crosses it, keeping only the sides near it."""
    left, top, right, bottom = box
    if max(right - left, bottom - top) <= _LARGEST_PATCH:
        yield _mask([polygon for polygon, _ in outlines], box)
        return
    if right - left > bottom - top:
        middle = (left + right) // 2
        halves = (left, top, middle, bottom), (middle, top, right, bottom)
    else:
        middle = (top + bottom) // 2
        halves = (left, top, right, middle), (left, middle, right, bottom)
    for half in halves:
        near = [(each, [s for s in sides if _crosses(*s, half)]) for each, sides in outlines]
        if any(not sides and _holds(polygon, half[0], half[1]) for polygon, sides in near):
            yield half
        elif crossing := [(polygon, sides) for polygon, sides in near if sides]:
            yield from _divided(crossing, half)


def _mask(polygons: list[Sequence[Point]], box: Box) -> Mask:
    left, top, right, bottom = box
    image = Image.new("L", ((right - left) * _OVERSAMPLE, (bottom - top) * _OVERSAMPLE))
    draw = ImageDraw.Draw(image)
    for polygon in polygons:
        large = [
            (floor((x - left) * _OVERSAMPLE), floor((y - top) * _OVERSAMPLE)) for x, y in polygon
        ]
        draw.polygon(large, 255)
    return Mask(image.reduce(_OVERSAMPLE), left, top)


def _sides(polygon: Sequence[Point]) -> _Sides:
    return list(pairwise([*polygon, polygon[0]]))


def _crosses(start: Point, end: Point, box: Box) -> bool:
    (x0, y0), (x1, y1), (left, top, right, bottom) = start, end, box
    if max(x0, x1) < left or min(x0, x1) > right or max(y0, y1) < top or min(y0, y1) > bottom:
        return False
    turns = [
        (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x in (left, right) for y in (top, bottom)
    ]
    return min(turns) <= 0 <= max(turns)


def _holds(polygon: Sequence[Point], x: float, y: float) -> bool:
    crossings = (
        (y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for (x0, y0), (x1, y1) in _sides(polygon)
    )
    return sum(crossings) % 2 == 1
