"""Warn of statues and blocks that can be paved round, but are probably not as meant."""

import warnings
from collections.abc import Iterable, Iterator

from tileprint.errors import TileprintWarning
from tileprint.model.sites.site import Obstacle, Site
from tileprint.readers.sites.checks import length_text, place_text

_MOST_OUTSIDE = 0.55
"""The most of an obstacle that may lie outside the yard with no warning.

A column that is centered on a wall is half outside, or a little more if the wall curves.
"""
_MOST_WARNINGS = 5


def warn_of_slips(site: Site, placed: Iterable[tuple[str, Obstacle]]) -> None:
    """Warn of each obstacle that is tiny, or mostly off the yard.

    `placed` pairs each obstacle that stands at a typed x and y with its name in messages.
    """
    slips = [f"{place} {slip}" for place, each in placed for slip in _slips(site, each)]
    if len(slips) > _MOST_WARNINGS + 1:
        slips[_MOST_WARNINGS:] = [f"Check {len(slips) - _MOST_WARNINGS:,} more in the same way."]
    for slip in slips:
        warnings.warn(slip, TileprintWarning, stacklevel=2)


def _slips(site: Site, obstacle: Obstacle) -> Iterator[str]:
    from shapely import Point, Polygon

    contour, imperial = obstacle.contour, site.cell.imperial
    if (least := min(contour.size)) < site.crumb:
        yield f"is only {length_text(least, imperial)} across. Check its unit."
    shape = Polygon(contour.points)
    yard = Polygon(site.outline.points)
    outside = shape.difference(yard).area / shape.area
    # A circle round a corner of the yard is how a quarter-round bed is given.
    is_corner_bed = contour.is_circle and yard.distance(Point(contour.center)) < site.crumb
    if outside > _MOST_OUTSIDE and not is_corner_bed:
        yield (
            f"lies {min(outside, 0.99):.0%} outside the yard. x and y place its center; for its "
            f"top left corner to be there, give {place_text(contour.bounds[2:], imperial)}."
        )
