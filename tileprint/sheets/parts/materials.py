"""The quantities to lay and to order."""

from tileprint.drawing.panel import Panel
from tileprint.sheets.parts.section import Row, count_text, table
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.units import decimal, format_area


def material_rows(plan: StyledPlan) -> list[Row]:
    say, supply, laid = plan.look.say, plan.supply, plan.whole_tiles
    order = supply.to_order(laid)
    rows = [
        Row(say(f"materials.{plan.tiling.piece}"), count_text(laid)),
        Row(say("materials.spare", percent=decimal(supply.spare, 3)), count_text(order - laid)),
        Row(say("materials.order"), count_text(order), strong=True),
    ]
    if supply.per_box:
        rows.append(
            Row(say("materials.boxes", count=supply.per_box), count_text(supply.boxes(laid)))
        )
    if fillers := plan.fillers:
        rows.append(Row(say("materials.fillers"), count_text(fillers)))
        to_order = count_text(supply.to_order(fillers))
        rows.append(Row(say("materials.fillers-order"), to_order, strong=True))
    if sizes := plan.sizes:
        area = format_area(plan.yard.area * sizes.cell**2, sizes.imperial)
        rows.append(Row(say("materials.area"), area))
    return rows


def materials_table(plan: StyledPlan, width: float) -> Panel:
    return table(plan.look, "materials.heading", material_rows(plan), width, ruled=True)
