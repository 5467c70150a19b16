"""The quantities to lay and to order."""

from fractions import Fraction

from tileprint.model.order import Item, Order
from tileprint.sheets.picture.contents import TableRow, count_text
from tileprint.sheets.picture.look import Look
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.units import decimal, format_area, format_run

_STRONG = (
    "materials.order",
    "materials.fillers-order",
    "materials.more",
    "materials.more-in-boxes",
)


def material_rows(plan: StyledPlan) -> list[TableRow]:
    order = Order(plan.tiling, plan.sizes, plan.supply, plan.assortment, plan.revision)
    imperial = bool(plan.sizes and plan.sizes.imperial)
    return [
        TableRow(
            _words(item, plan.look),
            _amount(item, imperial),
            strong=item.key in _STRONG,
        )
        for item in order.items(lengths=plan.lists_lengths)
    ]


def _words(item: Item, look: Look) -> str:
    words = look.say(item.key, **dict(item.values))
    if not item.product:
        return words
    return look.say("workbook.of-product", product=item.product, item=words)


def _amount(item: Item, imperial: bool) -> str:
    if item.kind == "area":
        return format_area(Fraction(item.amount), imperial)
    if item.kind == "length":
        return format_run(item.amount, imperial)
    if item.kind == "share":
        return f"{decimal(100 * item.amount, 1)}%"
    return count_text(int(item.amount))
