"""Grade a typed tiling: any valid one passes, and each faulty tile is named."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from string import ascii_uppercase

from tileprint.errors import InputError, counted
from tileprint.grading.grid import (
    BLANK,
    NEVER_LABELS,
    NOT_TILED,
    STATUE_ONLY,
    STATUE_OR_LABEL,
    UNFILLED,
    Grid,
    Region,
    too_many_squares,
)
from tileprint.grading.margins import framed_to_statues, framed_to_yard
from tileprint.grading.parse import parse_grids
from tileprint.grading.regions import Splitter
from tileprint.grading.statues import guess_statues, unfinished_squares
from tileprint.limits import MAX_SQUARES
from tileprint.model.checker import Problem, name_squares
from tileprint.model.tile import Piece
from tileprint.model.yard import Square, Yard

_MAX_PROBLEMS = 1_000


def grade_grid(
    text: str,
    name: str,
    yard: Yard | None,
    piece: Piece,
    *,
    fillers: bool,
    statues: Sequence[Square] = (),
) -> list[Problem]:
    """Every fault of the grid in `text`, or none if it is a valid tiling.

    With no `yard`, the grid gives its own, and `statues`, if any, are where its statues must be.
    `name` stands for the text in messages.
    """
    readings = parse_grids(text, name)
    likeliest = next(readings)
    if not likeliest.written_box().area and (yard is None or yard.area):
        raise InputError(
            f"{name} is empty. Write a line for each row, and a label for each square."
        )
    _refuse_prose(likeliest, name)
    if yard is None:
        if likeliest.written_box().area > MAX_SQUARES:
            raise too_many_squares(name)
        problems = _capped(_faults_alone(likeliest, piece, statues, fillers=fillers))
        # Only known statues can vouch for a less likely reading: they settle what each blank is.
        others = (_faults_alone(other, piece, statues, fillers=fillers) for other in readings)
        return [] if problems and statues and not all(map(any, others)) else problems
    if yard.box.area > MAX_SQUARES:
        raise too_many_squares("The yard")
    for reading in chain([likeliest], readings):
        if fitted := framed_to_yard(reading, yard):
            holes = set(yard.holes()) if fillers else _holes(fitted, yard, piece)
            return _capped(_faults(fitted, holes, piece, fillers=fillers))
    written = likeliest.written_box()
    size = f"The grid is {written.rows}x{written.cols}, but the yard is {yard.rows}x{yard.cols}."
    return [Problem("wrong-size", size, ())]


def _holes(grid: Grid, yard: Yard, piece: Piece) -> set[Square]:
    """A yard that needs a statue, and was given none, takes it from the grid."""
    holes = set(yard.holes())
    if not yard.statues and (needed := yard.area % piece.size):
        marked = guess_statues(grid, Splitter(piece).splits) - holes
        if len(marked) == needed:
            holes |= marked
    return holes


def _refuse_prose(grid: Grid, name: str) -> None:
    """Words read as squares have small letters, and most of them have no equal beside them."""
    distinct = set(chain.from_iterable(grid.labels)) - STATUE_OR_LABEL
    if all(label == label.upper() and label.isprintable() for label in distinct):
        return
    sizes = [len(region) for _, region in grid.regions(NEVER_LABELS)]
    if 2 * sizes.count(1) > sum(sizes):
        raise InputError(
            f"{name} is not a grid. Write a line for each row, and for each square "
            "the number or the letter of its tile."
        )


def _capped(problems: Iterator[Problem]) -> list[Problem]:
    first = list(islice(problems, _MAX_PROBLEMS))
    if next(problems, None):
        first.append(Problem("more-problems", f"There are over {len(first):,} faults.", ()))
    return first


def _faults_alone(
    grid: Grid, piece: Piece, statues: Sequence[Square], *, fillers: bool
) -> Iterator[Problem]:
    """The faults of a grid that has no yard to be held against."""
    grid = framed_to_statues(grid, set(statues))
    box = grid.box
    if beyond := [square for square in statues if not box.holds(square)]:
        lead = f"The grid is {box.rows}x{box.cols}, so it cannot have a statue at"
        yield _problem("wrong-size", lead, beyond)
        return
    holes = set(statues) or guess_statues(grid, Splitter(piece).splits)
    if not statues and (bare := unfinished_squares(grid, holes, piece)):
        lead = f"The grid looks unfinished: {counted(len(bare), 'square')} have no tile, at"
        yield _problem("unfinished", lead, bare, " If they are statues, give --statue or --map.")
    holes.update(grid.squares_with(frozenset(NOT_TILED)))
    yield from _faults(grid, holes, piece, fillers=fillers)


def _faults(grid: Grid, holes: set[Square], piece: Piece, *, fillers: bool) -> Iterator[Problem]:
    """The faults of a grid whose holes are settled."""
    labels = [row.copy() for row in grid.labels]
    covered: dict[str, list[Square]] = {}
    for row, col in holes:
        if labels[row][col] in NEVER_LABELS or labels[row][col] in STATUE_OR_LABEL:
            labels[row][col] = BLANK
        else:
            covered.setdefault(labels[row][col], []).append((row, col))
    for label, squares in sorted(covered.items()):
        yield _problem("on-hole", f"Tile {label} lies where no tile may, at", sorted(squares))
    yield from _tile_faults(Grid(labels, grid.form), piece, fillers=fillers)
    unlabeled = grid.squares_with(STATUE_ONLY | UNFILLED | {NOT_TILED})
    if bare := [square for square in unlabeled if square not in holes]:
        yield _problem("uncovered", f"No tile covers {counted(len(bare), 'square')}:", bare)


def _tile_faults(grid: Grid, piece: Piece, *, fillers: bool) -> Iterator[Problem]:
    distinct = set(chain.from_iterable(grid.labels))
    if fillers and distinct.issuperset(ascii_uppercase):
        return  # Letters that repeat put fillers beside their equals, so every patch splits.
    numbered = {label.isdigit() for label in distinct - NEVER_LABELS - STATUE_OR_LABEL} == {True}
    splitter = Splitter(piece)
    faulty: dict[str, list[Region]] = {}
    sizes = set()
    found = 0
    for label, region in grid.regions(NEVER_LABELS):
        if len(region) == 1 and label in STATUE_OR_LABEL and numbered and label != "0":
            yield _problem("misplaced-statue", "The yard has no statue at", region)
            continue
        sizes.add(len(region))
        verdict = (fillers and len(region) == 1) or splitter.splits(region)
        if verdict is None:
            lead = f"The patch of {label} took too long to split into tiles: it covers"
            yield _problem("undecided", lead, region, " Give touching tiles different labels.")
        elif not verdict and found <= piece.size * _MAX_PROBLEMS:
            faulty.setdefault(label, []).append(region)
            found += 1
    other = Piece.DOMINO if piece is Piece.TROMINO else Piece.TROMINO
    hint = f" For {other}es, add --piece {other}." if sizes - {1} == {other.size} else ""
    for label, patches in faulty.items():
        yield from _shape_faults(label, patches, piece, hint)


def _shape_faults(label: str, patches: list[Region], piece: Piece, hint: str) -> Iterator[Problem]:
    if sum(map(len, patches)) == piece.size:  # One tile, though it may be in pieces.
        patches = [sorted(chain.from_iterable(patches))]
    wanted = "an L of three squares" if piece is Piece.TROMINO else "a domino"
    for patch in patches:
        if len(patch) == 1 and label in STATUE_OR_LABEL:
            lead = f"The lone {label} is neither a tile nor one of the yard's statues, at"
            yield _problem("misplaced-statue", lead, patch, " If it is a filler, add --fillers.")
        elif len(patch) == 1:
            lead = f"Tile {label} covers only the square"
            yield _problem("lone-square", lead, patch, " If it is a filler, add --fillers.")
        elif len(patch) <= piece.size + 1:
            yield _problem("wrong-shape", f"Tile {label} is not {wanted}: it covers", patch, hint)
        else:
            lead = f"The {len(patch):,} squares labeled {label} do not split into {piece}es:"
            yield _problem("no-split", lead, patch)


def _problem(code: str, lead: str, squares: Iterable[Square], fix: str = "") -> Problem:
    cells = tuple(squares)
    return Problem(code, f"{lead} {name_squares(cells)}.{fix}", cells)
