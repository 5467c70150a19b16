"""A workbook for the estimator: the order, the tile schedule and a site's cuts."""

from collections.abc import Iterator
from typing import BinaryIO

from tileprint.model.finished import number_runs, piece_groups
from tileprint.model.order import Item, Order
from tileprint.model.paving import Paving
from tileprint.progress import track
from tileprint.renderers.protocol import Document, PlanData
from tileprint.renderers.schedule import in_units, schedule_header, schedule_rows, unit_of
from tileprint.renderers.workbook import Entry, Formula, Workbook
from tileprint.units import FOOT

_PRICED = {
    "materials.cut",
    "materials.order",
    "materials.boxes",
    "materials.fillers-order",
    "materials.area",
    "materials.paved",
    "materials.joints",
    "materials.edge",
}
_HEADER_ROW = 4
_MONEY, _SHARE = "#,##0.00", "0.0%"
_LINE_TOTAL = "#,##0.00;-#,##0.00;"
"""Blank until there is a price."""
_SCHEDULE_WIDTHS = (11, 8, 8, 20, 32, 16, 16, 8, 12, 17, 17)
"""There is none for the CSV's last column, a cut's outline, which only a program could read."""
_WORDS = ("shape", "squares", "cut")
_CUT_WIDTHS = (8, 9, 13, 13, 15, 60, 30)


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
        say, book = data.wording.say, Workbook(document.title)
        order = _order_rows(document.title, data)
        book.add_sheet(say("workbook.order"), (34, 14, 8, 14, 16), order, _HEADER_ROW)
        names = schedule_header(data)[: len(_SCHEDULE_WIDTHS)]
        header = [Entry(name, "heading" if name in _WORDS else "figure heading") for name in names]
        rows = (row[: len(names)] for row in schedule_rows(data))
        rows_done = track("Writing", rows, len(data.tiles()))
        book.add_table(say("workbook.schedule"), _SCHEDULE_WIDTHS, header, rows_done)
        if isinstance(data.tiling, Paving):
            cuts = _cut_rows(data, data.tiling)
            book.add_table(say("workbook.cuts"), _CUT_WIDTHS, next(cuts), cuts)
        book.save(out)


def _order_rows(title: str, data: PlanData) -> Iterator[list[Entry]]:
    say = data.wording.say
    yield [Entry(title, "title")]
    yield [Entry(say("workbook.hint"), "note")]
    yield []
    yield [
        Entry(say("workbook.item"), "heading"),
        Entry(say("workbook.quantity"), "figure heading"),
        Entry(say("workbook.unit"), "heading"),
        Entry(say("workbook.price"), "figure heading"),
        Entry(say("workbook.total"), "figure heading"),
    ]
    items = list(Order(data.tiling, data.sizes, data.supply).items())
    for row, item in enumerate(items, _HEADER_ROW + 1):
        entries = [Entry(say(item.key, **dict(item.values)), "words"), *_quantity(item, data)]
        if item.key in _PRICED:
            total = Entry(Formula(f"=B{row}*D{row}"), format=_LINE_TOTAL)
            entries += [Entry(None, "input", _MONEY), total]
        yield entries
    sum_of_all = Formula(f"=SUM(E{_HEADER_ROW + 1}:E{_HEADER_ROW + len(items)})")
    yield [
        Entry(say("workbook.total"), "sum"),
        *[Entry(None, "sum")] * 3,
        Entry(sum_of_all, "sum", _MONEY),
    ]


def _quantity(item: Item, data: PlanData) -> tuple[Entry, Entry]:
    """The amount, and its unit."""
    if item.kind == "count":
        return Entry(int(item.amount), format="#,##0"), Entry(None)
    if item.kind == "share":
        return Entry(round(float(item.amount), 4), format=_SHARE), Entry(None)
    mm, unit = (float(FOOT), "ft") if unit_of(data) == "in" else (1000.0, "m")
    if item.kind == "area":
        mm, unit = mm**2, unit + "²"
    return Entry(round(float(item.amount) / mm, 2), format="#,##0.00"), Entry(unit, "words")


def _cut_rows(data: PlanData, paving: Paving) -> Iterator[list[Entry]]:
    say, unit = data.wording.say, unit_of(data)
    yield [
        Entry(say("workbook.mark"), "heading"),
        Entry(say("workbook.count"), "figure heading"),
        Entry(say("workbook.width", unit=unit), "figure heading"),
        Entry(say("workbook.height", unit=unit), "figure heading"),
        Entry(say("workbook.share"), "figure heading"),
        Entry(say("workbook.numbers"), "heading"),
        Entry(say("workbook.remark"), "heading"),
    ]
    for group in piece_groups(paving, data.window):
        piece = group.piece
        remark = say("cuts.fragile") if piece.is_fragile else None
        if piece.is_small:
            remark = say("cuts.small", percent=int(100 * piece.share))
        yield [
            Entry(group.mark, "words"),
            Entry(len(group.numbers)),
            *(Entry(in_units(data, mm, 3 if unit == "in" else 1)) for mm in piece.size),
            Entry(round(piece.share, 3), format=_SHARE),
            Entry(number_runs(group.numbers), "words"),
            Entry(remark, "words"),
        ]
