"""Tell a class list's header from its title and its pupils."""

from collections.abc import Sequence

from tileprint.readers.rosters.headings import Role, heading_of
from tileprint.readers.tables.rows import Row
from tileprint.readers.tables.table import heading_key

Choice = int | str
"""A ``--name-column``: a number from 1, or a heading."""


def rate_header(row: Row, choices: Sequence[Choice]) -> int:
    """How much a row looks like the header: the more known headings, the more."""
    texts = [cell.text for cell in row.cells.values()]
    if asked := [choice for choice in choices if isinstance(choice, str)]:
        return sum(any(is_same(text, heading) for text in texts) for heading in asked)
    headings = set(map(heading_of, texts))
    # Alone on a line, "Nome Rossi" is a name. It takes a table to make it "Name" and a word more.
    names = [each for each in headings if each.part and (each.is_sure or len(texts) > 1)]
    if not names or not _heads_numbered(row, choices):
        return 0
    others = sum(Role.OTHER in heading_of(text).roles and not text.endswith(":") for text in texts)
    return sum(4 if each.is_sure else 2 for each in names) + min(others, 3)


def _heads_numbered(row: Row, choices: Sequence[Choice]) -> bool:
    """Whether a row heads the columns given by number. In ``Dan,Child``, one word does not."""
    headings = {column + 1: heading_of(cell.text) for column, cell in row.cells.items()}
    chosen = [heading for number, heading in headings.items() if number in choices]
    sure = sum(each.is_known and each.is_sure and not each.has_number for each in headings.values())
    return not choices or sure > 1 or (bool(chosen) and all(each.is_known for each in chosen))


def is_same(text: str, heading: str) -> bool:
    return (heading_key(text) or text) == (heading_key(heading) or heading)
