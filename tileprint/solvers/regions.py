"""Find the patches of equal labels in a grid, and tell whether each splits into tiles."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from tileprint.model.tile import OFFSETS, Piece
from tileprint.model.yard import Square

Region = Sequence[Square]
"""Squares joined by their edges, in reading order."""

_STEPS = 1_500_000
_BITS_PER_STEP = 512
"""A step in a wide region costs more, in time and in memory, so it counts as several."""


def regions(
    labels: Sequence[Sequence[str]], skipped: Collection[str]
) -> Iterator[tuple[str, Region]]:
    """Each patch of touching equal labels, by its first square, but those with `skipped` labels."""
    width = len(labels[0]) + 1 if labels else 0
    flat: list[str | None] = []
    for row in labels:
        flat += row
        flat.append(None)
    flat += [None] * width  # This is also the row above the first, by negative indexes.
    for start, label in enumerate(flat):
        if label is None or label in skipped:
            continue
        flat[start] = None
        patch = [start]
        for index in patch:  # The list grows as the flood spreads.
            for neighbor in (index + 1, index + width, index - 1, index - width):
                if flat[neighbor] == label:
                    flat[neighbor] = None
                    patch.append(neighbor)
        patch.sort()
        yield label, [divmod(index, width) for index in patch]


@dataclass
class Splitter:
    """Splits the regions of one grid. They share a budget, so no grid can take long."""

    piece: Piece
    _steps_left: int = _STEPS
    _known: dict[tuple[Square, ...], bool | None] = field(default_factory=dict)

    def splits(self, region: Region) -> bool | None:
        """Whether `region` is made of whole tiles. None if the budget ran out first."""
        size = self.piece.size
        if len(region) == size:  # Joined, so only a straight three can fail.
            (top, left), (bottom, right) = region[0], region[-1]
            return size == 2 or (top != bottom and (left != right or region[1][1] != left))
        if len(region) % size:
            return False
        if size == 2 and 2 * sum((row + col) % 2 for row, col in region) != len(region):
            return False  # A domino covers one square of each color.
        top, left = region[0][0], min(col for _, col in region)
        shape = tuple([(row - top, col - left) for row, col in region])
        if shape not in self._known:
            self._known[shape] = self._search(shape)
        return self._known[shape]

    def _search(self, shape: Region) -> bool | None:
        """Cover the first bare square in every way, depth first, across the narrow side.

        A state is that square's index, and a bit for each square from it on that is covered.
        """
        if max(col for _, col in shape) > shape[-1][0]:
            shape = [(col, row) for row, col in shape]
        width = max(col for _, col in shape) + 2
        indexes = sorted(row * width + col for row, col in shape)
        inside = set(indexes)
        moves = _moves(self.piece, width)
        cost = 1 + width // _BITS_PER_STEP
        self._steps_left += len(shape) // self.piece.size * cost  # Only retreats are rationed.
        stack = [(0, 0)]
        seen = set(stack)
        while stack:
            self._steps_left -= cost
            if self._steps_left < 0:
                self._steps_left = 0
                return None
            position, covered = stack.pop()
            index = indexes[position]
            for steps, bits in moves:
                if covered & bits or index + steps[1] not in inside:
                    continue
                if index + steps[-1] in inside:
                    state = _next_bare(indexes, position, covered | bits)
                    if state is None:
                        return True
                    if state not in seen:
                        seen.add(state)
                        stack.append(state)
        return False


def _moves(piece: Piece, width: int) -> list[tuple[list[int], int]]:
    """Each way to lay a tile from its first square: the steps to its squares, and their bits."""
    moves = []
    for shape in piece.shapes:
        indexes = [row * width + col for row, col in OFFSETS[shape]]
        steps = [index - indexes[0] for index in indexes]
        moves.append((steps, sum(1 << step for step in steps)))
    return moves


def _next_bare(indexes: Sequence[int], position: int, covered: int) -> tuple[int, int] | None:
    start = indexes[position]
    for later in range(position + 1, len(indexes)):
        rest = covered >> (indexes[later] - start)
        if not rest & 1:
            return later, rest
    return None
