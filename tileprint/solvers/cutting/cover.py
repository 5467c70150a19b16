"""Find the cheapest cover of a few dozen patches, by a sweep through them in order.

All that the sweep keeps of a partial cover is its front: which patches ahead are covered already.
"""

from collections.abc import Mapping, Sequence

from tileprint.solvers.budget import Budget
from tileprint.solvers.cutting.patchwork import Group, Patch

_Trail = tuple[Group, "_Trail"] | None
_Fronts = dict[int, tuple[float, _Trail]]
"""The least cost so far and the groups laid, for each front: the covered patches ahead, as bits."""
_Move = tuple[int, float, Group]
"""A group to lay: its patches as bits, counted from its first patch, its cost, and the group."""

_STEPS_PER_FRONT = 0.6


def cheaper_cover(
    patches: Sequence[Patch],
    costs: Mapping[Group, float],
    lifted: Sequence[Group],
    budget: Budget,
    most_fronts: int,
) -> list[Group]:
    """Return the cheapest cover found among the groups in `costs`, or `lifted` if none beats it.

    Neighbors should be close in `patches`, so that the front is short.
    """
    index = {patch: place for place, patch in enumerate(patches)}
    extras = _extras(patches, costs)
    limit = sum(extras[group] for group in lifted) - 1e-6
    moves: list[list[_Move]] = [[] for _ in patches]
    known = [0] * len(patches)
    was_laid = set(lifted)
    for group, extra in extras.items():
        bits = sum([1 << index[patch] for patch in group])
        first = (bits & -bits).bit_length() - 1
        if extra < limit:
            moves[first].append((bits >> first, extra, group))
        if group in was_laid:
            known[first] = bits >> first
    fronts: _Fronts = {0: (0, None)}
    known_front = 0
    for here, bits in zip(moves, known, strict=True):
        budget.spend(_STEPS_PER_FRONT * len(fronts))
        known_front = (known_front | bits) >> 1
        fronts = _thinned(_advanced(fronts, here, limit), known_front, most_fronts)
    if not fronts:
        return list(lifted)
    groups, trail = [], fronts[0][1]
    while trail:
        group, trail = trail
        groups.append(group)
    return groups


def _extras(patches: Sequence[Patch], costs: Mapping[Group, float]) -> dict[Group, float]:
    """Return each group's cost, less a toll for each of its patches that every cover must pay.

    Tolls change no cover's rank. They keep a front from looking cheap only because it has put
    off an awkward patch.
    """
    groups, extras = list(costs), list(costs.values())
    places: dict[Patch, list[int]] = {patch: [] for patch in patches}
    for place, group in enumerate(groups):
        for patch in group:
            places[patch].append(place)
    shares = [cost / len(group) for group, cost in costs.items()]
    # Each patch pays two tolls: first its even share of its cheapest group, and then as much as all
    # of its groups still have left.
    for bearable in (shares, extras):
        for on_patch in places.values():
            toll = min([bearable[place] for place in on_patch])
            for place in on_patch if toll > 1e-9 else ():
                extras[place] -= toll
    return dict(zip(groups, extras, strict=True))


def _advanced(fronts: _Fronts, moves: list[_Move], limit: float) -> _Fronts:
    """Return the fronts that remain after the next patch is covered, each at its least cost."""
    after = {front >> 1: best for front, best in fronts.items() if front & 1}
    for front, (spent, trail) in fronts.items():
        if front & 1:
            continue
        for bits, cost, group in moves:
            if not front & bits and (total := spent + cost) < limit:
                ahead = (front | bits) >> 1
                if ahead not in after or total < after[ahead][0]:
                    after[ahead] = total, (group, trail)
    return after


def _thinned(fronts: _Fronts, known: int, most: int) -> _Fronts:
    """Keep the `most` cheapest fronts, and the `known` one, from which the old cover can finish."""
    if len(fronts) <= most:
        return fronts
    kept = dict(sorted(fronts.items(), key=lambda item: item[1][0])[:most])
    if known in fronts:
        kept[known] = fronts[known]
    return kept
