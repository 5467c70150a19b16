"""Tell a typed grid's statues from its tiles when no yard says where they are.

``S``, ``X``, ``0`` and ``*`` are labels too, and a blank may be a square that is not done yet.
"""

from collections.abc import Callable, Collection
from itertools import chain

from tileprint.grading.grid import NEVER_LABELS, STATUE_ONLY, STATUE_OR_LABEL, Form, Grid, Region
from tileprint.model.tile import Piece
from tileprint.model.yard import Square

_USUAL_STATUES = 4
"""The textbook's yards have up to four statues, and three of them may form an L."""


def guess_statues(grid: Grid, splits: Callable[[Region], bool | None]) -> set[Square]:
    """The squares that a grid marks as statues.

    A marker that stands alone is one. Touching markers that do not split into tiles are statues
    too, unless the grid marks its statues in another way: then they are a faulty tile.
    """
    distinct = set(chain.from_iterable(grid.labels))
    plain = distinct - NEVER_LABELS - STATUE_OR_LABEL
    sure = distinct & (STATUE_ONLY | _foreign_markers(plain or distinct & {"0"}))
    statues = set(grid.squares_with(frozenset(sure)))
    unsplit: dict[str, list[Region]] = {}
    if distinct & STATUE_OR_LABEL - sure:
        for label, region in grid.regions(plain | NEVER_LABELS | sure):
            if splits(region) is False:
                unsplit.setdefault(label, []).append(region)
    lone = {label for label, patches in unsplit.items() if min(map(len, patches)) == 1}
    in_use = lone if lone or sure else list(unsplit)[:1]
    return statues.union(*(patch for label in in_use for patch in unsplit[label]))


def unfinished_squares(grid: Grid, statues: Collection[Square], piece: Piece) -> list[Square]:
    """The squares that were more likely left undone than meant as statues.

    These are blanks and ``-1``s with room for a tile among them, and a field of zeros among
    tiles that are numbered one by one. Nobody leaves an ``S`` or an ``X`` for later.
    """
    bare = {square for square in statues if grid[square] in STATUE_ONLY or grid[square] == "0"}
    roomy = {square for square in bare if _has_room(square, bare, piece)}
    # Packed letters have only the blank for a statue, so there it takes more to raise a doubt.
    allowed = max(_USUAL_STATUES, grid.box.area // 4 if grid.form is Form.PACKED else 0)
    roomy.update(_field_of_zeros(grid, piece))
    return sorted(roomy) if len(roomy) > allowed else []


def _foreign_markers(plain: Collection[str]) -> frozenset[str]:
    """The markers that cannot be labels beside these: letters among numbers, and the reverse."""
    if plain and all(label.isdigit() for label in plain):
        return STATUE_OR_LABEL - {"0"}
    if plain and all(label.isalpha() for label in plain):
        return frozenset("0*")
    return frozenset()


def _has_room(square: Square, bare: Collection[Square], piece: Piece) -> bool:
    """Whether a tile could lie on `square` and on other `bare` squares only."""
    row, col = square
    for down, right in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        beside = ((row + down, col) in bare) + ((row, col + right) in bare)
        if beside and beside + ((row + down, col + right) in bare) >= piece.size - 1:
            return True
    return False


def _field_of_zeros(grid: Grid, piece: Piece) -> list[Square]:
    """Zeros in patches larger than a tile, unless other labels come in such patches too."""
    if len(list(grid.squares_with(frozenset("0")))) <= _USUAL_STATUES:
        return []
    field: list[Square] = []
    for label, region in grid.regions(NEVER_LABELS):
        if len(region) > piece.size:
            if label != "0":
                return []
            field += region
    return field
