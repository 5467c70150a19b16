"""Name each fault of a grid whose size and holes are settled."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from string import ascii_uppercase

from tileprint.errors import counted
from tileprint.grading.patches import Splitter, is_tile
from tileprint.grading.reading.grid import NEVER_LABELS, STATUE_OR_LABEL, Grid, Patch
from tileprint.grading.review import Review
from tileprint.grading.untiled import field_of_zeros, judge_zeros, numbers_on_holes, tiles_on_holes
from tileprint.model.checker import Problem, name_squares
from tileprint.model.tile import Piece
from tileprint.model.yard import Square

_MAX_PROBLEMS = 1_000
_USE_MORE_LABELS = " Give touching tiles different labels."
_ADD_FILLERS = " If it is a filler, add --fillers."


@dataclass(frozen=True)
class Rules:
    """What an answer may be made of."""

    piece: Piece
    fillers: bool = False
    strict: bool = False
    """Tiles that touch must have different labels."""


def review_grid(grid: Grid, holes: set[Square], rules: Rules) -> Review:
    """Whether the labels of `grid` show a tile on every square but `holes`."""
    covered = tiles_on_holes(grid, holes, rules.piece)
    tiles = grid.blanked(holes.difference(*covered.values()))
    zeros = judge_zeros(grid, holes, rules.piece)
    tiles = tiles.blanked([*field_of_zeros(tiles, rules.piece), *zeros.unfilled])
    odd = [each for each in tiles.patches(NEVER_LABELS) if not is_tile(each[1], rules.piece)]
    bare = [square for square in tiles.squares_with(NEVER_LABELS) if square not in holes]
    problems = _capped(
        chain(
            (
                problem("on-hole", f"Tile {label} lies where no tile may, at", squares)
                for label, squares in sorted(covered.items())
            ),
            _patch_faults(tiles, odd, rules),
            [problem("uncovered", f"No tile covers {counted(len(bare), 'square')}:", bare)]
            if bare
            else (),
        )
    )
    if problems:
        return Review(problems)
    shared = (
        f"Touching tiles share labels, as {label} does at {name_squares(patch)}."
        for label, patch in odd
        if len(patch) > 1
    )
    return Review((), (*islice(shared, 1), *zeros.remarks, *numbers_on_holes(grid, holes)))


def problem(code: str, lead: str, squares: Iterable[Square], fix: str = "") -> Problem:
    cells = tuple(squares)
    return Problem(code, f"{lead} {name_squares(cells)}.{fix}", cells)


def _capped(problems: Iterator[Problem]) -> tuple[Problem, ...]:
    first = tuple(islice(problems, _MAX_PROBLEMS))
    if next(problems, None):
        return (*first, Problem("more-problems", f"There are over {len(first):,} faults.", ()))
    return first


def _patch_faults(grid: Grid, odd: Sequence[tuple[str, Patch]], rules: Rules) -> Iterator[Problem]:
    """The faults of the `odd` patches: those that are not one whole tile."""
    if not odd:
        return
    piece, splitter = rules.piece, Splitter(rules.piece)
    labels = grid.distinct() - NEVER_LABELS
    numbered = {label.isdigit() for label in labels - STATUE_OR_LABEL} == {True}
    excused = not rules.strict and _letters_ran_out(grid, rules)
    if excused and rules.fillers:
        return  # A filler may lie beside its equal, so every patch splits.
    # A small yard has only one tiling, but a field of one or two labels does not show it.
    featureless = len(labels) <= 2 and len(odd) == sum(1 for _ in grid.patches(NEVER_LABELS))
    unsplit: dict[str, list[Patch]] = {}
    for label, patch in odd:
        if len(patch) == 1 and label in STATUE_OR_LABEL and numbered and label != "0":
            yield problem("misplaced-statue", "The yard has no statue at", patch)
        elif len(patch) == 1 and rules.fillers:
            continue
        elif (tiles := splitter.tiles(patch)) == []:
            unsplit.setdefault(label, []).append(patch)
        elif tiles is None:
            yield _undecided(label, patch)
        elif not excused:
            yield from _sharing_faults(
                label, patch, featureless or splitter.is_ambiguous(patch), rules
            )
    hint = _other_piece_hint(grid, piece) if unsplit else ""
    for label, patches in unsplit.items():
        yield from _shape_faults(label, patches, piece, hint)


def _letters_ran_out(grid: Grid, rules: Rules) -> bool:
    """Whether the tiles take A to Z in turn, as ours do. Then equals cannot help touching."""
    uses = Counter(chain.from_iterable(grid.labels))
    if {label.upper() for label in uses.keys() - NEVER_LABELS} != set(ascii_uppercase):
        return False
    counts = [count for label, count in uses.items() if label not in NEVER_LABELS]
    size = rules.piece.size
    fewest_tiles = -(-max(counts) // size)
    most_tiles = min(counts) if rules.fillers else min(counts) // size
    return fewest_tiles <= most_tiles + 1


def _sharing_faults(
    label: str, patch: Patch, ambiguous: bool | None, rules: Rules
) -> Iterator[Problem]:
    """The fault, if any, of a patch that splits into several tiles."""
    lead = f"The {len(patch):,} squares labeled {label}"
    if ambiguous:
        lead += " do not show where the tiles lie:"
        yield problem("tiles-not-shown", lead, patch, _USE_MORE_LABELS)
    elif rules.strict:
        yield problem("shared-label", f"{lead} are tiles that touch:", patch, _USE_MORE_LABELS)
    elif ambiguous is None:
        yield _undecided(label, patch)


def _undecided(label: str, patch: Patch) -> Problem:
    lead = f"The patch of {label} took too long to split into tiles: it covers"
    return problem("undecided", lead, patch, _USE_MORE_LABELS)


def _other_piece_hint(grid: Grid, piece: Piece) -> str:
    other = Piece.DOMINO if piece is Piece.TROMINO else Piece.TROMINO
    sizes = {len(patch) for _, patch in grid.patches(NEVER_LABELS)}
    return f" For {other}es, add --piece {other}." if sizes - {1} == {other.size} else ""


def _shape_faults(label: str, patches: list[Patch], piece: Piece, hint: str) -> Iterator[Problem]:
    if sum(map(len, patches)) == piece.size:  # One tile, though it may be in pieces.
        patches = [sorted(chain.from_iterable(patches))]
    wanted = "an L of three squares" if piece is Piece.TROMINO else "a domino"
    for patch in patches:
        if len(patch) == 1 and label in STATUE_OR_LABEL:
            lead = f"The lone {label} is neither a tile nor one of the yard's statues, at"
            yield problem("misplaced-statue", lead, patch, _ADD_FILLERS)
        elif len(patch) == 1:
            lead = f"Tile {label} covers only the square"
            yield problem("lone-square", lead, patch, _ADD_FILLERS)
        elif len(patch) <= piece.size + 1:
            yield problem("wrong-shape", f"Tile {label} is not {wanted}: it covers", patch, hint)
        else:
            lead = f"The {len(patch):,} squares labeled {label} do not split into {piece}es:"
            yield problem("no-split", lead, patch)
