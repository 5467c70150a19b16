"""Deal products out to tiles: as a blend, or so that neighbors differ.

Tiles and products are indexes here. `neighbors` lists, for each tile, the tiles that share an edge
with it. `fixed` holds the products of the tiles that may not change.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from random import Random

from tileprint.solvers.budget import Budget

Neighbors = Sequence[Sequence[int]]

_SWAPS_A_TILE, _MOST_SWAPS = 60, 1_500_000
_TOUCH = 10.0
"""What two touching tiles of one product cost, beside the cost of an uneven neighborhood."""
_MOST_SEARCHED = 50_000
"""With more tiles than this, an exact search for contrasting products needs too much memory."""
_STEPS_PER_CONFLICT, _SEARCH_STEPS = 100, 5_000_000


def apportioned(weights: Sequence[float], total: int) -> list[int]:
    """Return whole numbers that add up to `total`, as near as can be in the ratio of `weights`."""
    exact = [total * weight / sum(weights) for weight in weights]
    counts = [int(each) for each in exact]
    by_remainder = sorted(range(len(exact)), key=lambda index: counts[index] - exact[index])
    for index in by_remainder[: total - sum(counts)]:
        counts[index] += 1
    return counts


def blended(
    neighbors: Neighbors, shares: Sequence[float], fixed: Mapping[int, int], seed: int
) -> list[int]:
    """Return each tile's product in a blend that meets `shares`, and is even all over the floor.

    The right number of each product is shuffled onto the floor. Chance alone leaves clumps, so
    pairs of tiles then swap products wherever that evens out their neighborhoods.
    """
    random, laid = Random(seed), Counter(fixed.values())
    free = [tile for tile in range(len(neighbors)) if tile not in fixed]
    wanted = apportioned(shares, len(neighbors))
    lacking = [max(0, number - laid[product]) for product, number in enumerate(wanted)]
    counts = apportioned(lacking, len(free)) if free else []
    deck = [product for product, number in enumerate(counts) for _ in range(number)]
    random.shuffle(deck)
    dealt = {**fixed, **dict(zip(free, deck, strict=True))}
    floor = _Blend(neighbors, [dealt[tile] for tile in range(len(neighbors))], shares)
    for _ in range(min(_SWAPS_A_TILE * len(free), _MOST_SWAPS)):
        floor.try_swap(random.choice(free), random.choice(free))
    return floor.products


class _Blend:
    """A floor of products that knows how far each neighborhood is from the shares.

    A neighborhood is a tile with its neighbors. Its cost is the sum, over the products, of the
    square of the tiles that it has beyond that product's share.
    """

    def __init__(self, neighbors: Neighbors, products: list[int], shares: Sequence[float]):
        self.products, self._neighbors = products, neighbors
        self._excess = [
            [-share / sum(shares) * (len(others) + 1) for others in neighbors] for share in shares
        ]
        for tile, product in enumerate(products):
            for near in (tile, *neighbors[tile]):
                self._excess[product][near] += 1

    def try_swap(self, first: int, second: int) -> None:
        """Swap the products of two tiles, unless that makes the floor less even."""
        one, other = self.products[first], self.products[second]
        if one != other and self._change(first, other) + self._change(second, one) > 0:
            self._change(second, other)
            self._change(first, one)

    def _change(self, tile: int, new: int) -> float:
        """Give a tile another product, and return by how much the floor's cost rises."""
        products, old = self.products, self.products[tile]
        gains, loses = self._excess[new], self._excess[old]
        products[tile], rise = new, 0.0
        for near in (tile, *self._neighbors[tile]):
            rise += 2 * (gains[near] - loses[near] + 1)
            gains[near] += 1
            loses[near] -= 1
        for near in self._neighbors[tile]:
            rise += _TOUCH * ((products[near] == new) - (products[near] == old))
        return rise


def contrasting(
    neighbors: Neighbors, products: int, fixed: Mapping[int, int] | None = None
) -> list[int] | None:
    """Return a product for each tile that none of its neighbors has, or None if none was found."""
    from pysat.solvers import Cadical195

    from tileprint.solvers.trominoes.sat import solve_within

    if len(neighbors) > _MOST_SEARCHED:
        return None
    fixed = fixed or {}
    choices = [
        range(tile * products + 1, (tile + 1) * products + 1) for tile in range(len(neighbors))
    ]
    with Cadical195() as solver:
        for tile, others in enumerate(neighbors):
            solver.add_clause(
                [choices[tile][fixed[tile]]] if tile in fixed else list(choices[tile])
            )
            for other in others:
                if other < tile and not (tile in fixed and other in fixed):
                    for mine, theirs in zip(choices[tile], choices[other], strict=True):
                        solver.add_clause([-mine, -theirs])
        if not solve_within(solver, _STEPS_PER_CONFLICT, Budget(_SEARCH_STEPS)):
            return None
        chosen = set(solver.get_model())
    found = (next(p for p in count() if each[p] in chosen) for each in choices)
    return [fixed.get(tile, product) for tile, product in enumerate(found)]


def evened(
    neighbors: Neighbors, dealt: Sequence[int], products: int, fixed: Mapping[int, int]
) -> list[int]:
    """Return `dealt` with each free tile moved to the product that fewest of its neighbors have.

    Of several such products it takes the one that is least used, so that all come into use.
    """
    dealt, used = list(dealt), Counter(dealt)
    for tile, others in enumerate(neighbors):
        if tile not in fixed:
            near = [dealt[other] for other in others]
            used[dealt[tile]] -= 1
            dealt[tile] = min((near.count(p), used[p], p) for p in range(products))[-1]
            used[dealt[tile]] += 1
    return dealt
