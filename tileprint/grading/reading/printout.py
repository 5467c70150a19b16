"""Strip what a program prints round its labels: colors, borders, brackets and captions."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from tileprint.grading.reading.grid import (
    MAX_TEXT_LENGTH,
    NEVER_LABELS,
    Spacing,
    padded_grid,
    too_many_squares,
)
from tileprint.limits import MAX_SQUARES
from tileprint.readers.tables.delimited import SEPARATORS, declared_separator, find_separator

_MOST_SEPARATORS = MAX_SQUARES + MAX_SQUARES // 4

_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\a\x1b\n]*+\a|[ -/]*+[0-~])")
_BOX_DRAWING = re.compile("[\u2500-\u257f]")
_BAR = re.compile("[│┃║┆┇┊┋╎╏¦]")
_RULE = re.compile(r"(?=.*(?:--|==|~~|[-:]\||\+))[\s|+:=~-]++")
"""Matches a border line, such as ``+---+``, once box drawing has become ``|`` and ``+``."""
_CAPTION = re.compile(
    r"""(?=.*[^\W\d_]{2}) .* (?: [:=] | [a-z]{2}\?(?=\ ) )  # Enter k:
    | \s*+ (?: \d++: | [a-z][:=] | [a-z]\ =\ (?=\[) )      # 0:
    | [^\[]* [a-z]{2} [ .]++ (?=\[\s*+\[)                 # The board is [[
    """,
    re.VERBOSE,
)
"""Matches a prompt or a heading, which may have a row after it on its line."""

# Lists, as programs print them. These match once every bracket has been made a square one.
_BRACKETS = str.maketrans("(){}", "[][]")
_TYPE_NAME = re.compile(r"(?<![\w.])[a-z][\w.]*+\((?:([^()\[\],\n]++)\)|(?=\[))")
"""Matches a type's name round a value, as in ``np.int64(3)`` or at the start of ``array([``."""
_LAST_KEYWORDS = re.compile(r"(?<=\]),\s*+[a-z]++=[^\n]*\)")
"""Matches the keywords that end a printed array, as in ``, dtype=int8)``."""
_INNER_LIST = re.compile(r"\[([^\[\]]*+)\]")
_WRAPPED_LIST = re.compile(r"\[[^\[\]\n]*+\n[^\[\]]*+\][\], ]*+")
_NESTED = re.compile(r"\[\s*+\[")
_OPENING = re.compile(r"^\s*+\[\s*+\[")
_BETWEEN_LISTS = re.compile(r"\][\s,;]*+\[")
_QUOTED = re.compile(r"""'[^']*+'|"[^"]*+\"""")
_STRINGS = re.compile(rf"\[(?: *+(?:{_QUOTED.pattern}) *+,?){{2,}}+ *+\]")
_ITEM_GAP = re.compile(r"\S[\s,]++\S")

_PROMPT = re.compile(r" *+([A-Za-z][a-z]++) (?!\1).*[a-z\]][.?!>]*+")
"""Matches a prompt of two words or more with no colon, as in ``Enter the size``."""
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
"""Matches a line of digits, with lone marks for statues among them."""
_CELL_WIDTHS = (4, 3, 2)


class PrintedLine(NamedTuple):
    """A line of a file, or one of the rows that are printed on it."""

    number: int
    text: str
    caption: str = ""
    """What stood before the text: ``Enter k:``."""
    opens_list: bool = False
    """Whether a list of rows starts here."""
    end_blanks: int = 0
    """How many blanks followed the text. Such a blank may be a statue."""


def stripped_lines(text: str, name: str) -> list[PrintedLine]:
    """Return the lines of `text` less their decoration. A line that is only a border is dropped."""
    if len(text) > MAX_TEXT_LENGTH or max(map(text.count, SEPARATORS + "\n[")) > _MOST_SEPARATORS:
        raise too_many_squares(name)
    separator, text = declared_separator(_TERMINAL_CODE.sub("", text).replace("\xa0", " "))
    if separator:
        text = text.replace(separator, ",")
    if "@" in text or ":\\" in text:
        pairs = pairwise(["", *text.split("\n")])
        text = "\n".join(_without_shell_prompt(line, above) for above, line in pairs)
    text = _BOX_DRAWING.sub("+", _BAR.sub("|", text))
    if "(" in text:
        text = _TYPE_NAME.sub(r"\1", _LAST_KEYWORDS.sub(lambda m: "\n" * m[0].count("\n"), text))
    text = _WRAPPED_LIST.sub(_on_one_line, text.translate(_BRACKETS))
    if not _NESTED.search(text):
        text = _with_strings_as_rows(text)
    lines = []
    for number, (line, below) in enumerate(pairwise([*text.removesuffix("\n").split("\n"), ""]), 1):
        if _RULE.fullmatch(line) and line.strip() != "+":
            continue
        caption = found[0] if (found := _CAPTION.match(line)) else ""
        caption += _prompt_before(line[len(caption) :], below)
        first, *more = _rows_in(rest := line[len(caption) :])
        row, opens_list = first.rstrip(" \r"), bool(_NESTED.search(rest))
        lines.append(PrintedLine(number, row, caption.strip(), opens_list, len(first) - len(row)))
        lines += (PrintedLine(number, each) for each in more)
    texts = _with_cells_apart([line.text for line in lines], name)
    return [
        line if line.text == text else line._replace(text=text)
        for line, text in zip(lines, texts, strict=True)
    ]


def without_bars(lines: Sequence[str]) -> list[str]:
    """Return `lines` without the bars that are only borders. Bars between all squares stay."""
    if not any("|" in line for line in lines):
        return list(lines)
    rows = [line.strip().split("|") for line in lines]
    for gap in (1, 0):  # Where each square has its own box, every second cell is the gap between.
        if not any(cell.strip() for row in rows for cell in row[gap::2]):
            lines = ["|".join(row[1 - gap :: 2]) for row in rows]
    if all(line.strip()[:1] == line.strip()[-1:] == "|" for line in lines if line):
        lines = [line.strip()[1:-1] for line in lines]
    cells = (cell for line in lines for cell in line.split("|"))
    if find_separator("\n".join(lines)) == "|" and not any(map(_ITEM_GAP.search, cells)):
        return list(lines)
    return [line.replace("|", " ").rstrip(" ") for line in lines]


def _with_strings_as_rows(text: str) -> str:
    """Turn a list of whole rows, ``['AAB', 'ABB']``, into a list of lists.

    A board that is printed as one list for each row is left alone. It is known by its many lists
    and short strings.
    """
    lists = text.count("[")

    def nested(match: re.Match[str]) -> str:
        rows = [string[1:-1] for string in _QUOTED.findall(match[0])]
        longest = max(map(len, rows))
        if longest < 2 or not (lists == 1 or lists < len(rows) <= longest):
            return match[0]
        return "[" + ",".join(f"[{row}]" for row in rows) + "]"

    return _STRINGS.sub(nested, text)


def _on_one_line(match: re.Match[str]) -> str:
    """Return a wrapped list on one line, with its line breaks after it to keep the line numbers."""
    return match[0].replace("\n", " ") + "\n" * match[0].count("\n")


def _rows_in(line: str) -> Iterator[str]:
    """Yield the rows on a line. A pair of brackets holds either a row or one square."""
    if "[" not in line and "]" not in line:
        yield line
        return
    lists = _INNER_LIST.findall(line)
    is_sentence = any(map(str.isalpha, _INNER_LIST.sub("", line)))
    if is_sentence or _NESTED.search(line) or any(map(_ITEM_GAP.search, lists)):
        rows = [line] if is_sentence else _BETWEEN_LISTS.split(line)
        if len(rows) > 1:  # The opening brackets would set the first row further in.
            rows[0] = _OPENING.sub("", rows[0])
    else:
        rows = [_BETWEEN_LISTS.sub("|", line)]
    for row in rows:
        row = row.replace("[", " ").replace("]", " ").rstrip(" ,;")
        # numpy puts no commas between strings, and a string may be a blank.
        yield ",".join(_QUOTED.findall(row)) if "," not in row and "' '" in row else row


def _prompt_before(line: str, below: str) -> str:
    """Return the prompt that starts `line` if a row like the one `below` follows it, or ""."""
    if not (found := _PROMPT.match(line)) or _SMALL_WORD.search(below):
        return ""
    row = line[found.end() :]
    # The space belongs to the prompt, and is no blank square.
    if row.startswith(" ") and len(row) - 1 == len(below) > 1:
        return found[0] + " "
    is_row = len(row.split()) == len(below.split()) > 1 or len(row) == len(below) > 1
    return found[0] if is_row else ""


def _without_shell_prompt(line: str, above: str) -> str:
    """Return `line` without a shell's prompt, which follows a last row with no line break."""
    found = _SHELL_PROMPT.search(line)
    return line[: found.start()] if found and 2 * found.start() > max(len(above), 2) else line


def _with_cells_apart(lines: Sequence[str], name: str) -> Sequence[str]:
    """Return `lines` with spaces between numbers that touch, as ``%2d`` prints `` 610-1``."""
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
    """Split a line into right-aligned labels of `width` characters, or return [] if it fails."""
    cells = [] if len(line) % width else re.findall("." * width, line)
    return cells if all(map(_CELL.fullmatch, cells)) else []


def _is_board(rows: list[list[str]], name: str) -> bool:
    """Return whether the numbers look like tiles' labels: few are skipped, and equals touch.

    Pairs of packed digits that were misread as numbers fail that test.
    """
    numbers = {int(label) for label in set(chain.from_iterable(rows)) if label.isdecimal()}
    if 2 * len(numbers) < max(numbers, default=1):
        return False
    width = max(map(len, rows))
    grid = padded_grid([row for row in rows if 2 * len(row) > width], Spacing.SPACED, name)
    sizes = [len(patch) for _, patch in grid.patches(NEVER_LABELS)]
    return 3 * sizes.count(1) < sum(sizes)
