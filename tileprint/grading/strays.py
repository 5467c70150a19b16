"""Tell the rows of a board from other lines, so that none is dropped to let an answer pass."""

import re
from collections.abc import Sequence
from string import ascii_letters

from tileprint.grading.grid import UNFILLED
from tileprint.grading.printout import Line

WORD = re.compile(r"[^\s,;|'\"]+")
_NUMBER = re.compile(r"-?\d++(?:\.0*+)?")
_DOUBLED_LETTER = re.compile(r"([^\W\d_])\1")


def has_row_after(board: Sequence[Line], lines: Sequence[Line]) -> bool:
    """Whether one of `lines` below `board` looks like a row: a stray one, or a later board's."""
    last = board[-1]
    later = [line for line in lines if line.number > last.number]
    if not later:
        return False
    known = {word for line in board for word in WORD.findall(line.text)}
    counts = [len(WORD.findall(line.text)) for line in board]
    width = max(counts)
    is_packed = 2 * counts.count(1) >= len(board)
    marks = UNFILLED.intersection("".join(known)) if is_packed else UNFILLED & known
    captioned = {line.number: line for line in later if line.caption}

    def is_label(word: str) -> bool:
        return word in known or bool(_NUMBER.fullmatch(word)) or word in set(ascii_letters)

    def is_row(line: Line) -> bool:
        words = WORD.findall(line.text)
        # After a caption stands a count or a square, unless it is printed just as a row is.
        if caption := captioned.get(line.number):
            is_like_board = caption.opens_list or bool(last.caption)
            if not is_like_board or len(words) != width:
                return False
        if len(words) > 1 and all(map(is_label, words)):
            return any(word in marks or word[-1].isalnum() for word in words)
        text = "".join(words)
        if len(text) > 1 and marks.issuperset(text):
            return True
        if not is_packed or len(words) > 2:
            return False
        if text.isdigit():  # Two digits are likelier a count.
            return len(text) > 2 and not any(map(str.isalpha, known))
        return bool(_DOUBLED_LETTER.search(text))

    return any(map(is_row, later))
