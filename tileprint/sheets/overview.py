"""Small pictures of the whole set: the overview's index of sheets, and each sheet's key plan."""

from collections.abc import Iterator
from math import ceil

from tileprint.drawing.color import readable
from tileprint.drawing.panel import Deferred, Panel
from tileprint.drawing.pen import Pen
from tileprint.drawing.shapes import Link, Point, Shape, Stamps, line, rectangle
from tileprint.sheets.dimensions import draw_dimensions
from tileprint.sheets.division import FIRST_DETAIL, Division
from tileprint.sheets.ground import RING_RADIUS, draw_features, draw_tint
from tileprint.sheets.look import FINE, HEAVY, MEDIUM
from tileprint.sheets.rulers import draw_rulers
from tileprint.sheets.subject import Subject
from tileprint.sheets.tiles import draw_tiles
from tileprint.sheets.view import View

_LEAST_DRAWN_CELL = 1.0
"""Smaller tiles than this are only a blur, and a flat tint stands for them."""
_LARGEST_NUMBER = 4.2
_PLATE_PAD = 0.3
"""Round a sheet's number, as a share of its size."""
_KEY_PLAN = (26.0, 15.0)
_KEY_CELL = (1.0, 5.0)
"""The least and the most that a sheet takes up in the key plan."""
_STATUES_AVOIDED = 50


def overview(subject: Subject, division: Division, cell: float) -> Panel:
    """The whole subject, under a numbered grid of its sheets. Each box is a link."""
    look, view = subject.look, View(subject.yard, subject.box, cell, subject.sizes)

    def picture() -> Iterator[Shape]:
        detailed = cell >= _LEAST_DRAWN_CELL
        if detailed:
            yield from draw_tiles(
                subject, view, subject.tiling.tiles_in(view.box), labeled=False, faint=True
            )
        else:
            yield from draw_tint(view, look.theme.plain)
        yield from _sheet_edges(view, division, look.theme.accent, HEAVY if detailed else FINE)
        yield from draw_features(view, look.theme)
        yield from _sheet_numbers(subject, view, division, framed=detailed)

    notation = draw_rulers(look, view) + draw_dimensions(look, view)
    return view.panel(Deferred(picture), notation, look.font)


def key_plan(subject: Subject, division: Division, sheet: int) -> Panel:
    """The grid of sheets with this one filled in, as a link to the overview."""
    theme, box = subject.look.theme, division.box
    least, most = _KEY_CELL
    step = min(_KEY_PLAN[0] / division.across, _KEY_PLAN[1] / division.down, most)
    width, height = (max(step * count, 3 * least) for count in (division.across, division.down))
    step_x, step_y = width / division.across, height / division.down
    shapes: list[Shape] = []
    if step >= least:
        xs = [(index * step_x, 0.0) for index in range(1, division.across)]
        ys = [(0.0, index * step_y) for index in range(1, division.down)]
        shapes.append(Stamps(line((0, 0), (0, height), theme.muted, FINE), xs))
        shapes.append(Stamps(line((0, 0), (width, 0), theme.muted, FINE), ys))
    down, across = division.place(sheet)
    mark_w, mark_h = max(step_x, least), max(step_y, least)
    x, y = min(across * step_x, width - mark_w), min(down * step_y, height - mark_h)
    shapes.append(rectangle(x, y, mark_w, mark_h, theme.accent))
    shapes.append(rectangle(0, 0, width, height, None, theme.ink, MEDIUM))
    statues = [
        ((col + 0.5 - box.left) / box.cols * width, (row + 0.5 - box.top) / box.rows * height)
        for row, col in box.select(subject.yard.statues[:_STATUES_AVOIDED])
    ]
    dot = rectangle(-least / 2, -least / 2, least, least, theme.statue_fill, theme.background, FINE)
    return Panel(
        width, height, [*shapes, Stamps(dot, statues), Link(0, 0, width, height, 1 - sheet)]
    )


def _sheet_edges(view: View, division: Division, color: str, width: float) -> Iterator[Shape]:
    for sheet in range(FIRST_DETAIL + 1, FIRST_DETAIL + division.across):
        x, _ = view.point(division.part(sheet)[:2])
        yield line((x, 0), (x, view.height), color, width)
    for sheet in division.details[division.across :: division.across]:
        _, y = view.point(division.part(sheet)[:2])
        yield line((0, y), (view.width, y), color, width)


def _sheet_numbers(
    subject: Subject, view: View, division: Division, framed: bool
) -> Iterator[Shape]:
    """Where the boxes are too small to number each, every second or third is numbered."""
    theme = subject.look.theme
    box_w, box_h = view.width / division.across, view.height / division.down
    fill, edge = (theme.background, theme.accent) if framed else (theme.plain, None)
    size = min(_LARGEST_NUMBER, box_w / 4, box_h / 2)
    pen = Pen(subject.look.font, size, readable(theme.accent, fill), bold=True)
    pad = pen.size * _PLATE_PAD
    plate_w = pen.width(str(division.sheets)) + (2 * pad if framed else 0)
    plate_h = pen.cap_height + 2 * pad
    every_across, every_down = ceil(plate_w / box_w), ceil(plate_h / box_h)
    statues = [
        view.point((row + 0.5, col + 0.5))
        for row, col in view.box.select(view.yard.statues[:_STATUES_AVOIDED])
    ]
    for sheet in division.details:
        part, (down, across) = division.part(sheet), division.place(sheet)
        x, y = view.point(part[:2])
        width, height = part.cols * view.cell, part.rows * view.cell
        yield Link(x, y, width, height, sheet - 1)
        if across % every_across != every_across // 2 or down % every_down != every_down // 2:
            continue
        # A number steps aside for a statue. In a sliver of a yard, it stands clear of the rulers.
        x, y = x + max(width, plate_w / every_across) / 2, y + max(height, plate_h / every_down) / 2
        spots = [(x, y)] + [(x, y + way * (height - plate_h) / 2.2) for way in (-1, 1)]
        clear = (s for s in spots if _misses(statues, s, plate_w / 2, plate_h / 2))
        if spot := next(clear, None):
            left, top = spot[0] - plate_w / 2, spot[1] - plate_h / 2
            yield rectangle(left, top, plate_w, plate_h, fill, edge, MEDIUM)
            yield pen.text(*spot, str(sheet), "middle")


def _misses(statues: list[Point], spot: Point, half_w: float, half_h: float) -> bool:
    return all(
        abs(x - spot[0]) > half_w + RING_RADIUS / 2 or abs(y - spot[1]) > half_h + RING_RADIUS / 2
        for x, y in statues
    )
