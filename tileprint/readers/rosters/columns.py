"""Find the columns of a class list that make up a name."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import TypeVar

from tileprint.errors import InputError, listed, quoted
from tileprint.readers.rosters.headings import WHOLES, Choice, Heading, Role, heading_of, words_of
from tileprint.readers.tables.rows import InputRow
from tileprint.readers.tables.table import InputTable, heading_key, is_same, typed
from tileprint.readers.text import looks_garbled

T = TypeVar("T")
_IN_ORDER = (Role.FIRST, Role.PARTICLE, Role.LAST, Role.SECOND_LAST)
_USUAL = {heading_key(name): name for name in ("name", "first name", "last name", "surname")}
_MOST_MERGED = 5
_WORDS = re.compile(r"[^\d@]*+")


def name_columns(table: InputTable, choices: Sequence[Choice]) -> list[int]:
    """Return the columns of the names, or none for a plain list, which may use any one column."""
    if not table.rows:
        return []
    if choices:
        return chosen_columns(table, choices)
    if table.header:
        return _guessed_columns(table, table.header)
    if any(len(row.cells) > 1 for row in table.rows):
        raise _unnamed_columns(table)
    return []


def chosen_columns(
    table: InputTable, choices: Sequence[Choice], flag: str = "--name-column"
) -> list[int]:
    """Return the columns that the user asked for with `flag`."""
    header, columns = table.likeliest_header, []
    for choice in choices:
        if isinstance(choice, int):
            found = [choice - 1] if table.texts(choice - 1) else []
        else:
            found = [column for column, text in header.texts.items() if is_same(text, choice)]
        if len(found) != 1:
            if isinstance(choice, str):
                _refuse_garbled(table, header)
            fault = "fits several columns" if found else "fits no column"
            offer = listed([f"{c + 1} for {quoted(t)}" for c, t in header.texts.items()][:12])
            raise InputError(
                f"{table.place(header)}: {flag} {quoted(choice)} {fault}. Use {offer}."
            )
        columns += found if isinstance(choice, int) else _with_merged(table, header, found)
    return list(dict.fromkeys(columns))


def _guessed_columns(table: InputTable, header: InputRow) -> list[int]:
    """Return the columns that make up a name by their headings, in the order of writing."""
    found = _best_columns(table, header)
    whole = next((found[role] for role in WHOLES if role in found), None)
    if whole is None and Role.FIRST not in found and Role.NICKNAME in found:
        whole = found[Role.NICKNAME]  # Some systems put the surname in it too.
    first, last = found.get(Role.FIRST), found.get(Role.LEADING_LAST, found.get(Role.LAST))
    if whole is not None and (first is None or last is None):
        half = last if first is None else first
        if Role.WHOLE in found or half is None or _holds(table, whole, half):
            return _with_merged(table, header, [whole])
        # Beside "Surname" or "Vorname", a column called "Name" is the other half.
        found[Role.FIRST if first is None else Role.LAST] = whole
    elif first is None or last is None:
        _refuse_misspelling(table, header)
    order = (Role.LEADING_LAST, Role.FIRST) if Role.LEADING_LAST in found else _IN_ORDER
    return _with_merged(table, header, [found[role] for role in order if role in found])


def _unnamed_columns(table: InputTable) -> InputError:
    """Return the error for a table with no known heading. It suggests columns that hold names."""
    row = table.likeliest_header
    _refuse_garbled(table, row)
    _refuse_misspelling(table, row)
    columns = [column for column in row.cells if holds_names(table, column)][:2] or [*row.cells][:1]
    if mostly(table.texts(columns[0]), lambda text: " " in text and not text.isupper()):
        del columns[1:]
    elif [mostly(table.texts(column), str.isupper) for column in columns] == [True, False]:
        columns.reverse()  # Capitals mark the surname.
    flags = " ".join(f"--name-column {column + 1}" for column in columns)
    texts, heading = ", ".join(row.texts.values()), typed(row.texts[columns[0]])
    return InputError(
        f"{table.place(row)}: {quoted(texts)} has several columns, and none is headed as the "
        f"names. Say which to read, as in {flags}. If that line is the header, give headings "
        f"in place of numbers, as in --name-column {heading}."
    )


def mostly(items: Iterable[T], test: Callable[[T], object]) -> bool:
    results = [bool(test(item)) for item in items]
    return 2 * sum(results) > len(results)


def is_words(text: str) -> bool:
    """Return whether `text` could be a name, and is not a number, a code or an address."""
    return bool(_WORDS.fullmatch(text)) and any(map(str.isalpha, text))


def holds_names(table: InputTable, column: int) -> bool:
    """Return whether a column holds varied words, as names are and classes or genders are not."""
    texts = table.texts(column)
    is_varied = 2 * len(set(texts)) > len(texts)
    return is_varied and mostly(texts, lambda text: is_words(text) and len(text.encode()) > 1)


def _with_merged(table: InputTable, header: InputRow, columns: Sequence[int]) -> list[int]:
    """Return `columns`, each with the other columns of names that its heading is merged over."""
    return [
        column
        for start in columns
        for column in range(start, start + min(header.cells[start].span, _MOST_MERGED))
        if column == start or (column not in header.cells and holds_names(table, column))
    ]


def _best_columns(table: InputTable, header: InputRow) -> dict[Role, int]:
    """Return the likeliest column for each part of a name."""
    headings = {c: each for c, text in header.texts.items() if (each := heading_of(text)).part}
    # Whatever its heading, a column of numbers or addresses, or an empty one, is not taken for the
    # whole name if another column holds words.
    if worded := [column for column in headings if mostly(table.texts(column), is_words)]:
        headings = {c: h for c, h in headings.items() if c in worded or h.part not in WHOLES}
    headings = _without_strangers(_under_pupils(table, headings))

    def likelihood(column: int) -> tuple[int, ...]:
        return *headings[column].rank, len(table.texts(column)), -len(headings[column].roles)

    best: dict[Role, int] = {}
    for role in Role:
        columns = [column for column, heading in headings.items() if heading.part is role]
        columns.sort(key=likelihood, reverse=True)
        if len(columns) > 1:
            _refuse_rivals(table, header, *columns[:2])
        if columns:
            best[role] = columns[0]
    return best


def _under_pupils(table: InputTable, headings: dict[int, Heading]) -> dict[int, Heading]:
    """Return the `headings` that lie under a cell such as ``Student`` in the row above.

    If those do not make up a name, return all the headings.

    A merged cell, in a workbook or saved as CSV, has its text in its first column.
    """
    groups = table.title[-1].cells if table.title else {}

    def is_pupils(column: int) -> bool:
        start = max((start for start in groups if start <= column), default=None)
        roles = heading_of(groups[start].text).roles if start is not None else ()
        return Role.PUPIL in roles and Role.OTHER not in roles

    own = {column: heading for column, heading in headings.items() if is_pupils(column)}
    parts = {heading.part for heading in own.values()}
    return own if parts.intersection(WHOLES) or len(parts) > 1 else headings


def _refuse_rivals(table: InputTable, header: InputRow, best: int, rival: int) -> None:
    first, other = header.texts[best], header.texts[rival]
    is_tied = heading_of(first).rank == heading_of(other).rank
    if is_same(first, other) or (is_tied and not heading_of(first).is_sure):
        raise InputError(
            f"{table.place(header)}: the columns {quoted(first)} and {quoted(other)} could both be "
            f"the pupils'. Say which to read: --name-column {best + 1} or --name-column {rival + 1}"
            ". If each is a part of the name, give all its columns in order, the first name first."
        )


def _without_strangers(headings: dict[int, Heading]) -> dict[int, Heading]:
    """Return `headings` without doubtful ones like "Dog name", if sure ones give the name."""
    sure = {each.part for each in headings.values() if each.is_sure}
    halves = {each.part for each in headings.values() if not each.is_sure} & set(_IN_ORDER)
    has_whole = not sure.isdisjoint(WHOLES) and len(halves) > 1
    return {
        column: each
        for column, each in headings.items()
        if each.is_sure or not (has_whole or (sure and each.part in WHOLES))
    }


def _holds(table: InputTable, whole: int, half: int) -> bool:
    """Return whether most cells in column `whole` have the words in column `half`, and more."""
    rows = [row.texts for row in table.rows if whole in row.cells and half in row.cells]
    return mostly(rows, lambda row: Counter(words_of(row[half])) < Counter(words_of(row[whole])))


def _refuse_garbled(table: InputTable, row: InputRow) -> None:
    for cell in row.cells.values():
        if table.separator and looks_garbled(cell.text):
            raise InputError(
                f"{table.place(row)}: {quoted(cell.text)} looks garbled, so the names were not "
                "found. Name the file's encoding, as in --encoding cp1251."
            )


def _refuse_misspelling(table: InputTable, header: InputRow) -> None:
    for cell in header.cells.values():
        heading = heading_of(cell.text)
        nearest = get_close_matches(heading_key(cell.text), _USUAL, 1, cutoff=0.75)
        if nearest and not heading.is_sure and heading.part in (None, Role.NAME):
            raise InputError(
                f"{table.place(header)}: the column {quoted(cell.text)} is unknown. "
                f"Did you mean '{_USUAL[nearest[0]]}'? Mend it, or use --name-column."
            )
