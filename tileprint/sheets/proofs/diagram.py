"""What the picture of a verdict shows: which squares get which mark, and the words for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress
from math import dist
from typing import NamedTuple

from tileprint.drawing.wording import Wording
from tileprint.model.tile import Piece, Tile, TileShape
from tileprint.model.yard import Box, Square, Yard
from tileprint.sheets.proofs.symbols import Symbol
from tileprint.solvers.ground import Ground
from tileprint.solvers.proofs.parts import parts_of
from tileprint.solvers.proofs.statue_map import StatueMap
from tileprint.solvers.reasons import Reason
from tileprint.solvers.solution import Solution

_ALWAYS_WHOLE = 40
"""A yard of up to this many squares a side is shown whole, however small its fault."""
_LONGEST_SIDE = 120
_LONGEST_TILED_SIDE = 64
_CLOSE_UP = 24
_MARGIN = 5


class Marked(NamedTuple):
    words: str
    """The key of the mark's legend entry, in the table ``[proof]`` of the wording."""
    symbol: Symbol
    squares: Sequence[Square]


@dataclass(frozen=True)
class Diagram:
    outcome: str
    """The key of the word that sums up the verdict. It is empty for a statue map."""
    caption: str
    marked: Sequence[Marked] = ()
    parts: Sequence[Sequence[Square]] = ()
    """Parts of the yard, which are shaded."""
    shade: str = ""
    """The key of the shading's legend entry, or empty for none. With no `parts`, all is shaded."""
    unmarked: str = ""
    """The key of the legend entry for the squares with no mark, if they mean something too."""
    attempt: Sequence[Tile] = ()
    """The tiles of the best attempt at an undecided yard."""
    focus: Square | None = None
    """The square in the middle of a close-up. By default that is the first marked square."""

    @property
    def is_chessboard(self) -> bool:
        return self.shade == "dark"


def verdict_diagram(wording: Wording, yard: Yard, piece: Piece, solution: Solution) -> Diagram:
    caption = solution.why.worded(wording)
    if solution.tileable:
        return Diagram("tileable", caption)
    if solution.tileable is False:
        return proof_diagram(wording, yard, piece, solution.why)
    tiles = list(solution.tiling or ())
    gaps = sorted(tile.cells[0] for tile in tiles if tile.shape is TileShape.FILLER)
    return Diagram(
        "unknown",
        f"{caption} {wording.say('proof.attempt')}",
        [Marked("gap", Symbol.DIAMOND, gaps)],
        attempt=[tile for tile in tiles if tile.shape is not TileShape.FILLER],
    )


def proof_diagram(wording: Wording, yard: Yard, piece: Piece, reason: Reason) -> Diagram:
    """Return the diagram that shows why a yard has no tiling."""
    apart = Marked("apart", Symbol.DOT, reason.squares)
    marked, shade = {
        "area-remainder": ([], "counted"),
        "color-imbalance": ([], "dark"),
        "walled-off": ([Marked("uncovered", Symbol.CROSS, reason.squares)], ""),
        "walled-off-part": ([], "counted"),
        "doorway": ([Marked("door", Symbol.RING, reason.squares)], "room"),
        "tight-spot": ([Marked("crowded", Symbol.BLOCK, reason.squares)], ""),
        "too-narrow": ([], "searched"),
        "no-arrangement": ([], "searched"),
        "counting": ([apart], ""),
        "counting-part": ([apart], "counted"),
        "too-few-neighbors": ([apart, Marked("neighbor", Symbol.RING, reason.neighbors)], ""),
    }[reason.phrases[-1]]
    parts = []
    if shade and reason.squares:
        ground = Ground.of(yard, piece)
        parts = [ground.squares(part) for part in parts_of(ground, reason)]
    unmarked = "light" if shade == "dark" else ""
    focus = _at_its_wall(yard, parts[0]) if parts and not marked else None
    caption = reason.worded(wording)
    return Diagram("impossible", caption, marked, parts, shade, unmarked, focus=focus)


def map_diagram(wording: Wording, yard: Yard, piece: Piece, found: StatueMap) -> Diagram:
    marked = [
        Marked("statue-fits", Symbol.TRIANGLE, found.fitting),
        Marked("statue-unknown", Symbol.DIAMOND, found.undecided),
    ]
    has_mark = {*found.fitting, *found.undecided}
    failing = [square for square in open_squares(yard, yard.box) if square not in has_mark]
    rarest = min(filter(None, [found.fitting, found.undecided, failing]), key=len, default=[None])
    return Diagram(
        "",
        found.worded(wording, yard, piece),
        [each for each in marked if each.squares],
        unmarked="statue-fails" if failing else "",
        focus=rarest[0],
    )


def box_to_show(yard: Yard, diagram: Diagram) -> Box:
    """Return the box round all that the diagram marks or, if that is too large, a close-up."""
    if max(yard.rows, yard.cols) <= _ALWAYS_WHOLE:
        return yard.box
    marked = [square for each in diagram.marked for square in each.squares]
    squares = [*marked, *chain.from_iterable(diagram.parts)]
    box = _around(squares).grown(_MARGIN).overlap(yard.box) if squares else yard.box
    has_tiles = diagram.attempt or diagram.outcome == "tileable"
    if max(box.rows, box.cols) <= (_LONGEST_TILED_SIDE if has_tiles else _LONGEST_SIDE):
        return box
    middle = diagram.focus or next(chain(marked, yard.statues), None) or _first_inside(yard)
    return yard.box.close_up(middle, _CLOSE_UP)


def _around(squares: Sequence[Square]) -> Box:
    rows, cols = [row for row, _ in squares], [col for _, col in squares]
    return Box(min(rows), min(cols), max(rows) - min(rows) + 1, max(cols) - min(cols) + 1)


def _first_inside(yard: Yard) -> Square:
    top = ((yard.bounds.top, col) for col in range(yard.cols))
    return next((square for square in top if square not in yard.outside), (0, 0))


def _at_its_wall(yard: Yard, part: Sequence[Square]) -> Square | None:
    """Return a square of a walled-off `part` that is near the wall round it.

    It is the one nearest to the first open square outside `part`. If `part` is the whole yard,
    return None.
    """
    inside = set(part)
    beyond = next((each for each in open_squares(yard, yard.box) if each not in inside), None)
    return beyond and min(part, key=partial(dist, beyond))


def open_squares(yard: Yard, box: Box) -> Iterator[Square]:
    return compress(box.squares(), yard.open_mask(box))
