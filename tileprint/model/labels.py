"""What is written on a tile."""

from collections.abc import Callable
from string import ascii_uppercase

LABEL_STYLES = ("numbers", "letters", "none")


def labeler(style: str, start: int) -> Callable[[int], str]:
    """The function from a tile's number to its label. Letters begin at A, and repeat."""
    if style == "letters":
        return lambda number: ascii_uppercase[(number - start) % len(ascii_uppercase)]
    return str if style == "numbers" else lambda number: ""
