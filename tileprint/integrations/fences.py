"""Find the fenced blocks of a Markdown text, but not those that another block only quotes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_OPENING = re.compile(r"([ >]*)(`{3,}(?=[^`]*$)|~{3,})\s*(.*?)\s*")
_CONTAINER = re.compile(r"[ >]*(?:[-*+:] |\d+[.)] |!!!|\?\?\?|===|\[\^)")
"""A list item, definition, admonition, tab or footnote, whose contents are indented."""
_INDENT = 4


@dataclass(frozen=True)
class Fence:
    start: int
    end: int
    """The index of the line after the block."""
    prefix: str
    """The indent and quote marks before each line."""
    info: str
    body: list[str]
    closed: bool


def fences(lines: Sequence[str]) -> Iterator[Fence]:
    index = 0
    while index < len(lines):
        opening = _OPENING.fullmatch(lines[index])
        if not opening or _in_indented_code(lines, index):
            index += 1
            continue
        prefix, marks, info = opening.groups()
        closing = re.compile(rf"[ >]{{0,{len(prefix) + _INDENT - 1}}}{marks}{marks[0]}*\s*")
        last = next((i for i in range(index + 1, len(lines)) if closing.fullmatch(lines[i])), None)
        body = [line.lstrip(" >") for line in lines[index + 1 : last]]
        # Python-Markdown reads a fence that never closes as plain text.
        end = index + 1 if last is None else last + 1
        yield Fence(index, end, prefix, info, body, last is not None)
        index = end


def _in_indented_code(lines: Sequence[str], index: int) -> bool:
    """Return whether a line is indented further than the block that holds it accounts for."""
    depth = _depth(lines[index])
    if depth < _INDENT:
        return False
    for line in reversed(lines[:index]):
        if line.strip(" >") and _depth(line) <= depth - _INDENT:
            return not _CONTAINER.match(line) or depth - _depth(line) >= 2 * _INDENT
    return True


def _depth(line: str) -> int:
    text = re.sub(r"^(?: {0,3}> ?)+", "", line)
    return len(text) - len(text.lstrip(" "))
