"""Close in on a yard's fewest fillers: covers from above, proofs from below, cheapest first."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tileprint.model.tile import Piece
from tileprint.solvers import reasons
from tileprint.solvers.budget import Budget
from tileprint.solvers.doorways import share_doors
from tileprint.solvers.ground import Ground, Spots, fillers_in
from tileprint.solvers.reasons import Reason
from tileprint.solvers.strips import MAX_WIDTH, cover_strip
from tileprint.solvers.sweep import Sweep
from tileprint.solvers.tight_spots import tight_spots

_REPAIR_STEPS = 2_000_000
_RESWEEP_STEPS = 3_000_000
_DOORWAY_STEPS = 2_000_000
_TIGHT_SPOT_STEPS = 2_000_000
_STRIP_STEPS = 2_000_000
_SAT_STEPS = 10_000_000

_SWEEP_STEPS_PER_SQUARE = 4
_FLOOR_PLAN_STEPS_PER_SQUARE = 1
_SAT_STEPS_PER_SQUARE = 100
"""What it takes to write a group's formula, before any search."""
_MOST_SAT_SQUARES = 100_000
"""At any effort. The formula for more would not fit in a gigabyte."""


@dataclass
class _Group:
    """A part of the yard that no tile joins to the rest, and what is known of it so far."""

    flood: list[int]
    tiles: list[Spots]
    fillers: list[int]
    fewest: int
    """No cover has fewer fillers than this."""
    tight_spots: list[Spots] = field(default_factory=list)

    @property
    def settled(self) -> bool:
        return len(self.fillers) == self.fewest

    def offer(self, tiles: list[Spots]) -> None:
        if len(fillers := fillers_in(tiles)) < len(self.fillers):
            self.tiles, self.fillers = tiles, fillers

    def needs(self, fillers: int) -> bool:
        """Raise the bound, and say if it rose. Fillers beyond the remainder come in threes."""
        before = self.fewest
        self.fewest = max(before, fillers + (len(self.flood) - fillers) % 3)
        return self.fewest > before


class TrominoSearch:
    """Finds the best cover of a yard while `obstacles` is read."""

    def __init__(self, ground: Ground, effort: float):
        self._ground = ground
        self._effort = effort
        self._sweep = Sweep(ground, self._budget(_REPAIR_STEPS))
        self._resweeps = self._budget(_RESWEEP_STEPS)
        self._groups: list[_Group] = []

    @property
    def tiles(self) -> list[Spots]:
        return [tile for group in self._groups for tile in group.tiles]

    @property
    def proven(self) -> bool:
        return all(group.settled for group in self._groups)

    def obstacles(self) -> Iterator[Reason]:
        """Each finding that more fillers are needed. The first says why there is no tiling."""
        floods = list(self._ground.groups())
        if uneven := [flood for flood in floods if len(flood) % 3]:
            smallest = min(uneven, key=len)
            corner = self._ground.square(smallest[0])
            yield reasons.walled_off_part(corner, len(smallest), Piece.TROMINO)
        for flood in floods:
            tiles = self._sweep.cover(flood)
            self._groups.append(_Group(flood, tiles, fillers_in(tiles), len(flood) % 3))
        for stage, steps in (
            (self._doorways, _DOORWAY_STEPS),
            (self._tight_spots, _TIGHT_SPOT_STEPS),
            (self._strip, _STRIP_STEPS),
            (self._other_roots, _RESWEEP_STEPS),
            (self._doorways_with_tight_spots, _DOORWAY_STEPS),
            (self._exact_search, _SAT_STEPS),
        ):
            budget = self._budget(steps)
            unsettled = [group for group in self._groups if not group.settled]
            for group in sorted(unsettled, key=lambda group: len(group.flood)):
                if budget:
                    yield from stage(group, budget)

    def _budget(self, steps: int) -> Budget:
        return Budget(steps * self._effort)

    def _doorways(self, group: _Group, budget: Budget) -> Iterator[Reason]:
        sharing = share_doors(self._ground, group.flood, group.tight_spots, budget)
        if sharing is None:
            return
        if group.needs(sharing.fewest):
            yield reasons.doorway(self._ground.squares(sharing.at_fault))
        if not group.settled:
            floods = (flood for room in sharing.rooms for flood in self._ground.split(room))
            group.offer([tile for flood in floods for tile in self._sweep.cover(flood)])

    def _tight_spots(self, group: _Group, budget: Budget) -> Iterator[Reason]:
        for spots in tight_spots(self._ground, group.fillers, budget):
            group.tight_spots.append(spots)
            if group.needs(len(group.tight_spots)):
                yield reasons.tight_spot(self._ground.squares(spots))
            if group.settled:
                return

    def _strip(self, group: _Group, budget: Budget) -> Iterator[Reason]:
        box = self._ground.box_around(group.flood)
        if min(box.rows, box.cols) > MAX_WIDTH:
            return
        if tiles := cover_strip(self._ground, group.flood, box, budget):
            group.offer(tiles)
            if group.needs(len(group.fillers)):
                yield reasons.too_narrow((box.top, box.left), box.rows, box.cols)

    def _other_roots(self, group: _Group, budget: Budget) -> Iterator[Reason]:
        yield from ()

    def _doorways_with_tight_spots(self, group: _Group, budget: Budget) -> Iterator[Reason]:
        if group.tight_spots:
            yield from self._doorways(group, budget)

    def _exact_search(self, group: _Group, budget: Budget) -> Iterator[Reason]:
        """Try the bound, then three more, and so on. Past one too hard, try just for better."""
        area = len(group.flood)
        aim, share = group.fewest, 0.6
        while aim < len(group.fillers) and area <= _MOST_SAT_SQUARES:
            allowed = share * budget.steps
            if allowed < _SAT_STEPS_PER_SQUARE * area:
                return
            from tileprint.solvers.sat import search

            trial = Budget(allowed)
            found, tiles = search(self._ground, group.flood, aim, group.tight_spots, trial)
            budget.spend(allowed - trial.steps)
            if found:
                group.offer(tiles)
            elif found is False and group.needs(aim + 1):
                yield reasons.no_arrangement(self._ground.square(group.flood[0]), area)
            aim += 3
