"""Search for dominoes. Each covers a dark and a light square, so the best cover is a matching."""

from collections.abc import Iterator
from itertools import compress

from tileprint.solvers import reasons
from tileprint.solvers.budget import Budget
from tileprint.solvers.dominoes.matching import BARE, match
from tileprint.solvers.ground import Ground, Spots
from tileprint.solvers.reasons import Reason

_STEPS = 20_000_000
_LEAST_STEPS_PER_SQUARE = 5
_SUSPECTS = 50
"""The plainest proof is sought among this many bare squares of each color."""


class DominoSearch:
    """A search for the best cover with dominoes. It runs as `obstacles` is iterated."""

    def __init__(self, ground: Ground, effort: float):
        self._ground = ground
        self._effort = effort
        self.tiles: list[Spots] = []
        self.proven = False

    def cut_effort(self, share: float) -> None:
        """Leave the rest of the search only this share of its budget."""
        self._effort *= share

    def obstacles(self) -> Iterator[Reason]:
        """Yield each proof that fillers are needed. The first says why there is no tiling."""
        ground = self._ground
        dark, light = sorted(_colors(ground), key=len)
        if len(dark) != len(light):
            yield reasons.color_imbalance(len(dark), len(light))
        mates, self.proven = match(ground, dark, light, _budget(self._effort, light))
        bare = [[spot for spot in color if mates[spot] == BARE] for color in (dark, light)]
        self.tiles = [(spot, mate) for spot, mate in enumerate(mates) if mate > spot]
        self.tiles += [(spot,) for color in bare for spot in color]
        if self.proven and bare[0] and len(dark) == len(light):
            yield _explain(ground, bare[0][:_SUSPECTS] + bare[1][:_SUSPECTS], mates)


def spare_spots(ground: Ground, effort: float) -> tuple[list[int], list[int]]:
    """Return the spots on which one more statue allows a tiling, and the undecided spots.

    One matching is enough. If it leaves just one spot bare, the statue can stand there, or on any
    spot that shifting dominoes can leave bare instead.
    """
    dark, light = sorted(_colors(ground), key=len)
    if len(light) != len(dark) + 1:
        return [], []
    mates, is_largest = match(ground, dark, light, _budget(effort, light))
    bare = [spot for spot in light if mates[spot] == BARE]
    if len(bare) == 1:
        return _rivals(ground, bare[0], mates, len(light)), []
    return [], [] if is_largest else light


def _budget(effort: float, light: list[int]) -> Budget:
    return Budget(_STEPS * effort + _LEAST_STEPS_PER_SQUARE * len(light))


def _colors(ground: Ground) -> tuple[list[int], list[int]]:
    """Return two lists of open spots, one for each chessboard color."""
    spots_of: tuple[list[int], list[int]] = ([], [])
    for row, start in enumerate(range(0, len(ground.is_open), ground.stride)):
        for col in (0, 1):
            spots = range(start + col, start + ground.stride, 2)
            spots_of[(row + col) % 2].extend(
                compress(spots, ground.is_open[spots.start : spots.stop : 2])
            )
    return spots_of


def _explain(ground: Ground, bare: list[int], mates: list[int]) -> Reason:
    """Return a reason that names a small set of squares with too few neighbors.

    By Hall's theorem, such a set exists whenever a largest matching leaves a square bare.
    """
    most = 8
    while True:
        for spot in bare:
            if rivals := _rivals(ground, spot, mates, most):
                neighbors = [mates[rival] for rival in rivals[1:]]
                return reasons.too_few_neighbors(ground.squares(rivals), ground.squares(neighbors))
        most *= 4
        bare = bare[: max(1, len(mates) // most)]


def _rivals(ground: Ground, bare: int, mates: list[int], most: int) -> list[int]:
    """Return the spot `bare`, and every spot that shifting dominoes could leave bare instead.

    They are the mates of its neighbors, the mates of their neighbors, and so on. If there are more
    than `most`, the list is empty.
    """
    rivals, seen = [bare], {bare}
    for spot in rivals:
        if len(rivals) > most:
            return []
        for step in ground.steps[ground.links[spot]]:
            if (mate := mates[spot + step]) not in seen:
                seen.add(mate)
                rivals.append(mate)
    return rivals
