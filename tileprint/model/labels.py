"""What is written on a tile."""

from collections.abc import Callable, Iterable
from itertools import chain
from string import ascii_uppercase

LABEL_STYLES = ("numbers", "letters", "none")


def labeler(style: str, start: int) -> Callable[[int], str]:
    """Return the function from a tile's number to its label. Letters begin at A, and repeat."""
    if style == "letters":
        return lambda number: ascii_uppercase[(number - start) % len(ascii_uppercase)]
    return str if style == "numbers" else lambda number: ""


def number_runs(numbers: Iterable[int]) -> list[str]:
    """Write rising numbers, with three or more in a row as a run: ``1–6``, ``9``, ``10``."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] + 1 == number:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = ([f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run) for run in runs)
    return list(chain.from_iterable(parts))
