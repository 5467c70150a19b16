"""Count a narrow yard's perfect tilings, line by line, as the ways to reach each profile."""

from collections import defaultdict
from itertools import pairwise

from tileprint.errors import InputError, UndecidedError
from tileprint.model.tile import Piece
from tileprint.model.yard import Yard
from tileprint.progress import track
from tileprint.solvers.budget import Budget
from tileprint.solvers.profiles import choices, lines_of

MAX_ACROSS = 12
"""The widest yard that is counted. Each further square across doubles the number of profiles."""

_STEPS = 12_000_000
_STEPS_PER_PROFILE = 0.7
_BITS_PER_STEP = 20_000
"""Adding counts costs a step for this many bits. On a long yard, that is most of the work."""


def count_tilings(yard: Yard, piece: Piece, effort: float = 1.0) -> int:
    """Return the exact number of perfect tilings. Turned and mirrored ones count separately."""
    width = min(yard.rows, yard.cols)
    if width > MAX_ACROSS:
        raise InputError(
            f"The yard is {width:,} squares across its narrow side, past the limit of "
            f"{MAX_ACROSS} for counting tilings. Count a narrower yard, or leave out --count."
        )
    if yard.area % piece.size:
        return 0
    budget = Budget(_STEPS * effort)
    lines = lines_of(yard.open_mask(yard.box), yard.cols)
    ways = {0: 1}
    for line, ahead in track("Counting tilings", pairwise(lines), len(lines) - 1):
        if not budget:
            raise UndecidedError(
                "Counting the tilings takes more work than the effort allows. "
                "Raise --effort, or count a shorter yard."
            )
        price = _STEPS_PER_PROFILE + max(ways.values()).bit_length() / _BITS_PER_STEP
        for square, tiles in choices(piece, width, line, ahead):
            budget.spend(1 + price * len(ways))
            ways = _cover(square, tiles, ways)
        if not ways:
            return 0
        ways = {profile >> width: count for profile, count in ways.items()}
    return ways[0]


def _cover(square: int, tiles: list[int], ways: dict[int, int]) -> dict[int, int]:
    after: dict[int, int] = defaultdict(int)
    for profile, count in ways.items():
        if profile & square:
            after[profile ^ square] += count
            continue
        for tile in tiles:
            if not profile & tile:
                after[(profile | tile) ^ square] += count
    return after
