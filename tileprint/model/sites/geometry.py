"""Sort what shapely returns into areas and lines.

Where two shapes touch, their intersection or difference can be a line, a point, or a collection
of all kinds. Code that needs areas or lines takes them from here, and never meets the rest.
"""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry, BaseMultipartGeometry


def polygons_in(geometry: BaseGeometry) -> list[shapely.Polygon]:
    """Return the parts of a geometry that have an area."""
    return [part for part in _parts(geometry) if isinstance(part, shapely.Polygon) and part.area]


def area_of(geometry: BaseGeometry) -> shapely.MultiPolygon:
    """Return a geometry without its stray lines and points. The result may be empty."""
    return shapely.MultiPolygon(polygons_in(geometry))


def lines_in(geometry: BaseGeometry) -> list[shapely.LineString]:
    """Return the parts of a geometry that are lines of some length."""
    parts = _parts(geometry)
    return [part for part in parts if isinstance(part, shapely.LineString) and part.length]


def _parts(geometry: BaseGeometry) -> Iterator[BaseGeometry]:
    if isinstance(geometry, BaseMultipartGeometry):
        for part in geometry.geoms:
            yield from _parts(part)
    else:
        yield geometry
