"""Headings over several columns: ``Parent`` and ``Student``, each with a first and last name."""

from tileprint.readers.rosters.headings import WHOLES, Heading, Role, heading_of
from tileprint.readers.tables.table import Table


def under_pupils(table: Table, headings: dict[int, Heading]) -> dict[int, Heading]:
    """Those of `headings` that the row above gives to the pupils, if they make a name. Else all.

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
