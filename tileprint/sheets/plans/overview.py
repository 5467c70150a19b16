"""The overview of a set: the whole yard, under a numbered grid of its sheets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from math import ceil, hypot

from tileprint.drawing.color import readable
from tileprint.drawing.panel import Panel
from tileprint.drawing.pen import Pen
from tileprint.drawing.shapes import Link, Point, Shape, line, rectangle
from tileprint.sheets.picture.changes import draw_changes
from tileprint.sheets.picture.ground import draw_tint
from tileprint.sheets.picture.look import FINE, HEAVY, MEDIUM, Look
from tileprint.sheets.picture.plan_view import plan_notation
from tileprint.sheets.picture.scene import Layer, Scene
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.tiles import TileStyle, faded
from tileprint.sheets.picture.view import View
from tileprint.sheets.plans.division import Division, Place

_LEAST_DRAWN_PITCH = 1.0
"""Smaller tiles than this are only a blur, and a flat tint stands for them."""
_LARGEST_NUMBER = 4.2
_PLATE_PAD = 0.3
"""The padding round a sheet's number, as a share of the number's size."""
_BESIDE = 1.2
_STEPS_ASIDE = sorted(product((0, -0.5, 0.5, -1, 1), repeat=2), key=lambda step: hypot(*step))


def overview(plan: StyledPlan, division: Division, pitch: float) -> Panel:
    """Draw the whole yard under the grid of its sheets, with each box a link to its sheet."""
    look, view = plan.look, plan.view(pitch)
    detailed = pitch >= _LEAST_DRAWN_PITCH
    index = _Index(look, view, division, detailed)

    scene = plan.scene(view, [], under=[draw_tint], over=[partial(draw_changes, plan), index.draw])
    if detailed:  # Faint lines leave the foreground to the grid of sheets.
        faint = TileStyle(plan.style.fill_of, faded(look.theme, look.theme.line))
        tiles = Layer(faint, partial(plan.tiles_in, view.box))
        scene = replace(scene, layers=[tiles], under=[])
    notation = [*index.numbers(scene), *plan_notation(plan, view, index.beyond)]
    return plan.panel(scene, notation, with_guides=True)


class _Index:
    """The overview's grid of sheets. In a very thin yard, the numbers stand beside the yard."""

    def __init__(self, look: Look, view: View, division: Division, detailed: bool):
        theme = look.theme
        self._view, self._division, self._accent = view, division, theme.accent
        self._line_width = HEAVY if detailed else FINE
        self._fill = theme.background if detailed else theme.plain
        self._edge = theme.accent if detailed else None
        box_w, box_h = view.width / division.across, view.height / division.down
        size = min(_LARGEST_NUMBER, box_w / 4, box_h / 2)
        self._pen = Pen(look.font, size, readable(theme.accent, self._fill), bold=True)
        pad = self._pen.size * _PLATE_PAD
        width = self._pen.width(str(division.sheets)) + (2 * pad if detailed else 0)
        height = self._pen.cap_height + 2 * pad
        self._plate = width, height
        self._every = ceil(height / box_h), ceil((width + (0 if detailed else _BESIDE)) / box_w)
        self.beyond = (
            width + _BESIDE if view.width < 2 * width and division.across == 1 else 0,
            height + _BESIDE if view.height < 2 * height and division.down == 1 else 0,
        )
        """How far the numbers pass the picture, to the right and downward."""

    def draw(self, scene: Scene) -> Iterator[Shape]:
        yield from scene.on_ground(self._edges())
        yield from self._links()

    def _edges(self) -> Iterator[Shape]:
        view, division = self._view, self._division
        reach_x, reach_y = (_BESIDE if beyond else 0 for beyond in self.beyond)
        for across in range(1, division.across):
            x = self._box((0, across))[0]
            yield line((x, 0), (x, view.height + reach_y), self._accent, self._line_width)
        for down in range(1, division.down):
            y = self._box((down, 0))[1]
            yield line((0, y), (view.width + reach_x, y), self._accent, self._line_width)

    def _links(self) -> Iterator[Link]:
        for sheet in self._division.details:
            x, y, width, height = self._box(self._division.place(sheet))
            yield Link(x, y, width + self.beyond[0], height + self.beyond[1], sheet - 1)

    def numbers(self, scene: Scene) -> Iterator[Shape]:
        """Draw the sheets' numbers. If the boxes are too small, only every few get a number."""
        division, (width, height) = self._division, self._plate
        downs, acrosses = map(_spread, (division.down, division.across), self._every)
        beside = any(self.beyond)
        for place in product(downs, acrosses) if len(division.details) > 1 else ():
            if not (sheet := division.sheet_at(place)):
                continue
            spots = self._spots(place)
            if spot := spots[0] if beside else scene.best_spot(spots, width, height):
                left, top = spot[0] - width / 2, spot[1] - height / 2
                if not beside:
                    yield rectangle(left, top, width, height, self._fill, self._edge, MEDIUM)
                yield self._pen.text(*spot, str(sheet), "middle")

    def _spots(self, place: Place) -> list[Point]:
        """List the places for a sheet's number: its box's middle, then places further out.

        The later places let the number avoid a statue or a wall.
        """
        x, y, width, height = self._box(place)
        x += width + self.beyond[0] - self._plate[0] / 2 if self.beyond[0] else width / 2
        y += height + self.beyond[1] - self._plate[1] / 2 if self.beyond[1] else height / 2
        across, down = max(0, width - self._plate[0]) / 2.2, max(0, height - self._plate[1]) / 2.2
        return [(x + dx * across, y + dy * down) for dx, dy in _STEPS_ASIDE]

    def _box(self, place: Place) -> tuple[float, float, float, float]:
        part, pitch = self._division.part_at(place), self._view.pitch
        return *self._view.point(part[:2]), part.cols * pitch, part.rows * pitch


def _spread(count: int, every: int) -> range:
    """Return the middle index of each run of `every` among `count` indexes, and at least one."""
    return range(every // 2, count - (every - 1) // 2, every) or range(count // 2, count // 2 + 1)
