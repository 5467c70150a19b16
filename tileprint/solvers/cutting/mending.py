"""Mend an edge: lift a stretch of tiles, and cover it again at less cost."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from tileprint.model.site_grid import Mask
from tileprint.progress import track
from tileprint.solvers.budget import Budget
from tileprint.solvers.cutting.cover import cheaper_cover
from tileprint.solvers.cutting.ground import Group, Patch
from tileprint.solvers.cutting.prices import Prices

REACH = 2
"""Tiles are lifted up to this many squares in from those on the edge."""
FAR_REACH = 4
"""The same, round a piece that is still small or fragile."""

_STRETCH = 90
"""The patches that are lifted at once."""
_STEPS_PER_GROUP = 4


class Mending:
    """The groups that lie near the edge. It costs `straying` to lay one that is not `usual`."""

    def __init__(
        self, prices: Prices, groups: Iterable[Group], usual: Collection[Group], straying: float
    ):
        self.prices = prices
        self._usual = usual
        self._straying = straying
        self._group_on = {patch: group for group in groups for patch in group}
        self._tried: set[frozenset[Group]] = set()

    @property
    def groups(self) -> list[Group]:
        return [group for patch, group in self._group_on.items() if patch == group[0]]

    @property
    def cost(self) -> float:
        return sum(map(self._cost, self.groups))

    def go_round(self, seeds: Sequence[Patch], band: Collection[Patch], budget: Budget) -> None:
        """Mend stretches of `band` that overlap, until each seed has been well inside one."""
        done: set[Patch] = set()
        for seed in track("Mending the edges", seeds, len(seeds)):
            if seed not in done:
                lifted = self._stretch(seed, band)
                self._relay(lifted, budget)
                done.update(*lifted[: len(lifted) * 2 // 3])

    def flawed(self) -> list[Patch]:
        """A patch of each piece that is small or fragile, from the worst."""
        groups = filter(self.prices.is_flawed, self.groups)
        return [group[0] for group in sorted(groups, key=self.prices.of, reverse=True)]

    def _cost(self, group: Group) -> float:
        return self.prices.of(group) + (0 if group in self._usual else self._straying)

    def _stretch(self, seed: Patch, band: Collection[Patch]) -> list[Group]:
        """The groups in `band` that are nearest to a patch, from the nearest."""
        neighbors = self.prices.ground.neighbors
        lifted = [self._group_on[seed]]
        seen = set(lifted[0])
        for group in lifted:
            for other in [other for patch in group for other in neighbors(patch)]:
                if other in band and other not in seen and len(seen) < _STRETCH:
                    found = self._group_on[other]
                    if all(patch in band for patch in found):
                        lifted.append(found)
                        seen.update(found)
        return lifted

    def _relay(self, lifted: list[Group], budget: Budget) -> None:
        if frozenset(lifted) in self._tried:
            return
        self._tried.add(frozenset(lifted))
        bare = {patch for group in lifted for patch in group}
        patches = self._from_end(self._from_end(lifted[0][0], bare)[-1], bare)
        choices = [group for patch in patches for group in self.prices.choices(patch)]
        costs = {group: self._cost(group) for group in lifted + choices if bare.issuperset(group)}
        budget.spend(_STEPS_PER_GROUP * len(choices))
        limit = sum(costs[group] for group in lifted)
        for group in cheaper_cover(patches, costs, limit, budget) or ():
            self._group_on.update(dict.fromkeys(group, group))

    def _from_end(self, end: Patch, bare: set[Patch]) -> list[Patch]:
        """Patches by their steps from one. From the end of a band, that sweeps along it."""
        order, left = [end], bare - {end}
        for patch in order:
            for other in self.prices.ground.neighbors(patch):
                if other in left:
                    left.remove(other)
                    order.append(other)
        return order


def grown(mask: Mask, reach: int) -> Mask:
    """The squares within so many steps of these, across sides."""
    for _ in range(reach):
        around = np.pad(mask, 1)
        mask = mask | around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
    return mask
