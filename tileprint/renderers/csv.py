"""The tile schedule, for a spreadsheet."""

import csv
from io import StringIO
from typing import BinaryIO

from tileprint.renderers.protocol import Document
from tileprint.renderers.schedule import SQUARES, Schedule


class CsvRenderer:
    description = "The tile schedule, a row for each tile"
    suffixes = (".csv",)
    takes = "tiling"
    pixels = False

    def render(self, document: Document, out: BinaryIO) -> None:
        data = document.data
        assert data is not None
        text, schedule = StringIO(), Schedule(data)
        writer = csv.writer(text)
        writer.writerow(schedule.header())
        for row in schedule.rows():
            if " " not in (squares := str(row[SQUARES])):
                # Spreadsheets read (1,102) as -1102. A tab keeps it text, and split() drops a tab.
                row[SQUARES] = squares + "\t"
            writer.writerow(row)
        # Excel garbles the accents in a product's name unless a byte order mark comes first.
        written = text.getvalue()
        out.write(written.encode("ascii" if written.isascii() else "utf-8-sig"))
