"""Pick the method for a yard, and put its findings into one answer."""

from typing import TYPE_CHECKING

from tileprint.model.tile import Piece
from tileprint.model.tiling import ListedTiling
from tileprint.model.yard import Yard
from tileprint.solvers import reasons
from tileprint.solvers.reasons import Reason
from tileprint.solvers.recursive import RecursiveTiling, by_recursion
from tileprint.solvers.solution import Solution

if TYPE_CHECKING:
    from tileprint.solvers.dominoes.search import DominoSearch
    from tileprint.solvers.trominoes.search import TrominoSearch


_BRIEF_SHARE = 0.1
"""A brief search for the fewest fillers gets this share of the effort.

With much less, the SAT solver cannot pay for its formula on a ragged yard of 50 by 50 squares.
"""


def solve(
    yard: Yard, piece: Piece, *, fillers: bool, effort: float = 1.0, brief: bool = False
) -> Solution:
    """Tile `yard`, or say why not. With `fillers`, there is always a tiling in the answer.

    The work is the same with or without fillers up to the first proof that they are needed, so
    the verdict and its reason are too. Without fillers, the search stops at that proof. If
    `brief`, it goes on from there with a small share of the effort.
    """
    if by_recursion(yard, piece):
        return Solution(True, reasons.tiled(yard.area, piece), RecursiveTiling(yard), 0, True)
    remainder = reasons.area_remainder(yard.area, piece) if yard.area % piece.size else None
    if remainder and not fillers:
        return Solution(False, remainder, None, None, False)
    return _search(yard, piece, remainder, fillers, effort, brief)


def _search(
    yard: Yard, piece: Piece, obstacle: Reason | None, fillers: bool, effort: float, brief: bool
) -> Solution:
    from tileprint.solvers.ground import Ground, fillers_in

    ground = Ground.of(yard, piece)
    if not obstacle and (spot := next(ground.walled_off(), None)):
        obstacle = reasons.walled_off_square(ground.square(spot))
    search = _method_for(piece)(ground, effort)
    obstacles = search.obstacles()
    obstacle = obstacle or next(obstacles, None)
    if obstacle and not fillers:
        return Solution(False, obstacle, None, None, False)
    if obstacle and brief:
        search.cut_effort(_BRIEF_SHARE)
    # Reading the remaining obstacles runs the search on, to a better cover and a stronger proof.
    for _ in obstacles:
        pass
    tiles = search.tiles
    count = len(fillers_in(tiles))
    if count and not fillers:
        return Solution(None, reasons.UNDECIDED, None, None, False)
    tiling = ListedTiling.by_rows(yard, piece, ground.placements(tiles))
    if not count:
        return Solution(True, reasons.tiled(yard.area, piece), tiling, 0, True)
    if obstacle:
        return Solution(False, obstacle, tiling, count, search.proven)
    return Solution(None, reasons.UNDECIDED, tiling, count, False)


def _method_for(piece: Piece) -> "type[TrominoSearch | DominoSearch]":
    """Return the search for a piece. It is imported late, since the recursion needs neither."""
    if piece is Piece.DOMINO:
        from tileprint.solvers.dominoes.search import DominoSearch

        return DominoSearch
    from tileprint.solvers.trominoes.search import TrominoSearch

    return TrominoSearch
