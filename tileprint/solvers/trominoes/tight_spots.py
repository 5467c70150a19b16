"""Find small sets of squares that no trominoes can cover, however the rest is laid.

Each set needs a filler of its own, so sets that share no square add up to a lower bound.
"""

from collections.abc import Iterable, Iterator

from tileprint.solvers.budget import Budget
from tileprint.solvers.ground import Ground, Spots
from tileprint.solvers.trominoes.patch import cover_patch

_WINDOWS = (12, 40, 120, 300)
_NODES_PER_SQUARE = 10
_MOST_TRIMMED = 60


def tight_spots(ground: Ground, suspects: list[int], budget: Budget) -> Iterator[Spots]:
    """Yield tight spots near `suspects` that share no square, small ones first to leave room."""
    claimed: set[int] = set()
    for size in _WINDOWS:
        for suspect in suspects:
            while budget and (
                culprits := _culprits(ground, set(ground.near(suspect, size)) - claimed, budget)
            ):
                culprits = _trimmed(ground, culprits, budget)
                claimed.update(culprits)
                yield culprits


def _culprits(ground: Ground, spots: Iterable[int], budget: Budget) -> Spots:
    needed = list(spots)
    if not needed:
        return ()
    nodes = _NODES_PER_SQUARE * len(needed)
    return cover_patch(ground.stride, needed, ground.rim(needed), budget, nodes=nodes).culprits


def _trimmed(ground: Ground, culprits: Spots, budget: Budget) -> Spots:
    """Return `culprits` without the squares that the proof does not need."""
    if len(culprits) <= _MOST_TRIMMED:
        for spot in reversed(culprits):
            if spot in culprits:
                culprits = _culprits(ground, set(culprits) - {spot}, budget) or culprits
    return culprits
