"""Dimension lines, under the picture and to its right."""

from fractions import Fraction

from tileprint.drawing.shapes import Point, Shape, line
from tileprint.sheets.picture.look import FINE, HEAVY, Look
from tileprint.sheets.picture.view import View

_OFFSET = 6.0
"""From the picture to the dimension line."""
_CLEAR = 1.5
"""Extension lines start this far from the picture."""
_SLASH = 1.0
_TEXT_RISE = 2.1


def draw_dimensions(look: Look, view: View, beyond: Point = (0, 0)) -> list[Shape]:
    """The real width and height of what is shown. Without sizes there are none.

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

    ink, pen = look.theme.ink, look.body_pen
    shapes: list[Shape] = [line(at(start, _OFFSET), at(end, _OFFSET), ink, FINE)]
    for along in (start, end):
        shapes.append(line(at(along, _CLEAR), at(along, _OFFSET + _SLASH), ink, FINE))
        slash = at(along - _SLASH, _OFFSET + _SLASH), at(along + _SLASH, _OFFSET - _SLASH)
        shapes.append(line(*slash, ink, HEAVY * 0.8))
    half = pen.width(words) / 2 + _SLASH
    if 2 * half <= end - start:
        middle, out = (start + end) / 2, _OFFSET - _TEXT_RISE
    else:  # Too long for the gap: beyond the line, and away from the corner that both share.
        middle, out = end - half + _SLASH, _OFFSET + _SLASH + _TEXT_RISE
    return [*shapes, pen.text(*at(middle, out), words, "middle", turned)]
