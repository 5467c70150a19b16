"""What a crew measures from: the datum, two baselines, and the diagonal that checks them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Polygon, Shape
from tileprint.model.sites.baselines import Baselines
from tileprint.sheets.picture.look import HEAVY, MEDIUM, Look
from tileprint.sheets.picture.scene import Scene
from tileprint.sheets.sites.dimensions import Dimensions
from tileprint.sheets.sites.notation import Notation, near
from tileprint.sheets.sites.scene import SiteScene
from tileprint.sheets.sites.shapes import fills, points_of, strokes, text_box
from tileprint.sheets.sites.view import DATUM_SIZE, SiteView

BASELINE = HEAVY, (3.0, 0.8, 0.5, 0.8)
DIAGONAL = MEDIUM, (1.2, 0.8)
"""The width and the dashes of each kind of line."""

_CROSS = 1.4
_ROUND_LABEL = 3.6
_CHECK_MARK = 0.7
_OVERRUN = 1.5


def site_panel(scene: SiteScene, lines: Baselines | None, given: Sequence[Shape]) -> Panel:
    """A site with the `given` notation, its baselines if any, and if it is whole its dimensions."""
    if lines:
        scene = replace(scene, over=[*scene.over, partial(_draw_lines, scene.view, lines)])
    notation = Notation(scene, given)
    if lines:
        _name_lines(scene.look, scene.view, lines, notation)
    datum = scene.view.datum if lines or scene.view.is_whole else None
    if datum:
        notation.add(*_datum_mark(scene, datum))
    if scene.view.is_whole:
        Dimensions(scene, notation).draw()
    name = _datum_name(scene, datum, notation) if datum else []
    return scene.panel([*notation.shapes(), *name])


def lines_shown(view: SiteView, lines: Baselines) -> tuple[bool, bool]:
    """Whether any of a baseline is in the picture, and whether any of the diagonal is."""
    return any(run.length for run in _runs(view, lines)), bool(_diagonal(view, lines).length)


def _diagonal(view: SiteView, lines: Baselines) -> BaseGeometry:
    return shapely.LineString(list(map(view.place, lines.points[1:]))).intersection(view.window)


def _runs(view: SiteView, lines: Baselines) -> list[BaseGeometry]:
    """Lines A and B, from edge to edge and a little beyond, but not through an obstacle."""
    x, y = view.place(lines.crossing)
    area = view.outline.buffer(_OVERRUN, join_style="mitre").difference(
        shapely.union_all(view.obstacles)
    )
    left, top, right, bottom = area.bounds
    area = area if view.is_whole else area.intersection(view.window)
    both = ([(left, y), (right, y)], [(x, top), (x, bottom)])
    return [area.intersection(shapely.LineString(ends)) for ends in both]


def _draw_lines(view: SiteView, lines: Baselines, scene: Scene) -> Iterator[Shape]:
    accent = scene.look.theme.accent
    for run in _runs(view, lines):
        yield from strokes(run, accent, *BASELINE)
    if (outline := view.paving.site.outline).is_circle:  # Its center stands in for the datum.
        x, y = view.place(outline.center)
        arms = [[(x - _CROSS, y), (x + _CROSS, y)], [(x, y - _CROSS), (x, y + _CROSS)]]
        cross = shapely.MultiLineString(arms).intersection(view.paved).intersection(view.window)
        yield from strokes(cross, accent, HEAVY)
    yield from strokes(_diagonal(view, lines), accent, *DIAGONAL)
    for mark in (shapely.Point(view.place(at)).buffer(_CHECK_MARK, 4) for at in lines.points[1:]):
        if view.window.contains(mark):
            yield Polygon(points_of(mark.exterior)[:-1], None, accent, MEDIUM)


def _name_lines(look: Look, view: SiteView, lines: Baselines, notation: Notation) -> None:
    pen = look.strong_pen.colored(look.theme.accent)
    for name, run, way in zip("AB", _runs(view, lines), (1, 1j), strict=True):
        if not shapely.is_empty(run):
            notation.avoid(run)
            _, _, right, bottom = shapely.bounds(run)
            notation.write(near(pen, name, (right, bottom), way))


def _datum_mark(scene: SiteScene, datum: shapely.Point) -> Iterator[Polygon]:
    """A diamond. One that would hide a label is open, and goes round it."""
    accent, diamond = scene.look.theme.accent, datum.buffer(DATUM_SIZE, 1)
    if not shapely.intersects(diamond, scene.text_boxes).any():
        return fills(diamond, accent)
    ring = datum.buffer(_ROUND_LABEL, 1).exterior
    hit = compress(scene.text_boxes, shapely.intersects(ring, scene.text_boxes))
    return strokes(shapely.line_merge(ring.difference(shapely.union_all(list(hit)))), accent, HEAVY)


def _datum_name(scene: SiteScene, datum: shapely.Point, notation: Notation) -> list[Shape]:
    """Beside it in the notation. With no room there, as inside the yard, these shapes: a plate."""
    look, way = scene.look, -1 - 1j if scene.view.is_whole else -1j
    pen, words = look.small_pen.colored(look.theme.accent), look.say("site.datum")
    places = list(near(pen, words, (datum.x, datum.y), way))
    if notation.write(places):
        return []
    clear = [datum.buffer(_ROUND_LABEL, 1), *scene.text_boxes]
    for text in places:
        if not shapely.intersects(plate := text_box(text, look.font), clear).any():
            return [*fills(plate, look.theme.background), text]
    return []
