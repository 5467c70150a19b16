"""Revise a paving for a changed site, on the same grid, changing as few tiles as can be found."""

from collections.abc import Collection

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.errors import InputError, NoTilingError, listed, quoted
from tileprint.model.sites.paving import Laid, Paving
from tileprint.model.sites.site import SLACK, Site
from tileprint.model.sites.site_grid import Mask, SiteGrid, squares_of
from tileprint.model.tile import Tile
from tileprint.solvers.budget import Budget
from tileprint.solvers.cutting.ground import Ground, Group, Patch
from tileprint.solvers.cutting.laying import in_order, tile_for
from tileprint.solvers.cutting.mending import Mending, grown
from tileprint.solvers.cutting.pave import checked, refuse_unless_pavable
from tileprint.solvers.cutting.prices import TILE, Prices

_REACH = 6
"""Tiles are lifted up to this many squares from what has changed."""
_CHANGE = 3
"""The cost of laying a whole tile anew. A few more of them are better than a cut in the field."""
_STEPS_PER_PATCH = 50_000
_TILES_NAMED = 8


def repave(old: Paving, site: Site, keep: Collection[int] = ()) -> list[Laid]:
    """The tiles of `site` on the grid of `old`, in laying order, with those numbered in `keep`.

    A tile that stays is equal to its entry in `old.laid`.
    """
    refuse_unless_pavable(site)
    grid = _same_grid(old, site)
    changed = _changed(old.site, grid)
    near = set(squares_of(grown(changed, _REACH)))
    nearby = [tile for tile in old if not near.isdisjoint(old.squares(tile.number))]
    keep = set(keep)
    _refuse_in_the_way(old, site, [tile for tile in nearby if tile.number in keep])
    loose = [tile for tile in nearby if tile.number not in keep]
    staying = {tile.number for tile in old}.difference(tile.number for tile in loose)
    ground, bare = _lifted(old, grid, staying, changed)
    prices = Prices(ground, old.piece, {})
    as_before = {group: tile.number for tile in loose if (group := _group_of(old, tile, prices))}
    placed = []
    for group in _mended(prices, bare, as_before):
        if group in as_before:
            staying.add(as_before[group])
        else:
            placed.append(tile_for(group, prices, None))
    for (number, *_), laid in zip(old, old.laid, strict=True):
        if number in staying:
            placed.append(((*old.squares(number)[-1], 0), laid))
    return checked(Paving(site, old.origin, grid.yard(), old.piece, in_order(placed))).laid


def _same_grid(old: Paving, site: Site) -> SiteGrid:
    corner = old.point((old.yard.rows, old.yard.cols))
    if site.cell.mm != old.site.cell.mm or not shapely.box(*old.origin, *corner).covers(site.core):
        raise InputError(
            "A revision keeps the plan's grid, so the cell must be the same and the outline no "
            "larger. Make a new plan instead."
        )
    return SiteGrid(site, old.origin, old.yard.rows, old.yard.cols)


def _changed(before: Site, grid: SiteGrid) -> Mask:
    """The squares where paving has come or gone, and a few beside them."""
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
    names = [quoted(each.name) if each.name else f"the {each.kind}" for each in close]
    shown = listed(numbers, "and", most=_TILES_NAMED)
    raise NoTilingError(
        f"Tile {numbers[0]} is to be kept, but is in the way of {[*names, 'the outline'][0]}. "
        f"Leave {shown} out of the tiles to keep."
    )


def _lifted(
    old: Paving, grid: SiteGrid, fixed: set[int], changed: Mask
) -> tuple[Ground, set[Patch]]:
    """The ground, and its patches that are bare once only the `fixed` tiles are left."""
    squares = set(squares_of(changed))
    squares.update(*(old.squares(tile.number) for tile in old if tile.number not in fixed))
    squares.difference_update(*(old.squares(number) for number in fixed.difference(old.cuts)))
    # A cut piece may leave a part of its square to be paved, so it is taken out of the ground.
    beside = [n for n in old.cuts if n in fixed and not squares.isdisjoint(old.squares(n))]
    pieces = [old.polygon(number).buffer(SLACK / 3, join_style="mitre") for number in beside]
    ground = Ground(grid, grid.site.region.difference(shapely.union_all(pieces)))
    return ground, {patch for square in squares for patch in ground.patches(*square)}


def _group_of(old: Paving, tile: Tile, prices: Prices) -> Group | None:
    """The patches that a tile covers, if it fits them just as it is."""
    ground = prices.ground
    group = tuple(patch for square in old.squares(tile.number) for patch in ground.patches(*square))
    if tile.number not in old.cuts:
        return group if prices.whole(group) else None
    piece = ground.grid.in_squares(old.polygon(tile.number))
    group = tuple(p for p in group if piece.intersects(ground.polygon((p,)).point_on_surface()))
    misfit = piece.symmetric_difference(ground.polygon(group))
    return group if misfit.buffer(-SLACK / ground.grid.cell).is_empty else None


def _mended(prices: Prices, bare: set[Patch], as_before: Collection[Group]) -> list[Group]:
    """Cover `bare`, from the old tiles that fit and a piece for each patch that they leave."""
    left = sorted(bare.difference(*as_before))
    mending = Mending(
        prices,
        [*as_before, *((patch,) for patch in left)],
        lambda group: 0 if group in as_before else prices.of(group) - TILE + _CHANGE,
    )
    budget = Budget(_STEPS_PER_PATCH * (10 + len(left)))
    for seeds in (left, left[::-1]):
        mending.go_round(seeds, bare, budget)
        mending.mend_flaws(bare, budget)
    return mending.groups
