"""Part what a program printed with nothing between: two numbers, or a prompt and a row."""

import re
from collections.abc import Sequence
from itertools import chain

from tileprint.grading.grid import NEVER_LABELS, Spacing, padded_grid

_PROMPT = re.compile(r" *+([A-Za-z][a-z]++) (?!\1).*[a-z\]][.?!>]*+")
"""Two words or more, up to the last of them: ``Enter the size``."""
_SMALL_WORD = re.compile(r"[a-z]{2}")
_SHELL_PROMPT = re.compile(
    r"""(?: \([\w.-]{1,40}\)\ )?                                # (venv)
    (?: \[? (?:(?<![A-Z])[A-Z])? [a-z][\w.-]{0,31}+ @ [\w.-]{1,64}+
        [:\ ] .{1,200}? [$%\#] (?!\S)                           # user@host:~$
      | (?:PS\ )? [A-Z]:\\ [^>]{0,200}+ >                       # C:\Users>
    )""",
    re.VERBOSE,
)
_CELL = re.compile(r" *+(?:-?[1-9][0-9]*+|.?)")
_NUMBERS = re.compile(r"(?:[-0-9 ]++[^-0-9 ]?)++")
"""Digits, and lone marks for statues."""
_CELL_WIDTHS = (4, 3, 2)


def prompt_before(line: str, below: str) -> str:
    """The words that start `line`, if the rest of it is as long as the row `below`."""
    if not (found := _PROMPT.match(line)) or _SMALL_WORD.search(below):
        return ""
    row = line[found.end() :]
    if row.startswith(" ") and len(row) - 1 == len(below) > 1:  # The blank is the prompt's.
        return found[0] + " "
    is_row = len(row.split()) == len(below.split()) > 1 or len(row) == len(below) > 1
    return found[0] if is_row else ""


def without_shell_prompt(line: str, above: str) -> str:
    """A last row that has no line break is followed by the shell's prompt."""
    found = _SHELL_PROMPT.search(line)
    return line[: found.start()] if found and 2 * found.start() > max(len(above), 2) else line


def with_cells_apart(lines: Sequence[str], name: str) -> Sequence[str]:
    """Put blanks between numbers that fill their width and touch, as ``%2d`` prints `` 610-1``."""
    numeric = [line for line in lines if len(line) > 3 and _NUMBERS.fullmatch(line)]
    if not any(" " in line for line in numeric):
        return lines
    for width in _CELL_WIDTHS:
        joined = re.compile(rf"[^ ]{{{width + 1}}}")
        if any(joined.search(line) and _cells(line, width) for line in numeric):
            rows = {line: cells for line in numeric if (cells := _cells(line, width))}
            board = [[cell.strip() for cell in rows[line]] for line in numeric if line in rows]
            if 2 * len(board) > len(numeric) and _is_board(board, name):
                return [" ".join(rows.get(line, [line])) for line in lines]
    return lines


def _cells(line: str, width: int) -> list[str]:
    """Empty unless each `width` characters are one label, aligned to the right."""
    cells = [] if len(line) % width else re.findall("." * width, line)
    return cells if all(map(_CELL.fullmatch, cells)) else []


def _is_board(rows: list[list[str]], name: str) -> bool:
    """Whether the numbers count up and touch their equals, as pairs of packed digits do not."""
    numbers = {int(label) for label in set(chain.from_iterable(rows)) if label.isdecimal()}
    if 2 * len(numbers) < max(numbers, default=1):
        return False
    width = max(map(len, rows))
    grid = padded_grid([row for row in rows if 2 * len(row) > width], Spacing.SPACED, name)
    sizes = [len(patch) for _, patch in grid.patches(NEVER_LABELS)]
    return 3 * sizes.count(1) < sum(sizes)
