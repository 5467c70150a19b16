"""Read the names of a class, from a plain list or from a table."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from tileprint.errors import InputError, quoted
from tileprint.limits import MAX_TEXT
from tileprint.readers.tables.rows import Row
from tileprint.readers.tables.table import Table, heading_key, read_table


def _keys(english: str, others: str) -> tuple[str, ...]:
    """Keys for headings, the surest first. English ones also come as ``Student's first name``."""
    owners = ("student", "students", "pupil", "pupils", "child", "childs", "learner", "")
    headings = [owner + heading for owner in owners for heading in english.split(",")]
    return tuple(map(heading_key, [*headings, *others.split(",")]))


_WHOLE = _keys(
    "full name, name, names, display name",
    "last first, last name first name, name of student, name of pupil, nom, nombre, nome, naam, "
    "student, students, pupil, pupils, learner, participant, schüler, élève, alumno",
)
_FIRST = _keys(
    "first name, first names, given name, given names, forename, forenames, legal first name",
    "first, fname, vorname, prénom, voornaam",
)
_LAST = _keys(
    "last name, surname, family name, legal last name",
    "last, lname, nachname, familienname, nom de famille, apellido, apellidos, cognome, achternaam",
)
_HEADINGS = frozenset((*_WHOLE, *_FIRST, *_LAST))
_TOTAL = re.compile(r"((grand )?totals?|points possible)\b[:\s\d]*", re.IGNORECASE)
_RECORD = re.compile(r",[^,]*[\d@]|^\d+,")
"""A line with a comma and a number or an address is a table's row, not ``Doe, Jane``."""


def read_roster(path: Path) -> list[str]:
    """The pupils' names, in the file's order. Two pupils may share one."""
    table = read_table(path, _HEADINGS)
    if table.header is None:
        _refuse_unnamed_columns(table)
        names = [_name(table, row, list(row.cells)) for row in table.rows]
        if len(names) == 1 and names[0].count(",") > 1:
            raise InputError(f"{path} has all its names on one line. Write one name on each line.")
    else:
        _refuse_spills(table, table.header)
        columns = _name_columns(table, table.header)
        names = [_name(table, row, columns) for row in table.rows if not _is_total(row)]
    if not any(names):
        raise InputError(f"{path} has no names. Write one name on each line.")
    return [name for name in names if name]


def _is_total(row: Row) -> bool:
    """Whether this is the count that a school's export puts under the class."""
    return bool(_TOTAL.fullmatch(next(iter(row.cells.values())).text))


def _name_columns(table: Table, header: Row) -> list[int]:
    """The columns that make up a name, given name first."""
    whole, first, last = (_column(table, header, keys) for keys in (_WHOLE, _FIRST, _LAST))
    if first is not None and last is not None:
        return [first, last]
    if whole is None:
        _refuse_misspelling(table, header)
    # Beside "Surname" or "Vorname", a column called "Name" may be only the other half.
    columns = [column for column in (first, whole, last) if column is not None]
    if whole is not None and all(_holds_whole_name(row, whole, columns) for row in table.rows):
        return [whole]
    return columns


def _column(table: Table, header: Row, keys: Sequence[str]) -> int | None:
    found = {column: heading_key(cell.text) for column, cell in header.cells.items()}
    best = next((key for key in keys if key in found.values()), None)
    columns = [column for column, key in found.items() if key == best]
    if len(columns) > 1:
        raise InputError(
            f"{table.place(header)}: two columns are called "
            f"{quoted(header.cells[columns[0]].text)}. Rename the one that is not the pupils'."
        )
    return columns[0] if columns else None


def _holds_whole_name(row: Row, whole: int, columns: Sequence[int]) -> bool:
    if whole not in row.cells:
        return True
    return all(row.cells[c].text in row.cells[whole].text for c in columns if c in row.cells)


def _name(table: Table, row: Row, columns: Sequence[int]) -> str:
    cells = [row.cells[column] for column in columns if column in row.cells]
    for cell in cells:
        if cell.fault:
            raise InputError(f"{table.place(row)}: the name {quoted(cell.text)} {cell.fault}")
    name = " ".join(word for cell in cells for word in cell.text.split())
    if len(name) > MAX_TEXT:
        raise InputError(
            f"{table.place(row)}: the name {quoted(name)} is past the limit of "
            f"{MAX_TEXT:,} characters. Write one name on each line."
        )
    return name


def _refuse_unnamed_columns(table: Table) -> None:
    wide = [row for row in table.rows if len(row.cells) > 1]
    records = [row for row in table.rows if _RECORD.search(next(iter(row.cells.values())).text)]
    if wide or 2 * len(records) >= max(len(table.rows), 1):
        row = (wide or records)[0]
        _refuse_misspelling(table, row)
        texts = ", ".join(cell.text for cell in row.cells.values())
        raise InputError(
            f"{table.place(row)}: {quoted(texts)} has several columns, and none is headed as the "
            "names. Head one 'name', or two 'first name' and 'last name'."
        )


def _refuse_misspelling(table: Table, header: Row) -> None:
    usual = {heading_key(name): name for name in ("name", "first name", "last name", "surname")}
    for cell in header.cells.values():
        key = heading_key(cell.text)
        if key not in _HEADINGS and (nearest := get_close_matches(key, usual, 1, cutoff=0.75)):
            raise InputError(
                f"{table.place(header)}: the column {quoted(cell.text)} is unknown. "
                f"Did you mean '{usual[nearest[0]]}'?"
            )


def _refuse_spills(table: Table, header: Row) -> None:
    """An unquoted ``Doe, Jane`` would lose half of the name, or shift another cell into it."""
    for row in table.rows:
        if table.separator and max(row.cells) >= header.width:
            raise InputError(
                f"{table.place(row)}: the row has more cells than the header. Put a cell that "
                f"holds {quoted(table.separator)} in double quotes, or head the extra column."
            )
