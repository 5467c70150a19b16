"""A workbook for the estimator: the order, the tile schedule and a site's cuts."""

from collections.abc import Iterator
from typing import BinaryIO

from tileprint.model.labels import number_runs
from tileprint.model.order import Item, Order
from tileprint.model.sites.finished import piece_groups
from tileprint.model.sites.paving import Paving
from tileprint.model.tile import TileShape
from tileprint.progress import track
from tileprint.renderers.protocol import Document, PlanData
from tileprint.renderers.schedule import in_units, schedule_header, schedule_rows, unit_of
from tileprint.renderers.workbook import Entry, Formula, Workbook
from tileprint.units import FOOT

_PRICED = {
    "materials.cut": "workbook.for-cutting",
    "materials.order": "workbook.for-tiles",
    "materials.boxes": "workbook.for-boxes",
    "materials.fillers-order": "workbook.for-fillers",
    "materials.area": "workbook.for-laying",
    "materials.paved": "workbook.for-laying",
    "materials.joints": "workbook.for-joints",
    "materials.edge": "workbook.for-edging",
}
"""The lines that take a price, and what each price is for."""
_ORDER_WIDTHS = (30, 12, 8, 13, 14, 24)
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
        top = list(_top_rows(document.title, data))
        order = [*top, *_order_rows(data, len(top) + 1)]
        book.add_sheet(say("workbook.order"), _ORDER_WIDTHS, order)
        names = schedule_header(data)[: len(_SCHEDULE_WIDTHS)]
        header = [Entry(name, "heading" if name in _WORDS else "figure heading") for name in names]
        rows = (row[: len(names)] for row in schedule_rows(data))
        rows_done = track("Writing", rows, len(data.tiles()))
        book.add_table(say("workbook.schedule"), _SCHEDULE_WIDTHS, header, rows_done)
        if isinstance(data.tiling, Paving):
            cuts = _cut_rows(data, data.tiling)
            book.add_table(say("workbook.cuts"), _CUT_WIDTHS, next(cuts), cuts)
        book.save(out)


def _top_rows(title: str, data: PlanData) -> Iterator[list[Entry]]:
    yield [Entry(title, "title")]
    for name, value in (*data.fields, *_specification(data)):
        yield [Entry(name, "label"), Entry(value, "line")]
    yield []
    yield [Entry(data.wording.say("workbook.hint"), "note")]


def _specification(data: PlanData) -> Iterator[tuple[str, str]]:
    """What a supplier must know of the tile. Its sizes are the real ones, less the joint."""
    say, sizes, piece = data.wording.say, data.sizes, data.tiling.piece
    yield say("workbook.shape"), say(f"workbook.{piece}")
    if sizes:
        long, short = (sizes.format(squares * sizes.cell - sizes.joint) for squares in (2, 1))
        yield say("workbook.size"), say(f"workbook.{piece}-size", long=long, short=short)
        if data.tiling.counts()[TileShape.FILLER]:
            yield say("workbook.filler"), say("workbook.filler-size", short=short)
        yield say("workbook.joint"), sizes.format(sizes.joint)


def _order_rows(data: PlanData, header_row: int) -> Iterator[list[Entry]]:
    say = data.wording.say
    yield [
        Entry(say("workbook.item"), "heading"),
        Entry(say("workbook.quantity"), "figure heading"),
        Entry(say("workbook.unit"), "heading"),
        Entry(say("workbook.price"), "figure heading"),
        Entry(say("workbook.total"), "figure heading"),
        Entry(say("workbook.for"), "heading"),
    ]
    items = list(Order(data.tiling, data.sizes, data.supply).items())
    # Tiles that come in boxes are priced by the box alone, or they would count twice.
    priced = _PRICED.keys() - ({"materials.order"} if data.supply.per_box else set())
    for row, item in enumerate(items, header_row + 1):
        entries = [Entry(say(item.key, **dict(item.values)), "words"), *_quantity(item, data)]
        if item.key in priced:
            total = Entry(Formula(f"=B{row}*D{row}"), format=_LINE_TOTAL)
            entries += [Entry(None, "input", _MONEY), total, Entry(say(_PRICED[item.key]), "words")]
        yield entries
    sum_of_all = Formula(f"=SUM(E{header_row + 1}:E{header_row + len(items)})")
    yield [
        Entry(say("workbook.total"), "sum"),
        *[Entry(None, "sum")] * 3,
        Entry(sum_of_all, "sum", _MONEY),
        Entry(None, "sum"),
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
            Entry(", ".join(number_runs(group.numbers)), "words"),
            Entry(remark, "words"),
        ]
