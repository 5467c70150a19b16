"""Read a batch's jobs from a table: CSV, TSV, XLSX or TOML."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from tileprint.errors import InputError, quoted
from tileprint.jobs.columns import JobRow, column_names, job_row, names_by_key
from tileprint.jobs.conversions import conversion, spill
from tileprint.jobs.toml_table import read_toml_jobs
from tileprint.readers.tables.rows import HEADER_DEPTH, Row
from tileprint.readers.tables.table import Table, read_table


def read_jobs(path: Path, columns: Collection[str]) -> list[JobRow]:
    """A table's jobs, the bad ones too. `columns` are the names allowed, in snake case."""
    known = names_by_key(columns)
    if path.suffix.lower() == ".toml":
        return read_toml_jobs(path, known)
    table = read_table(path, known)
    if table.header is None and not table.rows:
        raise InputError(f"{path} is empty. Write a header, such as 'k,statue', and a row a job.")
    # With no known heading, the widest row is the likeliest to be a misspelled header.
    header = table.header or max(table.rows[:HEADER_DEPTH], key=lambda row: len(row.cells))
    try:
        names = column_names((cell.text for cell in header.cells.values()), known, "column")
    except InputError as error:
        raise InputError(f"{table.place(header)}: {error}") from None
    if not table.rows:
        raise InputError(f"{path} has no jobs. Write a row for each, under the header.")
    return list(_jobs(table, header, dict(zip(header.cells, names, strict=True))))


def _jobs(table: Table, header: Row, names: Mapping[int, str]) -> Iterator[JobRow]:
    width = max(header.width, min(row.width for row in table.rows))  # All may end in a separator.
    for position, row in enumerate(table.rows, 1):
        values = {names[column]: cell.text for column, cell in row.cells.items() if column in names}
        spilled = table.separator and spill(row, names, table.separator, too_wide=row.width > width)
        yield job_row(table.place(row), row.line, position, values, spilled or _problem(row, names))


def _problem(row: Row, names: Mapping[int, str]) -> str | None:
    for column, cell in row.cells.items():
        if column not in names:
            return (
                f"{quoted(cell.text)} is in column {column + 1}, which has no heading. "
                "Head the column, or put the value that it belongs to in double quotes."
            )
        if problem := conversion(names[column], cell):
            return problem
    return None
