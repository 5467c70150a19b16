"""Read a batch's jobs from a table: CSV, TSV, XLSX or TOML."""

import warnings
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from tileprint.errors import InputError, TileprintWarning, quoted
from tileprint.jobs.columns import JobRow, column_names, job_row, names_by_key
from tileprint.jobs.conversions import conversion, spill, value_of
from tileprint.jobs.toml_table import read_toml_jobs
from tileprint.readers.tables.rows import InputRow
from tileprint.readers.tables.table import InputTable, heading_key, read_table


def read_jobs(
    path: Path, columns: Collection[str], ignored: Collection[str] = (), encoding: str | None = None
) -> list[JobRow]:
    """Return a table's jobs, the bad ones too.

    `columns` are the names allowed, in snake case, and `ignored` the user's own headings.
    """
    known = names_by_key(columns)
    if path.suffix.lower() == ".toml":
        return read_toml_jobs(path, known, ignored, encoding)
    expected = {*known, *map(heading_key, ignored)} - {""}
    table = read_table(path, lambda row: len(_keys(row) & expected), encoding)
    if table.header is None and not table.rows:
        raise InputError(
            f"{table.name} is empty. Write a header, such as 'k,statue', and a row a job."
        )
    header = table.likeliest_header
    try:
        names = column_names(header.texts.values(), known, "column", ignored)
    except InputError as error:
        raise InputError(f"{table.place(header)}: {error}") from None
    for heading in ignored:
        if heading_key(heading) not in _keys(header):
            message = f"{table.name} has no column {quoted(heading)} for --ignore-column."
            warnings.warn(message, TileprintWarning, stacklevel=2)
    if jobs := list(_jobs(table, header, dict(zip(header.cells, names, strict=True)))):
        return jobs
    raise InputError(f"{table.name} has no jobs. Write a row for each, under the header.")


def _keys(row: InputRow) -> set[str]:
    return set(map(heading_key, row.texts.values()))


def _jobs(table: InputTable, header: InputRow, names: Mapping[int, str | None]) -> Iterator[JobRow]:
    """Yield a job for each row that has a value in a column that is not ignored.

    `names` has each column's name, or None if the column is ignored.
    """
    ignored = {column for column, name in names.items() if name is None}
    rows = [row for row in table.rows if row.cells.keys() - ignored]
    # Every row may end in a separator, and so be wider than the header.
    width = max(header.width, min((row.width for row in rows), default=0))
    for position, row in enumerate(rows, 1):
        values = {
            name: value_of(name, cell)
            for column, cell in row.cells.items()
            if (name := names.get(column))
        }
        spilled = table.separator and spill(row, names, table.separator, too_wide=row.width > width)
        yield job_row(table.place(row), row.line, position, values, spilled or _problem(row, names))


def _problem(row: InputRow, names: Mapping[int, str | None]) -> str | None:
    for column, cell in row.cells.items():
        if column not in names:
            return (
                f"{quoted(cell.text)} is in column {column + 1}, which has no heading. "
                "Head the column, or put the value that it belongs to in double quotes."
            )
        if (name := names[column]) and (problem := conversion(name, cell)):
            return problem
    return None
