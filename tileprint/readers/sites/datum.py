"""Keep a plan's datum when a revised drawing or map gives its outline other bounds.

A new plan's datum is the top left of the outline's bounds. If it followed a wall that moves, all
that the site file places by x and y would move with that wall.
"""

import math
import warnings
from collections.abc import Mapping

from tileprint.errors import TileprintWarning, listed
from tileprint.model.sites.contour import Contour, Point
from tileprint.model.sites.site import Anchor, GridTurn, Site
from tileprint.model.sites.snapping import play_of
from tileprint.readers.sites.checks import taped_text

_MOST_NAMED = 8


def on_saved_datum(
    outline: Contour, anchor: Anchor, saved: Site, place: str
) -> tuple[Contour, Anchor]:
    """Return a revised outline measured from the `saved` plan's datum, and that datum's anchor.

    The datum stays at its place in the drawing, unless the whole yard has been moved there.
    """
    turn = saved.turn or GridTurn()
    earlier = GridTurn(-turn.degrees, turn.onto_plan((0, 0))).contour(saved.outline)
    if saved.anchor is None:
        if math.dist(outline.size, earlier.size) > play_of(saved):
            _warn(
                f"{place}: the plan does not say where it lies in a drawing or on a map, so it is "
                "matched by the top left of the outline's bounds. If a wall there has moved, make "
                "a new plan instead."
            )
        return outline, anchor
    east, north = (each * saved.anchor.unit / anchor.unit for each in saved.anchor.datum)
    in_place = anchor.on_site((east, north))
    moved = -earlier.bounds[0], -earlier.bounds[1]
    x, y = in_place
    # One corner can match by chance, since both outlines may have one at the top left.
    to_beat = max(1, _corners_kept(outline, in_place, earlier))
    is_apart = math.dist(moved, in_place) > play_of(saved)
    if is_apart and _corners_kept(outline, moved, earlier) > to_beat:
        offset = _offset_text(moved[0] - x, moved[1] - y, saved)
        _warn(
            f"{place}: the whole yard seems to lie {offset} of its place in the earlier drawing or "
            "map, so the plan is matched to it by its corners, and the datum moves with them."
        )
        x, y = moved
    return outline.moved(-x, -y), Anchor(anchor.in_drawing((x, y)), anchor.unit)


def _corners_kept(outline: Contour, datum: Point, earlier: Contour) -> int:
    """Count the `earlier` corners, to the millimeter, that an outline has from this `datum`."""
    old, new = (
        {(round(x), round(y)) for x, y in each.corners}
        for each in (earlier, outline.moved(-datum[0], -datum[1]))
    )
    return len(old & new)


def datum_remarks(
    site: Site, saved: Site, top_left: Point, typed: Mapping[int, str], place: str
) -> tuple[str, ...]:
    """Return a remark if the datum is no longer the `top_left` of the outline's bounds.

    `typed` has the label of each obstacle that is measured from the datum, by its index. If one of
    those is new or has moved, the user may have measured it from either point, and is warned.
    """
    play = play_of(site)
    if not (site.anchor and typed) or max(map(abs, top_left)) <= play:
        return ()
    offset = _offset_text(-top_left[0], -top_left[1], site)
    datum = f"the earlier plan's datum, which is {offset} of the top left of the outline's bounds"
    centers = [each.contour.center for each in saved.obstacles]
    doubtful = [
        label
        for index, label in typed.items()
        if all(math.dist(site.obstacles[index].contour.center, at) > play for at in centers)
    ]
    if doubtful:
        _warn(
            f"{place}: check the place of {listed(doubtful, 'and', _MOST_NAMED)}, where the "
            f"earlier plan has nothing. x and y are still measured from {datum}."
        )
        return ()
    names = listed(typed.values(), "and", _MOST_NAMED)
    return (f"{place}: x and y are still measured from {datum}. That keeps {names} in place.",)


def _offset_text(right: float, down: float, site: Site) -> str:
    """Return a phrase such as ``414 mm east and 20 mm north``, where north is up the drawing."""
    ways = ((right, "east" if right > 0 else "west"), (down, "south" if down > 0 else "north"))
    return " and ".join(
        f"{taped_text(abs(mm), site.cell.imperial)} {way}"
        for mm, way in ways
        if abs(mm) > play_of(site) / 2
    )


def _warn(message: str) -> None:
    warnings.warn(message, TileprintWarning, stacklevel=3)
