"""Cover a yard round the tiles that are kept, with as many of the others as can stay."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from tileprint.model.tile import Piece, Placement, TileShape, cells_of
from tileprint.model.yard import Square, Yard
from tileprint.solvers.budget import Budget
from tileprint.solvers.choose import solve
from tileprint.solvers.ground import Ground
from tileprint.solvers.revising.chains import ChainSearch
from tileprint.solvers.revising.floor import Floor
from tileprint.solvers.solution import Solution

_FEW_BARE = 30
"""More bare squares than this are first covered as a yard of their own."""
_QUICK = 0.05
"""The share of the effort for covering only the bare squares, which may well be impossible."""
_FIRST_WIDTH = 12
_FIRST_STEPS = 8_000_000
_WIDER = (40, 40, 150, 150, 600, 600)
_WIDER_STEPS = 1_500_000


def relay(
    yard: Yard,
    piece: Piece,
    kept: Sequence[Placement],
    loose: Sequence[Placement],
    *,
    fillers: int,
    effort: float = 1.0,
) -> list[Placement] | Solution:
    """Return the tiles to go with `kept`, or the solvers' verdict if the rest has no tiling.

    All the tiles given must fit the yard. The answer has as few fillers as were found, and no more
    than `fillers`.
    """
    rest = replace(yard, blocked=yard.blocked.union(squares_under(kept)))
    old = Floor.of(Ground.of(rest, piece), piece, loose)
    filled = {old.ground.spot(tile[:2]) for tile in loose if tile[2] is TileShape.FILLER}
    if rest.area % piece.size > fillers:
        return solve(rest, piece, fillers=False)
    floor = _chained(old, rest, filled, effort)
    if len(floor.bare) > max(min(len(filled), fillers), rest.area % piece.size):
        best = solve(rest, piece, fillers=bool(fillers), effort=effort)
        if best.tiling is None or (best.fillers or 0) > fillers:
            return best
        if (best.fillers or 0) < len(floor.bare):
            floor = _without_needless_changes(_widened(floor, rest, best, effort), old)
    return list(floor.placements())


def squares_under(tiles: Iterable[Placement]) -> list[Square]:
    return [square for tile in tiles for square in cells_of(tile)]


def _chained(old: Floor, rest: Yard, filled: set[int], effort: float) -> Floor:
    """Cover the bare spots by chains, and return the best floor of several ever wider searches."""
    start = old.copy()
    if len(old.bare) - len(filled) > _FEW_BARE or not old.tile_on:
        _cover_bare(start, rest, effort)
    seeds = sorted(start.bare.difference(filled))

    def tried(width: int, budget: Budget) -> Floor:
        floor = start.copy()
        for seed in seeds:
            if seed in floor.bare and budget:
                floor.lay(ChainSearch(floor, seed, budget).shortest(width))
        return floor

    def cost(floor: Floor) -> tuple[int, int]:
        lifted = len(old.tile_on.items() - floor.tile_on.items()) // old.piece.size
        return len(floor.bare), lifted + len(filled - floor.bare)

    if not (seeds and old.tile_on):
        return start
    best, budget = tried(_FIRST_WIDTH, Budget(_FIRST_STEPS * effort)), Budget(_WIDER_STEPS * effort)
    for width in _WIDER:
        seeds.reverse()
        budget.spend(rest.area)
        if budget:
            best = min(best, tried(width, budget), key=cost)
    return best


def _cover_bare(floor: Floor, rest: Yard, effort: float) -> None:
    tiled = map(floor.ground.square, floor.tile_on)
    bare = replace(rest, blocked=rest.blocked.union(tiled))
    solution = solve(bare, floor.piece, fillers=True, effort=effort * _QUICK)
    floor.lay(floor.spots(tile[1:]) for tile in solution.tiling or ())


def _widened(floor: Floor, rest: Yard, best: Solution, effort: float) -> Floor:
    """Return a floor with no more fillers than `best`, changed only near its bare spots.

    The tiles within some distance of the bare spots are lifted and laid anew, and that distance
    doubles on each try. If no try leaves few enough fillers, the tiling of `best` is returned.
    """
    reach = 2
    while len(near := _near(floor, reach)) < rest.area and near != _near(floor, reach - 1):
        trial = floor.copy()
        trial.lift(near)
        _cover_bare(trial, rest, effort)
        if len(trial.bare) <= (best.fillers or 0):
            return trial
        reach *= 2
    return Floor.of(floor.ground, floor.piece, (tile[1:] for tile in best.tiling or ()))


def _near(floor: Floor, reach: int) -> list[int]:
    return [spot for ring in islice(floor.rings(floor.bare), reach + 1) for spot in ring]


def _without_needless_changes(new: Floor, old: Floor) -> Floor:
    """Return `new`, with old tiles put back wherever they cover the same spots as new ones."""
    unseen = {spot for spot, tile in old.tile_on.items() if new.tile_on.get(spot) != tile}
    for root in sorted(unseen):
        patch = [root] if root in unseen else []
        unseen.discard(root)
        inside = set(patch)
        for spot in patch:  # The patch grows until no tile of either floor crosses its edge.
            joined = {*old.tile_on.get(spot, ()), *new.tile_on.get(spot, ())} - inside
            patch += joined
            inside |= joined
        unseen -= inside
        if inside.isdisjoint(old.bare):
            new.lay({old.tile_on[spot] for spot in patch})
    return new
