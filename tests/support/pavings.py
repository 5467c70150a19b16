"""Paved sites, each solved once, and the plans that sheets and data formats are made from."""

from functools import cache

from support.sample_sites import SITES, polygon, rectangle, site
from tileprint.api.make import data_of
from tileprint.model.sites.contour import Contour
from tileprint.model.sites.paving import Laid, Paving, yard_of
from tileprint.model.sites.site import Obstacle
from tileprint.model.tile import Piece, TileShape
from tileprint.options.parse import parse_options
from tileprint.pipeline.saving import render
from tileprint.pipeline.styling import look_for
from tileprint.renderers.protocol import Document
from tileprint.sheets.sites.plan import SitePlan
from tileprint.solvers.cutting.pave import pave

AWKWARD = site(
    polygon((0, 0), (3000, 0), (3000, 2000), (1700, 2000), (1600, 1900), (1500, 2000), (0, 2000)),
    Obstacle("block", Contour.circle((620, 630), 90), "Pipe"),
    Obstacle("block", Contour.rectangle((1390, 640), 70, 110)),
    Obstacle("block", Contour.circle((2270, 640), 130)),
    Obstacle("block", polygon((600, 1300), (700, 1350), (640, 1440))),
    Obstacle("block", rectangle(2360, 1890, 80, 200)),
    Obstacle("block", Contour(Contour.circle((1400, 1300), 300).points)),
)
"""Holes, notches, and a curve that is a polygon."""
_HASTY = 0.01
"""The solver's effort. Poor pieces are as good to draw as the best."""
NAMES = [*SITES, "awkward"]


@cache
def paved(name, piece="tromino"):
    return pave({**SITES, "awkward": AWKWARD}[name], Piece(piece), effort=_HASTY)


def by_hand(*laid, obstacles=(), piece="tromino", cols=8):
    """Tiles on a grid of 200 from the datum, with joints of 4 and no gap. Each is a place, a
    shape's name and its rings."""
    ground = site(rectangle(0, 0, 200 * cols, 800), *obstacles, cell="200mm", joint=4, gap=0)
    tiles = [Laid((*at, TileShape[shape]), tuple(rings) or None) for at, shape, *rings in laid]
    return Paving(ground, (0, 0), yard_of(ground, (0, 0), 4, cols), Piece(piece), tiles)


def styled(paving, window=None, **options):
    look = look_for(parse_options(options))
    return SitePlan(paving, look, window or paving.yard.box, "tileprint make", paving.site.sizes)


def written(paving, format, window=None, **options):
    data = data_of(styled(paving, window, **options))
    return render(Document(title="Yard", data=data), format)
