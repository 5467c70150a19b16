"""Read a batch's jobs from TOML: a ``[defaults]`` table, and a ``[[job]]`` for each."""

import datetime
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from tileprint.errors import InputError, quoted, suggestion
from tileprint.jobs.columns import JobRow, column_names, job_row
from tileprint.limits import MAX_ROWS
from tileprint.readers.tables.rows import too_many_rows
from tileprint.readers.tables.table import heading_key
from tileprint.readers.text import parse_toml, read_text

_TABLES = ("defaults", "job")
_JOB_HEADER = re.compile(r"""[ \t]*\[\[[ \t]*["']?job["']?[ \t]*\]\]""", re.IGNORECASE)


def read_toml_jobs(
    path: Path, known: Mapping[str, str], ignored: Collection[str], encoding: str | None
) -> list[JobRow]:
    """Return a TOML file's jobs, each with the defaults. `known` has the name for each key."""
    text = read_text(path, encoding)
    defaults, jobs = _defaults_and_jobs(parse_toml(text, path), path, known, ignored)
    lines = [number for number, line in enumerate(text.split("\n"), 1) if _JOB_HEADER.match(line)]
    unit = "line"
    if len(lines) != len(jobs):  # The jobs are an inline array, and tomllib keeps no positions.
        unit, lines = "job", list(range(1, len(jobs) + 1))
    rows = []
    for position, (line, job) in enumerate(zip(lines, jobs, strict=True), 1):
        place = f"{path}, {unit} {line}"
        try:
            values = _named(job, known, "key", ignored)
            problem = _statue_problem((defaults | values).get("statue"))
        except InputError as error:
            values, problem = {}, str(error)
        rows.append(job_row(place, line, position, values, problem, defaults))
    return rows


def _defaults_and_jobs(
    document: Mapping[str, object], path: Path, known: Mapping[str, str], ignored: Collection[str]
) -> tuple[dict[str, object], list[dict[str, object]]]:
    try:
        tables = {heading_key(name): table for name, table in document.items()}
        if len(tables) < len(document):
            raise InputError("a table is spelled in two ways. Write [defaults] and [[job]].")
        if name := next((name for name in tables if name not in _TABLES), None):
            raise InputError(f"the table {quoted(name)} is unknown. {suggestion(name, _TABLES)}")
        defaults, jobs = tables.get("defaults", {}), tables.get("job", [])
        if not isinstance(defaults, dict):
            raise InputError("'defaults' is not a table. Write [defaults] above its values.")
        defaults = _named(defaults, known, "default", ignored)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not jobs or not isinstance(jobs, list) or not all(isinstance(job, dict) for job in jobs):
        raise InputError(f"{path} has no jobs. Write [[job]], in double brackets, above each.")
    if len(jobs) > MAX_ROWS:
        raise too_many_rows(str(path))
    return defaults, jobs


def _named(
    table: Mapping[str, object], known: Mapping[str, str], noun: str, ignored: Collection[str]
) -> dict[str, object]:
    names = column_names(table, known, noun, ignored)
    return {name: value for name, value in zip(names, table.values(), strict=True) if name}


def _statue_problem(statue: object) -> str | None:
    if isinstance(statue, float | datetime.date):
        kind = "a decimal" if isinstance(statue, float) else "a date"
        return f'statue {quoted(statue)} is {kind}. Write row,col in quotes: statue = "10,3".'
    return None
