"""The tile schedule, for a spreadsheet."""

import csv
from io import StringIO
from typing import BinaryIO

from tileprint.renderers.protocol import Document
from tileprint.renderers.schedule import SQUARES, schedule_header, schedule_rows


class CsvRenderer:
    description = "The tile schedule, a row for each tile"
    suffixes = (".csv",)
    takes = "tiling"
    pixels = False

    def render(self, document: Document, out: BinaryIO) -> None:
        data = document.data
        assert data is not None
        text = StringIO()
        writer = csv.writer(text)
        writer.writerow(schedule_header(data))
        for row in schedule_rows(data):
            if " " not in (squares := str(row[SQUARES])):
                # Spreadsheets read (1,102) as -1102. A tab keeps it text, and split() drops a tab.
                row[SQUARES] = squares + "\t"
            writer.writerow(row)
        out.write(text.getvalue().encode())
