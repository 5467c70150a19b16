"""The errors and warnings about what a site file takes from a drawing."""

import warnings
from collections.abc import Sequence
from contextlib import suppress

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from tileprint.errors import InputError, TileprintWarning, counted, listed
from tileprint.model.sites.contour import Point
from tileprint.model.sites.linework import REACH, TooDenseError, islands_of
from tileprint.readers.sites.dxf_layers import ChosenLayers, layers_text
from tileprint.readers.sites.site_table import SiteTable

_AREAS_NAMED = 4
_JOIN = "Join its lines in a CAD program or, if another layer closes it, name that layer too."


def in_no_area(layers: ChosenLayers, point: Point, key: str) -> InputError:
    """Return the error for a point that picks nothing. `key` is the point as the user typed it."""
    if not len(layers.linework.areas):
        return nothing_enclosed(layers)
    place = shapely.Point(point)
    if shapely.dwithin(layers.linework.lines, place, REACH).any():
        return InputError(f"{key} is on a line of {layers}. Move it into the area.")
    gap = next((g for g in layers.linework.gaps if g.line.convex_hull.contains(place)), None)
    cause = f"Round it is {layers.gap_text(gap)}. {_JOIN}" if gap else _largest_areas(layers)
    return InputError(f"{key} is in no enclosed area of {layers}. {cause}")


def refuse_gap_round(ring: LineString, layers: ChosenLayers) -> None:
    """Refuse a shape inside an unclosed line, since it may be only the pond in the yard."""
    for gap in layers.linework.gaps:
        if gap.line.envelope.contains_properly(ring):
            raise InputError(
                f"{layers.has(layers.gap_text(gap))}. {_JOIN} If the closed shape within it is the "
                f"one that you want, give inside. {_largest_areas(layers)}"
            )


def nothing_enclosed(layers: ChosenLayers) -> InputError:
    gaps, unread = layers.linework.gaps, layers.unread_text()
    if gaps:
        fault = f", only {layers.gap_text(gaps[0])}. {_JOIN}"
    elif unread:
        fault = f", only {unread}, which cannot be read. Draw a polyline round it."
    elif layers.hidden:
        fault = ": it is all in blocks on frozen layers. Name those layers too."
    else:
        fault = f". {_JOIN}" if len(layers.linework.lines) else "."
    return InputError(f"{layers.has('no closed shape')}{fault} {layers_text(layers.file)}")


def which_area(layers: ChosenLayers) -> InputError:
    count = counted(len(layers.linework.areas), "enclosed area")
    fix = "Pick one with inside." if layers.names else "Pick one with inside, or name a layer."
    others = "" if layers.names else f"\n{layers_text(layers.file)}"
    return InputError(f"{layers.has(count)}. {fix} {_largest_areas(layers)}{others}")


def _largest_areas(layers: ChosenLayers) -> str:
    lines = [f"The largest, read {layers.unit}:"]
    for area in layers.listed_areas(_AREAS_NAMED):
        facts = [layers.area_text(area.square_mm), layers.shape_text(area.polygon)]
        if area.islands:
            facts.append(counted(area.islands, "island"))
        lines.append(f"  inside = {area.inside_text}  # {', '.join(facts)}")
    return "\n".join([*lines, "To see them all, draw them with 'tileprint areas'."])


def warn(table: SiteTable, message: str) -> None:
    warnings.warn(f"{table.place}: {message}", TileprintWarning, stacklevel=2)


def warn_of_unit(table: SiteTable, layers: ChosenLayers, area: Polygon) -> None:
    if doubt := layers.unit_doubt(area):
        warn(table, f'{doubt} Give the right unit beside file, as in unit = "mm".')


def warn_of_other_areas(table: SiteTable, layers: ChosenLayers, shape: BaseGeometry) -> None:
    """Warn if other lines enclose areas too, since the one closed `shape` may be only a pond."""
    with suppress(TooDenseError):
        areas = layers.linework.areas
        is_within = shapely.intersects(shape, shapely.point_on_surface(areas))
        is_larger = shapely.area(areas) > shape.area
        if (is_larger & ~is_within).any() or any(map(islands_of, areas[is_within])):
            warn(
                table,
                f"{layers.has('one closed shape')}, which was taken whole. Its other lines enclose "
                f"areas too, which inside can pick. {_largest_areas(layers)}",
            )
    warn_of_gaps(table, layers, shape)


def warn_of_gaps(table: SiteTable, layers: ChosenLayers, area: BaseGeometry) -> None:
    """Warn of a line that all but closes, since it may be a bed or a wall that was missed."""
    near = area.buffer(REACH)
    gaps = [gap for gap in layers.linework.gaps if gap.is_narrow and near.intersects(gap.line)]
    if gaps:
        more = f", and {len(gaps) - 1:,} more like it" if gaps[1:] else ""
        warn(
            table,
            f"{layers.has(layers.gap_text(gaps[0]))}{more}. Such a line encloses nothing, so it "
            "is paved over. If it should close, join its ends in a CAD program.",
        )


def warn_of_unread(table: SiteTable, layers: ChosenLayers) -> None:
    if unread := layers.unread_text(only_solid=True):
        warn(table, f"{layers.has(unread)}, which cannot be read. Check that none is in the yard.")


def warn_of_widths(table: SiteTable, layers: ChosenLayers, area: BaseGeometry) -> None:
    lines = layers.linework.wide_lines
    if len(lines := lines[shapely.dwithin(area, lines, REACH)]):
        warn(
            table,
            f"{layers.has(counted(len(lines), 'polyline'))} with a width, as at "
            f"{layers.place_text(lines[0].coords[0])}. Such a line is read along its middle, so "
            "check that the paving does not run under it.",
        )


def warn_of_unused(
    table: SiteTable, layers: ChosenLayers, solids: Sequence[Polygon], yard: BaseGeometry | None
) -> None:
    """Warn of lines and objects on an obstacle's layers that are in none of its `solids`."""
    unused = [unread] if (unread := layers.unread_text()) else []
    covered = shapely.union_all(shapely.buffer(shapely.make_valid(solids), 2 * REACH))
    shapely.prepare(covered)
    warn_of_widths(table, layers, covered if yard is None else yard)
    lines = layers.linework.lines
    loose = shapely.difference(lines[~shapely.covers(covered, lines)], covered)
    if yard is not None:
        loose = shapely.intersection(loose, yard.buffer(-REACH))
    if len(loose := loose[shapely.length(loose) > REACH]):
        x, y = shapely.get_coordinates(loose[0])[0].tolist()
        lead = "1 line that closes nothing, at"
        if len(loose) > 1:
            lead = f"{len(loose):,} lines that close nothing, one of them at"
        unused.append(f"{lead} {layers.place_text((x, y))}")
    if unused:
        warn(
            table,
            f"{layers.has(listed(unused, 'and'))}. That cannot be used, and will be paved over. "
            "If it is in the way, draw a closed line round it, or give it a [[block]] of its own.",
        )
