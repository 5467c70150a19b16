"""Mark what a revision changed: the tiles to lay, and where things stood before."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from tileprint.drawing.color import mixed
from tileprint.drawing.shapes import Point, Polygon, Shape, Stamps, rectangle
from tileprint.drawing.theme import Theme
from tileprint.model.tile import Tile
from tileprint.model.yard import Box
from tileprint.sheets.picture.look import MEDIUM
from tileprint.sheets.picture.marks import outline_width
from tileprint.sheets.picture.scene import Layer, Scene
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.tiles import faded
from tileprint.sheets.picture.view import View

_LINE_FADE = 0.35
_CORNER = 0.36
"""A corner mark of a former statue takes this share of its square's side."""
_LEAST_CORNER = 0.8
_LEAST_FORMER = 2.5
_TINT = 0.55
_LEAST_OUTLINED = 2.0
"""On squares smaller than this, in millimeters, heavy outlines of new tiles would run together."""


def tiles_to_lay(plan: StyledPlan, box: Box) -> list[Tile]:
    """Return the new tiles that are drawn in `box`."""
    numbers = set(plan.revision.to_lay if plan.revision else ())
    return [tile for tile in plan.tiles_in(box) if tile.number in numbers] if numbers else []


def pales_unchanged(plan: StyledPlan) -> bool:
    """Return whether the tiles that stay are drawn pale. With ``--highlight``, that decides."""
    return bool(plan.revision and plan.revision.to_lay) and plan.look.options.highlight is None


def change_layers(plan: StyledPlan, box: Box) -> list[Layer]:
    """Return a revision's layers: the tiles that stay, in pale colors, and then the new tiles.

    The tiles that stay keep firm lines, because some may still have to be laid. If there are no new
    tiles, the list is empty.
    """
    if not (plan.revision and pales_unchanged(plan)):
        return []
    style, theme, new = plan.style, plan.look.theme, set(plan.revision.to_lay)
    fade, line = cache(partial(faded, theme)), mixed(style.line, theme.background, _LINE_FADE)
    pale = replace(style, fill_of=lambda tile: fade(style.fill_of(tile)), line=line)
    return [
        Layer(pale, lambda: [tile for tile in plan.tiles_in(box) if tile.number not in new]),
        Layer(replace(style, patches=partial(_tints, plan)), partial(tiles_to_lay, plan, box)),
    ]


def draw_changes(plan: StyledPlan, scene: Scene) -> Iterator[Shape]:
    """Draw a revision's marks. They rest on weight and shape, so they show in black and white."""
    if plan.revision is None:
        return
    view, theme = scene.view, plan.look.theme
    labels = next((layer.style.labels for layer in scene.layers), None)
    size = labels.pen(view.pitch).cap_height if labels else 0
    if labels is None:
        yield from _tints(plan, view)
    leg = max(min(_CORNER * view.pitch, (view.pitch - size) / 2), _LEAST_CORNER)
    side = max(view.pitch, _LEAST_FORMER)
    shift = (side - view.pitch) / 2
    if offsets := [(x - shift, y - shift) for x, y in _former_squares(plan, view)]:
        yield from (Stamps(corner, offsets) for corner in corners(side, leg, theme))
    width = outline_width(scene) if view.pitch >= _LEAST_OUTLINED else MEDIUM
    yield from scene.tile_outlines(tiles_to_lay(plan, view.box), theme.ink, width)


def corners(side: float, leg: float, theme: Theme) -> Iterator[Polygon]:
    """Mark the four corners of a square, leaving room for the label of the tile that lies there."""
    for x, across in ((0, leg), (side, -leg)):
        for y, down in ((0, leg), (side, -leg)):
            yield Polygon([(x, y), (x + across, y), (x, y + down)], theme.statue_fill)


def former_tint(theme: Theme) -> str:
    return mixed(theme.statue_fill, theme.background, _TINT)


def _former_squares(plan: StyledPlan, view: View) -> list[Point]:
    assert plan.revision
    return [view.point(square) for square in view.box.select(plan.revision.former_squares)]


def _tints(plan: StyledPlan, view: View) -> Iterator[Shape]:
    if offsets := _former_squares(plan, view):
        yield Stamps(rectangle(0, 0, view.pitch, view.pitch, former_tint(plan.look.theme)), offsets)
