"""A class's reviews as a table for a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from tileprint.grading.review import Review

_LONGEST_CELL = 32_000
"""Excel holds 32,767 characters in a cell."""
_NOT_TEXT = re.compile(r"[\s=+@'-]|(?:[\d\W]+|[\d.]+e\d+|true|false)\Z", re.IGNORECASE)
"""What a spreadsheet would take for a formula, a number or a date."""


def gradebook_csv(reviews: Iterable[tuple[str, Review]]) -> bytes:
    """A row for each file's name and its review."""
    out = StringIO()
    writer = csv.writer(out)
    writer.writerow(("file", "valid", "problems", "remarks"))
    for file, review in reviews:
        problems = " ".join(problem.message for problem in review.problems)[:_LONGEST_CELL]
        name = f"./{file}" if _NOT_TEXT.match(file) else file  # The same file, and plain text.
        writer.writerow((name, str(review.valid).lower(), problems, " ".join(review.remarks)))
    text = out.getvalue()
    # Excel garbles accents unless a byte order mark comes first.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace")
