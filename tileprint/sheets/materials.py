"""The quantities to lay and to order."""

from tileprint.drawing.panel import Panel
from tileprint.sheets.section import Row, figure, table
from tileprint.sheets.subject import Subject
from tileprint.units import decimal, format_area


def material_rows(subject: Subject) -> list[Row]:
    say, supply, laid = subject.look.say, subject.supply, subject.whole_tiles
    order = supply.to_order(laid)
    rows = [
        Row(say(f"materials.{subject.tiling.piece}"), figure(laid)),
        Row(say("materials.spare", percent=decimal(supply.spare, 3)), figure(order - laid)),
        Row(say("materials.order"), figure(order), strong=True),
    ]
    if supply.per_box:
        rows.append(Row(say("materials.boxes", count=supply.per_box), figure(supply.boxes(laid))))
    if fillers := subject.fillers:
        rows.append(Row(say("materials.fillers"), figure(fillers)))
        to_order = figure(supply.to_order(fillers))
        rows.append(Row(say("materials.fillers-order"), to_order, strong=True))
    if sizes := subject.sizes:
        area = format_area(subject.yard.area * sizes.cell**2, sizes.imperial)
        rows.append(Row(say("materials.area"), area))
    return rows


def materials_table(subject: Subject, width: float) -> Panel:
    return table(subject.look, "materials.heading", material_rows(subject), width, ruled=True)
