"""The picture on a detail sheet: one part of the yard, with match lines to its neighbors."""

from collections.abc import Iterator, Sequence

from tileprint.drawing.panel import Deferred, Panel
from tileprint.drawing.shapes import Link, Shape, Stamps, line
from tileprint.model.tile import Tile
from tileprint.sheets.ground import draw_features
from tileprint.sheets.look import Look
from tileprint.sheets.rulers import draw_rulers, ruler_depths
from tileprint.sheets.subject import Subject
from tileprint.sheets.tiles import draw_tiles, label_spots
from tileprint.sheets.view import View

Neighbors = Sequence[int | None]
"""The sheets to the left, above, to the right and below."""

_MATCH_WIDTH = 0.7
_DASH = (0.18, 0.82)
"""The part of each square's side that a match line covers."""


def detail_view(subject: Subject, view: View, sheet: int, neighbors: Neighbors) -> Panel:
    look = subject.look

    def picture() -> Iterator[Shape]:
        tiles = subject.tiling.tiles_in(view.box)
        yield from draw_tiles(subject, view, tiles)
        yield from draw_features(view, look.theme)
        yield from _match_lines(look, view, tiles, neighbors)

    rulers = draw_rulers(look, view, captions=False)
    return view.panel(
        Deferred(picture), [*rulers, *_names(look, view, sheet, neighbors)], look.font
    )


def _match_lines(
    look: Look, view: View, tiles: Sequence[Tile], neighbors: Neighbors
) -> Iterator[Shape]:
    """A dash along each square, but none through a label that sits on the line."""
    box, color = view.box, look.theme.accent
    rows, cols = (box.top - 1, box.bottom - 1), (box.left - 1, box.right - 1)
    on_edge = (tile for tile in tiles if tile.top in rows or tile.left in cols)
    labels = label_spots(on_edge if look.labels != "none" else ())
    start, end = (share * view.cell for share in _DASH)
    width = min(_MATCH_WIDTH, view.cell / 4)
    for col, neighbor in ((box.left, neighbors[0]), (box.right, neighbors[2])):
        if neighbor:
            clear = (row for row in range(box.top, box.bottom) if (row + 0.5, col) not in labels)
            offsets = [view.point((row, col)) for row in clear]
            yield Stamps(line((0, start), (0, end), color, width), offsets)
    for row, neighbor in ((box.top, neighbors[1]), (box.bottom, neighbors[3])):
        if neighbor:
            clear = (col for col in range(box.left, box.right) if (row, col + 0.5) not in labels)
            offsets = [view.point((row, col)) for col in clear]
            yield Stamps(line((start, 0), (end, 0), color, width), offsets)


def _names(look: Look, view: View, sheet: int, neighbors: Neighbors) -> Iterator[Shape]:
    """Beyond each match line, the neighbor's number, as a link."""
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
