"""Put the statues and blocks of the options on a yard."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random, SystemRandom

from tileprint.errors import InputError, counted
from tileprint.model.tile import Piece
from tileprint.model.yard import Box, Square, Yard, square_name
from tileprint.options.table import Options
from tileprint.solvers.choose import solve

_RANDOM_SQUARES_TRIED = 200_000
"""A random statue is placed again until the yard is tileable, or this many squares are solved."""
_MOST_DRAWS = 30
_DRAW_EFFORT = 0.02
_SEEDS = 10**6


def with_blocks(yard: Yard, blocks: Iterable[Box]) -> Yard:
    blocked = set(yard.blocked)
    for block in dict.fromkeys(blocks):
        check_inside("--block", block, yard)
        if statues := block.select(yard.statues):
            raise InputError(
                f"--block {block} covers the statue at {square_name(statues[0])}. Move one."
            )
        blocked.update(block.squares())
    return replace(yard, blocked=frozenset(blocked - yard.outside))


def with_statues(
    bare: Yard, piece: Piece, options: Options
) -> tuple[Yard, tuple[Square, ...], int | None]:
    """Return the yard, the statues that were placed on it, and the seed of any random ones."""
    seed = seed_of(options) if "random" in options.statue else None
    rng = Random(seed)
    for _ in range(min(_RANDOM_SQUARES_TRIED // bare.box.area + 1, _MOST_DRAWS)):
        placed = place_statues(bare, options.statue, rng)
        yard = replace(bare, statues=bare.statues + placed)
        if seed is None or yard.area % piece.size or yard.box.area > _RANDOM_SQUARES_TRIED:
            break
        if solve(yard, piece, fillers=False, effort=_DRAW_EFFORT).tileable is not False:
            break
    return yard, placed, seed


def place_statues(yard: Yard, wishes: tuple[Square | str, ...], rng: Random) -> tuple[Square, ...]:
    if len(wishes) > yard.area:
        raise InputError(
            f"--statue is given {counted(len(wishes), 'time')}, but the yard has "
            f"{counted(yard.area, 'free square')}. Use fewer statues."
        )
    center = (yard.rows // 2, yard.cols // 2)
    squares = [wish if isinstance(wish, tuple) else center for wish in wishes if wish != "random"]
    taken = set(yard.statues)
    for square in squares:
        check_inside("--statue", Box(*square, 1, 1), yard)
        if square in taken:
            raise InputError(f"--statue {square_name(square)} is given twice. Leave one out.")
        if square in yard.blocked or square in yard.outside:
            raise InputError(
                f"--statue {square_name(square)} is on a square that is not tiled. Move it."
            )
        taken.add(square)
    while len(squares) < len(wishes):
        square = rng.randrange(yard.rows), rng.randrange(yard.cols)
        if not (square in taken or square in yard.blocked or square in yard.outside):
            squares.append(square)
            taken.add(square)
    return tuple(squares)


def check_inside(option: str, box: Box, yard: Yard) -> None:
    """Refuse a square or a box that is not wholly on the yard."""
    if box.overlap(yard.box) != box:
        value = square_name(box[:2]) if option in ("--statue", "--mark") and box.area == 1 else box
        raise InputError(
            f"{option} {value} is off the yard: rows and columns count from 0, so the last row is "
            f"{yard.rows - 1} and the last column is {yard.cols - 1}."
        )


def seed_of(options: Options) -> int:
    """Return the user's seed, or else a fresh one that is short enough to type."""
    return SystemRandom().randrange(_SEEDS) if options.seed is None else options.seed
