"""Read a site's ``[grid]``: how the grid is turned, and the walls that whole tiles stand along."""

import math
import warnings
from dataclasses import replace
from typing import Any

from tileprint.errors import TileprintWarning, counted, quoted
from tileprint.model.sites.contour import Side
from tileprint.model.sites.site import GridTurn, Site
from tileprint.readers.sites.checks import taped_text
from tileprint.readers.sites.site_table import SiteTable

GRID_KEYS = ("along", "angle", "flush")
_SEE_NUMBERS = "To see the sides' numbers, draw the plan with --grid."
_SAME_WAY = 1.0
"""Walls that are within this many degrees of square to each other run the same way."""
_OUT_OF_SQUARE = 5.0
"""Walls within this many degrees of the grid are just out of square, if another is on the grid."""
_MOST = 0.55
"""The share of the outline that counts as most of it. An octagon's slanted half has less."""
_WALLS_TRIED = 20


def on_grid(site: Site, table: SiteTable) -> Site:
    """Return `site` as `table` asks: turned square to its grid, and with its flush sides."""
    degrees = _degrees(site, table)
    flush = _flush_sides(site, table)
    if degrees is not None:
        site = site.turned(GridTurn.of(site.outline, degrees))
        site = replace(site, remarks=(*site.remarks, f"{table.place}: {_remark(site, degrees)}"))
    elif not flush:
        _warn_if_askew(site, table)
    for index in flush:
        _refuse_unless_square(site, index, table)
    return replace(site, flush=flush)


def on_saved_grid(site: Site, table: SiteTable, saved: Site) -> Site:
    """Return `site` turned as the `saved` one was, since a revision keeps its plan's grid."""
    turn = saved.turn or GridTurn()
    asked = _degrees(site, table)
    _flush_sides(site, table)
    if asked is not None and abs(math.remainder(asked - turn.degrees, 90)) > _SAME_WAY:
        warnings.warn(
            f"{table.place}: this turns the grid by {asked:.1f}°, but a revision keeps the plan's "
            f"turn of {turn.degrees:.1f}°. For another grid, make a new plan.",
            TileprintWarning,
            stacklevel=2,
        )
    return site.turned(saved.turn) if saved.turn else site


def _degrees(site: Site, table: SiteTable) -> float | None:
    """Return the grid's turn, clockwise, or None if the table asks for none."""
    if "along" not in table and "angle" not in table:
        return None
    along = _skew(_along_side(site, table)) if "along" in table else 0
    return round(math.remainder(along + _angle(table), 360), 9) + 0.0


def _skew(side: Side) -> float:
    """Return the least turn, from over -45 to 45 degrees, that makes a grid square to `side`."""
    (x0, y0), (x1, y1), _ = side
    skew = math.remainder(math.degrees(math.atan2(y1 - y0, x1 - x0)), 90)
    return skew + 90 if round(skew, 4) == -45 else skew


def _along_side(site: Site, table: SiteTable) -> Side:
    value, sides = table.values["along"], site.outline.sides
    if site.outline.is_circle:
        raise table.error("along needs a side, and the outline is a circle. Use angle instead.")
    if str(value).strip().lower() == "longest":
        return sides[_longest_first(site)[0]]
    return sides[_side_index(site, table, "along", value)]


def _longest_first(site: Site) -> list[int]:
    """Return the indexes of the outline's sides, from the longest straight one. Arcs come last."""
    sides = site.outline.sides
    return sorted(range(len(sides)), key=lambda i: (bool(sides[i].bulge), -round(sides[i].length)))


def _angle(table: SiteTable) -> float:
    value = table.values.get("angle", 0)
    try:
        text = str(value).replace("\N{MINUS SIGN}", "-").replace(",", ".")
        degrees = float(text.strip().removesuffix("°"))
    except ValueError:
        degrees = math.nan
    if not abs(degrees) <= 360:
        raise table.error(
            f"angle {quoted(value)} is not a number of degrees from -360 to 360. Write it as in "
            "angle = 45."
        )
    return degrees


def _side_index(site: Site, table: SiteTable, key: str, value: Any) -> int:
    count = len(site.outline.sides)
    if str(value) not in map(str, range(1, count + 1)):
        other = ', or "longest"' if key == "along" else ""
        raise table.error(
            f"{key} {quoted(value)} is not a side. The outline has {counted(count, 'side')}: give "
            f"a number from 1 to {count}{other}. {_SEE_NUMBERS}"
        )
    return int(value) - 1


def _flush_sides(site: Site, table: SiteTable) -> tuple[int, ...]:
    value = table.values.get("flush", [])
    numbers = value if isinstance(value, list) else [value]
    return tuple(dict.fromkeys(_side_index(site, table, "flush", each) for each in numbers))


def _refuse_unless_square(site: Site, index: int, table: SiteTable) -> None:
    side, number = site.outline.sides[index], index + 1
    if side.bulge:
        raise table.error(
            f"flush: side {number} is an arc, so no whole tiles can stand along it. {_SEE_NUMBERS}"
        )
    if (drift := _drift(side)) > site.crumb:
        raise table.error(
            f"flush: side {number} runs {taped_text(drift, site.cell.imperial)} out of square to "
            "the grid, so whole tiles cannot stand along it. Take it out of flush, or set the grid "
            f"square to it with along = {number} and no angle."
        )


def _drift(side: Side) -> float:
    """Return how far a side strays from a line of the grid over its length."""
    return min(abs(end - start) for start, end in zip(side.start, side.end, strict=True))


def _remark(site: Site, degrees: float) -> str:
    """Return the sentences that tell how a site was turned, and where its datum went."""
    way = "clockwise" if degrees > 0 else "counterclockwise"
    how = f"turned {abs(round(degrees, 2)):g}° {way}" if round(degrees, 2) else "not turned"
    if site.outline.is_circle:
        return f"the grid is {how}."
    width, height = (taped_text(mm, site.cell.imperial) for mm in site.outline.size)
    from_datum = [math.hypot(*corner) for corner in site.outline.corners]
    return (
        f"the grid is {how}. Square to it, the yard is {width} by {height}. The datum is where "
        f"side {from_datum.index(min(from_datum)) + 1} starts."
    )


def _warn_if_askew(site: Site, table: SiteTable) -> None:
    """Warn if most of the outline runs one way, and the grid another."""
    sides, longest_first = site.outline.sides, _longest_first(site)
    walls = [(_skew(side), side.length) for side in sides if not side.bulge]
    perimeter = sum(side.length for side in sides)

    def share(way: float, within: float) -> float:
        near = (mm for skew, mm in walls if abs(math.remainder(skew - way, 90)) <= within)
        return sum(near) / perimeter

    for index in longest_first[: min(len(walls), _WALLS_TRIED)]:
        skew = _skew(sides[index])
        if share(skew, _SAME_WAY) < _MOST:
            continue
        is_out_of_square = abs(skew) < _OUT_OF_SQUARE and share(0, 0.1) > 0.1
        if _drift(sides[index]) > site.cell.mm / 4 and not is_out_of_square:
            along = '"longest"' if index == longest_first[0] else index + 1
            warnings.warn(
                f"{table.place}: most of the walls run at {abs(skew):.1f}° to the grid, so the "
                "tiles along them are cut askew. To follow the walls, end the file with the line "
                f"[grid] and then along = {along}. To keep this grid, give angle = 0 instead.",
                TileprintWarning,
                stacklevel=2,
            )
        return
