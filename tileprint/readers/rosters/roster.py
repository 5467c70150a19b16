"""Read the names of a class, from a plain list or from a table."""

import re
import unicodedata
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tileprint.errors import InputError, TileprintWarning, listed, quoted
from tileprint.limits import MAX_TEXT
from tileprint.readers.rosters import misreadings
from tileprint.readers.rosters.columns import chosen_columns, is_words, name_columns
from tileprint.readers.rosters.headings import Choice, Role, heading_of, rate_header
from tileprint.readers.tables.rows import InputRow
from tileprint.readers.tables.table import InputTable, read_table

Only = Sequence[tuple[str, str]]
"""The column and the value of each ``--only``."""

_EAST_ASIAN = re.compile("[ \u1100-\u11ff\u3005-\u9fff\uac00-\ufaff\U00020000-\U0003ffff]+")
_KATAKANA = re.compile("[\u30a0-\u30ff]+")
"""Matches katakana, in which Japanese writes foreign names, with a space between their halves."""


@dataclass(frozen=True)
class Roster:
    """A class, and where its names were found."""

    names: tuple[str, ...]
    """The names in the file's order. Two pupils may share one."""
    columns: tuple[Choice, ...] = ()
    """The heading, or else the number from 1, of each column read. A plain list has none."""
    left_out: tuple[str, ...] = ()
    """For each row that ``--only`` left out, the value that it did not suit."""


def read_roster(
    path: Path, name_column: object = None, encoding: str | None = None, only: Only = ()
) -> Roster:
    """Return the class in a file. `name_column` is a heading or a number from 1, or a list."""
    choices = _choices(name_column)
    has_columns = len(choices) > 1 or any(isinstance(each, int) and each > 1 for each in choices)
    rate = partial(rate_header, choices=choices)
    table = read_table(path, rate, encoding, has_columns=has_columns)
    header, columns = table.header, name_columns(table, choices)
    if header:
        _refuse_spills(table, header)
    rows, left_out = _rows_with(table, only)
    named = [(row, _name(table, row, columns, not choices)) for row in rows]
    named = [(row, name) for row, name in named if not _is_no_pupil(table, row, name, columns)]
    table = replace(table, rows=[row for row, name in named if name])
    names = [name for _, name in named if name]
    if not names:
        fix = "Choose other columns with --name-column." if named else "Write one on each line."
        raise InputError(f"{table.name} has no names. {fix}")
    if not header and not choices and len(names) == 1 and names[0].count(",") > 1:
        raise InputError(
            f"{table.name} has all its names on one line. Write one name on each line."
        )

    found = [*misreadings.about_nameless(table, [row for row, name in named if not name])]
    found += misreadings.about_later_lines(table, names)
    found += misreadings.about_repeats(table, names)
    if header is None:
        found += misreadings.about_first_line(table, names)
    if header and not only:
        found += misreadings.about_staff(table, header, columns)
    if header and not choices:
        found += misreadings.about_columns(table, header, columns)
    if header and not any(isinstance(choice, str) for choice in choices):
        found += misreadings.about_title(table, header, columns)
    for message in found:
        warnings.warn(message, TileprintWarning, stacklevel=2)
    headings = header.texts if header else {}
    return Roster(tuple(names), tuple(headings.get(c, c + 1) for c in columns), tuple(left_out))


def _choices(name_column: object, flag: str = "--name-column") -> list[Choice]:
    given = name_column if isinstance(name_column, list | tuple) else [name_column]
    choices: list[Choice] = []
    for each in () if name_column is None else given:
        text = quoted(each)[1:-1] if isinstance(each, int) else each
        if not isinstance(text, str) or not text.strip(" 0"):
            raise InputError(
                f"{flag} {quoted(each)} is not a column. Give a heading, or a number from 1."
            )
        choices.append(int(text) if text.strip().isdecimal() and len(text) < 6 else text.strip())
    return choices


def _rows_with(table: InputTable, only: Only) -> tuple[list[InputRow], list[str]]:
    """Return the rows that suit `only`, and the first unsuitable value of each other row."""
    kept: dict[int, list[list[str]]] = {}
    for choice, value in only if table.rows else ():
        column = chosen_columns(table, _choices(choice, "--only"), "--only")[0]
        known = dict.fromkeys(row.texts.get(column, "") for row in table.rows)
        if _folded(value) not in map(_folded, known):
            offer = listed(map(quoted, known), most=8)
            raise InputError(f"{table.name}: no {quoted(choice)} is {quoted(value)}. Use {offer}.")
        kept.setdefault(column, []).append(_folded(value))
    texts = [{column: row.texts.get(column, "") for column in kept} for row in table.rows]
    unsuited = [[text for c, text in row.items() if _folded(text) not in kept[c]] for row in texts]
    rows = [row for row, values in zip(table.rows, unsuited, strict=True) if not values]
    if kept and not rows:
        raise InputError(f"{table.name} has no row that suits every --only. Leave one out.")
    return rows, [values[0] for values in unsuited if values]


def _folded(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".").split()


def _name(table: InputTable, row: InputRow, columns: Sequence[int], is_guessed: bool) -> str:
    cells = [row.cells[column] for column in columns or row.cells if column in row.cells]
    for cell in cells:
        if cell.fault:
            raise InputError(f"{table.place(row)}: the name {quoted(cell.text)} {cell.fault}")
    parts = [" ".join(cell.text.split()) for cell in cells]
    name = " ".join(parts)
    if is_guessed and len(parts) == 2 and _EAST_ASIAN.fullmatch(name):
        # Chinese, Japanese and Korean put the family name first, and no space after it.
        first, second = (table.likeliest_header.texts.get(column) for column in columns[:2])
        if first and second and heading_of(first).part is not Role.LEADING_LAST:
            parts.reverse()
        name = (" " if _KATAKANA.fullmatch(parts[0]) else "").join(parts)
    if len(name) > MAX_TEXT:
        raise InputError(
            f"{table.place(row)}: the name {quoted(name)} is past the limit of "
            f"{MAX_TEXT:,} characters. Write one name on each line."
        )
    return name


def _is_no_pupil(table: InputTable, row: InputRow, name: str, columns: Sequence[int]) -> bool:
    """Return whether a row is a total, or the second row of a merged pupil or header."""
    cells = [row.cells[column] for column in columns or row.cells if column in row.cells]
    if cells and all(cell.is_continued for cell in cells):
        return True
    # With no number beside it, a word such as "Date" may be a pupil's name.
    if table.header is None:
        return not is_words(name) and heading_of(name).is_summary
    label = row.cells[min(row.cells)].text
    return heading_of(name).is_summary or (not is_words(name) and heading_of(label).is_summary)


def _refuse_spills(table: InputTable, header: InputRow) -> None:
    """Refuse a row that is too wide: an unquoted ``Doe, Jane`` would lose half of the name."""
    for row in table.rows:
        if table.separator and max(row.cells) >= header.width:
            raise InputError(
                f"{table.place(row)}: the row has more cells than the header. Put a cell that "
                f"holds {quoted(table.separator)} in double quotes, or head the extra column."
            )
