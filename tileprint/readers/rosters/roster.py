"""Read the names of a class, from a plain list or from a table."""

import re
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tileprint.errors import InputError, TileprintWarning, listed, quoted
from tileprint.limits import MAX_TEXT
from tileprint.readers.rosters import misreadings
from tileprint.readers.rosters.columns import (
    chosen_columns,
    guessed_columns,
    is_words,
    unnamed_columns,
)
from tileprint.readers.rosters.headings import Choice, Role, heading_of, rate_header
from tileprint.readers.tables.rows import InputRow, TableCell
from tileprint.readers.tables.table import Table, read_table

Only = Sequence[tuple[str, str]]
"""The column and the value of each ``--only``."""

_EAST_ASIAN = re.compile(
    "[\u1100-\u11ff\u3005-\u30ff\u3400-\u9fff\uac00-\ufaff\U00020000-\U0003ffff]+"
)
_KATAKANA = re.compile("[\u30a0-\u30ff]+")
"""Japanese writes foreign names in this script, and parts their two halves."""


@dataclass(frozen=True)
class Roster:
    """A class, and where its names were found."""

    names: tuple[str, ...]
    """The names in the file's order. Two pupils may share one."""
    columns: tuple[Choice, ...] = ()
    """The heading, or else the number from 1, of each column read. A plain list has none."""


def read_roster(
    path: Path, name_column: object = None, encoding: str | None = None, only: Only = ()
) -> Roster:
    """Return the class in a file. `name_column` is a heading or a number from 1, or a list."""
    choices = _choices(name_column)
    has_columns = len(choices) > 1 or any(isinstance(each, int) and each > 1 for each in choices)
    rate = partial(rate_header, choices=choices)
    table = read_table(path, rate, encoding, has_columns=has_columns)
    header, columns = table.header, _columns(table, choices)
    if header:
        _refuse_spills(table, header)
    if not (rows := _rows_with(table, only)) and table.rows:
        raise InputError(f"{table.name} has no row that suits every --only. Leave one out.")
    table = replace(table, rows=rows)
    named = [(row, _name(table, row, columns, is_guessed=not choices)) for row in table.rows]
    named = [(row, name) for row, name in named if not _is_no_pupil(table, row, name, columns)]
    rows, names = [row for row, name in named if name], [name for _, name in named if name]
    if not names:
        fix = "Choose other columns with --name-column." if named else "Write one on each line."
        raise InputError(f"{table.name} has no names. {fix}")
    if not header and not choices and len(names) == 1 and names[0].count(",") > 1:
        raise InputError(
            f"{table.name} has all its names on one line. Write one name on each line."
        )

    found = [*misreadings.about_nameless(table, [row for row, name in named if not name])]
    found += misreadings.about_later_lines(table, names, rows)
    found += misreadings.about_repeats(table, names, rows)
    if header is None:
        found += misreadings.about_first_line(table, names, rows)
    if not only:
        found += misreadings.about_staff(replace(table, rows=rows), columns)
    if header and not choices:
        found += misreadings.about_columns(replace(table, rows=rows), header, columns)
    if header and not any(isinstance(choice, str) for choice in choices):
        found += misreadings.about_title(table, header, columns)
    for message in found:
        warnings.warn(message, TileprintWarning, stacklevel=2)
    headings = header.cells if header else {}
    return Roster(
        tuple(names), tuple(headings[c].text if c in headings else c + 1 for c in columns)
    )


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


def _columns(table: Table, choices: Sequence[Choice]) -> list[int]:
    """Return the columns of the names, or none for a plain list, which may use any one column."""
    if not table.rows:
        return []
    if choices:
        return chosen_columns(table, choices)
    if table.header:
        return guessed_columns(table, table.header)
    if any(len(row.cells) > 1 for row in table.rows):
        raise unnamed_columns(table)
    return []


def _rows_with(table: Table, only: Only) -> list[InputRow]:
    """Return the rows that have, in each column that `only` names, one of the values given."""
    lines: dict[int, set[int]] = defaultdict(set)
    for choice, value in only if table.rows else ():
        column = chosen_columns(table, _choices(choice, "--only"), "--only")[0]
        texts = {row.line: row.cells.get(column, TableCell("")).text for row in table.rows}
        found = {line for line, text in texts.items() if _folded(text) == _folded(value)}
        if not found:
            known = listed(map(quoted, dict.fromkeys(texts.values())), most=8)
            raise InputError(f"{table.name}: no {quoted(choice)} is {quoted(value)}. Use {known}.")
        lines[column] |= found
    return [row for row in table.rows if all(row.line in each for each in lines.values())]


def _folded(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).casefold().split()


def _name(table: Table, row: InputRow, columns: Sequence[int], *, is_guessed: bool) -> str:
    cells = [row.cells[column] for column in columns or row.cells if column in row.cells]
    for cell in cells:
        if cell.fault:
            raise InputError(f"{table.place(row)}: the name {quoted(cell.text)} {cell.fault}")
    words = [word for cell in cells for word in cell.text.split()]
    name = " ".join(words)
    if is_guessed and len(words) == len(cells) == 2 and _EAST_ASIAN.fullmatch("".join(words)):
        # Chinese, Japanese and Korean put the family name first, and no space after it.
        headings = table.header.cells if table.header else {}
        if (
            columns[1] in headings
            and heading_of(headings[columns[0]].text).part != Role.LEADING_LAST
        ):
            words.reverse()
        name = (" " if _KATAKANA.fullmatch(words[0]) else "").join(words)
    if len(name) > MAX_TEXT:
        raise InputError(
            f"{table.place(row)}: the name {quoted(name)} is past the limit of "
            f"{MAX_TEXT:,} characters. Write one name on each line."
        )
    return name


def _is_no_pupil(table: Table, row: InputRow, name: str, columns: Sequence[int]) -> bool:
    """Whether a row is a total, or the lower half of a pupil or a header that takes two rows."""
    cells = [row.cells[column] for column in columns or row.cells if column in row.cells]
    if cells and all(cell.is_continued for cell in cells):
        return True
    if table.header is None:  # With no number, "Date" may be a name.
        return not is_words(name) and heading_of(name).is_summary
    label = row.cells[min(row.cells)].text
    return heading_of(name).is_summary or (not is_words(name) and heading_of(label).is_summary)


def _refuse_spills(table: Table, header: InputRow) -> None:
    """Refuse a row that is too wide: an unquoted ``Doe, Jane`` would lose half of the name."""
    for row in table.rows:
        if table.separator and max(row.cells) >= header.width:
            raise InputError(
                f"{table.place(row)}: the row has more cells than the header. Put a cell that "
                f"holds {quoted(table.separator)} in double quotes, or head the extra column."
            )
