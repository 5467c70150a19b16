"""A workbook for the estimator: the order, the tile schedule and a site's cuts."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import BinaryIO

from tileprint.model.labels import number_runs
from tileprint.model.products import by_product
from tileprint.model.sites.finished import PieceGroup
from tileprint.progress import track
from tileprint.renderers.estimate import SHARE, Estimate
from tileprint.renderers.protocol import Document, PlanData
from tileprint.renderers.schedule import Schedule, in_units, unit_of
from tileprint.renderers.workbook import Cell, new_workbook

_TEXT_WIDTHS = {"shape": 20, "squares": 32, "cut": 8, "product": 24}
"""The widths of the schedule's columns of text. Its other columns hold numbers."""
_CUT_WIDTHS = (8, 9, 13, 13, 15, 60, 60, 24)


class XlsxRenderer:
    description = "A workbook: the order to price, the schedule and the cuts"
    suffixes = (".xlsx",)
    takes = "tiling"
    has_order = True
    pixels = False
    binary = True
    media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

    def render(self, document: Document, out: BinaryIO) -> None:
        data = document.data
        assert data is not None
        say, estimate = data.wording.say, Estimate(document.title, data)
        schedule = Schedule(data, with_outlines=False)  # Only a program could read an outline.
        names = schedule.header()
        widths = [_TEXT_WIDTHS.get(name, len(name) + 5) for name in names]
        header = [Cell(n, "heading" if n in _TEXT_WIDTHS else "figure heading") for n in names]
        with new_workbook(out, document.title, unit_of(data) == "in") as book:
            book.add_sheet(say("workbook.order"), estimate.widths(), estimate.rows())
            rows = track("Writing", schedule.rows(), len(schedule.tiles))
            book.add_sheet(say("workbook.schedule"), widths, chain([header], rows), has_header=True)
            if schedule.cut_groups is not None:
                cuts = _cut_rows(data, schedule.cut_groups)
                book.add_sheet(say("workbook.cuts"), _CUT_WIDTHS, cuts, has_header=True)


def _cut_rows(data: PlanData, groups: Sequence[PieceGroup]) -> Iterator[list[Cell]]:
    """Yield a header, and then a row for each different piece of each product."""
    say, unit = data.wording.say, unit_of(data)
    yield [
        Cell(say("workbook.mark"), "heading"),
        Cell(say("workbook.count"), "figure heading"),
        Cell(say("workbook.width", unit=unit), "figure heading"),
        Cell(say("workbook.height", unit=unit), "figure heading"),
        Cell(say("workbook.share"), "figure heading"),
        Cell(say("workbook.numbers"), "heading"),
        Cell(say("workbook.remark"), "heading"),
        *([Cell(say("workbook.product"), "heading")] if data.assortment else []),
    ]
    for group in groups:
        piece = group.piece
        remark = "\n".join(piece.cautions(say)) or None
        for product, numbers in by_product(data.assortment, group.numbers):
            yield [
                Cell(group.mark(say), "words"),
                Cell(len(numbers)),
                *(Cell(in_units(data, mm, 3 if unit == "in" else 1)) for mm in piece.size),
                Cell(round(piece.share, 3), format=SHARE),
                Cell(", ".join(number_runs(numbers)), "words"),
                Cell(remark, "words"),
                *([Cell(product.name, "words")] if product else []),
            ]
