"""Cover a bare spot by a chain of tiles that leads to other bare spots.

A tile on the spot lifts the tiles in its way, and the spots that they leave bare are covered in
turn. So the gap travels, until it meets enough bare spots to fill whole tiles. It is a beam search:
of all the chains of one length, only the most promising grow.
"""

from collections.abc import Iterator
from heapq import nsmallest
from typing import NamedTuple

from tileprint.model.tile import OFFSETS, Piece
from tileprint.solvers.budget import Budget
from tileprint.solvers.ground import Spots
from tileprint.solvers.revising.floor import Floor

_STEPS_PER_CHAIN = 70
_DETOUR = 8
"""Distances to a goal are measured this many squares beyond the spot where a chain began."""
_PATIENCE = 14
"""A search ends when its chains have grown by this many tiles and come no nearer."""
_GAP_WEIGHT = 0.8
_SPREAD_WEIGHT = 0.5
"""A chain is ranked by the distance left to go, plus its gap's size and extent by these weights."""
_RECALLED = 150
"""A chain remembers this many of the latest spots that it covered, and never lifts their tiles."""


class _TileChain(NamedTuple):
    gap: frozenset[int]
    """The spots that the chain has yet to cover."""
    covered: Spots
    found: frozenset[int]
    """The covered spots that were bare to begin with."""
    tile: Spots = ()
    before: "_TileChain | None" = None

    def tiles(self) -> list[Spots]:
        chain, tiles = self, []
        while chain.before:
            tiles.append(chain.tile)
            chain = chain.before
        return tiles[::-1]


class ChainSearch:
    """A search for a chain of tiles that covers one bare spot, the seed."""

    def __init__(self, floor: Floor, seed: int, budget: Budget):
        self._floor, self._seed, self._budget = floor, seed, budget
        self._turns = _turns(floor.piece, floor.ground.stride)
        self._goals = self._nearest_bare()
        self._ways = {goal: self._way_to(goal) for goal in self._goals}
        budget.spend(sum(map(len, self._ways.values())))

    def shortest(self, width: int) -> list[Spots]:
        """Return the tiles of the first chain that leaves no gap, or none if the search fails.

        Only the `width` most promising chains grow at each step.
        """
        beam = [_TileChain(frozenset([self._seed]), (), frozenset())] if self._goals else []
        seen, nearest, stalled = set(), float("inf"), 0
        while beam and self._budget and stalled < _PATIENCE:
            self._budget.spend(_STEPS_PER_CHAIN * len(beam))
            grown = []
            for chain in (longer for each in beam for longer in self._grown(each)):
                if (chain.gap, chain.found) not in seen:
                    seen.add((chain.gap, chain.found))
                    grown.append(chain)
            if closed := [chain for chain in grown if not chain.gap]:
                return max(closed, key=lambda chain: len(chain.found)).tiles()
            beam = nsmallest(width, grown, key=self._remaining)
            remaining = self._remaining(beam[0]) if beam else nearest
            nearest, stalled = (remaining, 0) if remaining < nearest else (nearest, stalled + 1)
        return []

    def _grown(self, chain: _TileChain) -> Iterator[_TileChain]:
        """Yield the chain grown by each tile that fits on its gap's spot farthest from the goal."""
        floor, way = self._floor, self._ways[self._goals[-1]]
        is_open, tile_on = floor.ground.is_open, floor.tile_on
        spot = max(chain.gap, key=lambda spot: (way.get(spot, len(way)), spot))
        covered = set(chain.covered)
        for turn in self._turns:
            tile = tuple([spot + step for step in turn])
            if covered.isdisjoint(tile) and all(map(is_open.__getitem__, tile)):
                lifted = [tile_on.get(each, ()) for each in tile if each not in chain.gap]
                yield _TileChain(
                    chain.gap.union(*lifted).difference(tile),
                    chain.covered[-_RECALLED:] + tile,
                    chain.found.union(floor.bare.intersection(tile)),
                    tile,
                    chain,
                )

    def _remaining(self, chain: _TileChain) -> float:
        """Return an estimate of how far the chain is from leaving no gap. Lower is better."""
        gap, stride = chain.gap, self._floor.ground.stride
        cols = [spot % stride for spot in gap]
        spread = max(cols) - min(cols) + max(gap) // stride - min(gap) // stride
        remaining = _GAP_WEIGHT * len(gap) + _SPREAD_WEIGHT * spread
        goals = [goal for goal in self._goals if goal not in chain.found]
        spots = gap
        for goal in goals[: -len(gap) % self._floor.piece.size]:
            way = self._ways[goal]
            remaining += min([way.get(spot, len(way)) for spot in spots])
            spots = frozenset([goal])
        return remaining

    def _nearest_bare(self) -> list[int]:
        """Return the bare spots nearest to the seed: two for a tromino, and one for a domino.

        With the seed, they have the area of one tile. If there are too few, the list is empty.
        """
        floor, goals = self._floor, []
        for distance, ring in enumerate(floor.rings([self._seed])):
            # A domino's other half is on the other color of a chessboard.
            if distance % 2 if floor.piece is Piece.DOMINO else distance:
                goals += [spot for spot in ring if spot in floor.bare]
            if len(goals) >= floor.piece.size - 1:
                return goals[: floor.piece.size - 1]
        return []

    def _way_to(self, goal: int) -> dict[int, int]:
        """Return each spot's distance from `goal`, as far as a chain might need it."""
        way: dict[int, int] = {}
        ends = [self._seed, *self._goals]
        for distance, ring in enumerate(self._floor.rings([goal])):
            way.update(dict.fromkeys(ring, distance))
            if all(way.get(end, distance) + _DETOUR < distance for end in ends):
                break
        return way


def _turns(piece: Piece, stride: int) -> list[Spots]:
    """Return every tile that covers a spot, as the steps from that spot to the tile's spots."""
    tiles = [[down * stride + right for down, right in OFFSETS[shape]] for shape in piece.shapes]
    return [tuple(spot - origin for spot in tile) for tile in tiles for origin in tile]
