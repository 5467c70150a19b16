"""Dimension lines, under the picture and to its right."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tileprint.drawing.shapes import Point, Polygon, Shape, line
from tileprint.sheets.picture.look import FINE, HEAVY, Look
from tileprint.sheets.picture.view import View

_OFFSET = 6.0
"""The distance in millimeters from the picture to the dimension line."""
CLEAR = 1.5
"""Extension lines start this far from the picture."""
SLASH = 1.0
TEXT_RISE = 2.1


def draw_dimensions(look: Look, view: View, beyond: Point = (0, 0)) -> list[Shape]:
    """Draw the real width and height of what is shown, or nothing if there are no real sizes.

    `beyond` is room to leave for other notation, to the right and below.
    """
    if view.sizes is None:
        return []
    sizes, border, reach, open_sides = view.sizes, view.border, view.reach, view.open

    def real(squares: int, leftover: Fraction, open_ends: float) -> str:
        return sizes.format(squares * sizes.cell + leftover * (2 - int(open_ends)))

    shown = view.box.overlap(view.yard.bounds)
    across = real(shown.cols, sizes.border[1], open_sides.left + open_sides.right)
    down = real(shown.rows, sizes.border[0], open_sides.top + open_sides.bottom)
    (x0, y0), (x1, y1) = view.point(shown[:2]), view.point((shown.bottom, shown.right))
    bottom, right = y1 + reach.bottom + beyond[1], x1 + reach.right + beyond[0]
    return [
        *_dimension(look, across, x0 - border.left, x1 + border.right, bottom, turned=False),
        *_dimension(look, down, y0 - border.top, y1 + border.bottom, right, turned=True),
    ]


def _dimension(
    look: Look, words: str, start: float, end: float, edge: float, turned: bool
) -> list[Shape]:
    def at(along: float, out: float) -> Point:
        return (edge + out, along) if turned else (along, edge + out)

    pen = look.body_pen
    points, feet = ([complex(*at(along, out)) for along in (start, end)] for out in (_OFFSET, 0))
    shapes = dimension_line(points, feet, 1 if turned else 1j, look.theme.ink)
    half = pen.width(words) / 2 + SLASH
    if 2 * half <= end - start:
        middle, out = (start + end) / 2, _OFFSET - TEXT_RISE
    else:
        # The words are too long to fit between the slashes, so they go beyond the line, and away
        # from the corner where the two dimensions meet.
        middle, out = end - half + SLASH, _OFFSET + SLASH + TEXT_RISE
    return [*shapes, pen.text(*at(middle, out), words, "middle", turned)]


def dimension_line(
    points: Sequence[complex], feet: Sequence[complex], out: complex, ink: str, weight: float = 1
) -> Iterator[Polygon]:
    """Draw a line through `points`, with a slash at each and an extension line from its foot.

    Points are complex numbers, and `out` is the direction from the feet to them. A `weight`
    under 1 makes the slashes and the gaps at the feet smaller.
    """

    def stroke(start: complex, end: complex, width: float) -> Polygon:
        return line((start.real, start.imag), (end.real, end.imag), ink, width)

    slash = out * (1 + 1j if abs(out.imag) > abs(out.real) else 1 - 1j) * SLASH * weight
    yield stroke(points[0], points[-1], FINE)
    for point, foot in zip(points, feet, strict=True):
        yield stroke(foot + out * CLEAR * weight, point + out * SLASH * weight, FINE)
        yield stroke(point - slash, point + slash, HEAVY * 0.8 * weight)
