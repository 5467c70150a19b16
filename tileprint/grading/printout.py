"""Strip what a program prints round its labels: colors, borders, brackets and captions."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tileprint.grading.grid import MAX_TEXT_LENGTH, too_many_squares
from tileprint.grading.run_ons import prompt_before, with_cells_apart, without_shell_prompt
from tileprint.limits import MAX_SQUARES
from tileprint.readers.tables.delimited import SEPARATORS, declared_separator, find_separator

_MOST_SEPARATORS = MAX_SQUARES + MAX_SQUARES // 4

_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\a\x1b\n]*+\a|[ -/]*+[0-~])")
_BOX_DRAWING = re.compile("[\u2500-\u257f]")
_BAR = re.compile("[│┃║┆┇┊┋╎╏¦]")
_RULE = re.compile(r"(?=.*(?:--|==|~~|[-:]\||\+))[\s|+:=~-]++")
"""A line of border: ``+---+``. By then, box drawing is ``|`` and ``+``."""
_CAPTION = re.compile(
    r"""(?=.*[^\W\d_]{2}) .* (?: [:=] | [a-z]{2}\?(?=\ ) )  # Enter k:
    | \s*+ (?: \d++: | [a-z][:=] | [a-z]\ =\ (?=\[) )      # 0:
    | [^\[]* [a-z]{2} [ .]++ (?=\[\s*+\[)                 # The board is [[
    """,
    re.VERBOSE,
)
"""A prompt or a heading, which may have a row after it on its line."""

# Lists, as programs print them. Every kind of bracket is a square one by then.
_BRACKETS = str.maketrans("(){}", "[][]")
_TYPE_NAME = re.compile(r"(?<![\w.])[a-z][\w.]*+\((?:([^()\[\],\n]++)\)|(?=\[))")
"""``np.int64(3)``, and the start of ``array([``."""
_LAST_KEYWORDS = re.compile(r"(?<=\]),\s*+[a-z]++=[^\n]*\)")
"""``, dtype=int8)``."""
_INNER_LIST = re.compile(r"\[([^\[\]]*+)\]")
_WRAPPED_LIST = re.compile(r"\[[^\[\]\n]*+\n[^\[\]]*+\][\], ]*+")
_NESTED = re.compile(r"\[\s*+\[")
_OPENING = re.compile(r"^\s*+\[\s*+\[")
_BETWEEN_LISTS = re.compile(r"\][\s,;]*+\[")
_QUOTED = re.compile(r"""'[^']*+'|"[^"]*+\"""")
_STRINGS = re.compile(rf"\[(?: *+(?:{_QUOTED.pattern}) *+,?){{2,}}+ *+\]")
_ITEM_GAP = re.compile(r"\S[\s,]++\S")


class Line(NamedTuple):
    """A line of a file, or one of the rows that are printed on it."""

    number: int
    text: str
    caption: str = ""
    """What stood before the text: ``Enter k:``."""
    opens_list: bool = False
    """Whether a list of rows starts here."""
    end_blanks: int = 0
    """How many blanks followed the text. One may be a statue."""


def stripped_lines(text: str, name: str) -> list[Line]:
    """The lines of `text` without their decoration. A line that is only a border is left out."""
    if len(text) > MAX_TEXT_LENGTH or max(map(text.count, SEPARATORS + "\n[")) > _MOST_SEPARATORS:
        raise too_many_squares(name)
    separator, text = declared_separator(_TERMINAL_CODE.sub("", text).replace("\xa0", " "))
    if separator:
        text = text.replace(separator, ",")
    if "@" in text or ":\\" in text:
        pairs = pairwise(["", *text.split("\n")])
        text = "\n".join(without_shell_prompt(line, above) for above, line in pairs)
    text = _BOX_DRAWING.sub("+", _BAR.sub("|", text))
    if "(" in text:
        text = _TYPE_NAME.sub(r"\1", _LAST_KEYWORDS.sub(_only_line_breaks, text))
    text = _WRAPPED_LIST.sub(_on_one_line, text.translate(_BRACKETS))
    if not _NESTED.search(text):
        text = _with_strings_as_rows(text)
    lines = []
    for number, (line, below) in enumerate(pairwise([*text.removesuffix("\n").split("\n"), ""]), 1):
        if _RULE.fullmatch(line) and line.strip() != "+":
            continue
        caption = found[0] if (found := _CAPTION.match(line)) else ""
        caption += prompt_before(line[len(caption) :], below)
        first, *more = _rows_in(rest := line[len(caption) :])
        row, opens_list = first.rstrip(" \r"), bool(_NESTED.search(rest))
        lines.append(Line(number, row, caption.strip(), opens_list, len(first) - len(row)))
        lines += (Line(number, each) for each in more)
    texts = with_cells_apart([line.text for line in lines], name)
    return [
        line if line.text == text else line._replace(text=text)
        for line, text in zip(lines, texts, strict=True)
    ]


def without_bars(lines: Sequence[str]) -> list[str]:
    """Keep the bars that set every square apart. Those round rows, blocks or tiles are borders."""
    filled = [line.strip() for line in lines if line]
    if not any("|" in line for line in filled):
        return list(lines)
    if all(line.startswith("|") and line.endswith("|") for line in filled):
        lines = [line.strip()[1:-1] for line in lines]
    cells = (cell for line in lines for cell in line.split("|"))
    if find_separator("\n".join(lines)) == "|" and not any(map(_ITEM_GAP.search, cells)):
        return list(lines)
    return [line.replace("|", " ").rstrip(" ") for line in lines]


def _with_strings_as_rows(text: str) -> str:
    """Turn a list of whole rows, ``['AAB', 'ABB']``, into a list of lists.

    A board that is printed row by row has many lists, and short strings in them.
    """
    lists = text.count("[")

    def nested(match: re.Match[str]) -> str:
        rows = [string[1:-1] for string in _QUOTED.findall(match[0])]
        longest = max(map(len, rows))
        if longest < 2 or not (lists == 1 or lists < len(rows) <= longest):
            return match[0]
        return "[" + ",".join(f"[{row}]" for row in rows) + "]"

    return _STRINGS.sub(nested, text)


def _only_line_breaks(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _on_one_line(match: re.Match[str]) -> str:
    """A list that was wrapped, with its line breaks after it, so that lines keep their numbers."""
    return match[0].replace("\n", " ") + _only_line_breaks(match)


def _rows_in(line: str) -> Iterator[str]:
    """The rows on a line: a pair of brackets holds either a row or one square."""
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
