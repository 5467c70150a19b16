"""Walk along a narrow yard, line by line.

All that the tiles laid so far mean for the rest is their *profile*: which squares of this line
and the next they cover. A line is a bit mask, and a profile holds the next line above this one.
"""

from collections.abc import Iterable
from functools import lru_cache

from tileprint.model.tile import OFFSETS, Piece

_DIGITS = bytes.maketrans(b"\x00\x01", b"01")


def lines_of(mask: bytearray, cols: int) -> list[int]:
    """Return a mask's rows as bit masks, or its columns if they are shorter, and then a 0."""
    digits = mask.translate(_DIGITS)
    lines: Iterable[bytearray]
    if runs_down(len(mask) // cols, cols):
        lines = (digits[start : start + cols] for start in range(0, len(digits), cols))
    else:
        lines = (digits[col::cols] for col in range(cols))
    return [*(int(line[::-1], 2) for line in lines), 0]


def runs_down(rows: int, cols: int) -> bool:
    """Return whether the yard is walked row by row, and not column by column."""
    return cols <= rows


@lru_cache(maxsize=1024)
def choices(piece: Piece, width: int, line: int, ahead: int) -> list[tuple[int, list[int]]]:
    """Return each open square of `line` with the tiles that start on it, all as bit masks."""
    is_open = line | ahead << width
    starting: dict[int, list[int]] = {1 << bit: [] for bit in range(width) if line >> bit & 1}
    for shape in piece.shapes:
        offsets = OFFSETS[shape]
        for left in range(width - max(right for _, right in offsets)):
            tile = sum(1 << down * width + left + right for down, right in offsets)
            if tile & is_open == tile:
                starting[tile & -tile].append(tile)
    return list(starting.items())
