"""Revise a paving for a changed site, on the same grid, changing as few tiles as can be found."""

from collections.abc import Collection
from math import ceil

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.errors import InputError, NoTilingError, listed, quoted
from tileprint.limits import MAX_SQUARES
from tileprint.model.sites.bonds import BASKET_WEAVE, Bond, chosen_bond, closest_position
from tileprint.model.sites.contour import SLACK
from tileprint.model.sites.paving import Laid, Paving, yard_of
from tileprint.model.sites.site import Obstacle, Site
from tileprint.model.sites.site_grid import Mask, SiteGrid, squares_of
from tileprint.model.tile import Piece, Tile, cells_of
from tileprint.model.yard import Box
from tileprint.solvers.budget import Budget
from tileprint.solvers.cutting.laying import in_order, tile_for
from tileprint.solvers.cutting.layout import recursive_over
from tileprint.solvers.cutting.mending import LONG_STRETCH, STRETCH, Mending, grown
from tileprint.solvers.cutting.patchwork import Group, Patch, Patchwork
from tileprint.solvers.cutting.pave import checked, refuse_unless_pavable
from tileprint.solvers.cutting.prices import STRAY, TILE, Prices

_REACH = 6
"""Tiles are lifted up to this many squares from what has changed."""
_REACH_IN_BOND = 3
"""A chosen pattern is mended only at its edges, so less of it is lifted."""
_CHANGE = 3
"""The cost of laying a whole tile anew. A few more of them are better than a cut in the field."""
_STRAY_FROM_RECURSIVE = 0.1
"""The cost of a tile that leaves ``recursive``. It is never worth changing an old tile for."""
_STEPS_PER_PATCH = 50_000
_TILES_NAMED = 8


def on_grid_for(old: Paving, site: Site) -> Paving:
    """Return `old` with whole rows and columns added to its grid, until that covers `site`."""
    refuse_unless_pavable(site)
    if site.cell.mm != old.site.cell.mm:
        raise InputError(
            f"A revision keeps the plan's grid, so the cell must stay {old.site.cell.text}. "
            "Make a new plan instead."
        )
    if not site.region.intersects(old.site.region):
        raise InputError(
            "The new site lies wholly apart from the plan's. Measure it from the same datum, "
            "or make a new plan."
        )
    slack, box = SLACK / float(site.cell.mm), old.yard.box
    (top, left), (bottom, right) = map(
        old.corner, (site.outline.bounds[:2], site.outline.bounds[2:])
    )
    up, back = (max(0, ceil(-index - slack)) for index in (top, left))
    rows = up + max(box.rows, ceil(bottom - slack))
    cols = back + max(box.cols, ceil(right - slack))
    if (rows, cols) == (box.rows, box.cols):
        return old
    if rows * cols > MAX_SQUARES:
        raise InputError(
            f"The plan's grid would grow to {rows:,}x{cols:,} squares, past the limit of "
            f"{MAX_SQUARES:,}. Make a new plan instead."
        )
    origin = old.point((-up, -back))
    laid = (Laid((r + up, c + back, shape), cut) for (r, c, shape), cut in old.laid)
    numbers = [tile.number for tile in old]
    yard = yard_of(old.site, origin, rows, cols)
    return Paving(old.site, origin, yard, old.piece, laid, numbers=numbers)


def repave(old: Paving, site: Site, keep: Collection[int] = ()) -> Paving:
    """Pave `site` on the grid of `old`, which must cover it, with the tiles numbered in `keep`.

    The tiles come numbered in laying order. One that stays is equal to its entry in `old.laid`.
    """
    refuse_unless_pavable(site)
    grid = SiteGrid(site, old.origin, old.yard.rows, old.yard.cols)
    changed = _changed(old.site, grid)
    chosen = chosen_bond(site.pattern, old.piece)
    bond = chosen and closest_position(old, chosen).bond
    near = set(squares_of(grown(changed, _REACH_IN_BOND if bond else _REACH)))
    nearby = [tile for tile in old if not near.isdisjoint(old.squares(tile.number))]
    keep = set(keep)
    _refuse_in_the_way(old, site, [tile for tile in nearby if tile.number in keep])
    loose = [tile for tile in nearby if tile.number not in keep]
    staying = {tile.number for tile in old}.difference(tile.number for tile in loose)
    patchwork, bare = _lifted(old, grid, staying, changed)
    prices = Prices(patchwork, old.piece, {})
    as_before = {group: tile.number for tile in loose if (group := _group_of(old, tile, prices))}
    placed = []
    for group in _mended(prices, bare, as_before, _pattern_on(old, patchwork, bare, bond), bond):
        if group in as_before:
            staying.add(as_before[group])
        else:
            placed.append(tile_for(group, prices, bond))
    for (number, *_), laid in zip(old, old.laid, strict=True):
        if number in staying:
            placed.append(((*old.squares(number)[-1], 0), laid))
    yard = yard_of(site, old.origin, grid.rows, grid.cols)
    return checked(Paving(site, old.origin, yard, old.piece, in_order(placed)))


def _changed(before: Site, grid: SiteGrid) -> Mask:
    """Return the squares where paving has come or gone, and a few beside them."""
    change = before.region.symmetric_difference(grid.site.region)
    change = grid.in_squares(change.buffer(-SLACK / 2, join_style="mitre"))
    return grid.along(change) | grid.centers_in(change)


def _refuse_in_the_way(old: Paving, site: Site, kept: list[Tile]) -> None:
    def body(number: int) -> BaseGeometry:
        polygon = old.polygon(number)
        return polygon if number in old.cuts else polygon.buffer(-site.hair, join_style="mitre")

    room = site.region.buffer(2 * SLACK, join_style="mitre")
    shapely.prepare(room)
    numbers = [tile.number for tile in kept if not room.covers(body(tile.number))]
    if not numbers:
        return
    first = body(numbers[0])
    gaps = {each: first.distance(shapely.Polygon(each.contour.points)) for each in site.obstacles}
    close = [each for each in sorted(gaps, key=gaps.__getitem__) if gaps[each] <= 2 * site.gap]
    names = map(obstacle_name, close)
    shown = listed(numbers, "and", most=_TILES_NAMED)
    raise NoTilingError(
        f"Tile {numbers[0]} is to be kept, but is in the way of {[*names, 'the outline'][0]}. "
        f"Leave {shown} out of the tiles to keep."
    )


def obstacle_name(obstacle: Obstacle) -> str:
    """Return what a message calls a statue or a block."""
    return quoted(obstacle.name) if obstacle.name else f"the {obstacle.kind}"


def _lifted(
    old: Paving, grid: SiteGrid, fixed: set[int], changed: Mask
) -> tuple[Patchwork, set[Patch]]:
    """Return the site's patchwork, and the patches that are bare with only `fixed` tiles left."""
    squares = set(squares_of(changed))
    squares.update(*(old.squares(tile.number) for tile in old if tile.number not in fixed))
    squares.difference_update(*(old.squares(number) for number in fixed.difference(old.cuts)))
    # A cut piece may leave a part of its square to be paved, so it is taken out of the ground.
    beside = [n for n in old.cuts if n in fixed and not squares.isdisjoint(old.squares(n))]
    pieces = [old.polygon(number).buffer(SLACK / 3, join_style="mitre") for number in beside]
    patchwork = Patchwork(grid, grid.site.region.difference(shapely.union_all(pieces)))
    return patchwork, {patch for square in squares for patch in patchwork.patches(*square)}


def _group_of(old: Paving, tile: Tile, prices: Prices) -> Group | None:
    """Return the patches that an old tile covers, or None if it no longer fits as it is."""
    patchwork = prices.patchwork
    group = tuple(
        patch for square in old.squares(tile.number) for patch in patchwork.patches(*square)
    )
    if tile.number not in old.cuts:
        return group if prices.whole(group) else None
    piece = patchwork.grid.in_squares(old.polygon(tile.number))
    group = tuple(p for p in group if piece.intersects(patchwork.polygon((p,)).point_on_surface()))
    if not group:
        return None
    misfit = piece.symmetric_difference(patchwork.polygon(group))
    return group if misfit.buffer(-SLACK / patchwork.grid.cell).is_empty else None


def _pattern_on(
    old: Paving, patchwork: Patchwork, bare: set[Patch], bond: Bond | None
) -> set[Group]:
    """Return the pieces of the site's pattern that lie on `bare`, lined up with the old tiles."""
    if not bare:
        return set()
    if bond is None and old.piece is Piece.DOMINO:
        bond = closest_position(old, BASKET_WEAVE).bond
    rows, cols, _ = zip(*bare, strict=True)
    box = Box(min(rows), min(cols), max(rows) + 1 - min(rows), max(cols) + 1 - min(cols))
    places = bond.tiles_over(box) if bond else recursive_over(box, old.piece, (0, 0), None)
    return {g for place in places for g in patchwork.groups(cells_of(place)) if bare.issuperset(g)}


def _mended(
    prices: Prices,
    bare: set[Patch],
    as_before: Collection[Group],
    in_pattern: set[Group],
    bond: Bond | None,
) -> list[Group]:
    """Return groups that cover `bare`, mended from the old tiles that fit and the pattern."""

    def cost(group: Group) -> float:
        is_stray = group not in in_pattern
        if group in as_before:
            return STRAY if bond and is_stray else 0
        straying = (STRAY if bond else _STRAY_FROM_RECURSIVE) if is_stray else 0
        return prices.strict(group) - TILE + _CHANGE + straying

    left = bare.difference(*as_before)
    fitting = sorted(filter(left.issuperset, in_pattern))
    start = [*as_before, *fitting, *((patch,) for patch in sorted(left.difference(*fitting)))]
    seeds = sorted(patch for group in start if cost(group) > _CHANGE for patch in group)
    mending = Mending(prices, start, cost)
    budget = Budget(_STEPS_PER_PATCH * (10 + len(seeds)))
    for each_way, size in ((seeds, STRETCH), (seeds[::-1], STRETCH), (seeds, LONG_STRETCH)):
        mending.go_round(each_way, bare, budget, size, inland=bool(bond))
        mending.mend_flaws(bare, budget)
    # To be rid of one nib, a whole chain of pieces along the edge may have to shift.
    on_edge = bare.intersection(prices.patchwork.patches_in(grown(prices.patchwork.rim, 1)))
    mending.mend_flaws(on_edge, budget)
    mending.mend_slowly(
        lambda group: group not in as_before and prices.is_flawed(group), bare, budget
    )
    return mending.groups
