"""Every verdict's code and wording, in one place. Scripts rely on the codes."""

from collections.abc import Sequence
from typing import NamedTuple

from tileprint.errors import counted, listed
from tileprint.model.checker import name_squares
from tileprint.model.tile import Piece
from tileprint.model.yard import Square, square_name

_DOORS_NAMED = 6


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


def walled_off_part(square: Square, area: int, piece: Piece) -> Reason:
    return Reason(
        "walled-off",
        f"The part of the yard at {square_name(square)} is walled off: no tile can join it to the "
        f"rest. Its {area:,} squares leave a remainder of {area % piece.size}.",
    )


def tight_spot(squares: Sequence[Square]) -> Reason:
    return Reason(
        "tight-spot",
        f"The squares at {name_squares(squares)} cannot all be covered: "
        "the tiles that fit there get in each other's way.",
    )


def doorway(doors: Sequence[Square]) -> Reason:
    names = [square_name(door) for door in doors[:_DOORS_NAMED]]
    if len(doors) == 1:
        return Reason(
            "doorway",
            f"The rooms on either side of the door at {names[0]} cannot both come out even: "
            "whichever takes the door's square, their areas are no multiples of 3.",
        )
    if len(doors) > len(names):
        names.append(f"{len(doors) - len(names):,} more")
    return Reason(
        "doorway",
        f"The rooms joined by the doors at {listed(names, 'and')} cannot all come out even: "
        "however they share the doors' squares, some room's area is no multiple of 3.",
    )


def too_narrow(square: Square, rows: int, cols: int) -> Reason:
    return Reason(
        "too-narrow",
        f"The {rows}x{cols} stretch at {square_name(square)} is too narrow for the tiles to come "
        "out even: every way to lay them along it leaves a gap.",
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
