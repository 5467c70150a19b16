"""The names of a job's values, which are the same in a table and in TOML."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from tileprint.errors import InputError, quoted
from tileprint.readers.tables.table import heading_key, typed

_WHOLE_NUMBER = re.compile(r"\+?(-?[0-9]+)(?:[.,]0+)?")


@dataclass(frozen=True)
class JobRow:
    """One job, with its values not yet parsed."""

    place: str
    """Where the job is, for a message: ``jobs.csv, line 4``."""
    line: int
    position: int
    """The job's place in the table, from 1. Empty rows do not count."""
    values: dict[str, object]
    problem: str | None
    """What is wrong with this row, if anything, without its place. Other rows are not affected."""
    defaults: dict[str, object]
    """The defaults of a TOML table, less the values that the job gives itself."""


def names_by_key(columns: Collection[str]) -> dict[str, str]:
    """Return the columns' names by their `heading_key`, with the statue's `row` and `col`."""
    return {heading_key(name): name for name in (*columns, "row", "col")} | {"column": "col"}


def column_names(
    headings: Iterable[str], known: Mapping[str, str], noun: str, ignored: Collection[str] = ()
) -> list[str | None]:
    """Return the name for each heading, or None for one that is `ignored`.

    The InputError for a bad heading calls it a `noun`, such as "column". The caller adds the place
    in the file.
    """
    ignored_keys = set(map(heading_key, ignored))
    names: list[str | None] = []
    for heading in headings:
        key = heading_key(heading)
        name = None if key in ignored_keys else known.get(key)
        if name is None and key not in ignored_keys:
            raise InputError(f"the {noun} {quoted(heading)} is unknown. {_fix(heading, known)}")
        if name and name in names:
            raise InputError(f"the {noun} {quoted(heading)} is given twice. Remove one.")
        names.append(name)
    return names


def _fix(heading: str, known: Mapping[str, str]) -> str:
    nearest = get_close_matches(heading_key(heading), known, 1, cutoff=0.75)
    guess = f"Did you mean '{known[nearest[0]]}'?" if nearest else "Use an option of make."
    return f"{guess} If it is your own, add --ignore-column {typed(heading)}."


def job_row(
    place: str,
    line: int,
    position: int,
    values: Mapping[str, object],
    problem: str | None,
    defaults: Mapping[str, object] | None = None,
) -> JobRow:
    """Return a job, with its `row` and `col` joined into a statue. Either may be a default."""
    own, under = dict(values), dict(defaults or {})
    giver = own if own.keys() & {"statue", "row", "col"} else under
    if giver.keys() & {"row", "col"}:
        pair = {name: under[name] for name in ("row", "col") if name in under} | giver
        if not (problem := problem or _pair_problem(pair)):
            giver["statue"] = f"{_whole_number(pair['row'])},{_whole_number(pair['col'])}"
    under = {name: under[name] for name in under if name not in ("row", "col", *own)}
    own = {name: own[name] for name in own if name not in ("row", "col")}
    return JobRow(place, line, position, own, problem, under)


def _pair_problem(values: Mapping[str, object]) -> str | None:
    if "statue" in values:
        return "the statue is given twice, as 'statue' and as 'row' and 'col'. Keep one of the two."
    for name, other in (("row", "col"), ("col", "row")):
        if name not in values:
            return f"the statue has a '{other}' but no '{name}'. Give both, or neither."
        if _whole_number(values[name]) is None:
            return f"{name} {quoted(values[name])} is not a whole number. Write one such as 3."
    return None


def _whole_number(value: object) -> str | None:
    try:
        found = _WHOLE_NUMBER.fullmatch(str(value).strip())
    except (ValueError, RecursionError):  # A number or a nesting too large for Python to print.
        return None
    return found[1] if found else None
