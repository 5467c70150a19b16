"""What a crew measures from: the datum, two baselines, and the diagonal that checks them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Point, Polygon, Shape
from tileprint.model.baselines import Baselines
from tileprint.sheets.picture.look import BASELINE, DIAGONAL, HEAVY, MEDIUM, Look
from tileprint.sheets.picture.scene import Scene
from tileprint.sheets.picture.sites.dimensions import Dimensions
from tileprint.sheets.picture.sites.geometry import points_of, strokes
from tileprint.sheets.picture.sites.notation import Notation, near
from tileprint.sheets.picture.sites.scene import SiteScene
from tileprint.sheets.picture.sites.view import SiteView

_DATUM = 1.4
_CHECK_MARK = 0.7
_OVERRUN = 1.5
_FARTHEST_DATUM = 15.0
"""On paper, from the outline's bounds. One farther off is left out."""


def site_panel(scene: Scene, lines: Baselines | None, given: Sequence[Shape]) -> Panel:
    """A site with the `given` notation, its baselines if any, and if it is whole its dimensions."""
    assert isinstance(scene, SiteScene)
    if lines:
        scene = replace(scene, over=[*scene.over, partial(_draw_lines, scene.view, lines)])
    notation = Notation(scene, given)
    if lines:
        _name_lines(scene.look, scene.view, lines, notation)
    has_datum = bool(lines or scene.view.is_whole) and _mark_datum(scene.look, scene.view, notation)
    if scene.view.is_whole:
        Dimensions(scene, notation).draw()
    if has_datum:
        pen = scene.look.small_pen.colored(scene.look.theme.accent)
        way = -1 - 1j if scene.view.is_whole else -1j
        notation.write(near(pen, scene.look.say("site.datum"), scene.view.place((0, 0)), way))
    return scene.panel(notation.shapes())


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
        arms = [[(x - _DATUM, y), (x + _DATUM, y)], [(x, y - _DATUM), (x, y + _DATUM)]]
        cross = shapely.MultiLineString(arms).intersection(view.paved).intersection(view.window)
        yield from strokes(cross, accent, HEAVY)
    if lines.legs:
        (x, y), (along_a, along_b) = lines.crossing, lines.legs
        ends = [view.place((x + along_a, y)), view.place((x, y + along_b))]
        yield from strokes(shapely.LineString(ends).intersection(view.window), accent, *DIAGONAL)
        for mark in (shapely.Point(end).buffer(_CHECK_MARK, 4) for end in ends):
            if view.window.contains(mark):
                yield Polygon(points_of(mark.exterior)[:-1], None, accent, MEDIUM)


def _name_lines(look: Look, view: SiteView, lines: Baselines, notation: Notation) -> None:
    pen = look.strong_pen.colored(look.theme.accent)
    for name, run, way in zip("AB", _runs(view, lines), (1, 1j), strict=True):
        if not shapely.is_empty(run):
            _, _, right, bottom = shapely.bounds(run)
            notation.write(near(pen, name, (right, bottom), way))


def _mark_datum(look: Look, view: SiteView, notation: Notation) -> bool:
    x, y = view.place((0, 0))
    if view.outline.envelope.distance(shapely.Point(x, y)) > _FARTHEST_DATUM:
        return False
    if not (view.is_whole or view.window.contains(shapely.Point(x, y))):
        return False
    corners: list[Point] = [(x, y - _DATUM), (x + _DATUM, y), (x, y + _DATUM), (x - _DATUM, y)]
    notation.add(Polygon(corners, look.theme.accent))
    return True
