"""Turn one of ezdxf's entities into straight sides and arcs, as it looks from above."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

import shapely

from tileprint.model.sites.contour import Point, Side

MAX_CHORDS = 500_000
"""The most straight lines that may stand for all that is read from a drawing at one time."""
FILLS = frozenset(("HATCH", "MPOLYGON", "SOLID", "TRACE", "3DFACE"))

_LINES = frozenset(
    ("LINE", "ARC", "CIRCLE", "LWPOLYLINE", "POLYLINE", "ELLIPSE", "SPLINE", "MLINE")
)
_SAG = 0.5
"""The chords that stand for a spline or an ellipse stay within this many millimeters of it."""
_STEPS_PER_CONTROL_POINT = 100
_SPLINE_FRAME = 16
"""The flag of a polyline's vertex that only steers its curve."""
_TEXT_BOX = 8
"""The flag of a hatch's boundary that only keeps the pattern clear of a text."""

_Corner = Sequence[float]
"""An x, a y and the bulge of the side that starts there."""


def has_lines(entity: Any) -> bool:
    """Return whether `lines_of` can read an entity."""
    kind = entity.dxftype()
    if kind == "POLYLINE":
        return bool(entity.is_2d_polyline or entity.is_3d_polyline)
    return kind in _LINES or kind in FILLS


def lines_of(entity: Any, matrix: Any) -> Iterator[list[Side]]:
    """Yield each line of an entity as its sides. `matrix` takes the entity to millimeters."""
    kind = entity.dxftype()
    if kind == "LINE":
        yield _straight((entity.dxf.start, entity.dxf.end), matrix)
    elif kind == "ELLIPSE":
        yield _straight(entity.flattening(_SAG / _scale(matrix)), matrix)
    elif kind == "SPLINE":
        yield _spline(entity.construction_tool(), matrix)
    elif kind == "MLINE":
        for part in filter(has_lines, entity.virtual_entities()):
            yield from lines_of(part, matrix)
    elif kind in ("SOLID", "TRACE", "3DFACE"):
        yield _straight(entity.wcs_vertices(close=True), matrix)
    elif kind in ("HATCH", "MPOLYGON"):
        plane = _plane(entity, entity.dxf.elevation.z, matrix)
        for boundary in entity.paths:
            if not boundary.path_type_flags & _TEXT_BOX:
                yield from _boundary(boundary, plane)
    elif kind in ("ARC", "CIRCLE"):
        dxf, plane = entity.dxf, _plane(entity, entity.dxf.center.z, matrix)
        # A circle starts level with its center on the plan, however its block is turned.
        level = math.degrees(math.atan2(-plane.ux.y, plane.uy.y))
        start, end = (dxf.start_angle, dxf.end_angle) if kind == "ARC" else (level, level + 360)
        yield _arc(dxf.center, dxf.radius, start, end, plane)
    else:
        yield _polyline(entity, matrix)


def _polyline(entity: Any, matrix: Any) -> list[Side]:
    if entity.dxftype() == "LWPOLYLINE":
        corners, elevation = entity.get_points("xyb"), entity.dxf.elevation
    else:
        drawn = (each for each in entity.vertices if not each.dxf.flags & _SPLINE_FRAME)
        corners, elevation = [each.format("xyb") for each in drawn], entity.dxf.elevation.z
    if entity.is_closed:
        corners = [*corners, *corners[:1]]
    return _bulged(corners, _plane(entity, elevation, matrix))


def _boundary(boundary: Any, plane: Any) -> Iterator[list[Side]]:
    """Yield the lines round a hatch, which are one polyline or a list of edges."""
    if not hasattr(boundary, "edges"):
        yield _bulged([*boundary.vertices, *boundary.vertices[:1]], plane)
        return
    for edge in boundary.edges:
        kind = edge.type.name
        if kind == "LINE":
            yield _straight((edge.start, edge.end), plane)
        elif kind == "ARC":
            yield _arc(edge.center, edge.radius, edge.start_angle, edge.end_angle, plane)
        elif kind == "ELLIPSE":
            yield _straight(edge.construction_tool().flattening(_SAG / _scale(plane)), plane)
        else:
            yield _spline(edge.construction_tool(), plane)


def _arc(center: Any, radius: float, start: float, end: float, plane: Any) -> list[Side]:
    from ezdxf.math import arc_angle_span_deg

    span = arc_angle_span_deg(start, end)
    parts = 2 if span > 350 else 1  # A single bulge cannot describe a whole circle.
    bulge = round(math.tan(math.radians(span / parts) / 4), 15)
    angles = (math.radians(start + span * index / parts) for index in range(parts + 1))
    radius = abs(radius)
    return _bulged(
        [(center.x + radius * math.cos(a), center.y + radius * math.sin(a), bulge) for a in angles],
        plane,
    )


def _spline(curve: Any, matrix: Any) -> list[Side]:
    sag = _SAG / _scale(matrix)
    if curve.is_clamped:
        return _straight(curve.flattening(sag), matrix)
    # A periodic spline is sampled here, as ezdxf's flattening runs outside the range of its knots.
    steps = min(curve.count * _STEPS_PER_CONTROL_POINT, MAX_CHORDS)
    fine = shapely.LineString([point.xyz for point in curve.approximate(steps)])
    return _straight(fine.simplify(sag * 0.8).coords, matrix)


def _bulged(corners: Sequence[_Corner], plane: Any) -> list[Side]:
    """Return the sides between corners. An arc that `plane` stretches is flattened."""
    across, up = (complex(axis.x, axis.y) for axis in (plane.ux, plane.uy))
    if min(abs(up - 1j * across), abs(up + 1j * across)) > 1e-9 * abs(across):
        return _straight(_flattened(corners, _SAG / _scale(plane)), plane)
    sign = math.copysign(1, (across.conjugate() * up).imag)
    points = _placed((corner[:2] for corner in corners), plane)
    return [
        Side(start, end, sign * float(corner[2]) + 0).straightened()
        for (start, end), corner in zip(pairwise(points), corners, strict=False)
    ]


def _flattened(corners: Sequence[_Corner], sag: float) -> Iterator[Point]:
    for (x0, y0, bulge), (x1, y1, _) in pairwise(corners):
        side = Side((x0, y0), (x1, y1), bulge)
        chords = math.ceil(math.sqrt(side.length * abs(side.angle) / 8 / sag)) if bulge else 1
        yield from (side.at(index / chords) for index in range(chords))
    yield from ((x, y) for x, y, _ in corners[-1:])


def _straight(points: Iterable[Any], matrix: Any) -> list[Side]:
    return [Side(*ends) for ends in pairwise(_placed(points, matrix))]


def _placed(points: Iterable[Any], matrix: Any) -> list[Point]:
    """Return points in millimeters, stopping just past `MAX_CHORDS` so a huge curve stays cheap."""
    return [(each.x, each.y) for each in matrix.transform_vertices(islice(points, MAX_CHORDS + 2))]


def _plane(entity: Any, elevation: float, matrix: Any) -> Any:
    """Return `matrix` for a flat entity, whose points are stored in axes of its own plane."""
    ocs = entity.ocs()
    return matrix.ucs(ocs.ux, ocs.uy, ocs.uz, ocs.uz * elevation) * matrix


def _scale(matrix: Any) -> float:
    """Return the millimeters in one unit, along the axis that `matrix` stretches most."""
    return float(max(matrix.ux.magnitude, matrix.uy.magnitude))
