"""A maximum matching between the two colors of a chessboard with holes, by push and relabel.

A bare dark square takes as its mate the light neighbor that is nearest to a bare light square. That
neighbor's former mate then looks for a new one. Distances are only estimates, measured afresh now
and then. On a large grid this is far quicker than searching for one augmenting path after another.
"""

from collections import deque

from tileprint.progress import report
from tileprint.solvers.budget import Budget
from tileprint.solvers.ground import Ground

BARE = 0
"""The mate of a square that has none. Spot 0 is in the border, so it is never a real mate."""

_FAR = 1 << 29
_SQUARES_PER_PUSH = 2
"""Distances are measured again after one push for this many light squares."""


def match(
    ground: Ground, dark: list[int], light: list[int], budget: Budget
) -> tuple[list[int], bool]:
    """Return each spot's mate, and whether the matching is known to be a largest one."""
    mates = _pair_in_columns(ground, dark)
    waiting = deque(spot for spot in dark if mates[spot] == BARE)
    total = len(waiting)
    distances = [0] * len(mates)
    while waiting and budget:
        pushes = _push(ground, waiting, mates, distances, 1 + len(light) // _SQUARES_PER_PUSH)
        budget.spend(pushes)
        if waiting:
            distances = _measure(
                ground, [spot for spot in light if mates[spot] == BARE], mates, budget
            )
        report("Laying tiles", total - len(waiting), total)
    return mates, not waiting


def _pair_in_columns(ground: Ground, dark: list[int]) -> list[int]:
    """Return each spot's mate in a first matching, which stacks dominoes in straight columns.

    Unlike a brick bond, such stacks let a gap move in any direction.
    """
    mates, is_open, stride = [BARE] * len(ground.is_open), ground.is_open, ground.stride
    for spot in dark:
        beside = spot + 1 if spot % stride & 1 else spot - 1
        if is_open[beside]:
            mates[spot], mates[beside] = beside, spot
    return mates


def _push(
    ground: Ground, waiting: deque[int], mates: list[int], distances: list[int], most: int
) -> int:
    """Find mates for up to `most` waiting squares, and return how many were tried.

    A square that can reach no bare square stays bare.
    """
    links, steps = ground.links, ground.steps
    for pushes in range(most):
        if not waiting:
            return pushes
        spot = waiting.popleft()
        nearest, least, second = BARE, _FAR, _FAR
        for step in steps[links[spot]]:
            distance = distances[spot + step]
            if distance < least:
                nearest, least, second = spot + step, distance, least
            elif distance < second:
                second = distance
        if nearest != BARE:
            if (former := mates[nearest]) != BARE:
                mates[former] = BARE
                waiting.append(former)
            mates[spot], mates[nearest], distances[nearest] = nearest, spot, second + 1
    return most


def _measure(ground: Ground, bare: list[int], mates: list[int], budget: Budget) -> list[int]:
    """Return, for each light square, how many dominoes must shift to leave that square bare."""
    links, steps = ground.links, ground.steps
    distances = [_FAR] * len(mates)
    for spot in (BARE, *bare):
        distances[spot] = 0
    for spot in bare:  # The list grows as the flood spreads.
        further = distances[spot] + 1
        for step in steps[links[spot]]:
            if distances[mate := mates[spot + step]] == _FAR:
                distances[mate] = further
                bare.append(mate)
    budget.spend(len(bare))
    return distances
