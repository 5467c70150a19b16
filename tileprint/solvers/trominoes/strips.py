"""Find exactly the fewest fillers that a narrow group needs, by dynamic programming.

The search goes line by line, and keeps the fewest fillers that reach each profile (see
`profiles.py`). These counts are stored less their minimum. Along a regular strip they soon repeat,
and from then on a line takes one look-up, however long the strip is.
"""

from itertools import pairwise
from typing import NamedTuple

from tileprint.model.tile import Piece
from tileprint.model.yard import Box
from tileprint.solvers.budget import Budget
from tileprint.solvers.ground import Ground, Spots
from tileprint.solvers.profiles import choices, lines_of, runs_down

MAX_WIDTH = 6

_STEPS_PER_PROFILE = 1.5

_Costs = tuple[tuple[int, int], ...]
"""Each profile that can be reached, with the fillers that it takes."""


class _Way(NamedTuple):
    """The cheapest way across a line: the fillers so far, the profile before it, and its tiles."""

    fillers: int
    start: int
    tiles: tuple[int, ...]


def cover_strip(ground: Ground, spots: list[int], box: Box, budget: Budget) -> list[Spots] | None:
    """Return the best cover of the `spots` in `box`, or None if the budget does not last."""
    width, origin = min(box.rows, box.cols), (box.top + 1) * ground.stride + box.left + 1
    mask = bytearray(box.area)
    for spot in spots:
        row, col = divmod(spot - origin, ground.stride)
        mask[row * box.cols + col] = 1
    crossings = _walk(lines_of(mask, box.cols), width, budget)
    if crossings is None:
        return None
    along, across = (ground.stride, 1) if runs_down(box.rows, box.cols) else (1, ground.stride)
    steps = [line * along + bit * across for line in (0, 1) for bit in range(width)]
    tiles, profile = [], 0
    for line in reversed(range(len(crossings))):
        _, profile, laid = crossings[line][profile]
        start = origin + line * along
        for tile in laid:
            covered = [start + step for bit, step in enumerate(steps) if tile >> bit & 1]
            tiles.append(tuple(sorted(covered)))
    return tiles


def _walk(lines: list[int], width: int, budget: Budget) -> list[dict[int, _Way]] | None:
    """Return, for each line, the cheapest way to each profile after it, or None if over budget."""
    known: dict[tuple[_Costs, int, int], tuple[_Costs, dict[int, _Way]]] = {}
    costs: _Costs = ((0, 0),)
    crossings = []
    for line, ahead in pairwise(lines):
        if (crossing := known.get((costs, line, ahead))) is None:
            if not budget:
                return None
            ways = _cross(costs, line, ahead, width)
            budget.spend(_STEPS_PER_PROFILE * width * (len(costs) + len(ways)))
            least = min(ways.values()).fillers
            after = tuple(sorted((profile, way.fillers - least) for profile, way in ways.items()))
            crossing = known[costs, line, ahead] = after, ways
        costs, ways = crossing
        crossings.append(ways)
    return crossings


def _cross(costs: _Costs, line: int, ahead: int, width: int) -> dict[int, _Way]:
    ways = {profile: _Way(fillers, profile, ()) for profile, fillers in costs}
    for square, tiles in choices(Piece.TROMINO, width, line, ahead):
        after = {profile ^ square: way for profile, way in ways.items() if profile & square}
        for profile, (fillers, start, laid) in ways.items():
            for tile in (*tiles, square):
                if not profile & tile:
                    reached, cost = (profile | tile) ^ square, fillers + (tile == square)
                    if reached not in after or cost < after[reached].fillers:
                        after[reached] = _Way(cost, start, (*laid, tile))
        ways = after
    return {profile >> width: way for profile, way in ways.items()}
