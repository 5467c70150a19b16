"""What goes round the picture on a detail sheet, which shows one part of the yard."""

from collections.abc import Iterator, Sequence

from tileprint.drawing.shapes import Link, Shape
from tileprint.sheets.picture.look import Look
from tileprint.sheets.picture.rulers import draw_rulers, ruler_depths
from tileprint.sheets.picture.view import View

Neighbors = Sequence[int | None]
"""The numbers of the sheets to the left, above, to the right and below, or None for no sheet."""


def detail_notation(look: Look, view: View, sheet: int, neighbors: Neighbors) -> list[Shape]:
    """Draw a detail sheet's rulers, and the numbers of the sheets next to it."""
    return [*draw_rulers(look, view, captions=False), *_names(look, view, sheet, neighbors)]


def _names(look: Look, view: View, sheet: int, neighbors: Neighbors) -> Iterator[Shape]:
    """Yield each neighboring sheet's number beyond its match line, with a link to that sheet."""
    pen = look.section_pen.colored(look.theme.accent)
    depth, reach = pen.line_height, view.reach
    left, top = ruler_depths(look, view)
    spots = (
        (-left - depth / 2, view.height / 2),
        (view.width / 2, -top - depth / 2),
        (view.width + reach.right + depth * 0.7, view.height / 2),
        (view.width / 2, view.height + reach.bottom + depth * 0.7),
    )
    for side, (neighbor, (x, y)) in enumerate(zip(neighbors, spots, strict=True)):
        if neighbor:
            words, turned = look.say("set.match-line", sheet=neighbor), side % 2 == 0
            yield pen.text(x, y, words, "middle", turned)
            width, height = (depth, pen.width(words)) if turned else (pen.width(words), depth)
            yield Link(x - width / 2, y - height / 2, width, height, neighbor - sheet)
