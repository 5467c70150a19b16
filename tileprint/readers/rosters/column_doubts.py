"""Whether the guessed columns of a class list are the wrong ones, or leave out half a name."""

from collections.abc import Iterator, Sequence

from tileprint.errors import quoted
from tileprint.readers.rosters.columns import holds_names, is_words, mostly, texts_in
from tileprint.readers.rosters.headings import ONE_WORD, Role, heading_of
from tileprint.readers.tables.rows import Row
from tileprint.readers.tables.table import Table, typed

_HALVES = {
    Role.FIRST: "a first name",
    Role.LAST: "a surname",
    Role.SECOND_LAST: "a surname",
    Role.LEADING_LAST: "a surname",
}

_Doubt = tuple[str, list[int]]
"""What seems wrong, and the columns that may be right."""


def about_columns(table: Table, header: Row, columns: Sequence[int]) -> Iterator[str]:
    """A warning for each doubt, with its fix."""
    headings = {column: cell.text for column, cell in header.cells.items()}
    for column in filter(headings.__contains__, columns):
        is_needed = heading_of(headings[column]).part not in (Role.PARTICLE, Role.SECOND_LAST)
        if is_needed and 2 * len(texts_in(table, column)) < len(table.rows):
            yield (
                f"{table.place(header)}: the column {quoted(headings[column])} is empty for most "
                "pupils. Fill it in, or read other columns with --name-column."
            )
    if doubt := _lone_part(table, headings, columns) or _unheaded(table, headings, columns):
        fault, better = doubt
        flags = " ".join(
            f"--name-column {typed(headings[c]) if c in headings else c + 1}" for c in better
        )
        yield f"{table.place(header)}: {fault}. Say which columns to read, as in {flags}."


def _lone_part(table: Table, headings: dict[int, str], columns: Sequence[int]) -> _Doubt | None:
    """The doubt, if any, where all of the name comes from one kind of heading."""
    unused = sorted({column for row in table.rows for column in row.cells}.difference(columns))
    roles = {heading_of(headings[c]).part for c in columns if c in headings} - {Role.PARTICLE}
    if not unused or not (len(roles) == 1 or roles == {Role.LAST, Role.SECOND_LAST}):
        return None
    heading, texts = headings[columns[0]], texts_in(table, columns[0])
    unknown = [
        column
        for column in unused
        if holds_names(table, column)
        and Role.OTHER not in heading_of(headings.get(column, "")).roles
    ]
    other = (unknown or unused)[0]
    if (role := min(roles, key=str)) in _HALVES:
        better = [other, *columns] if role is Role.LAST else [*columns, other]
        return f"only {_HALVES[role]} was found, under {quoted(heading)}", better
    if not unknown or len(columns) > 1:
        return None
    if not mostly(texts, lambda text: any(map(str.isalpha, text)) and "@" not in text):
        return f"the column {quoted(heading)} does not seem to hold names", [other]
    if not heading_of(heading).is_sure and other in headings:
        return f"{quoted(heading)} was read as the pupils' names, but may be something else", [
            other
        ]
    if 4 * sum(bool(ONE_WORD.fullmatch(text)) for text in texts) > len(texts):
        fault = f"names under {quoted(heading)} are single words, so half may be missing"
        return fault, [*columns, other]
    return None


def _unheaded(table: Table, headings: dict[int, str], columns: Sequence[int]) -> _Doubt | None:
    """A heading that was merged over two columns leaves the second with none in a CSV file."""
    for count, column in enumerate(columns, 1):
        after = column + 1
        words = [text for text in texts_in(table, after) if is_words(text) and text.encode()[1:]]
        if after not in (*headings, *columns) and 2 * len(words) > len(table.rows):
            fault = f"column {after + 1} has no heading, but may hold a part of each name"
            return fault, [*columns[:count], after, *columns[count:]]
    return None
