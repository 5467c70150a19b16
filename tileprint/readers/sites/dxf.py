"""The lines in a DXF drawing, layer by layer: in millimeters, with y turned to run down."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from tileprint.errors import InputError
from tileprint.model.sites.contour import Side
from tileprint.readers.text import read_bytes
from tileprint.units import FOOT, INCH

_UNITS = {1: INCH, 2: FOOT, 4: 1, 5: 10, 6: 1000, 7: 10**6, 10: 3 * FOOT, 14: 100, 21: 1.2e6 / 3937}
"""Millimeters in each unit of ``$INSUNITS`` that a yard is drawn in. 21 is the US survey foot."""
_LINES = ("LINE", "ARC", "CIRCLE", "LWPOLYLINE", "POLYLINE", "ELLIPSE", "SPLINE")
_MAX_ENTITIES = 200_000
_MAX_CHORDS = 100_000
_MEET = 0.1
"""Ends this many millimeters apart are joined."""
_SAG = 0.5
"""The chords that stand for a spline or an ellipse stay within this many millimeters of it."""
_SPLINE_FRAME = 16

Run = list[Side]
"""Sides that follow one another."""


@dataclass(frozen=True)
class Drawing:
    layers: dict[str, list[Any]]
    """The ezdxf entities that are lines, by the name of their layer."""
    unit: float | None
    """Millimeters in its unit, if it names one."""


def read_drawing(path: Path) -> Drawing:
    data = read_bytes(path)
    if data.startswith(b"AC10") or path.suffix.lower() == ".dwg":
        raise InputError(f"{path} is a DWG, which cannot be read. Save it as DXF in a CAD program.")
    try:
        from ezdxf.filemanagement import readfile
    except ImportError:
        raise InputError(
            f"Reading {path} needs the package ezdxf. Install tileprint with its 'dxf' extra, or "
            "run 'pip install ezdxf'."
        ) from None
    layers: dict[str, list[Any]] = {}
    names: dict[str, str] = {}
    try:
        # Not ezdxf's recovering reader: what is left of a damaged outline may be another shape.
        document = readfile(path)
        entities = list(islice(_unpacked(document.modelspace(), "0"), _MAX_ENTITIES + 1))
    except Exception:  # ezdxf raises errors of every kind on a damaged file.
        raise InputError(
            f"{path} is not a DXF drawing, or is damaged. Save it again as DXF in a CAD program."
        ) from None
    if len(entities) > _MAX_ENTITIES:
        raise InputError(
            f"{path} is past the limit of {_MAX_ENTITIES:,} objects. Save only the yard's layers."
        )
    for layer, entity in entities:
        if entity.dxftype() in _LINES:
            layers.setdefault(names.setdefault(layer.casefold(), layer), []).append(entity)
    # ezdxf gives meters for a file with no header at all.
    unit = _UNITS.get(document.units) if b"$INSUNITS" in data else None
    return Drawing(layers, float(unit) if unit else None)


def runs_of(entities: Iterable[Any], unit: float) -> list[Run]:
    """The entities' sides, with lines and arcs joined where just two ends meet."""
    from ezdxf import edgeminer

    runs: list[Run] = []
    loose = {}
    for entity in entities:
        run = [side.straightened() for side in _sides(entity, unit) if side.start != side.end]
        if sum(side.length for side in run) <= 2 * _MEET:
            continue
        if is_closed(run):
            runs.append(run)
        else:  # A line that is drawn twice would make its ends look like forks.
            marks = (run[0].start, run[-1].end, *(side.at(0.5) for side in run))
            loose[frozenset((round(x, 2), round(y, 2)) for x, y in marks)] = run
    edges = [edgeminer.make_edge(run[0].start, run[-1].end, payload=run) for run in loose.values()]
    if edges:
        for chain in edgeminer.find_all_simple_chains(edgeminer.Deposit(edges, gap_tol=_MEET)):
            parts = (_reversed(edge.payload) if edge.is_reverse else edge.payload for edge in chain)
            runs.append([side for part in parts for side in part])
    return runs


def is_closed(run: Run) -> bool:
    return math.dist(run[0].start, run[-1].end) <= _MEET


def _reversed(run: Run) -> Run:
    return [side.reversed() for side in reversed(run)]


def _unpacked(entities: Iterable[Any], outer_layer: str) -> Iterator[tuple[str, Any]]:
    """Each entity and its layer, blocks' too. On layer 0 in a block, it takes the block's layer."""
    from ezdxf.lldxf.encoding import decode_dxf_unicode

    for entity in entities:
        layer = entity.dxf.layer if entity.dxf.is_supported("layer") else "0"
        layer = outer_layer if layer == "0" else decode_dxf_unicode(layer)
        yield layer, entity
        if entity.dxftype() == "INSERT" and entity.block() is not None:
            copies = entity.multi_insert() if entity.mcount > 1 else entity.virtual_entities()
            yield from _unpacked(copies, layer)


def _sides(entity: Any, unit: float) -> Iterator[Side]:
    corners = [
        ((float(x) * unit, -float(y) * unit), -float(bulge))
        for x, y, bulge in _corners(entity, unit)
    ]
    if not all(math.isfinite(sum(point) + bulge) for point, bulge in corners):
        raise ValueError("a coordinate is not a number")
    return (Side(start, end, bulge) for (start, bulge), (end, _) in pairwise(corners))


def _corners(entity: Any, unit: float) -> list[tuple[float, float, float]]:
    """Each x, y and bulge, as the drawing has them. A closed line ends with its first one."""
    from ezdxf.path import make_path
    from ezdxf.upright import upright

    upright(entity)  # A mirrored copy is stored as if seen from below.
    kind = entity.dxftype()
    if kind == "POLYLINE" and not (entity.is_2d_polyline or entity.is_3d_polyline):
        return []
    if kind in ("LINE", "ELLIPSE", "SPLINE") or not entity.dxf.extrusion.isclose((0, 0, 1)):
        curve = entity if kind in ("ELLIPSE", "SPLINE") else make_path(entity)
        return [(x, y, 0) for x, y, _ in islice(curve.flattening(_SAG / unit), _MAX_CHORDS)]
    if kind in ("ARC", "CIRCLE"):
        return _arc_corners(entity)
    if kind == "LWPOLYLINE":
        corners = list(entity.get_points("xyb"))
    else:
        drawn = (each for each in entity.vertices if not each.dxf.flags & _SPLINE_FRAME)
        corners = [each.format("xyb") for each in drawn]
    return corners + corners[:1] if entity.is_closed else corners


def _arc_corners(entity: Any) -> list[tuple[float, float, float]]:
    from ezdxf.math import arc_angle_span_deg

    start, span = 180.0, 360.0
    if entity.dxftype() == "ARC":
        start = entity.dxf.start_angle
        span = arc_angle_span_deg(start, entity.dxf.end_angle)
    parts = 2 if span > 350 else 1  # No one bulge makes a whole circle.
    bulge = round(math.tan(math.radians(span / parts) / 4), 15)
    angles = [start + span * index / parts for index in range(parts + 1)]
    return [(x, y, bulge) for x, y, _ in entity.vertices(angles)]
