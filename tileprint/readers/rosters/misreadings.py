"""Find the lines and columns of a class list that may be misread. Each warning names its fix.

In each function, `table` has just the pupils' rows, and `names` has the name in each row.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tileprint.errors import counted, listed, quoted
from tileprint.readers.rosters.columns import holds_names, is_words, mostly
from tileprint.readers.rosters.headings import ONE_WORD, WHOLES, Role, heading_of
from tileprint.readers.tables.rows import HEADER_DEPTH, InputRow
from tileprint.readers.tables.table import InputTable, typed

_MOST_ROLES = 20

_Doubt = tuple[str, list[int]]
"""What seems wrong, and the columns that may be right."""


def about_columns(table: InputTable, header: InputRow, columns: Sequence[int]) -> Iterator[str]:
    """Warn if the guessed columns may be the wrong ones, or may leave out half of each name."""
    headings = header.texts
    for column in filter(headings.__contains__, columns):
        is_needed = heading_of(headings[column]).part not in (Role.PARTICLE, Role.SECOND_LAST)
        if is_needed and 2 * len(table.texts(column)) < len(table.rows):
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


def _lone_part(
    table: InputTable, headings: dict[int, str], columns: Sequence[int]
) -> _Doubt | None:
    """Return a doubt about a name that is read from one kind of column only, or else None.

    Such a column may hold only half of each name, or no names at all.
    """
    unused = sorted({column for row in table.rows for column in row.cells}.difference(columns))
    roles = {heading_of(headings[c]).part for c in columns if c in headings} - {Role.PARTICLE}
    if not unused or not (len(roles) == 1 or roles == {Role.LAST, Role.SECOND_LAST}):
        return None
    heading, texts = headings[columns[0]], table.texts(columns[0])
    unknown = [
        column
        for column in unused
        if holds_names(table, column)
        and Role.OTHER not in heading_of(headings.get(column, "")).roles
    ]
    other = (unknown or unused)[0]
    if (role := min(roles, key=str)) not in (*WHOLES, Role.NICKNAME, None):
        half = "a first name" if role is Role.FIRST else "a surname"
        better = [other, *columns] if role is Role.LAST else [*columns, other]
        return f"only {half} was found, under {quoted(heading)}", better
    if not unknown or len(columns) > 1:
        return None
    if not mostly(texts, lambda text: any(map(str.isalpha, text)) and "@" not in text):
        return f"the column {quoted(heading)} does not seem to hold names", [other]
    if not heading_of(heading).is_sure and other in headings:
        return f"{quoted(heading)} was read as the names, but may be something else", [other]
    if 4 * sum(bool(ONE_WORD.fullmatch(text)) for text in texts) > len(texts):
        fault = f"names under {quoted(heading)} are single words, so half may be missing"
        return fault, [*columns, other]
    return None


def _unheaded(table: InputTable, headings: dict[int, str], columns: Sequence[int]) -> _Doubt | None:
    """Return a doubt if a column beside a name's has words but no heading, or else None.

    A merged heading that is saved as CSV leaves such a column.
    """
    for count, column in enumerate(columns, 1):
        after = column + 1
        words = [text for text in table.texts(after) if is_words(text) and text.encode()[1:]]
        if after not in (*headings, *columns) and 2 * len(words) > len(table.rows):
            fault = f"column {after + 1} has no heading, but may hold a part of each name"
            return fault, [*columns[:count], after, *columns[count:]]
    return None


def about_nameless(table: InputTable, rows: Sequence[InputRow]) -> Iterator[str]:
    """Warn of `rows`, which have other data but no name."""
    if rows:
        texts = ", ".join(rows[0].texts.values())
        more = f", and so for {counted(len(rows) - 1, 'more row')}" if rows[1:] else ""
        yield (
            f"{table.place(rows[0])}: {quoted(texts)} has no name and gets no handout{more}. "
            "Fill it in, or read other columns with --name-column."
        )


def about_first_line(table: InputTable, names: Sequence[str]) -> Iterator[str]:
    """Warn if a list with no known header may start with one."""
    if len(names) < 2:
        return
    (first, *rest), rows = names, table.rows
    is_odd = any(
        sign(first) and 2 * sum(bool(sign(name)) for name in rest) < len(rest)
        for sign in (_is_title, ONE_WORD.fullmatch)
    )
    stands_apart = len(rows) > 2 and rows[1].line - rows[0].line > 1 == rows[2].line - rows[1].line
    below = replace(table, rows=rows[1:])
    worded = [below.texts(column) for column, text in rows[0].texts.items() if is_words(text)]
    heads_numbers = any(texts and not any(map(is_words, texts)) for texts in worded)
    headings = map(heading_of, _heading_words(table, rows[0]))
    has_heading = any(each.is_sure or each.part for each in headings)
    if is_odd or stands_apart or heads_numbers or has_heading:
        heading = next((text for text in rows[0].texts.values() if text in first), first)
        yield (
            f"{table.place(rows[0])}: {quoted(first)} was read as a pupil, but may be a heading. "
            f"If it is, remove it, or give it as in --name-column {typed(heading)}."
        )


def about_later_lines(table: InputTable, names: Sequence[str]) -> Iterator[str]:
    """Warn if a subheading or a page's footer seems to stand among the pupils."""
    odd = [index for index, name in enumerate(names) if _is_label(name)]
    if 2 * len(odd) < len(names) and (later := [index for index in odd if table.header or index]):
        yield (
            f"{table.place(table.rows[later[0]])}: {quoted(names[later[0]])} was read as a pupil, "
            "but is unlike the other names. Remove any line that is no pupil."
        )


def about_repeats(table: InputTable, names: Sequence[str]) -> Iterator[str]:
    """Warn if a pupil is listed twice, as in a log of attendance."""
    first: dict[str, int] = {}
    if repeats := [n for n, name in enumerate(names) if first.setdefault(name.casefold(), n) != n]:
        more = f" In all, {len(repeats):,} rows repeat a name." if repeats[1:] else ""
        yield (
            f"{table.place(table.rows[repeats[0]])}: {quoted(names[repeats[0]])} is listed again, "
            f"and gets another handout.{more} If it is the same pupil, remove the repeat."
        )


def about_staff(table: InputTable, header: InputRow, columns: Sequence[int]) -> Iterator[str]:
    """Warn if a column calls some rows a pupil, as ``Student`` does, and others something else."""
    for column in sorted(header.cells.keys() - columns):
        roles = [text for text, _ in Counter(table.texts(column)).most_common(_MOST_ROLES)]
        pupils = [role for role in roles if heading_of(role).part is Role.PUPIL]
        if pupils and (staff := [quoted(role) for role in roles if role not in pupils]):
            heading = header.texts[column]
            only = " ".join(f"--only {typed(f'{heading}={role}')}" for role in pupils)
            yield (
                f"{table.name}: rows whose {quoted(heading)} is {listed(staff)} get a handout "
                f"too. Choose the pupils, as in {only}."
            )


def about_title(table: InputTable, header: InputRow, columns: Sequence[int]) -> Iterator[str]:
    """Warn if the supposed header may be a pupil whose name is a heading in some language."""
    alike = [row for row in table.title if row.cells.keys() == header.cells.keys()]
    column = next((column for column in columns if column in header.cells), min(header.cells))
    plain = [row.texts[column] for row in alike if not _heading_words(table, row)]
    above = [text for text in plain if not _is_title(text)]
    if 2 * len(above) > len(alike):
        yield (
            f"{table.place(header)}: {quoted(header.cells[column].text)} was read as the "
            f"heading, so the lines above, from {quoted(above[0])}, get no handout. If they are "
            "pupils, put a header such as 'Student name' on the first line."
        )


def _heading_words(table: InputTable, row: InputRow) -> list[str]:
    """Return the texts in `row` that have a known heading word, unlike most of their column."""
    known = {column: text for column, text in row.texts.items() if _is_known(text)}
    top = replace(table, rows=table.rows[:HEADER_DEPTH])
    return [text for column, text in known.items() if not mostly(top.texts(column), _is_known)]


def _is_known(text: str) -> bool:
    return heading_of(text).is_known


def _is_label(name: str) -> bool:
    """Return whether a supposed name is like ``Page 1 of 2`` or ``Group B``, and not ``Ann 7B``."""
    first, *rest = name.split()
    heading = heading_of(first)
    is_about_class = heading.is_sure and {Role.OTHER, Role.SUMMARY}.intersection(heading.roles)
    is_plain = is_words(first) and not any(word.isdigit() or "@" in word for word in rest)
    return not is_plain or bool(rest and is_about_class)


def _is_title(text: str) -> bool:
    return _is_known(text) or not is_words(text) or text.endswith(":") or text[0] == "#"
