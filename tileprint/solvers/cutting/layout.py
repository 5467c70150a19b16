"""One try at a site: a pattern on a grid, mended along the edges."""

import numpy as np

from tileprint.model.sites.paving import Laid
from tileprint.model.tile import OFFSETS, Placement
from tileprint.model.yard import Box, Square
from tileprint.solvers.budget import Budget
from tileprint.solvers.cutting.ground import Ground, Group
from tileprint.solvers.cutting.laying import in_order, tile_for, uncut
from tileprint.solvers.cutting.mending import FAR_REACH, REACH, Mending, grown
from tileprint.solvers.cutting.patterns import pattern_over, repeats
from tileprint.solvers.cutting.prices import TILE, Prices

_STRAYING = 1
_STRAYING_FROM_BOND = 3
"""A tile out of place shows more in a pattern that repeats."""
_LONG_STRETCH = 240
"""Two cuts that are far apart along a wall may cancel."""
_STEPS_PER_TILE = 6
_STEPS_FOR_FLAWS = 200_000
_STEPS_PER_EDGE_PATCH = 1_500
"""What the mending may spend before it gives up on flaws. Going round takes about half."""


class Layout:
    def __init__(self, prices: Prices, shift: Square):
        ground = prices.ground
        self.prices = prices
        pattern, piece = ground.grid.site.pattern, prices.piece
        self._rim = ground.patches_in(ground.rim)
        self._band = set(ground.patches_in(grown(ground.rim, REACH)))
        self._wide_band = set(ground.patches_in(grown(ground.rim, FAR_REACH)))
        self._field: list[Placement] = []
        near = {patch[:2] for patch in self._wide_band}
        groups: list[Group] = []
        placements = pattern_over(_paved_box(ground), pattern, piece, shift, _hole(ground))
        for placement in placements:
            top, left, shape = placement
            cells = [(top + down, left + right) for down, right in OFFSETS[shape]]
            if not near.isdisjoint(cells):
                groups += ground.groups(cells)
            elif ground.patches(*cells[0]):
                self._field.append(placement)
        usual = set(groups)
        straying = _STRAYING_FROM_BOND if repeats(pattern, piece) else _STRAYING
        self._mending = Mending(
            prices, groups, lambda group: prices.of(group) + (0 if group in usual else straying)
        )
        allowed = _STEPS_FOR_FLAWS + _STEPS_PER_EDGE_PATCH * len(self._rim)
        budget = Budget(allowed)
        self._mending.go_round(self._rim, self._band, budget)
        self._mending.mend_flaws(self._band, budget)
        self.steps = allowed - budget.steps + _STEPS_PER_TILE * len(placements)
        """The work that this took."""

    @property
    def cost(self) -> float:
        return TILE * len(self._field) + self._mending.cost

    @property
    def has_small_piece(self) -> bool:
        return any(map(self.prices.is_small, self._mending.groups))

    def polish(self, effort: float) -> None:
        """Go round the other way, and then reach farther in for the pieces that are still poor."""
        self._mending.go_round(self._rim[::-1], self._band, Budget(0), _LONG_STRETCH)
        budget = Budget(
            max(1, effort) * (_STEPS_FOR_FLAWS + _STEPS_PER_EDGE_PATCH * len(self._rim))
        )
        self._mending.mend_flaws(self._wide_band, budget)
        self._mending.mend_small(self._wide_band, Budget(max(1, effort) * _STEPS_FOR_FLAWS))

    def laid(self) -> list[Laid]:
        edge = [tile_for(group, self.prices) for group in self._mending.groups]
        return in_order([*map(uncut, self._field), *edge])


def _paved_box(ground: Ground) -> Box:
    """The least box round the paving."""
    rows, cols = np.nonzero(ground.paved)
    top, left = int(rows.min()), int(cols.min())
    return Box(top, left, int(rows.max()) + 1 - top, int(cols.max()) + 1 - left)


def _hole(ground: Ground) -> Square | None:
    """The square that the recursion goes round: under a statue, if one leaves a square bare."""
    grid, box = ground.grid, _paved_box(ground)
    statues = [each for each in grid.site.obstacles if each.kind == "statue"]
    statues.sort(key=lambda statue: not statue.takes_square)
    squares = [grid.square_at(statue.contour.center) for statue in statues]
    return next((each for each in squares if box.holds(each) and not ground.patches(*each)), None)
