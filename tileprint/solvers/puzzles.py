"""Choose puzzles for a class: different, solvable, and mirror images only when the rest run out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, islice, zip_longest
from math import comb
from random import Random

from tileprint.errors import NoTilingError, UndecidedError, counted
from tileprint.model.tile import Piece
from tileprint.model.tiling import Tiling
from tileprint.model.yard import Square, Yard
from tileprint.progress import report
from tileprint.solvers.choose import solve

Statues = tuple[Square, ...]
Symmetry = Callable[[Square], Square]

_MOST_LISTED = 200_000
"""Up to this many ways to place the statues are all tried. More are sampled."""
_PATIENCE = 1_500_000
"""Squares of unsolvable puzzles in a row, after which the search gives up."""
_LEAST_TRIES, _MOST_TRIES = 3, 3_000
_CANDIDATE_EFFORT = 0.02
"""A puzzle that is hard for the solver is no puzzle for a class: move on to the next."""


def statues_needed(yard: Yard, piece: Piece) -> int:
    """The fewest, but at least one, that leave a whole number of tiles."""
    return yard.area % piece.size or piece.size


def choose_puzzles(
    yard: Yard, piece: Piece, wanted: int, rng: Random, *, fillers: bool, effort: float
) -> list[Tiling]:
    """Up to `wanted` solved puzzles on a yard with no statues. Fewer means no more were found.

    Where `fillers` are allowed, puzzles that need them come only after the perfect ones.
    """
    puzzles, certain = _search(yard, piece, wanted, rng, fillers=False, effort=effort)
    if fillers and len(puzzles) < wanted:
        taken = {tiling.yard.statues for tiling in puzzles}
        more, _ = _search(yard, piece, wanted, rng, fillers=True, effort=effort)
        puzzles += [tiling for tiling in more if tiling.yard.statues not in taken]
    if not puzzles:
        raise _none_found(statues_needed(yard, piece), certain)
    return puzzles[:wanted]


def _search(
    yard: Yard, piece: Piece, wanted: int, rng: Random, *, fillers: bool, effort: float
) -> tuple[list[Tiling], bool]:
    """The puzzles, and whether every placing that was passed over is proven impossible."""
    count, symmetries = statues_needed(yard, piece), _symmetries(yard)
    patience = min(max(_PATIENCE // yard.box.area, _LEAST_TRIES), _MOST_TRIES)
    puzzles: list[Tiling] = []
    mirrors: list[list[Statues]] = []
    seen: set[Statues] = set()
    misses, certain = 0, True

    def attempt(statues: Statues) -> bool | None:
        puzzle = replace(yard, statues=statues)
        solution = solve(puzzle, piece, fillers=fillers, effort=effort * _CANDIDATE_EFFORT)
        if solution.tiling is not None:
            puzzles.append(solution.tiling)
            report("Choosing puzzles", len(puzzles), wanted)
        return solution.tiling is not None or solution.tileable

    for statues in _placings(yard, count, rng):
        if statues in seen:
            continue
        images = {tuple(sorted(map(symmetry, statues))) for symmetry in symmetries}
        seen |= images
        if solved := attempt(statues):
            mirrors.append(rng.sample(sorted(images - {statues}), len(images) - 1))
        misses = 0 if solved else misses + 1
        certain &= solved is not None and misses < patience
        if len(puzzles) == wanted or misses == patience:
            break
    for statues in (image for turn in zip_longest(*mirrors) for image in turn if image):
        if len(puzzles) < wanted:
            attempt(statues)
    return puzzles, certain


def _none_found(count: int, certain: bool) -> Exception:
    fix = "Use another yard, give the --statue yourself, or allow --fillers."
    if certain:
        return NoTilingError(f"No way to place {counted(count, 'statue')} can be tiled. {fix}")
    return UndecidedError(f"No tileable way to place {counted(count, 'statue')} was found. {fix}")


def _placings(yard: Yard, count: int, rng: Random) -> Iterator[Statues]:
    """Sets of open squares, in random order."""
    squares = [index for index, is_open in enumerate(yard.open_mask(yard.box)) if is_open]
    if comb(len(squares), count) <= _MOST_LISTED:
        listed = list(combinations(squares, count))
        rng.shuffle(listed)
        picks = iter(listed)
    else:
        picks = islice(iter(lambda: tuple(sorted(rng.sample(squares, count))), None), _MOST_LISTED)
    return (tuple(divmod(index, yard.cols) for index in pick) for pick in picks)


def _symmetries(yard: Yard) -> list[Symmetry]:
    """The turns and reflections that leave the yard as it is."""

    def symmetry(flip_rows: bool, flip_cols: bool, swap: bool) -> Symmetry:
        def move(square: Square) -> Square:
            row = yard.rows - 1 - square[0] if flip_rows else square[0]
            col = yard.cols - 1 - square[1] if flip_cols else square[1]
            return (col, row) if swap else (row, col)

        return move

    both = (False, True)
    swaps = both if yard.rows == yard.cols else (False,)
    holes = set(yard.holes())
    every = (symmetry(rows, cols, swap) for rows in both for cols in both for swap in swaps)
    return [move for move in every if all(move(hole) in holes for hole in holes)]
