"""What may have been misread in a class list. Each doubt is a warning that names its fix."""

import re
from collections.abc import Iterator, Sequence

from tileprint.errors import counted, quoted
from tileprint.readers.rosters.columns import holds_names, is_words, mostly, texts_in
from tileprint.readers.rosters.headings import UNSPACED, Role, heading_of
from tileprint.readers.tables.rows import Row
from tileprint.readers.tables.table import Table, typed

_ONE_WORD = re.compile(rf"[^\s,{UNSPACED}]++")
_HALVES = {
    Role.FIRST: "a first name",
    Role.LAST: "a surname",
    Role.SECOND_LAST: "a surname",
    Role.LEADING_LAST: "a surname",
}


def about_columns(table: Table, header: Row, columns: Sequence[int]) -> Iterator[str]:
    """Whether the guessed columns leave out half of each name, or hold no names."""
    for column in columns:
        heading = header.cells[column].text
        is_needed = heading_of(heading).part not in (Role.PARTICLE, Role.SECOND_LAST)
        if is_needed and 2 * len(texts_in(table, column)) < len(table.rows):
            yield (
                f"{table.place(header)}: the column {quoted(heading)} is empty for most pupils. "
                "Fill it in, or read other columns with --name-column."
            )
    unused = sorted({column for row in table.rows for column in row.cells}.difference(columns))
    roles = {heading_of(header.cells[column].text).part for column in columns} - {Role.PARTICLE}
    if not unused or not (len(roles) == 1 or roles == {Role.LAST, Role.SECOND_LAST}):
        return
    heading, texts = header.cells[columns[0]].text, texts_in(table, columns[0])
    unknown = [
        column
        for column in unused
        if holds_names(table, column)
        and not (
            column in header.cells and Role.OTHER in heading_of(header.cells[column].text).roles
        )
    ]
    if (role := roles.pop()) in _HALVES:
        fault = f"only {_HALVES[role]} was found, under {quoted(heading)}"
    elif unknown and not mostly(
        texts, lambda text: any(map(str.isalpha, text)) and "@" not in text
    ):
        fault = f"the column {quoted(heading)} does not seem to hold names"
    elif unknown and mostly(texts, _ONE_WORD.fullmatch):
        fault = f"the names under {quoted(heading)} are single words, so half may be missing"
    else:
        return
    pair = [columns[0], (unknown or unused)[0]]
    flags = " ".join(
        f"--name-column {typed(header.cells[c].text) if c in header.cells else c + 1}"
        for c in (reversed(pair) if role is Role.LAST else pair)
    )
    yield f"{table.place(header)}: {fault}. Say which columns to read, as in {flags}."


def about_nameless(table: Table, rows: Sequence[Row]) -> Iterator[str]:
    """`rows` have other data, but no name."""
    if rows:
        texts = ", ".join(cell.text for cell in rows[0].cells.values())
        more = f", and so for {counted(len(rows) - 1, 'more row')}" if rows[1:] else ""
        yield (
            f"{table.place(rows[0])}: {quoted(texts)} has no name and gets no handout{more}. "
            "Fill it in, or read other columns with --name-column."
        )


def about_first_line(table: Table, names: Sequence[str], rows: Sequence[Row]) -> Iterator[str]:
    """Whether a list with no known header starts with one. `rows` are those of the `names`."""
    if len(names) < 2:
        return
    first, rest = names[0], names[1:]
    is_odd = any(
        sign(first) and 2 * sum(bool(sign(name)) for name in rest) < len(rest)
        for sign in (_is_title, _ONE_WORD.fullmatch)
    )
    stands_apart = len(rows) > 2 and rows[1].line - rows[0].line > 1 == rows[2].line - rows[1].line
    heads_numbers = any(
        is_words(cell.text) and others and not any(map(is_words, others))
        for column, cell in rows[0].cells.items()
        for others in [[row.cells[column].text for row in rows[1:] if column in row.cells]]
    )
    if is_odd or stands_apart or heads_numbers:
        heading = next((c.text for c in rows[0].cells.values() if c.text in first), first)
        yield (
            f"{table.place(rows[0])}: {quoted(first)} was read as a pupil, but may be a heading. "
            f"If it is, remove it, or give it as in --name-column {typed(heading)}."
        )


def about_later_lines(table: Table, names: Sequence[str], rows: Sequence[Row]) -> Iterator[str]:
    """Whether a subheading or a page's footer stands among the pupils."""
    odd = [(row, name) for row, name in zip(rows, names, strict=True) if _is_label(name)]
    if 2 * len(odd) < len(names):
        for row, name in [each for each in odd if table.header or each[0] is not rows[0]][:1]:
            yield (
                f"{table.place(row)}: {quoted(name)} was read as a pupil, but is unlike the other "
                "names. Remove any line that is no pupil."
            )


def about_repeats(table: Table, names: Sequence[str], rows: Sequence[Row]) -> Iterator[str]:
    """Whether a pupil is listed twice, as in a log of attendance."""
    first: dict[str, Row] = {}
    repeats = [
        (row, name)
        for row, name in zip(rows, names, strict=True)
        if first.setdefault(name.casefold(), row) is not row
    ]
    for row, name in repeats[:1]:
        more = f" In all, {len(repeats):,} rows repeat a name." if repeats[1:] else ""
        yield (
            f"{table.place(row)}: {quoted(name)} is listed again, and gets another handout.{more} "
            "If it is the same pupil, remove the repeat."
        )


def about_title(table: Table, header: Row, columns: Sequence[int]) -> Iterator[str]:
    """Whether a list was cut short at a pupil whose name is a heading in some language."""
    alike = [row for row in table.title if row.cells.keys() == header.cells.keys()]
    texts = [cell.text for row in alike for cell in row.cells.values()]
    above = [row.cells[columns[0]].text for row in alike]
    if above and not any(map(_is_title, above)) and not any(map(_has_known_word, texts)):
        yield (
            f"{table.place(header)}: {quoted(header.cells[columns[0]].text)} was read as the "
            f"heading, so the lines above, from {quoted(above[0])}, get no handout. If they are "
            "pupils, put a header such as 'Student name' on the first line."
        )


def _is_label(name: str) -> bool:
    """Like ``Page 1 of 2`` or ``Group B``, but not a name with its class: ``Ann 7B``."""
    first, *rest = name.split()
    heading = heading_of(first)
    is_about_class = heading.is_sure and {Role.OTHER, Role.SUMMARY}.intersection(heading.roles)
    is_plain = is_words(first) and not any(word.isdigit() or "@" in word for word in rest)
    return not is_plain or bool(rest and is_about_class)


def _is_title(text: str) -> bool:
    return _has_known_word(text) or not is_words(text) or text.endswith(":") or text[0] == "#"


def _has_known_word(text: str) -> bool:
    return bool(set(heading_of(text).roles) - {Role.FILLER})
