"""The cheapest way to cover a few dozen patches, by a sweep that remembers only its front."""

from collections.abc import Mapping, Sequence
from math import inf

from tileprint.solvers.budget import Budget
from tileprint.solvers.cutting.ground import Group, Patch

_Trail = tuple[Group, "_Trail"] | None
_Fronts = dict[int, tuple[float, _Trail]]
"""By the patches ahead that are covered, as bits: the least cost so far, and the groups laid."""

_MOST_FRONTS = 200
"""A band along an edge seldom has more, so there the answer is the best of all."""
_STEPS_PER_FRONT = 0.6


def cheaper_cover(
    patches: Sequence[Patch], costs: Mapping[Group, float], limit: float, budget: Budget
) -> list[Group] | None:
    """Groups that cover each patch once for less than `limit`, or None if none were found.

    Neighbors should be close in `patches`, and each patch must be in a group.
    """
    index = {patch: place for place, patch in enumerate(patches)}
    # Every cover pays each patch's least share. Without it, fronts can be compared fairly.
    least = dict.fromkeys(patches, inf)
    for group, cost in costs.items():
        share = cost / len(group)
        for patch in group:
            if share < least[patch]:
                least[patch] = share
    limit -= sum(least.values()) + 1e-6
    moves: list[list[tuple[int, float, Group]]] = [[] for _ in patches]
    for group, cost in costs.items():
        bits = 0
        for patch in group:
            bits |= 1 << index[patch]
            cost -= least[patch]
        first = (bits & -bits).bit_length() - 1
        moves[first].append((bits >> first, cost, group))
    fronts: _Fronts = {0: (0, None)}
    for here in moves:
        budget.spend(_STEPS_PER_FRONT * len(fronts))
        fronts = _advanced(fronts, here, limit)
    if not fronts:
        return None
    groups, trail = [], fronts[0][1]
    while trail:
        group, trail = trail
        groups.append(group)
    return groups


def _advanced(fronts: _Fronts, moves: list[tuple[int, float, Group]], limit: float) -> _Fronts:
    """The fronts once the next patch is covered."""
    after = {front >> 1: best for front, best in fronts.items() if front & 1}
    for front, (spent, trail) in fronts.items():
        if front & 1:
            continue
        for bits, cost, group in moves:
            if not front & bits and (total := spent + cost) < limit:
                ahead = (front | bits) >> 1
                if ahead not in after or total < after[ahead][0]:
                    after[ahead] = total, (group, trail)
    if len(after) > _MOST_FRONTS:
        return dict(sorted(after.items(), key=lambda item: item[1][0])[:_MOST_FRONTS])
    return after
