"""Every verdict's code and wording, in one place. Scripts rely on the codes."""

from collections.abc import Sequence
from typing import NamedTuple

from tileprint.errors import counted
from tileprint.model.checker import name_squares
from tileprint.model.tile import Piece
from tileprint.model.yard import Box, Square, square_name


class Reason(NamedTuple):
    code: str
    text: str


UNDECIDED = Reason(
    "undecided",
    "The search used up its effort with neither a tiling nor a proof that there is none.",
)


def tiled(area: int, piece: Piece) -> Reason:
    if not area:
        return Reason("tiled", "The yard has no square to tile, so it needs no tile.")
    return Reason(
        "tiled", f"The yard's {area:,} squares take {counted(area // piece.size, 'tile')}."
    )


def area_remainder(area: int, piece: Piece) -> Reason:
    return Reason(
        "area-remainder",
        f"The yard has {counted(area, 'square')} to tile, and {area:,} is no multiple of "
        f"{piece.size}: the area leaves a remainder of {area % piece.size}.",
    )


def walled_off_square(square: Square) -> Reason:
    return Reason(
        "walled-off", f"The square at {square_name(square)} is walled off: no tile fits on it."
    )


def walled_off_part(square: Square, area: int) -> Reason:
    return Reason(
        "walled-off",
        f"The part of the yard at {square_name(square)} is walled off: no tile can join it to the "
        f"rest. Its {area:,} squares leave a remainder of {area % 3}.",
    )


def tight_spot(squares: Sequence[Square]) -> Reason:
    return Reason(
        "tight-spot",
        f"The squares at {name_squares(squares)} cannot all be covered: "
        "the tiles that fit there get in each other's way.",
    )


def doorway(doors: Sequence[Square]) -> Reason:
    named = name_squares(doors)
    if len(doors) == 1:
        return Reason(
            "doorway",
            f"The rooms on either side of the door at {named} cannot both come out even: "
            "whichever one takes the door's square, neither area is a multiple of 3.",
        )
    return Reason(
        "doorway",
        f"The rooms joined by the doors at {named} cannot all come out even: "
        "however they share the doors' squares, some room's area is no multiple of 3.",
    )


def too_narrow(box: Box) -> Reason:
    return Reason(
        "too-narrow",
        f"The {box.rows}x{box.cols} stretch at {box.top},{box.left} is too narrow for the tiles "
        "to come out even: every way to lay them along it leaves a gap.",
    )


def no_arrangement(square: Square, area: int) -> Reason:
    return Reason(
        "no-arrangement",
        f"A complete search shows that no arrangement of tiles covers the {area:,} squares "
        f"joined to {square_name(square)}, although their number is a multiple of 3.",
    )


def color_imbalance(one: int, other: int) -> Reason:
    fewer, more = sorted((one, other))
    return Reason(
        "color-imbalance",
        f"Colored like a chessboard, the yard has {counted(fewer, 'square')} of one color, "
        f"{more:,} of the other. Every domino covers one of each.",
    )


def too_few_neighbors(squares: Sequence[Square], neighbors: Sequence[Square]) -> Reason:
    return Reason(
        "too-few-neighbors",
        f"The {len(squares):,} squares at {name_squares(squares)} each need a neighbor to share "
        f"a domino with, but have only {len(neighbors):,} between them: {name_squares(neighbors)}.",
    )
