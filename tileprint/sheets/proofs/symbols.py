"""The marks of a proof. They differ in shape, so they need no color and survive a photocopier."""

import math
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from tileprint.drawing.color import readable
from tileprint.drawing.shapes import Point, Polygon, Shape, Stamps, rectangle
from tileprint.drawing.theme import Theme
from tileprint.model.outline import STATUE_MARK, outline_of
from tileprint.model.yard import Square
from tileprint.sheets.picture.look import HEAVY
from tileprint.sheets.picture.marks import shade_color
from tileprint.sheets.picture.scene import Scene
from tileprint.sheets.picture.yard import RING_RADIUS

_CORNERS = 32
_LEAST_RING_PITCH = 2.5
_FEW_RINGS = 50
_STROKE = 0.09
_ARM, _HALF_ARM = 0.33, 0.055
_LABEL_PAD = 0.5
_LARGEST_LABEL = 5.0


class Symbol(Enum):
    DOT = auto()
    RING = auto()
    CROSS = auto()
    BLOCK = auto()
    SPECK = auto()
    DIAMOND = auto()
    TRIANGLE = auto()


def symbol_polygon(symbol: Symbol, side: float, theme: Theme) -> Polygon:
    """Return a symbol on a square whose top left is at 0, 0."""
    ink = theme.accent if theme.follows_page else readable(theme.accent, shade_color(theme))
    points = [((0.5 + x) * side, (0.5 + y) * side) for x, y in _OUTLINES[symbol]]
    if symbol in (Symbol.RING, Symbol.DIAMOND):
        return Polygon(points, theme.background, ink, side * _STROKE)
    return Polygon(points, ink)


def draw_symbols(scene: Scene, symbol: Symbol, squares: Sequence[Square]) -> Iterator[Shape]:
    view = scene.view
    offsets = [view.point(square) for square in squares if view.box.holds(square)]
    polygon = symbol_polygon(symbol, view.pitch, scene.look.theme)
    if symbol is Symbol.RING and view.pitch < _LEAST_RING_PITCH and len(offsets) <= _FEW_RINGS:
        # Among tiny squares a door's ring would be lost, so a larger ring goes round the square.
        points = [(x + view.pitch / 2, y + view.pitch / 2) for x, y in _circle(RING_RADIUS)]
        polygon = Polygon(points, None, polygon.stroke, HEAVY)
    yield Stamps(polygon, offsets)


def draw_edges(scene: Scene, parts: Sequence[Sequence[Square]]) -> Iterator[Shape]:
    """Yield a line round each part, so that a photocopy shows the part even without its shading."""
    view = scene.view
    for part in parts:
        for corners in outline_of(filter(view.box.grown(1).holds, part)):
            for run in _runs_within(scene, corners):
                closed = run[0] == run[-1]
                points = list(map(view.point, run[:-1] if closed else run))
                yield Polygon(points, None, scene.look.theme.ink, view.outline_width, closed)


def draw_areas(scene: Scene, rooms: Sequence[Sequence[Square]]) -> Iterator[Shape]:
    """Yield each room's number of squares, on the square nearest to its middle."""
    view, look = scene.view, scene.look
    ink = readable(look.theme.label, look.theme.background)
    pen = look.strong_pen.sized(min(view.pitch / 2, _LARGEST_LABEL)).colored(ink)
    for room in rooms:
        if shown := list(filter(view.box.holds, room)):
            middle = [sum(axis) / len(shown) for axis in zip(*shown, strict=True)]
            row, col = min(shown, key=lambda square: math.dist(square, middle))
            (x, y), text = view.point((row + 0.5, col + 0.5)), str(len(room))
            width, height = pen.width(text) + _LABEL_PAD, pen.cap_height + 2 * _LABEL_PAD
            yield rectangle(x - width / 2, y - height / 2, width, height, look.theme.background)
            yield pen.text(x, y, text, "middle")


def _runs_within(scene: Scene, corners: Sequence[Square]) -> Iterator[list[Square]]:
    """Yield the stretches of the closed line through `corners` that lie within the view."""
    box = scene.view.box
    kept = [
        (min(max(row, box.top), box.bottom), min(max(col, box.left), box.right))
        for row, col in corners
    ]
    run = kept[:1]
    for index in range(1, len(corners)):
        along = 0 if corners[index][0] == corners[index - 1][0] else 1
        if kept[index][along] == corners[index][along]:
            run.append(kept[index])
        else:
            if len(set(run)) > 1:
                yield run
            run = [kept[index]]
    if len(set(run)) > 1:
        yield run


def _circle(radius: float) -> list[Point]:
    angles = (math.tau * corner / _CORNERS for corner in range(_CORNERS))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def _cross() -> list[Point]:
    arm = [complex(_ARM, -_HALF_ARM), complex(_ARM, _HALF_ARM), complex(_HALF_ARM, _HALF_ARM)]
    turned = [point * 1j ** (quarter + 0.5) for quarter in range(4) for point in arm]
    return [(point.real, point.imag) for point in turned]


_OUTLINES: dict[Symbol, list[Point]] = {
    Symbol.DOT: _circle(0.24),
    Symbol.RING: _circle(0.26),
    Symbol.CROSS: _cross(),
    Symbol.BLOCK: [(-0.2, -0.2), (0.2, -0.2), (0.2, 0.2), (-0.2, 0.2)],
    Symbol.SPECK: _circle(0.08),
    Symbol.DIAMOND: [(0, -0.3), (0.3, 0), (0, 0.3), (-0.3, 0)],
    Symbol.TRIANGLE: [(across - 0.5, down - 0.5) for down, across in STATUE_MARK],
}
"""Each symbol's corners, measured from the middle of a square of side 1."""
