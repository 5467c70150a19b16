"""From a saved plan to its tiling."""

from collections.abc import Sequence
from operator import eq
from typing import cast

from tileprint.errors import InputError
from tileprint.model.tile import Tile
from tileprint.model.tiling import ListedTiling, Tiling, UnfinishedTiling, in_laying_order
from tileprint.model.yard import Box, Yard
from tileprint.readers.plans import SavedPlan
from tileprint.solvers.recursive import RECURSIVE_ORDERS, RecursiveTiling, by_recursion


def restored(saved: SavedPlan, name: str) -> Tiling:
    """A saved plan, once it is checked: a `Paving`, for a site. `name` stands for it in messages.

    On a yard of whole squares, its claim to an order is checked too.
    """
    yard, piece, order, start = saved.yard, saved.piece, saved.order, saved.start
    tiles, recursive = cast("Sequence[Tile]", saved.tiles), None  # Others are refused below.
    if not saved.is_finished:
        return _listed(UnfinishedTiling, saved, None)
    if saved.site is None and by_recursion(yard, piece):
        recursive = RecursiveTiling(
            yard, order if order in RECURSIVE_ORDERS else "recursive", start
        )
        if order in RECURSIVE_ORDERS and _same(tiles, recursive):
            return _AsSolved(yard, order, start, tiles)
    if problems := saved.problems():
        raise InputError(
            f"{name} is not a valid tiling. {problems[0].message} "
            "Run 'tileprint verify' on it for every fault, or make the plan again."
        )
    if saved.site:
        return saved.paving
    levels = recursive.levels if recursive is not None and _alike(tiles, recursive) else None
    return _listed(ListedTiling, saved, levels)


def _listed(kind: type[ListedTiling], saved: SavedPlan, levels: int | None) -> Tiling:
    yard, tiles = saved.yard, cast("Sequence[Tile]", saved.tiles)
    places = [tile[1:] for tile in tiles]
    by_rows = saved.order == "rows" and places == in_laying_order(places, yard)
    numbers = [tile.number for tile in tiles]
    return kind(yard, saved.piece, places, "rows" if by_rows else "custom", 1, levels, numbers)


class _AsSolved(RecursiveTiling):
    """The very tiles that the recursion gives. They need no second check, or second solving."""

    def __init__(self, yard: Yard, order: str, start: int, tiles: Sequence[Tile]):
        super().__init__(yard, order, start)
        self._tiles = tuple(tiles)

    def tiles_in(self, box: Box) -> Sequence[Tile]:
        return self._tiles if box == self.yard.box else super().tiles_in(box)


def _same(tiles: Sequence[Tile], tiling: Tiling) -> bool:
    return len(tiles) == len(tiling) and all(map(eq, tiles, tiling))


def _alike(tiles: Sequence[Tile], tiling: Tiling) -> bool:
    """Whether the tiles lie in the same places, whatever their numbers."""
    cols = tiling.yard.cols
    shapes = {top * cols + left: shape for _, top, left, shape in tiling}
    return all(shapes.get(top * cols + left) == shape for _, top, left, shape in tiles)
