"""Hatch the cut tiles, on a plan whose fills show something else."""

from collections.abc import Iterator
from math import ceil, floor

import shapely

from tileprint.drawing.color import label_color, mixed
from tileprint.drawing.shapes import Shape
from tileprint.sheets.picture.look import FINE
from tileprint.sheets.picture.scene import Scene
from tileprint.sheets.picture.swatches import CUT_HATCH_SPACING
from tileprint.sheets.sites.shapes import strokes
from tileprint.sheets.sites.view import SiteView

_STRENGTH = 0.55
"""How far the hatching's color is from a tile's fill toward that of its label."""


def hatch_cuts(view: SiteView, scene: Scene) -> Iterator[Shape]:
    """Draw lines across each cut tile. They are closer than a block's, and lean the other way."""
    cuts, ink = view.paving.cuts, scene.look.theme.label
    for layer in scene.layers:
        for tile in (tile for tile in layer.tiles if tile.number in cuts):
            fill = layer.style.fill_of(tile)
            color = mixed(fill, label_color(ink, fill), _STRENGTH)
            if area := view.polygon(*cuts[tile.number]).buffer(-view.line_width / 2):
                yield from strokes(area.intersection(_lines_over(area)), color, FINE)


def _lines_over(area: shapely.Polygon) -> shapely.MultiLineString:
    """Return lines that run down to the right. They run on from one tile into the next."""
    (left, top, right, bottom), step = area.bounds, CUT_HATCH_SPACING
    indexes = range(ceil((left - bottom) / step), floor((right - top) / step) + 1)
    shifts = (index * step for index in indexes)
    return shapely.MultiLineString([[(top + x, top), (bottom + x, bottom)] for x in shifts])
