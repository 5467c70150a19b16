"""The numbers of an outline's sides, as ``along`` and ``flush`` take them. ``--grid`` shows them.

Points on paper are complex numbers here, so that one piece of code serves every direction.
"""

from collections.abc import Iterator
from typing import NamedTuple

import shapely

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Shape
from tileprint.model.sites.contour import Side
from tileprint.model.sites.setting_out import walls_of
from tileprint.sheets.picture.contents import Entry
from tileprint.sheets.picture.look import FINE, MEDIUM, Look
from tileprint.sheets.picture.swatches import SWATCH
from tileprint.sheets.sites.placer import Placer
from tileprint.sheets.sites.shapes import strokes, xy
from tileprint.sheets.sites.view import SiteView

_RADIUS = 2.1
_AWAY = (3.2, 4.6, 6.5, 8.5, 11.0, 14.0)
"""Millimeters from a side to the middle of its badge, in the order that they are tried."""
_SHARES = (0.25, 0.75, 0.35, 0.65, 0.15, 0.85, 0.5)
"""How far along a side its badge may stand, best first. The middle is kept for its length."""
_MOST_SIDES = 99
"""Only so many of the longest sides are numbered. A sheet has no room for more."""


class _BadgePlace(NamedTuple):
    """A place for a badge, and the point of its side that a leader joins it to."""

    foot: complex
    middle: complex

    def disc(self) -> shapely.Polygon:
        return shapely.Point(xy(self.middle)).buffer(_RADIUS + 0.3, 4)


def number_sides(look: Look, view: SiteView, placer: Placer) -> list[Shape]:
    """Return a numbered badge outside each side, longest first, where there is room for one."""
    shapes: list[Shape] = []
    for number in _numbered(look, view):
        if spot := placer.first_free(_clearest_first(view, number), _BadgePlace.disc):
            placer.reserve(spot.disc())
            leader = shapely.LineString([xy(spot.foot), xy(spot.middle)])
            placer.draw(*strokes(leader, look.theme.ink, FINE))
            shapes += _badge(look, str(number), spot.middle)
    return shapes


def side_entries(look: Look, view: SiteView) -> list[Entry]:
    """Return the legend's entry for the badges, if the picture has any."""
    numbers = [number for number in _numbered(look, view) if _clearest_first(view, number)]
    if not numbers:
        return []
    badge = _badge(look, str(min(numbers)), complex(SWATCH, SWATCH) / 2)
    return [Entry(Panel(SWATCH, SWATCH, badge), look.say("legend.side"))]


def _numbered(look: Look, view: SiteView) -> list[int]:
    """Return the numbers of the sides, longest first. The chords of a spline get none."""
    if not look.options.grid:
        return []
    outline = view.paving.site.outline
    walls = set(walls_of(outline))
    lengths = {number: side.length for number, side in enumerate(outline.sides, 1) if side in walls}
    return sorted(lengths, key=lambda number: -lengths[number])[:_MOST_SIDES]


def _clearest_first(view: SiteView, number: int) -> list[_BadgePlace]:
    """List a side's spots. Any that a reader could take for a neighboring side's come last."""
    sides = view.paving.site.outline.sides
    neighbors = (sides[number - 2], sides[number % len(sides)])
    lines = shapely.MultiLineString([list(map(view.place, side[:2])) for side in neighbors])

    def is_doubtful(spot: _BadgePlace) -> bool:
        return lines.distance(shapely.Point(xy(spot.middle))) < abs(spot.middle - spot.foot) + 1

    return sorted(_spots(view, sides[number - 1]), key=is_doubtful)


def _spots(view: SiteView, side: Side) -> Iterator[_BadgePlace]:
    """Yield the places for a side's badge, nearest first. A part of a site may have none."""
    outward = -1j if view.paving.site.outline.is_clockwise else 1j
    feet = []
    for share in _SHARES:
        foot, ahead = (complex(*view.place(side.at(at))) for at in (share, share + 0.001))
        if view.is_whole or view.window.contains(shapely.Point(xy(foot))):
            feet.append((foot, outward * (ahead - foot) / abs(ahead - foot)))
    return (_BadgePlace(foot, foot + way * away) for away in _AWAY for foot, way in feet)


def _badge(look: Look, number: str, middle: complex) -> list[Shape]:
    """Return a number in a ring, which sets it apart from the tiles' numbers and the rulers."""
    pen = look.strong_pen if len(number) == 1 else look.small_pen
    radius = max(_RADIUS, pen.font.width(number, pen.size, pen.bold) / 2 + 0.5)
    ring = shapely.Point(xy(middle)).buffer(radius, 8).exterior
    text = pen.colored(look.theme.ink).text(*xy(middle), number, "middle")
    return [*strokes(ring, look.theme.ink, MEDIUM), text]
