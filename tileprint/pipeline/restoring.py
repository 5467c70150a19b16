"""From a saved plan to its tiling."""

from collections.abc import Sequence
from operator import eq
from typing import cast

from tileprint.errors import InputError
from tileprint.model.tile import Tile
from tileprint.model.tiling import ListedTiling, Tiling
from tileprint.readers.plans import SavedPlan
from tileprint.solvers.recursive import RECURSIVE_ORDERS, RecursiveTiling, by_recursion


def restored(saved: SavedPlan, name: str) -> Tiling:
    """A saved plan, once it is checked: a `Paving`, for a site. `name` stands for it in messages.

    On a yard of whole squares, its claim to an order is checked too.
    """
    yard, piece, order, start = saved.yard, saved.piece, saved.order, saved.start
    recursive = None
    if saved.site is None and by_recursion(yard, piece):
        recursive = RecursiveTiling(
            yard, order if order in RECURSIVE_ORDERS else "recursive", start
        )
        if order in RECURSIVE_ORDERS and _same(saved.tiles, recursive):
            return recursive  # The solver's own tiles need no second check, and no memory.
    if problems := saved.problems():
        raise InputError(
            f"{name} is not a valid tiling. {problems[0].message} "
            "Run 'tileprint verify' on it for every fault, or make the plan again."
        )
    if saved.site:
        return saved.paving
    tiles = cast("Sequence[Tile]", saved.tiles)
    levels = recursive.levels if recursive is not None and _alike(tiles, recursive) else None
    if order == "rows":
        by_rows = ListedTiling.by_rows(yard, piece, (tile[1:] for tile in tiles), start, levels)
        if _same(tiles, by_rows):
            return by_rows
        del by_rows
    return ListedTiling(yard, piece, (tile[1:] for tile in tiles), "custom", start, levels)


def _same(tiles: Sequence[object], tiling: Tiling) -> bool:
    return len(tiles) == len(tiling) and all(map(eq, tiles, tiling))


def _alike(tiles: Sequence[Tile], tiling: Tiling) -> bool:
    """Whether the tiles lie in the same places, whatever their numbers."""
    cols = tiling.yard.cols
    shapes = {top * cols + left: shape for _, top, left, shape in tiling}
    return all(shapes.get(top * cols + left) == shape for _, top, left, shape in tiles)
