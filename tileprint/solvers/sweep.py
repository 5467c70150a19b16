"""Lay trominoes from the far end of a group toward its root, and repair where that gets stuck.

What the area leaves over drifts to the root by itself, so no step needs to count. The sweep
proves nothing, but it takes linear time and seldom lays a filler that was not needed.
"""

from tileprint.progress import report
from tileprint.solvers.budget import Budget
from tileprint.solvers.ground import Ground, Spots
from tileprint.solvers.patch import cover_patch

_WINDOWS = (12, 30, 70, 150, 300, 600)
"""The squares lifted by each attempt at a repair."""
_NODES_PER_SQUARE = 6
_LAST_SQUARES = 12
"""This near the root, a repair covers all that is left, with the fillers that its area forces."""
_STEPS_EARNED_PER_SQUARE = 8
"""Repairs are paid for as the sweep goes, so a hard start does not starve the rest."""
_STRETCH = 4096
"""Squares swept between two reports."""


class Sweep:
    """Sweeps the groups of one yard, in arrays that they share."""

    def __init__(self, ground: Ground, budget: Budget):
        self._ground = ground
        self._budget = budget
        size = len(ground.is_open)
        self._free = bytearray(size)
        self._rank = [0] * size
        self._tile_on: list[Spots] = [()] * size
        self._moves = _moves(ground.stride)
        self._area = ground.is_open.count(1)
        self._swept = 0

    def cover(self, flood: list[int]) -> list[Spots]:
        """Tiles and fillers for the spots of `flood`, whose first is the root."""
        free, rank, tile_on = self._free, self._rank, self._tile_on
        for index, spot in enumerate(flood):
            free[spot], rank[spot] = 1, index
        for end in range(len(flood), 0, -_STRETCH):
            stretch = flood[max(0, end - _STRETCH) : end]
            self._budget.earn(_STEPS_EARNED_PER_SQUARE * len(stretch))
            for spot in reversed(stretch):
                if free[spot] and not self._lay_safely(spot):
                    self._repair(spot, flood)
            self._count(len(stretch))
        tiles = [tile for spot in flood if (tile := tile_on[spot])[0] == spot]
        for spot in flood:
            tile_on[spot] = ()
        return tiles

    def _count(self, squares: int) -> None:
        before, self._swept = self._swept, self._swept + squares
        if before // _STRETCH != self._swept // _STRETCH and self._swept <= self._area:
            report("Laying tiles", self._swept, self._area)

    def _lay_safely(self, spot: int) -> bool:
        """Cover `spot` with the tile farthest from the root that strands no neighbor."""
        free, rank, down = self._free, self._rank, self._ground.stride
        fitting = [
            (rank[spot + one] + rank[spot + other], one, other, beside)
            for one, other, beside in self._moves
            if free[spot + one] and free[spot + other]
        ]
        fitting.sort(reverse=True)
        for _, one, other, beside in fitting:
            one, other = spot + one, spot + other
            free[spot] = free[one] = free[other] = 0
            for step in beside:
                if free[spot + step] and not _has_room(free, spot + step, down):
                    break
            else:
                tile_on = self._tile_on
                tile_on[spot] = tile_on[one] = tile_on[other] = tuple(sorted((spot, one, other)))
                return True
            free[spot] = free[one] = free[other] = 1
        return False

    def _repair(self, spot: int, flood: list[int]) -> None:
        """Cover `spot` by laying ever larger windows anew, or at last with a filler."""
        stuck, remainder = [spot], 0
        if self._rank[spot] < _LAST_SQUARES:
            stuck = [last for last in flood[self._rank[spot] :: -1] if self._free[last]]
            remainder = len(stuck) % 3
        for size in _WINDOWS:
            if size >= 4 * len(flood) or self._budget.steps < size * size:
                break
            if self._relay(stuck, size, remainder):
                return
        if not (self._budget and self._relay([spot], _WINDOWS[1], fillers=1)):
            self._lay(self._any_tile(spot))

    def _relay(self, stuck: list[int], size: int, fillers: int) -> bool:
        """Lift the tiles near `stuck` and cover the gap. Squares yet to sweep may stay bare."""
        free, tile_on = self._free, self._tile_on
        window = self._ground.near(stuck[0], size)
        lifted = {spot for near in window for spot in tile_on[near] if len(tile_on[near]) > 1}
        old_fillers = [spot for spot in window if len(tile_on[spot]) == 1]
        needed = lifted.union(stuck, [spot for spot in window[: size // 2] if free[spot]])
        ahead = [spot for spot in self._ground.rim(needed) if free[spot]]
        tiles = cover_patch(
            self._ground.stride,
            needed,
            ahead + old_fillers,
            self._budget,
            nodes=_NODES_PER_SQUARE * size,
            fillers=fillers,
        ).tiles
        for tile in tiles or ():
            self._lay(tile)
        return tiles is not None

    def _any_tile(self, spot: int) -> Spots:
        for one, other, _ in self._moves:
            if self._free[spot + one] and self._free[spot + other]:
                return tuple(sorted((spot, spot + one, spot + other)))
        return (spot,)

    def _lay(self, tile: Spots) -> None:
        for spot in tile:
            self._free[spot], self._tile_on[spot] = 0, tile


def _has_room(free: bytearray, spot: int, down: int) -> int:
    """Whether some tromino still fits on `spot`."""
    above, below = spot - down, spot + down
    if free[spot - 1] and (free[above] or free[below] or free[above - 1] or free[below - 1]):
        return True
    if free[spot + 1] and (free[above] or free[below] or free[above + 1] or free[below + 1]):
        return True
    return (free[above] and (free[above - 1] or free[above + 1])) or (
        free[below] and (free[below - 1] or free[below + 1])
    )


def _moves(stride: int) -> list[tuple[int, int, Spots]]:
    """The twelve trominoes on a spot: steps to the other two spots, and to the tile's neighbors."""
    moves = []
    for across in (-1, 1):
        for down in (-stride, stride):
            for one, other in ((across, down), (across, across + down), (down, across + down)):
                tile = {0, one, other}
                beside = {spot + step for spot in tile for step in (-stride, -1, 1, stride)}
                moves.append((one, other, tuple(sorted(beside - tile))))
    return moves
