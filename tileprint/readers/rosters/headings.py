"""What a heading means, by the words in ``templates/headings.toml``."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, lru_cache

from tileprint import builtin
from tileprint.readers.tables.rows import InputRow
from tileprint.readers.tables.table import LONGEST_HEADING, is_same

Choice = int | str
"""A ``--name-column``: a number from 1, or a heading."""

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""The characters of Thai, Japanese, Chinese and Korean, which need no space between words."""

ONE_WORD = re.compile(rf"[^\s,{UNSPACED}]++")

_WORD = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LONGEST_PHRASE = 12


class Role(StrEnum):
    """What a word of a heading means. Each role is a list in ``templates/headings.toml``."""

    WHOLE = auto()
    NAME = auto()
    FIRST = auto()
    NICKNAME = auto()
    PARTICLE = auto()
    LAST = auto()
    SECOND_LAST = auto()
    LEADING_LAST = auto()
    PUPIL = auto()
    FILLER = auto()
    OTHER = auto()
    SUMMARY = auto()


WHOLES = (Role.WHOLE, Role.NAME, Role.PUPIL)
"""The roles of a column that may hold a whole name, the likeliest first."""
_PARTS = frozenset(Role) - {Role.PUPIL, Role.FILLER, Role.OTHER, Role.SUMMARY}


@dataclass(frozen=True)
class Heading:
    """The words of a cell, as a heading."""

    roles: tuple[Role, ...]
    """The roles of the heading's known words, in order."""
    is_sure: bool
    """Whether all the heading's words are known."""
    has_number: bool

    @property
    def part(self) -> Role | None:
        """The part of a pupil's name that the heading stands over, if any."""
        parts = _PARTS.intersection(self.roles)
        if Role.OTHER in self.roles or Role.SUMMARY in self.roles:
            return None
        if not parts:
            is_alone = self.is_sure and not self.has_number  # "Pupil 1" and "Pupil A" are pupils.
            return Role.PUPIL if is_alone and set(self.roles) == {Role.PUPIL} else None
        return Role.WHOLE if len(parts) > 1 else next(iter(parts))

    @property
    def is_known(self) -> bool:
        """Whether any of the heading's words tells what its column holds."""
        return bool(set(self.roles) - {Role.FILLER})

    @property
    def is_summary(self) -> bool:
        """Whether the text sums up the class, as ``Total: 28 pupils`` does."""
        return self.is_sure and Role.SUMMARY in self.roles and _PARTS.isdisjoint(self.roles)

    @property
    def rank(self) -> tuple[bool, bool, bool]:
        """A sort key: of two headings for one part, the higher is likelier the pupils' own."""
        return self.is_sure, not self.has_number, Role.PUPIL in self.roles


@lru_cache(maxsize=4096)
def heading_of(text: str) -> Heading:
    """Return what a text means as a heading, by the longest known phrase at each word."""
    words = words_of(text)
    usual, all_phrases = _phrases()
    for phrases in (all_phrases, usual):
        roles, unknown, start = [], [], 0
        while start < len(words):
            ends = range(min(len(words), start + _LONGEST_PHRASE), start, -1)
            end = next((end for end in ends if "".join(words[start:end]) in phrases), None)
            if end is None:
                unknown.append(words[start])
            else:
                roles.append(phrases["".join(words[start:end])])
            start = end or start + 1
        if is_sure := all(map(str.isdigit, unknown)):
            break
    return Heading(tuple(roles), is_sure, any(map(str.isdigit, unknown)))


def words_of(text: str) -> list[str]:
    """Return the words of a text, less their case and accents."""
    spaced = _HUMP.sub(" ", text[:LONGEST_HEADING]).casefold().replace("\u0131", "i")
    letters = unicodedata.normalize("NFKD", spaced)
    bare = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Mc"))
    return _WORD.findall(unicodedata.normalize("NFC", bare))


def rate_header(row: InputRow, choices: Sequence[Choice]) -> int:
    """Return a score for how much a row looks like the header, higher for more known headings."""
    texts = row.texts.values()
    if asked := [choice for choice in choices if isinstance(choice, str)]:
        return sum(any(is_same(text, heading) for text in texts) for heading in asked)
    headings = set(map(heading_of, texts))
    # Alone on a line, "Nome Rossi" is a name. Only beside other cells can it be a heading.
    names = [each for each in headings if each.part and (each.is_sure or len(texts) > 1)]
    if not names or not _heads_numbered(row, choices):
        return 0
    others = sum(Role.OTHER in heading_of(text).roles and not text.endswith(":") for text in texts)
    return sum(4 if each.is_sure else 2 for each in names) + min(others, 3)


def _heads_numbered(row: InputRow, choices: Sequence[Choice]) -> bool:
    """Return whether a row can be the header of the columns that were chosen by number.

    One known word is not enough unless it heads all those columns: ``Dan,Child`` is a pupil.
    """
    headings = {column + 1: heading_of(text) for column, text in row.texts.items()}
    chosen = [heading for number, heading in headings.items() if number in choices]
    sure = sum(each.is_known and each.is_sure and not each.has_number for each in headings.values())
    return not choices or sure > 1 or (bool(chosen) and all(each.is_known for each in chosen))


@cache
def _phrases() -> tuple[dict[str, Role], dict[str, Role]]:
    """Return two maps from phrase to role: one without the short phrases, and one with them."""
    lists = dict(builtin.load("headings"))
    short = lists.pop("short")
    usual, short = (
        {"".join(words_of(phrase)): Role(role) for role in table for phrase in table[role]}
        for table in (lists, short)
    )
    return usual, usual | short
